//! The time after a knockback in which input is ignored.

use crate::control::time::TOLERANCE_S;

/// The time since the knockback, while it lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stun(Option<f64>);

impl Stun {
    pub fn begin(&mut self) {
        self.0 = Some(0.0);
    }

    /// Says whether it holds for this step.
    pub fn step(&mut self, length_s: f64, dt: f64) -> bool {
        self.0 = self
            .0
            .filter(|s| s + TOLERANCE_S < length_s)
            .map(|s| s + dt);
        self.0.is_some()
    }
}
