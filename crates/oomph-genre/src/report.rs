//! What a check has to say.

use std::fmt::Display;

use oomph_format::{Diagnostic, Place, Severity};

/// The result of [`Design::check`](crate::Design::check).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What is wrong or worth knowing, in the file's order. An error means that the design cannot
    /// be survived, finished or built.
    pub findings: Vec<Diagnostic>,
    /// What the check worked out, as a few lines of plain text with no control characters.
    pub summary: String,
}

impl Report {
    pub(crate) fn say(&mut self, line: impl AsRef<str>) {
        if !self.summary.is_empty() {
            self.summary.push('\n');
        }
        self.summary += &line.as_ref().replace(char::is_control, " ");
    }

    pub(crate) fn error(&mut self, name: &'static str, at: &Place, message: String, fix: &str) {
        self.add(Severity::Error, name, at, message, fix);
    }

    pub(crate) fn warn(&mut self, name: &'static str, at: &Place, message: String, fix: &str) {
        self.add(Severity::Warning, name, at, message, fix);
    }

    pub(crate) fn note(&mut self, name: &'static str, at: &Place, message: String, fix: &str) {
        self.add(Severity::Note, name, at, message, fix);
    }

    fn add(&mut self, level: Severity, name: &'static str, at: &Place, text: String, fix: &str) {
        (self.findings).push(Diagnostic::new(level, name, at.clone(), text, fix));
    }
}

/// "`a`, `b` and `c`", cut short if there are many.
pub(crate) fn quoted<T: Display>(names: impl IntoIterator<Item = T>) -> String {
    listed(names.into_iter().map(|name| format!("`{name:.60}`")))
}

/// "a, b and c", cut short if there are many.
pub(crate) fn listed<T: Display>(parts: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 8;
    let mut parts = parts.into_iter();
    let mut shown: Vec<String> = (parts.by_ref().take(MOST).map(|part| part.to_string())).collect();
    match parts.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    match shown.pop() {
        None => "nothing".into(),
        Some(last) if shown.is_empty() => last,
        Some(last) => format!("{} and {last}", shown.join(", ")),
    }
}

/// "1 room" or "2 rooms".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) if !stem.ends_with('e') => format!("{count} {stem}ies"),
        _ => format!("{count} {noun}s"),
    }
}
