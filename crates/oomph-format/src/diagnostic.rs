//! Messages about a place in a file.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::Place;

/// A minified file is one line of megabytes, which no excerpt should carry around.
const EXCERPT_MARGIN: usize = 400;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// The file loads, but something in it is probably wrong.
    Warning,
    /// The file does not load.
    Error,
}

impl Severity {
    /// `note`, `warning` or `error`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// Something to say about a file: where, what and how to fix it. It prints with an excerpt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A stable name for this kind of finding, such as `unknown-key`.
    pub name: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// Where it is.
    pub place: Place,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub fix: String,
}

impl Diagnostic {
    /// A finding at a place.
    pub fn new(
        severity: Severity,
        name: &'static str,
        place: Place,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Self {
            name,
            severity,
            place,
            message: message.into(),
            fix: fix.into(),
        }
    }

    /// Whether this stops the file from loading.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same text as `Display` gives, with terminal colours.
    pub fn colored(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let (line, span) = self.place.excerpt();
        let start = line.floor_char_boundary(span.start.saturating_sub(EXCERPT_MARGIN));
        let end = line.ceil_char_boundary(span.start + EXCERPT_MARGIN);
        let marked = span.start - start..span.end.min(end) - start;
        let snippet = Snippet::source(&line[start..end])
            .line_start(self.place.line())
            .path(self.place.file())
            .annotation(AnnotationKind::Primary.span(marked));
        // Unlike titles, the renderer passes help text on as it is, and ours can quote the file.
        let fix = self.fix.replace(char::is_control, " ");
        let title = level.primary_title(&self.message).id(self.name);
        renderer.render(&[title.element(snippet).element(Level::HELP.message(fix))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

/// The known name that `name` is most likely a slip for, if any is close.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let spelling = strsim::normalized_damerau_levenshtein(&name, &candidate);
        // "shake" for "camera_shake" is far in spelling, but plainly meant.
        let shorter = name.len().min(candidate.len());
        let part = shorter >= 3 && (candidate.contains(&name) || name.contains(&candidate));
        if part { 0.5 + spelling / 2.0 } else { spelling }
    };
    known
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_NAME)
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|(likeness, _)| *likeness >= 0.55)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// The fix for an unknown name: the nearest known one, or else the list of them.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 30;
    let known: Vec<&str> = known.into_iter().collect();
    if let Some(near) = nearest(name, known.iter().copied()) {
        return format!("did you mean `{near}`?");
    }
    if known.is_empty() {
        return "define it, or remove it here".into();
    }
    let listed = known[..known.len().min(MOST_LISTED)].join("`, `");
    let more = if known.len() > MOST_LISTED {
        ", …"
    } else {
        ""
    };
    format!("use one of `{listed}`{more}")
}
