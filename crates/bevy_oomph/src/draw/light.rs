//! Light flashes in 3D. In 2D, where Bevy has no lights, they are glows among the quads.

use bevy::prelude::*;

use crate::draw::style::{OomphStyle, SeenLayers};
use crate::entity_pool::EntityPool;
use crate::schedule::OomphSystems;
use crate::space::color_of;
use crate::{Oomph, OomphUpdate};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OomphUpdate, keep_lights.in_set(OomphSystems::Show));
}

fn keep_lights(
    oomph: Res<Oomph>,
    style: Res<OomphStyle>,
    layers: SeenLayers,
    mut kept: Local<EntityPool>,
    mut commands: Commands,
) {
    for light in oomph
        .frame()
        .lights
        .iter()
        .filter(|light| light.space.is_3d())
    {
        let (entity, ()) = *kept.keep(light.id, || (commands.spawn(layers.all()).id(), ()));
        let lamp = PointLight {
            color: color_of(light.color),
            intensity: light.energy * style.lumens,
            range: light.radius,
            ..default()
        };
        commands
            .entity(entity)
            .try_insert((lamp, Transform::from_translation(light.position.into())));
    }
    kept.end_frame(&mut commands);
}
