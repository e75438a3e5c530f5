//! The platformer motor.

use std::hash::Hash;

use bevy::prelude::*;
use oomph::Name;
use oomph::control::Motor;

use crate::OwnTimeScale;
use crate::control::driver::{Driven, Driver};
use crate::control::shared::{flip_in, flip_out, states};

/// Runs and jumps by an entry of the rules' `movement`, and fires `jump`, `land`, `wall_jump`,
/// `wall_slide`, `dash` and others.
///
/// It works with any physics: in `FixedUpdate`, call [`step`](Self::step), move the body as that
/// says, and report what it touched to [`moved`](Self::moved).
#[derive(Component, Clone, Debug)]
#[require(OwnTimeScale, Transform)]
pub struct Platformer {
    driver: Driver,
    motor: Motor,
}

/// How to move a body for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// Move the body this far sideways first, to clear a corner. The way is known to be free.
    pub sidestep: f32,
    /// The same in the world's axes. With a dash, or gravity that is turned, use it in place of `sidestep`.
    pub shift: Vec2,
    /// Then move it this far, sliding along what it meets.
    pub by: Vec2,
}

impl Motion {
    pub(super) fn of(motion: oomph::control::Motion, delta_s: f64) -> Self {
        Self {
            sidestep: motion.sidestep as f32,
            shift: flip_out(motion.shift),
            by: flip_out(motion.velocity.map(|speed| speed * delta_s)),
        }
    }
}

/// What a body touched as it moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contacts {
    /// It stands on something.
    pub floor: bool,
    /// Its head hit something.
    pub ceiling: bool,
    /// There is a wall on its left.
    pub left: bool,
    /// There is a wall on its right.
    pub right: bool,
    /// The velocity of a moving floor.
    pub floor_velocity: Vec2,
}

impl Default for Platformer {
    fn default() -> Self {
        Self::new("default")
    }
}

impl Platformer {
    /// A motor with the tuning of this name.
    pub fn new(tuning: impl Into<Name>) -> Self {
        Self {
            driver: Driver::new(tuning.into()),
            motor: default(),
        }
    }

    /// Sets the run input, from -1 for left to 1 for right.
    pub fn set_run(&mut self, direction: f32) {
        self.motor.set_run(direction.into());
    }

    /// Sets whether the jump button is down.
    pub fn set_jump(&mut self, held: bool) {
        self.motor.set_jump(held);
    }

    /// Takes the jump button from Bevy's input, even if it was pressed and released in one frame.
    pub fn read_jump<B: Clone + Eq + Hash + Send + Sync>(
        &mut self,
        input: &ButtonInput<B>,
        button: B,
    ) {
        states(input, button).for_each(|held| self.set_jump(held));
    }

    /// Sets the input from -1 for down to 1 for up. It aims a dash, and asks to drop.
    pub fn set_vertical(&mut self, direction: f32) {
        self.motor.set_vertical((-direction).into());
    }

    /// Presses the dash button.
    pub fn press_dash(&mut self) {
        self.motor.press_dash();
    }

    /// Gives back every charge of the dash, as a landing does.
    pub fn refill_dash(&mut self) {
        self.motor.refill_dash();
    }

    /// Makes gravity pull away from `up`. With `input_turns`, input means the body's own right and up.
    pub fn set_up(&mut self, up: Vec2, input_turns: bool) {
        self.motor.set_up(flip_in(up), input_turns);
    }

    /// Whether down and jump ask to drop through the floor. If the game's floor lets the body
    /// through, sink it and call [`dropped`](Self::dropped) before the step. Otherwise it jumps.
    pub fn wants_to_drop(&self) -> bool {
        self.motor.wants_to_drop(&self.driver.tuning)
    }

    /// Spends the press on the drop.
    pub fn dropped(&mut self) {
        self.motor.dropped();
    }

    /// Replaces the velocity, as a spring does.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.motor.set_velocity(flip_in(velocity));
    }

    /// Advances by the current fixed step.
    ///
    /// `blocked(from, by)` says whether the body, if it were `from` away from where it is, would hit
    /// something in moving `by`. Only corner correction and a wall jump's `reach` ask, so
    /// `|_, _| false` does without those.
    pub fn step(&mut self, mut blocked: impl FnMut(Vec2, Vec2) -> bool) -> Motion {
        let delta_s = std::mem::take(&mut self.driver.delta_s);
        let motion = self.motor.step(&self.driver.tuning, delta_s, |from, by| {
            blocked(flip_out(from), flip_out(by))
        });
        self.driver.events.extend(self.motor.take_events());
        Motion::of(motion, delta_s)
    }

    /// Takes what the body touched.
    pub fn moved(&mut self, contacts: Contacts) {
        let Contacts {
            floor,
            ceiling,
            left,
            right,
            floor_velocity,
        } = contacts;
        let floor_velocity = flip_in(floor_velocity);
        self.motor.moved(oomph::control::Contacts {
            floor,
            ceiling,
            left,
            right,
            floor_velocity,
        });
        self.driver.events.extend(self.motor.take_events());
    }

    /// The velocity now.
    pub fn velocity(&self) -> Vec2 {
        flip_out(self.motor.velocity())
    }

    /// Whether the body stands on a floor.
    pub fn on_floor(&self) -> bool {
        self.motor.on_floor()
    }

    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.motor.is_dashing()
    }

    /// Whether it slides down a wall.
    pub fn is_wall_sliding(&self) -> bool {
        self.motor.is_wall_sliding()
    }
}

impl Driven for Platformer {
    fn driver(&mut self) -> &mut Driver {
        &mut self.driver
    }

    fn knock(&mut self, velocity: Vec3) {
        self.motor.knock(flip_in(velocity.truncate()));
    }
}
