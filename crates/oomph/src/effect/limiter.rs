//! The flash limiter.
//!
//! More than three flashes in a second fail the broadcast guidelines, and two a second fail once
//! they go on for four seconds. So a steady stream is thinned to under one a second.

use crate::math::INSTANT;

/// The least time between two screen flashes of like strength: a second, and a frame to spare at 20 fps.
pub const FLASH_SPACING_S: f64 = 1.05;
/// How many times stronger than those before it a flash must be to show at once.
const CLEARLY_STRONGER: f64 = 1.4;
/// The quiet that each such flash adds, so that a stream of them stays under the sustained limit.
const EXTRA_QUIET_S: f64 = 0.5;
/// The share of the screen from which targets and lights count: a little under the guidelines' quarter.
const LARGE: f32 = 0.2;
/// Those that start within this time of one another show together.
const TOGETHER_S: f64 = 0.1;

/// Leaves out flashes that come too fast.
#[derive(Clone, Debug)]
pub(crate) struct Limiter {
    /// When the last three showed, newest first.
    shown: [f64; 3],
    strongest: f64,
    quiet_until: f64,
    /// The share of the screen that small flashes have covered, and since when.
    covered: (f32, f64),
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            shown: [f64::NEG_INFINITY; 3],
            strongest: 0.0,
            quiet_until: 0.0,
            covered: (0.0, 0.0),
        }
    }
}

impl Limiter {
    pub fn admits(&mut self, strength: f64, time: f64) -> bool {
        // Flashes that start together are one flash.
        if (time - self.shown[0]).abs() < INSTANT {
            self.strongest = self.strongest.max(strength);
            return true;
        }
        let recent = self
            .shown
            .iter()
            .filter(|shown| time - **shown < FLASH_SPACING_S - INSTANT)
            .count();
        let quiet = time >= self.quiet_until - INSTANT;
        let stands_out = recent < self.shown.len() && strength >= self.strongest * CLEARLY_STRONGER;
        if quiet || stands_out {
            self.shown = [time, self.shown[0], self.shown[1]];
            self.strongest = strength;
            self.quiet_until = time + FLASH_SPACING_S + EXTRA_QUIET_S * recent as f64;
        }
        quiet || stands_out
    }

    /// For a flash over a share of the screen. It counts only if it is large, or those with it make it so.
    pub fn admits_part(&mut self, strength: f64, share: f32, time: f64) -> bool {
        if time - self.covered.1 > TOGETHER_S - INSTANT {
            self.covered = (0.0, time);
        }
        let covered = self.covered.0 + share;
        if covered < LARGE {
            self.covered.0 = covered;
        }
        covered < LARGE || self.admits(strength * f64::from(covered.min(1.0)), time)
    }
}
