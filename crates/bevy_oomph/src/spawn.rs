//! The `spawn` effect.

use bevy::prelude::*;
use oomph::Id;

use crate::entity_pool::EntityPool;
use crate::schedule::OomphSystems;
use crate::space::from_core;
use crate::{Oomph, OomphUpdate};

/// An entity made by a rule's `spawn`. Observe `On<Add, SpawnedScene>` to fill it. Oomph places it,
/// and despawns it when the effect ends.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct SpawnedScene {
    /// The rule's `scene`, as an asset path.
    pub path: String,
    /// The rule's `values`, in the core's terms: in 2D their y points down.
    pub values: oomph::frame::Arguments,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OomphUpdate, keep_spawns.in_set(OomphSystems::Tell));
}

fn keep_spawns(
    oomph: Res<Oomph>,
    mut kept: Local<EntityPool<Id, Vec3>>,
    mut transforms: Query<&mut Transform, With<SpawnedScene>>,
    mut commands: Commands,
) {
    for spawn in &oomph.frame().spawns {
        let position = from_core(spawn.space, spawn.position);
        let (entity, placed_at) = kept.keep(spawn.id, || {
            let mut transform = Transform::from_translation(position);
            match spawn
                .direction
                .map(|direction| from_core(spawn.space, direction))
            {
                Some(ahead) if spawn.space.is_3d() => transform.look_to(ahead, Vec3::Y),
                Some(ahead) => transform.rotate_z(ahead.truncate().to_angle()),
                None => {}
            }
            let scene = SpawnedScene {
                path: crate::rule_file::asset_path(&spawn.scene).into(),
                values: spawn.values.clone(),
            };
            #[cfg(feature = "render")]
            let scene = (scene, Visibility::default());
            (commands.spawn((scene, transform)).id(), position)
        });
        // By the difference, so that the game may move it too, and choose its z.
        let moved = position - std::mem::replace(placed_at, position);
        if moved != Vec3::ZERO
            && let Ok(mut transform) = transforms.get_mut(*entity)
        {
            transform.translation += moved;
        }
    }
    kept.end_frame(&mut commands);
}
