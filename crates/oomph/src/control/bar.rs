//! The trailing chunk of a health bar.

use crate::math::ease::Ease;
use crate::math::{lerp, within};

/// The part of a bar that has just been lost or gained. It stays while blows keep coming, so that it shows a
/// whole combo, and then drains.
///
/// ```
/// let mut bar = oomph::control::BarTrail::new(1.0);
/// bar.set(0.6);
/// assert_eq!(bar.advance(0.1), 1.0); // draw from 0.6 to here
/// assert_eq!(bar.advance(2.0), 0.6);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BarTrail {
    /// How long the chunk stays after the last change.
    pub hold_s: f64,
    /// How long it then takes to drain.
    pub drain_s: f64,
    value: f64,
    from: f64,
    age_s: f64,
}

impl BarTrail {
    /// One with no chunk, at this value.
    pub fn new(value: f64) -> Self {
        let value = if value.is_finite() { value } else { 0.0 };
        Self {
            hold_s: 0.5,
            drain_s: 0.4,
            value,
            from: value,
            age_s: 0.0,
        }
    }

    /// Gives it the bar's value. One that is not finite changes nothing.
    pub fn set(&mut self, value: f64) {
        if !value.is_finite() || value == self.value {
            return;
        }
        let end = self.end();
        let grows = (value - self.value) * (self.value - end) > 0.0;
        // A trickle, such as regeneration, must not hold the chunk for good.
        let is_trickle = (value - self.value).abs() < 0.02 * (self.value - end).abs();
        if !is_trickle {
            (self.from, self.age_s) = (if grows { end } else { self.value }, 0.0);
        }
        self.value = value;
    }

    /// Moves on by so many seconds, and returns [`end`](Self::end).
    pub fn advance(&mut self, seconds: f64) -> f64 {
        self.age_s += within(seconds, 0.0, 1e6, 0.0);
        if self.drained() >= 1.0 {
            self.from = self.value;
        }
        self.end()
    }

    /// The chunk's far end. It is above the value after damage, below it after healing, and at it at rest.
    pub fn end(&self) -> f64 {
        lerp(self.from, self.value, Ease::InOutSine.at(self.drained()))
    }

    /// How far the chunk has drained, from 0 to 1.
    pub fn drained(&self) -> f64 {
        let [hold_s, drain_s] = [self.hold_s, self.drain_s].map(|it| within(it, 0.0, 1e6, 0.0));
        ((self.age_s - hold_s) / drain_s.max(1e-6)).clamp(0.0, 1.0)
    }

    /// Where the chunk's far end was before it began to drain.
    pub fn start(&self) -> f64 {
        self.from
    }

    /// Whether there is no chunk.
    pub fn is_at_rest(&self) -> bool {
        self.from == self.value
    }
}
