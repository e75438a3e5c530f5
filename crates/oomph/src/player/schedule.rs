//! When effects start: delays, repeats, and the order around a hit-pause.

use std::hash::BuildHasher;
use std::sync::Arc;

use oomph_format::Placed;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Player;
use super::gates::{default_clock, space_of};
use super::journal::Entry;
use super::length::{self, FRAME_S};
use super::running::{Clocks, Origin, Reach, Span};
use super::start::{Dice, Start};
use crate::math::{INSTANT, reseed};
use crate::model::{Bindable, Clock, Effect, EffectKind, Rule};
use crate::{Body, Handle, Id};

/// After a very long frame, an endless repeat skips ahead instead of making up for all it missed.
const MOST_CATCH_UP: f64 = 8.0;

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
struct Pending {
    rule: Arc<Placed<Rule>>,
    index: usize,
    launch: Launch,
    reach: Reach,
    clock: Clock,
    at: f64,
    /// How many times it has run, and is to run in all. A held repeat has no total.
    round: u32,
    rounds: Option<u32>,
    /// The length of its rule's hit-pause.
    pause_s: f64,
    /// The target of a `resize`, and its size until this starts.
    size_before: Option<(Id, f32)>,
    order: u64,
}

impl Pending {
    fn is_due(&self, now: &Clocks) -> bool {
        self.at <= now[self.clock] + INSTANT
    }

    /// A held effect needs its target to be there still.
    fn is_moot(&self) -> bool {
        self.launch.orphaned && self.rule.effect[self.index].timing.hold
    }
}

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    waiting: Vec<Pending>,
    due: Vec<Pending>,
    /// Empty between calls, and kept for its memory.
    starting: Vec<Pending>,
    capacity: usize,
    added: u64,
}

impl Schedule {
    pub fn new(capacity: usize) -> Self {
        Self {
            waiting: Vec::new(),
            due: Vec::new(),
            starting: Vec::new(),
            capacity,
            added: 0,
        }
    }

    fn add(&mut self, mut pending: Pending, now: &Clocks) {
        self.added += 1;
        pending.order = self.added;
        match pending.is_due(now) {
            true => self.due.push(pending),
            false => self.waiting.push(pending),
        }
    }

    /// Takes up what the clocks have reached.
    pub fn wake(&mut self, now: &Clocks) {
        let woken = self.waiting.extract_if(.., |pending| pending.is_due(now));
        self.due.extend(woken);
    }
}

/// Keeps the highest priority, and then the newest.
fn shed(list: &mut Vec<Pending>, capacity: usize) {
    if list.len() > capacity {
        list.sort_unstable_by_key(|it| std::cmp::Reverse((it.launch.priority, it.order)));
        list.truncate(capacity);
    }
}

fn effect_seed(launch: &Launch, index: usize, round: u32) -> u64 {
    reseed(launch.seed, (index as u64 + 1) << 32 | u64::from(round))
}

