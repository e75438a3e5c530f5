//! What counts as time passing, and as a number.

/// Sums of steps are not exact, and a window's last tick must still be inside it.
pub(crate) const TOLERANCE_S: f64 = 1e-6;

/// A step of no time is a freeze, and so is one of a length that makes no sense.
pub(crate) fn takes_time(dt: f64) -> bool {
    (1e-12..=1e6).contains(&dt)
}

/// No speed that a game gives is taken as more than this, so that sums stay finite.
pub(super) const FASTEST: f64 = 1e7;

pub(super) fn tamed(number: f64, most: f64) -> f64 {
    if number.is_nan() {
        0.0
    } else {
        number.clamp(-most, most)
    }
}
