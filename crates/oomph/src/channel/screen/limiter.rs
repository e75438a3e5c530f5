//! The flash limiter.
//!
//! More than three flashes in a second fail the broadcast guidelines, and two a second fail once
//! they go on for four seconds. So a steady stream is thinned to under one a second.

use crate::color::Color;
use crate::comfort::Comfort;
use crate::effect::about::Clock;
use crate::effect::level::Level;
use crate::effect::span::Origin;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::math::INSTANT;

/// The least time between two screen flashes of like strength: a second, and a frame to spare at 20 fps.
pub const FLASH_SPACING_S: f64 = 1.05;
/// How many times stronger than those before it a flash must be to show at once.
const CLEARLY_STRONGER: f64 = 1.4;
/// The quiet that each such flash adds, so that a stream of them stays under the sustained limit.
const EXTRA_QUIET_S: f64 = 0.5;

/// Keeps one effect from flashing several times by its curve.
fn keep_steady(start: &mut Start<'_>) {
    if start.comfort.flash_limiter {
        start.span.ease = start.span.ease.steady();
    }
}

/// When an effect starts in real time, which is what eyes go by.
fn real_time(start: &Start<'_>) -> f64 {
    let late_s = if start.span.clock == Clock::Game {
        0.0
    } else {
        start.span.age(&start.now)
    };
    start.now[Clock::Ui] - late_s
}

/// Leaves out flashes that come too fast.
#[derive(Clone, Debug)]
pub(crate) struct Limiter {
    /// When the last three showed, newest first.
    shown: [f64; 3],
    strongest: f64,
    quiet_until: f64,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            shown: [f64::NEG_INFINITY; 3],
            strongest: 0.0,
            quiet_until: 0.0,
        }
    }
}

impl Limiter {
    pub fn admits(&mut self, strength: f64, start: &mut Start<'_>) -> bool {
        keep_steady(start);
        let time = real_time(start);
        if !start.comfort.flash_limiter {
            return true;
        }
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
}

/// Tells when a level that follows a parameter comes up again, which the eye takes for a new flash.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Swings {
    /// The highest since it began to rise, or the lowest since it began to fall.
    extreme: f32,
    is_falling: bool,
}

impl Swings {
    /// A little under the change of brightness that the guidelines count.
    const STEP: f32 = 0.08;

    fn has_risen_again(&mut self, level: f32) -> bool {
        let onward = if self.is_falling {
            self.extreme - level
        } else {
            level - self.extreme
        };
        let has_turned = onward <= -Self::STEP;
        if onward > 0.0 || has_turned {
            self.extreme = level;
        }
        self.is_falling ^= has_turned;
        has_turned && !self.is_falling
    }
}

/// A colour whose alpha may follow a parameter.
#[derive(Clone, Debug)]
pub(crate) struct Shade {
    color: Color,
    alpha: Level,
    nearness: f64,
    swings: Swings,
}

impl Shade {
    pub fn new(color: Color, alpha: Level, nearness: f64) -> Self {
        let swings = Swings::default();
        Self {
            color,
            alpha,
            nearness,
            swings,
        }
    }

    /// `guard` is told if a parameter makes it flash.
    pub fn now(
        &mut self,
        guard: Option<&mut StrobeGuard>,
        origin: &Origin,
        tick: &Tick<'_>,
    ) -> Color {
        let color = self
            .color
            .faded(self.alpha.now(origin, tick) * self.nearness);
        if let Some(guard) = guard.filter(|_| self.swings.has_risen_again(color.a)) {
            guard.note_at(tick.now[Clock::Ui], tick.comfort);
        }
        color
    }
}

/// Keeps a fade or a vignette from strobing. These carry meaning, so none is left out. When they come
/// too fast, the level stays up between them instead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StrobeGuard {
    last_start: Option<f64>,
    hold_until: f64,
    held: Color,
}

impl StrobeGuard {
    const RELEASE_S: f64 = 0.3;

    pub fn note(&mut self, start: &mut Start<'_>) {
        keep_steady(start);
        self.note_at(real_time(start), start.comfort);
    }

    fn note_at(&mut self, time: f64, comfort: &Comfort) {
        let gap = self.last_start.map_or(f64::INFINITY, |last| time - last);
        if comfort.flash_limiter && (INSTANT..FLASH_SPACING_S).contains(&gap) {
            self.hold_until = time + FLASH_SPACING_S;
        }
        self.last_start = Some(time);
    }

    pub fn let_go(&mut self) {
        (self.hold_until, self.held) = (0.0, Color::default());
    }

    pub fn is_idle(&self) -> bool {
        self.held.a == 0.0
    }

    pub fn show(&mut self, mut level: Color, tick: &Tick<'_>) -> Color {
        let past = tick.now[Clock::Ui] - self.hold_until;
        if past < 0.0 {
            // The colour is held too, or two could take turns.
            self.held = if self.is_idle() {
                level
            } else {
                Color {
                    a: self.held.a.max(level.a),
                    ..self.held
                }
            };
            return self.held;
        }
        if past >= Self::RELEASE_S {
            self.held = Color::default();
        }
        level.keep_stronger(self.held.faded(1.0 - past / Self::RELEASE_S));
        level
    }
}
