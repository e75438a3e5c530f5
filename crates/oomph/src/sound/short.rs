//! The short spellings of cues, layers and combos.

use std::ops::Deref;
use std::sync::Arc;

use oomph_format::{Data, Declared, Entry, Field, Name, Node, Reader, Record, Shape};

/// An object that has a shorter spelling as well. Clones share it.
#[derive(Clone, Debug)]
pub struct Short<T>(pub(super) Arc<T>);

impl<T> Deref for Short<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Reads a `T`, taking anything but an object as the value of its `key`.
pub(crate) fn read_under<T: Record>(
    key: &str,
    node: &Node,
    field: &Field,
    reader: &mut Reader,
) -> Option<T> {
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

pub(super) fn paths_or<T: Declared>() -> Shape {
    Shape::AnyOf(vec![T::shape(), Name::shape(), Vec::<Name>::shape()])
}
