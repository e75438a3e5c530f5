//! The platformer motor: input and contacts go in, and motion comes out.

use crate::control::corner;
use crate::control::grace::JumpGrace;
use crate::control::movement::Movement;
use crate::control::time::{TOLERANCE_S, takes_time};
use crate::control::travel::{Flight, Gravity, Travel};

/// A shorter time off the floor is a bump or a spawn, and its end is no landing.
const SHORTEST_FLIGHT_S: f64 = 0.05;

/// No speed that a game gives is taken as more than this, so that sums stay finite.
const FASTEST: f64 = 1e7;

/// Runs and jumps by a [`Movement`]. Lengths are pixels, and y points down.
///
/// On each fixed tick, call [`step`](Self::step), move the body as it says, and report what the
/// body touched to [`moved`](Self::moved). Input may be given at any time in between. The state
/// is plain data, so a clone is a snapshot for rollback.
///
/// ```
/// use oomph::control::{Contacts, Motor, Movement};
///
/// let (tuning, dt) = (Movement::default(), 1.0 / 30.0);
/// let mut motor = Motor::default();
/// let (mut y, mut top) = (0.0_f64, 0.0_f64);
/// for tick in 0..30 {
///     motor.set_jump(tick > 0);
///     y = (y + motor.step(&tuning, dt, |_, _| false).velocity[1] * dt).min(0.0);
///     motor.moved(Contacts { floor: y == 0.0, ..Contacts::default() });
///     top = top.max(-y);
/// }
/// assert!((top - tuning.jump_height).abs() < 1e-9);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motor {
    run: f64,
    held: bool,
    grace: JumpGrace,
    velocity: [f64; 2],
    flight: Flight,
    sustain_left_s: f64,
    /// The descent that the step which reached the top left to the next.
    owed: f64,
    /// The mean downward speed of the last step.
    descent: f64,
    /// The floor's velocity while on it; afterwards its sideways part goes on carrying the body.
    carry: [f64; 2],
    on_floor: bool,
    air_s: f64,
    air_jumps_used: u32,
    since_knock_s: Option<f64>,
}

/// How to move a body for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// Move the body this far sideways first, to clear a corner. The way is known to be free.
    pub sidestep: f64,
    /// Then move it by this, times the step's length, sliding along what it meets.
    pub velocity: [f64; 2],
    /// The jump that starts on this step.
    pub jump: Option<Jump>,
}

/// How a jump came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Jump {
    /// From the floor.
    Floor,
    /// Just after leaving it.
    Coyote,
    /// One of the tuning's `air_jumps`.
    Air,
}

impl Jump {
    /// Its name, which is the `kind` in the payload of the `jump` signal.
    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Coyote => "coyote",
            Self::Air => "air",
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
    /// The velocity of a moving floor. The engine carries the body while it stands there, and the
    /// motor once it has left.
    pub floor_velocity: [f64; 2],
}

fn tamed(number: f64, most: f64) -> f64 {
    if number.is_nan() {
        0.0
    } else {
        number.clamp(-most, most)
    }
}

impl Motor {
    /// Sets the run input, from -1 for left to 1 for right.
    pub fn set_run(&mut self, direction: f64) {
        self.run = tamed(direction, 1.0);
    }

    /// Sets whether the jump button is down. A press is kept even if it ends before the next step.
    pub fn set_jump(&mut self, held: bool) {
        if held && !self.held {
            self.grace.press();
        }
        self.held = held;
    }

    /// Replaces the velocity, as a spring or a dash does. A change of its y ends a jump.
    pub fn set_velocity(&mut self, velocity: [f64; 2]) {
        let [x, y] = velocity.map(|speed| tamed(speed, FASTEST));
        let [old_x, old_y] = self.velocity();
        if x != old_x {
            self.velocity[0] = x;
            self.carry[0] = if self.on_floor { self.carry[0] } else { 0.0 };
        }
        if y != old_y {
            self.velocity[1] = y;
            self.end_jump();
            if y < 0.0 {
                self.grace.leave_floor();
            }
        }
    }

    /// Throws the body at this velocity, and ignores input for the tuning's `stun_s`.
    pub fn knock(&mut self, velocity: [f64; 2]) {
        self.set_velocity(velocity);
        self.since_knock_s = Some(0.0);
    }

    /// Advances by `dt` seconds of game time. With a `dt` of 0, as in a hit-pause, nothing changes.
    ///
    /// `blocked(from, by)` says whether the body, if it were `from` away from where it is, would hit
    /// something in moving `by`. Only corner correction asks, so `|_, _| false` does without it.
    pub fn step(
        &mut self,
        tuning: &Movement,
        dt: f64,
        blocked: impl FnMut([f64; 2], [f64; 2]) -> bool,
    ) -> Motion {
        if !takes_time(dt) {
            return Motion::default();
        }
        let since_knock_s = self
            .since_knock_s
            .filter(|s| s + TOLERANCE_S < tuning.stun_s);
        self.since_knock_s = since_knock_s.map(|seconds| seconds + dt);
        let stunned = since_knock_s.is_some();

        let jump = self.start_jump(tuning, dt, stunned);
        let across = self.travel_across(tuning, dt, stunned);
        let down = self.travel_down(tuning, dt);
        self.descent = down / dt;
        self.air_s += dt;
        let sidestep = corner::sidestep([across, down], tuning.corner_correction, blocked);
        Motion {
            sidestep: sidestep.unwrap_or_default(),
            velocity: [
                if sidestep.is_some() { 0.0 } else { across / dt },
                self.descent,
            ],
            jump,
        }
    }

