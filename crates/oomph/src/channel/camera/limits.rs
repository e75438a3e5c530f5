//! Keeping a 2D view inside its level.

use glam::{Vec2, Vec3};

use crate::space::Camera;

/// The least and the most that the view can move at this zoom.
fn room(camera: &Camera, zoom: f32) -> (Vec2, Vec2) {
    let [left, up, right, down] = camera.room;
    let gained = Vec2::from(camera.size) / 2.0 * (1.0 - 1.0 / zoom.max(1.0));
    (
        -Vec2::new(left, up) - gained,
        Vec2::new(right, down) + gained,
    )
}

pub(super) fn keep_pan_inside(pan: Vec3, zoom: f32, camera: &Camera) -> Vec3 {
    let (least, most) = room(camera, zoom);
    pan.truncate().clamp(least, most).extend(0.0)
}

/// Turns a shake back at the limits, where clamping it would hide half of it. In a level no larger
/// than the screen there is nowhere to turn, so it zooms in just enough. Returns offset and zoom.
pub(super) fn bounce(
    offset: Vec2,
    zoom: f32,
    pan: Vec3,
    held_zoom: f32,
    camera: &Camera,
) -> (Vec2, f32) {
    let (least, most) = room(camera, zoom * held_zoom);
    let excess = |offset: Vec2| {
        let moved = offset + pan.truncate();
        (moved - moved.clamp(least, most)).abs()
    };
    let offset = Vec2::select(excess(offset).cmpgt(excess(-offset)), -offset, offset);
    let half = Vec2::from(camera.size) / 2.0 / (zoom * held_zoom);
    let squeeze = (excess(offset) / half).max_element().min(0.5);
    (offset, zoom / (1.0 - squeeze))
}
