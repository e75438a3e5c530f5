//! Game feel as data.

pub mod camera;
pub mod control;
pub mod sound;
