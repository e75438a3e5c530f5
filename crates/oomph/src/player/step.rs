//! One step of the player.

use super::Player;
use super::tick::Tick;
use crate::Frame;
use crate::math::within;
use crate::model::Clock;

/// Longer than any effect, and short enough that the clocks keep their precision.
const LONGEST_STEP_S: f64 = 3600.0;

impl Player {
    /// Moves on by `seconds` of real, unscaled time, starts what was fired, and mixes a frame.
    ///
    /// A step of 0 is a way to show events that were fired late in a frame.
    pub fn step(&mut self, seconds: impl Into<f64>) -> &Frame {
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

        self.cancel_doubted();
        self.catch_up_with_targets();
        self.schedule.wake(&self.now);
        self.start_due();
        self.deliver_queue();
        self.tend_waiting();

        let mut tick = Tick {
            now: self.now,
            paused: self.paused,
            book: &self.rules.0,
            comfort: &self.comfort,
            cameras: &self.cameras,
            insets: &self.insets,
            instances: &mut self.instances,
            whereabouts: &mut self.whereabouts,
        };
        self.frame.time_scale = self.game_speed;
        self.channels.mix(&mut tick, &mut self.frame);
        self.curtain.mix(seconds, &mut tick, &mut self.frame);
        self.time_scale = self.frame.time_scale;

        self.loops.follow(&self.frame.commands[told..]);
        self.instances.finish_idle(&mut self.frame.commands);
        self.warnings.hand_over(&mut self.frame.warnings);
        self.whereabouts.end_step();
        &self.frame
    }
}
