//! A damped spring, solved in closed form.

use std::f64::consts::TAU;

use crate::math::within;

/// Nearer than this to critical damping, the other two formulas divide by almost nothing.
const CRITICAL: f64 = 1e-9;

/// A damped spring. It is solved exactly, so two half steps give what one whole step does, and a new
/// goal changes neither the position nor the speed.
///
/// ```
/// let spring = oomph::Spring::new(4.0, 0.4);
/// let (mut position, mut velocity) = (0.0, 0.0);
/// for _ in 0..120 {
///     (position, velocity) = spring.advance(position, velocity, 10.0, 1.0 / 60.0);
/// }
/// assert!((position - 10.0).abs() < 1e-3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// In radians a second.
    frequency: f64,
    damping: f64,
}

impl Spring {
    /// `frequency_hz` is how often it would swing with no damping, from 0.01 to 1,000. `damping` is a
    /// ratio, up to 100: at 0 it swings for ever, and from 1 it never overshoots. One that is not finite
    /// is taken as 4 Hz, or as 1.
    pub fn new(frequency_hz: f64, damping: f64) -> Self {
        Self {
            frequency: TAU * within(frequency_hz, 0.01, 1000.0, 4.0),
            damping: within(damping, 0.0, 100.0, 1.0),
        }
    }

    /// Its position and velocity after `seconds` of being pulled towards `goal`.
    pub fn advance(self, position: f64, velocity: f64, goal: f64, seconds: f64) -> (f64, f64) {
        let [[a, b], [c, d]] = self.response(within(seconds, 0.0, 1e9, 0.0));
        let away = position - goal;
        (goal + a * away + b * velocity, c * away + d * velocity)
    }

    fn decay(self) -> f64 {
        self.damping * self.frequency
    }

    /// How fast it swings; or, past critical damping, how far its two rates of decay are from their mean.
    fn swing(self) -> f64 {
        self.frequency * (1.0 - self.damping * self.damping).abs().sqrt()
    }

    /// What takes its distance from its goal and its velocity to those `seconds` later.
    pub(crate) fn response(self, seconds: f64) -> [[f64; 2]; 2] {
        let (decay, swing) = (self.decay(), self.swing());
        let (even, odd) = if (self.damping - 1.0).abs() < CRITICAL {
            let left = libm::exp(-decay * seconds);
            (left, left * seconds)
        } else if self.damping < 1.0 {
            let (left, (sin, cos)) = (libm::exp(-decay * seconds), libm::sincos(swing * seconds));
            (left * cos, left * sin / swing)
        } else {
            let [slow, fast] = [swing, -swing].map(|it| libm::exp((it - decay) * seconds));
            ((slow + fast) / 2.0, (slow - fast) / (2.0 * swing))
        };
        [
            [even + decay * odd, odd],
            [-self.frequency * self.frequency * odd, even - decay * odd],
        ]
    }

    /// How long it takes until less than a ten-thousandth of a movement is left.
    pub(crate) fn settle_s(self) -> f64 {
        let slowest = self.decay()
            - if self.damping > 1.0 {
                self.swing()
            } else {
                0.0
            };
        // Towards critical damping it lags behind its plain rate of decay.
        (9.2 + 2.6 * self.damping.min(1.0)) / slowest
    }

    /// How long a bump pulls, and how far it must pull for its first peak to be 1. A blow would make
    /// the speed jump, so a bump is a pull for a quarter of a swing.
    pub(crate) fn bump(self) -> (f64, f64) {
        let pull_s = TAU / self.frequency / 4.0;
        let (position, velocity) = self.advance(0.0, 0.0, 1.0, pull_s);
        let braking = self.frequency * self.frequency * position + self.decay() * velocity;
        let ratio = velocity * self.swing() / braking;
        let coast_s = if (self.damping - 1.0).abs() < CRITICAL {
            velocity / braking
        } else if self.damping < 1.0 {
            libm::atan(ratio) / self.swing()
        } else {
            libm::atanh(ratio) / self.swing()
        };
        (
            pull_s,
            1.0 / self.advance(position, velocity, 0.0, coast_s).0,
        )
    }
}
