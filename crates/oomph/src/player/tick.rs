//! What every channel is given when it mixes a frame.

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::instance::{Instances, Stop};
use super::running::{Clocks, Origin, Span, Tie};
use crate::model::{Book, Clock};
use crate::stage::valid_point;
use crate::{Camera, Comfort, Id, Inset, Point, Space};

pub(crate) struct Tick<'a> {
    pub now: Clocks,
    pub paused: bool,
    pub book: &'a Book,
    pub comfort: &'a Comfort,
    pub cameras: &'a [Camera],
    pub insets: &'a [Inset],
    pub instances: &'a mut Instances,
    pub whereabouts: &'a mut Whereabouts,
}

impl Tick<'_> {
    /// Stops an effect if its event was stopped or its target is gone, and says whether it still
    /// runs. If so, its event is not finished yet.
    pub fn keep(&mut self, origin: &Origin, span: &mut Span, tie: Tie) -> bool {
        let instance = self.instances.get_mut(origin.handle);
        let awaited = tie != Tie::Loose || span.is_held();
        let stop = match &instance {
            Some(instance) => instance.stop,
            None => awaited.then_some(Stop::Cut),
        };
        let orphaned = origin.target.is_some_and(|target| {
            if span.is_held() {
                self.whereabouts.watch(target);
            }
            ((tie == Tie::Target || span.is_held()) && self.whereabouts.is_gone(target))
                || (span.is_held() && self.whereabouts.is_dying(target))
        });
        let lost = orphaned.then_some(if tie == Tie::Target {
            Stop::Cut
        } else {
            Stop::Release
        });
        if let Some(how) = stop.max(lost) {
            span.stop(how, &self.now);
        }
        let runs = !span.is_over(&self.now);
        if let Some(instance) = instance {
            instance.busy |= runs && awaited;
        }
        runs
    }

    /// Whether an effect stands still because the game is paused. A frozen shake or flash would
    /// hang over the pause menu, so those are not shown meanwhile.
    pub fn is_suspended(&self, clock: Clock) -> bool {
        self.paused && clock != Clock::Ui
    }
}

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
    pub fn follow(&mut self, whereabouts: &mut Whereabouts) -> Vec3 {
        if let Some((target, offset)) = self.follows
            && let Some(position) = whereabouts.watch(target)
        {
            self.point = position + offset;
        }
        self.point
    }
}

/// The targets that effects follow or wait on, as the game last reported them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Whereabouts {
    watched: IndexMap<Id, Watched, FxBuildHasher>,
    gone: FxHashSet<Id>,
    /// Gone, but for a copy of their picture.
    pub dying: FxHashSet<Id>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Watched {
    position: Option<Vec3>,
    wanted: bool,
}

impl Whereabouts {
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

    pub fn is_dying(&self, target: Id) -> bool {
        !self.dying.is_empty() && self.dying.contains(&target)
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
