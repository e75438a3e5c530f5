//! Why rules did not load.

use std::fmt;

use oomph_format::Diagnostic;

/// Why rules did not load: every error in every file.
#[derive(Clone)]
#[non_exhaustive]
pub struct LoadError {
    /// The errors, and any warnings among them.
    pub diagnostics: Vec<Diagnostic>,
    /// The files and folders that were tried. A change to any of them may mend it.
    pub paths: Vec<String>,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&shown.join("\n\n"))
    }
}

/// As readable as `Display`, since this is what `unwrap` and `?` in `main` print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for LoadError {}
