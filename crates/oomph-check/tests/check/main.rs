//! The design checks, drafts and documents.

mod allowing;
mod drafts;
mod findings;
mod games;
mod pages;
mod prescribed;
mod projects;
mod scenes;

use oomph::{Diagnostic, Rules, Severity};

fn findings(text: &str) -> Vec<Diagnostic> {
    let rules = Rules::parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    oomph_check::check(&rules).findings
}

fn warnings(findings: &[Diagnostic]) -> Vec<&'static str> {
    let warnings = findings
        .iter()
        .filter(|it| it.severity == Severity::Warning);
    warnings.map(|finding| finding.name).collect()
}

#[track_caller]
fn assert_no_warning(text: &str) {
    let found = findings(text);
    let shown: Vec<_> = found.iter().map(Diagnostic::to_string).collect();
    assert!(warnings(&found).is_empty(), "{}", shown.join("\n"));
}

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}
