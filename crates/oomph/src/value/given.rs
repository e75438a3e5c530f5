//! Values that are handed to the user's own code, and so may be of any type.

use oomph_format::{Data, Declared, Field, Name, Node, Reader, Shape};

use crate::color::Color;
use crate::files::Asset;
use crate::value::bindable::{Text, Vector};
use crate::value::binding::{Binding, parameter_of};
use crate::value::number::Value;

/// The endings by which a relative path is told from other text.
const FILE_ENDINGS: [&str; 10] = [
    ".png", ".jpg", ".webp", ".svg", ".tres", ".res", ".tscn", ".scn", ".wav", ".ogg",
];

/// A value whose type is told from how it is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Given {
    /// A number, a curve or a random range.
    Number(Value),
    /// `#` and hex digits.
    Color(Color),
    /// `true` or `false`.
    Bool(bool),
    /// `[x, y]` or `[x, y, z]`.
    Vector(Vector),
    /// The path of an image, a scene, a sound or another resource.
    File(Asset),
    /// Any other text.
    Text(Text),
    /// Whatever the payload has under a key.
    Bound(Binding),
}

fn is_path(text: &str) -> bool {
    text.starts_with("res://")
        || text.starts_with("uid://")
        || FILE_ENDINGS.iter().any(|it| text.ends_with(it))
}

fn is_parameter(node: &Node) -> bool {
    node.text().is_some_and(|it| parameter_of(it).is_some())
}

/// A mistyped colour is still taken for one, so that it is reported. "#1" and "#1 fan" are not.
fn is_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or_default();
    digits.len() >= 3 && digits.chars().all(|it| it.is_ascii_alphanumeric())
}

impl Given {
    /// Reads a value that must be of this one's type, or a binding.
    pub(crate) fn read_alike(
        &self,
        node: &Node,
        field: &Field,
        reader: &mut Reader,
    ) -> Option<Self> {
        match self {
            Self::Number(_) => Value::read(node, field, reader).map(Self::Number),
            Self::Bound(_) => Self::read(node, field, reader),
            Self::Text(_) if is_parameter(node) => Text::read(node, field, reader).map(Self::Text),
            _ if Binding::is_meant(node) => {
                Binding::read_of_payload(node, field, reader).map(Self::Bound)
            }
            Self::Color(_) => Color::read(node, field, reader).map(Self::Color),
            Self::Bool(_) => bool::read(node, field, reader).map(Self::Bool),
            Self::Vector(_) => Vector::read(node, field, reader).map(Self::Vector),
            Self::File(_) => Asset::read(node, field, reader).map(Self::File),
            Self::Text(_) => Text::read(node, field, reader).map(Self::Text),
        }
    }

    /// The payload key that it follows.
    pub fn key(&self) -> Option<&Name> {
        match self {
            Self::Number(value) => value.key(),
            Self::Text(text) => text.keys().next(),
            Self::Bound(binding) => Some(&binding.0),
            Self::Color(_) | Self::Bool(_) | Self::Vector(_) | Self::File(_) => None,
        }
    }

    pub(crate) fn asset(&self) -> Option<&Asset> {
        if let Self::File(asset) = self {
            Some(asset)
        } else {
            None
        }
    }
}

impl Declared for Given {
    fn shape() -> Shape {
        Shape::AnyOf(vec![
            Value::shape(),
            Shape::Bool,
            Vector::shape(),
            Shape::Text,
        ])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match &node.data {
            Data::Number(_) | Data::Object(_) => Value::read(node, field, reader).map(Self::Number),
            Data::Text(_) if is_parameter(node) => Value::read(node, field, reader).map(Self::Number),
            Data::Bool(value) => Some(Self::Bool(*value)),
            Data::List(parts) if matches!(parts.len(), 2 | 3) => Vector::read(node, field, reader).map(Self::Vector),
            Data::Text(text) if text.starts_with("@signal") => {
                Binding::read(node, field, reader).map(Self::Bound)
            }
            Data::Text(text) if is_color(text) => {
                Color::read(node, field, reader).map(Self::Color)
            }
            Data::Text(text) if is_path(text) => Asset::read(node, field, reader).map(Self::File),
            Data::Text(_) => Text::read(node, field, reader).map(Self::Text),
            Data::Null | Data::List(_) => reader.expected(
                node,
                field,
                "a number, text, \"#rrggbb\", [x, y], [x, y, z], `true`, `false` or \"@signal.key\"",
            ),
        }
    }
}
