//! What the 2D and the 3D follow camera both find out on each frame.

use godot::classes::Viewport;
use godot::prelude::*;
use oomph::Id;

use crate::control::host::{self, pair};

/// They run after the nodes that they follow.
const LATE: i32 = 1000;

pub(super) fn start_following(camera: &mut Gd<Node>) {
    if (
        camera.get_process_priority(),
        camera.get_physics_process_priority(),
    ) == (0, 0)
    {
        camera.set_process_priority(LATE);
        camera.set_physics_process_priority(LATE);
    }
    camera.set_process(true);
    camera.set_physics_process(true);
}

pub(super) fn in_group<T: Inherits<Node>>(camera: &Gd<Node>, group: &StringName) -> Vec<Gd<T>> {
    let group = camera.get_tree().get_nodes_in_group(group);
    group
        .iter_shared()
        .filter_map(|node| node.try_cast().ok())
        .collect()
}

/// The main target, and then the others of a group.
pub(super) fn targets<T: Inherits<Node>>(
    camera: &Gd<Node>,
    main: Option<Gd<T>>,
    group: &StringName,
) -> Vec<Gd<T>> {
    let main = main.filter(|target| target.upcast_ref().is_inside_tree());
    let others = in_group(camera, group)
        .into_iter()
        .filter(|other| Some(other) != main.as_ref());
    main.clone().into_iter().chain(others).collect()
}

pub(super) fn nothing_to_follow(has_target: bool, group: &StringName) -> Option<String> {
    (!has_target && group.is_empty())
        .then(|| "It has nothing to follow. Set Target or Target Group.".into())
}

/// The game's aim, and with a viewport the pointer too, which counts in full at the nearer edges.
pub(super) fn aim(given: Vector2, pointer_in: Option<Gd<Viewport>>) -> [f64; 2] {
    let pointer = pointer_in.map(|viewport| {
        let half = viewport.get_visible_rect().size / 2.0;
        (viewport.get_mouse_position() - half) / half.x.min(half.y).max(1.0)
    });
    pair(given + pointer.unwrap_or_default())
}

pub(super) fn zone_node(id: Option<Id>) -> Option<Gd<Node>> {
    crate::target::find(id?)
}

/// Emits `zone_changed` if the zone is not the one last told of.
pub(super) fn tell_zone(camera: &mut Gd<Node>, told: &mut Option<Id>, now: Option<Id>) {
    if std::mem::replace(told, now) != now {
        host::emit(camera, "zone_changed", vslice![zone_node(now)]);
    }
}

/// A number that the game owns, and that the camera multiplies.
#[derive(Default)]
pub(super) struct Lens {
    /// The game's own value, and the one last written.
    last: Option<(f32, f32)>,
    was_changed: bool,
}

impl Lens {
    /// The game's own value. Ask once a frame.
    pub fn own(&mut self, now: f32) -> f32 {
        let (own, written) = self.last.unwrap_or((now, now));
        let is_animated = std::mem::replace(&mut self.was_changed, now != written);
        // A game that eases it from what it reads would be multiplied again in every frame, without end.
        let is_read_back = (now - written).abs() < (own - written).abs() / 2.0;
        match now == written {
            true => own,
            false if is_animated && is_read_back => own * now / written,
            false => now,
        }
    }

    pub fn note(&mut self, own: f32, written: f32) {
        self.last = Some((own, written));
    }
}
