//! Sharing `Engine.time_scale` with the game.

use godot::classes::Engine;
use godot::prelude::*;
use oomph::Player;

use crate::direct;
use crate::outbox::Outbox;

/// Stands in for 0, at which `CharacterBody2D.get_real_velocity` divides by zero.
const FROZEN: f64 = 1e-4;
/// The slowest at which the physics is stepped, as a share of the game's speed. A joint puts its error
/// right within one step, however short, and so a very short one flings its bodies.
const SLOWEST_STEP: f64 = 0.1;
/// The last bits of every value that an effect writes. They change it by a trillionth, and tell it from any
/// that the game chose, even when the game reads it and writes it back much later.
const MARK: u64 = 0x0AF5;
const MARK_BITS: u64 = 0xFFFF;

fn marked(scale: f64) -> f64 {
    f64::from_bits(scale.to_bits() & !MARK_BITS | MARK)
}

/// Whether a frame or a tick of this length is what a hit-pause leaves of one.
pub fn is_frozen_step(delta: f64) -> bool {
    delta * f64::from(Engine::singleton().get_physics_ticks_per_second()) < 10.0 * FROZEN
}

pub struct TimeScale {
    /// What the engine's was when it was last looked at or written.
    known: f64,
    /// The share of the game's speed that effects leave.
    effect: f64,
    speed_under_last_effect: f64,
    /// A slower motion than `SLOWEST_STEP` is made of frozen frames between such steps. This is how
    /// much of the next step is due.
    owed: f64,
}

impl Default for TimeScale {
    fn default() -> Self {
        Self {
            known: 1.0,
            effect: 1.0,
            speed_under_last_effect: 1.0,
            owed: 0.0,
        }
    }
}

impl TimeScale {
    pub fn effect(&self) -> f64 {
        self.effect
    }

    /// Takes a value that the game has written as the game's own speed.
    pub fn notice_writes(&mut self, player: &mut Player, outbox: &mut Outbox) {
        let scale = direct::get_time_scale(&direct::singleton!(Engine));
        if scale.to_bits() == self.known.to_bits() || (scale == 0.0 && self.is_suspended()) {
            return;
        }
        // A game that eases the scale barely moves it in a frozen frame, and would then crawl for seconds.
        let is_eased = self.is_frozen() && scale != FROZEN && (scale / FROZEN - 1.0).abs() < 0.5;
        if is_eased || scale.to_bits() & MARK_BITS == MARK {
            let advice = "the game read Engine.time_scale during a hit-pause or slow motion, and wrote it back. \
                          Read, ease and tween Oomph.game_time_scale instead.";
            outbox.warn("time scale", advice);
            player.set_game_speed(self.speed_under_last_effect);
        } else {
            player.set_game_speed(scale);
        }
        self.write(player);
    }

    /// The editor's Suspend button makes the scale read 0, whatever is written to it.
    fn is_suspended(&self) -> bool {
        let mut engine = Engine::singleton();
        engine.set_time_scale(1.0);
        let is_suspended = engine.get_time_scale() == 0.0;
        engine.set_time_scale(if is_suspended { self.known } else { 0.0 });
        is_suspended
    }

    /// Whether an effect has stopped the next frame.
    pub fn is_frozen(&self) -> bool {
        self.known == marked(FROZEN)
    }

    /// Call it once a frame.
    pub fn pace_crawl(&mut self, player: &Player) {
        if self.effect > 0.0 && self.effect < SLOWEST_STEP {
            self.owed = self.owed.fract() + self.effect / SLOWEST_STEP;
            self.write(player);
        }
    }

    pub fn follow(&mut self, player: &Player) {
        let speed = player.game_speed();
        let effect = if speed > 0.0 {
            player.frame().time_scale / speed
        } else {
            1.0
        };
        if std::mem::replace(&mut self.effect, effect) != effect {
            self.write(player);
        }
    }

    /// Back to the game's own speed at once, without waiting for a step.
    pub fn release(&mut self, player: &mut Player, outbox: &mut Outbox) {
        self.notice_writes(player, outbox);
        self.effect = 1.0;
        self.write(player);
    }

    pub fn write(&mut self, player: &Player) {
        let speed = player.game_speed();
        self.known = speed;
        if self.effect != 1.0 && speed > 0.0 {
            let effect = match self.effect {
                effect if effect >= SLOWEST_STEP => effect,
                effect if effect > 0.0 && self.owed >= 1.0 => SLOWEST_STEP,
                _ => 0.0,
            };
            self.known = marked((speed * effect).max(FROZEN));
            self.speed_under_last_effect = speed;
        }
        Engine::singleton().set_time_scale(self.known);
    }
}
