//! Deformations of one target, summed within a cap.

use glam::Vec3;

/// Deformations stack up to this many times the strongest among them.
const MOST_STACKED: f32 = 1.5;

/// A sum that is capped by its largest part.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stack {
    sum: Vec3,
    largest: Vec3,
}

impl Stack {
    pub fn add(&mut self, peak: Vec3, level: f64) {
        self.sum += peak * level as f32;
        self.largest = self.largest.max(peak.abs());
    }

    pub fn total(&self) -> Vec3 {
        let cap = self.largest * MOST_STACKED;
        self.sum.clamp(-cap, cap)
    }
}

/// One target's deformations so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deformation {
    /// Scales are summed in octaves, which keeps volume at every step of the way back.
    pub octaves: Stack,
    /// Most are only scaled.
    pub motion: Option<Motion>,
    /// How much of the scaling is about the feet, and how much there is in all.
    pub about_feet: (f32, f32),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub offset: Stack,
    pub turn: Stack,
    pub whole_pixels: bool,
}
