//! The syntax that scenes, resources and the project's settings share.
//!
//! Only strings are read. Any other value is found by its brackets, and kept as it is written. That holds for every
//! kind of number and type that Godot writes, which the published grammar does not.

use oomph::Name;
use oomph_format::{Place, Source};

/// A key, its string, and where they are written.
type Entry = (Name, Name, Place);
/// Room for a `Transform3D`.
const LONGEST_VALUE: usize = 250;
/// Where reading stops, as an offset, and why.
type Fault = (usize, &'static str);

/// A heading in brackets, with its attributes and the properties under it that are strings.
#[derive(Default)]
pub(super) struct Section {
    pub kind: Name,
    pub attributes: Vec<Entry>,
    pub properties: Vec<Entry>,
    /// The attributes and properties that are no strings. The value of a long one is left out.
    pub others: Vec<Entry>,
}

pub(super) fn get<'a>(entries: &'a [Entry], key: &str) -> Option<(&'a Name, &'a Place)> {
    let (_, value, place) = entries.iter().find(|(name, ..)| name == key)?;
    Some((value, place))
}

/// The sections up to the first fault, and that fault's place and cause.
pub(super) fn read(source: &Source) -> (Vec<Section>, Option<(Place, &'static str)>) {
    let mut scanner = Scanner { source, at: 0 };
    let (mut sections, mut section) = (Vec::new(), Section::default());
    let fault = loop {
        let read = match scanner.peek() {
            None => break None,
            Some('[') => {
                (scanner.heading()).map(|next| sections.push(std::mem::replace(&mut section, next)))
            }
            Some(_) => scanner.entry(&mut section.properties, &mut section.others),
        };
        if let Err((at, cause)) = read {
            break Some((source.place(at..at + 1), cause));
        }
    };
    sections.push(section);
    (sections, fault)
}

struct Scanner<'a> {
    source: &'a Source,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.source.text()[self.at..]
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(ends).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn word(&mut self) -> &'a str {
        self.take_until(|it| it.is_whitespace() || "\"()[]{}=;".contains(it))
    }

    /// Passes over spaces and comments, and gives what comes next.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.take_until(|it| !it.is_whitespace());
            if !self.rest().starts_with(';') {
                return self.rest().chars().next();
            }
            self.take_until(|it| it == '\n');
        }
    }

    fn heading(&mut self) -> Result<Section, Fault> {
        let start = self.at;
        self.at += 1;
        self.peek();
        let mut section = Section {
            kind: self.word().into(),
            ..Section::default()
        };
        // A section of the settings may have spaces in its name.
        let rest = self.rest();
        if let Some(end) = rest
            .find(['=', '\n', ']'])
            .filter(|end| rest[*end..].starts_with(']'))
        {
            self.at += end;
        }
        loop {
            match self.peek() {
                Some(']') => break self.at += 1,
                None | Some('[') => return Err((start, "this heading has no `]`")),
                Some(_) => self.entry(&mut section.attributes, &mut section.others)?,
            }
        }
        Ok(section)
    }

    /// Reads `key = value` into one of two lists.
    fn entry(&mut self, strings: &mut Vec<Entry>, others: &mut Vec<Entry>) -> Result<(), Fault> {
        let start = self.at;
        let key = match self.rest().starts_with('"') {
            true => self.string()?,
            false => self.take_until(|it| it == '=' || it == '\n').trim().into(),
        };
        self.take_until(|it| it != ' ' && it != '\t');
        if self.at == start || !self.rest().starts_with('=') {
            return Err((start, "this is neither a `[heading]` nor a `key = value`"));
        }
        self.at += 1;
        self.peek();
        let value_start = self.at;
        let (list, value) = match self.value()? {
            Some(string) => (strings, string),
            None if self.at - value_start > LONGEST_VALUE => (others, Name::default()),
            None => (others, self.source.text()[value_start..self.at].into()),
        };
        list.push((key, value, self.source.place(start..self.at)));
        Ok(())
    }

    fn value(&mut self) -> Result<Option<Name>, Fault> {
        let start = self.at;
        // A number, a type's name, or the mark of a `&"name"` or a `^"path"`.
        self.word();
        if self.rest().starts_with('"') {
            return self.string().map(Some);
        }
        // As in `Array[int]([1])`.
        while self
            .rest()
            .trim_start_matches(' ')
            .starts_with(['(', '[', '{'])
        {
            self.brackets()?;
        }
        match self.at == start {
            true => Err((start, "a value is missing")),
            false => Ok(None),
        }
    }

    fn brackets(&mut self) -> Result<(), Fault> {
        self.peek();
        let unclosed = (self.at, "this bracket is not closed");
        let mut closers = Vec::new();
        loop {
            self.take_until(|it| "\"()[]{}=;".contains(it));
            match self.peek().ok_or(unclosed)? {
                '"' => {
                    self.string()?;
                    continue;
                }
                '(' => closers.push(')'),
                '[' => closers.push(']'),
                '{' => closers.push('}'),
                closer if closers.last() == Some(&closer) => drop(closers.pop()),
                ')' | ']' | '}' | '=' => return Err(unclosed),
                // What follows a comment.
                _ => continue,
            }
            self.at += 1;
            if closers.is_empty() {
                return Ok(());
            }
        }
    }

    fn string(&mut self) -> Result<Name, Fault> {
        let unclosed = (self.at, "this string has no closing quote");
        let mut letters = self.rest()[1..].chars();
        let mut text = String::new();
        loop {
            text.push(match letters.next().ok_or(unclosed)? {
                '"' => break,
                '\\' => escaped(&mut letters).ok_or(unclosed)?,
                letter => letter,
            });
        }
        self.at = self.source.text().len() - letters.as_str().len();
        Ok(text.into())
    }
}

/// What the letters after a backslash stand for.
fn escaped(letters: &mut std::str::Chars) -> Option<char> {
    let digits = match letters.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        'u' => 4,
        'U' => 6,
        itself => return Some(itself),
    };
    let code = u32::from_str_radix(&String::from_iter(letters.take(digits)), 16);
    let letter = code.ok().and_then(char::from_u32);
    Some(letter.unwrap_or(char::REPLACEMENT_CHARACTER))
}
