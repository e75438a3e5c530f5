//! Fired events, from `fire` until all that they started has ended.

use crate::capacities::eviction_batch;
use crate::event::Event;
use crate::frame::command::Command;
use crate::handle::{Handle, SLOT_BITS};
use crate::math::reseed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    /// The player fired it by itself, on a beat or at an arrival.
    Player,
    Trigger,
    Transition,
    Audition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stop {
    /// Held effects take their way out, and the rest play on.
    LetGo,
    /// Effects take their way out, if they have one.
    Release,
    /// Effects end now.
    Cut,
}

/// What each running effect asks of its event in every step. The event itself is large, so it is
/// kept apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instance {
    handle: Handle,
    pub seed: u64,
    priority: u32,
    pub cause: Cause,
    pub stop: Option<Stop>,
    /// How long before this step it was fired, or stopped. The player's own events fall between frames.
    pub late_s: f32,
    /// Set in each step by whatever of it is still running.
    pub busy: bool,
    pub finished: bool,
}

/// Not a slot map: its versions would go back with a restored snapshot, and old handles would come
/// to name new events.
#[derive(Clone, Debug)]
pub(crate) struct Instances {
    slots: Vec<Instance>,
    events: Vec<Event>,
    /// The slots in use, oldest first.
    live: Vec<usize>,
    free: Vec<usize>,
    capacity: usize,
    /// No unfinished event has a lower priority, so a flood of lesser ones is refused with no search.
    floor: u32,
    /// How many seeds and handles have been given out. A restore takes back only the seeds.
    seeded: u64,
    issued: u64,
    /// Gave way since the last step. Whoever awaits them must still hear of it.
    evicted: Vec<Handle>,
}

impl Instances {
    pub fn new(capacity: usize) -> Self {
        Self {
            slots: Vec::new(),
            events: Vec::new(),
            live: Vec::new(),
            free: Vec::new(),
            capacity: capacity.clamp(1, 1 << SLOT_BITS),
            floor: 0,
            seeded: 0,
            issued: 0,
            evicted: Vec::new(),
        }
    }

    #[inline]
    pub fn add(&mut self, cause: Cause, mut event: Event, priority: u32, seed: u64) -> Handle {
        if self.live.len() >= self.capacity && !self.make_room(priority) {
            return Handle::NONE;
        }
        // Peers that mispredicted differently still draw the same for a stamped event.
        let seed = match event.stamp {
            Some(stamp) => reseed(reseed(!seed, stamp.tick), stamp.id),
            // Its turn among the game's events depends on the frame rate.
            None if cause == Cause::Player => seed,
            None => {
                self.seeded += 1;
                reseed(seed, self.seeded)
            }
        };
        self.issued += 1;
        self.floor = self.floor.min(priority);
        let slot = self.free.pop().unwrap_or(self.slots.len());
        let instance = Instance {
            handle: Handle::from(self.issued << SLOT_BITS | slot as u64),
            seed,
            priority,
            cause,
            stop: None,
            late_s: 0.0,
            busy: false,
            finished: false,
        };
        if slot == self.slots.len() {
            self.slots.push(instance);
            self.events.push(event);
        } else {
            self.slots[slot] = instance;
            self.events[slot].refill(&mut event);
        }
        self.live.push(slot);
        instance.handle
    }

    fn make_room(&mut self, priority: u32) -> bool {
        if priority < self.floor {
            return false;
        }
        let rank = |it: &Instance| (!it.finished).then_some(it.priority);
        let lowest = self.iter().map(rank).min().flatten();
        self.floor = lowest.unwrap_or(0);
        if priority < self.floor {
            return false;
        }
        let mut left = eviction_batch(self.capacity);
        self.remove_where(|it| {
            let gives_way = left > 0 && rank(it) == lowest;
            left -= usize::from(gives_way);
            gives_way
        });
        true
    }

    fn remove_where(&mut self, mut chosen: impl FnMut(&Instance) -> bool) {
        self.live.retain(|slot| {
            let instance = &mut self.slots[*slot];
            if !chosen(instance) {
                return true;
            }
            let handle = std::mem::take(&mut instance.handle);
            self.evicted.extend((!instance.finished).then_some(handle));
            self.free.push(*slot);
            false
        });
    }

    fn iter(&self) -> impl Iterator<Item = &Instance> {
        self.live.iter().map(|slot| &self.slots[*slot])
    }

    pub fn get(&self, handle: Handle) -> Option<&Instance> {
        let slot = self.slots.get(handle.slot());
        slot.filter(|it| it.handle == handle && handle != Handle::NONE)
    }

    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut Instance> {
        let slot = self.slots.get_mut(handle.slot());
        slot.filter(|it| it.handle == handle && handle != Handle::NONE)
    }

    pub fn event(&self, handle: Handle) -> Option<&Event> {
        self.get(handle).map(|_| &self.events[handle.slot()])
    }

    pub fn event_mut(&mut self, handle: Handle) -> Option<&mut Event> {
        self.get(handle)?;
        Some(&mut self.events[handle.slot()])
    }

    /// Whether it has neither been stopped nor given way.
    pub fn goes_on(&self, handle: Handle) -> bool {
        self.get(handle)
            .is_some_and(|it| it.stop <= Some(Stop::LetGo))
    }

    /// Whether it wants its held effects too.
    pub fn holds_on(&self, handle: Handle) -> bool {
        self.get(handle).is_some_and(|it| it.stop.is_none())
    }

    pub fn any_unfinished(&self) -> bool {
        self.iter().any(|instance| !instance.finished)
    }

    pub fn is_empty(&self) -> bool {
        self.live.is_empty() && self.evicted.is_empty()
    }

    pub fn stop(&mut self, handle: Handle, how: Stop, late_s: f64) {
        if let Some(instance) = self.get_mut(handle) {
            instance.late_s = late_s as f32;
            instance.stop = instance.stop.max(Some(how));
        }
    }

    pub fn stop_where(&mut self, chosen: impl Fn(Cause) -> bool) {
        for instance in self.slots.iter_mut().filter(|it| chosen(it.cause)) {
            instance.stop = Some(Stop::Cut);
        }
    }

    /// Finished instances stay for one step, so that the game can still read their payloads.
    pub fn forget_finished(&mut self) {
        self.remove_where(|instance| instance.finished);
        // Else one crowded moment would make every later snapshot large.
        if self.live.is_empty() {
            self.slots.clear();
            self.events.clear();
            self.free.clear();
        }
    }

    pub fn finish_idle(&mut self, commands: &mut Vec<Command>) {
        commands.extend(self.evicted.drain(..).map(Command::Finished));
        self.floor = 0;
        for slot in &self.live {
            let instance = &mut self.slots[*slot];
            if !std::mem::take(&mut instance.busy) {
                instance.finished = true;
                commands.push(Command::Finished(instance.handle));
            }
        }
    }

    /// Takes over after a restore. What only the abandoned future had is finished.
    pub fn succeed(&mut self, abandoned: &Self) {
        self.issued = self.issued.max(abandoned.issued);
        let running = abandoned.iter().filter(|it| !it.finished);
        let awaited = running.map(|it| &it.handle).chain(&abandoned.evicted);
        let lost = awaited.filter(|handle| self.get(**handle).is_none_or(|it| it.finished));
        self.evicted = lost.copied().collect();
    }
}
