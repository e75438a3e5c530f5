//! Starting the effects that are due.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::effect::resolver::Resolver;
use crate::effect::span::{Origin, Span};
use crate::effect::start::Start;
use crate::event::space_of;
use crate::player::journal::{Entry, Reason};
use crate::player::length;
use crate::player::length::FRAME_S;
use crate::player::schedule::{Launch, Pending, effect_seed, shed};
use crate::player::state::Player;
use crate::trigger::Moment;
use crate::value::bindable::Bindable;
use crate::value::inputs::Inputs;

/// After a very long frame, an endless repeat skips ahead instead of making up for all it missed.
const MOST_CATCH_UP: f64 = 8.0;

impl Player {
    /// Starts all that is due, earliest first, with whatever that makes due in turn.
    pub(super) fn start_due(&mut self) {
        let (now, capacity) = (self.now, self.schedule.capacity);
        let mut starting = std::mem::take(&mut self.schedule.starting);
        while !self.schedule.due.is_empty() {
            std::mem::swap(&mut starting, &mut self.schedule.due);
            let earliness = |pending: &Pending| pending.at - now[pending.clock];
            starting.sort_unstable_by(|a, b| {
                earliness(a)
                    .total_cmp(&earliness(b))
                    .then(a.order.cmp(&b.order))
            });
            for pending in &starting {
                if pending.waits_for == Moment::Now || !self.put_off_for_music(pending) {
                    self.start_one(pending);
                }
            }
            starting.clear();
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
            if !pending.is_wanted(&self.instances) {
                return false;
            }
            if let Some(target) = target.or_else(|| self.instances.event(handle)?.target) {
                self.positions.watch(target.id);
            }
            if let Some(instance) = self.instances.get_mut(handle) {
                instance.busy = true;
            }
            let before = pending.before.filter(|_| !pending.launch.orphaned);
            self.channels.target.entrances.waiting.extend(before);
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
                let latest = self.positions.latest(target.id);
                target.position = latest.map_or(target.position, Into::into);
                launch.orphaned |= self.positions.is_gone(target.id)
                    || (is_held && self.positions.is_dying(target.id));
            }
        }
    }

    fn start_one(&mut self, pending: &Pending) {
        let (launch, clock) = (&pending.launch, pending.clock);
        let pixel = self.pixel();
        let wanted = pending.is_wanted(&self.instances);
        let Some(event) = self.instances.event(launch.handle).filter(|_| wanted) else {
            return;
        };
        let effect = &pending.rule.effect[pending.index];
        let orphaned = launch.orphaned
            && (pending.is_of_child || !matches!(effect.timing.target, Some(Bindable::Bound(_))));
        let seed = effect_seed(launch, pending.index, pending.round);
        let inputs = Inputs::new(event, &self.parameters).acting_on(launch.target.map(|it| it.id));
        let mut values = Resolver::new(&pending.rule.id, inputs, seed, &mut self.warnings);
        let length_s = length::of_effect(effect, &mut values, &self.comfort);
        let interval_s = effect
            .timing
            .interval_s
            .as_ref()
            .and_then(|interval| values.optional(interval));

        let target = match pending.is_of_child {
            true => launch.target,
            false => values.target(&effect.timing, event, launch.target.or(event.target)),
        };
        values.inputs = inputs.acting_on(target.map(|it| it.id));
        let (now, about) = (self.now[clock], effect.kind.about());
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
                ease: effect.timing.ease.unwrap_or(about.ease),
                in_s: 0.0,
                out_s: 0.0,
                always_ramps: false,
            },
            held,
            orphaned,
            length_s,
            pause_s: pending.pause_s,
            now: self.now,
            values,
            event,
            kind: effect.kind.name(),
            channel: about.channel,
            timing: &effect.timing,
            target,
            space: target.map_or_else(|| space_of(event, &self.cameras), |target| target.space),
            library: self.rules.0.library(),
            comfort: &self.comfort,
            limiter: &mut self.limiter,
            pixel,
            translator: &self.translator,
            lists: &mut self.lists,
            cameras: &self.cameras,
            commands: &mut self.frame.commands,
            ids: &mut self.ids,
            was_limited: false,
            play: None,
        };
        start.last(length_s.unwrap_or(0.0));
        effect.kind.start(&mut start, &mut self.channels);
        let (span, play) = (start.span, start.play);
        if start.was_limited {
            self.journal.note(|| Entry::Skipped {
                trigger: event.trigger.clone(),
                rule: Some(pending.rule.id.clone()),
                reason: Reason::Limiter,
            });
        }
        let repeats = !held && pending.rounds.is_none_or(|all| pending.round + 1 < all);
        let set = &self.rules.0;
        let play = play.and_then(|id| set.rules.get_index_of(&id));
        let interval_s = repeats.then(|| {
            let played =
                || play.map(|index| length::of_rule(&set.rules[index], event, inputs, set));
            let given = interval_s.or(length_s).or_else(played);
            given.unwrap_or(span.duration())
        });

        self.journal.note(|| Entry::Started {
            handle: launch.handle,
            rule: Arc::clone(&pending.rule),
            effect: pending.index,
            late_s: (now - pending.at).max(0.0),
            duration_s: span.duration(),
            length_s,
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
                    ..*launch
                },
            );
        }
        if let Some(interval_s) = interval_s {
            let waits_for = pending.rule.effect[pending.index].timing.wait_for;
            // Else it would find the same beat again.
            let least_s = if waits_for == Moment::Now {
                0.0
            } else {
                FRAME_S
            };
            let mut at = pending.at + interval_s.max(least_s);
            if pending.rounds.is_none() {
                let interval_s = interval_s.max(FRAME_S);
                at = (pending.at + interval_s).max(now - MOST_CATCH_UP * interval_s);
            }
            self.schedule.add(
                Pending {
                    at,
                    round: pending.round.wrapping_add(1),
                    before: None,
                    waits_for,
                    ..pending.clone()
                },
                &self.now,
            );
        }
    }
}
