//! The game's level as the core sees it.

use bevy::math::Affine3A;
use bevy::prelude::*;
use oomph::{Id, Point, Space, Surroundings};

use crate::scene::Scene;
use crate::space::{entity_of, from_core, to_core};

/// Marks a floor or a wall, which debris bounces off and decals lie on. It is a box, and turns with its entity.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct OomphSolid {
    size: Option<Vec3>,
}

impl OomphSolid {
    /// A box of this size around the entity's origin. The default is the box around its sprite or mesh.
    pub fn sized(size: Vec3) -> Self {
        Self { size: Some(size) }
    }
}

/// It lasts for one step.
pub(crate) struct Level<'a, 'w, 's, Solids> {
    scene: &'a Scene<'w, 's>,
    solids: Solids,
    /// For each solid, its space, what takes a point into its own coordinates, and half of its size there.
    boxes: Option<Vec<(Space, Affine3A, Vec3)>>,
}

impl<'a, 'w, 's, Solids> Level<'a, 'w, 's, Solids> {
    pub fn new(scene: &'a Scene<'w, 's>, solids: Solids) -> Self {
        Self {
            scene,
            solids,
            boxes: None,
        }
    }
}

fn box_of(entity: Entity, solid: &OomphSolid, scene: &Scene) -> Option<(Space, Affine3A, Vec3)> {
    let given = solid.size.map(|size| [-size / 2.0, size / 2.0]);
    let [low, high] = given.or_else(|| {
        scene.tree.bounds(entity, |part| {
            (part == entity).then_some(GlobalTransform::IDENTITY)
        })
    })?;
    let (space, pose) = (scene.tree.space(entity), scene.pose(entity)?.affine());
    let half = (high - low) / 2.0;
    let half = if space.is_3d() {
        half
    } else {
        half.with_z(f32::INFINITY)
    };
    Some((
        space,
        (pose * Affine3A::from_translation(low.midpoint(high))).inverse(),
        half,
    ))
}

/// The share of its way at which a line enters a box around the origin, and the face's normal.
fn entry(from: Vec3, to: Vec3, half: Vec3) -> Option<(f32, Vec3)> {
    let way = to - from;
    let [a, b] = [-half, half].map(|side| (side - from) / way);
    let (enters, leaves) = (a.min(b), a.max(b));
    let (share, axis) = (enters.max_element(), enters.max_position());
    (0.0..=leaves.min_element().min(1.0))
        .contains(&share)
        .then(|| (share, Vec3::AXES[axis] * -way[axis].signum()))
}

/// The share of its way that a ball goes in 3D before it meets a solid.
pub(crate) fn free<'a>(
    scene: &Scene,
    solids: impl Iterator<Item = (Entity, &'a OomphSolid)>,
    path: [Vec3; 2],
    radius: f32,
) -> f32 {
    let boxes = solids.filter_map(|(entity, solid)| box_of(entity, solid, scene));
    let shares = boxes
        .filter(|it| it.0.is_3d())
        .filter_map(|(_, inward, half)| {
            let [from, to] = path.map(|it| inward.transform_point3(it));
            let margin =
                Vec3::from_array([0, 1, 2].map(|axis| inward.matrix3.row(axis).length())) * radius;
            // A ball that starts within the margin, as under a low ceiling, is stopped short of the box itself.
            let short = |(share, _): (f32, _)| share - radius / path[0].distance(path[1]);
            entry(from, to, half + margin)
                .map(|it| it.0)
                .or_else(|| entry(from, to, half).map(short))
        });
    shares.fold(1.0, f32::min).max(0.0)
}

impl<'a, Solids: Iterator<Item = (Entity, &'a OomphSolid)>> Surroundings
    for Level<'_, '_, '_, Solids>
{
    fn cast(&mut self, space: Space, from: Point, to: Point) -> Option<[Point; 2]> {
        let find = || {
            self.solids
                .by_ref()
                .filter_map(|(entity, solid)| box_of(entity, solid, self.scene))
                .collect()
        };
        let (boxes, [from, to]) = (
            self.boxes.get_or_insert_with(find),
            [from, to].map(|it| from_core(space, it)),
        );
        let met = boxes
            .iter()
            .filter(|it| it.0 == space)
            .filter_map(|(_, inward, half)| {
                let (share, normal) = entry(
                    inward.transform_point3(from),
                    inward.transform_point3(to),
                    *half,
                )?;
                Some((share, inward.matrix3.transpose() * normal))
            });
        let (share, normal) = met.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some([from.lerp(to, share), normal.normalize_or_zero()].map(|it| to_core(space, it)))
    }

    fn is_leaving(&mut self, target: Id) -> bool {
        entity_of(target).is_none_or(|it| !self.scene.exists(it) || self.scene.is_hidden(it))
    }

    fn ends(&mut self, target: Id) -> Option<[Point; 2]> {
        let (scene, target) = (self.scene, entity_of(target)?);
        let pose = scene.pose(target)?.affine();
        let [low, high] = scene.tree.bounds(target, |part| {
            Some((pose.inverse() * scene.pose(part)?.affine()).into())
        })?;
        let half = Vec3::AXES[(high - low).max_position()] * (high - low) / 2.0;
        let mut ends = [low.midpoint(high) - half, low.midpoint(high) + half];
        if ends[0].length() > ends[1].length() {
            ends.reverse();
        }
        Some(ends.map(|it| to_core(scene.tree.space(target), pose.transform_point3(it))))
    }
}
