//! The `property` effect, through reflection.

use bevy::color::{Color, LinearRgba, Srgba};
use bevy::prelude::*;
use bevy::reflect::PartialReflect;
use oomph::frame::PropertyValue;

use crate::Oomph;
use crate::space::color_of;

/// Writes a field that is named as `Component.field.field`.
pub(crate) fn set(
    entity: Entity,
    name: oomph::Name,
    value: PropertyValue,
) -> impl FnOnce(&mut World) + Send {
    move |world| {
        if let Err(cause) = write(world, entity, &name, value) {
            let message = format!("the property `{name:.100}` cannot be set: {cause}");
            world.resource_mut::<Oomph>().warn_once(message);
        }
    }
}

fn write(
    world: &mut World,
    entity: Entity,
    name: &str,
    value: PropertyValue,
) -> Result<(), String> {
    let (owner, path) = name.split_once('.').unwrap_or((name, ""));
    let registry = world.resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let registered = registry
        .get_with_short_type_path(owner)
        .or_else(|| registry.get_with_type_path(owner));
    let reflected = registered
        .and_then(|it| it.data::<ReflectComponent>())
        .ok_or_else(|| {
            format!("`{owner:.100}` is no reflected component. Write it as in `Transform.scale.x`.")
        })?;
    let id = reflected.register_component(world);
    // Reflection panics on these, even if no entity has one.
    if world
        .components()
        .get_info(id)
        .is_some_and(|info| !info.mutable())
    {
        return Err(format!("`{owner}` is immutable. Name another component."));
    }
    // An observer of an earlier command may have despawned it.
    let Ok(mut entity) = world.get_entity_mut(entity) else {
        return Ok(());
    };
    let mut component = (reflected.reflect_mut(&mut entity)).ok_or_else(|| {
        format!("its target has no `{owner}`. Give the effect the `target` that has.")
    })?;
    let field = component
        .reflect_path_mut(path)
        .map_err(|cause| cause.to_string())?;
    assign(field, value).ok_or_else(|| {
        format!(
            "it is a `{}`, which this value does not fit.",
            field.reflect_short_type_path()
        )
    })
}

#[deny(clippy::wildcard_enum_match_arm)]
fn assign(field: &mut dyn PartialReflect, value: PropertyValue) -> Option<()> {
    macro_rules! try_as {
        ($($type:ty = $value:expr),*) => {{$(
            if let Some(field) = field.try_downcast_mut::<$type>() {
                *field = $value;
                return Some(());
            }
        )*}};
    }
    match value {
        PropertyValue::Number(number) => {
            let (short, whole) = (number as f32, number.round());
            try_as!(
                f32 = short,
                f64 = number,
                Vec2 = Vec2::splat(short),
                Vec3 = Vec3::splat(short),
                i32 = whole as i32,
                u32 = whole as u32,
                usize = whole as usize,
                bool = number >= 0.5
            );
        }
        PropertyValue::Color(color) => {
            let color = color_of(color);
            try_as!(
                Color = color,
                Srgba = color.into(),
                LinearRgba = color.into()
            );
        }
        _ => {}
    }
    None
}
