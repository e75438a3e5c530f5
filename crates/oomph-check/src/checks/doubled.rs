//! A rule that was meant to replace a profile's, and plays beside it.

use oomph::model::{Rule, is_built_in};

use crate::findings::Finding;
use crate::study::Signal;

/// With fewer kinds of effect in common, a rule is taken to add to the other.
const LEAST_SHARED: usize = 2;

pub(super) fn check(signal: &Signal) -> Option<Finding> {
    let always = |rule: &Rule| rule.when.0.is_empty();
    let rules = signal.rules.iter().filter(|rule| always(rule));
    let (inherited, own): (Vec<_>, Vec<_>) = rules.partition(|it| is_built_in(it.place.file()));
    own.iter().find_map(|own| {
        let has = |kind: &str| own.effect.iter().any(|it| it.kind.name() == kind);
        let doubled = inherited.iter().find(|theirs| {
            let shared = theirs.effect.iter().filter(|it| has(it.kind.name()));
            shared.count() >= LEAST_SHARED
        })?;
        let message = format!(
            "`{}` and the profile's `{}` both play on `{}`, so some effects come twice",
            own.id, doubled.id, signal.trigger
        );
        let fix = format!(
            "to replace that rule, give this one the id `{}`",
            doubled.id
        );
        let finding = Finding::new(
            "doubled-rule",
            own.place.key_or_whole(&["id"]),
            message,
            fix,
        );
        Some(finding.note_if(true).of_rule(own))
    })
}
