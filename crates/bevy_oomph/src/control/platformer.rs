//! The platformer motor.

use std::hash::Hash;

use bevy::prelude::*;
use oomph::Name;
use oomph::control::{Jump, Motor, Movement};

use crate::control::shared::{flip_in, flip_out, own_delta, warn_of_missing};
use crate::scene::Scene;
use crate::space::from_core;
use crate::{Fire, Knockback, Oomph, OwnTimeScale};

/// Runs and jumps by an entry of the rules' `movement`, and fires `jump` and `land`.
///
/// It works with any physics: in `FixedUpdate`, call [`step`](Self::step), move the body as that
/// says, and report what it touched to [`moved`](Self::moved).
#[derive(Component, Clone, Debug)]
#[require(OwnTimeScale, Transform)]
pub struct Platformer {
    name: Name,
    tuning: Movement,
    motor: Motor,
    delta_s: f64,
    jumped: Option<Jump>,
    landed: Option<f64>,
}

/// How to move a body for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// Move the body this far sideways first, to clear a corner. The way is known to be free.
    pub sidestep: f32,
    /// Then move it this far, sliding along what it meets.
    pub by: Vec2,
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
            name: tuning.into(),
            tuning: default(),
            motor: default(),
            delta_s: 0.0,
            jumped: None,
            landed: None,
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
        if input.just_pressed(button.clone()) {
            self.set_jump(false);
            self.set_jump(true);
        }
        self.set_jump(input.pressed(button));
    }

    /// Replaces the velocity, as a spring or a dash does.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.motor.set_velocity(flip_in(velocity));
    }

    /// Advances by the current fixed step.
    ///
    /// `blocked(from, by)` says whether the body, if it were `from` away from where it is, would hit
    /// something in moving `by`. Only corner correction asks, so `|_, _| false` does without it.
    pub fn step(&mut self, mut blocked: impl FnMut(Vec2, Vec2) -> bool) -> Motion {
        let delta_s = std::mem::take(&mut self.delta_s);
        let motion = self.motor.step(&self.tuning, delta_s, |from, by| {
            blocked(flip_out(from), flip_out(by))
        });
        self.jumped = motion.jump.or(self.jumped);
        Motion {
            sidestep: motion.sidestep as f32,
            by: flip_out(motion.velocity.map(|speed| speed * delta_s)),
        }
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
        let landed = self.motor.moved(oomph::control::Contacts {
            floor,
            ceiling,
            left,
            right,
            floor_velocity,
        });
        self.landed = landed.or(self.landed);
    }

    /// The velocity now.
    pub fn velocity(&self) -> Vec2 {
        flip_out(self.motor.velocity())
    }

    /// Whether the body stands on a floor.
    pub fn on_floor(&self) -> bool {
        self.motor.on_floor()
    }
}

pub(super) fn begin_step(
    mut oomph: ResMut<Oomph>,
    time: Res<Time>,
    mut bodies: Query<(&mut Platformer, &OwnTimeScale)>,
) {
    for (mut body, scale) in &mut bodies {
        body.delta_s = own_delta(&time, scale);
        match oomph.rules().movement(&body.name) {
            Some(tuning) => body.tuning.clone_from(tuning),
            None => warn_of_missing(&mut oomph, "movement", &body.name),
        }
    }
}

pub(super) fn report(
    mut bodies: Query<(Entity, &mut Platformer)>,
    scene: Scene,
    mut commands: Commands,
) {
    for (entity, mut body) in &mut bodies {
        let signal = |name| {
            let feet = scene
                .body(entity, true)
                .map(|it| from_core(it.space, it.position) - Vec3::Y * it.feet);
            Fire::new(name)
                .target(entity)
                .with("position", feet.unwrap_or_default())
                .optional()
        };
        if let Some(jump) = body.jumped.take() {
            commands.trigger(signal("jump").with("kind", jump.name()));
        }
        if let Some(speed) = body.landed.take() {
            commands.trigger(signal("land").with("speed", speed));
        }
    }
}

pub(super) fn take_knockback(knockback: On<Knockback>, mut bodies: Query<&mut Platformer>) {
    if let Ok(mut body) = bodies.get_mut(knockback.entity) {
        body.motor.knock(flip_in(knockback.velocity.truncate()));
    }
}
