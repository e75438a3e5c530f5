//! What particles and decals look like.

use oomph_format::{Declared, Field, Node, Reader, Shape};

use crate::files::Asset;
use crate::value::mask::Mask;

/// A built-in shape, or an image of the user's own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Texture {
    /// A built-in shape.
    Mask(Mask),
    /// An image file.
    File(Asset),
}

impl Texture {
    /// The shape's name or the file's path, which tells textures apart.
    pub fn name(&self) -> &str {
        match self {
            Self::Mask(mask) => mask.name(),
            Self::File(asset) => &asset.path,
        }
    }

    pub(crate) fn asset(&self) -> Option<&Asset> {
        match self {
            Self::Mask(_) => None,
            Self::File(asset) => Some(asset),
        }
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Declared for Texture {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Mask::shape(), Shape::Pattern(r"[./]")])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match node.text() {
            Some(path) if path.contains(['.', '/']) => {
                Asset::read(node, field, reader).map(Self::File)
            }
            _ => Mask::read(node, field, reader).map(Self::Mask),
        }
    }
}
