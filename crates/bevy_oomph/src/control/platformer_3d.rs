//! The 3D motor.

use std::hash::Hash;

use bevy::prelude::*;
use oomph::Name;
use oomph::control::{Contacts3d, Motor3d, Probe};

use crate::OwnTimeScale;
use crate::control::driver::{Driven, Driver};
use crate::control::shared::{flip_in, states, triple, vector};

/// Runs and jumps by an entry of the rules' `movement`, in metres, and fires `jump`, `land`, `walk` and `dash`.
///
/// In `FixedUpdate`, call [`step`](Self::step), move the body as that says, and report what it touched
/// to [`moved`](Self::moved).
#[derive(Component, Clone, Debug)]
#[require(OwnTimeScale, Transform)]
pub struct Platformer3d {
    driver: Driver,
    motor: Motor3d,
}

/// How to move a body in 3D for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion3d {
    /// Lift the body this far first, onto a step. The way is known to be free.
    pub lift: f32,
    /// Then move it this far, sliding along what it meets.
    pub by: Vec3,
}

impl Default for Platformer3d {
    fn default() -> Self {
        Self::new("third_person")
    }
}

impl Platformer3d {
    /// A motor with the tuning of this name.
    pub fn new(tuning: impl Into<Name>) -> Self {
        Self {
            driver: Driver::new(tuning.into()),
            motor: default(),
        }
    }

    /// Sets the way to go, as a stick's tilt to the right and forward, for a camera whose right is
    /// `camera_right`. The tuning's round `dead_zone` is taken out.
    pub fn set_move(&mut self, tilt: Vec2, camera_right: Vec3) {
        self.motor.set_move(
            self.driver.tuning.stick(flip_in(tilt)),
            triple(camera_right),
        );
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

    /// Presses the dash button.
    pub fn press_dash(&mut self) {
        self.motor.press_dash();
    }

    /// Replaces the velocity, as a spring does.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.motor.set_velocity(triple(velocity));
    }

    /// Advances by the current fixed step. The probe finds stairs, and `&mut ()` does without them.
    pub fn step(&mut self, probe: &mut dyn Probe) -> Motion3d {
        let delta_s = std::mem::take(&mut self.driver.delta_s);
        let motion = self.motor.step(&self.driver.tuning, delta_s, probe);
        self.driver.events.extend(self.motor.take_events());
        Motion3d {
            lift: motion.lift as f32,
            by: vector(motion.velocity.map(|speed| speed * delta_s)),
        }
    }

    /// Ask this when a move has left the body with no floor. If it has walked off a step, this is how
    /// far to lower it. Then report a floor.
    pub fn footing(&self, probe: &mut dyn Probe) -> Option<f32> {
        self.motor
            .footing(&self.driver.tuning, probe)
            .map(|it| it as f32)
    }

    /// Takes what the body touched.
    pub fn moved(&mut self, contacts: Contacts3d) {
        self.motor.moved(contacts);
        self.driver.events.extend(self.motor.take_events());
    }

    /// The velocity now.
    pub fn velocity(&self) -> Vec3 {
        vector(self.motor.velocity())
    }

    /// The way that the character faces. It turns to the way that it goes, and at first it is −z.
    pub fn facing(&self) -> Vec3 {
        vector(self.motor.facing())
    }

    /// Whether the body stands on a floor.
    pub fn on_floor(&self) -> bool {
        self.motor.on_floor()
    }
}

impl Driven for Platformer3d {
    const IS_3D: bool = true;

    fn driver(&mut self) -> &mut Driver {
        &mut self.driver
    }

    fn knock(&mut self, velocity: Vec3) {
        self.motor.knock(triple(velocity));
    }
}
