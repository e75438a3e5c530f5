//! What a declared type looks like in a file, as data for schemas, manifests and editors.

use crate::{Declared, Name, Node, parse};

/// The form that a value takes in a file.
#[derive(Clone, Debug)]
pub enum Shape {
    /// `true` or `false`.
    Bool,
    /// Any number.
    Number,
    /// A whole number.
    Integer,
    /// Any string.
    Text,
    /// A string that matches this regular expression.
    Pattern(&'static str),
    /// One of these names, each with its description.
    Choice(Vec<(&'static str, String)>),
    /// A list of any length.
    List(Box<Shape>),
    /// A list of exactly this length.
    Tuple(Box<Shape>, usize),
    /// An object whose keys are the user's own names.
    Map(Box<Shape>),
    /// An object with these fields.
    Record(Vec<Field>),
    /// An object whose value under this key chooses one of the variants.
    Tagged(&'static str, Vec<Variant>),
    /// Any one of these.
    AnyOf(Vec<Shape>),
    /// A shape with a name of its own, made on demand so that types may contain themselves.
    Named(&'static str, fn() -> Shape),
}

impl Shape {
    /// A choice among these names, each with its doc comment.
    pub fn choice(choices: &[(&'static str, &str)]) -> Self {
        Self::Choice(
            choices
                .iter()
                .map(|(name, doc)| (*name, doc.trim().into()))
                .collect(),
        )
    }
}

/// One alternative of a [`Shape::Tagged`].
#[derive(Clone, Debug)]
pub struct Variant {
    /// The tag that chooses it.
    pub name: Name,
    /// Its description.
    pub doc: String,
    /// Its fields, without the tag.
    pub fields: Vec<Field>,
}

impl Variant {
    /// The alternative with this tag.
    pub fn new(name: &str, doc: &str, fields: &[Field]) -> Self {
        Self {
            name: name.into(),
            doc: doc.into(),
            fields: fields.into(),
        }
    }
}

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Unit {
    Seconds,
    Frames,
    PerSecond,
    Pixels,
    PixelsPerSecond,
    PixelsPerSecondSquared,
    Metres,
    MetresPerSecond,
    MetresPerSecondSquared,
    Degrees,
    DegreesPerSecond,
    Decibels,
    Hertz,
    Semitones,
    Factor,
}

impl Unit {
    /// How it is written after a number.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Seconds => "s",
            Self::Frames => "frames",
            Self::PerSecond => "/s",
            Self::Pixels => "px",
            Self::PixelsPerSecond => "px/s",
            Self::PixelsPerSecondSquared => "px/s²",
            Self::Metres => "m",
            Self::MetresPerSecond => "m/s",
            Self::MetresPerSecondSquared => "m/s²",
            Self::Degrees => "°",
            Self::DegreesPerSecond => "°/s",
            Self::Decibels => "dB",
            Self::Hertz => "Hz",
            Self::Semitones => "semitones",
            Self::Factor => "×",
        }
    }
}

/// One key of a declared object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// The key.
    pub name: Name,
    /// Its doc comment, on one line.
    pub doc: String,
    /// The form of its value.
    pub shape: fn() -> Shape,
    /// Whether leaving it out is an error.
    pub required: bool,
    /// The value that stands in when it is left out.
    pub default: Option<serde_json::Value>,
    /// What its numbers measure.
    pub unit: Option<Unit>,
    /// The least and the most that its numbers may be.
    pub limits: Option<(f64, f64)>,
    /// The range in which it feels right.
    pub good: Option<(f64, f64)>,
    pub(crate) default_node: Option<Node>,
}

impl Field {
    /// A field of type `T`, with no default.
    pub fn new<T: Declared>(name: &str, doc: &str) -> Self {
        Self::of_shape(name, doc, T::shape, T::absent().is_none())
    }

    #[inline(never)]
    fn of_shape(name: &str, doc: &str, shape: fn() -> Shape, required: bool) -> Self {
        Self {
            name: name.trim_start_matches("r#").into(),
            doc: doc.trim().to_owned(),
            shape,
            required,
            default: None,
            unit: None,
            limits: None,
            good: None,
            default_node: None,
        }
    }

    /// Gives it a default, written as a user would write it.
    #[must_use]
    pub fn default(mut self, json: &str) -> Self {
        self.default_node = parse::value(json, 0..json.len()).ok();
        self.default = self.default_node.as_ref().map(Node::to_json);
        self.required = false;
        self
    }

    /// Makes any number in it outside this range an error.
    #[must_use]
    pub fn limits(mut self, least: f64, most: f64) -> Self {
        self.limits = Some((least, most));
        self
    }

    /// This field without its limits, for reading a part of it that is not in its unit.
    #[must_use]
    pub fn unlimited(&self) -> Self {
        Self::new::<f64>(&self.name, "")
    }
}
