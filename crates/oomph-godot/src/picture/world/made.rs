//! What has been made for the things of one of a frame's lists.

use oomph::Id;
use rustc_hash::FxHashMap;

pub(super) struct Made<T> {
    /// Each with the last turn in which its thing was listed.
    all: FxHashMap<Id, (Option<T>, u64)>,
    turn: u64,
}

impl<T> Default for Made<T> {
    fn default() -> Self {
        Self {
            all: FxHashMap::default(),
            turn: 0,
        }
    }
}

impl<T> Made<T> {
    /// Makes what is new, drops what is gone, and gives each with its thing. What could not be made is
    /// not tried again.
    pub fn sync<'a, S>(
        &mut self,
        things: &'a [S],
        id: impl Fn(&S) -> Id,
        make: impl FnMut(&S) -> Option<T>,
        update: impl FnMut(&'a S, &mut T),
    ) {
        self.show(things, id, make, update);
        if self.all.len() > things.len() {
            self.take_gone().for_each(drop);
        }
    }

    /// As `sync`, but what is gone waits for `take_gone`.
    pub fn show<'a, S>(
        &mut self,
        things: &'a [S],
        id: impl Fn(&S) -> Id,
        mut make: impl FnMut(&S) -> Option<T>,
        mut update: impl FnMut(&'a S, &mut T),
    ) {
        self.turn += 1;
        for thing in things {
            let (made, turn) = self
                .all
                .entry(id(thing))
                .or_insert_with(|| (make(thing), 0));
            *turn = self.turn;
            made.iter_mut().for_each(|made| update(thing, made));
        }
    }

    pub fn take_gone(&mut self) -> impl Iterator<Item = T> {
        let gone = self.all.extract_if(|_, (_, turn)| *turn != self.turn);
        gone.filter_map(|(_, (made, _))| made)
    }
}
