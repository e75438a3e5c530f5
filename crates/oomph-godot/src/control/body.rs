//! Moving a `CharacterBody2D` as the motor says, and reading what it touched.

use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::{MotionMode, PlatformOnLeave};
use godot::prelude::*;
use oomph::control::{Contacts, Motion};

use crate::control::host::{pair, vector};

/// Past this the tangent runs away, and a snap would pull the body off every ledge.
const STEEPEST_SNAP: f32 = 1.3;

/// How far a body sinks to get past the top of a one-way platform.
const DROP: f32 = 2.0;

/// Whether the body, if it were `from` away, would hit something in moving `by`.
pub(super) fn blocked(body: &mut Gd<CharacterBody2D>, from: [f64; 2], by: [f64; 2]) -> bool {
    let start = body.get_global_transform().translated(vector(from));
    let margin = body.get_safe_margin();
    body.test_move_ex(start, vector(by))
        .safe_margin(margin)
        .done()
}

pub(super) fn slide(body: &mut Gd<CharacterBody2D>, motion: &Motion, dt: f64) -> Contacts {
    if motion.sidestep != 0.0 {
        body.global_translate(vector([motion.sidestep, 0.0]));
    }
    // Godot's default snap of 1 px lets a body that runs downhill skip off the slope.
    let own_snap = body.get_floor_snap_length();
    let steepest = body.get_floor_max_angle().clamp(0.0, STEEPEST_SNAP).tan();
    let downhill = (motion.velocity[0] * dt).abs() as f32 * steepest;
    // A lift moves a tick before its rider does, so it gets ahead when the ticks change length.
    let whole_tick =
        1.0 / godot::classes::Engine::singleton().get_physics_ticks_per_second() as f32;
    let lift = body.get_platform_velocity().y.abs() * whole_tick.max(dt as f32);
    body.set_floor_snap_length(own_snap.max(downhill + lift + 1.0));
    body.set_velocity(vector(motion.velocity));
    body.move_and_slide();
    body.set_floor_snap_length(own_snap);

    let wall = if body.is_on_wall() {
        body.get_wall_normal().x
    } else {
        0.0
    };
    Contacts {
        floor: body.is_on_floor(),
        ceiling: body.is_on_ceiling(),
        left: wall > 0.0,
        right: wall < 0.0,
        floor_velocity: match body.get_platform_on_leave() {
            PlatformOnLeave::DO_NOTHING => [0.0; 2],
            _ => pair(body.get_platform_velocity()),
        },
    }
}

/// Sinks the body into its floor, if that floor lets it through.
pub(super) fn drop_through(body: &mut Gd<CharacterBody2D>) -> bool {
    let down = Vector2::DOWN * DROP;
    let sunk = body.get_global_transform().translated(down);
    let solid = body
        .test_move_ex(sunk, down)
        .recovery_as_collision(true)
        .done();
    if !solid {
        body.global_translate(down);
    }
    !solid
}

/// The middle of the lower edge of the body's collision shapes, in the world.
pub(super) fn feet(body: &mut Gd<CharacterBody2D>) -> Vector2 {
    let to_world = body.get_global_transform();
    let mut bounds: Option<Rect2> = None;
    for owner in body
        .get_shape_owners()
        .as_slice()
        .iter()
        .map(|&owner| owner as u32)
    {
        if body.is_shape_owner_disabled(owner) {
            continue;
        }
        let placed = to_world * body.shape_owner_get_transform(owner);
        let shapes = 0..body.shape_owner_get_shape_count(owner);
        for shape in shapes.filter_map(|index| body.shape_owner_get_shape(owner, index)) {
            let rect = placed * shape.get_rect();
            bounds = Some(bounds.map_or(rect, |so_far| so_far.merge(rect)));
        }
    }
    bounds.map_or(to_world.origin, |all| {
        Vector2::new(all.center().x, all.end().y)
    })
}

/// What stops a motor from driving this parent.
pub(super) fn mistake(body: Option<Gd<CharacterBody2D>>) -> Option<&'static str> {
    let Some(body) = body else {
        return Some("It drives its parent, so make it a child of a CharacterBody2D.");
    };
    if body.get_motion_mode() != MotionMode::GROUNDED {
        Some("A floating body has no floor to jump from. Set the parent's Motion Mode to Grounded.")
    } else if body.get_up_direction() != Vector2::UP {
        Some("Gravity pulls down the screen. Set the parent's Up Direction to (0, -1).")
    } else {
        None
    }
}
