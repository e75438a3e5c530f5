//! Numbers that can follow the payload or a parameter.

use std::sync::Arc;

use oomph_format::{Data, Declared, Field, Name, Node, Reader, Record, Shape, declare};

use crate::math::lerp;
use crate::value::binding::{Binding, parameter_of};
use crate::value::inputs::Inputs;

declare! {
    /// A number that follows a payload value or a parameter.
    pub struct Curve {
        /// The payload value or the parameter to follow.
        from: Binding;
        /// Points `[input, output]`, joined by straight lines and flat beyond the ends.
        map: Vec<[f64; 2]>;
    }

    /// A number drawn anew each time.
    struct Random {
        /// The lowest and the highest.
        random: [f64; 2];
    }
}

impl Curve {
    fn at(&self, input: f64) -> Option<f64> {
        let next = self.map.partition_point(|point| point[0] <= input);
        let before = self.map.get(next.saturating_sub(1))?;
        Some(match self.map.get(next) {
            Some(after) if next > 0 => lerp(
                before[1],
                after[1],
                (input - before[0]) / (after[0] - before[0]),
            ),
            _ => before[1],
        })
    }

    fn read_within(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let curve = Self::read(node, field, reader);
        let map = node.get("map").unwrap_or(node);
        if let Data::List(points) = &map.data {
            for point in points {
                if let Data::List(pair) = &point.data
                    && let [
                        _,
                        output @ Node {
                            data: Data::Number(_),
                            ..
                        },
                    ] = &pair[..]
                {
                    f64::read(output, field, reader);
                }
            }
        }
        let curve = curve?;
        if curve.map.is_empty() || !curve.map.is_sorted_by(|a, b| a[0] < b[0]) {
            let message = "a curve needs points whose inputs rise";
            reader.error(
                "bad-curve",
                map,
                message,
                "write \"map\": [[3, 0.2], [60, 0.9]], lowest input first",
            );
        }
        Some(curve)
    }
}

/// Where a [`Value`] comes from.
#[derive(Clone, Debug)]
pub enum Formula {
    /// Always this.
    Literal(f64),
    /// Straight from the payload, or from a parameter.
    Bound(Binding),
    /// From either, through a curve.
    Curve(Box<Curve>),
    /// Anywhere between these.
    Random(f64, f64),
}

/// A number: a literal, a binding, a curve or a random range.
#[derive(Clone, Debug)]
pub struct Value {
    /// How it is found.
    pub formula: Formula,
    /// Its field's default, which stands in for a missing payload value.
    pub default: Option<f64>,
    limits: (f64, f64),
    pub(crate) follower: Option<Arc<Follower>>,
}

/// What a running effect keeps of a [`Value`] that follows a parameter.
#[derive(Debug)]
pub(crate) struct Follower {
    pub parameter: Name,
    curve: Option<Box<Curve>>,
    limits: (f64, f64),
}

impl Follower {
    fn of(formula: &Formula, limits: (f64, f64)) -> Option<Arc<Self>> {
        let (binding, curve) = match formula {
            Formula::Bound(binding) => (binding, None),
            Formula::Curve(curve) => (&curve.from, Some(curve)),
            Formula::Literal(_) | Formula::Random(..) => return None,
        };
        Some(Arc::new(Self {
            parameter: parameter_of(&binding.0)?.into(),
            curve: curve.cloned(),
            limits,
        }))
    }

    /// Its value when its parameter is at `input`.
    pub fn at(&self, input: f64) -> f64 {
        let mapped = self.curve.as_ref().and_then(|curve| curve.at(input));
        mapped.unwrap_or(input).clamp(self.limits.0, self.limits.1)
    }
}

impl Value {
    /// The key that it follows.
    pub fn key(&self) -> Option<&Name> {
        match &self.formula {
            Formula::Bound(binding) => Some(&binding.0),
            Formula::Curve(curve) => Some(&curve.from.0),
            Formula::Literal(_) | Formula::Random(..) => None,
        }
    }

