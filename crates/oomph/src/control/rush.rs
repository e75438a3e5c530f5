//! What a dash and a roll share: a buffered press, a fixed length, and a rest afterwards.

use glam::DVec2;

use crate::control::grace::JumpGrace;
use crate::control::moves::Dash;
use crate::control::time::TOLERANCE_S;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Underway {
    way: DVec2,
    left: f64,
    left_s: f64,
    age_s: f64,
    cooldown_s: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rush {
    press: JumpGrace,
    underway: Option<Underway>,
    cooldown_left_s: f64,
    /// The charges spent since the last refill.
    used: u32,
}

impl Rush {
    pub fn press(&mut self) {
        self.press.press();
    }

    /// Ages the press and the cooldown, and says whether to start now.
    pub fn is_due(&mut self, dt: f64, is_allowed: bool, buffer_s: f64) -> bool {
        let is_ready = is_allowed && self.underway.is_none() && self.cooldown_left_s <= TOLERANCE_S;
        self.cooldown_left_s = (self.cooldown_left_s - dt).max(0.0);
        self.press.step(dt, is_ready, 0.0, buffer_s)
    }

    pub fn start(&mut self, way: DVec2, distance: f64, duration_s: f64, cooldown_s: f64) {
        self.used = self.used.saturating_add(1);
        self.underway = Some(Underway {
            way,
            left: distance,
            left_s: duration_s,
            age_s: 0.0,
            cooldown_s,
        });
    }

    pub fn way(&self) -> Option<DVec2> {
        self.underway.map(|it| it.way)
    }

    /// How long it had run as the last step began.
    pub fn age_s(&self) -> Option<f64> {
        self.underway.map(|it| it.age_s)
    }

    /// How far it goes in this step. The rest is shared evenly among the steps that are left, so that
    /// the whole is exact at any tick rate, with no short last step.
    pub fn advance(&mut self, dt: f64) -> Option<DVec2> {
        let it = self.underway.as_mut()?;
        let distance = it.left / (it.left_s / dt).round().max(1.0);
        (it.left, it.left_s) = (it.left - distance, it.left_s - dt);
        Some(it.way * distance)
    }

    /// Begins a step. If the last one covered the rest of the way, it ends, and that way is returned.
    pub fn finish(&mut self, dt: f64) -> Option<DVec2> {
        let it = self.underway.as_mut()?;
        it.age_s += dt;
        if it.left > 0.0 {
            return None;
        }
        self.stop()
    }

    pub fn stop(&mut self) -> Option<DVec2> {
        let it = self.underway.take()?;
        self.cooldown_left_s = it.cooldown_s;
        Some(it.way)
    }

    pub fn left(&self, dash: &Dash) -> u32 {
        dash.charges.saturating_sub(self.used) * u32::from(dash.enabled)
    }

    /// Gives the charges back, and says whether any were spent.
    pub fn refill(&mut self) -> bool {
        std::mem::take(&mut self.used) > 0
    }
}

/// The nearest of the eight ways, or `None` for a stick near its rest.
pub(super) fn eight_ways(tilt: DVec2) -> Option<DVec2> {
    /// The sine of 22.5°, where one way gives over to the next.
    const BOUNDARY: f64 = 0.382_683;
    let way = tilt.try_normalize().filter(|_| tilt.length() > 0.3)?;
    way.map(|part| {
        if part.abs() > BOUNDARY {
            part.signum()
        } else {
            0.0
        }
    })
    .try_normalize()
}