impl Player {
    /// Schedules each effect of a rule that has passed its gates.
    pub(super) fn plan(&mut self, rule: &Arc<Placed<Rule>>, mut launch: Launch, reach: Reach) {
        let Some(event) = self.instances.event(launch.handle) else {
            return;
        };
        if launch.priority.is_none() || rule.priority.is_some() || rule.class.is_some() {
            launch.priority = Some(rule.rank());
        }
        let chosen = || {
            let effects = rule.effect.iter().enumerate();
            effects.filter(|(_, effect)| {
                effect.timing.when.holds(event) && !self.muted[effect.kind.about().channel as usize]
            })
        };
        let draw = |index: usize, effect: &Effect, warnings: &mut _| {
            let mut dice = Dice::new(
                rule,
                &event.payload,
                effect_seed(&launch, index, 0),
                warnings,
            );
            let length = length::of_effect(effect, &mut dice, &self.comfort).unwrap_or(0.0);
            (
                length,
                dice.number(&effect.timing.delay_s),
                dice.number(&effect.timing.repeat),
            )
        };
        let pauses: SmallVec<[_; 4]> = chosen()
            .filter(|(_, effect)| matches!(effect.kind, EffectKind::HitPause(_)))
            .map(|(index, effect)| draw(index, effect, &mut self.warnings))
            .collect();
        for (index, effect) in chosen() {
            let (_, delay_s, rounds) = draw(index, effect, &mut self.warnings);
            let begun = pauses
                .iter()
                .filter(|(_, pause_delay_s, _)| *pause_delay_s <= delay_s);
            let pause_s = begun.max_by(|a, b| {
                (a.1, a.0)
                    .partial_cmp(&(b.1, b.0))
                    .unwrap_or(std::cmp::Ordering::Equal)
            });
            let pause_s = pause_s.map_or(0.0, |pause| pause.0);
            let clock = effect.timing.clock.unwrap_or(default_clock(rule));
            let follows_pause = length::follows_pause(effect, rule, &self.rules.0);
            // The game's clock waits out a pause by itself.
            let wait_s = if follows_pause && clock != Clock::Game {
                pause_s
            } else {
                0.0
            };
            let endless = effect.timing.hold
                && (effect.timing.interval_s.is_some()
                    || matches!(effect.kind, EffectKind::Play(_)));
            let mut size_before = None;
            if let EffectKind::Resize(resize) = &effect.kind {
                let seed = effect_seed(&launch, index, 0);
                let mut dice = Dice::new(rule, &event.payload, seed, &mut self.warnings);
                // The same draws, in the same order, as when it starts.
                length::of_effect(effect, &mut dice, &self.comfort);
                dice.maybe(&effect.timing.interval_s);
                let target = dice.target(effect, event, launch.target.or(event.target));
                size_before = target.map(|it| it.id).zip(resize.size_before(&mut dice));
            }
            self.schedule.add(
                Pending {
                    rule: Arc::clone(rule),
                    index,
                    launch,
                    reach,
                    clock,
                    at: self.now[clock] - launch.late_s + delay_s + wait_s,
                    round: 0,
                    rounds: (!endless).then_some(rounds.round() as u32),
                    pause_s,
                    size_before,
                    order: 0,
                },
                &self.now,
            );
        }
    }

    /// Starts all that is due, earliest first, with whatever that makes due in turn.
    pub(super) fn start_due(&mut self) {
        let (now, capacity) = (self.now, self.schedule.capacity);
        let mut starting = std::mem::take(&mut self.schedule.starting);
        while !self.schedule.due.is_empty() {
            starting.append(&mut self.schedule.due);
            let earliness = |pending: &Pending| pending.at - now[pending.clock];
            starting.sort_unstable_by(|a, b| {
                earliness(a)
                    .total_cmp(&earliness(b))
                    .then(a.order.cmp(&b.order))
            });
            for pending in starting.drain(..) {
                self.start_one(pending);
            }
            shed(&mut self.schedule.due, capacity);
            // Shedding sorts, so within a step it waits until there is much to shed.
            if self.schedule.waiting.len() / 2 > capacity {
                shed(&mut self.schedule.waiting, capacity);
            }
        }
        self.schedule.starting = starting;
    }

    /// Drops what will never start. The rest keep their events running.
    pub(super) fn tend_waiting(&mut self) {
        shed(&mut self.schedule.waiting, self.schedule.capacity);
        self.schedule.waiting.retain(|pending| {
            let Launch { handle, target, .. } = pending.launch;
            if pending.is_moot() || !self.instances.goes_on(handle) {
                return false;
            }
            if let Some(target) = target.or_else(|| self.instances.event(handle)?.target) {
                self.whereabouts.watch(target.id);
            }
            if let Some(instance) = self.instances.get_mut(handle) {
                instance.busy = true;
            }
            let size = pending.size_before.filter(|_| !pending.launch.orphaned);
            self.channels.target.waiting_sizes.extend(size);
            true
        });
    }

