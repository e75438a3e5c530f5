//! Where a rule's bindings are looked up.

use crate::event::{Datum, Event, Payload};
use crate::parameter::store::{Owners, Parameters};
use crate::space::Id;

pub(crate) const PARAMETER_PREFIX: &str = "@parameter.";

/// An event's payload, and the parameters as its target has them.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub payload: &'a Payload,
    parameters: &'a Parameters,
    owners: Owners,
}

impl<'a> Inputs<'a> {
    pub fn new(event: &'a Event, parameters: &'a Parameters) -> Self {
        Self {
            payload: &event.payload,
            parameters,
            owners: [None, event.target.map(|it| it.id)],
        }
    }

    /// For an effect that acts on this target, whose own values then come first.
    pub fn acting_on(mut self, target: Option<Id>) -> Self {
        self.owners[0] = target;
        self
    }

    /// A parameter's key is `@parameter.NAME`. Tools put that in a payload, to try out a value.
    pub fn get(&self, key: &str) -> Option<Datum> {
        let given = self.payload.get(key).cloned();
        given.or_else(|| self.parameter(key).map(Datum::Number))
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        match self.payload.get(key) {
            Some(datum) => datum.number(),
            None => self.parameter(key),
        }
    }

    fn parameter(&self, key: &str) -> Option<f64> {
        let name = key.strip_prefix(PARAMETER_PREFIX)?;
        self.parameters.current(name, self.owners)
    }
}
