//! Colours, points, nodes and text that can follow the payload.

use std::fmt::Write;

use oomph_format::{Data, Declared, Field, Name, Node, Reader, Shape};
use smol_str::SmolStrBuilder;

use crate::event::{Datum, Payload};
use crate::translator::Translator;
use crate::value::binding::{Binding, mention};
use crate::value::inputs::{Inputs, PARAMETER_PREFIX};

/// A literal, or a payload binding in its place.
#[derive(Clone, Debug, PartialEq)]
pub enum Bindable<T> {
    /// Written in the file.
    Literal(T),
    /// From the payload.
    Bound(Binding),
}

impl<T: Declared> Declared for Bindable<T> {
    fn shape() -> Shape {
        Shape::AnyOf(vec![T::shape(), Binding::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        if Binding::is_meant(node) {
            Binding::read_of_payload(node, field, reader).map(Self::Bound)
        } else {
            T::read(node, field, reader).map(Self::Literal)
        }
    }
}

/// `[x, y]` or `[x, y, z]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vector {
    /// In pixels, with y down, whatever the space.
    TwoD([f64; 2]),
    /// In a 3D world's own axes.
    ThreeD([f64; 3]),
}

impl Declared for Vector {
    fn shape() -> Shape {
        Shape::AnyOf(vec![<[f64; 2]>::shape(), <[f64; 3]>::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let field = &field.unlimited().limits(-1e9, 1e9);
        match &node.data {
            Data::List(parts) if parts.len() == 3 => {
                Declared::read(node, field, reader).map(Self::ThreeD)
            }
            Data::List(_) => Declared::read(node, field, reader).map(Self::TwoD),
            _ => reader.expected(node, field, "[x, y], [x, y, z] or \"@signal.key\""),
        }
    }
}

/// Text to show: `"@signal.damage"`, or words with payload keys in braces, as in `"+{score}"`.
#[derive(Clone, Debug)]
pub struct Text {
    /// As it is written.
    pub written: Name,
    /// Runs of words, each followed by a payload key, and the words after the last key.
    runs: Vec<(Name, Name)>,
    tail: Name,
}

fn is_binding(text: &str) -> bool {
    text.starts_with("@signal") || text.starts_with(PARAMETER_PREFIX)
}

impl Text {
    /// The payload keys that it shows.
    pub fn keys(&self) -> impl Iterator<Item = &Name> {
        self.runs.iter().map(|(_, key)| key)
    }

    fn of_words(written: Name) -> Self {
        let (mut runs, mut rest) = (Vec::new(), written.as_str());
        while let Some((words, after)) = rest.split_once('{')
            && let Some((key, after)) = after.split_once('}')
        {
            runs.push((words.into(), key.into()));
            rest = after;
        }
        let tail = rest.into();
        Self {
            written,
            runs,
            tail,
        }
    }

    /// In the player's language, if the game has that. Words are looked up with their keys still in
    /// them. Of a binding, the payload's own text is looked up.
    pub(crate) fn translated(&self, payload: &Payload, translator: &Translator) -> Option<Self> {
        if !is_binding(&self.written) {
            return Some(Self::of_words(translator.translate(&self.written)?.into()));
        }
        let Datum::Text(text) = payload.get(self.keys().next()?)? else {
            return None;
        };
        let tail = Name::from(translator.translate(text)?);
        Some(Self {
            written: tail.clone(),
            runs: Vec::new(),
            tail,
        })
    }

    /// What comes before a key, and what comes after it.
    pub(crate) fn around(&self, key: &str) -> Option<[Self; 2]> {
        let at = self.keys().position(|it| it == key)?;
        let part = |runs: &[(Name, Name)], tail: &Name| Self {
            written: Name::default(),
            runs: runs.to_vec(),
            tail: tail.clone(),
        };
        Some([
            part(&self.runs[..at], &self.runs[at].0),
            part(&self.runs[at + 1..], &self.tail),
        ])
    }

    /// The number under its first key.
    pub(crate) fn amount(&self, inputs: Inputs<'_>) -> Option<f64> {
        inputs.number(self.keys().next()?)
    }

    /// The text, with `total` in place of its first key's value if given. The error is the first key
    /// that the payload lacks.
    pub(crate) fn render(&self, inputs: Inputs<'_>, mut total: Option<f64>) -> Result<Name, &Name> {
        if self.runs.is_empty() {
            return Ok(self.tail.clone());
        }
        let mut text = SmolStrBuilder::new();
        for (words, key) in &self.runs {
            text.push_str(words);
            match (total.take(), inputs.get(key)) {
                (None, Some(Datum::Text(value))) => text.push_str(&value),
                (None, Some(Datum::Integer(value))) => write!(text, "{value}").map_err(|_| key)?,
                (total, datum) => {
                    let number = total.or_else(|| datum?.number()).ok_or(key)?;
                    // Two decimals hide the dust of float sums; adding 0 turns −0 into 0.
                    let shown = (number.clamp(-1e15, 1e15) * 100.0).round() / 100.0 + 0.0;
                    write!(text, "{shown}").map_err(|_| key)?;
                }
            }
        }
        text.push_str(&self.tail);
        Ok(text.finish())
    }
}

impl Declared for Text {
    fn shape() -> Shape {
        Shape::Text
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let written = Name::read(node, field, reader)?;
        if !is_binding(&written) {
            let text = Self::of_words(written);
            for key in text.keys() {
                mention(key, |it| it.place(node), reader);
            }
            return Some(text);
        }
        let runs = vec![(Name::default(), Binding::read(node, field, reader)?.0)];
        Some(Self {
            written,
            runs,
            tail: Name::default(),
        })
    }
}
