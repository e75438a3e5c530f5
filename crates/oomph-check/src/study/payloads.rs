//! The events that bring out all that a signal's rules can do.

use std::sync::Arc;

use indexmap::IndexMap;
use oomph::model::{Comparison, Condition, Effect, Formula, Rule, RuleSet, Test, Value};
use oomph::{Datum, Event, Name};
use oomph_format::Placed;

/// Each is played in full, and a rule can have thousands of conditions.
const MOST_EVENTS: usize = 24;
const MOST_RULES: usize = 256;

/// These rules, and all that they play.
pub(super) fn reachable<'a>(set: &'a RuleSet, rules: &'a [Arc<Placed<Rule>>]) -> Vec<&'a Rule> {
    let mut found: Vec<&Rule> = rules.iter().map(|rule| &rule.value).collect();
    let mut nested = IndexMap::<&Name, ()>::new();
    let mut next = 0;
    while let Some(rule) = found.get(next).filter(|_| nested.len() < MOST_RULES) {
        for (_, id) in rule.played() {
            if nested.insert(id, ()).is_none() {
                found.extend(set.rules.get(id).map(|rule| &rule.value));
            }
        }
        next += 1;
    }
    found
}

/// The values that decide when an effect runs and for how long.
pub(super) fn timing_values(effect: &Effect) -> impl Iterator<Item = &Value> {
    let timing = &effect.timing;
    let trauma = effect.kind.facts().shake.and_then(|size| size.written());
    let optional = [&timing.duration_s, &timing.frames, &timing.interval_s];
    (optional.into_iter().flatten())
        .chain([&timing.delay_s, &timing.repeat])
        .chain(trauma)
}

/// `plain` with each curve at either end, and with each condition met.
pub(super) fn events(plain: Event, rules: &[&Rule]) -> Vec<Event> {
    let effects = || rules.iter().flat_map(|rule| rule.effect.iter());
    let (mut weak, mut strong) = (plain.clone(), plain);
    let mut peaks = Vec::new();
    for value in effects().flat_map(timing_values) {
        if let Formula::Curve(curve) = &value.formula {
            let by_output = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
            let (low, high) = (
                curve.map.iter().min_by(by_output),
                curve.map.iter().max_by(by_output),
            );
            if let Some((low, high)) = low.zip(high) {
                weak.payload.set(curve.from.0.clone(), low[0]);
                strong.payload.set(curve.from.0.clone(), high[0]);
                peaks.push((&curve.from.0, high[0]));
            }
        }
    }
    let mut events = vec![weak.clone()];
    let mut add = |event: Event| {
        if events.len() < MOST_EVENTS && !events.contains(&event) {
            events.push(event);
        }
    };
    add(strong.clone());
    // A nested rule runs only if the one that plays it does.
    let outer = rules.first().map(|rule| &rule.when);
    for rule in rules {
        let own = rule.effect.iter().map(|effect| &effect.timing.when);
        for condition in own.chain([&rule.when]) {
            let all = || outer.into_iter().chain([&rule.when, condition]);
            if all().any(|condition| !condition.0.is_empty()) {
                add(all().fold(weak.clone(), meeting));
                add(all().fold(strong.clone(), meeting));
            }
        }
    }
    for (key, input) in peaks.into_iter().take(MOST_EVENTS) {
        add(strong.clone().with(key.clone(), input));
    }
    events
}

fn meeting(mut event: Event, condition: &Condition) -> Event {
    for (key, test) in &condition.0 {
        let datum = match test {
            Test::OneOf(any) => any.first().map(|literal| literal.0.clone()),
            Test::Compare(bounds) => within(bounds, event.payload.get(key)).map(Datum::from),
        };
        if let Some(datum) = datum {
            event.payload.set(key.clone(), datum);
        }
    }
    event
}

/// The number nearest to `now` that is within the bounds, if there are any.
fn within(bounds: &Comparison, now: Option<&Datum>) -> Option<f64> {
    let step = |bound: f64| bound.abs().max(1.0) * 1e-6;
    let least = bounds.at_least.or(bounds.above.map(|it| it + step(it)));
    let most = bounds.at_most.or(bounds.below.map(|it| it - step(it)));
    let bound = least.or(most)?;
    let now = match now {
        Some(Datum::Number(now)) => *now,
        _ => bound,
    };
    Some(now.max(least.unwrap_or(now)).min(most.unwrap_or(f64::MAX)))
}
