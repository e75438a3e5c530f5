//! Which of a frame's looks is each target's.

use rustc_hash::FxHashMap;
use slab::Slab;

use crate::channel::target::stack::Deformation;
use crate::frame::look::Look;
use crate::space::Id;

/// Where an effect last found its target. With it, a crowd needs no hash table from step to step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hint(u32);

#[derive(Clone, Copy, Debug)]
struct Slot {
    target: Id,
    /// Its place in this step's list.
    look: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct LookIndex {
    /// A target keeps its slot until it has had no look for a step.
    slots: Slab<Slot>,
    by_target: FxHashMap<Id, u32>,
    /// One for each look.
    pub deformations: Vec<Deformation>,
}

impl LookIndex {
    pub fn begin_step(&mut self) {
        self.deformations.clear();
        self.slots.retain(|_, slot| {
            let had_look = slot.look.take().is_some();
            if !had_look {
                self.by_target.remove(&slot.target);
            }
            had_look
        });
        // Else one crowded moment would make every later step long.
        if self.slots.is_empty() {
            self.slots.clear();
        }
    }

    pub fn get(&self, target: Id) -> Option<usize> {
        let slot = self.slots[*self.by_target.get(&target)? as usize];
        Some(slot.look? as usize)
    }

    /// The place of a target's look, which is added if it has none yet.
    pub fn add(&mut self, target: Id, looks: &mut Vec<Look>) -> usize {
        let mut hint = self.find(target);
        self.add_hinted(target, &mut hint, looks)
    }

    #[inline(always)]
    pub fn add_hinted(&mut self, target: Id, hint: &mut Hint, looks: &mut Vec<Look>) -> usize {
        // The effects of one hit are neighbours.
        if looks.last().is_some_and(|it| it.target == target) {
            return looks.len() - 1;
        }
        let hinted = self.slots.get(hint.0 as usize);
        if hinted.is_none_or(|it| it.target != target) {
            *hint = self.find(target);
        }
        *self.slots[hint.0 as usize].look.get_or_insert_with(|| {
            looks.push(Look::at_rest(target));
            self.deformations.push(Deformation::default());
            looks.len() as u32 - 1
        }) as usize
    }

    #[inline(never)]
    fn find(&mut self, target: Id) -> Hint {
        let new = || self.slots.insert(Slot { target, look: None }) as u32;
        Hint(*self.by_target.entry(target).or_insert_with(new))
    }
}