    /// Takes what the body touched. If it has just landed, returns the speed of the impact.
    pub fn moved(&mut self, contacts: Contacts) -> Option<f64> {
        if contacts.ceiling && self.velocity[1] < 0.0 {
            self.velocity[1] = 0.0;
            self.end_jump();
        }
        // In slow motion a rising body takes several ticks to clear the engine's contact margin.
        let on_floor = contacts.floor && self.velocity[1] >= 0.0;
        let landed = on_floor && !self.on_floor && self.air_s > SHORTEST_FLIGHT_S;
        if on_floor {
            self.carry = contacts.floor_velocity.map(|speed| tamed(speed, FASTEST));
            (self.velocity[1], self.air_s, self.air_jumps_used) = (0.0, 0.0, 0);
            self.end_jump();
        } else if self.on_floor {
            // A rising floor adds to the jump; a sinking one takes nothing away.
            self.velocity[1] += self.carry[1].min(0.0);
        }
        self.on_floor = on_floor;
        for speed in [&mut self.velocity[0], &mut self.carry[0]] {
            if (contacts.left && *speed < 0.0) || (contacts.right && *speed > 0.0) {
                *speed = 0.0;
            }
        }
        landed.then_some(self.descent.max(0.0))
    }

    /// The velocity now. On a moving floor it is relative to that floor.
    pub fn velocity(&self) -> [f64; 2] {
        [self.velocity[0] + self.drift(), self.velocity[1]]
    }

    /// Whether the body stands on a floor, and is not on its way up.
    pub fn on_floor(&self) -> bool {
        self.on_floor && self.velocity[1] >= 0.0
    }

    /// The coyote and buffer windows.
    pub fn grace(&self) -> &JumpGrace {
        &self.grace
    }

    fn drift(&self) -> f64 {
        if self.on_floor { 0.0 } else { self.carry[0] }
    }

    fn end_jump(&mut self) {
        (self.flight, self.sustain_left_s, self.owed) = (Flight::Free, 0.0, 0.0);
    }

    fn start_jump(&mut self, tuning: &Movement, dt: f64, stunned: bool) -> Option<Jump> {
        let on_floor = self.on_floor();
        if stunned {
            // Presses go on ageing, so that one made just before control returns still counts.
            self.grace.leave_floor();
            self.grace.step(dt, false, 0.0, tuning.buffer_s);
            return None;
        }
        let jump = if self
            .grace
            .step(dt, on_floor, tuning.coyote_s, tuning.buffer_s)
        {
            if on_floor { Jump::Floor } else { Jump::Coyote }
        } else if !on_floor && self.air_jumps_used < tuning.air_jumps && self.grace.spend_press() {
            self.air_jumps_used += 1;
            Jump::Air
        } else {
            return None;
        };
        self.velocity[1] = -tuning.launch_speed();
        (self.flight, self.sustain_left_s, self.owed) = (Flight::Held, tuning.sustain_s, 0.0);
        Some(jump)
    }

    fn travel_across(&mut self, tuning: &Movement, dt: f64, stunned: bool) -> f64 {
        let mut travel = Travel::new(self.velocity[0], dt);
        let goal = if stunned {
            0.0
        } else {
            self.run * tuning.run_speed
        };
        // The ground's friction would end a knockback within a few pixels.
        match self.on_floor() && !stunned {
            true => travel.run(goal, tuning.acceleration, tuning.friction),
            false => travel.run(goal, tuning.air_acceleration, tuning.air_friction),
        }
        self.velocity[0] = travel.speed;
        travel.distance + self.drift() * dt
    }

    fn travel_down(&mut self, tuning: &Movement, dt: f64) -> f64 {
        if self.flight == Flight::Held && !self.held && tuning.variable_height {
            (self.flight, self.sustain_left_s) = (Flight::Released, 0.0);
        }
        let gravity = Gravity::new(tuning, self.flight);
        let mut travel = Travel::new(self.velocity[1], dt);
        travel.distance = std::mem::take(&mut self.owed);
        travel.coast(self.sustain_left_s);
        self.sustain_left_s = (self.sustain_left_s - dt).max(0.0);
        travel.rise(&gravity);
        let top = travel.distance;
        travel.fall(&gravity);
        let was_rising = std::mem::replace(&mut self.velocity[1], travel.speed) < 0.0;
        if was_rising {
            // Stop at the very top, so that a ledge of exactly the jump's height is in reach at
            // any tick rate.
            self.owed = travel.distance - top;
            return top;
        }
        travel.distance
    }
}
