//! Turning a rule's values into numbers, colours and text.

use oomph_format::Name;

use crate::color::Color;
use crate::effect::about::Timing;
use crate::event::{Datum, Event};
use crate::space::Body;
use crate::value::bindable::{Bindable, Text};
use crate::value::inputs::Inputs;
use crate::value::number::Value;
use crate::warning::{Warning, Warnings};

/// Turns a rule's values into numbers, from the payload and a seed.
pub(crate) struct Resolver<'a> {
    pub rng: fastrand::Rng,
    /// The id of the rule.
    rule: &'a Name,
    pub inputs: Inputs<'a>,
    warnings: &'a mut Warnings,
}

impl<'a> Resolver<'a> {
    pub fn new(rule: &'a Name, inputs: Inputs<'a>, seed: u64, warnings: &'a mut Warnings) -> Self {
        Self {
            rng: fastrand::Rng::with_seed(seed),
            rule,
            inputs,
            warnings,
        }
    }

    /// Warns once. `problem` goes on from "the rule `id` ".
    pub fn warn(&mut self, topic: &'static str, name: &Name, problem: impl FnOnce() -> String) {
        let id = self.rule;
        self.warnings.once_in(topic, id, name, || {
            Warning(format!("the rule `{id}` {}", problem()))
        });
    }

    pub fn lacks(&mut self, key: &Name, what: &str) {
        self.warn("payload", key, || {
            format!("needs {what} `{key}` in its payload, and uses its default instead. Pass {{\"{key}\": …}} to `fire`.")
        });
    }

    /// `None` if the payload lacks it and its field has no default.
    pub fn optional(&mut self, value: &Value) -> Option<f64> {
        value.resolve(self.inputs, &mut self.rng).or_else(|| {
            self.lacks(value.key()?, "a finite number");
            value.default
        })
    }

    pub fn number(&mut self, value: &Value) -> f64 {
        self.optional(value).unwrap_or(0.0)
    }

    pub fn maybe(&mut self, value: &Option<Value>) -> Option<f64> {
        self.optional(value.as_ref()?)
    }

    pub fn color(&mut self, color: &Bindable<Color>) -> Color {
        match color {
            Bindable::Literal(color) => *color,
            Bindable::Bound(key) => self
                .inputs
                .payload
                .get(&key.0)
                .and_then(Datum::color)
                .unwrap_or_else(|| {
                    self.lacks(&key.0, "a colour");
                    Color::WHITE
                }),
        }
    }

    /// `None` if the payload lacks a value: a popup of "+" alone would look like a fault.
    pub fn text(&mut self, text: &Text, total: Option<f64>) -> Option<Name> {
        let inputs = self.inputs;
        let lacking = |key: &Name| {
            self.warn("payload", key, || {
                format!("shows `{key}` from its payload, which has none. Pass {{\"{key}\": …}} to `fire`.")
            });
        };
        text.render(inputs, total).map_err(lacking).ok()
    }

    /// The body that an effect acts on.
    pub fn target(&mut self, timing: &Timing, event: &Event, fired: Option<Body>) -> Option<Body> {
        match &timing.target {
            None => fired,
            Some(Bindable::Bound(key)) => {
                event.payload.get(&key.0).and_then(Datum::body).or_else(|| {
                    self.warn("payload", &key.0, || {
                        format!(
                            "acts on the node `{}` of its payload, which has none.",
                            key.0
                        )
                    });
                    None
                })
            }
            Some(Bindable::Literal(name)) => {
                let part = event.parts.iter().find(|(part, _)| part == name);
                part.map(|(_, body)| body.sanitized()).or_else(|| {
                    self.warn("part", name, || {
                        format!("acts on a child named `{name}`, which its target does not have.")
                    });
                    None
                })
            }
        }
    }
}
