//! Parameters, as scripts and scenes set them.

pub mod bindings;
mod node;
pub mod setter;

use godot::prelude::*;
use oomph::{Id, Name, ParameterChange};

use crate::convert::Optional;
use crate::{hub, target};

/// The target that a call names, if it names one. The error is for one that is freed or no node, which
/// has been warned of.
pub fn owner(name: &Name, given: &Optional) -> Result<Option<Id>, ()> {
    let node = given.node();
    if node.is_none() && given.0.get_type() != VariantType::NIL && !is_null_object(&given.0) {
        let name = name.clone();
        hub::soon(move |hub| hub.warn_of_parameter_target(&name));
        return Err(());
    }
    Ok(node.as_ref().map(target::id))
}

/// As a typed variable that holds no node is.
fn is_null_object(value: &Variant) -> bool {
    value.get_type() == VariantType::OBJECT && value.object_id_unchecked().is_none()
}

/// Sets a parameter, or with no value clears it.
pub fn change(name: Name, value: Option<f64>, owner: Option<Id>, tick: Option<u64>) {
    let mut change = ParameterChange::clear(name);
    (change.value, change.target, change.tick) = (value, owner.map(Into::into), tick);
    hub::soon(move |hub| hub.change_parameter(&change));
}
