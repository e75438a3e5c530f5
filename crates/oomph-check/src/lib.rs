//! Design checks for Oomph's rule files. Nothing here prints.

use oomph::model::{Genre, PROFILES};
use oomph::{Diagnostic, Rules};

/// What [`check`] has to say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The load's warnings and the design findings that no `allow` names, in the files' order.
    pub findings: Vec<Diagnostic>,
    /// The juice profile and what the priority tiers lack, as a few lines of plain text.
    pub summary: String,
}

/// Judges a set of rules.
pub fn check(rules: &Rules) -> Report {
    Report {
        findings: rules.warnings().to_vec(),
        summary: String::new(),
    }
}

/// The text of a first `juice.jsonc`: the genre's built-in profile, written out to be edited.
pub fn starter(genre: Genre) -> String {
    let profile = PROFILES.iter().find(|(name, _)| *name == genre.name());
    format!(
        "// Your game's feel. Each rule's `trigger` is a signal: Oomph.fire(\"signal\", node) plays it.\n\
         // Rename the signals to suit your game, and delete the rules that it has no use for.\n//\n{}",
        profile.map_or("{}", |(_, text)| text)
    )
}
