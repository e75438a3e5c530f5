//! `when`: conditions on the payload, parameters and the target's group.

use oomph_format::{Data, Declared, Field, Map, Name, Node, OneOrMany, Reader, Shape, declare};

use crate::event::{Datum, Event};
use crate::value::binding::mention;
use crate::value::inputs::Inputs;

/// Tests by payload key, all of which must hold. The key `group` tests the target's groups.
#[derive(Clone, Debug, Default)]
pub struct Condition(pub Vec<(Name, Test)>);

/// A number, text or boolean to compare with.
#[derive(Clone, Debug)]
pub struct Literal(pub Datum);

/// What one value must be.
#[derive(Clone, Debug)]
pub enum Test {
    /// Equal to one of these.
    OneOf(OneOrMany<Literal>),
    /// Within these bounds.
    Compare(Comparison),
}

declare! {
    /// Bounds on a value. All that are given must hold.
    pub struct Comparison {
        /// It is this or more.
        at_least: Option<f64>;
        /// It is this or less.
        at_most: Option<f64>;
        /// It is more than this.
        above: Option<f64>;
        /// It is less than this.
        below: Option<f64>;
        /// It is not this, or none of these. A missing value passes.
        not: Option<OneOrMany<Literal>>;
    }
}

impl Condition {
    #[inline]
    pub(crate) fn holds(&self, event: &Event, inputs: Inputs<'_>) -> bool {
        self.0.is_empty() || self.all_hold(event, inputs)
    }

    #[inline(never)]
    fn all_hold(&self, event: &Event, inputs: Inputs<'_>) -> bool {
        self.0.iter().all(|(key, test)| {
            let datum = inputs.get(key);
            let datum = datum.as_ref();
            let is = |literal: &Literal| match (&literal.0, datum) {
                (Datum::Text(group), _) if key == "group" && event.groups.contains(group) => true,
                (wanted, datum) => Some(wanted) == datum,
            };
            match test {
                Test::OneOf(any) => any.iter().any(is),
                Test::Compare(bounds) => {
                    let number = datum.and_then(Datum::number);
                    let passes = |bound: Option<f64>, compare: fn(&f64, &f64) -> bool| {
                        bound.is_none_or(|bound| {
                            number.is_some_and(|number| compare(&number, &bound))
                        })
                    };
                    passes(bounds.at_least, f64::ge)
                        && passes(bounds.at_most, f64::le)
                        && passes(bounds.above, f64::gt)
                        && passes(bounds.below, f64::lt)
                        && !bounds.not.as_ref().is_some_and(|none| none.iter().any(is))
                }
            }
        })
    }

    /// The groups that it asks about.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &Name> {
        let tests = self.0.iter().filter(|(key, _)| key == "group");
        let literals = tests.flat_map(|(_, test)| match test {
            Test::OneOf(any) => any,
            Test::Compare(bounds) => bounds.not.as_deref().unwrap_or_default(),
        });
        literals.filter_map(|literal| match &literal.0 {
            Datum::Text(group) => Some(group),
            _ => None,
        })
    }
}

impl Declared for Condition {
    fn shape() -> Shape {
        Shape::Named("Condition", Map::<Test>::shape)
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let tests = Map::<Test>::read(node, field, reader)?.into_iter();
        for entry in node.entries() {
            let place = |it: &Reader| it.source().place(entry.key_range.clone());
            mention(&entry.key, place, reader);
        }
        // Bindings are written this way everywhere else, so people write it here too.
        let bare = |key: Name| key.trim_start_matches("@signal.").into();
        Some(Self(tests.map(|(key, test)| (bare(key), test)).collect()))
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }
}

impl Declared for Test {
    fn shape() -> Shape {
        Shape::AnyOf(vec![OneOrMany::<Literal>::shape(), Comparison::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match node.data {
            Data::Object(_) => Comparison::read(node, field, reader).map(Self::Compare),
            _ => OneOrMany::read(node, field, reader).map(Self::OneOf),
        }
    }
}

impl Declared for Literal {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Shape::Number, Shape::Text, Shape::Bool])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match &node.data {
            Data::Number(number) => Some(Self((*number).into())),
            Data::Bool(boolean) => Some(Self((*boolean).into())),
            Data::Text(text) => Some(Self(text.clone().into())),
            _ => reader.expected(node, field, "a number, text, `true` or `false`"),
        }
    }
}
