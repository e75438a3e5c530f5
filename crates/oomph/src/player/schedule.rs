//! When effects start: delays, repeats, and the order around a hit-pause.

use std::sync::Arc;

use oomph_format::Placed;
use smallvec::SmallVec;

use super::Player;
use super::gates::{default_clock, space_of};
use super::journal::Entry;
use super::running::{Origin, Reach, Span};
use super::start::{Dice, Start};
use crate::math::{INSTANT, reseed};
use crate::model::{Clock, Effect, EffectKind, HitOrder, Rule};
use crate::{Body, Comfort, Handle, Slider};

const FRAME_S: f64 = 1.0 / 60.0;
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
    order: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    waiting: Vec<Pending>,
    due: Vec<Pending>,
    capacity: usize,
    added: u64,
}

impl Schedule {
    pub fn new(capacity: usize) -> Self {
        Self {
            waiting: Vec::new(),
            due: Vec::new(),
            capacity,
            added: 0,
        }
    }

    fn add(&mut self, pending: Pending) {
        self.added += 1;
        self.waiting.push(Pending {
            order: self.added,
            ..pending
        });
    }

    fn shed_excess(&mut self) {
        if self.waiting.len() > self.capacity {
            let rank = |pending: &Pending| (pending.launch.priority, pending.order);
            self.waiting
                .sort_unstable_by_key(|pending| std::cmp::Reverse(rank(pending)));
            self.waiting.truncate(self.capacity);
        }
    }
}

/// The length that an effect gives, or its kind's. It is the first thing drawn from its dice, so
/// that a random pause has the same length when it is planned and when it starts.
fn length(effect: &Effect, dice: &mut Dice<'_>, comfort: &Comfort) -> Option<f64> {
    let written = match (&effect.timing.duration_s, &effect.timing.frames) {
        (Some(seconds), _) => dice.optional(seconds),
        (None, Some(frames)) => dice.optional(frames).map(|frames| frames * FRAME_S),
        (None, None) => None,
    };
    let length = written.or(effect.kind.about().duration_s)?;
    Some(match effect.kind {
        EffectKind::HitPause(_) => length * comfort.get(Slider::HitPause),
        _ => length,
    })
}

fn effect_seed(launch: &Launch, index: usize, round: u32) -> u64 {
    reseed(launch.seed, (index as u64 + 1) << 32 | u64::from(round))
}

impl Player {
    /// Schedules each effect of a rule that has passed its gates.
    pub(super) fn plan(&mut self, rule: &Arc<Placed<Rule>>, mut launch: Launch, reach: Reach) {
        let Some(instance) = self.instances.get(launch.handle) else {
            return;
        };
        let event = &instance.event;
        if launch.priority.is_none() || rule.priority.is_some() || rule.class.is_some() {
            launch.priority = Some(rule.rank());
        }
        let staged = rule.hit_order.unwrap_or(self.rules.0.settings.hit_order) == HitOrder::Staged;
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
            let length = length(effect, &mut dice, &self.comfort).unwrap_or(0.0);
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
            let follows_pause = matches!(effect.kind, EffectKind::TimeScale(_))
                || (staged && effect.kind.about().staged);
            // The game's clock waits out a pause by itself.
            let wait_s = if follows_pause && clock != Clock::Game {
                pause_s
            } else {
                0.0
            };
            let endless = effect.timing.hold && effect.timing.interval_s.is_some();
            self.schedule.add(Pending {
                rule: Arc::clone(rule),
                index,
                launch,
                reach,
                clock,
                at: self.now[clock] - launch.late_s + delay_s + wait_s,
                round: 0,
                rounds: (!endless).then_some(rounds.round() as u32),
                pause_s,
                order: 0,
            });
        }
    }

    /// Starts all that is due, earliest first, with whatever that makes due in turn.
    pub(super) fn start_due(&mut self) {
        self.catch_up_with_targets();
        let now = self.now;
        let mut due = std::mem::take(&mut self.schedule.due);
        loop {
            let is_due = |pending: &mut Pending| pending.at <= now[pending.clock] + INSTANT;
            due.extend(self.schedule.waiting.extract_if(.., is_due));
            if due.is_empty() {
                break;
            }
            let earliness = |pending: &Pending| pending.at - now[pending.clock];
            due.sort_unstable_by(|a, b| {
                earliness(a)
                    .total_cmp(&earliness(b))
                    .then(a.order.cmp(&b.order))
            });
            for pending in due.drain(..) {
                self.start_one(pending);
            }
            self.schedule.shed_excess();
        }
        self.schedule.due = due;
        self.schedule.waiting.retain_mut(|pending| {
            let Some(instance) = self.instances.get_mut(pending.launch.handle) else {
                return false;
            };
            if let Some(target) = pending.launch.target.or(instance.event.target) {
                self.whereabouts.watch(target.id);
            }
            instance.busy |= instance.stop.is_none();
            instance.stop.is_none()
        });
    }

    /// A delayed effect happens where its target is by then. A held one needs it to be there still.
    fn catch_up_with_targets(&mut self) {
        self.schedule.waiting.retain_mut(|pending| {
            let fired = self
                .instances
                .get_mut(pending.launch.handle)
                .and_then(|it| it.event.target.as_mut());
            let Some(target) = pending.launch.target.as_mut().or(fired) else {
                return true;
            };
            target.position = self
                .whereabouts
                .latest(target.id)
                .map_or(target.position, Into::into);
            !(pending.rule.effect[pending.index].timing.hold && self.whereabouts.is_gone(target.id))
        });
    }

    fn start_one(&mut self, pending: Pending) {
        let Pending { launch, clock, .. } = pending;
        let Some(instance) = self
            .instances
            .get(launch.handle)
            .filter(|it| it.stop.is_none())
        else {
            return;
        };
        let (event, effect) = (&instance.event, &pending.rule.effect[pending.index]);
        let seed = effect_seed(&launch, pending.index, pending.round);
        let mut dice = Dice::new(&pending.rule, &event.payload, seed, &mut self.warnings);
        let length_s = length(effect, &mut dice, &self.comfort);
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
                effect: std::ptr::from_ref(effect).addr(),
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
                    ..launch
                },
            );
        }
        if !held
            && pending
                .rounds
                .is_none_or(|rounds| pending.round + 1 < rounds)
        {
            let mut at = pending.at + interval_s.unwrap_or(span.duration());
            if pending.rounds.is_none() {
                let interval_s = (at - pending.at).max(FRAME_S);
                at = (pending.at + interval_s).max(now - MOST_CATCH_UP * interval_s);
            }
            self.schedule.add(Pending {
                at,
                round: pending.round.wrapping_add(1),
                ..pending
            });
        }
    }
}
