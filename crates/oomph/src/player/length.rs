//! How long effects and whole rules last.

use super::start::Dice;
use crate::channel::camera::DEFAULT_TRAUMA;
use crate::channel::target::VIBRATE_S;
use crate::model::{Book, Effect, EffectKind, Formula, HitOrder, Rule, Value};
use crate::{Comfort, Event, Slider};

pub(super) const FRAME_S: f64 = 1.0 / 60.0;

fn given(effect: &Effect, mut resolve: impl FnMut(&Value) -> Option<f64>) -> Option<f64> {
    let written = match (&effect.timing.duration_s, &effect.timing.frames) {
        (Some(seconds), _) => resolve(seconds),
        (None, Some(frames)) => resolve(frames).map(|frames| frames * FRAME_S),
        (None, None) => None,
    };
    written.or(effect.kind.about().duration_s)
}

/// The length that an effect gives, or its kind's. It is the first thing drawn from its dice, so
/// that a random pause has the same length when it is planned and when it starts.
pub(super) fn of_effect(effect: &Effect, dice: &mut Dice<'_>, comfort: &Comfort) -> Option<f64> {
    let length = given(effect, |value| dice.optional(value))?;
    Some(match effect.kind {
        EffectKind::HitPause(_) => length * comfort.get(Slider::HitPause),
        _ => length,
    })
}

/// Whether an effect starts only when its rule's hit-pause ends.
pub(super) fn follows_pause(effect: &Effect, rule: &Rule, book: &Book) -> bool {
    let staged = rule.hit_order.unwrap_or(book.settings.hit_order) == HitOrder::Staged;
    matches!(effect.kind, EffectKind::TimeScale(_)) || (staged && effect.kind.about().staged)
}

/// How long a rule takes when every random value is at its highest, which is how far apart the
/// repeats of a `play` are.
pub(super) fn of_rule(rule: &Rule, event: &Event, book: &Book) -> f64 {
    let most = |value: &Value| match value.formula {
        Formula::Random(low, high) => Some(low.max(high)),
        _ => (value.resolve(&event.payload, &mut fastrand::Rng::with_seed(0))).or(value.default),
    };
    let maybe = |value: &Option<Value>| most(value.as_ref()?);
    let own = |kind: &EffectKind| match kind {
        EffectKind::Play(play) => Some(of_rule(book.rules.get(&play.rule)?, event, book)),
        EffectKind::PlaySound(sound) => Some(book.sound.cue_length_s(&sound.cue, &event.payload)),
        EffectKind::ParticleEmit(emit) => Some(book.particles.get(&emit.preset)?.life_s.1),
        EffectKind::CameraShake(shake) => {
            let trauma = maybe(&shake.trauma).or(maybe(&shake.magnitude).map(f64::sqrt));
            Some(trauma.unwrap_or(DEFAULT_TRAUMA) / book.settings.trauma_decay)
        }
        EffectKind::Vibrate(_) => Some(VIBRATE_S),
        _ => None,
    };
    let effects = || rule.effect.iter().filter(|it| it.timing.when.holds(event));
    let pauses = effects().filter(|it| matches!(it.kind, EffectKind::HitPause(_)));
    let pause_s = pauses.filter_map(|it| given(it, most)).fold(0.0, f64::max);
    let end = |effect: &Effect| {
        let timing = &effect.timing;
        let length_s = match effect.kind {
            _ if timing.hold => return f64::INFINITY,
            // Nobody waits for a decal.
            EffectKind::Decal(_) => None,
            _ => given(effect, most).or_else(|| own(&effect.kind)),
        };
        let length_s = length_s.unwrap_or(0.0);
        let repeats_s = match most(&timing.repeat).map(f64::round) {
            Some(rounds @ 2.0..) => (rounds - 1.0) * maybe(&timing.interval_s).unwrap_or(length_s),
            _ => 0.0,
        };
        let wait_s = f64::from(follows_pause(effect, rule, book)) * pause_s;
        most(&timing.delay_s).unwrap_or(0.0) + wait_s + repeats_s + length_s
    };
    effects().map(end).fold(0.0, f64::max)
}
