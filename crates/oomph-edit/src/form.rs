//! A subject as rows, from what is written and from its declaration.

use oomph::model::{RuleSet, Timing};
use oomph_format::{Field, Record, Shape};
use serde_json::{Map, Value};

use crate::inputs::{self, Input};
use crate::json::{self, join};
use crate::{Curve, Kind, Row, Subject, metres};

/// Keys of which an object may have only one.
const RIVALS: [[&str; 2]; 2] = [["duration_s", "frames"], ["trauma", "magnitude"]];

/// All that can be changed in one subject.
#[derive(Clone, Debug, Default)]
pub struct Form {
    /// Its values, in the order declared, each effect's together.
    pub rows: Vec<Row>,
    /// The payload that it reads, with values to try it with.
    pub inputs: Vec<Input>,
    /// Those of its lists that are lines through points.
    pub curves: Vec<Curve>,
    /// The defaults that stand in for whole lists and objects, by path.
    unwritten: Map<String, Value>,
}

/// Where a walk is.
#[derive(Clone)]
struct Spot<'a> {
    set: &'a RuleSet,
    path: String,
    label: String,
    effect: Option<(String, String)>,
    field: Field,
    default: Option<Value>,
    minor: bool,
    in_metres: bool,
}

impl Spot<'_> {
    fn part(&self, step: impl ToString, label: &str) -> Self {
        Self {
            path: join(&self.path, step),
            label: format!("{} {label}", self.label).trim().into(),
            default: None,
            ..self.clone()
        }
    }
}

/// The plain shapes that a shape allows.
pub(crate) fn alternatives(shape: &Shape) -> Vec<Shape> {
    match shape {
        Shape::Named("Color" | "Condition", _) => vec![shape.clone()],
        Shape::Named(_, inner) => alternatives(&inner()),
        Shape::AnyOf(any) => any.iter().flat_map(alternatives).collect(),
        _ => vec![shape.clone()],
    }
}

fn fits(shape: &Shape, value: &Value) -> bool {
    match (shape, value) {
        (_, Value::Null)
        | (Shape::Bool, Value::Bool(_))
        | (Shape::Number | Shape::Integer, Value::Number(_))
        | (Shape::Text | Shape::Pattern(_), Value::String(_))
        | (Shape::List(_), Value::Array(_))
        | (Shape::Map(_) | Shape::Tagged(..) | Shape::Named("Condition", _), Value::Object(_)) => {
            true
        }
        (Shape::Named("Color", _), Value::String(text)) => !text.starts_with('@'),
        (Shape::Choice(names), _) => names.iter().any(|(name, _)| value == name),
        (Shape::Tuple(_, length), Value::Array(items)) => items.len() == *length,
        (Shape::Record(fields), Value::Object(entries)) => entries
            .keys()
            .all(|key| fields.iter().any(|it| it.name == *key)),
        _ => false,
    }
}

impl Form {
    pub(crate) fn of(subject: &Subject, set: &RuleSet) -> Option<Self> {
        let value = subject.value(set)?;
        let spot = Spot {
            set,
            path: String::new(),
            label: String::new(),
            effect: None,
            field: Field::new::<f64>("", ""),
            default: Some(subject.inherited(set, &value)),
            minor: false,
            in_metres: subject.section == "movement" && metres::is_in_metres(&value),
        };
        let mut form = Self::default();
        form.walk(&subject.shape()?, &value, spot);
        form.rows.sort_by_key(|row| row.effect.is_some());
        Some(form)
    }

