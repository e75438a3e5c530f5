//! Numbers that can follow the payload.

use oomph_format::{Data, Declared, Field, Name, Node, Reader, Record, Shape, declare};

use crate::event::{Datum, Payload};
use crate::math::lerp;

const PREFIX: &str = "@signal.";

/// A key of the payload, written `"@signal.key"`.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding(pub Name);

impl Binding {
    /// Whether this is text that is meant as a binding, well formed or not.
    pub(crate) fn is_meant(node: &Node) -> bool {
        node.text().is_some_and(|text| text.starts_with('@'))
    }
}

impl Declared for Binding {
    fn shape() -> Shape {
        Shape::Pattern(r"^@signal\.[\w-]+$")
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let Some(text) = node.text() else {
            return reader.expected(node, field, "a binding, such as \"@signal.damage\"");
        };
        let plain = |key: &str| {
            !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        };
        let fix = match text.strip_prefix(PREFIX) {
            Some(key) if plain(key) => return Some(Self(key.into())),
            Some(_) => "name one key; in place of arithmetic, use {\"from\": …, \"map\": …}".into(),
            None if text.parse::<f64>().is_ok() => format!("write {text:.40}, without quotes"),
            None => {
                let key = text.rsplit(['.', '@']).next().filter(|key| plain(key));
                format!("write \"{PREFIX}{:.40}\"", key.unwrap_or("damage"))
            }
        };
        reader.error(
            "bad-binding",
            node,
            format!("`{text:.100}` is not a payload binding"),
            fix,
        );
        None
    }
}

declare! {
    /// A number that follows a payload value.
    pub struct Curve {
        /// The payload value to follow.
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
    /// Straight from the payload.
    Bound(Binding),
    /// From the payload, through a curve.
    Curve(Box<Curve>),
    /// Anywhere between these.
    Random(f64, f64),
}

/// A number: a literal, a payload binding, a curve or a random range.
#[derive(Clone, Debug)]
pub struct Value {
    /// How it is found.
    pub formula: Formula,
    /// Its field's default, which stands in for a missing payload value.
    pub default: Option<f64>,
    limits: (f64, f64),
}

impl Value {
    /// The payload key that it follows.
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

    /// The most that it can be with this payload.
    pub(crate) fn most(&self, payload: &Payload) -> Option<f64> {
        match self.formula {
            Formula::Random(low, high) => Some(low.max(high)),
            _ => self
                .resolve(payload, &mut fastrand::Rng::with_seed(0))
                .or(self.default),
        }
    }

    /// `None` if the payload has no finite number for it.
    pub(crate) fn resolve(&self, payload: &Payload, rng: &mut fastrand::Rng) -> Option<f64> {
        let bound = |binding: &Binding| payload.get(&binding.0).and_then(Datum::number);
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
                let form = "a number, \"@signal.key\", {\"from\": …, \"map\": …} or {\"random\": [low, high]}";
                return reader.expected(node, field, form);
            }
        };
        Some(Self {
            formula,
            default: field.default.as_ref().and_then(|default| default.as_f64()),
            limits: field.limits.unwrap_or((-1e9, 1e9)),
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
        }
    }
}
