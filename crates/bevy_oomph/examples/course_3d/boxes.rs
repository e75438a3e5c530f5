//! All the physics that the course needs: one box that moves among others. A physics crate would go here.

use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use bevy_oomph::control::{Contacts3d, Hit, Motion3d, Probe};

const HALF: Vec3 = Vec3::new(0.3, 0.7, 0.3);
const SKIN: f32 = 1e-4;

pub struct Body<'a> {
    pub feet: Vec3,
    pub level: &'a [Aabb3d],
}

impl Body<'_> {
    /// The share of its way that a box goes, the normal of what it meets, and the height of that one's top.
    fn cast(&self, centre: Vec3, half: Vec3, by: Vec3) -> Option<(f32, Vec3, f32)> {
        let hits = self.level.iter().filter_map(|it| {
            let [a, b] = [Vec3::from(it.min) - half, Vec3::from(it.max) + half]
                .map(|side| (side - centre) / by);
            let (enters, leaves) = (a.min(b), a.max(b).min_element());
            let (share, axis) = (enters.max_element(), enters.max_position());
            (0.0..leaves.min(1.0))
                .contains(&share)
                .then(|| (share, Vec3::AXES[axis] * -by[axis].signum(), it.max.y))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn hit(&self, centre: Vec3, half: Vec3, by: [f64; 3]) -> Option<Hit> {
        let (share, normal, top) = self.cast(centre, half, vector(by))?;
        Some(Hit::new(
            share.into(),
            [0.0, (top - self.feet.y).into(), 0.0],
            normal.as_dvec3().into(),
        ))
    }

    pub fn slide(&mut self, motion: Motion3d) -> Contacts3d {
        let mut contacts = Contacts3d::default();
        self.feet.y += motion.lift;
        for axis in [Vec3::X, Vec3::Z, Vec3::Y] {
            let by = motion.by * axis;
            let Some((share, normal, _)) = self.cast(self.feet + Vec3::Y * HALF.y, HALF, by) else {
                self.feet += by;
                continue;
            };
            self.feet += by * share + normal * SKIN;
            (contacts.floor, contacts.ceiling) = (normal.y > 0.0, normal.y < 0.0);
            contacts.wall = contacts
                .wall
                .or((normal.y == 0.0).then(|| normal.as_dvec3().into()));
        }
        contacts
    }
}

fn vector(parts: [f64; 3]) -> Vec3 {
    parts.map(|it| it as f32).into()
}

impl Probe for Body<'_> {
    fn sweep(&mut self, from: [f64; 3], by: [f64; 3]) -> Option<Hit> {
        self.hit(self.feet + vector(from) + Vec3::Y * HALF.y, HALF, by)
    }

    fn ray(&mut self, from: [f64; 3], by: [f64; 3]) -> Option<Hit> {
        self.hit(self.feet + vector(from), Vec3::ZERO, by)
    }
}
