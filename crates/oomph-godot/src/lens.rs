//! How much a `Camera3D` sees. Its width is its field of view, or its size if it has no perspective.

use godot::classes::Camera3D;
use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::prelude::*;

pub fn is_orthogonal(camera: &Gd<Camera3D>) -> bool {
    camera.get_projection() == ProjectionType::ORTHOGONAL
}

pub fn width_of(camera: &Gd<Camera3D>) -> f32 {
    if is_orthogonal(camera) {
        camera.get_size()
    } else {
        camera.get_fov()
    }
}

/// What it would see one metre ahead with this width, on a screen of this size.
pub fn view_size(camera: &Gd<Camera3D>, width: f32, screen: Vector2) -> Vector2 {
    let span = if is_orthogonal(camera) {
        width
    } else {
        2.0 * (width.to_radians() / 2.0).tan()
    };
    let kept = if camera.get_keep_aspect_mode() == KeepAspect::WIDTH {
        screen.x
    } else {
        screen.y
    };
    screen * span / kept
}

/// Gives it the width that magnifies this one by `zoom`.
pub fn magnify(camera: &mut Gd<Camera3D>, width: f32, zoom: f32) {
    match is_orthogonal(camera) {
        _ if zoom == 1.0 && width == width_of(camera) => {}
        true => camera.set_size((width / zoom).max(1e-3)),
        false => camera.set_fov(narrowed(width, zoom)),
    }
}

/// The field of view that magnifies by `zoom`.
pub fn narrowed(fov_deg: f32, zoom: f32) -> f32 {
    if zoom == 1.0 {
        return fov_deg;
    }
    (((fov_deg.to_radians() / 2.0).tan() / zoom)
        .atan()
        .to_degrees()
        * 2.0)
        .clamp(1.0, 179.0)
}
