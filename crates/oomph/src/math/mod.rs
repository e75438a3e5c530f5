//! Curves, noise and seeds that give the same bits on every machine.

pub(crate) mod ease;
pub(crate) mod noise;
pub(crate) mod spring;

use std::f64::consts::PI;

/// Times closer than this are the same instant. It absorbs the rounding of summed frame times,
/// even of `f32` ones, so that four frames are never three or five.
pub(crate) const INSTANT: f64 = 1e-5;

/// What adds up a changing level reads it this often, whatever the frame rate.
pub(crate) const SAMPLE_S: f64 = 1.0 / 120.0;

/// A new seed that follows from `seed` and `salt` alone.
pub(crate) fn reseed(seed: u64, salt: u64) -> u64 {
    let mut salted = fastrand::Rng::with_seed(salt);
    fastrand::Rng::with_seed(seed ^ salted.u64(..)).u64(..)
}

/// The exact motion of a damped spring let go at 1. It crosses its rest position `swings` times,
/// and once more as `progress` reaches 1, so that it ends with no jump.
pub(crate) fn ring_down(progress: f64, swings: f64) -> f64 {
    const DAMPING: f64 = 3.5;
    libm::exp(-DAMPING * progress) * libm::cos((swings + 0.5) * PI * progress)
}

/// The unit vector at an angle. glam's quaternions round differently with and without SIMD.
pub(crate) fn turned(radians: f32) -> glam::Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    glam::Vec2::new(cos, sin)
}

/// The sine of so many turns, within 0.001, from arithmetic alone.
#[inline]
pub(crate) fn sine(turns: glam::Vec4) -> glam::Vec4 {
    // Adding and taking away this much rounds to a whole number, with no library call.
    const ROUND: f32 = 12_582_912.0;
    let x = turns - ((turns + ROUND) - ROUND);
    let parabola = 8.0 * x * (1.0 - 2.0 * x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// From −1 to 1.
pub(crate) fn signed(rng: &mut fastrand::Rng) -> f32 {
    rng.f32() * 2.0 - 1.0
}

pub(crate) fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from * (1.0 - share) + to * share
}

/// `value` within a range, or `otherwise` if it is not finite.
pub(crate) fn within(value: f64, least: f64, most: f64, otherwise: f64) -> f64 {
    if value.is_finite() {
        value.clamp(least, most)
    } else {
        otherwise
    }
}