    /// The least and the most that it can be, unless it comes straight from the payload.
    pub fn bounds(&self) -> Option<(f64, f64)> {
        match &self.formula {
            Formula::Literal(value) => Some((*value, *value)),
            Formula::Random(a, b) => Some((a.min(*b), a.max(*b))),
            Formula::Curve(curve) => {
                let outputs = curve.map.iter().map(|point| (point[1], point[1]));
                outputs.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            }
            Formula::Bound(_) => None,
        }
    }

    /// The most that it can be with these inputs.
    pub(crate) fn most(&self, inputs: Inputs<'_>) -> Option<f64> {
        match self.formula {
            Formula::Random(low, high) => Some(low.max(high)),
            _ => self
                .resolve(inputs, &mut fastrand::Rng::with_seed(0))
                .or(self.default),
        }
    }

    /// `None` if the payload has no finite number for it.
    #[inline]
    pub(crate) fn resolve(&self, inputs: Inputs<'_>, rng: &mut fastrand::Rng) -> Option<f64> {
        self.literal().or_else(|| self.work_out(inputs, rng))
    }

    /// Its value, if that is always the same.
    #[inline]
    pub(crate) fn literal(&self) -> Option<f64> {
        match self.formula {
            Formula::Literal(value) => Some(value.max(self.limits.0).min(self.limits.1)),
            _ => None,
        }
    }

    #[inline(never)]
    fn work_out(&self, inputs: Inputs<'_>, rng: &mut fastrand::Rng) -> Option<f64> {
        let bound = |binding: &Binding| inputs.number(&binding.0);
        let value = match &self.formula {
            Formula::Literal(value) => *value,
            Formula::Random(low, high) => lerp(*low, *high, rng.f64()),
            Formula::Bound(binding) => bound(binding)?,
            Formula::Curve(curve) => curve.at(bound(&curve.from)?)?,
        };
        Some(value.clamp(self.limits.0, self.limits.1))
    }
}

impl Declared for Value {
    fn shape() -> Shape {
        Shape::Named("Value", || {
            Shape::AnyOf(vec![
                Shape::Number,
                Binding::shape(),
                Curve::shape(),
                Random::shape(),
            ])
        })
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let formula = match (&node.data, node.get("random")) {
            (Data::Number(_), _) => Formula::Literal(f64::read(node, field, reader)?),
            (Data::Text(_), _) => Formula::Bound(Binding::read(node, field, reader)?),
            (_, Some(range)) => {
                reader.object(node, field, Random::keys())?;
                let [low, high] = Declared::read(range, field, reader)?;
                Formula::Random(low, high)
            }
            (Data::Object(entries), _) => {
                if entries.len() == 1 && !Curve::keys().any(|key| key == entries[0].key) {
                    reader.object(node, field, Curve::keys().chain(Random::keys()));
                    return None;
                }
                Formula::Curve(Box::new(Curve::read_within(node, field, reader)?))
            }
            _ => {
                let form = "a number, \"@signal.key\", \"@parameter.name\", {\"from\": …, \"map\": …} or {\"random\": [low, high]}";
                return reader.expected(node, field, form);
            }
        };
        let limits = field.limits.unwrap_or((-1e9, 1e9));
        Some(Self {
            follower: Follower::of(&formula, limits),
            formula,
            default: field.default.as_ref().and_then(|default| default.as_f64()),
            limits,
        })
    }
}

/// A range, written `[low, high]`, or as one number for both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Between(pub f64, pub f64);

impl Between {
    pub(crate) fn pick(self, rng: &mut fastrand::Rng) -> f32 {
        lerp(self.0, self.1, rng.f64()) as f32
    }
}

impl Declared for Between {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Shape::Number, <[f64; 2]>::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let [a, b]: [f64; 2] = match node.data {
            Data::List(_) => Declared::read(node, field, reader)?,
            _ => [f64::read(node, field, reader)?; 2],
        };
        Some(Self(a.min(b), a.max(b)))
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self {
            formula: Formula::Literal(value),
            default: None,
            limits: (value, value),
            follower: None,
        }
    }
}
