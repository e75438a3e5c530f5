//! The `spawn` effect.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use oomph::Id;

use crate::plugin::Stage;
use crate::space::from_core;
use crate::{Oomph, OomphUpdate};

/// An entity made by a rule's `spawn`. Observe `On<Add, SpawnedScene>` to fill it. Oomph places it,
/// and despawns it when the effect ends.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct SpawnedScene {
    /// The rule's `scene`, as an asset path.
    pub path: String,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OomphUpdate, keep_spawns.in_set(Stage::Tell));
}

/// The entities that stand for things of a frame, by the ids of those.
pub(crate) struct Kept<K = Id, V = ()> {
    shown: HashMap<K, (Entity, V)>,
    earlier: HashMap<K, (Entity, V)>,
}

impl<K, V> Default for Kept<K, V> {
    fn default() -> Self {
        Self {
            shown: default(),
            earlier: default(),
        }
    }
}

impl<K: std::hash::Hash + Eq, V> Kept<K, V> {
    /// Keeps a thing's entity for this frame. `make` is called if it has none yet.
    pub fn keep(&mut self, key: K, make: impl FnOnce() -> (Entity, V)) -> &mut (Entity, V) {
        let earlier = self.earlier.remove(&key);
        self.shown
            .entry(key)
            .or_insert_with(|| earlier.unwrap_or_else(make))
    }

    /// Despawns the entities that were not kept.
    pub fn end_frame(&mut self, commands: &mut Commands) {
        for (_, (entity, _)) in self.earlier.drain() {
            commands.entity(entity).try_despawn();
        }
        std::mem::swap(&mut self.shown, &mut self.earlier);
    }
}

fn keep_spawns(
    oomph: Res<Oomph>,
    mut kept: Local<Kept<Id, Vec3>>,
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
