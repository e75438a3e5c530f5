//! Where a body that moves in fixed ticks is, between two of them.

use crate::camera::follow::Follow;

/// The last two positions of a body that moves in fixed ticks.
///
/// A camera that follows the ticks themselves judders on a faster screen. Follow, and draw the
/// body at, [`Track::at`] instead.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Track {
    before: [f64; 2],
    now: [f64; 2],
}

impl Track {
    /// A body at rest here, as after a teleport.
    pub fn new(position: [f64; 2]) -> Self {
        Self {
            before: position,
            now: position,
        }
    }

    /// Takes the body's position at the end of a tick.
    pub fn tick(&mut self, position: [f64; 2]) {
        self.before = std::mem::replace(&mut self.now, position);
    }

    /// Like [`tick`](Self::tick), but a move that the tuning calls a teleport has no in-between.
    pub fn follow(&mut self, tuning: &Follow, position: [f64; 2]) {
        self.tick(position);
        if tuning.is_teleport(self.before.into(), position.into()) {
            self.before = position;
        }
    }

    /// The position at the end of the last tick.
    pub fn latest(&self) -> [f64; 2] {
        self.now
    }

    /// The position when this share of the time to the next tick has passed. It is a tick behind.
    pub fn at(&self, fraction: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.before[axis] + (self.now[axis] - self.before[axis]) * fraction)
    }
}
