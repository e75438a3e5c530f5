//! Drawing a frame.

pub mod figure {
    pub fn heights(_: &crate::target::Placed) -> Option<(f32, f32)> {
        None
    }
}

use godot::classes::Viewport;
use godot::prelude::*;
use oomph::{Frame, Player, Rules};

use crate::hub::Outbox;
use crate::target::Spaces;

pub struct Picture;

impl Picture {
    pub fn new(_: Gd<Node>, _: Gd<Viewport>) -> Self {
        Self
    }
    pub fn prepare(&mut self, _: &Rules, _: &mut Outbox) {}
    pub fn before_step(&mut self, _: &Gd<SceneTree>, _: &mut Player, _: &mut Spaces) {}
    pub fn after_step(&mut self, _: bool, _: &mut Player, _: &Spaces, _: &mut Outbox) {}
    pub fn draw(&mut self, _: &Frame) {}
}
