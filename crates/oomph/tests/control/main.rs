//! The motor, combos and the follow camera, driven by scripted input.

mod camera;
mod camera_3d;
mod combos;
mod jump;
mod moves;
mod released;
mod tunings;
mod windows;
mod world;
