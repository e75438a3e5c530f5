//! The names of the findings, and `allow`.

use std::collections::HashSet;

use oomph::model::{Rule, RuleSet, is_built_in};
use oomph::{Diagnostic, Name, Severity};
use oomph_format::{Place, Placed, suggestion};

use crate::study::{Beat, Signal};

/// Past this many of one name, more would teach nothing.
pub(crate) const MOST_OF_ONE_NAME: usize = 200;

/// The name of every warning and note: those that `allow` takes.
pub const FINDINGS: &[&str] = &[
    "long-shake",
    "long-slow-motion",
    "long-duck",
    "flash-length",
    "pause-length",
    "particle-life",
    "popup-length",
    "slow-anticipation",
    "tight-window",
    "too-much-juice",
    "outdoes-death",
    "dip-on-common-hit",
    "generic-particles",
    "over-budget",
    "doubled-rule",
    "no-hurt-feedback",
    "silent-rule",
    "out-of-sync",
    "no-variation",
    "frozen-burst",
    "camera-snap",
    "missing-signature",
    "stinger-length",
    "genre-mismatch",
    "too-much-yaw",
    "ducks-own-bus",
    "fast-flashes",
    "unfired-rule",
    "signal-without-rule",
    "unknown-transition",
    "unset-parameter",
    "unused-parameter",
    "undeclared-parameter",
    "missing-bus",
    "only-master-bus",
    "unreadable-script",
    "missing-file",
    "unreadable-sound",
    "unknown-cue",
    "unknown-music",
    "unknown-finding",
    "too-much-to-check",
];

/// A finding before `allow` has had its say.
pub(crate) struct Finding {
    diagnostic: Diagnostic,
    allowed: bool,
}

impl Finding {
    /// A warning.
    pub fn new(name: &'static str, place: Place, message: String, fix: impl Into<String>) -> Self {
        debug_assert!(FINDINGS.contains(&name));
        Diagnostic::new(Severity::Warning, name, place, message, fix).into()
    }

    #[cfg(feature = "project")]
    pub fn is_named(&self, name: &str) -> bool {
        self.diagnostic.name == name
    }

    /// Makes it a note if the game may well be right.
    pub fn note_if(mut self, doubtful: bool) -> Self {
        if doubtful {
            self.diagnostic.severity = Severity::Note;
        }
        self
    }

    /// Lets this rule allow it.
    pub fn of_rule(mut self, rule: &Rule) -> Self {
        self.allowed |= rule.allow.iter().any(|name| name == self.diagnostic.name);
        self
    }

    /// Lets any of the signal's rules allow it.
    pub fn of(self, signal: &Signal) -> Self {
        signal.rules.iter().fold(self, |it, rule| it.of_rule(rule))
    }

    /// Lets the signal's rules allow it, or the one that they play.
    pub fn of_beat(self, signal: &Signal, beat: &Beat) -> Self {
        self.of(signal).of_rule(&beat.rule)
    }
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostic,
            allowed: false,
        }
    }
}

/// Those of the load's warnings, each of which the rule around it can allow.
pub(crate) fn from_load(warning: &Diagnostic, set: &RuleSet) -> Finding {
    let around = |rule: &&std::sync::Arc<Placed<Rule>>| {
        !rule.allow.is_empty()
            && rule.place.file() == warning.place.file()
            && rule.place.range().contains(&warning.place.range().start)
    };
    (set.all_rules().filter(around)).fold(warning.clone().into(), |it, rule| it.of_rule(rule))
}

/// An `allow` with a slip in it would silently allow nothing.
pub(crate) fn unknown_allows(set: &RuleSet) -> impl Iterator<Item = Finding> {
    let of_files = set.files.iter().map(|file| {
        let whole = file.source.place(0..file.source.text().len());
        (whole, &file.allow)
    });
    let of_rules = set.all_rules().map(|it| (it.place.clone(), &it.allow));
    of_files.chain(of_rules).filter_map(|(place, allow)| {
        let unknown = allow.iter().find(|it| !FINDINGS.contains(&it.as_str()))?;
        let message = format!("no warning or note is named `{unknown:.100}`");
        let fix = suggestion(unknown, FINDINGS.iter().copied());
        let place = place.key_or_whole(&["allow"]);
        Some(Finding::new("unknown-finding", place, message, fix))
    })
}

/// Drops what is allowed or said twice, and puts the rest in the files' order. Also counts those
/// that were too many to keep.
pub(crate) fn settle(findings: Vec<Finding>, set: &RuleSet) -> (Vec<Diagnostic>, usize) {
    let files = &set.files;
    let position = |place: &Place| files.iter().position(|it| it.source.name() == place.file());
    // A file's `allow` also covers what it inherits, and the project that it is checked against.
    let extends = |index: usize| {
        let source = &files[index].source;
        source
            .place(0..source.text().len())
            .key("extends")
            .is_some()
    };
    let allows: Vec<(usize, bool, &Vec<Name>)> = (files.iter().enumerate())
        .filter(|(_, file)| !file.allow.is_empty())
        .map(|(index, file)| (index, extends(index), &file.allow))
        .collect();
    let is_allowed = |found: &Diagnostic| {
        allows.iter().any(|(index, extends, names)| {
            names.iter().any(|name| name == found.name)
                && position(&found.place).is_none_or(|own| {
                    let inherited = *extends || is_built_in(found.place.file());
                    own == *index || (own < *index && inherited)
                })
        })
    };
    let kept = findings.into_iter().filter(|finding| !finding.allowed);
    let mut kept: Vec<_> = kept.map(|finding| finding.diagnostic).collect();
    kept.retain(|found| !is_allowed(found));
    // Of two at one place the graver stays, and so does a warning among more notes than are kept.
    kept.sort_by_key(|found| std::cmp::Reverse(found.severity));
    let (mut seen, mut counts) = (HashSet::new(), std::collections::HashMap::new());
    kept.retain(|found| {
        let place = (found.place.file().to_owned(), found.place.range());
        seen.insert((found.name, place)) && {
            let count = counts.entry(found.name).or_insert(0);
            *count += 1;
            *count <= MOST_OF_ONE_NAME
        }
    });
    kept.sort_by_cached_key(|found| {
        let place = &found.place;
        let order = position(place).unwrap_or(usize::MAX);
        (order, place.file().to_owned(), place.range().start)
    });
    let left_out = seen.len() - kept.len();
    (kept, left_out)
}
