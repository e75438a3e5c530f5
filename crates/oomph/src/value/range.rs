//! Fall-off with distance.

use oomph_format::{Data, Declared, Field, Node, Reader, Shape};

use crate::value::number::Between;

/// Fall-off with distance: in full up to `full`, and in a straight line to nothing at `none`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The distance up to which it is felt in full.
    pub full: f64,
    /// The distance from which it is not felt.
    pub none: f64,
}

impl Range {
    pub(crate) fn share(self, distance: f64) -> f64 {
        if distance <= self.full {
            return 1.0;
        }
        ((self.none - distance) / (self.none - self.full)).max(0.0)
    }
}

impl Declared for Range {
    fn shape() -> Shape {
        Between::shape()
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let Between(near, none) = Declared::read(node, field, reader)?;
        let full = if let Data::List(_) = node.data {
            near
        } else {
            0.0
        };
        Some(Self { full, none })
    }
}
