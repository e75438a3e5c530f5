//! Running springs, for targets and cameras alike.
//!
//! An effect is a pull on a spring, which belongs to what it moves. Starting or stopping one changes
//! only the goal, so the position and the speed never jump.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::effect::about::Clock;
use crate::effect::level::{Level, Octaves};
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Tie};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::math::spring::Spring;
use crate::math::{INSTANT, SAMPLE_S};
use crate::space::{Id, Space};

/// After a very long frame, a goal that changes is read only for this last part of it.
const MOST_CATCH_UP_S: f64 = 2.0;

/// What a spring moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Moves {
    Scale,
    Height,
    Offset,
    Turn,
    /// These three follow the target's own velocity.
    Lean,
    Stretch,
    Shear,
}

impl Moves {
    pub fn follows_velocity(self) -> bool {
        self >= Self::Lean
    }
}

/// Pulls with the same slot share a spring, and the newest sets its goal. Different slots add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot {
    pub owner: Id,
    pub moves: Moves,
    pub about_feet: bool,
    is_bump: bool,
    clock: Clock,
}

#[derive(Clone, Debug)]
pub(crate) enum Size {
    Plain(Level),
    Factor(Octaves),
}

#[derive(Clone, Debug)]
pub(crate) struct Pull {
    pub slot: Slot,
    /// What its size multiplies. Its channel gives this its meaning.
    pub along: DVec3,
    pub space: Space,
    size: Size,
    amount: Level,
    gain: f64,
    spring: Spring,
    id: Id,
}

/// What all the pulls of one effect have in common.
pub(crate) struct Puller {
    slot: Slot,
    amount: Level,
    gain: f64,
    spring: Spring,
}

impl Puller {
    /// Times the effect: it pulls, and then runs until its spring has come to rest.
    pub fn new(
        spring: Spring,
        amount: Level,
        owner: Id,
        about_feet: bool,
        start: &mut Start<'_>,
    ) -> Self {
        let is_bump = !start.held && start.length_s.is_none();
        let (pull_s, gain) = match is_bump {
            true => spring.bump(),
            false => (start.span.duration(), 1.0),
        };
        start.span.out_s = spring.settle_s();
        start.span.end = start.span.start + pull_s + start.span.out_s;
        let slot = Slot {
            owner,
            moves: Moves::Scale,
            about_feet,
            is_bump,
            clock: start.span.clock,
        };
        Self {
            slot,
            amount,
            gain,
            spring,
        }
    }
}

impl Running<Pull> {
    fn until(&self) -> f64 {
        self.span.end - self.span.out_s
    }

    fn is_live(&self) -> bool {
        let is_live = match &self.what.size {
            Size::Plain(level) => level.is_live(),
            Size::Factor(octaves) => octaves.is_live(),
        };
        is_live
            || self.what.amount.is_live()
            || self.what.slot.moves.follows_velocity()
            || self.origin.reach.falloff.is_some()
    }

    fn size(&self, ago_s: f64, tick: &Tick<'_>) -> f64 {
        let size = match &self.what.size {
            Size::Plain(level) => level.ago(ago_s, &self.origin, tick),
            Size::Factor(octaves) => octaves.ago(ago_s, &self.origin, tick),
        };
        size * self.what.amount.ago(ago_s, &self.origin, tick) * self.what.gain
    }
}

#[derive(Clone, Copy, Debug)]
struct State {
    position: DVec3,
    velocity: DVec3,
    goal: DVec3,
    spring: Spring,
    time: f64,
    /// The pull that `goal` was read from, and the number of the instant at which it was.
    read_from: Option<(Id, u64)>,
    is_used: bool,
}

