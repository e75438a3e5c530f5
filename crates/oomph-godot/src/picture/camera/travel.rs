//! Temporary cameras for `camera_lerp` and held zooms, so that parallax and the mouse's aim follow.

use godot::classes::node::{InternalMode, PhysicsInterpolationMode, ProcessMode};
use godot::classes::{Camera2D, Camera3D};
use godot::prelude::*;
use oomph::frame::View;

use crate::convert::{vector2, vector3};
use crate::kept::Kept;
use crate::lens::narrowed;
use crate::outbox::Outbox;
use crate::picture::camera::current::{CameraNode, CurrentCamera, pose_of};
use crate::server::inverse;

const COPIED_3D: [&str; 9] = [
    "projection",
    "keep_aspect",
    "frustum_offset",
    "near",
    "far",
    "cull_mask",
    "environment",
    "attributes",
    "compositor",
];

struct StandIn {
    own: CameraNode,
    node: Kept<Node>,
}

#[derive(Default)]
pub(super) struct StandIns(Vec<StandIn>);

impl StandIns {
    fn behind<T: Inherits<Node>>(&self, current: &Gd<T>) -> Option<&CameraNode> {
        self.0
            .iter()
            .find(|it| it.node.is(current))
            .map(|it| &it.own)
    }

    /// The game's own camera, where `current` may be its stand-in.
    pub fn owner_3d(&self, current: Gd<Camera3D>) -> Option<Gd<Camera3D>> {
        match self.behind(&current) {
            Some(CameraNode::ThreeD(own)) => own.in_tree().cloned(),
            _ => Some(current),
        }
    }

    /// A 2D camera only smooths and drags while it is current, so it gets the view back for the moment
    /// that it takes to do this frame's share.
    pub fn owner_2d(&self, current: Gd<Camera2D>) -> Option<Gd<Camera2D>> {
        let Some(CameraNode::TwoD(own)) = self.behind(&current) else {
            return Some(current);
        };
        own.in_tree()
            .filter(|it| it.is_enabled())?
            .clone()
            .make_current();
        own.in_tree().cloned()
    }

    pub fn follow<'a>(
        &mut self,
        seen: impl Iterator<Item = (&'a CurrentCamera, &'a View)> + Clone,
        outbox: &mut Outbox,
    ) {
        let travelling = seen.filter(|(current, view)| {
            view.has_travelled() && !matches!(current.node, CameraNode::Fixed)
        });
        let is_needed = |it: &StandIn| {
            it.node.get().is_some()
                && travelling
                    .clone()
                    .any(|(current, _)| same(&current.node, &it.own))
        };
        for done in self.0.extract_if(.., |it| !is_needed(it)) {
            outbox.after(move || done.leave());
        }
        for (current, view) in travelling.clone() {
            let known = self
                .0
                .iter()
                .find(|it| same(&it.own, &current.node))
                .map(|it| it.node.clone());
            let node = known.unwrap_or_else(|| {
                let node = Kept::new(match current.node {
                    CameraNode::ThreeD(_) => Camera3D::new_alloc().upcast::<Node>(),
                    _ => Camera2D::new_alloc().upcast(),
                });
                self.0.push(StandIn {
                    own: current.node.clone(),
                    node: node.clone(),
                });
                node
            });
            let (current, view) = (current.clone(), *view);
            outbox.after(move || _ = take_over(&node, &current, &view));
        }
    }
}

fn same(a: &CameraNode, b: &CameraNode) -> bool {
    let id = |node: &CameraNode| match node {
        CameraNode::TwoD(camera) => Some(camera.id()),
        CameraNode::ThreeD(camera) => Some(camera.id()),
        CameraNode::Fixed => None,
    };
    id(a) == id(b)
}

impl StandIn {
    fn leave(self) {
        let Some(mut node) = self.node.cloned() else {
            return;
        };
        // If the game has cut to another camera meanwhile, that one stays.
        if let CameraNode::ThreeD(own) = self.own
            && node.call("is_current", &[]).booleanize()
            && let Some(mut own) = own.cloned()
        {
            own.make_current();
        }
        node.set("enabled", &false.to_variant());
        node.queue_free();
        // A 3D camera cannot be disabled, and a scene that enters before it is freed would find it current.
        if let Some(mut viewport) = node.get_parent().filter(|_| node.is_class("Camera3D")) {
            viewport.remove_child(&node);
        }
    }
}

fn take_over(stand_in: &Kept<Node>, current: &CurrentCamera, view: &View) -> Option<()> {
    if stand_in.in_tree().is_none() {
        let (mut node, mut viewport) = (stand_in.cloned()?, current.viewport()?.clone());
        node.set_name("OomphCamera");
        node.set_process_mode(ProcessMode::ALWAYS);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        viewport
            .add_child_ex(&node)
            .internal(InternalMode::BACK)
            .done();
    }
    // The game's handlers of `node_added` may have run.
    let (node, viewport) = (stand_in.in_tree()?.clone(), current.viewport()?);
    match &current.node {
        CameraNode::TwoD(_) | CameraNode::Fixed => {
            let to_world = inverse(viewport.get_canvas_transform())?;
            let mut camera = node.cast::<Camera2D>();
            camera.set_ignore_rotation(false);
            camera.set_position(vector2(current.camera.position) + vector2(view.pan));
            camera.set_rotation(to_world.rotation());
            camera.set_zoom(Vector2::splat(view.held_zoom) / to_world.scale());
            camera.make_current();
        }
        CameraNode::ThreeD(own) => {
            let (mut camera, own) = (node.cast::<Camera3D>(), own.get()?);
            for property in COPIED_3D {
                camera.set(property, &own.get(property));
            }
            camera.set_fov(narrowed(own.get_fov(), view.held_zoom));
            camera.set_size(own.get_size() / view.held_zoom);
            camera.set_transform(pose_of(own).translated(vector3(view.pan)));
            camera.make_current();
        }
    }
    Some(())
}
