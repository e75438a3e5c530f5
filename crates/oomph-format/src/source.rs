//! Files' text, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::parse;

/// The name and text of one file. Clones share the text.
#[derive(Clone)]
pub struct Source(Arc<Contents>);

struct Contents {
    name: String,
    text: String,
    size: usize,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Takes a file as it was saved: UTF-8, or UTF-16 with a byte order mark.
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        let bytes = bytes.as_ref();
        Self(Arc::new(Contents {
            name: name.into(),
            text: encoding_rs::UTF_8.decode(bytes).0.into_owned(),
            size: bytes.len(),
            line_starts: OnceLock::new(),
        }))
    }

    /// The file's name, as messages show it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The decoded text. Every range in this crate indexes it.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The place that covers these bytes of the text.
    pub fn place(&self, range: Range<usize>) -> Place {
        let text = self.text();
        let start = text.floor_char_boundary(range.start);
        Place {
            source: self.clone(),
            range: start..text.ceil_char_boundary(range.end).max(start),
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.0.size
    }

    fn line_starts(&self) -> &[usize] {
        self.0.line_starts.get_or_init(|| {
            let breaks = self.text().match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A stretch of one file.
#[derive(Clone)]
pub struct Place {
    source: Source,
    range: Range<usize>,
}

impl Place {
    /// The file that holds this place.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The file's name.
    pub fn file(&self) -> &str {
        self.source.name()
    }

    /// The bytes of the file's text that this place covers.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The text at this place.
    pub fn text(&self) -> &str {
        &self.source.text()[self.range()]
    }

    /// The line on which this place starts, counted from 1.
    pub fn line(&self) -> usize {
        let starts = self.source.line_starts();
        starts.partition_point(|&start| start <= self.range.start)
    }

    /// The value of `key` in the object here, if it is written. This parses the object again, so
    /// that loaded types need not keep a place for each field.
    pub fn key(&self, key: &str) -> Option<Place> {
        let object = parse::value(self.source.text(), self.range()).ok()?;
        Some(self.source.place(object.get(key)?.range.clone()))
    }

    /// The first of `keys` that is written in the object here, or else the object itself.
    pub fn key_or_whole(&self, keys: &[&str]) -> Place {
        let written = keys.iter().find_map(|key| self.key(key));
        written.unwrap_or_else(|| self.clone())
    }

    /// The first line of this place, and the part of that line that it covers.
    pub(crate) fn excerpt(&self) -> (&str, Range<usize>) {
        let line_start = self.source.line_starts()[self.line() - 1];
        let line = self.source.text()[line_start..].lines().next();
        let line = line.unwrap_or_default();
        let within = |at: usize| (at - line_start).min(line.len());
        (line, within(self.range.start)..within(self.range.end))
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file(), self.line())
    }
}
