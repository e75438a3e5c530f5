//! The platformer motor in 3D.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::control::events::{DASH, Events, MotorEvent, WALK};
use crate::control::grace::JumpGrace;
use crate::control::jumper::Jumper;
use crate::control::motion::Jump;
use crate::control::movement::Movement;
use crate::control::rush::Rush;
use crate::control::stairs::{self, Probe};
use crate::control::stun::Stun;
use crate::control::time::{FASTEST, takes_time, tamed};
use crate::control::travel::{along_wall, steer};

/// Runs, jumps and dashes by a [`Movement`] from [`Rules::movement_3d`](crate::Rules::movement_3d).
/// Lengths are metres, and y points up.
///
/// It is driven as a [`Motor`](crate::control::Motor) is: [`step`](Self::step), move the body, and
/// then [`moved`](Self::moved).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motor3d {
    /// These three are x and z.
    input: DVec2,
    velocity: DVec2,
    carry: DVec2,
    /// The velocity that a wall took away in the last move.
    stopped: Option<DVec2>,
    yaw: f64,
    jumper: Jumper,
    dash: Rush,
    stun: Stun,
    events: Events,
}

/// How to move a body in 3D for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion3d {
    /// Lift the body this far first, onto a step. The way is known to be free.
    pub lift: f64,
    /// Then move it by this, times the step's length, sliding along what it meets.
    pub velocity: [f64; 3],
    /// The jump that starts on this step.
    pub jump: Option<Jump>,
}

/// What a body in 3D touched as it moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contacts3d {
    /// It stands on something.
    pub floor: bool,
    /// Its head hit something.
    pub ceiling: bool,
    /// The normal of a wall that it touched.
    pub wall: Option<[f64; 3]>,
    /// The velocity of a moving floor.
    pub floor_velocity: [f64; 3],
}

fn level(xz: DVec2) -> DVec3 {
    DVec3::new(xz.x, 0.0, xz.y)
}

fn tamed_3d(vector: [f64; 3]) -> DVec3 {
    vector.map(|it| tamed(it, FASTEST)).into()
}

impl Motor3d {
    /// Sets the way to go: right and back, as a camera sees them whose right is `camera_right`. A
    /// length of 1 or more is the top speed. Pass a stick through [`Movement::stick`] first.
    pub fn set_move(&mut self, input: [f64; 2], camera_right: [f64; 3]) {
        let right = tamed_3d(camera_right).xz().normalize_or(DVec2::X);
        let input = DVec2::from(input.map(|it| tamed(it, FASTEST)));
        self.input = right.rotate(input.clamp_length_max(1.0));
    }

    /// Sets whether the jump button is down. A press is kept even if it ends before the next step.
    pub fn set_jump(&mut self, held: bool) {
        self.jumper.set_held(held);
    }

    /// Presses the dash button. The press waits for the dash's `buffer_s`.
    pub fn press_dash(&mut self) {
        self.dash.press();
    }

    /// Gives back every charge of the dash, as a landing does.
    pub fn refill_dash(&mut self) {
        self.dash.refill();
    }

    /// Replaces the velocity, as a spring does. A change ends a dash, and a change of its y a jump.
    pub fn set_velocity(&mut self, velocity: [f64; 3]) {
        let (new, old) = (tamed_3d(velocity), DVec3::from(self.velocity()));
        if new.xz() != old.xz() {
            (self.velocity, self.stopped) = (new.xz(), None);
            self.carry *= f64::from(self.jumper.stands);
        }
        if new.y != old.y {
            self.jumper.throw(-new.y);
        }
        if new != old {
            self.dash.stop();
        }
    }

    /// Throws the body at this velocity, and ignores input for the tuning's `stun_s`.
    pub fn knock(&mut self, velocity: [f64; 3]) {
        self.set_velocity(velocity);
        self.stun.begin();
    }

