//! A field as [`declare!`](crate::declare) writes it down: constant data, from which its [`Field`] is made.

use std::sync::OnceLock;

use crate::{Declared, Field, Unit};

/// What a declaration says about one field.
#[derive(Clone, Copy)]
pub struct Spec {
    make: fn(&str, &str) -> Field,
    name: &'static str,
    doc: &'static str,
    default: Option<&'static str>,
    unit: Option<Unit>,
    limits: Option<(f64, f64)>,
    good: Option<(f64, f64)>,
}

impl Spec {
    /// A field of type `T`, with no default.
    pub const fn new<T: Declared>(name: &'static str, doc: &'static str) -> Self {
        Self {
            make: Field::new::<T>,
            name,
            doc,
            default: None,
            unit: None,
            limits: None,
            good: None,
        }
    }

    /// Gives it a default, in JSON.
    pub const fn default(mut self, json: &'static str) -> Self {
        self.default = Some(json);
        self
    }

    /// Says what its numbers measure.
    pub const fn unit(mut self, unit: Unit) -> Self {
        self.unit = Some(unit);
        self
    }

    /// Makes any number in it outside this range an error.
    pub const fn limits(mut self, least: f64, most: f64) -> Self {
        self.limits = Some((least, most));
        self
    }

    /// Says in what range it feels right.
    pub const fn good(mut self, least: f64, most: f64) -> Self {
        self.good = Some((least, most));
        self
    }

    /// The fields of one type, made once.
    pub fn fields(specs: &[Self], made: &'static OnceLock<Vec<Field>>) -> &'static [Field] {
        made.get_or_init(|| specs.iter().map(Self::field).collect())
    }

    fn field(&self) -> Field {
        let mut field = (self.make)(self.name, self.doc);
        (field.unit, field.limits, field.good) = (self.unit, self.limits, self.good);
        match self.default {
            Some(json) => field.default(json.trim_matches(['(', ')'])),
            None => field,
        }
    }
}
