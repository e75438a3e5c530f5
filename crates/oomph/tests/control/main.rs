//! The motor, combos and the follow camera, driven by scripted input.

mod camera;
mod combos;
mod jump;
mod tunings;
mod windows;
mod world;
