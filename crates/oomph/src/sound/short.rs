//! The short spellings of cues, layers and combos.

use std::ops::Deref;
use std::sync::Arc;

use oomph_format::{Data, Declared, Entry, Field, Name, Node, Reader, Record, Shape};

use super::{Climb, Cue, Layer};

/// An object that has a shorter spelling as well. Clones share it.
#[derive(Clone, Debug)]
pub struct Short<T>(Arc<T>);

impl<T> Deref for Short<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Reads a `T`, taking anything but an object as the value of its `key`.
fn read_under<T: Record>(key: &str, node: &Node, field: &Field, reader: &mut Reader) -> Option<T> {
    if node.is_object() {
        return T::read(node, field, reader);
    }
    let entry = Entry {
        key: key.into(),
        key_range: node.range.clone(),
        value: node.clone(),
    };
    let object = Node {
        range: node.range.clone(),
        data: Data::Object(vec![entry]),
    };
    T::read_fields(&object, reader)
}

fn paths_or<T: Declared>() -> Shape {
    Shape::AnyOf(vec![T::shape(), Name::shape(), Vec::<Name>::shape()])
}

impl Declared for Short<Layer> {
    fn shape() -> Shape {
        paths_or::<Layer>()
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        read_under("file", node, field, reader).map(|it| Self(Arc::new(it)))
    }
}

impl Declared for Short<Cue> {
    fn shape() -> Shape {
        paths_or::<Cue>()
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        read_under("body", node, field, reader).map(|it| Self(Arc::new(it)))
    }
}

impl Declared for Short<Climb> {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Climb::shape(), Shape::Bool])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let mut combo = Climb::defaults();
        match node.data {
            Data::Bool(true) => {}
            Data::Bool(false) => combo.step = 0.0,
            _ => combo = Climb::read(node, field, reader)?,
        }
        Some(Self(combo.into()))
    }
}
