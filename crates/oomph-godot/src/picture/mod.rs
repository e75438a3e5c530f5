//! Drawing a frame. All of it goes straight to the renderer, so no node's property changes.

mod camera;
pub mod figure;
mod look;
mod screen;
mod server;
mod text;
mod warm_up;
mod world;

use godot::classes::Viewport;
use godot::prelude::*;
use oomph::{Frame, Player, Rules};

use crate::hub::Outbox;
use crate::target::Spaces;

pub struct Picture {
    /// It draws with the others' materials, so it is dropped first.
    warm_up: warm_up::WarmUp,
    cameras: camera::Cameras,
    looks: look::Looks,
    screen: screen::Screen,
    world: world::World,
}

impl Picture {
    /// The few nodes that it needs go under `holder`.
    pub fn new(holder: Gd<Node>, root: Gd<Viewport>) -> Self {
        Self {
            cameras: camera::Cameras::new(root.clone()),
            looks: look::Looks::default(),
            screen: screen::Screen::new(holder.clone(), root.clone()),
            world: world::World::new(holder),
            warm_up: warm_up::WarmUp::new(root),
        }
    }

    pub fn prepare(&mut self, rules: &Rules, outbox: &mut Outbox) {
        self.world.prepare(rules, outbox);
    }

    /// Tells the player where the cameras are.
    pub fn before_step(&mut self, tree: &Gd<SceneTree>, player: &mut Player, spaces: &mut Spaces) {
        player.set_cameras(self.cameras.survey(tree, spaces));
    }

    pub fn after_step(
        &mut self,
        has_work: bool,
        player: &mut Player,
        spaces: &Spaces,
        outbox: &mut Outbox,
    ) {
        self.warm_up
            .advance(&mut self.looks, &self.screen, &mut self.world);
        if !has_work {
            return;
        }
        let frame = player.frame();
        self.cameras.follow(&frame.views, outbox);
        self.screen.show(&frame.screen, &self.cameras);
        self.world
            .show(frame, spaces, &self.cameras, &mut self.looks);
        for gone in self.looks.track(&frame.looks, outbox) {
            player.remove_target(gone);
        }
    }

    /// Lays the frame over what the nodes have sent to the renderer, just before that draws.
    pub fn draw(&mut self, frame: &Frame) {
        self.cameras.draw(&frame.views);
        self.looks.draw(&frame.looks);
    }

    /// Compiles the shaders that flashing this node will need.
    pub fn warm_up(&mut self, node: &Gd<Node>) {
        self.warm_up.add(self.looks.materials_for(node));
    }
}
