//! How long effects and whole rules last.

use crate::comfort::{Comfort, Slider};
use crate::effect::about::Role;
use crate::effect::resolver::Resolver;
use crate::event::Event;
use crate::library::settings::HitOrder;
use crate::rules::effect::Effect;
use crate::rules::kinds::EffectKind;
use crate::rules::rule::Rule;
use crate::rules::set::RuleSet;
use crate::value::inputs::Inputs;
use crate::value::number::Value;

pub(super) const FRAME_S: f64 = 1.0 / 60.0;

fn given(effect: &Effect, mut resolve: impl FnMut(&Value) -> Option<f64>) -> Option<f64> {
    let written = match (&effect.timing.duration_s, &effect.timing.frames) {
        (Some(seconds), _) => resolve(seconds),
        (None, Some(frames)) => resolve(frames).map(|frames| frames * FRAME_S),
        (None, None) => None,
    };
    written.or(effect.kind.about().duration_s)
}

/// The length that an effect gives, or its kind's. It is the first thing drawn from its seed, so
/// that a random pause has the same length when it is planned and when it starts.
pub(super) fn of_effect(
    effect: &Effect,
    values: &mut Resolver<'_>,
    comfort: &Comfort,
) -> Option<f64> {
    let length = given(effect, |value| values.optional(value))?;
    let is_pause = effect.kind.about().role == Role::Pause;
    Some(
        length
            * if is_pause {
                comfort.get(Slider::HitPause)
            } else {
                1.0
            },
    )
}

/// Whether an effect starts only when its rule's hit-pause ends.
pub(super) fn follows_pause(effect: &Effect, rule: &Rule, set: &RuleSet) -> bool {
    let staged = rule.hit_order.unwrap_or(set.settings.hit_order) == HitOrder::Staged;
    effect.kind.about().role == Role::SlowMotion || (staged && effect.kind.about().staged)
}

/// How long a rule takes when every random value is at its highest, which is how far apart the
/// repeats of a `play` are.
pub(super) fn of_rule(rule: &Rule, event: &Event, inputs: Inputs<'_>, set: &RuleSet) -> f64 {
    let most = |value: &Value| value.most(inputs);
    let maybe = |value: &Option<Value>| most(value.as_ref()?);
    let own = |kind: &EffectKind| match kind.facts().plays {
        Some(id) => Some(of_rule(set.rules.get(id)?, event, inputs, set)),
        None => kind.own_length_s(set.library(), inputs),
    };
    let effects = || {
        rule.effect
            .iter()
            .filter(|it| it.timing.when.holds(event, inputs))
    };
    let pauses = effects().filter(|it| it.kind.about().role == Role::Pause);
    let pause_s = pauses.filter_map(|it| given(it, most)).fold(0.0, f64::max);
    let end = |effect: &Effect| {
        let timing = &effect.timing;
        if timing.hold {
            return f64::INFINITY;
        }
        let is_awaited = !effect.kind.facts().stays;
        let length_s = given(effect, most).or_else(|| own(&effect.kind));
        let length_s = length_s.filter(|_| is_awaited).unwrap_or(0.0);
        let repeats_s = match most(&timing.repeat).map(f64::round) {
            Some(rounds @ 2.0..) => (rounds - 1.0) * maybe(&timing.interval_s).unwrap_or(length_s),
            _ => 0.0,
        };
        let wait_s = f64::from(follows_pause(effect, rule, set)) * pause_s;
        let turns = timing
            .each
            .map_or(0, |_| event.children.len().saturating_sub(1));
        let cascade_s = turns as f64 * most(&timing.stagger_s).unwrap_or(0.0);
        most(&timing.delay_s).unwrap_or(0.0) + wait_s + cascade_s + repeats_s + length_s
    };
    effects().map(end).fold(0.0, f64::max)
}
