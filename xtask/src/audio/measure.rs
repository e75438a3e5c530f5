//! What a part of the recording is held to.

use std::ops::RangeInclusive;

use super::recording::{FRAME, Recording};

/// The corner of a 4 ms fade-in is under 0.003. A jump of 1% in the test tone would make 0.005.
pub const NO_CLICK: RangeInclusive<f64> = 0.0..=0.003;
pub const WITHIN_A_FRAME: RangeInclusive<f64> = 0.0..=FRAME as f64;
pub const SILENT: RangeInclusive<f64> = 0.0..=1e-5;

/// What was measured, its value, and what it should be.
pub type Measure = (&'static str, f64, RangeInclusive<f64>);
pub type Part = fn(&Recording) -> Vec<Measure>;

pub fn near(wanted: f64, tolerance: f64) -> RangeInclusive<f64> {
    wanted - tolerance..=wanted + tolerance
}
