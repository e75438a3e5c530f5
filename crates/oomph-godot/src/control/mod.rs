//! Thin nodes over the core's motor, combos and follow camera.

mod body;
mod button;
mod camera;
mod combo;
mod grace;
mod host;
mod platformer;
