//! How far a 3D camera can stand back before it meets a wall.

use godot::classes::{
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsShapeQueryParameters3D,
    SphereShape3D,
};
use godot::prelude::*;

use crate::engine;

/// How many characters and crates it looks past.
const MOST_PASSED: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Path {
    pub from: Vector3,
    pub to: Vector3,
    pub radius: f32,
    pub mask: u32,
}

#[derive(Default)]
pub(super) struct Walls {
    ball: Option<Gd<SphereShape3D>>,
    /// With threaded physics the path waits for the next tick, so the answer is a tick old.
    waiting: Option<Path>,
    answer: Option<f32>,
}

/// What walks or tumbles past would make the camera lurch.
fn is_passed(hit: &VarDictionary) -> Option<Rid> {
    // CSG and grid maps collide too, and are no bodies.
    let body = hit.get("collider")?.try_to::<Gd<Node>>().ok()?;
    let moves = ["CharacterBody3D", "RigidBody3D", "PhysicalBone3D"]
        .iter()
        .any(|it| body.is_class(*it));
    (moves || body.is_in_group("oomph_ignore")).then(|| hit.get("rid")?.try_to().ok())?
}

impl Walls {
    /// The share of the path that is free.
    pub fn free(&mut self, camera: &Gd<Node3D>, path: Path) -> f32 {
        if engine::is_physics_threaded(true) {
            self.waiting = Some(path);
            return self.answer.unwrap_or(1.0);
        }
        self.cast(camera, path).unwrap_or(1.0)
    }

    pub fn tick(&mut self, camera: &Gd<Node3D>) {
        if let Some(path) = self.waiting {
            self.answer = self.cast(camera, path);
        }
    }

    fn cast(&mut self, camera: &Gd<Node3D>, path: Path) -> Option<f32> {
        let mut space = camera
            .get_world_3d()
            .filter(|_| path.from != path.to)?
            .get_direct_space_state()?;
        let ball = self.ball.get_or_insert_with(SphereShape3D::new_gd);
        if ball.get_radius() != path.radius {
            ball.set_radius(path.radius);
        }
        // The ball does not see what it touches at its start, such as a low ceiling. The ray does.
        [roll(&mut space, ball, path), look(&mut space, path)]
            .into_iter()
            .flatten()
            .reduce(f32::min)
    }
}

fn roll(
    space: &mut Gd<PhysicsDirectSpaceState3D>,
    ball: &Gd<SphereShape3D>,
    path: Path,
) -> Option<f32> {
    let (mut query, mut passed) = (PhysicsShapeQueryParameters3D::new_gd(), Array::new());
    query.set_shape(ball);
    query.set_collision_mask(path.mask);
    for _ in 0..MOST_PASSED {
        query.set_transform(Transform3D::IDENTITY.translated(path.from));
        query.set_motion(path.to - path.from);
        let [safe, touching] = space.cast_motion(&query).as_slice().try_into().ok()?;
        if safe >= 1.0 {
            return None;
        }
        let past = touching + 0.02 / path.from.distance_to(path.to);
        query.set_transform(Transform3D::IDENTITY.translated(path.from.lerp(path.to, past)));
        query.set_motion(Vector3::ZERO);
        let before = passed.len();
        passed.extend(
            space
                .intersect_shape(&query)
                .iter_shared()
                .filter_map(|it| is_passed(&it)),
        );
        if passed.len() == before {
            return Some(safe);
        }
        query.set_exclude(&passed);
    }
    None
}

fn look(space: &mut Gd<PhysicsDirectSpaceState3D>, path: Path) -> Option<f32> {
    let (mut ray, mut passed) = (
        PhysicsRayQueryParameters3D::create(path.from, path.to)?,
        Array::new(),
    );
    ray.set_collision_mask(path.mask);
    for _ in 0..MOST_PASSED {
        let hit = space.intersect_ray(&ray);
        let point: Vector3 = hit.get("position")?.try_to().ok()?;
        let Some(body) = is_passed(&hit) else {
            return Some(
                (point.distance_to(path.from) - path.radius).max(0.0)
                    / path.from.distance_to(path.to),
            );
        };
        passed.push(body);
        ray.set_exclude(&passed);
    }
    None
}
