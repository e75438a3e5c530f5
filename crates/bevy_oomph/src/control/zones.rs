//! What a level has that steers the follow cameras.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use oomph::Name;
use oomph::camera::{Interest, Zone};

use crate::scene::Scene;

/// Changes a follow camera while its target is inside a box around this entity.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct CameraZone {
    /// The size of the box. With a z of 0 it is a rectangle, for a 2D camera.
    pub size: Vec3,
    /// Whether a 2D view stays inside it, as in a room. In 3D, the point that is looked at does.
    pub limit_view: bool,
    /// What the camera's zoom is multiplied by.
    pub zoom: f32,
    /// The name of the tuning to use in place of the camera's own.
    pub tuning: Option<Name>,
    /// Of those that hold the target, the highest counts. Of equals, the one entered last.
    pub priority: i32,
    /// How long the change takes.
    pub blend_s: f32,
}

impl CameraZone {
    /// A box that changes nothing yet.
    pub fn new(size: Vec3) -> Self {
        Self {
            size,
            limit_view: false,
            zoom: 1.0,
            tuning: None,
            priority: 0,
            blend_s: 0.6,
        }
    }

    /// A 2D room, inside which the view stays.
    pub fn room(size: Vec2) -> Self {
        Self {
            limit_view: true,
            ..Self::new(size.extend(0.0))
        }
    }
}

/// Draws a follow camera towards this entity as the camera's target comes near.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct CameraInterest {
    /// How near the target must be. Within half of that it pulls in full.
    pub radius: f32,
    /// The share of the way to it that the view goes.
    pub pull: f32,
}

impl CameraInterest {
    /// One that pulls the view half-way.
    pub fn new(radius: f32) -> Self {
        Self { radius, pull: 0.5 }
    }
}

#[derive(SystemParam)]
pub(super) struct Steering<'w, 's> {
    zones: Query<'w, 's, (Entity, &'static CameraZone)>,
    interests: Query<'w, 's, (Entity, &'static CameraInterest)>,
}

impl Steering<'_, '_> {
    /// `to_core` gives a point in the core's axes, and `find` a tuning.
    pub fn zones<'a, T, const N: usize>(
        &self,
        scene: &Scene,
        target: Vec3,
        to_core: fn(Vec3) -> [f64; N],
        mut find: impl FnMut(&str) -> Option<&'a T>,
    ) -> Vec<Zone<'a, T, N>> {
        let own = self
            .zones
            .iter()
            .filter(|(_, it)| (it.size.z == 0.0) == (N == 2));
        let zones = own.filter_map(|(entity, it)| {
            let (pose, half) = (scene.pose(entity)?.affine(), it.size / 2.0);
            let inside = pose.inverse().transform_point3(target).abs();
            let mut zone = Zone::new(
                entity.to_bits(),
                (0..N).all(|axis| inside[axis] <= half[axis]),
            );
            (zone.priority, zone.blend_s, zone.zoom) =
                (it.priority, it.blend_s.into(), it.zoom.into());
            zone.tuning = it.tuning.as_deref().and_then(&mut find);
            let (centre, reach) = (Vec3::from(pose.translation), pose.matrix3.abs() * half);
            let [a, b] = [centre - reach, centre + reach].map(to_core);
            let corner =
                |pick: fn(f64, f64) -> f64| std::array::from_fn(|axis| pick(a[axis], b[axis]));
            zone.limits = it.limit_view.then(|| [corner(f64::min), corner(f64::max)]);
            Some(zone)
        });
        zones.collect()
    }

    pub fn interests<const N: usize>(
        &self,
        scene: &Scene,
        to_core: fn(Vec3) -> [f64; N],
    ) -> Vec<Interest<N>> {
        let all = self.interests.iter().filter_map(|(entity, it)| {
            let mut interest =
                Interest::new(to_core(scene.pose(entity)?.translation()), it.radius.into());
            interest.pull = it.pull.into();
            Some(interest)
        });
        all.collect()
    }
}
