//! Design checks, drafts and documents for Oomph's rule files. Nothing here prints.
//!
//! ```
//! let rules = oomph::Rules::parse(
//!     r#"{ "id": "quake", "trigger": "quake", "effect": { "type": "camera_shake", "duration_s": 3 } }"#,
//! )?;
//! let report = oomph_check::check(&rules);
//! assert!(report.findings.iter().any(|finding| finding.name == "long-shake"));
//! # Ok::<(), oomph::LoadError>(())
//! ```

mod budget;
mod checks;
mod document;
#[cfg(feature = "project")]
mod draft;
mod findings;
mod manifest;
#[cfg(feature = "project")]
mod project;
mod reference;
mod study;
mod summary;
mod text;
mod words;

use oomph::model::{Genre, PROFILES};
use oomph::{Diagnostic, Rules};

pub use crate::document::document;
#[cfg(feature = "project")]
pub use crate::draft::{Draft, Signals, Wire, draft, draft_project};
pub use crate::findings::FINDINGS;
use crate::findings::Finding;
pub use crate::manifest::{manifest, schema, schema_for};
#[cfg(feature = "project")]
pub use crate::project::{Project, Wiring};
pub use crate::reference::reference;
use crate::study::Study;

/// What [`check`] has to say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The load's warnings and the design findings that no `allow` names, in the files' order.
    pub findings: Vec<Diagnostic>,
    /// The juice profile and what the priority tiers lack, as a few lines of plain text.
    pub summary: String,
}

/// Judges a set of rules by playing each signal.
pub fn check(rules: &Rules) -> Report {
    check_with(rules, &[])
}

/// As [`check`], with the caller's own warnings, such as those of decoding the sounds, so that
/// `allow` applies to them too.
pub fn check_with(rules: &Rules, warnings: &[Diagnostic]) -> Report {
    report(rules, warnings, |_, _| {})
}

fn report(
    rules: &Rules,
    warnings: &[Diagnostic],
    more: impl Fn(&Study, &mut Vec<Finding>),
) -> Report {
    let study = Study::new(rules);
    let set = study.set;
    // A file that is missing is unreadable too, and that needs saying only once.
    let said = |warning: &&Diagnostic| {
        let here = |it: &Diagnostic| (it.place.file().to_owned(), it.place.range());
        rules.warnings().iter().any(|it| here(it) == here(warning))
    };
    let loaded = rules
        .warnings()
        .iter()
        .chain(warnings.iter().filter(|it| !said(it)));
    let mut found: Vec<_> = loaded.map(|it| findings::from_load(it, set)).collect();
    found.extend(findings::unknown_allows(set));
    found.extend(checks::all(&study));
    more(&study, &mut found);
    let (findings, left_out) = findings::settle(found, set);
    let left_out =
        (left_out > 0).then(|| format!("{left_out} more of the same names are not shown."));
    let lines: Vec<_> = left_out.into_iter().chain(summary::lines(&study)).collect();
    Report {
        findings,
        summary: lines.join("\n"),
    }
}

/// The text of a first `juice.jsonc`: the genre's built-in profile, written out to be edited.
pub fn starter(genre: Genre) -> String {
    let profile = PROFILES.iter().find(|(name, _)| *name == genre.name());
    // The profiles themselves keep the fixed scale that released files were tuned with.
    let text = profile.map_or("{}", |(_, text)| text);
    let text = match text.contains("\"settings\": {") {
        true => text.replacen("\"settings\": {", "\"settings\": { \"scale\": \"auto\",", 1),
        false => text.replacen(
            "\"version\": 1,",
            "\"version\": 1,\n  \"settings\": { \"scale\": \"auto\" },",
            1,
        ),
    };
    format!(
        "// Your game's feel. Each rule's `trigger` is a signal: Oomph.fire(\"signal\", node) plays it.\n\
         // Rename the signals to suit your game, and delete the rules that it has no use for.\n//\n{text}"
    )
}
