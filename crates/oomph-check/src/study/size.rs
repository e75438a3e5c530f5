//! How big a signal is.

use oomph::model::{Bindable, Formula, Role, RuleSet, ShakeSize, Value};

use super::Beat;

/// How much of what is held counts.
const HELD_S: f64 = 1.0;

/// The most that a value can be. One straight from the payload counts as its default.
pub(crate) fn most(value: &Value) -> f64 {
    let most = value.bounds().map(|(_, most)| most);
    most.or(value.default).unwrap_or(0.0)
}

/// A value on an ordinary occasion: the weak end of a curve, or the middle of a random range.
pub(crate) fn ordinary(value: &Value) -> f64 {
    match (&value.formula, value.bounds()) {
        (Formula::Random(a, b), _) => a.midpoint(*b),
        (_, Some((least, _))) => least,
        (_, None) => most(value),
    }
}

/// A shake's magnitude.
pub(crate) fn shake_of(shake: ShakeSize<'_>, pick: fn(&Value) -> f64) -> f64 {
    let known = |value: &&Value| value.bounds().is_some();
    let trauma = shake.trauma.filter(known).map(pick);
    let magnitude = shake.magnitude.filter(known).map(pick);
    magnitude.unwrap_or(trauma.unwrap_or(ShakeSize::USUAL_TRAUMA).powi(2))
}

/// What a firing amounts to, in the budget's terms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    /// The highest magnitude of shake.
    pub shake: f64,
    /// The highest alpha of a screen flash.
    pub flash: f64,
    pub particles: f64,
    /// The play time that pauses and slow motion take away.
    pub lost_s: f64,
    /// Whether it zooms, filters or covers the picture.
    pub stages: bool,
}

impl Size {
    pub fn of<'a>(
        beats: impl IntoIterator<Item = &'a Beat>,
        set: &RuleSet,
        pick: fn(&Value) -> f64,
    ) -> Self {
        let mut size = Self::default();
        let (mut pool, mut pool_at_s, mut slowed_until_s) = (0.0_f64, 0.0, 0.0_f64);
        for beat in beats {
            let timing = &beat.effect().timing;
            let length_s = if beat.length_s.is_finite() {
                beat.length_s
            } else {
                HELD_S
            };
            let speed = if beat.is_global_pause() {
                Some(0.0)
            } else {
                beat.slowness()
            };
            if let Some(speed) = speed {
                let from_s = slowed_until_s.max(beat.start_s);
                slowed_until_s = from_s.max(beat.start_s + length_s);
                size.lost_s += (slowed_until_s - from_s) * (1.0 - speed);
            }
            let written = timing.duration_s.as_ref().map(pick);
            let written = written.or(timing.frames.as_ref().map(|it| pick(it) * super::FRAME_S));
            let facts = beat.facts();
            if let Some(shake) = facts.shake {
                let mut magnitude = shake_of(shake, pick);
                if written.is_none() && !timing.hold {
                    let drained = set.settings.trauma_decay * (beat.start_s - pool_at_s);
                    pool = ((pool - drained).max(0.0) + magnitude.sqrt()).min(1.0);
                    (pool_at_s, magnitude) = (beat.start_s, pool * pool);
                }
                size.shake = size.shake.max(magnitude);
            }
            if let Some((color, alpha)) = facts.flash {
                let opacity = match color {
                    Bindable::Literal(color) => f64::from(color.a),
                    Bindable::Bound(_) => 1.0,
                };
                size.flash = size.flash.max(pick(alpha) * opacity);
            }
            // A stream that is held has no total to hold against a budget.
            if let Some(emit) = facts.particles.filter(|_| !timing.hold) {
                let preset = set.particles.get(emit.preset);
                let count = emit.count.filter(|it| it.bounds().is_some());
                let streamed = emit.rate.zip(written).map(|(rate, s)| pick(rate) * s);
                size.particles += (streamed.or(count.map(pick)))
                    .unwrap_or(preset.map_or(0.0, |preset| preset.count.into()));
            }
            // A shard is a piece of what was there already, and so half the clutter.
            size.particles += facts.shards.map_or(0.0, pick) / 2.0;
            size.stages |= matches!(beat.role(), Role::Framing | Role::Filter | Role::Fade);
        }
        size
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            shake: self.shake.max(other.shake),
            flash: self.flash.max(other.flash),
            particles: self.particles.max(other.particles),
            lost_s: self.lost_s.max(other.lost_s),
            stages: self.stages || other.stages,
        }
    }

    /// How much of the player's attention it takes, where a full shake alone is 1.
    pub fn weight(self) -> f64 {
        let staging = if self.stages { 0.1 } else { 0.0 };
        self.shake + self.flash + 1.5 * self.lost_s + (self.particles / 200.0).min(0.3) + staging
    }
}
