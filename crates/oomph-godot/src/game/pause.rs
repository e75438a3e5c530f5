//! A node's own hit-pause: its processing and animation stop, and its collisions stay.

use godot::classes::node::ProcessMode;
use godot::prelude::*;
use oomph::Id;
use rustc_hash::FxHashMap;

use crate::hub::{self, Outbox};
use crate::target;

/// Values of `disable_mode`, which are the same in 2D and 3D.
const MAKE_STATIC: i64 = 1;
const KEEP_ACTIVE: i64 = 2;

/// A property as the game had it, and what stands in for it meanwhile.
struct Swap {
    node: Gd<Node>,
    property: &'static str,
    own: Variant,
    frozen: Option<Variant>,
}

/// What has been changed for each frozen target, in the order to change it back.
#[derive(Default)]
pub(super) struct Pauses {
    frozen: FxHashMap<Id, Vec<Swap>>,
}

impl Pauses {
    pub fn apply(&mut self, paused: &[Id], outbox: &mut Outbox) {
        let ended: Vec<_> = self
            .frozen
            .extract_if(|id, _| !paused.contains(id))
            .collect();
        for (id, swaps) in ended {
            // What lies under a target that is still frozen thaws with that one.
            let node = target::find(id);
            let above =
                std::iter::successors(node.as_ref().and_then(|node| node.get_parent()), |node| {
                    node.get_parent()
                });
            match above
                .map(|node| target::id(&node))
                .find(|id| self.frozen.contains_key(id))
            {
                Some(outer) => self.frozen.entry(outer).or_default().extend(swaps),
                None => outbox.after(move || thaw(swaps)),
            }
            if let Some(node) = node {
                outbox.emit("hit_pause_ended", vslice![node]);
            }
        }
        for id in paused.iter().copied() {
            if !self.frozen.contains_key(&id)
                && let Some(node) = target::find(id)
            {
                self.frozen.insert(id, Vec::new());
                outbox.after(move || {
                    let swaps = target::find(id).map(freeze).unwrap_or_default();
                    hub::with(|hub| hub.game.pauses.frozen.insert(id, swaps));
                });
                outbox.emit("hit_pause_started", vslice![node]);
            }
        }
    }
}

fn freeze(root: Gd<Node>) -> Vec<Swap> {
    let (mut modes, mut bodies) = (Vec::new(), Vec::new());
    let mut waiting = vec![root.clone()];
    while let Some(node) = waiting.pop() {
        let swap = |property, frozen: Option<i64>| Swap {
            node: node.clone(),
            property,
            own: node.get(property),
            frozen: frozen.map(|frozen| frozen.to_variant()),
        };
        let mode = node.get_process_mode();
        if mode == ProcessMode::DISABLED || (mode == ProcessMode::ALWAYS && node != root) {
            continue;
        }
        if node == root || mode == ProcessMode::PAUSABLE {
            modes.push(swap(
                "process_mode",
                Some(ProcessMode::DISABLED.ord().into()),
            ));
        }
        // A disabled body leaves the physics by default. A rigid one that stayed active would go on falling.
        if node.is_class("RigidBody2D") || node.is_class("RigidBody3D") {
            bodies.push(swap("disable_mode", Some(MAKE_STATIC)));
            bodies.extend(["linear_velocity", "angular_velocity"].map(|speed| swap(speed, None)));
        } else if node.is_class("CollisionObject2D") || node.is_class("CollisionObject3D") {
            bodies.push(swap("disable_mode", Some(KEEP_ACTIVE)));
        }
        waiting.extend(node.get_children().iter_shared());
    }
    for swap in bodies
        .iter_mut()
        .chain(&mut modes)
        .filter(|swap| swap.node.is_instance_valid())
    {
        if let Some(frozen) = &swap.frozen {
            swap.node.set(swap.property, frozen);
        }
    }
    modes.extend(bodies);
    modes
}

fn thaw(swaps: Vec<Swap>) {
    for mut swap in swaps
        .into_iter()
        .filter(|swap| swap.node.is_instance_valid())
    {
        // What the game has set meanwhile stays. A speed is set again, as the physics has dropped it.
        let now = swap.node.get(swap.property);
        match swap.frozen {
            Some(frozen) if frozen != now => {}
            None if now.booleanize() => swap.node.set(swap.property, &now),
            _ => swap.node.set(swap.property, &swap.own),
        }
    }
}
