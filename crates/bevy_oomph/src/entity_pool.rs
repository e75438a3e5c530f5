//! Entities that last as long as something in the frame does.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use oomph::Id;

/// The entities that stand for things of a frame, by the ids of those.
pub(crate) struct EntityPool<K = Id, V = ()> {
    shown: HashMap<K, (Entity, V)>,
    earlier: HashMap<K, (Entity, V)>,
}

impl<K, V> Default for EntityPool<K, V> {
    fn default() -> Self {
        Self {
            shown: default(),
            earlier: default(),
        }
    }
}

impl<K: std::hash::Hash + Eq, V> EntityPool<K, V> {
    /// Keeps a thing's entity for this frame. `make` is called if it has none yet.
    pub fn keep(&mut self, key: K, make: impl FnOnce() -> (Entity, V)) -> &mut (Entity, V) {
        let earlier = self.earlier.remove(&key);
        self.shown
            .entry(key)
            .or_insert_with(|| earlier.unwrap_or_else(make))
    }

    /// Forgets the entities that the game has despawned, so that they are made anew.
    #[cfg(feature = "render")]
    pub fn forget(&mut self, is_gone: impl Fn(Entity) -> bool) {
        self.earlier.retain(|_, (entity, _)| !is_gone(*entity));
    }

    /// Despawns the entities that were not kept.
    pub fn end_frame(&mut self, commands: &mut Commands) {
        for (_, (entity, _)) in self.earlier.drain() {
            commands.entity(entity).try_despawn();
        }
        std::mem::swap(&mut self.shown, &mut self.earlier);
    }
}
