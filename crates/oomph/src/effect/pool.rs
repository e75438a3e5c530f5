//! The running effects of one kind.

use std::collections::VecDeque;

use crate::capacities::{Capacity, eviction_batch};
use crate::effect::span::{Accepts, Running, Tie};
use crate::effect::tick::Tick;

/// Running effects of one kind, oldest first.
#[derive(Clone, Debug)]
pub(crate) struct Pool<T> {
    items: VecDeque<Running<T>>,
    pub capacity: Capacity,
    /// None has a lower priority, so a flood of lesser ones is refused with no search.
    floor: u32,
    tie: Tie,
}

impl<T> Pool<T> {
    pub fn new(capacity: usize, tie: Tie) -> Self {
        Self {
            items: VecDeque::new(),
            capacity: Capacity::new(capacity),
            floor: 0,
            tie,
        }
    }

    #[inline]
    pub fn add(&mut self, running: Running<T>) {
        let priority = running.origin.priority;
        if !self.capacity.admits(self.items.len()) && !self.make_room(priority) {
            return;
        }
        self.floor = self.floor.min(priority);
        self.items.push_back(running);
    }

    #[cold]
    fn make_room(&mut self, priority: u32) -> bool {
        if priority >= self.floor {
            let priorities = self.items.iter().map(|item| item.origin.priority);
            self.floor = priorities.min().unwrap_or(u32::MAX);
        }
        if priority < self.floor || self.capacity.most == 0 {
            return false;
        }
        let mut left = eviction_batch(self.capacity.most);
        self.items.retain(|item| {
            let gives_way = left > 0 && item.origin.priority == self.floor;
            left -= usize::from(gives_way);
            !gives_way
        });
        true
    }

    /// Applies stops, drops what has ended, and returns the rest.
    pub fn tend(&mut self, tick: &mut Tick<'_>) -> &mut VecDeque<Running<T>> {
        if !self.items.is_empty() {
            self.tend_each(tick, |_, _| {});
        }
        &mut self.items
    }

    /// As `tend`, and visits the rest in the same pass, which spares a crowd a second trip through memory.
    pub fn tend_each(
        &mut self,
        tick: &mut Tick<'_>,
        mut visit: impl FnMut(&mut Running<T>, &Tick<'_>),
    ) {
        let mut ended = 0;
        for (at, item) in self.items.iter_mut().enumerate() {
            match tick.keep(&item.origin, &mut item.span, self.tie) {
                true => visit(item, tick),
                false => ended = at + 1,
            }
        }
        // It is mostly the oldest that end, so the gaps are closed from their side.
        for at in (0..ended).rev() {
            if !self.items[at].span.is_over(&tick.now) {
                ended -= 1;
                self.items.swap(at, ended);
            }
        }
        (0..ended).for_each(|_| drop(self.items.pop_front()));
    }
}

impl<T> std::ops::Deref for Pool<T> {
    type Target = VecDeque<Running<T>>;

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
