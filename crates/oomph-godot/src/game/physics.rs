//! Keeping the physics still through a global hit-pause.
//!
//! Godot goes on ticking at any time scale, and a step of almost no time blows joints apart. So the
//! servers are off for those steps.

use godot::classes::Engine;
use godot::prelude::*;

use crate::game::time::is_frozen_step;
use crate::kept::{self, Kept};

const SERVERS: [&str; 2] = ["PhysicsServer2D", "PhysicsServer3D"];
const BODIES: [&str; 2] = ["RigidBody2D", "RigidBody3D"];

#[derive(Default)]
pub struct Freeze {
    /// This frame's ticks are frozen ones.
    is_on: bool,
    has_stopped_servers: bool,
    /// The rigid bodies, and what is under them. Forces add up until a step uses them, so a car's
    /// script that ran in every frozen tick would give it all of those pushes at once.
    pushers: Option<Vec<Kept<Node>>>,
    skipped: Vec<Kept<Node>>,
    has_input: bool,
}

fn set_servers_active(active: bool) {
    let engine = Engine::singleton();
    let present = SERVERS.into_iter().filter(|it| engine.has_singleton(*it));
    for mut server in present.filter_map(|it| engine.get_singleton(it)) {
        server.call("set_active", vslice![active]);
    }
}

fn under(node: &Gd<Node>, class: &str) -> Array<Gd<Node>> {
    node.find_children_ex("").type_(class).owned(false).done()
}

fn find_pushers(tree: &Gd<SceneTree>) -> Vec<Kept<Node>> {
    let mut pushers = Vec::new();
    for (root, class) in tree
        .get_root()
        .iter()
        .flat_map(|it| BODIES.map(|class| (it, class)))
    {
        for body in under(&root.clone().upcast(), class).iter_shared() {
            let parts = under(&body, "Node");
            let ticking = parts.iter_shared().chain([body]);
            pushers.extend(
                ticking
                    .filter(|it| it.is_physics_processing())
                    .map(Kept::new),
            );
        }
    }
    pushers
}

impl Freeze {
    /// Says whether the next frame is frozen. Returns whether that is a change.
    pub fn set(&mut self, is_on: bool) -> bool {
        if !is_on {
            self.pushers = None;
        }
        std::mem::replace(&mut self.is_on, is_on) != is_on
    }

    /// A script that polls for a press must have the one tick in which it is new.
    pub fn note_press(&mut self) {
        self.has_input = self.is_on;
    }

    pub fn begin_tick(&mut self, tree: &Gd<SceneTree>) {
        if !self.is_on || std::mem::take(&mut self.has_input) {
            return;
        }
        let pushers = self.pushers.get_or_insert_with(|| find_pushers(tree));
        for node in kept::alive(pushers).filter(|it| it.is_physics_processing()) {
            node.clone().set_physics_process(false);
            self.skipped.push(Kept::new(node.clone()));
        }
    }

    /// After every node's tick, and before the servers' step. A handler of input may have ended the pause
    /// since it was set, which `delta` shows.
    pub fn end_tick(&mut self, delta: f64) {
        for mut node in self.skipped.drain(..).filter_map(|it| it.cloned()) {
            node.set_physics_process(true);
        }
        if self.is_on
            && is_frozen_step(delta)
            && !std::mem::replace(&mut self.has_stopped_servers, true)
        {
            set_servers_active(false);
        }
    }

    /// After the frame's ticks. A paused tree has its own say over the servers.
    pub fn end_ticks(&mut self, tree: &Gd<SceneTree>) {
        if std::mem::take(&mut self.has_stopped_servers) && !tree.is_paused() {
            set_servers_active(true);
        }
    }
}
