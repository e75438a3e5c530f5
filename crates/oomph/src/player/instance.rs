//! Fired events, from `fire` until all that they started has ended.

use slotmap::{DefaultKey, DenseSlotMap, Key, KeyData};

use crate::math::reseed;
use crate::{Command, Event};

/// Names one fired event. Once that has finished, the handle does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Handle(u64);

impl Handle {
    /// The handle of nothing.
    pub const NONE: Self = Self(0);

    fn of(key: DefaultKey) -> Self {
        Self(key.data().as_ffi())
    }

    fn key(self) -> Option<DefaultKey> {
        // `from_ffi` mends impossible numbers, which could turn a made-up one into a live handle.
        let key = KeyData::from_ffi(self.0);
        (key.as_ffi() == self.0).then(|| key.into())
    }
}

impl From<Handle> for u64 {
    fn from(handle: Handle) -> Self {
        handle.0
    }
}

impl From<u64> for Handle {
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Trigger,
    Transition,
    Audition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stop {
    /// Effects take their way out, if they have one.
    Release,
    /// Effects end now.
    Cut,
}

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub cause: Cause,
    pub event: Event,
    pub seed: u64,
    pub stop: Option<Stop>,
    /// Set in each step by whatever of it is still running.
    pub busy: bool,
    pub finished: bool,
    priority: u32,
    serial: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Instances {
    slots: DenseSlotMap<DefaultKey, Instance>,
    capacity: usize,
    fired: u64,
    /// Gave way since the last step. Whoever awaits them must still hear of it.
    evicted: Vec<Handle>,
    ranking: Vec<(u32, u64, DefaultKey)>,
}

impl Instances {
    pub fn new(capacity: usize) -> Self {
        Self {
            slots: DenseSlotMap::new(),
            capacity: capacity.max(1),
            fired: 0,
            evicted: Vec::new(),
            ranking: Vec::new(),
        }
    }

    pub fn add(&mut self, cause: Cause, event: Event, priority: u32, seed: u64) -> Handle {
        if self.slots.len() >= self.capacity && !self.make_room(priority) {
            return Handle::NONE;
        }
        self.fired += 1;
        Handle::of(self.slots.insert(Instance {
            cause,
            event,
            seed: reseed(seed, self.fired),
            stop: None,
            busy: false,
            finished: false,
            priority,
            serial: self.fired,
        }))
    }

    fn make_room(&mut self, priority: u32) -> bool {
        self.ranking.clear();
        let lesser = self
            .slots
            .iter()
            .filter(|(_, old)| old.priority <= priority);
        self.ranking
            .extend(lesser.map(|(key, old)| (old.priority, old.serial, key)));
        let Some(last) = super::running::eviction_batch(self.capacity)
            .min(self.ranking.len())
            .checked_sub(1)
        else {
            return false;
        };
        self.ranking.select_nth_unstable(last);
        self.ranking[..=last].sort_unstable();
        for (_, _, key) in &self.ranking[..=last] {
            if self.slots.remove(*key).is_some_and(|old| !old.finished) {
                self.evicted.push(Handle::of(*key));
            }
        }
        true
    }

    pub fn get(&self, handle: Handle) -> Option<&Instance> {
        self.slots.get(handle.key()?)
    }

    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut Instance> {
        self.slots.get_mut(handle.key()?)
    }

    pub fn any_unfinished(&self) -> bool {
        self.slots.values().any(|instance| !instance.finished)
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.evicted.is_empty()
    }

    pub fn stop(&mut self, handle: Handle, how: Stop) {
        if let Some(instance) = self.get_mut(handle) {
            instance.stop = instance.stop.max(Some(how));
        }
    }

    pub fn stop_where(&mut self, chosen: impl Fn(Cause) -> bool) {
        for instance in self
            .slots
            .values_mut()
            .filter(|instance| chosen(instance.cause))
        {
            instance.stop = Some(Stop::Cut);
        }
    }

    /// Finished instances stay for one step, so that the game can still read their payloads.
    pub fn forget_finished(&mut self) {
        self.slots.retain(|_, instance| !instance.finished);
    }

    pub fn finish_idle(&mut self, commands: &mut Vec<Command>) {
        commands.extend(self.evicted.drain(..).map(Command::Finished));
        for (key, instance) in &mut self.slots {
            if !std::mem::take(&mut instance.busy) {
                instance.finished = true;
                commands.push(Command::Finished(Handle::of(key)));
            }
        }
    }
}
