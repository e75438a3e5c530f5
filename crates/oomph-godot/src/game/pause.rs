//! A node's own hit-pause: its processing and animation stop. Its collisions, sounds and input go on.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::node::ProcessMode;
use godot::classes::{Engine, InputEvent, Viewport};
use godot::prelude::*;
use oomph::Id;
use rustc_hash::FxHashMap;

use crate::kept::Kept;
use crate::outbox::Outbox;
use crate::target;

/// Values of `disable_mode`, which are the same in 2D and 3D.
const MAKE_STATIC: i64 = 1;
const KEEP_ACTIVE: i64 = 2;
/// Each with its `BodyState`, likewise.
const SPEEDS: [(&str, i64); 2] = [("linear_velocity", 1), ("angular_velocity", 2)];
const SOUNDS: [&str; 3] = [
    "AudioStreamPlayer",
    "AudioStreamPlayer2D",
    "AudioStreamPlayer3D",
];

/// A property as the game had it, and what stands in for it meanwhile.
struct Swap {
    node: Kept<Node>,
    property: &'static str,
    own: Variant,
    frozen: Variant,
    /// A speed is not changed, but the physics drops it.
    is_speed: bool,
}

#[derive(Default)]
struct Frozen {
    /// In the order to change them back.
    swaps: Vec<Swap>,
    /// The nodes that Godot gives no input meanwhile, in the order in which it would.
    deafened: Vec<Kept<Node>>,
}

#[derive(Default)]
pub struct Pauses {
    /// Shared with the tasks that fill it in.
    frozen: Rc<RefCell<FxHashMap<Id, Frozen>>>,
}

impl Pauses {
    pub fn apply(&mut self, paused: &[Id], outbox: &mut Outbox) {
        let mut all = self.frozen.borrow_mut();
        let ended: Vec<_> = all.extract_if(|id, _| !paused.contains(id)).collect();
        for (id, frozen) in ended {
            // What lies under a target that is still frozen thaws with that one.
            let node = target::find(id);
            let above =
                std::iter::successors(node.as_ref().and_then(|node| node.get_parent()), |node| {
                    node.get_parent()
                });
            match above
                .map(|node| target::id(&node))
                .find(|id| all.contains_key(id))
            {
                Some(outer) => {
                    let outer = all.entry(outer).or_default();
                    outer.swaps.extend(frozen.swaps);
                    outer.deafened.extend(frozen.deafened);
                }
                None => outbox.after(move || thaw(frozen.swaps)),
            }
            if let Some(node) = node {
                outbox.emit("hit_pause_ended", vslice![node]);
            }
        }
        for id in paused.iter().copied() {
            if !all.contains_key(&id)
                && let Some(node) = target::find(id)
            {
                all.insert(id, Frozen::default());
                let all = Rc::clone(&self.frozen);
                outbox.after(move || {
                    let frozen = target::find(id).map(freeze).unwrap_or_default();
                    all.borrow_mut().insert(id, frozen);
                });
                outbox.emit("hit_pause_started", vslice![node]);
            }
        }
    }

    pub fn deafened(&self) -> Vec<Kept<Node>> {
        let all = self.frozen.borrow();
        all.values().flat_map(|it| &it.deafened).cloned().collect()
    }
}

/// Gives an event to frozen nodes by one of their callbacks, such as `_input`.
pub fn relay(event: &Gd<InputEvent>, callback: &str, nodes: &[Kept<Node>], root: &Gd<Viewport>) {
    for node in nodes.iter().filter_map(Kept::in_tree) {
        let wants = match callback {
            "_input" => node.is_processing_input(),
            "_shortcut_input" => node.is_processing_shortcut_input(),
            "_unhandled_key_input" => node.is_processing_unhandled_key_input(),
            _ => node.is_processing_unhandled_input(),
        };
        let viewport = node.get_viewport().filter(|it| !it.is_input_disabled());
        if let Some(viewport) = viewport
            && wants
            && !node.can_process()
            && node.has_method(callback)
            && !root.is_input_handled()
        {
            let inward =
                viewport.get_screen_transform().affine_inverse() * root.get_screen_transform();
            node.clone()
                .call(callback, vslice![event.xformed_by(inward)]);
        }
    }
}

/// A rigid body's speeds, from its server: the node hears of an impulse only at the next tick.
fn speeds(body: &Gd<Node>) -> [Swap; 2] {
    let server = match body.is_class("RigidBody2D") {
        true => "PhysicsServer2D",
        false => "PhysicsServer3D",
    };
    let mut server = Engine::singleton().get_singleton(server);
    let rid = body.clone().call("get_rid", &[]);
    SPEEDS.map(|(property, state)| Swap {
        node: Kept::new(body.clone()),
        property,
        own: (server
            .as_mut()
            .map(|it| it.call("body_get_state", vslice![rid, state])))
        .unwrap_or_default(),
        frozen: body.get(property),
        is_speed: true,
    })
}

fn freeze(root: Gd<Node>) -> Frozen {
    let (mut modes, mut first, mut deafened) = (Vec::new(), Vec::new(), Vec::new());
    let mut waiting = vec![root.clone()];
    while let Some(node) = waiting.pop() {
        let swap = |property, frozen: i64| Swap {
            node: Kept::new(node.clone()),
            property,
            own: node.get(property),
            frozen: frozen.to_variant(),
            is_speed: false,
        };
        let swap_mode = |mode: ProcessMode| swap("process_mode", mode.ord().into());
        let mode = node.get_process_mode();
        if mode == ProcessMode::DISABLED || (mode == ProcessMode::ALWAYS && node != root) {
            continue;
        }
        if node != root && SOUNDS.iter().any(|class| node.is_class(*class)) {
            first.extend((mode == ProcessMode::INHERIT).then(|| swap_mode(ProcessMode::PAUSABLE)));
            continue;
        }
        if node == root || mode == ProcessMode::PAUSABLE {
            modes.push(swap_mode(ProcessMode::DISABLED));
        }
        // A disabled body leaves the physics by default. A rigid one that stayed active would go on falling.
        if node.is_class("RigidBody2D") || node.is_class("RigidBody3D") {
            first.push(swap("disable_mode", MAKE_STATIC));
            first.extend(speeds(&node));
        } else if node.is_class("CollisionObject2D") || node.is_class("CollisionObject3D") {
            first.push(swap("disable_mode", KEEP_ACTIVE));
        }
        if node.is_inside_tree() && node.can_process() && node.get_script().is_some() {
            deafened.push(Kept::new(node.clone()));
        }
        waiting.extend(node.get_children().iter_shared());
    }
    for swap in first.iter().chain(&modes) {
        if let Some(mut node) = swap.node.cloned().filter(|_| !swap.is_speed) {
            node.set(swap.property, &swap.frozen);
        }
    }
    modes.extend(first);
    Frozen {
        swaps: modes,
        deafened,
    }
}

fn thaw(swaps: Vec<Swap>) {
    for swap in swaps {
        let Some(mut node) = swap.node.cloned() else {
            continue;
        };
        // What the game has set meanwhile stays.
        let now = node.get(swap.property);
        if now == swap.frozen || (swap.is_speed && !now.booleanize()) {
            node.set(swap.property, &swap.own);
        } else if swap.is_speed {
            node.set(swap.property, &now);
        }
    }
}
