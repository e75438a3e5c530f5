//! Parameters that no rule reads.

use std::collections::HashSet;

use oomph::Name;
use oomph::model::{RuleSet, is_built_in};
use oomph_format::{Place, Placed};

use crate::findings::Finding;

/// Each place that reads a parameter, but for those in rules that a later file has replaced.
pub(crate) fn uses(set: &RuleSet) -> impl Iterator<Item = &Placed<Name>> {
    let start = |place: &Place| (place.file().to_owned(), place.range().start);
    let mut rules = Vec::from_iter(
        set.all_rules()
            .map(|it| (start(&it.place), it.place.range().end)),
    );
    rules.sort_unstable();
    let lists = set.files.iter().filter_map(|file| {
        let whole = file.source.place(0..file.source.text().len());
        whole.key("rules")
    });
    let lists = Vec::from_iter(lists);
    set.parameter_uses.iter().filter(move |used| {
        let at = start(&used.place);
        let before = rules[..rules.partition_point(|it| it.0 <= at)].last();
        let is_in_rule = before.is_some_and(|((file, _), end)| *file == at.0 && at.1 < *end);
        is_in_rule
            || !lists
                .iter()
                .any(|it| it.file() == at.0 && it.range().contains(&at.1))
    })
}

pub(super) fn check(set: &RuleSet, found: &mut Vec<Finding>) {
    let used: HashSet<_> = uses(set).map(|it| &it.value).collect();
    let unused = (set.parameters.iter())
        .filter(|(name, it)| !used.contains(name) && !is_built_in(it.place.file()));
    found.extend(unused.map(|(name, it)| {
        let message = format!("no rule reads the parameter `{name}`, so setting it does nothing");
        let fix =
            format!("give an effect \"@parameter.{name}\" as a value, or remove the parameter");
        Finding::new("unused-parameter", it.place.clone(), message, fix)
    }));
}
