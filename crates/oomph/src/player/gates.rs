//! From a fired event to scheduled effects: condition, chance, cooldown and range.

use std::sync::Arc;

use oomph_format::{Name, Placed};
use rustc_hash::FxHashMap;

use super::Player;
use super::instance::{Cause, Instance};
use super::journal::{Entry, Reason};
use super::running::Reach;
use super::schedule::Launch;
use super::warning::Warning;
use crate::math::{INSTANT, reseed};
use crate::model::{Class, Clock, Rule};
use crate::stage::shown_at;
use crate::{Camera, Datum, Event, Handle, Inset, Space};

/// The rules that have a cooldown and have run, by id.
pub(super) type Cooldowns = FxHashMap<Name, Cooldown>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cooldown {
    clock: Clock,
    until: f64,
    pub by: Handle,
}

/// The clock of a rule's cooldown, and of its effects unless they say.
pub(super) fn default_clock(rule: &Rule) -> Clock {
    if rule.class == Some(Class::Ui) {
        Clock::Ui
    } else {
        Clock::Feel
    }
}

/// The space that an event happened in: its target's, or else that of a camera that suits its position.
pub(super) fn space_of(event: &Event, cameras: &[Camera]) -> Space {
    let of_dimension = |is_3d: bool, otherwise: Space| {
        let mut spaces = cameras.iter().map(|camera| camera.space);
        spaces
            .find(|space| space.is_3d() == is_3d)
            .unwrap_or(otherwise)
    };
    match (event.target, event.payload.get("position")) {
        (Some(target), _) => target.space,
        (None, Some(Datum::Vector2(_))) => of_dimension(false, Space::TwoD(0)),
        (None, Some(Datum::Vector3(_))) => of_dimension(true, Space::ThreeD(0)),
        (None, Some(Datum::Body(body))) => body.space,
        (None, _) => cameras
            .first()
            .map(|camera| camera.space)
            .unwrap_or_default(),
    }
}

fn reach(rule: &Rule, event: &Event, cameras: &[Camera], insets: &[Inset], scale: f64) -> Reach {
    let given = event.payload.get("position");
    let given = given.and_then(|datum| {
        datum
            .vector()
            .or(datum.body().map(|body| body.position.into()))
    });
    let position = given.or(event.target.map(|target| target.position.into()));
    let shown = position.map(|point| shown_at(space_of(event, cameras), point, insets));
    let (space, position) = shown.unzip();
    let space = space.filter(|space| cameras.iter().any(|camera| camera.space == *space));
    let range = rule.range.zip(space).map(|(mut range, space)| {
        if !space.is_3d() {
            range.full *= scale;
            range.none *= scale;
        }
        range
    });
    Reach {
        space,
        falloff: position.zip(range),
    }
}

impl Player {
    pub(super) fn deliver_queue(&mut self) {
        if self.queue.is_empty() {
            return;
        }
        let rules = self.rules.clone();
        let mut queue = std::mem::take(&mut self.queue);
        for handle in queue.drain(..) {
            let instance = self.instances.get(handle).filter(|it| it.stop.is_none());
            let (Some(&Instance { cause, seed, .. }), Some(event)) =
                (instance.copied().as_ref(), self.instances.event_mut(handle))
            else {
                continue;
            };
            event.target = event.target.map(crate::Body::sanitized);
            let transition = cause == Cause::Transition;
            self.journal.note(|| Entry::Fired {
                handle,
                event: Box::new(event.clone()),
                transition,
            });
            let launch = Launch {
                handle,
                seed,
                late_s: 0.0,
                priority: None,
                target: None,
                orphaned: event
                    .target
                    .is_some_and(|it| self.whereabouts.is_gone(it.id)),
            };
            let name = event.trigger.name();
            match cause {
                Cause::Trigger => {
                    let triggered = rules.0.triggered(&event.trigger);
                    for (nth, index) in triggered.iter().flat_map(|it| it.rules()).enumerate() {
                        let seed = reseed(launch.seed, nth as u64);
                        self.run_rule(index, Launch { seed, ..launch });
                    }
                }
                Cause::Audition => {
                    if let Some(rule) = rules.0.rules.get(name) {
                        self.plan(rule, launch, Reach::default());
                    }
                }
                Cause::Transition => {
                    if let Some((transition, rule)) = rules.0.transitions.get(name) {
                        self.curtain.begin(handle, transition);
                        self.plan(rule, launch, Reach::default());
                    }
                }
            }
            // Now, while the event is in the cache, and so that a crowd never piles up.
            self.start_due();
        }
        self.queue = queue;
    }

    /// Schedules a rule's effects if it passes its gates.
    pub(super) fn run_rule(&mut self, index: usize, launch: Launch) {
        let rule = Arc::clone(&self.rules.0.rules[index]);
        match self.pass_gates(&rule, launch.handle, launch.seed) {
            Some(Ok(reach)) => self.plan(&rule, launch, reach),
            Some(Err(reason)) => {
                if let Some(event) = self.instances.event(launch.handle) {
                    self.journal.note(|| Entry::Skipped {
                        trigger: event.trigger.clone(),
                        rule: Some(rule.id.clone()),
                        reason,
                    });
                }
            }
            None => {}
        }
    }

    fn pass_gates(
        &mut self,
        rule: &Placed<Rule>,
        handle: Handle,
        seed: u64,
    ) -> Option<Result<Reach, Reason>> {
        let event = self.instances.event(handle)?;
        if !rule.when.holds(event) {
            return Some(Err(Reason::Condition));
        }
        let mut dice = super::start::Dice::new(rule, &event.payload, seed, &mut self.warnings);
        if dice.number(&rule.chance) <= dice.rng.f64() {
            return Some(Err(Reason::Chance));
        }
        let cools = |it: &Cooldown| self.now[it.clock] < it.until - INSTANT;
        if rule.cooldown_s > 0.0 && self.cooldowns.get(&rule.id).is_some_and(cools) {
            return Some(Err(Reason::Cooldown));
        }
        let reach = reach(
            rule,
            event,
            &self.cameras,
            &self.insets,
            self.rules.0.settings.scale,
        );
        if reach.nearest(&self.cameras) <= 0.0 {
            return Some(Err(Reason::Range));
        }
        if rule.cooldown_s > 0.0 {
            let (clock, by) = (default_clock(rule), handle);
            let until = self.now[clock] + rule.cooldown_s;
            self.cooldowns
                .insert(rule.id.clone(), Cooldown { clock, until, by });
        }
        let waits = |effect: &crate::model::Effect| effect.timing.clock.is_none();
        if self.paused && default_clock(rule) != Clock::Ui && rule.effect.iter().all(waits) {
            self.warnings.once("paused", &rule.id, || {
                Warning(format!(
                    "the rule `{}` was fired while the game is paused, so it waits for the game to go on. \
                     For a menu, give it \"class\": \"ui\".",
                    rule.id
                ))
            });
        }
        Some(Ok(reach))
    }
}
