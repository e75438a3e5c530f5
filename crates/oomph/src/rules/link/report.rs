//! Reports of names and files that do not exist.

use oomph_format::{Diagnostic, Name, Place, Severity, suggestion};

use crate::files::{Asset, Files};

/// A warning if the file is missing. The rest of its rule still plays.
pub(crate) fn missing(asset: &Asset, files: &dyn Files) -> Option<Diagnostic> {
    files.lacks(&asset.path).then(|| {
        let message = format!("there is no file `{}`", asset.path);
        let fix = "check the path: it starts at this file's folder, or at `res://`";
        Diagnostic::new(
            Severity::Warning,
            "missing-file",
            asset.place.clone(),
            message,
            fix,
        )
    })
}

/// Reports a name that nothing defines, with the nearest that something does.
pub(crate) fn report_unknown<'a>(
    found: &mut Vec<Diagnostic>,
    severity: Severity,
    finding: &'static str,
    place: Place,
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a Name>,
) {
    // Each suggestion compares with every known name, and there can be 20,000 of both.
    const MOST_SUGGESTIONS: usize = 50;
    let known = known
        .map(Name::as_str)
        .filter(|_| found.len() < MOST_SUGGESTIONS);
    let fix = suggestion(name, known);
    found.push(Diagnostic::new(
        severity,
        finding,
        place,
        format!("unknown {what} `{name:.100}`"),
        fix,
    ));
}
