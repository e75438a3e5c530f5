//! Keeping what carries meaning, such as a fade, from strobing.

use crate::color::Color;
use crate::comfort::Comfort;
use crate::effect::about::Clock;
use crate::effect::level::Level;
use crate::effect::limiter::FLASH_SPACING_S;
use crate::effect::span::Origin;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::math::INSTANT;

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
        start.keep_steady();
        self.note_at(start.real_time(), start.comfort);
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
