//! Smooth drawing of bodies that move in fixed steps.

use bevy::prelude::*;

use crate::scene::Scene;

/// Draws a body between its last two fixed steps, so that it does not judder on a faster screen.
/// Leave it off if your physics crate interpolates.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Interpolated(Option<[Vec3; 2]>);

impl Interpolated {
    /// Forgets where the body was, as after a teleport.
    pub fn snap(&mut self) {
        self.0 = None;
    }

    /// From where the body is to where it is drawn.
    pub(crate) fn lag(&self, time: &Time<Fixed>) -> Vec3 {
        self.0.map_or(Vec3::ZERO, |[from, to]| {
            (from - to) * (1.0 - time.overstep_fraction().min(1.0))
        })
    }
}

pub(super) fn track(mut bodies: Query<(Entity, &mut Interpolated)>, scene: Scene) {
    for (entity, mut body) in &mut bodies {
        let at = scene.pose(entity).unwrap_or_default().translation();
        let from = body
            .0
            .map(|it| it[1])
            .filter(|it| it.is_finite())
            .unwrap_or(at);
        // In 2D, z is the order of drawing.
        let is_flat = from.z != at.z && !scene.tree.space(entity).is_3d();
        body.0 = Some([if is_flat { from.with_z(at.z) } else { from }, at]);
    }
}
