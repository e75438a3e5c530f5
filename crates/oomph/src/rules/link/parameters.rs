//! Checking, at load, that every parameter that is read is declared.

use std::collections::HashSet;

use oomph_format::{Diagnostic, Name, Severity, nearest};

use crate::rules::set::RuleSet;

/// Each suggestion searches every name, so a file of nothing but mistakes must stop somewhere.
const MOST_REPORTED: usize = 100;

pub(super) fn check(set: &RuleSet, found: &mut Vec<Diagnostic>) {
    // The default of a user's param is read twice.
    let mut seen = HashSet::new();
    let unknown = set.parameter_uses.iter().filter(|name| {
        !set.parameters.contains_key(&name.value)
            && seen.insert((name.place.file(), name.place.range()))
    });
    found.extend(unknown.take(MOST_REPORTED).map(|used| {
        let name = &used.value;
        let fix = match nearest(name, set.parameters.keys().map(Name::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                r#"declare it beside `rules`: "parameters": {{ "{name:.100}": {{ "range": [0, 1] }} }}"#
            ),
        };
        let message = format!("unknown parameter `{name:.100}`");
        Diagnostic::new(Severity::Error, "unknown-parameter", used.place.clone(), message, fix)
    }));
}
