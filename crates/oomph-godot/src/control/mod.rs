//! Thin nodes over the core's motors, combos and follow cameras.

mod button;
mod camera;
mod combo;
mod grace;
mod host;
mod motor;
mod shapes;
