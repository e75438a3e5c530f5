//! The effects that are yet to start.

use std::sync::Arc;

use oomph_format::Placed;

use crate::effect::about::Clock;
use crate::effect::instance::Instances;
use crate::effect::kind::Before;
use crate::effect::span::{Clocks, Reach};
use crate::handle::Handle;
use crate::math::{INSTANT, reseed};
use crate::rules::rule::Rule;
use crate::space::Body;
use crate::trigger::Moment;

/// How a rule is set going.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Launch {
    pub handle: Handle,
    pub seed: u64,
    /// How long ago it should have started, when a `play` falls between two frames.
    pub late_s: f64,
    /// That of the rule that plays it, for a rule with none of its own.
    pub priority: Option<u32>,
    /// In place of the event's, when a `play` has a `target`.
    pub target: Option<Body>,
    /// That target is gone. The game may say so only once, so this is remembered.
    pub orphaned: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Pending {
    pub rule: Arc<Placed<Rule>>,
    pub index: usize,
    pub launch: Launch,
    pub reach: Reach,
    pub clock: Clock,
    pub at: f64,
    /// How long before that it is started, to be heard on time.
    pub lead_s: f32,
    /// The moment of the music that it has yet to be put off to.
    pub waits_for: Moment,
    /// How many times it has run, and is to run in all. A held repeat has no total.
    pub round: u32,
    pub rounds: Option<u32>,
    /// The length of its rule's hit-pause.
    pub pause_s: f64,
    /// The target of an entrance, and how it looks until this starts.
    pub before: Option<(Body, Before)>,
    /// Its launch's target is one of the children that it runs on.
    pub is_of_child: bool,
    pub order: u64,
}

impl Pending {
    fn is_due(&self, now: &Clocks) -> bool {
        self.at <= now[self.clock] + INSTANT + f64::from(self.lead_s)
    }

    /// A held effect needs its target to be there still, and its event to hold on.
    pub fn is_wanted(&self, instances: &Instances) -> bool {
        match self.rule.effect[self.index].timing.hold {
            true => !self.launch.orphaned && instances.holds_on(self.launch.handle),
            false => instances.goes_on(self.launch.handle),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub waiting: Vec<Pending>,
    pub due: Vec<Pending>,
    /// Empty between calls, and kept for its memory.
    pub starting: Vec<Pending>,
    /// Likewise.
    pub turns: Vec<(Body, f64)>,
    pub capacity: usize,
    added: u64,
}

impl Schedule {
    pub fn new(capacity: usize) -> Self {
        Self {
            waiting: Vec::new(),
            due: Vec::new(),
            starting: Vec::new(),
            turns: Vec::new(),
            capacity,
            added: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, mut pending: Pending, now: &Clocks) {
        self.added += 1;
        pending.order = self.added;
        let list = match pending.is_due(now) {
            true => &mut self.due,
            false => &mut self.waiting,
        };
        list.push(pending);
    }

    /// Takes up what the clocks have reached.
    pub fn wake(&mut self, now: &Clocks) {
        let woken = self.waiting.extract_if(.., |pending| pending.is_due(now));
        self.due.extend(woken);
    }
}

/// Keeps the highest priority, and then the newest.
pub(super) fn shed(list: &mut Vec<Pending>, capacity: usize) {
    if list.len() > capacity {
        list.sort_unstable_by_key(|it| std::cmp::Reverse((it.launch.priority, it.order)));
        list.truncate(capacity);
    }
}

pub(super) fn effect_seed(launch: &Launch, index: usize, round: u32) -> u64 {
    reseed(launch.seed, (index as u64 + 1) << 32 | u64::from(round))
}
