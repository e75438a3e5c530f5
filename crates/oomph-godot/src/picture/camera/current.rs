//! The game's current cameras, as the core is told of them.

use godot::builtin::Side;
use godot::classes::{Camera2D, Camera3D, Viewport};
use godot::prelude::*;
use oomph::{Camera, Id, Space};

use crate::convert::{point2, sname};
use crate::kept::Kept;
use crate::server::inverse;
use crate::spaces::{Spaces, canvas_of, view_of};
use crate::{direct, lens, target};

#[derive(Clone)]
pub(super) enum CameraNode {
    TwoD(Kept<Camera2D>),
    ThreeD(Kept<Camera3D>),
    /// The window's canvas as it stands. It shakes, but does not travel.
    Fixed,
}

/// One of the game's current cameras.
#[derive(Clone)]
pub(super) struct CurrentCamera {
    pub viewport: Kept<Viewport>,
    pub node: CameraNode,
    pub camera: Camera,
}

impl CurrentCamera {
    /// Its viewport, while that and its camera are in the tree.
    pub fn viewport(&self) -> Option<&Gd<Viewport>> {
        self.viewport.in_tree().filter(|_| match &self.node {
            CameraNode::TwoD(camera) => camera.in_tree().is_some(),
            CameraNode::ThreeD(camera) => camera.in_tree().is_some(),
            CameraNode::Fixed => true,
        })
    }
}

pub(super) fn view_2d(id: Id, viewport: &Gd<Viewport>, spaces: &mut Spaces) -> Option<Camera> {
    let space = canvas_of(viewport)?;
    let screen = direct::get_visible_rect(viewport).size;
    let seen = inverse(view_of(viewport))? * Rect2::new(Vector2::ZERO, screen);
    let mut camera = Camera::new(
        id,
        spaces.note(space, || Some(viewport.clone().upcast())),
        point2(seen.center()),
    );
    camera.size = seen.size.to_array();
    camera.screen = screen.to_array();
    Some(camera)
}

pub(super) fn current_2d(
    viewport: &Gd<Viewport>,
    node: Gd<Camera2D>,
    spaces: &mut Spaces,
) -> Option<CurrentCamera> {
    let mut camera = view_2d(target::id(&node), viewport, spaces)?;
    if node.get(sname!("limit_enabled")).try_to().unwrap_or(true) {
        let ([x, y, _], [width, height]) = (camera.position, camera.size);
        let [left, top, right, bottom] = [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM]
            .map(|side| direct::get_limit(&node, side.ord().into()) as f32);
        camera.room = [
            x - width / 2.0 - left,
            y - height / 2.0 - top,
            right - x - width / 2.0,
            bottom - y - height / 2.0,
        ];
    }
    Some(CurrentCamera {
        viewport: Kept::new(direct::copy(viewport)),
        node: CameraNode::TwoD(Kept::new(node)),
        camera,
    })
}

pub(super) fn current_3d(
    viewport: &Gd<Viewport>,
    node: Gd<Camera3D>,
    spaces: &mut Spaces,
) -> Option<CurrentCamera> {
    let space = Space::ThreeD(viewport.find_world_3d()?.get_scenario().to_u64());
    let pose = pose_of(&node);
    let mut camera = Camera::new(
        target::id(&node),
        spaces.note(space, || Some(viewport.clone().upcast())),
        pose.origin.to_array(),
    );
    camera.forward = (-pose.basis.col_c()).to_array();
    camera.up = pose.basis.col_b().to_array();
    camera.is_orthogonal = lens::is_orthogonal(&node);
    let screen = direct::get_visible_rect(viewport).size;
    camera.size = lens::view_size(&node, lens::width_of(&node), screen).to_array();
    camera.screen = screen.to_array();
    Some(CurrentCamera {
        viewport: Kept::new(direct::copy(viewport)),
        node: CameraNode::ThreeD(Kept::new(node)),
        camera,
    })
}

/// Where a camera is drawn from. With physics interpolation, its own `get_camera_transform` gives a
/// cached value, which is the origin until the camera has first moved.
pub(super) fn pose_of(camera: &Gd<Camera3D>) -> Transform3D {
    let offset = Vector3::new(camera.get_h_offset(), camera.get_v_offset(), 0.0);
    camera
        .clone()
        .get_global_transform_interpolated()
        .orthonormalized()
        .translated_local(offset)
}
