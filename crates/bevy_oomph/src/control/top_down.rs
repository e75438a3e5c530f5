//! The top-down motor.

use bevy::prelude::*;
use oomph::Name;

use crate::OwnTimeScale;
use crate::control::driver::{Driven, Driver};
use crate::control::platformer::Motion;
use crate::control::shared::{flip_in, flip_out};

/// Walks and rolls by an entry of the rules' `movement`, and fires `walk`, `roll` and their ends.
///
/// In `FixedUpdate`, call [`step`](Self::step), move the body by that one's `shift` and `by`, and
/// report any wall to [`moved`](Self::moved).
#[derive(Component, Clone, Debug)]
#[require(OwnTimeScale, Transform)]
pub struct TopDown {
    driver: Driver,
    motor: oomph::control::TopDown,
}

impl Default for TopDown {
    fn default() -> Self {
        Self::new("top_down")
    }
}

impl TopDown {
    /// A motor with the tuning of this name.
    pub fn new(tuning: impl Into<Name>) -> Self {
        Self {
            driver: Driver::new(tuning.into()),
            motor: default(),
        }
    }

    /// Sets the way to go, as a stick's tilt. The tuning's round `dead_zone` is taken out.
    pub fn set_move(&mut self, tilt: Vec2) {
        self.motor.set_move(self.driver.tuning.stick(flip_in(tilt)));
    }

    /// Sets whether the focus button is down, which slows the body to its `focus_speed`.
    pub fn set_focus(&mut self, held: bool) {
        self.motor.set_focus(held);
    }

    /// Presses the roll button.
    pub fn press_roll(&mut self) {
        self.motor.press_roll();
    }

    /// Replaces the velocity.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.motor.set_velocity(flip_in(velocity));
    }

    /// Advances by the current fixed step. `blocked` is as for [`Platformer::step`](crate::control::Platformer::step).
    pub fn step(&mut self, mut blocked: impl FnMut(Vec2, Vec2) -> bool) -> Motion {
        let delta_s = std::mem::take(&mut self.driver.delta_s);
        let motion = self.motor.step(&self.driver.tuning, delta_s, |from, by| {
            blocked(flip_out(from), flip_out(by))
        });
        self.driver.events.extend(self.motor.take_events());
        Motion::of(motion, delta_s)
    }

    /// Takes the normal of the wall that the body touched, if it touched one.
    pub fn moved(&mut self, wall_normal: Option<Vec2>) {
        self.motor.moved(wall_normal.map(flip_in));
    }

    /// The velocity now.
    pub fn velocity(&self) -> Vec2 {
        flip_out(self.motor.velocity())
    }

    /// Whether it is in a roll.
    pub fn is_rolling(&self) -> bool {
        self.motor.is_rolling()
    }

    /// Whether it is in the part of a roll in which the game should not hurt it.
    pub fn is_invulnerable(&self) -> bool {
        self.motor.is_invulnerable()
    }
}

impl Driven for TopDown {
    fn driver(&mut self) -> &mut Driver {
        &mut self.driver
    }

    fn knock(&mut self, velocity: Vec3) {
        self.motor.knock(flip_in(velocity.truncate()));
    }
}
