//! The stamped events that have been played.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::effect::instance::Cause;
use crate::event::{Event, Stamp, TICKS_REMEMBERED};
use crate::handle::Handle;
use crate::trigger::Trigger;

pub(super) type Key = (Stamp, Cause, Trigger);

pub(super) fn key(cause: Cause, event: &Event) -> Option<Key> {
    Some((event.stamp?, cause, event.trigger.clone()))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Played {
    pub handle: Handle,
    /// Its tick was rolled back, and it has not happened again yet.
    pub doubted: bool,
}

/// The stamped events of the last ticks, oldest first.
#[derive(Clone, Debug)]
pub(super) struct History {
    pub played: IndexMap<Key, Played, FxBuildHasher>,
    capacity: usize,
    pub has_doubts: bool,
    /// The tags of those being cancelled.
    pub cancelled: Vec<u32>,
}

impl History {
    pub fn new(capacity: usize) -> Self {
        Self {
            played: IndexMap::default(),
            capacity,
            has_doubts: false,
            cancelled: Vec::new(),
        }
    }

    /// The handle of this event, if it has been played already.
    pub fn confirm(&mut self, key: &Key) -> Option<Handle> {
        let played = self.played.get_mut(key)?;
        played.doubted = false;
        Some(played.handle)
    }

    pub fn note(&mut self, key: Key, handle: Handle) {
        // Forgetting moves every entry, so it waits until there is much to forget.
        let distance = |old: &Key| old.0.tick.abs_diff(key.0.tick);
        let oldest = self.played.first().map_or(0, |(old, _)| distance(old));
        if oldest > 2 * TICKS_REMEMBERED {
            self.played
                .retain(|old, _| distance(old) <= TICKS_REMEMBERED);
        }
        if self.played.len() >= self.capacity {
            self.played.drain(..self.played.len().div_ceil(4));
        }
        let doubted = false;
        self.played.insert(key, Played { handle, doubted });
    }

    pub fn clear(&mut self) {
        self.played.clear();
    }

    pub fn is_settled(&self) -> bool {
        !self.has_doubts
    }
}
