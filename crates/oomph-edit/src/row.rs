//! One value that can be changed, with all that a control needs to show it.

use oomph_format::{Field, Unit};
use serde_json::{Value, json};

/// The control that suits a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Any number.
    Number,
    /// A whole number.
    Integer,
    /// On or off.
    Bool,
    /// One of the row's choices.
    Choice,
    /// Any text. The row's choices are suggestions.
    Text,
    /// A colour, as text.
    Color,
    /// Anything else, as its text in a file.
    Json,
}

/// One value of a [`Form`](crate::Form).
#[derive(Clone, Debug)]
pub struct Row {
    /// The way to it from its subject, such as `effect/2/trauma`.
    pub path: String,
    /// The path and the type of the effect that it belongs to.
    pub effect: Option<(String, String)>,
    /// What to call it.
    pub label: String,
    /// Its control.
    pub kind: Kind,
    /// What is written, or else the default, which may be `null`.
    pub value: Value,
    /// Its value on disk.
    pub saved: Value,
    /// Its value if its key is taken away, where it can be.
    pub default: Option<Value>,
    /// Whether it is seldom needed, and can wait behind a "more".
    pub minor: bool,
    /// Whether a curve may stand in its place.
    pub can_follow: bool,
    /// Its unit, limits, good range and description.
    pub field: Field,
    /// What it can be.
    pub choices: Vec<String>,
}

impl Row {
    pub(crate) fn has_changed(&self) -> bool {
        self.value.as_f64() != self.saved.as_f64()
            || (!self.value.is_number() && self.value != self.saved)
    }

    /// The ends of a slider. Limits are often thousands of times what is useful.
    pub fn range(&self) -> (f64, f64) {
        let (least, most) = self.field.limits.unwrap_or((-1e9, 1e9));
        let usual = match self.field.unit {
            Some(Unit::Seconds) => 0.25,
            Some(
                Unit::Frames | Unit::Pixels | Unit::Degrees | Unit::Decibels | Unit::Semitones,
            ) => 10.0,
            Some(Unit::PixelsPerSecond | Unit::DegreesPerSecond | Unit::PixelsPerSecondSquared) => {
                100.0
            }
            _ => 1.0,
        };
        let good = self.field.good.map(|(low, high)| low.abs().max(high.abs()));
        let known = [&self.value, &self.saved].into_iter().chain(&self.default);
        let sizes = known.filter_map(Value::as_f64).map(f64::abs);
        let reach = 2.0 * sizes.fold(good.unwrap_or(usual), f64::max);
        let decade = 10_f64.powf(reach.log10().floor());
        let reach = (reach / decade).ceil() * decade;
        if most - least <= 2.0 * reach || least > reach {
            return (least, most);
        }
        (least.max(-reach), most.min(reach))
    }

    /// A round step, of which the range holds some hundreds.
    pub fn step(&self) -> f64 {
        let (least, most) = self.range();
        if self.kind == Kind::Integer || self.field.unit == Some(Unit::Frames) {
            return 1.0;
        }
        10_f64
            .powi(((most - least) / 90.0).log10().floor() as i32)
            .clamp(1e-4, 10.0)
    }

    /// Godot takes some of CSS's names for other colours, and lacks its functions.
    fn shown(&self, value: &Value) -> Value {
        let text = value.as_str().filter(|_| self.kind == Kind::Color);
        match text.and_then(oomph::Color::parse) {
            Some(color) if color.a < 1.0 => {
                format!("{color}{:02x}", (color.a * 255.0).round() as u8).into()
            }
            Some(color) => color.to_string().into(),
            None => value.clone(),
        }
    }

    /// For an interface in another language.
    pub fn to_json(&self) -> Value {
        json!({
            "path": self.path,
            "effect": self.effect.as_ref().map_or("", |it| &it.0),
            "type": self.effect.as_ref().map_or("", |it| &it.1),
            "label": self.label,
            "kind": format!("{:?}", self.kind).to_lowercase(),
            "value": self.shown(&self.value),
            "saved": self.shown(&self.saved),
            "optional": self.default.is_some(),
            "default": self.default.as_ref().map(|it| self.shown(it)),
            "minor": self.minor,
            "can_follow": self.can_follow,
            "doc": self.field.doc,
            "unit": self.field.unit.map_or("", Unit::symbol),
            "limits": self.field.limits.unwrap_or((-1e9, 1e9)),
            "good": self.field.good,
            "range": self.range(),
            "step": self.step(),
            "choices": self.choices,
        })
    }
}