impl State {
    /// Moves on to the present, in pieces over which the goal is steady. Those depend only on the
    /// pulls, so the frame rate plays no part.
    fn catch_up(
        &mut self,
        pulls: &[Running<Pull>],
        tick: &Tick<'_>,
        along: impl Fn(&Running<Pull>, f64) -> Option<DVec3>,
    ) {
        let now = tick.now[pulls[0].span.clock];
        while self.time < now {
            let (soon, ago_s) = (self.time + INSTANT, now - self.time);
            let starts = pulls.iter().map(|it| it.span.start);
            let mut end = starts.filter(|start| *start > soon).fold(now, f64::min);
            let pulling = pulls
                .iter()
                .rev()
                .filter(|it| it.span.start <= soon && soon < it.until());
            match { pulling }.find_map(|it| Some((it, along(it, ago_s)?))) {
                None => (self.goal, self.read_from) = (DVec3::ZERO, None),
                Some((pull, along)) => {
                    let mut instant = 0;
                    end = end.min(pull.until());
                    if pull.is_live() {
                        instant = (soon / SAMPLE_S) as u64;
                        let next = ((instant + 1) as f64 * SAMPLE_S).max(soon);
                        end = end.min(next.max(now - MOST_CATCH_UP_S));
                    }
                    let read = (pull.what.id, instant);
                    if self.read_from.replace(read) != Some(read) {
                        (self.goal, self.spring) =
                            (along * pull.size(ago_s, tick), pull.what.spring);
                    }
                }
            }
            let [[a, b], [c, d]] = self.spring.response(end - self.time);
            let away = self.position - self.goal;
            self.position = self.goal + a * away + b * self.velocity;
            (self.velocity, self.time) = (c * away + d * self.velocity, end);
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Springs {
    pulls: Pool<Pull>,
    /// For each slot, and each of its copies.
    states: FxHashMap<(Slot, usize), State>,
    has_new: bool,
}

impl Springs {
    pub fn new(capacity: usize, tie: Tie) -> Self {
        Self {
            pulls: Pool::new(capacity, tie),
            states: FxHashMap::default(),
            has_new: false,
        }
    }

    pub fn add(
        &mut self,
        by: &Puller,
        moves: Moves,
        along: DVec3,
        size: Size,
        start: &mut Start<'_>,
    ) {
        // What follows the velocity has no first peak to reach.
        let gain = if moves.follows_velocity() {
            1.0
        } else {
            by.gain
        };
        let pull = Pull {
            slot: Slot { moves, ..by.slot },
            along,
            space: start.space,
            size,
            amount: by.amount.clone(),
            gain,
            spring: by.spring,
            id: start.next_id(),
        };
        self.pulls.add(start.running(pull));
        self.has_new = true;
    }

    /// Applies stops, and returns the pulls that are left.
    pub fn tend(&mut self, tick: &mut Tick<'_>) -> &[Running<Pull>] {
        if std::mem::take(&mut self.has_new) {
            self.pulls
                .make_contiguous()
                .sort_unstable_by_key(|it| (it.what.slot, it.what.id));
        }
        self.pulls.tend(tick).make_contiguous()
    }

    /// Moves each of a slot's `copies` on, and shows where it is. `along` says which way a pull pulled
    /// one copy so many seconds ago, if it reaches that copy at all.
    pub fn mix(
        &mut self,
        copies: usize,
        tick: &Tick<'_>,
        along: impl Fn(&Running<Pull>, usize, f64) -> Option<DVec3>,
        mut show: impl FnMut(&Running<Pull>, usize, DVec3),
    ) {
        if self.pulls.is_empty() && self.states.is_empty() {
            return;
        }
        for pulls in self
            .pulls
            .make_contiguous()
            .chunk_by(|a, b| a.what.slot == b.what.slot)
        {
            let first = &pulls[0];
            for copy in 0..copies {
                let state = self.states.entry((first.what.slot, copy)).or_insert(State {
                    position: DVec3::ZERO,
                    velocity: DVec3::ZERO,
                    goal: DVec3::ZERO,
                    spring: first.what.spring,
                    time: first.span.start,
                    read_from: None,
                    is_used: true,
                });
                state.is_used = true;
                state.catch_up(pulls, tick, |pull, ago_s| along(pull, copy, ago_s));
                show(first, copy, state.position);
            }
        }
        self.states.retain(|_, it| std::mem::take(&mut it.is_used));
    }
}