    /// The row with this path.
    pub fn row(&self, path: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.path == path)
    }

    pub(crate) fn compare(&mut self, saved: &Self) {
        for row in &mut self.rows {
            if let Some(saved) = saved.row(&row.path).filter(|it| it.effect == row.effect) {
                row.saved = saved.value.clone();
            }
        }
    }

    /// What to write at `unwritten` so that `path`, which is within it, holds `value`.
    pub(crate) fn whole(&self, unwritten: &str, path: &str, value: Value) -> Value {
        let mut whole = self.unwritten.get(unwritten).cloned().unwrap_or_default();
        let mut part = &mut whole;
        for step in json::steps(path[unwritten.len()..].trim_start_matches('/')) {
            part = match step.parse::<usize>().ok().filter(|_| part.is_array()) {
                Some(index) => &mut part[index],
                None => &mut part[step],
            };
        }
        *part = value;
        whole
    }

    fn push(&mut self, kind: Kind, value: &Value, spot: Spot<'_>, choices: Vec<String>) {
        let shown = |value: &Value| match kind {
            Kind::Json if !value.is_null() => json::written(value).into(),
            _ => value.clone(),
        };
        self.rows.push(Row {
            path: spot.path,
            effect: spot.effect,
            label: spot.label,
            kind,
            value: shown(value),
            saved: shown(value),
            default: spot.default.as_ref().map(shown),
            minor: spot.minor,
            can_follow: false,
            field: spot.field,
            choices,
        });
    }

    fn walk(&mut self, shape: &Shape, value: &Value, spot: Spot<'_>) {
        let any = alternatives(shape);
        // A move that is written as `true` has its sliders all the same.
        if let ([Shape::Record(fields), Shape::Bool], Value::Bool(enabled)) = (&any[..], value) {
            let long = serde_json::json!({ "enabled": enabled });
            self.unwritten.insert(spot.path.clone(), long.clone());
            return self.record(
                fields,
                &long,
                &Spot {
                    minor: !enabled,
                    ..spot
                },
            );
        }
        inputs::notice(&mut self.inputs, &any, &spot.field, value);
        match (any.iter().find(|shape| fits(shape, value)), value) {
            (Some(Shape::Bool), _) => self.push(Kind::Bool, value, spot, Vec::new()),
            (Some(Shape::Number), _) => {
                self.push(Kind::Number, value, spot, Vec::new());
                let is_curve = |it: &Shape| matches!(it, Shape::Record(keys) if keys.iter().any(|it| it.name == "map"));
                if let Some(row) = self.rows.last_mut() {
                    row.can_follow = any.iter().any(is_curve);
                }
            }
            (Some(Shape::Integer), _) => self.push(Kind::Integer, value, spot, Vec::new()),
            (Some(Shape::Named("Color", _)), _) => self.push(Kind::Color, value, spot, Vec::new()),
            (Some(Shape::Choice(names)), _) => {
                let kind = if any.len() == 1 {
                    Kind::Choice
                } else {
                    Kind::Text
                };
                self.push(
                    kind,
                    value,
                    spot,
                    names.iter().map(|it| it.0.into()).collect(),
                );
            }
            (Some(Shape::Text | Shape::Pattern(_)), _) => {
                let names = suggestions(&spot.field.name, spot.set);
                self.push(Kind::Text, value, spot, names);
            }
            (Some(Shape::Named("Condition", _)), _) => self.condition(value, spot),
            (Some(Shape::Record(_)), Value::Object(curve)) if curve.contains_key("map") => {
                self.curve(value, spot);
            }
            (Some(Shape::Record(_)), Value::Object(one)) if one.contains_key("random") => {
                let spot = spot.part("random", "");
                for (index, end) in ["from", "to"].into_iter().enumerate() {
                    self.walk(&Shape::Number, &one["random"][index], spot.part(index, end));
                }
            }
            (Some(Shape::Record(fields)), Value::Object(_)) => self.record(fields, value, &spot),
            (Some(Shape::Tagged(tag, variants)), Value::Object(_)) => {
                let own = value[*tag]
                    .as_str()
                    .and_then(|name| spot.set.user_kinds.get(name));
                let own = own
                    .filter(|_| spot.field.name == "effect")
                    .map(|it| it.variant());
                if let Some(variant) = own
                    .iter()
                    .chain(variants)
                    .find(|it| value[*tag] == it.name.as_str())
                {
                    self.tagged(variant, value, spot);
                }
            }
            (Some(Shape::Tuple(item, _)), Value::Array(items)) => {
                let is_range = any.iter().any(|it| matches!(it, Shape::Number));
                let names: &[&str] = if is_range {
                    &["from", "to"]
                } else {
                    &["x", "y", "z"]
                };
                for (index, value) in items.iter().enumerate() {
                    self.walk(
                        item,
                        value,
                        spot.part(index, names.get(index).unwrap_or(&"")),
                    );
                }
            }
            (Some(Shape::List(item)), Value::Array(items)) if !items.is_empty() => {
                for (index, value) in items.iter().enumerate() {
                    self.walk(item, value, spot.part(index, &(index + 1).to_string()));
                }
            }
            (Some(Shape::Map(item)), Value::Object(entries)) if !entries.is_empty() => {
                for (key, value) in entries {
                    self.walk(item, value, spot.part(key, key));
                }
            }
            _ if spot.path == "effect" => {}
            _ => self.push(Kind::Json, value, spot, Vec::new()),
        }
    }

    fn record(&mut self, fields: &[Field], object: &Value, spot: &Spot<'_>) {
        for field in fields {
            let field = &if spot.in_metres {
                metres::converted(field)
            } else {
                field.clone()
            };
            let name = field.name.as_str();
            let written = object.get(name).filter(|it| !it.is_null());
            let rivals = RIVALS.iter().find(|pair| pair.contains(&name));
            if written.is_none()
                && rivals
                    .into_iter()
                    .flatten()
                    .any(|it| !object[*it].is_null())
            {
                continue;
            }
            let inherited = spot.default.as_ref().and_then(|it| it.get(name));
            let default = inherited
                .or(field.default.as_ref())
                .cloned()
                .unwrap_or_default();
            let is_shared = spot.effect.is_some() && Timing::keys().any(|key| key == field.name);
            let is_rare = (default.is_null() && field.name != "trauma")
                || (is_shared && field.name != "duration_s");
            let mut inner = spot.part(name, name);
            if written.is_none() && !default.is_null() {
                self.unwritten.insert(inner.path.clone(), default.clone());
            }
            inner.minor = written.is_none() && (spot.minor || is_rare);
            inner.default = (!field.required).then(|| default.clone());
            inner.field = field.clone();
            if name == "size_curve" {
                self.size_curve(fields, object, spot, &inner);
            }
            self.walk(&(field.shape)(), written.unwrap_or(&default), inner);
        }
    }

    fn tagged(&mut self, variant: &oomph_format::Variant, object: &Value, mut spot: Spot<'_>) {
        let is_effect = spot.field.name == "effect";
        if is_effect {
            spot.effect = Some((spot.path.clone(), variant.name.to_string()));
            spot.label.clear();
        }
        spot.default = None;
        self.record(&variant.fields, object, &spot);
        if is_effect {
            let doc =
                "The whole effect. Here a number can become a binding, a curve or a random range.";
            spot.field = Field::new::<f64>("", doc);
            (spot.label, spot.minor) = ("as text".into(), true);
            self.push(Kind::Json, object, spot, Vec::new());
        }
    }

    fn add_curve(&mut self, from: Option<&str>, list: &Value, path: String, spot: &Spot<'_>) {
        self.curves.push(Curve {
            path,
            effect: spot.effect.as_ref().map(|it| it.0.clone()),
            label: spot.label.clone(),
            from: from.map(String::from),
            list: list.clone(),
            field: spot.field.clone(),
        });
    }

    /// A preset with no curve goes straight to its `end_size`, and one of layers has no particles of its own.
    fn size_curve(&mut self, fields: &[Field], preset: &Value, outer: &Spot<'_>, spot: &Spot<'_>) {
        let of = |key: &str| {
            let declared = || fields.iter().find(|it| it.name == key)?.default.as_ref();
            let found = preset
                .get(key)
                .or(outer.default.as_ref().and_then(|it| it.get(key)));
            found
                .or_else(declared)
                .filter(|it| it.as_array().is_none_or(|it| !it.is_empty()))
                .cloned()
        };
        if of("layers").is_none() {
            let list = of("size_curve").unwrap_or_else(|| serde_json::json!([1, of("end_size")]));
            self.add_curve(None, &list, spot.path.clone(), spot);
        }
    }

    fn curve(&mut self, curve: &Value, spot: Spot<'_>) {
        self.add_curve(
            curve["from"].as_str(),
            &curve["map"],
            join(&spot.path, "map"),
            &spot,
        );
        let key = curve["from"]
            .as_str()
            .and_then(|it| it.strip_prefix("@signal."));
        let (key, map) = (key.unwrap_or_default(), spot.part("map", ""));
        for (index, point) in curve["map"].as_array().into_iter().flatten().enumerate() {
            let at = format!("at {key} {}", json::written(&point[0]));
            self.push(
                Kind::Number,
                &point[1],
                map.part(index, "").part(1, &at),
                Vec::new(),
            );
        }
        for (index, point) in curve["map"].as_array().into_iter().flatten().enumerate() {
            let mut input = map.part(index, "").part(0, &format!("point {}", index + 1));
            input.field =
                Field::new::<f64>("", &format!("The `{key}` at this point of the curve."));
            input.minor = true;
            self.push(Kind::Number, &point[0], input, Vec::new());
        }
    }

    fn condition(&mut self, condition: &Value, spot: Spot<'_>) {
        for (key, test) in condition.as_object().into_iter().flatten() {
            let spot = spot.part(key, key);
            let bounds = test.as_object().into_iter().flatten();
            for (name, bound) in bounds.filter(|(_, bound)| bound.is_number()) {
                self.push(Kind::Number, bound, spot.part(name, name), Vec::new());
            }
            if test.is_number() {
                self.push(Kind::Number, test, spot, Vec::new());
            }
        }
        self.push(Kind::Json, condition, spot, Vec::new());
    }
}

fn suggestions(key: &str, set: &RuleSet) -> Vec<String> {
    match key {
        "cue" => set.sound.cues().map(|(name, _)| name.to_string()).collect(),
        "preset" | "extends" => set.particles.keys().map(ToString::to_string).collect(),
        "rule" => set.rules.keys().map(ToString::to_string).collect(),
        _ => Vec::new(),
    }
}
