//! `OomphCameraInterest2D` and `OomphCameraInterest3D`.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{IMarker2D, IMarker3D, Marker2D, Marker3D};
use godot::prelude::*;
use oomph::camera::Interest;

use crate::control::camera::subject::in_group;
use crate::control::host::{pair, triple};
use crate::convert::sname;

fn group() -> &'static StringName {
    sname!("_oomph_camera_interests")
}

/// Draws an `OomphCamera2D` towards itself as the camera's target comes near. Hide it to switch it off.
#[derive(GodotClass)]
#[class(init, base = Marker2D)]
pub struct OomphCameraInterest2D {
    /// How near the target must be, in pixels. Within half of that it pulls in full.
    #[export]
    #[init(val = 400.0)]
    radius: f64,
    /// The share of the way to it that the view goes.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.5)]
    pull: f64,
    base: Base<Marker2D>,
}

#[godot_api]
impl IMarker2D for OomphCameraInterest2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::ENTER_TREE {
            self.base_mut().add_to_group(group());
        }
    }
}

/// Draws an `OomphCamera3D` towards itself as the camera's target comes near. Hide it to switch it off.
#[derive(GodotClass)]
#[class(init, base = Marker3D)]
pub struct OomphCameraInterest3D {
    /// How near the target must be, in metres. Within half of that it pulls in full.
    #[export]
    #[init(val = 8.0)]
    radius: f64,
    /// The share of the way to it that the view goes.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.5)]
    pull: f64,
    base: Base<Marker3D>,
}

#[godot_api]
impl IMarker3D for OomphCameraInterest3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            self.base_mut().add_to_group(group());
        }
    }
}

fn interest<const N: usize>(position: [f64; N], radius: f64, pull: f64) -> Interest<N> {
    let mut interest = Interest::new(position, radius);
    interest.pull = pull;
    interest
}

pub(super) fn around_2d(camera: &Gd<Node2D>) -> Vec<Interest<2>> {
    let all = in_group::<OomphCameraInterest2D>(&camera.clone().upcast(), group());
    let seen = all
        .iter()
        .filter(|it| it.is_visible_in_tree() && it.get_world_2d() == camera.get_world_2d());
    seen.map(|it| {
        interest(
            pair(it.get_global_position()),
            it.bind().radius,
            it.bind().pull,
        )
    })
    .collect()
}

pub(super) fn around_3d(camera: &Gd<Node3D>) -> Vec<Interest<3>> {
    let all = in_group::<OomphCameraInterest3D>(&camera.clone().upcast(), group());
    let seen = all
        .iter()
        .filter(|it| it.is_visible_in_tree() && it.get_world_3d() == camera.get_world_3d());
    seen.map(|it| {
        interest(
            triple(it.get_global_position()),
            it.bind().radius,
            it.bind().pull,
        )
    })
    .collect()
}
