//! Ticks that are simulated more than once: each event plays once, and only if it really happened.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Player;
use super::instance::{Cause, Stop};
use crate::{Event, Handle, Stamp, Trigger};

/// How far back a game may roll: ten seconds at 60 ticks a second.
const TICKS_REMEMBERED: u64 = 600;

pub(super) type Key = (Stamp, Cause, Trigger);

pub(super) fn key(cause: Cause, event: &Event) -> Option<Key> {
    Some((event.stamp?, cause, event.trigger.clone()))
}

#[derive(Clone, Copy, Debug)]
struct Played {
    handle: Handle,
    /// Its tick was rolled back, and it has not happened again yet.
    doubted: bool,
}

/// The stamped events of the last ticks, oldest first.
#[derive(Clone, Debug)]
pub(super) struct Ledger {
    played: IndexMap<Key, Played, FxBuildHasher>,
    capacity: usize,
    has_doubts: bool,
    /// The tags of those being cancelled.
    cancelled: Vec<u32>,
}

impl Ledger {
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

impl Player {
    /// Says that the game is about to simulate again from `tick` on.
    ///
    /// Each [stamped](Event::stamped) event of those ticks that is not fired again before the next
    /// [`step`](Self::step) is cancelled, with its particles, decals and cooldown.
    pub fn roll_back(&mut self, tick: u64) {
        for ((stamp, ..), played) in &mut self.ledger.played {
            played.doubted |= stamp.tick >= tick;
            self.ledger.has_doubts |= played.doubted;
        }
    }

    pub(super) fn cancel_doubted(&mut self) {
        let ledger = &mut self.ledger;
        if !std::mem::take(&mut ledger.has_doubts) {
            return;
        }
        ledger.cancelled.clear();
        ledger.played.retain(|_, played| {
            if played.doubted {
                self.instances.stop(played.handle, Stop::Cut);
                ledger.cancelled.push(played.handle.tag());
            }
            !played.doubted
        });
        if !ledger.cancelled.is_empty() {
            ledger.cancelled.sort_unstable();
            let is_cancelled = |tag: u32| ledger.cancelled.binary_search(&tag).is_ok();
            self.channels.cancel(is_cancelled);
            // The same hit, a tick later, must not wait for one that never was.
            self.cooldowns.retain(|_, it| !is_cancelled(it.by.tag()));
        }
    }
}
