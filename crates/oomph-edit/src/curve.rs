//! Lists of numbers that are edited as a line through points.

use oomph_format::Field;
use serde_json::{Value, json};

/// A value's `map`, or a preset's `size_curve`.
#[derive(Clone, Debug)]
pub struct Curve {
    /// The way to its list from its subject.
    pub path: String,
    /// The path of the effect that it belongs to.
    pub effect: Option<String>,
    /// What to call it.
    pub label: String,
    /// The binding that a map follows. With none, the points are spread evenly and only their heights are written.
    pub from: Option<String>,
    /// Its list, as it is written or inherited.
    pub list: Value,
    /// The unit and the limits of its heights.
    pub field: Field,
}

impl Curve {
    /// For an interface in another language.
    pub fn to_json(&self) -> Value {
        json!({
            "path": self.path,
            "effect": self.effect.as_deref().unwrap_or_default(),
            "label": self.label,
            "from": self.from.as_deref().unwrap_or_default(),
            "list": self.list,
            "limits": self.field.limits.unwrap_or((-1e9, 1e9)),
            "good": self.field.good,
        })
    }
}
