//! The traits of declared types, and the plain types that they are built from.

use std::ops::{Deref, DerefMut};

use crate::{Data, Field, Name, Node, Place, Reader, Shape, Source};

/// The user's own names, each with a value, in the order written.
pub type Map<T> = indexmap::IndexMap<Name, T>;

/// A type that can be written in a file.
pub trait Declared: Sized {
    /// The form that it takes.
    fn shape() -> Shape;

    /// Reads it. `None` means that an error has been reported.
    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self>;

    /// Its value when it is left out and its field has no default. `None` makes it required.
    fn absent() -> Option<Self> {
        None
    }

    /// Lays a later file's value over this one.
    fn merge(&mut self, later: Self) {
        *self = later;
    }
}

/// An object with fixed keys. [`declare!`](crate::declare) implements this.
pub trait Record: Declared {
    /// Its doc comment, on one line.
    const DOC: &'static str;

    /// Its fields, in the order declared.
    fn fields() -> &'static [Field];

    /// Reads its own keys of an object, and ignores any others.
    fn read_fields(object: &Node, reader: &mut Reader) -> Option<Self>;

    /// Replaces the fields that an object gives, keeps the rest, and ignores other keys.
    fn update(&mut self, object: &Node, reader: &mut Reader);

    /// Its keys.
    fn keys() -> impl Iterator<Item = &'static str> + Clone {
        Self::fields().iter().map(|field| field.name.as_str())
    }

    /// The value of `{}`.
    ///
    /// # Panics
    /// If a field is required, or its declared default is not valid.
    fn defaults() -> Self {
        let mut reader = Reader::new(Source::new("defaults", "{}"));
        let read = reader.read_document();
        let problems = reader.finish();
        assert!(problems.is_empty(), "bad declaration: {problems:?}");
        read.expect("a value with no errors is present")
    }
}

impl Declared for bool {
    fn shape() -> Shape {
        Shape::Bool
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match node.data {
            Data::Bool(value) => Some(value),
            _ => reader.expected(node, field, "`true` or `false`, without quotes"),
        }
    }
}

fn number(node: &Node, field: &Field, reader: &mut Reader, widest: (f64, f64)) -> Option<f64> {
    let Data::Number(value) = node.data else {
        return reader.expected(node, field, "a number, without quotes");
    };
    let (least, most) = field.limits.unwrap_or(widest);
    if (least..=most).contains(&value) {
        return Some(value);
    }
    let unit = field.unit.map(|unit| format!(" {}", unit.symbol()));
    let fix = format!(
        "use a number from {least} to {most}{}",
        unit.unwrap_or_default()
    );
    reader.error(
        "out-of-range",
        node,
        format!("`{}` is out of range", field.name),
        fix,
    );
    None
}

impl Declared for f64 {
    fn shape() -> Shape {
        Shape::Number
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        number(node, field, reader, (-1e15, 1e15))
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Declared for $type {
            fn shape() -> Shape {
                Shape::Integer
            }

            fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
                let value = number(node, field, reader, (Self::MIN as f64, Self::MAX as f64))?;
                if value.fract() != 0.0 {
                    let message = format!("`{}` must be a whole number", field.name);
                    reader.error("wrong-type", node, message, format!("write {}", value.round()));
                    return None;
                }
                Some(value as Self)
            }
        }
    )*};
}
whole_numbers!(i32, u32, u64);

impl Declared for Name {
    fn shape() -> Shape {
        Shape::Text
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let text = node.text().cloned();
        if text
            .as_ref()
            .is_some_and(|text| text.contains(char::REPLACEMENT_CHARACTER))
        {
            let message = "this text has a letter that is not UTF-8";
            reader.error("bad-encoding", node, message, "save the file as UTF-8");
        }
        text.or_else(|| reader.expected(node, field, "text, in double quotes"))
    }
}

impl<T: Declared> Declared for Option<T> {
    fn shape() -> Shape {
        T::shape()
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match node.data {
            Data::Null => Some(None),
            _ => T::read(node, field, reader).map(Some),
        }
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Declared> Declared for Vec<T> {
    fn shape() -> Shape {
        Shape::List(Box::new(T::shape()))
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let Data::List(items) = &node.data else {
            return reader.expected(node, field, "a list, in `[ ]`");
        };
        // `collect` would take room for four, and an effect is large.
        let mut list = Vec::with_capacity(items.len());
        list.extend(items.iter().filter_map(|item| T::read(item, field, reader)));
        list.shrink_to_fit();
        Some(list)
    }

    fn absent() -> Option<Self> {
        Some(Vec::new())
    }
}

impl<T: Declared, const N: usize> Declared for [T; N] {
    fn shape() -> Shape {
        Shape::Tuple(Box::new(T::shape()), N)
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        if let Data::List(items) = &node.data
            && items.len() != N
        {
            let message = format!(
                "`{}` takes {N} values here, not {}",
                field.name,
                items.len()
            );
            reader.error("wrong-type", node, message, format!("write a list of {N}"));
            return None;
        }
        Vec::read(node, field, reader)?.try_into().ok()
    }
}

impl<T: Declared> Declared for Map<T> {
    fn shape() -> Shape {
        Shape::Map(Box::new(T::shape()))
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        reader.map(node, field)?;
        let read =
            |entry: &crate::Entry| Some((entry.key.clone(), T::read(&entry.value, field, reader)?));
        Some(node.entries().iter().filter_map(read).collect())
    }

    fn absent() -> Option<Self> {
        Some(Map::default())
    }

    fn merge(&mut self, later: Self) {
        self.extend(later);
    }
}

/// A list that may be written as its one item. It is required unless its field has a default.
#[derive(Clone, Debug)]
pub struct OneOrMany<T>(pub Vec<T>);

impl<T: Declared> Declared for OneOrMany<T> {
    fn shape() -> Shape {
        Shape::AnyOf(vec![T::shape(), Vec::<T>::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match node.data {
            Data::List(_) => Vec::read(node, field, reader).map(Self),
            _ => Some(Self(T::read(node, field, reader).into_iter().collect())),
        }
    }
}

impl<T> Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// A value that remembers where it was written, for findings made after loading.
#[derive(Clone, Debug)]
pub struct Placed<T> {
    /// The value.
    pub value: T,
    /// Where it was written.
    pub place: Place,
}

impl<T: Declared> Declared for Placed<T> {
    fn shape() -> Shape {
        T::shape()
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        Some(Self {
            value: T::read(node, field, reader)?,
            place: reader.place(node),
        })
    }
}

impl<T> Deref for Placed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Placed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
