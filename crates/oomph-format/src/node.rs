//! JSON values that know where they were written.

use std::ops::Range;

use crate::Name;

/// One JSON value.
#[derive(Clone, Debug)]
pub struct Node {
    /// The bytes of the file's text that it covers.
    pub range: Range<usize>,
    /// What it holds.
    pub data: Data,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
pub enum Data {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number, infinite if it was too large.
    Number(f64),
    /// A string.
    Text(Name),
    /// An array.
    List(Vec<Node>),
    /// An object, without its comment keys (those that begin with `_`).
    Object(Vec<Entry>),
}

/// One key of an object, with its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: Name,
    /// Where the key is written.
    pub key_range: Range<usize>,
    /// The value.
    pub value: Node,
}

impl Node {
    /// The value of `key`, if this is an object that has it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let entry = self.entries().iter().find(|entry| entry.key == key)?;
        Some(&entry.value)
    }

    /// An object's entries. Anything else has none.
    pub fn entries(&self) -> &[Entry] {
        match &self.data {
            Data::Object(entries) => entries,
            _ => &[],
        }
    }

    /// The string, if this is one.
    pub fn text(&self) -> Option<&Name> {
        match &self.data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Whether this is an object.
    pub fn is_object(&self) -> bool {
        matches!(self.data, Data::Object(_))
    }

    /// The plain value. A whole number has no fraction.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.data {
            Data::Null => serde_json::Value::Null,
            Data::Bool(value) => (*value).into(),
            Data::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                (*number as i64).into()
            }
            Data::Number(number) => (*number).into(),
            Data::Text(text) => text.as_str().into(),
            Data::List(items) => items.iter().map(Self::to_json).collect(),
            Data::Object(entries) => entries
                .iter()
                .map(|it| (it.key.as_str(), it.value.to_json()))
                .collect(),
        }
    }

    pub(crate) fn describe(&self) -> &'static str {
        match self.data {
            Data::Null => "`null`",
            Data::Bool(_) => "a boolean",
            Data::Number(_) => "a number",
            Data::Text(_) => "text",
            Data::List(_) => "a list",
            Data::Object(_) => "an object",
        }
    }
}
