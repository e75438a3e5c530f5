//! What has been made for the things of one of a frame's lists.
//!
//! A list keeps its order from frame to frame, so a thing is nearly always found beside the one before it.

use oomph::Id;
use rustc_hash::FxHashMap;
use slab::Slab;

struct Entry<T> {
    made: Option<T>,
    /// Its place in the last list that had it.
    place: usize,
}

pub(super) struct Made<T> {
    entries: Slab<Entry<T>>,
    slots: FxHashMap<Id, usize>,
    /// The latest list, with each thing's slot.
    listed: Vec<(Id, usize)>,
    /// The list before, less what the latest has too.
    unlisted: Vec<Option<(Id, usize)>>,
}

impl<T> Default for Made<T> {
    fn default() -> Self {
        Self {
            entries: Slab::new(),
            slots: FxHashMap::default(),
            listed: Vec::new(),
            unlisted: Vec::new(),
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
        self.take_gone().for_each(drop);
    }

    /// As `sync`, but `take_gone` must follow.
    pub fn show<'a, S>(
        &mut self,
        things: &'a [S],
        id: impl Fn(&S) -> Id,
        mut make: impl FnMut(&S) -> Option<T>,
        mut update: impl FnMut(&'a S, &mut T),
    ) {
        self.visit(things, id, |thing, made, is_new| {
            if is_new {
                *made = make(thing);
            }
            made.iter_mut().for_each(|made| update(thing, made));
        });
    }

    /// Gives each thing with its place here, and whether that is new. `take_gone` must follow.
    pub fn visit<'a, S>(
        &mut self,
        things: &'a [S],
        id: impl Fn(&S) -> Id,
        mut visit: impl FnMut(&'a S, &mut Option<T>, bool),
    ) {
        self.unlisted.extend(self.listed.drain(..).map(Some));
        let mut next = 0;
        for (place, thing) in things.iter().enumerate() {
            let id = id(thing);
            let mut claim = |at: usize| self.unlisted.get_mut(at)?.take_if(|it| it.0 == id);
            let known = claim(next).map(|it| it.1).or_else(|| {
                let slot = *self.slots.get(&id)?;
                next = self.entries[slot].place;
                claim(next);
                Some(slot)
            });
            next += usize::from(known.is_some());
            let slot = known.unwrap_or_else(|| {
                let slot = self.entries.insert(Entry { made: None, place });
                self.slots.insert(id, slot);
                slot
            });
            self.listed.push((id, slot));
            let entry = &mut self.entries[slot];
            entry.place = place;
            visit(thing, &mut entry.made, known.is_none());
        }
    }

    pub fn take_gone(&mut self) -> impl Iterator<Item = T> {
        let gone = self.unlisted.drain(..).flatten();
        gone.filter_map(|(id, _)| self.entries.remove(self.slots.remove(&id)?).made)
    }

    /// What was made for a thing, which was probably at this place in the list.
    #[inline]
    pub fn get_mut(&mut self, place: usize, id: Id) -> Option<&mut T> {
        let slot = match self.listed.get(place) {
            Some((listed, slot)) if *listed == id => slot,
            _ => self.slots.get(&id)?,
        };
        self.entries[*slot].made.as_mut()
    }

    pub fn for_each(&mut self, mut visit: impl FnMut(&mut T)) {
        for (_, slot) in &self.listed {
            self.entries[*slot].made.iter_mut().for_each(&mut visit);
        }
    }
}
