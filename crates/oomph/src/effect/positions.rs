//! Where the targets of running effects are.

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::space::{Id, Point, Space, valid_point};

/// A point that may follow a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub space: Space,
    pub point: Vec3,
    /// The target, and the point's offset from it.
    pub follows: Option<(Id, Vec3)>,
}

impl Spot {
    /// Where it is now. Once its target is gone, it stays where that was.
    pub fn follow(&mut self, positions: &mut Positions) -> Vec3 {
        if let Some((target, offset)) = self.follows
            && let Some(position) = positions.watch(target)
        {
            self.point = position + offset;
        }
        self.point
    }
}

/// The targets that effects follow or wait on, as the game last reported them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Positions {
    watched: IndexMap<Id, Watched, FxBuildHasher>,
    gone: FxHashSet<Id>,
    /// Gone, but for a copy of their picture.
    pub dying: FxHashSet<Id>,
}

impl Positions {
    /// Asks for news of a target before the next step, and returns the latest.
    pub fn watch(&mut self, target: Id) -> Option<Vec3> {
        let watched = self.watched.entry(target).or_default();
        watched.wanted = true;
        watched.position
    }

    pub fn latest(&self, target: Id) -> Option<Vec3> {
        self.watched.get(&target)?.position
    }

    pub fn is_gone(&self, target: Id) -> bool {
        !self.gone.is_empty() && self.gone.contains(&target)
    }

    pub fn has_losses(&self) -> bool {
        !self.gone.is_empty()
    }

    pub fn is_dying(&self, target: Id) -> bool {
        !self.dying.is_empty() && self.dying.contains(&target)
    }

    /// Takes a target that is gone for one that is dying, since a replica stands in for it.
    pub fn spare(&mut self, target: Id) {
        if self.has_losses() && self.gone.remove(&target) {
            self.dying.insert(target);
        }
    }

    pub fn remove(&mut self, target: Id) {
        self.gone.insert(target);
    }

    pub fn refresh(&mut self, mut locate: impl FnMut(Id) -> Option<Point>) {
        for (target, watched) in &mut self.watched {
            match locate(*target) {
                Some(point) => watched.position = valid_point(point).or(watched.position),
                None => drop(self.gone.insert(*target)),
            }
        }
    }

    pub fn end_step(&mut self) {
        self.watched
            .retain(|_, watched| std::mem::take(&mut watched.wanted));
        self.gone.clear();
        self.dying.clear();
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Watched {
    position: Option<Vec3>,
    wanted: bool,
}
