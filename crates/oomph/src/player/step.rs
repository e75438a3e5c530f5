//! One step of the player.

use crate::effect::about::Clock;
use crate::effect::instance::{Cause, Instance};
use crate::effect::span::Reach;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::math::{reseed, within};
use crate::player::journal::Entry;
use crate::player::schedule::Launch;
use crate::player::state::Player;
use crate::surroundings::Surroundings;

/// Longer than any effect, and short enough that the clocks keep their precision.
const LONGEST_STEP_S: f64 = 3600.0;

impl Player {
    /// Moves on by `seconds` of real, unscaled time, starts what was fired, and mixes a frame.
    ///
    /// A step of 0 is a way to show events that were fired late in a frame.
    pub fn step(&mut self, seconds: impl Into<f64>) -> &Frame {
        self.step_in(seconds, &mut ())
    }

    /// As [`step`](Self::step), in a level that debris bounces in and that decals lie on.
    pub fn step_in(
        &mut self,
        seconds: impl Into<f64>,
        surroundings: &mut dyn Surroundings,
    ) -> &Frame {
        let seconds = within(seconds.into(), 0.0, LONGEST_STEP_S, 0.0);
        self.now.0[Clock::Ui as usize] += seconds;
        if !self.paused {
            self.now.0[Clock::Feel as usize] += seconds;
            self.now.0[Clock::Game as usize] += seconds * self.time_scale;
        }
        self.tend_capacities();
        self.instances.forget_finished();
        self.frame.reset(&self.cameras);
        self.channels.camera.track(&self.cameras);

        if let Some(audible) = self.audible.take() {
            self.loops.replace(audible, &mut self.frame.commands);
        }
        let told = self.frame.commands.len();

        self.channels
            .target
            .replicas
            .spare_targets(&mut self.positions);
        self.cancel_doubted();
        self.channels.sound.music.advance(seconds);
        self.forget_lost_parameters();
        self.tend_holds();
        self.fire_beats();
        self.fire_arrivals();
        self.fire_footsteps();
        self.catch_up_with_targets();
        self.parameters.apply(0, self.now[Clock::Ui]);
        self.schedule.wake(&self.now);
        self.start_due();
        self.deliver_queue();
        self.show_parameters();
        self.tend_waiting();

        let mut tick = Tick {
            pixel: self.pixel(),
            surroundings,
            now: self.now,
            paused: self.paused,
            library: self.rules.0.library(),
            comfort: &self.comfort,
            cameras: &self.cameras,
            insets: &self.insets,
            parameters: &self.parameters,
            lists: &mut self.lists,
            instances: &mut self.instances,
            positions: &mut self.positions,
        };
        self.frame.time_scale = self.game_speed;
        self.channels.mix(&mut tick, &mut self.frame);
        self.transitions.mix(seconds, &mut tick, &mut self.frame);
        self.time_scale = self.frame.time_scale;

        self.loops.follow(&self.frame.commands[told..]);
        self.instances.finish_idle(&mut self.frame.commands);
        self.warnings.hand_over(&mut self.frame.warnings);
        self.positions.end_step();
        &self.frame
    }

    fn deliver_queue(&mut self) {
        if self.queue.is_empty() {
            return;
        }
        let rules = self.rules.clone();
        let mut queue = std::mem::take(&mut self.queue);
        for (events_before, handle) in queue.drain(..).enumerate() {
            self.parameters.apply(events_before, self.now[Clock::Ui]);
            let instance = self
                .instances
                .get(handle)
                .filter(|_| self.instances.goes_on(handle));
            let (
                Some(&Instance {
                    cause,
                    seed,
                    late_s,
                    ..
                }),
                Some(event),
            ) = (instance.copied().as_ref(), self.instances.event_mut(handle))
            else {
                continue;
            };
            event.target = event.target.map(crate::Body::sanitized);
            if let Some(target) = event.target {
                let texel = (target.texel > 0.0).then(|| target.texel.round().max(1.0));
                self.texel = self.texel.into_iter().chain(texel).reduce(f32::min);
                if self.positions.is_gone(target.id)
                    && rules.needs(&event.trigger).is_some_and(|it| it.replica)
                {
                    self.positions.spare(target.id);
                }
            }
            let transition = cause == Cause::Transition;
            self.journal.note(|| Entry::Fired {
                handle,
                event: Box::new(event.clone()),
                transition,
                by_game: cause != Cause::Player && event.trigger.is_fired_by_game(),
            });
            let launch = Launch {
                handle,
                seed,
                late_s: late_s.into(),
                priority: None,
                target: None,
                orphaned: event.target.is_some_and(|it| self.positions.is_gone(it.id)),
            };
            let name = event.trigger.name();
            match cause {
                Cause::Trigger | Cause::Player => {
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
                        self.transitions
                            .begin(handle, transition, event, &self.cameras);
                        self.plan(rule, launch, Reach::default());
                    }
                }
            }
            // Now, while the event is in the cache, and so that a crowd never piles up.
            self.start_due();
        }
        self.queue = queue;
    }
}
