//! The motion of a shake.

use std::f64::consts::{FRAC_PI_4, PI};

use glam::DVec2;

/// A smooth path inside the unit circle that starts near its rim and swings across once per unit
/// of `swings`. Gradient noise lingers near zero, so that a short shake can all but vanish; this
/// reaches at least 0.8 on every swing.
pub(crate) fn shake(seed: u64, swings: f64) -> DVec2 {
    let swing = swings.floor();
    let t = swings - swing;
    let (from, to) = (turning_point(seed, swing), turning_point(seed, swing + 1.0));
    from.lerp(to, t * t * (3.0 - 2.0 * t))
}

fn turning_point(seed: u64, swing: f64) -> DVec2 {
    // Not a simple share of a turn, so that the axis of the shake never settles.
    const DRIFT: f64 = 0.7;
    let mut rng = fastrand::Rng::with_seed(super::reseed(seed, swing as u64));
    // The first point lies near a diagonal, so that the first frame moves on both axes.
    let diagonal = FRAC_PI_4 * (2 * (seed % 4) + 1) as f64;
    let scatter = if swing == 0.0 { 0.5 } else { 1.2 };
    let angle = diagonal + swing * (PI + DRIFT) + (rng.f64() - 0.5) * scatter;
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin) * (0.8 + 0.2 * rng.f64())
}