    /// A delayed effect happens where its target is by then.
    pub(super) fn catch_up_with_targets(&mut self) {
        for pending in &mut self.schedule.waiting {
            let is_held = pending.rule.effect[pending.index].timing.hold;
            let launch = &mut pending.launch;
            let fired = self.instances.event_mut(launch.handle);
            let fired = fired.and_then(|event| event.target.as_mut());
            if let Some(target) = launch.target.as_mut().or(fired) {
                let latest = self.whereabouts.latest(target.id);
                target.position = latest.map_or(target.position, Into::into);
                launch.orphaned |= self.whereabouts.is_gone(target.id)
                    || (is_held && self.whereabouts.is_dying(target.id));
            }
        }
    }

    fn start_one(&mut self, pending: Pending) {
        let Pending { launch, clock, .. } = pending;
        let wanted = self.instances.goes_on(launch.handle) && !pending.is_moot();
        let Some(event) = self.instances.event(launch.handle).filter(|_| wanted) else {
            return;
        };
        let effect = &pending.rule.effect[pending.index];
        let orphaned = launch.orphaned && !matches!(effect.timing.target, Some(Bindable::Bound(_)));
        let seed = effect_seed(&launch, pending.index, pending.round);
        let mut dice = Dice::new(&pending.rule, &event.payload, seed, &mut self.warnings);
        let length_s = length::of_effect(effect, &mut dice, &self.comfort);
        let interval_s = effect
            .timing
            .interval_s
            .as_ref()
            .and_then(|interval| dice.optional(interval));

        let target = dice.target(effect, event, launch.target.or(event.target));
        let now = self.now[clock];
        let held = effect.timing.hold && pending.rounds.is_some();
        let mut start = Start {
            origin: Origin {
                handle: launch.handle,
                priority: launch.priority.unwrap_or_default(),
                target: target.map(|target| target.id),
                effect: FxBuildHasher.hash_one((&pending.rule.id, effect.place.range().start)),
                reach: pending.reach,
            },
            span: Span {
                clock,
                start: pending.at,
                end: f64::INFINITY,
                ease: effect.timing.ease.unwrap_or(effect.kind.about().ease),
                in_s: 0.0,
                out_s: 0.0,
                always_ramps: false,
            },
            held,
            orphaned,
            length_s,
            pause_s: pending.pause_s,
            now: self.now,
            dice,
            event,
            effect,
            target,
            space: target.map_or_else(|| space_of(event, &self.cameras), |target| target.space),
            book: &self.rules.0,
            comfort: &self.comfort,
            cameras: &self.cameras,
            commands: &mut self.frame.commands,
            journal: &mut self.journal,
            play: None,
        };
        start.last(length_s.unwrap_or(0.0));
        effect.kind.start(&mut start, &mut self.channels);
        let (span, play) = (start.span, start.play);
        let repeats = !held && pending.rounds.is_none_or(|all| pending.round + 1 < all);
        let book = &self.rules.0;
        let interval_s = repeats.then(|| {
            let played = || play.map(|index| length::of_rule(&book.rules[index], event, book));
            let given = interval_s.or(length_s).or_else(played);
            given.unwrap_or(span.duration())
        });

        self.journal.note(|| Entry::Started {
            handle: launch.handle,
            rule: Arc::clone(&pending.rule),
            effect: pending.index,
            late_s: (now - pending.at).max(0.0),
            duration_s: span.duration(),
        });
        if let Some(index) = play {
            let target = effect.timing.target.as_ref().and(target).or(launch.target);
            self.run_rule(
                index,
                Launch {
                    seed,
                    late_s: (now - pending.at).max(0.0),
                    target,
                    orphaned,
                    ..launch
                },
            );
        }
        if let Some(interval_s) = interval_s {
            let mut at = pending.at + interval_s;
            if pending.rounds.is_none() {
                let interval_s = interval_s.max(FRAME_S);
                at = (pending.at + interval_s).max(now - MOST_CATCH_UP * interval_s);
            }
            self.schedule.add(
                Pending {
                    at,
                    round: pending.round.wrapping_add(1),
                    size_before: None,
                    ..pending
                },
                &self.now,
            );
        }
    }
}
