//! The payload with which to try a rule, when no game has fired it.

use oomph_format::{Field, Shape};
use serde_json::{Value, json};

/// A payload key that a rule reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// The key.
    pub key: String,
    /// A value to try: a number, text, a boolean or a 2D direction. `null` stands for the target.
    pub value: Value,
    /// For a number, the range over which it makes a difference.
    pub range: Option<(f64, f64)>,
}

fn add(inputs: &mut Vec<Input>, key: &str, value: Value, range: Option<(f64, f64)>) {
    match inputs.iter_mut().find(|input| input.key == key) {
        Some(known) => {
            let both = known.range.zip(range);
            known.range = both
                .map(|(a, b)| (a.0.min(b.0), a.1.max(b.1)))
                .or(known.range);
        }
        // Without a position of its own, a payload has its target's.
        None if key == "position" => {}
        None => inputs.push(Input {
            key: key.into(),
            value,
            range,
        }),
    }
}

fn bound(value: &Value) -> Option<&str> {
    let text = value.as_str()?;
    // A payload may stand in for a parameter, under its whole binding.
    text.strip_prefix("@signal.")
        .or(oomph::model::parameter_of(text).and(Some(text)))
}

/// Adds the keys that one value of a rule reads. `any` are the shapes that the value may have.
pub(crate) fn notice(inputs: &mut Vec<Input>, any: &[Shape], field: &Field, value: &Value) {
    let allows = |test: fn(&Shape) -> bool| any.iter().any(test);
    if let (Some(key), Some(points)) = (bound(&value["from"]), value["map"].as_array()) {
        let at: Vec<_> = points
            .iter()
            .filter_map(|point| point[0].as_f64())
            .collect();
        if let Some((first, last)) = at.first().zip(at.last()) {
            add(
                inputs,
                key,
                at[at.len() / 2].into(),
                Some((first.min(0.0), *last)),
            );
        }
    } else if allows(|it| matches!(it, Shape::Named("Condition", _))) {
        let tests = value.as_object().into_iter().flatten();
        for (key, test) in tests.filter(|(key, _)| *key != "group") {
            let (value, range) = meeting(test);
            add(inputs, key, value, range);
        }
    } else if let Some(key) = bound(value) {
        let (value, range) = if allows(|it| matches!(it, Shape::Number)) {
            let usual = field.good.map(|good| good.1);
            let usual = usual
                .or(field.default.as_ref().and_then(Value::as_f64))
                .unwrap_or(1.0);
            (usual.into(), Some(around(usual)))
        } else if allows(|it| matches!(it, Shape::Tuple(..))) {
            (json!([1, 0]), None)
        } else if allows(|it| matches!(it, Shape::Named("Color", _))) {
            ("#ffffff".into(), None)
        } else if field.name == "text" {
            (10.into(), Some((0.0, 100.0)))
        } else {
            (Value::Null, None)
        };
        add(inputs, key, value, range);
    } else if let Some(text) = value.as_str().filter(|_| field.name == "text") {
        for (key, _) in text
            .split('{')
            .skip(1)
            .filter_map(|rest| rest.split_once('}'))
        {
            add(inputs, key, 10.into(), Some((0.0, 100.0)));
        }
    }
}

fn around(number: f64) -> (f64, f64) {
    ((2.0 * number).min(0.0), (2.0 * number).max(1.0))
}

/// A value that passes one test of a `when`.
fn meeting(test: &Value) -> (Value, Option<(f64, f64)>) {
    let nudges = [
        ("at_least", 0.0),
        ("at_most", 0.0),
        ("above", 1.0),
        ("below", -1.0),
    ];
    let mut bounds = nudges.into_iter().filter_map(|(key, nudge)| {
        let bound = test[key].as_f64()?;
        Some(bound + nudge * (bound.abs() / 10.0).clamp(0.01, 1.0))
    });
    let value = bounds
        .next()
        .map_or_else(|| test.get(0).unwrap_or(test).clone(), Value::from);
    let range = value.as_f64().map(around);
    (value, range)
}
