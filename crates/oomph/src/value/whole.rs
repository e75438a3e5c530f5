//! Whole numbers, which stay exact to 64 bits.

use oomph_format::{Data, Declared, Field, Node, Reader, Shape};

use crate::event::Datum;
use crate::value::binding::Binding;
use crate::value::inputs::Inputs;

/// A whole number, or a binding in its place.
#[derive(Clone, Debug)]
pub enum Whole {
    /// Written in the file.
    Literal(i64),
    /// From the payload or a parameter.
    Bound(Binding),
}

/// A number as it is written. The parser keeps only 53 bits of it.
pub(crate) fn exact(number: f64, node: &Node, reader: &Reader) -> Datum {
    let written = reader.place(node).text().parse();
    written.map_or(number.into(), Datum::exact)
}

impl Whole {
    pub(crate) fn get(&self, inputs: Inputs<'_>) -> Option<i64> {
        match self {
            Self::Literal(number) => Some(*number),
            Self::Bound(key) => inputs.get(&key.0)?.whole(),
        }
    }
}

impl Declared for Whole {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Shape::Number, Binding::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match node.data {
            Data::Number(number) => exact(number, node, reader).whole().map(Self::Literal),
            _ if Binding::is_meant(node) => Binding::read(node, field, reader).map(Self::Bound),
            _ => reader.expected(node, field, "a whole number, or \"@signal.key\""),
        }
    }
}
