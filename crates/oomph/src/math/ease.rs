//! Easing curves.

use std::f64::consts::{FRAC_PI_2, TAU};

use oomph_format::choice;

choice! {
    /// How an effect moves from its start to its end.
    #[non_exhaustive]
    pub enum Ease {
        /// At a steady rate.
        Linear = "linear",
        /// t²: winds up.
        InQuad = "in_quad",
        /// 1 − (1 − t)²: answers input at once.
        OutQuad = "out_quad",
        /// Gentle at both ends.
        InOutQuad = "in_out_quad",
        /// A slower wind-up than `in_quad`.
        InCubic = "in_cubic",
        /// A quicker answer than `out_quad`.
        OutCubic = "out_cubic",
        /// Slow at both ends.
        InOutCubic = "in_out_cubic",
        /// The softest wind-up.
        InSine = "in_sine",
        /// The softest arrival.
        OutSine = "out_sine",
        /// The softest at both ends.
        InOutSine = "in_out_sine",
        /// Almost nothing, then all at once.
        InExpo = "in_expo",
        /// Almost all at once, then a long tail.
        OutExpo = "out_expo",
        /// A sudden middle.
        InOutExpo = "in_out_expo",
        /// Draws back before it goes.
        InBack = "in_back",
        /// Overshoots once.
        OutBack = "out_back",
        /// Draws back, and overshoots.
        InOutBack = "in_out_back",
        /// Wobbles before it goes.
        InElastic = "in_elastic",
        /// Overshoots and wobbles: pops UI in.
        OutElastic = "out_elastic",
        /// Wobbles at both ends.
        InOutElastic = "in_out_elastic",
        /// Bounces higher and higher.
        InBounce = "in_bounce",
        /// Drops and bounces.
        OutBounce = "out_bounce",
        /// Bounces at both ends.
        InOutBounce = "in_out_bounce",
        /// A damped spring that swings twice.
        Spring = "spring",
    }
}

impl Ease {
    /// The curve at `progress`: exactly 0 up to 0, and exactly 1 from 1 on.
    pub fn at(self, progress: f64) -> f64 {
        let t = match progress {
            1.0.. => return 1.0,
            t if t > 0.0 => t,
            _ => return 0.0,
        };
        let out = |curve: fn(f64) -> f64| 1.0 - curve(1.0 - t);
        let both = |curve: fn(f64) -> f64| match t {
            ..0.5 => curve(2.0 * t) / 2.0,
            _ => 1.0 - curve(2.0 - 2.0 * t) / 2.0,
        };
        match self {
            Self::Linear => t,
            Self::InQuad => quad(t),
            Self::OutQuad => out(quad),
            Self::InOutQuad => both(quad),
            Self::InCubic => cubic(t),
            Self::OutCubic => out(cubic),
            Self::InOutCubic => both(cubic),
            Self::InSine => sine(t),
            Self::OutSine => out(sine),
            Self::InOutSine => both(sine),
            Self::InExpo => expo(t),
            Self::OutExpo => out(expo),
            Self::InOutExpo => both(expo),
            Self::InBack => back(t),
            Self::OutBack => out(back),
            Self::InOutBack => both(back),
            Self::InElastic => elastic(t),
            Self::OutElastic => out(elastic),
            Self::InOutElastic => both(elastic),
            Self::InBounce => bounce(t),
            Self::OutBounce => out(bounce),
            Self::InOutBounce => both(bounce),
            Self::Spring => 1.0 - super::ring_down(t, 2.0),
        }
    }

    /// The nearest curve that never turns back. Over the whole screen, a wobble would be a strobe.
    pub(crate) fn steady(self) -> Self {
        match self {
            Self::InElastic | Self::InBounce => Self::InCubic,
            Self::OutElastic | Self::OutBounce | Self::Spring => Self::OutCubic,
            Self::InOutElastic | Self::InOutBounce => Self::InOutCubic,
            steady => steady,
        }
    }
}

fn quad(t: f64) -> f64 {
    t * t
}

fn cubic(t: f64) -> f64 {
    t * t * t
}

fn sine(t: f64) -> f64 {
    1.0 - libm::cos(t * FRAC_PI_2)
}

fn expo(t: f64) -> f64 {
    (libm::exp2(10.0 * t) - 1.0) / 1023.0
}

fn back(t: f64) -> f64 {
    const TEN_PERCENT_OVERSHOOT: f64 = 1.70158;
    t * t * (t + TEN_PERCENT_OVERSHOOT * (t - 1.0))
}

fn elastic(t: f64) -> f64 {
    const PERIOD: f64 = 0.3;
    expo(t) * libm::cos((1.0 - t) * TAU / PERIOD)
}

/// Parabolas that touch 0 at these times, each twice as wide as the one before.
fn bounce(t: f64) -> f64 {
    const TOUCHES: [f64; 5] = [0.0, 1.0, 3.0, 7.0, 15.0];
    let x = t * 11.0;
    let arcs = TOUCHES
        .windows(2)
        .map(|arc| (x - arc[0]) * (arc[1] - x) / 16.0);
    arcs.fold(0.0, f64::max)
}
