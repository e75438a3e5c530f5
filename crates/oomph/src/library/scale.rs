//! The setting `scale`.

use oomph_format::{Data, Declared, Field, Node, Reader, Shape};

/// What lengths in pixels are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// Whatever suits each effect's target, or the view.
    Auto,
    /// The same for all.
    Factor(f64),
}

impl Scale {
    /// For what must not change with the view, such as a jump's height.
    pub fn fixed(self) -> f64 {
        match self {
            Self::Auto => 1.0,
            Self::Factor(factor) => factor,
        }
    }
}

impl Declared for Scale {
    fn shape() -> Shape {
        let auto = Shape::choice(&[("auto", "Whatever suits each effect's target, or the view.")]);
        Shape::AnyOf(vec![Shape::Number, auto])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match &node.data {
            Data::Number(_) => f64::read(node, field, reader).map(Self::Factor),
            Data::Text(text) if text == "auto" => Some(Self::Auto),
            _ => reader.expected(node, field, "a number without quotes, or \"auto\""),
        }
    }
}
