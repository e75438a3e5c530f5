//! What the player tells a developer, once each.

use std::fmt;

use oomph_format::{Name, nearest};
use rustc_hash::FxHashSet;

/// A game that makes up signal names must not grow this without end.
const MOST_REMEMBERED: usize = 256;

/// A mistake in how the game calls Oomph, with what to do about it. Each is given once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) String);

impl Warning {
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self(match nearest(name, known) {
            Some(near) => format!("the rules have no {what} `{name:.100}`. Did you mean `{near}`?"),
            None => format!("the rules have no {what} `{name:.100}`. Add it to the rule file."),
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings {
    given: FxHashSet<(&'static str, Name, Name)>,
    fresh: Vec<Warning>,
}

impl Warnings {
    pub fn once(&mut self, topic: &'static str, name: &Name, warning: impl FnOnce() -> Warning) {
        self.once_in(topic, &Name::default(), name, warning);
    }

    /// Once for each rule.
    pub fn once_in(
        &mut self,
        topic: &'static str,
        rule: &Name,
        name: &Name,
        warning: impl FnOnce() -> Warning,
    ) {
        if self.given.len() < MOST_REMEMBERED
            && self.given.insert((topic, rule.clone(), name.clone()))
        {
            self.fresh.push(warning());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.fresh.is_empty()
    }

    pub fn forget(&mut self) {
        self.given.clear();
    }

    pub fn hand_over(&mut self, to: &mut Vec<Warning>) {
        to.append(&mut self.fresh);
    }
}
