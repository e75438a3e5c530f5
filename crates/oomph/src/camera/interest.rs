//! Points that draw the view as the target comes near.

use crate::math::within;

/// Something that a camera should show too. `N` is 2 or 3, for 2D or 3D.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interest<const N: usize> {
    /// Where it is.
    pub position: [f64; N],
    /// How near the target must be for it to pull at all. Within half of that it pulls in full.
    pub radius: f64,
    /// The share of the way to it that the view goes.
    pub pull: f64,
}

impl<const N: usize> Interest<N> {
    /// A point that pulls the view half-way.
    pub fn new(position: [f64; N], radius: f64) -> Self {
        Self {
            position,
            radius,
            pull: 0.5,
        }
    }
}

/// How far they draw the view from a target. Several share the pull, and go no further than the strongest.
pub(super) fn pull<const N: usize>(interests: &[Interest<N>], target: [f64; N]) -> [f64; N] {
    let (mut sum, mut total, mut strongest) = ([0.0; N], 0.0, 0.0_f64);
    for it in interests {
        let away: [f64; N] = std::array::from_fn(|axis| it.position[axis] - target[axis]);
        let distance = away.iter().map(|part| part * part).sum::<f64>().sqrt();
        let near = within(2.0 * (1.0 - distance / it.radius.max(0.0)), 0.0, 1.0, 0.0);
        let weight = near * near * (3.0 - 2.0 * near) * within(it.pull, 0.0, 1.0, 0.0);
        if weight > 0.0 {
            sum = std::array::from_fn(|axis| sum[axis] + away[axis] * weight);
            (total, strongest) = (total + weight, strongest.max(weight));
        }
    }
    sum.map(|part| {
        if total > 0.0 {
            part / total * strongest
        } else {
            0.0
        }
    })
}

/// An aim that is no longer than 1.
pub(super) fn aim(given: [f64; 2]) -> glam::DVec2 {
    glam::DVec2::from(given.map(|it| within(it, -1e6, 1e6, 0.0))).clamp_length_max(1.0)
}
