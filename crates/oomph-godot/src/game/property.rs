//! The `property` effect.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use oomph::frame::PropertyValue;
use oomph::{Id, Name};

use crate::convert::color;
use crate::outbox::{Complaint, Outbox};
use crate::target;

pub(super) fn set(target: Id, name: Name, value: PropertyValue, outbox: &mut Outbox) {
    outbox.try_after(move || {
        let Some(mut node) = target::find(target) else { return Ok(()); };
        let path = NodePath::from(name.as_str());
        let present = node.get_indexed(&path);
        let value = match (value, present.get_type()) {
            (PropertyValue::Number(number), VariantType::INT) => (number.round() as i64).to_variant(),
            (PropertyValue::Number(number), VariantType::FLOAT) => number.to_variant(),
            (PropertyValue::Number(number), VariantType::VECTOR2) => Vector2::splat(number as f32).to_variant(),
            (PropertyValue::Number(number), VariantType::VECTOR3) => Vector3::splat(number as f32).to_variant(),
            (PropertyValue::Color(to), VariantType::COLOR) => color(to).to_variant(),
            (PropertyValue::Number(number), VariantType::NIL) if is_uniform(&node, &name) => number.to_variant(),
            (PropertyValue::Color(to), VariantType::NIL) if is_uniform(&node, &name) => color(to).to_variant(),
            _ => {
                let advice = format!(
                    "`{}` has no property `{name}` of that type to animate. Write it as the inspector's \
                     Copy Property Path gives it, with `:` before a part, as in `modulate:a`.",
                    node.get_name()
                );
                return Err(Complaint(format!("property {name}"), advice));
            }
        };
        node.set_indexed(&path, &value); Ok(())
    });
}

/// A shader parameter reads as null until it is first set.
fn is_uniform(node: &Gd<Node>, name: &str) -> bool {
    let Some((material, parameter)) = name.split_once(":shader_parameter/") else {
        return false;
    };
    let shader = node
        .get_indexed(material)
        .try_to::<Gd<ShaderMaterial>>()
        .ok()
        .and_then(|it| it.get_shader());
    shader.is_some_and(|shader| {
        let uniforms = shader.get_shader_uniform_list();
        uniforms
            .iter_shared()
            .any(|uniform| uniform.call("get", vslice!["name"]).to_string() == parameter)
    })
}
