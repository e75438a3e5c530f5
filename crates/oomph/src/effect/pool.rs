//! The running effects of one kind.

use crate::capacities::{Capacity, eviction_batch};
use crate::effect::span::{Accepts, Running, Tie};
use crate::effect::tick::Tick;

/// Running effects of one kind, oldest first.
#[derive(Clone, Debug)]
pub(crate) struct Pool<T> {
    items: Vec<Running<T>>,
    pub capacity: Capacity,
    /// None has a lower priority, so a flood of lesser ones is refused with no search.
    floor: u32,
    tie: Tie,
}

impl<T> Pool<T> {
    pub fn new(capacity: usize, tie: Tie) -> Self {
        Self {
            items: Vec::new(),
            capacity: Capacity::new(capacity),
            floor: 0,
            tie,
        }
    }

    pub fn add(&mut self, running: Running<T>) {
        let priority = running.origin.priority;
        if !self.capacity.admits(self.items.len()) {
            if priority >= self.floor {
                let priorities = self.items.iter().map(|item| item.origin.priority);
                self.floor = priorities.min().unwrap_or(u32::MAX);
            }
            if priority < self.floor || self.capacity.most == 0 {
                return;
            }
            let mut left = eviction_batch(self.capacity.most);
            self.items.retain(|item| {
                let gives_way = left > 0 && item.origin.priority == self.floor;
                left -= usize::from(gives_way);
                !gives_way
            });
        }
        self.floor = self.floor.min(priority);
        self.items.push(running);
    }

    /// Applies stops, drops what has ended, and returns the rest.
    pub fn tend(&mut self, tick: &mut Tick<'_>) -> &mut [Running<T>] {
        let tie = self.tie;
        self.items
            .retain_mut(|item| tick.keep(&item.origin, &mut item.span, tie));
        &mut self.items
    }
}

impl<T> std::ops::Deref for Pool<T> {
    type Target = Vec<Running<T>>;

    fn deref(&self) -> &Self::Target {
        &self.items
    }
}

impl<T> std::ops::DerefMut for Pool<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.items
    }
}

impl<T, Any: From<T>> Accepts<T> for Pool<Any> {
    fn accept(&mut self, Running { origin, span, what }: Running<T>) {
        let what = what.into();
        self.add(Running { origin, span, what });
    }
}
