//! The stamped changes of the last ticks, each with the value that it replaced.

use std::collections::VecDeque;

use oomph_format::Name;

use crate::event::TICKS_REMEMBERED;
use crate::space::Body;

/// A hundred values that change on every tick that is remembered.
const MOST_KEPT: usize = 65_536;

#[derive(Clone, Debug)]
pub(super) struct Replaced {
    pub tick: u64,
    pub name: Name,
    pub target: Option<Body>,
    pub value: Option<f64>,
}

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Undo(VecDeque<Replaced>);

impl Undo {
    pub fn note(&mut self, replaced: Replaced) {
        let is_old = |it: &mut Replaced| it.tick.abs_diff(replaced.tick) > TICKS_REMEMBERED;
        while self.0.pop_front_if(is_old).is_some() {}
        if self.0.len() == MOST_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(replaced);
    }

    /// The newest change, if it is of this tick or a later one.
    pub fn take_from(&mut self, tick: u64) -> Option<Replaced> {
        self.0.pop_back_if(|it| it.tick >= tick)
    }
}
