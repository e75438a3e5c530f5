//! The values that rules hand to a game's own code, as Godot's.

use godot::prelude::*;
use oomph::frame::Argument;
use oomph::{Datum, Handle};

use crate::convert::{color, vector3};
use crate::{resources, target};

/// The dictionary that an event was fired with.
pub type Payloads<'a> = &'a dyn Fn(Handle) -> Option<VarDictionary>;

/// `null` if there is none. One from the payload is that very value, whatever its type.
pub fn variant(argument: &Argument, payload: Option<VarDictionary>) -> Variant {
    let fired = argument
        .key
        .as_ref()
        .and_then(|key| payload?.get(key.as_str()));
    let value = fired.unwrap_or_else(|| match &argument.value {
        Some(Datum::Number(number)) => number.to_variant(),
        Some(Datum::Integer(integer)) => integer.to_variant(),
        Some(Datum::Bool(value)) => value.to_variant(),
        Some(Datum::Text(text)) => text.as_str().to_variant(),
        Some(Datum::Vector2(point)) => Vector2::from_array(*point).to_variant(),
        Some(Datum::Vector3(point)) => vector3(*point).to_variant(),
        Some(Datum::Color(value)) => color(*value).to_variant(),
        Some(Datum::Body(body)) => target::find(body.id).to_variant(),
        _ => Variant::nil(),
    });
    match value.get_type() {
        VariantType::OBJECT if !value.booleanize() => Variant::nil(),
        VariantType::STRING if argument.is_file => resources::load(&value.to_string()).to_variant(),
        _ => value,
    }
}

/// The key that an argument should come from, if the payload lacks it.
pub fn lacking<'a>(argument: &'a Argument, payload: Option<&VarDictionary>) -> Option<&'a str> {
    let key = argument.key.as_deref()?;
    (argument.value.is_none() && payload.is_none_or(|it| !it.contains_key(key))).then_some(key)
}
