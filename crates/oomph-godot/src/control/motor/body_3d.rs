//! Moving a `CharacterBody3D` as the motor says, and answering what that asks of the physics.

use godot::classes::character_body_3d::{MotionMode, PlatformOnLeave};
use godot::classes::{
    CharacterBody3D, KinematicCollision3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
};
use godot::prelude::*;
use oomph::control::{Contacts3d, Hit, Motion3d, Probe};

use crate::control::host::{triple, vector_3d};
use crate::control::motor::body::{FLOATING, STEEPEST_SNAP};
use crate::control::shapes;

/// A round foot meets the edge of a step at up to this angle, in radians.
const STEEPEST_EDGE: f32 = 1.55;

pub(super) struct Body {
    pub node: Gd<CharacterBody3D>,
    to_feet: Vector3,
}

impl Body {
    pub fn new(node: Gd<CharacterBody3D>) -> Self {
        Self {
            to_feet: shapes::to_feet_3d(&node),
            node,
        }
    }

    pub fn feet(&self) -> Vector3 {
        self.node.get_global_position() + self.to_feet
    }

    /// `stands` says that it is to keep to its floor.
    pub fn slide(&mut self, motion: &Motion3d, stands: bool, dt: f64) -> Contacts3d {
        let body = &mut self.node;
        let mut velocity = vector_3d(motion.velocity);
        if motion.lift > 0.0 {
            body.global_translate(Vector3::UP * motion.lift as f32);
        }
        // The snap holds it down. Gravity would make it creep off the edge of a step.
        if stands && body.is_on_floor() {
            velocity.y = 0.0;
        }
        let own = (
            body.get_floor_snap_length(),
            body.is_floor_constant_speed_enabled(),
        );
        let steepest = body.get_floor_max_angle().clamp(0.0, STEEPEST_SNAP).tan();
        let reach =
            (velocity.length() * steepest + body.get_platform_velocity().y.abs()) * dt as f32;
        body.set_floor_snap_length(own.0.max(reach + 0.02));
        body.set_floor_constant_speed_enabled(false);
        body.set_velocity(velocity);
        body.move_and_slide();
        body.set_floor_snap_length(own.0);
        body.set_floor_constant_speed_enabled(own.1);

        let mut contacts = Contacts3d::default();
        (contacts.floor, contacts.ceiling) = (body.is_on_floor(), body.is_on_ceiling());
        contacts.wall =
            (body.is_on_wall() && motion.lift == 0.0).then(|| triple(body.get_wall_normal()));
        if body.get_platform_on_leave() != PlatformOnLeave::DO_NOTHING {
            contacts.floor_velocity = triple(self.platform_velocity());
        }
        contacts
    }

    /// Godot reports a floor's speed even if that is on a layer which does not carry the body.
    fn platform_velocity(&mut self) -> Vector3 {
        let body = &mut self.node;
        let (velocity, carriers) = (
            body.get_platform_velocity(),
            body.get_platform_floor_layers(),
        );
        if velocity == Vector3::ZERO || carriers == u32::MAX {
            return velocity;
        }
        let (start, floor) = (body.get_global_transform(), KinematicCollision3D::new_gd());
        let test = body
            .test_move_ex(start, Vector3::DOWN * 0.05)
            .collision(&floor);
        let layer =
            || PhysicsServer3D::singleton().body_get_collision_layer(floor.get_collider_rid());
        match test.recovery_as_collision(true).done() && layer() & carriers == 0 {
            true => Vector3::ZERO,
            false => velocity,
        }
    }

    /// Sets it down on a step this far below, so that the game's `is_on_floor` holds on stairs too.
    pub fn set_down(&mut self, depth: f64) {
        let body = &mut self.node;
        let own = (body.get_floor_snap_length(), body.get_floor_max_angle());
        let at = body.get_global_position();
        body.set_floor_snap_length(depth as f32 + 0.02);
        body.set_floor_max_angle(STEEPEST_EDGE);
        body.apply_floor_snap();
        body.set_floor_snap_length(own.0);
        body.set_floor_max_angle(own.1);
        body.set_global_position(at + Vector3::DOWN * depth as f32);
    }
}

impl Probe for Body {
    fn sweep(&mut self, from: [f64; 3], by: [f64; 3]) -> Option<Hit> {
        let (start, by) = (
            self.node.get_global_transform().translated(vector_3d(from)),
            vector_3d(by),
        );
        let (hit, margin) = (KinematicCollision3D::new_gd(), self.node.get_safe_margin());
        let is_hit = self
            .node
            .test_move_ex(start, by)
            .collision(&hit)
            .safe_margin(margin)
            .done();
        is_hit.then(|| {
            let share = 1.0 - hit.get_remainder().length() / by.length();
            Hit::new(
                share.clamp(0.0, 1.0).into(),
                triple(hit.get_position() - self.feet()),
                triple(hit.get_normal()),
            )
        })
    }

    fn ray(&mut self, from: [f64; 3], by: [f64; 3]) -> Option<Hit> {
        let (from, by) = (self.feet() + vector_3d(from), vector_3d(by));
        let mut ray = PhysicsRayQueryParameters3D::create(from, from + by)?;
        ray.set_collision_mask(self.node.get_collision_mask());
        ray.set_exclude(&array![self.node.get_rid()]);
        let hit = self
            .node
            .get_world_3d()?
            .get_direct_space_state()?
            .intersect_ray(&ray);
        let (point, normal): (Vector3, _) = (
            hit.get("position")?.try_to().ok()?,
            hit.get("normal")?.try_to().ok()?,
        );
        Some(Hit::new(
            (point.distance_to(from) / by.length()).into(),
            triple(point - self.feet()),
            triple(normal),
        ))
    }

    fn is_floor(&self, normal: [f64; 3]) -> bool {
        normal[1] as f32 >= (self.node.get_floor_max_angle() + 0.01).cos()
    }
}

/// What stops a motor from driving this parent.
pub(super) fn mistake(body: Option<Gd<CharacterBody3D>>) -> Option<&'static str> {
    match body {
        None => Some("It drives its parent, so make it a child of a CharacterBody3D."),
        Some(it) if it.get_motion_mode() != MotionMode::GROUNDED => Some(FLOATING),
        Some(it) if it.get_up_direction() != Vector3::UP => {
            Some("In 3D, gravity pulls straight down. Set the parent's Up Direction to (0, 1, 0).")
        }
        Some(_) => None,
    }
}
