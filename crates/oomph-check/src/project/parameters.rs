//! The rules' parameters, held against those that the project sets.

use std::collections::HashSet;

use oomph::model::{RuleSet, is_built_in};
use oomph::{Name, Rules};
use oomph_format::{nearest, suggestion};

use super::{Project, Purpose, Spelling};
use crate::checks::parameters::uses;
use crate::findings::{Finding, MOST_OF_ONE_NAME};

pub(super) fn check(project: &Project, set: &RuleSet) -> Vec<Finding> {
    let mut found = never_set(project, set);
    let sets = || project.rule_sets.iter().map(Rules::rule_set).chain([set]);
    let used: HashSet<_> = sets().flat_map(uses).map(|it| &it.value).collect();
    let mut said = HashSet::new();
    let idle = project.named(&[Purpose::SetParameter]);
    let idle = idle.filter(|(name, _)| !used.contains(name) && said.insert(*name));
    found.extend(idle.take(MOST_OF_ONE_NAME).map(|(name, mention)| {
        let place = mention.place.clone();
        if sets().any(|set| set.parameters.contains_key(name)) {
            let message = format!("the parameter `{name}` is set here, but no rule reads it");
            let fix =
                format!("give an effect \"@parameter.{name}\" as a value, or stop setting it");
            return Finding::new("unused-parameter", place, message, fix);
        }
        let message = format!("the rules have no parameter `{name}`, so setting it does nothing");
        let fix = match set.parameters.is_empty() {
            true => "declare it in the rule file's `parameters` section".into(),
            false => suggestion(name, set.parameters.keys().map(Name::as_str)),
        };
        Finding::new("undeclared-parameter", place, message, fix)
    }));
    found
}

fn never_set(project: &Project, set: &RuleSet) -> Vec<Finding> {
    let written: HashSet<_> = project
        .named(&[Purpose::SetParameter])
        .map(|(name, _)| name)
        .collect();
    let setters = project
        .mentions
        .iter()
        .filter(|it| it.purpose == Purpose::SetParameter);
    let may_set = |name: &Name| {
        setters.clone().any(|mention| match &mention.spelling {
            Spelling::Made(start, end) if start.is_empty() && end.is_empty() => {
                project.strings.contains(name)
            }
            Spelling::Made(start, end) => {
                name.starts_with(start.as_str()) && name.ends_with(end.as_str())
            }
            _ => false,
        })
    };
    // The game's own uses first: a profile has parameters that a game may simply not have.
    let mut all = Vec::from_iter(uses(set));
    all.sort_by_key(|it| is_built_in(it.place.file()));
    let mut said = HashSet::new();
    let unset = all
        .into_iter()
        .filter(|it| said.insert(&it.value) && !written.contains(&it.value));
    let unset = unset.take(MOST_OF_ONE_NAME).filter(|it| !may_set(it));
    let findings = unset.map(|used| {
        let name = &used.value;
        let stray = written
            .iter()
            .filter(|it| !set.parameters.contains_key(**it));
        let fix = match nearest(name, stray.map(|it| it.as_str())) {
            Some(near) => format!("did you mean `{near}`, which the project sets?"),
            None => format!(
                "call `Oomph.bind_parameter({:?}, node, \"property\")`, or `Oomph.set_parameter`",
                name.as_str()
            ),
        };
        let message = format!(
            "nothing in the project sets the parameter `{name}`, so it stays at its default"
        );
        Finding::new("unset-parameter", used.place.clone(), message, fix)
            .note_if(is_built_in(used.place.file()))
    });
    findings.collect()
}