    /// Advances by `dt` seconds of game time. With a `dt` of 0, as in a hit-pause, nothing changes.
    pub fn step(&mut self, tuning: &Movement, dt: f64, probe: &mut dyn Probe) -> Motion3d {
        if !takes_time(dt) {
            return Motion3d::default();
        }
        self.events.waiting.clear();
        // A move that ends just at a step meets it as a wall.
        if let Some(velocity) = self.stopped.take().filter(|_| self.on_floor())
            && stairs::lift(level(velocity) * dt, tuning.step_height, probe).is_some()
        {
            self.velocity = velocity;
        }
        let stunned = self.stun.step(tuning.stun_s, dt);
        let input = if stunned { DVec2::ZERO } else { self.input };
        let goal = input * tuning.run_speed;
        let jump = self
            .jumper
            .floor_jump(tuning, dt, stunned, &mut self.events);
        let jump = jump
            .or_else(|| (!stunned && !self.on_floor()).then(|| self.jumper.air_jump(tuning))?);
        if self
            .dash
            .finish(dt)
            .or_else(|| jump.and_then(|_| self.dash.stop()))
            .is_some()
        {
            self.velocity = goal;
        }
        self.events
            .state(DASH, self.dash.way().map(|way| level(way).into()));
        if let Some(jump) = jump {
            self.jumper.launch(tuning, jump, &mut self.events);
        }
        let (dash, may_dash) = (
            &tuning.dash,
            !stunned && jump.is_none() && self.dashes_left(tuning) > 0,
        );
        if self.dash.is_due(dt, may_dash, dash.buffer_s) {
            let way = input
                .try_normalize()
                .unwrap_or(DVec3::from(self.facing()).xz());
            self.dash
                .start(way, dash.distance, dash.duration_s, dash.cooldown_s);
            self.events.state(DASH, Some(level(way).into()));
            self.carry = DVec2::ZERO;
        }
        let way = self.dash.way().or(input.try_normalize());
        let walks = way.filter(|_| self.on_floor() && !self.is_dashing());
        self.events.state(WALK, walks.map(|way| level(way).into()));
        if let Some(way) = way {
            let left = (libm::atan2(-way.x, -way.y) - self.yaw + PI).rem_euclid(TAU) - PI;
            let most = tuning.turn_speed_deg.to_radians() * dt;
            self.yaw = (self.yaw + left.clamp(-most, most) + PI).rem_euclid(TAU) - PI;
        }

        let (travel, down) = match self.dash.advance(dt) {
            Some(travel) => {
                self.velocity = travel / dt;
                self.jumper.float(0.0, dt);
                (travel, 0.0)
            }
            None => {
                let grip = tuning.grip(self.on_floor() && !stunned);
                let own = steer(&mut self.velocity, goal, grip, dt);
                (
                    own + self.drift() * dt,
                    self.jumper.travel(tuning, dt, None),
                )
            }
        };
        let lift = self
            .on_floor()
            .then(|| stairs::lift(level(travel), tuning.step_height, probe));
        let lift = lift.flatten().unwrap_or_default();
        Motion3d {
            lift,
            velocity: (level(travel).with_y(if lift > 0.0 { 0.0 } else { -down }) / dt).into(),
            jump,
        }
    }

    /// Ask this when a move has left the body with no floor. If it has walked off a step, or stands
    /// on the edge of one, this is how far to lower it. Then report a floor.
    pub fn footing(&self, tuning: &Movement, probe: &mut dyn Probe) -> Option<f64> {
        self.on_floor()
            .then(|| stairs::footing(tuning.step_height, probe))?
    }

    /// Takes what the body touched. If it has just landed, returns the speed of the impact.
    pub fn moved(&mut self, contacts: Contacts3d) -> Option<f64> {
        let floor = tamed_3d(contacts.floor_velocity);
        let (carry, landed) = self.jumper.moved(
            contacts.floor,
            contacts.ceiling,
            floor.xz(),
            -floor.y,
            &mut self.events,
        );
        let wall = contacts
            .wall
            .map_or(DVec2::ZERO, |it| tamed_3d(it).xz().normalize_or_zero());
        self.carry = along_wall(carry.unwrap_or(self.carry), wall);
        self.stopped = (self.velocity.dot(wall) < 0.0).then_some(self.velocity);
        self.velocity = along_wall(self.velocity, wall);
        if self.jumper.stands && !self.is_dashing() && self.dash.refill() {
            self.events.waiting.push(MotorEvent::new("dash_refill"));
        }
        landed
    }

    /// What happened in the last step and the move after it.
    pub fn take_events(&mut self) -> impl Iterator<Item = MotorEvent> + '_ {
        self.events.waiting.drain(..)
    }

    /// The velocity now. On a moving floor it is relative to that floor.
    pub fn velocity(&self) -> [f64; 3] {
        level(self.velocity + self.drift())
            .with_y(0.0 - self.jumper.speed)
            .into()
    }

    /// Whether the body stands on a floor, and is not on its way up.
    pub fn on_floor(&self) -> bool {
        self.jumper.on_floor()
    }

    /// The coyote and buffer windows.
    pub fn grace(&self) -> &JumpGrace {
        &self.jumper.grace
    }

    /// The way that the character faces. It turns to the way that it goes, and at first it is −z.
    pub fn facing(&self) -> [f64; 3] {
        let (sin, cos) = libm::sincos(self.yaw);
        [-sin, 0.0, -cos]
    }

    /// Turns the character at once.
    pub fn face(&mut self, direction: [f64; 3]) {
        if let Some(way) = tamed_3d(direction).xz().try_normalize() {
            self.yaw = libm::atan2(-way.x, -way.y);
        }
    }

    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.dash.way().is_some()
    }

    /// How many dashes it has before the next landing.
    pub fn dashes_left(&self, tuning: &Movement) -> u32 {
        self.dash.left(&tuning.dash)
    }

    fn drift(&self) -> DVec2 {
        if self.jumper.stands {
            DVec2::ZERO
        } else {
            self.carry
        }
    }
}
