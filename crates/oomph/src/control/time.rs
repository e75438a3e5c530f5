//! What counts as time passing.

/// Sums of steps are not exact, and a window's last tick must still be inside it.
pub(crate) const TOLERANCE_S: f64 = 1e-6;

/// A step of no time is a freeze, and so is one of a length that makes no sense.
pub(crate) fn takes_time(dt: f64) -> bool {
    (1e-12..=1e6).contains(&dt)
}
