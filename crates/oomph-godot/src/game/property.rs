//! Setting a node's properties: the `property` effect, and the `values` of a `spawn`.

use godot::classes::ShaderMaterial;
use godot::global::type_string;
use godot::prelude::*;
use oomph::frame::PropertyValue;
use oomph::{Id, Name};

use crate::convert::color;
use crate::outbox::{Complaint, Outbox};
use crate::{engine, target};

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

/// A value as a property takes it, or else why it cannot. Godot would set a wrong one as 0.
pub(super) fn fitted(node: &Gd<Node>, path: &str, value: Variant) -> Result<Variant, String> {
    let name = path.split(':').next().unwrap_or_default();
    let declared = node
        .get_property_list()
        .iter_shared()
        .find(|it| it.get_or_nil("name").to_string() == name);
    let declared = declared.ok_or("its root has no such property. Add a `var` to its script.")?;
    let wanted = match name == path {
        true => VariantType::from_ord(declared.get_or_nil("type").try_to().unwrap_or_default()),
        false => node.get_indexed(path).get_type(),
    };
    let is_number = matches!(value.get_type(), VariantType::INT | VariantType::FLOAT);
    let number = || value.try_to_relaxed::<f32>().unwrap_or_default();
    match wanted {
        VariantType::VECTOR2 if is_number => Ok(Vector2::splat(number()).to_variant()),
        VariantType::VECTOR3 if is_number => Ok(Vector3::splat(number()).to_variant()),
        _ if wanted == VariantType::NIL || engine::converts(value.get_type(), wanted) => Ok(value),
        _ => {
            let [wanted, given] = [wanted, value.get_type()].map(|it| type_string(it.ord().into()));
            Err(format!(
                "its type is {wanted}, and the value's is {given}. Give it a value of its own type."
            ))
        }
    }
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
