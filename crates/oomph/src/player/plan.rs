//! Putting a rule's effects on the schedule: delays, repeats, and the order around a hit-pause.

use std::sync::Arc;

use oomph_format::Placed;
use smallvec::SmallVec;

use crate::effect::about::{Clock, Role};
use crate::effect::resolver::Resolver;
use crate::effect::span::Reach;
use crate::math::reseed;
use crate::player::beats::lead_s;
use crate::player::cascade;
use crate::player::gates::default_clock;
use crate::player::journal::Entry;
use crate::player::length;
use crate::player::schedule::{Launch, Pending, effect_seed};
use crate::player::state::Player;
use crate::rules::effect::Effect;
use crate::rules::rule::Rule;
use crate::space::Body;
use crate::value::inputs::Inputs;

impl Player {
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

    /// Schedules each effect of a rule that has passed its gates.
    pub(super) fn plan(&mut self, rule: &Arc<Placed<Rule>>, mut launch: Launch, reach: Reach) {
        let Some(event) = self.instances.event(launch.handle) else {
            return;
        };
        if launch.priority.is_none() || rule.priority.is_some() || rule.class.is_some() {
            launch.priority = Some(rule.rank());
        }
        let inputs = Inputs::new(event, &self.parameters).acting_on(launch.target.map(|it| it.id));
        let muted = self
            .muted_effects
            .as_ref()
            .filter(|it| Arc::ptr_eq(&it.0, rule));
        let chosen = || {
            let effects = rule.effect.iter().enumerate();
            effects.filter(|(index, effect)| {
                effect.timing.when.holds(event, inputs)
                    && muted.is_none_or(|it| !it.1.contains(index))
                    && !self.muted[effect.kind.about().channel as usize]
            })
        };
        let draw = |index: usize, effect: &Effect, warnings: &mut _| {
            let mut values =
                Resolver::new(&rule.id, inputs, effect_seed(&launch, index, 0), warnings);
            let length = length::of_effect(effect, &mut values, &self.comfort).unwrap_or(0.0);
            (
                length,
                values.number(&effect.timing.delay_s),
                values.number(&effect.timing.repeat),
            )
        };
        let pauses: SmallVec<[_; 4]> = chosen()
            .filter(|(_, effect)| effect.kind.about().role == Role::Pause)
            .map(|(index, effect)| draw(index, effect, &mut self.warnings))
            .collect();
        for (index, effect) in chosen() {
            let written = (effect.timing.delay_s.literal()).zip(effect.timing.repeat.literal());
            let (delay_s, rounds) = written.unwrap_or_else(|| {
                let (_, delay_s, rounds) = draw(index, effect, &mut self.warnings);
                (delay_s, rounds)
            });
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
            let follows_pause = pause_s > 0.0 && length::follows_pause(effect, rule, &self.rules.0);
            // The game's clock waits out a pause by itself.
            let wait_s = if follows_pause && clock != Clock::Game {
                pause_s
            } else {
                0.0
            };
            let role = effect.kind.about().role;
            let endless =
                effect.timing.hold && (effect.timing.interval_s.is_some() || role == Role::Play);
            let mut pending = Pending {
                rule: Arc::clone(rule),
                index,
                launch,
                reach,
                clock,
                at: self.now[clock] - launch.late_s + delay_s + wait_s,
                lead_s: lead_s(role, -launch.late_s),
                waits_for: effect.timing.wait_for,
                round: 0,
                rounds: (!endless).then_some(rounds.round() as u32),
                pause_s,
                before: None,
                is_of_child: false,
                order: 0,
            };
            let fired = launch.target.or(event.target);
            let before = |launch: &Launch, child: Option<Body>, warnings: &mut _| {
                let seed = effect_seed(launch, index, 0);
                let mut values = Resolver::new(&rule.id, inputs, seed, warnings);
                // The same draws, in the same order, as when it starts.
                length::of_effect(effect, &mut values, &self.comfort);
                values.maybe(&effect.timing.interval_s);
                let target = child.or_else(|| values.target(&effect.timing, event, fired));
                target.zip(effect.kind.before(&mut values, &self.comfort))
            };
            if effect.timing.each.is_none() {
                if matches!(role, Role::Grow | Role::Remains) {
                    pending.before = before(&launch, None, &mut self.warnings);
                }
                self.schedule.add(pending, &self.now);
                continue;
            }
            let mut turns = std::mem::take(&mut self.schedule.turns);
            let mut values = Resolver::new(
                &rule.id,
                inputs,
                !effect_seed(&launch, index, 0),
                &mut self.warnings,
            );
            let stagger_s = values.number(&effect.timing.stagger_s);
            if let Some(parent) = values.target(&effect.timing, event, fired) {
                cascade::arrange(
                    event,
                    parent.id,
                    effect.timing.stagger_order,
                    &mut values.rng,
                    &mut turns,
                );
            }
            for (nth, (child, turn)) in (0..).zip(turns.drain(..)) {
                let mut own = pending.clone();
                own.launch.seed = reseed(launch.seed, !nth);
                (own.launch.target, own.is_of_child) = (Some(child), true);
                own.at += turn * stagger_s;
                own.before = before(&own.launch, Some(child), &mut self.warnings);
                self.schedule.add(own, &self.now);
            }
            self.schedule.turns = turns;
        }
    }
}
