//! Rumble as a phone's vibration.

use godot::classes::{Input, Os};
use godot::prelude::*;
use oomph::frame::Rumble;

/// Godot can neither change a vibration nor stop it, so it is made of short pulses.
const PULSE_S: f64 = 0.05;
/// A motor takes about this long to be felt at all.
const SHORTEST_PULSE_S: f64 = 0.01;
const WEAKEST: f32 = 0.05;
/// A new hit that is this much stronger does not wait for the pulse to end.
const RISE: f32 = 0.15;

pub struct Phone {
    /// Safari has no vibration, and Godot says so at every call.
    vibrates: bool,
    strength: f32,
    until_s: f64,
}

impl Default for Phone {
    fn default() -> Self {
        let platforms = ["android", "ios", "web_android"];
        Self {
            vibrates: platforms.iter().any(|it| Os::singleton().has_feature(*it)),
            strength: 0.0,
            until_s: 0.0,
        }
    }
}

impl Phone {
    /// The phone stands in for the first gamepad, while there is none.
    pub fn apply(&mut self, rumble: &[Rumble], now_s: f64) {
        let first = rumble.iter().filter(|it| it.pad.is_none_or(|pad| pad == 0));
        let strength = first.map(|it| it.low.max(it.high)).fold(0.0, f32::max);
        let is_due = now_s >= self.until_s || strength > self.strength + RISE;
        if !self.vibrates || strength < WEAKEST || !is_due {
            return;
        }
        let mut input = Input::singleton();
        if !input.get_connected_joypads().is_empty() {
            return;
        }
        (self.strength, self.until_s) = (strength, now_s + PULSE_S);
        // A browser has only on and off, so there a weaker pulse is a shorter one.
        let length_s = match crate::engine::IS_WEB {
            true => (PULSE_S * f64::from(strength)).max(SHORTEST_PULSE_S),
            false => PULSE_S,
        };
        input
            .vibrate_handheld_ex()
            .duration_ms((length_s * 1000.0).round() as i32)
            .amplitude(strength)
            .done();
    }
}
