//! Moving a `CharacterBody2D` as the motor says, and reading what it touched.

use godot::classes::character_body_2d::{MotionMode, PlatformOnLeave};
use godot::classes::{CharacterBody2D, KinematicCollision2D, PhysicsServer2D};
use godot::prelude::*;
use oomph::control::{Contacts, Motion};

use crate::control::host::{pair, vector};
use crate::control::shapes;

/// Past this the tangent runs away, and a snap would pull the body off every ledge.
pub(super) const STEEPEST_SNAP: f32 = 1.3;

/// How far a body sinks to get past the top of a one-way platform, if that has the usual margin of 1.
const DROP: f32 = 2.0;

/// Whether the body, if it were `from` away, would hit something in moving `by`.
pub(super) fn blocked(body: &mut Gd<CharacterBody2D>, from: [f64; 2], by: [f64; 2]) -> bool {
    let start = body.get_global_transform().translated(vector(from));
    let margin = body.get_safe_margin();
    body.test_move_ex(start, vector(by))
        .safe_margin(margin)
        .done()
}

fn shift(body: &mut Gd<CharacterBody2D>, motion: &Motion) {
    if motion.shift != [0.0; 2] {
        body.global_translate(vector(motion.shift));
    }
}

/// Moves a body that has no floor. Returns the normal of the wall that it touched.
pub(super) fn float(body: &mut Gd<CharacterBody2D>, motion: &Motion) -> Option<[f64; 2]> {
    shift(body, motion);
    body.set_motion_mode(MotionMode::FLOATING);
    body.set_velocity(vector(motion.velocity));
    body.move_and_slide();
    body.is_on_wall().then(|| pair(body.get_wall_normal()))
}

pub(super) fn slide(body: &mut Gd<CharacterBody2D>, motion: &Motion, dt: f64) -> Contacts {
    shift(body, motion);
    let up = body.get_up_direction();
    let right = Vector2::new(-up.y, up.x);
    // Godot's default snap of 1 px lets a body that runs downhill skip off the slope.
    let own_snap = body.get_floor_snap_length();
    let steepest = body.get_floor_max_angle().clamp(0.0, STEEPEST_SNAP).tan();
    let downhill = (f64::from(vector(motion.velocity).dot(right)) * dt).abs() as f32 * steepest;
    // A lift moves a tick before its rider does, so it gets ahead when the ticks change length.
    let whole_tick =
        1.0 / godot::classes::Engine::singleton().get_physics_ticks_per_second() as f32;
    let lift = body.get_platform_velocity().dot(up).abs() * whole_tick.max(dt as f32);
    body.set_floor_snap_length(own_snap.max(downhill + lift + 1.0));
    body.set_velocity(vector(motion.velocity));
    body.move_and_slide();
    body.set_floor_snap_length(own_snap);

    let wall = if body.is_on_wall() {
        body.get_wall_normal().dot(right)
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
            _ => pair(platform_velocity(body)),
        },
    }
}

fn floor_under(body: &mut Gd<CharacterBody2D>) -> Option<Gd<KinematicCollision2D>> {
    let (start, down) = (body.get_global_transform(), -body.get_up_direction() * DROP);
    let floor = KinematicCollision2D::new_gd();
    let test = body.test_move_ex(start, down).collision(&floor);
    test.recovery_as_collision(true).done().then_some(floor)
}

/// Godot reports a floor's speed even if that is on a layer which does not carry the body.
fn platform_velocity(body: &mut Gd<CharacterBody2D>) -> Vector2 {
    let (velocity, carriers) = (
        body.get_platform_velocity(),
        body.get_platform_floor_layers(),
    );
    let layer = |floor: Gd<KinematicCollision2D>| {
        PhysicsServer2D::singleton().body_get_collision_layer(floor.get_collider_rid())
    };
    let is_left_out = velocity != Vector2::ZERO
        && carriers != u32::MAX
        && floor_under(body).is_some_and(|it| layer(it) & carriers == 0);
    if is_left_out { Vector2::ZERO } else { velocity }
}

/// Sinks the body into its floor, if that floor lets it through.
pub(super) fn drop_through(body: &mut Gd<CharacterBody2D>) -> bool {
    let shape = floor_under(body).and_then(|it| it.get_collider_shape());
    let one_way = shape.filter(|it| it.get("one_way_collision").booleanize());
    let margin = one_way.and_then(|it| it.get("one_way_collision_margin").try_to().ok());
    let down = -body.get_up_direction() * (DROP - 1.0 + margin.unwrap_or(1.0_f32).max(1.0));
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
pub(super) fn feet(body: &Gd<CharacterBody2D>) -> Vector2 {
    let up = body.get_up_direction();
    let upright = Transform2D::from_cols(Vector2::new(-up.y, up.x), -up, Vector2::ZERO);
    let bounds = shapes::bounds_2d(&shapes::of_2d(body), upright.affine_inverse());
    bounds.map_or(body.get_global_position(), |all| {
        upright * Vector2::new(all.center().x, all.end().y)
    })
}

pub(super) const NO_BODY: &str = "It drives its parent, so make it a child of a CharacterBody2D.";
pub(super) const FLOATING: &str =
    "A floating body has no floor to jump from. Set the parent's Motion Mode to Grounded.";

/// What stops a platformer from driving this parent.
pub(super) fn mistake(body: Option<Gd<CharacterBody2D>>) -> Option<&'static str> {
    body.map_or(Some(NO_BODY), |it| {
        (it.get_motion_mode() != MotionMode::GROUNDED).then_some(FLOATING)
    })
}
