//! After-images.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::mesh::MeshTag;
#[cfg(feature = "3d")]
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use oomph::Id;

use crate::draw::look::Paint;
use crate::draw::overlay::{self, MeshCopies, MeshCopy};
use crate::draw::overlay_material::Kind;
use crate::entity_pool::EntityPool;
use crate::scene::Scene;
use crate::schedule::OomphSystems;
use crate::space::entity_of;
use crate::{Oomph, OomphUpdate};

/// In 2D, how far an after-image lies behind its target.
const BEHIND: f32 = 1e-3;
/// In 3D it is a little smaller, so that it is hidden inside a target that has not moved.
const INSIDE: f32 = 0.97;

pub(super) fn plugin(app: &mut App) {
    #[cfg(feature = "2d")]
    app.add_systems(
        OomphUpdate,
        (
            mesh_ghosts::<Mesh2d>,
            sprite_ghosts.after(super::look::gather_paints),
        )
            .in_set(OomphSystems::Show),
    );
    #[cfg(feature = "3d")]
    app.add_systems(
        OomphUpdate,
        mesh_ghosts::<Mesh3d>.in_set(OomphSystems::Show),
    );
}

/// Each after-image is an entity, with a child for each part of its target.
#[derive(SystemParam)]
struct Ghosts<'w, 's> {
    oomph: Res<'w, Oomph>,
    scene: Scene<'w, 's>,
    shown: Query<'w, 's, &'static InheritedVisibility>,
    kept: Local<'s, EntityPool<Id, Vec<Entity>>>,
    commands: Commands<'w, 's>,
}

impl Ghosts<'_, '_> {
    /// `copy` makes the double of one part of a new after-image, and `color` colours any double.
    fn keep(
        &mut self,
        mut copy: impl FnMut(Entity, Entity, &mut Commands) -> Option<Entity>,
        mut color: impl FnMut(Entity, oomph::Color, &mut Commands),
    ) {
        let Self {
            oomph,
            scene,
            shown,
            kept,
            commands,
        } = self;
        for ghost in &oomph.frame().ghosts {
            let Some(target) = entity_of(ghost.target) else {
                continue;
            };
            let (_, doubles) = kept.keep(ghost.id, || {
                let centre = scene.pose(target).unwrap_or_default().translation();
                let aside = match scene.tree.space(target).is_3d() {
                    true => Transform::from_translation(centre * (1.0 - INSIDE))
                        .with_scale(Vec3::splat(INSIDE)),
                    false => Transform::from_xyz(0.0, 0.0, -BEHIND),
                };
                let root = commands.spawn((aside, Visibility::default())).id();
                let mut doubles = Vec::new();
                scene.tree.walk(target, &mut |part| {
                    if shown.get(part).is_ok_and(|shown| shown.get())
                        && scene.is_in_range(part)
                        && let Some(pose) = scene.pose(part)
                        && let Some(double) = copy(part, root, commands)
                    {
                        commands
                            .entity(double)
                            .insert((pose.compute_transform(), ChildOf(root)));
                        doubles.push(double);
                    }
                });
                (root, doubles)
            });
            doubles
                .iter()
                .for_each(|double| color(*double, ghost.color, commands));
        }
        kept.end_frame(commands);
    }
}

fn mesh_ghosts<K: Kind<Materials: 'static>>(
    mut ghosts: Ghosts,
    mut doubles: MeshCopies<K>,
    skins: Query<&SkinnedMesh>,
    #[cfg(feature = "3d")] morphed: Query<(), With<MeshMorphWeights>>,
    scene: Scene,
) {
    ghosts.keep(
        |part, root, commands| {
            let double = commands.spawn((doubles.bundle(part)?, MeshTag(0))).id();
            #[cfg(feature = "3d")]
            if morphed.contains(part) {
                commands.entity(double).insert(overlay::unmorphed());
            }
            if let Ok(skin) = skins.get(part) {
                let frozen = |joint: &Entity| {
                    let pose = scene.pose(*joint).unwrap_or_default();
                    commands
                        .spawn((MeshCopy, pose.compute_transform(), ChildOf(root)))
                        .id()
                };
                let joints = skin.joints.iter().map(frozen).collect();
                commands.entity(double).insert((
                    SkinnedMesh {
                        joints,
                        ..skin.clone()
                    },
                    NoFrustumCulling,
                ));
            }
            Some(double)
        },
        |double, flash, commands| {
            commands
                .entity(double)
                .try_insert(overlay::tag(&Paint { flash, ..default() }));
        },
    );
}

#[cfg(feature = "2d")]
fn sprite_ghosts(
    mut ghosts: Ghosts,
    sprites: Query<(
        &Sprite,
        &bevy::sprite::Anchor,
        Option<&bevy::camera::visibility::RenderLayers>,
    )>,
    mut paints: ResMut<super::look::Paints>,
) {
    ghosts.keep(
        |part, _, commands| {
            let (sprite, anchor, layers) = sprites.get(part).ok()?;
            Some(
                commands
                    .spawn((
                        MeshCopy,
                        sprite.clone(),
                        *anchor,
                        layers.cloned().unwrap_or_default(),
                    ))
                    .id(),
            )
        },
        |double, color, commands| {
            paints.0.insert(
                double,
                Paint {
                    flash: oomph::Color { a: 1.0, ..color },
                    ..default()
                },
            );
            commands.queue(move |world: &mut World| {
                if let Some(mut sprite) = world.get_mut::<Sprite>(double) {
                    sprite.color.set_alpha(color.a);
                }
            });
        },
    );
}
