//! Which entities are coloured, and which are blinked out.

use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use crate::scene::Tree;
use crate::schedule::OomphSystems;
use crate::space::entity_of;
use crate::{Oomph, OomphUpdate};

/// The colours over one sprite or mesh. Each alpha is a strength.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Paint {
    pub flash: oomph::Color,
    pub emission: f32,
    pub tint: oomph::Color,
}

/// This frame's paint on each part of each target.
#[derive(Resource, Default)]
pub(super) struct Paints(pub EntityHashMap<Paint>);

/// Hidden from culling until the next frame starts.
#[derive(Resource, Default)]
pub(super) struct Blinked(Vec<Entity>);

pub(super) fn plugin(app: &mut App) {
    let blink = blink
        .after(VisibilitySystems::VisibilityPropagate)
        .before(VisibilitySystems::CheckVisibility);
    app.init_resource::<Paints>()
        .init_resource::<Blinked>()
        .add_systems(OomphUpdate, gather_paints.in_set(OomphSystems::Show))
        .add_systems(PostUpdate, blink)
        .add_systems(First, unblink);
}

pub(super) fn gather_paints(oomph: Res<Oomph>, tree: Tree, mut paints: ResMut<Paints>) {
    paints.0.clear();
    for look in oomph
        .frame()
        .looks
        .iter()
        .map(|it| it.flattened())
        .filter(|it| it.is_colored())
    {
        let Some(target) = entity_of(look.target) else {
            continue;
        };
        // A part may be a target too.
        tree.walk(target, &mut |part| {
            let paint = paints.0.entry(part).or_default();
            if look.flash.a > paint.flash.a {
                (paint.flash, paint.emission) = (look.flash, look.emission);
            }
            if look.tint.a > paint.tint.a {
                paint.tint = look.tint;
            }
        });
    }
}

pub(super) fn blink(
    oomph: Res<Oomph>,
    tree: Tree,
    meshes: Query<(), Or<(With<Mesh2d>, With<Mesh3d>)>>,
    mut blinked: ResMut<Blinked>,
    mut shown: Query<&mut InheritedVisibility>,
) {
    for look in oomph
        .frame()
        .looks
        .iter()
        .filter(|it| it.hidden || it.opacity < 0.5)
    {
        let Some(target) = entity_of(look.target) else {
            continue;
        };
        tree.walk(target, &mut |part| {
            // A mesh's material may be shared, and so cannot fade.
            if (look.hidden || meshes.contains(part))
                && shown
                    .get_mut(part)
                    .is_ok_and(|mut shown| shown.set_if_neq(InheritedVisibility::HIDDEN))
            {
                blinked.0.push(part);
            }
        });
    }
}

fn unblink(
    mut blinked: ResMut<Blinked>,
    mut shown: Query<&mut InheritedVisibility, Allow<Disabled>>,
) {
    for part in blinked.0.drain(..) {
        if let Ok(mut shown) = shown.get_mut(part) {
            *shown = InheritedVisibility::VISIBLE;
        }
    }
}
