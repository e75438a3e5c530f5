//! The platformer motor: input and contacts go in, and motion comes out.

use glam::DVec2;

use crate::control::corner;
use crate::control::events::{DASH, Events, MotorEvent, WALL_SLIDE};
use crate::control::grace::JumpGrace;
use crate::control::jumper::Jumper;
use crate::control::motion::{Contacts, Jump, Motion};
use crate::control::movement::Movement;
use crate::control::rush::{Rush, eight_ways};
use crate::control::stun::Stun;
use crate::control::time::{FASTEST, takes_time, tamed};
use crate::control::travel::Travel;
use crate::control::upright::Upright;
use crate::control::walls::Walls;

/// A dash along the floor presses on it by this share of its speed, so that it keeps touching it.
const FLOOR_PRESS: f64 = 1e-3;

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
    input: DVec2,
    input_turns: bool,
    faces_left: bool,
    upright: Upright,
    /// From here on, all is along the body's own right and down.
    speed: f64,
    /// The floor's sideways speed, which goes on carrying the body once it has left.
    carry: f64,
    jumper: Jumper,
    walls: Walls,
    slides_on: Option<f64>,
    dash: Rush,
    stun: Stun,
    events: Events,
}

impl Motor {
    /// Sets the run input, from -1 for left to 1 for right.
    pub fn set_run(&mut self, direction: f64) {
        self.input.x = tamed(direction, 1.0);
    }

    /// Sets the input from -1 for up to 1 for down. It aims a dash, and asks to drop.
    pub fn set_vertical(&mut self, direction: f64) {
        self.input.y = tamed(direction, 1.0);
    }

    /// Sets whether the jump button is down. A press is kept even if it ends before the next step.
    pub fn set_jump(&mut self, held: bool) {
        if self.jumper.set_held(held) {
            self.walls.grace.press();
        }
    }

    /// Presses the dash button. The press waits for the dash's `buffer_s`.
    pub fn press_dash(&mut self) {
        self.dash.press();
    }

    /// Gives back every charge of the dash, as a landing does.
    pub fn refill_dash(&mut self) {
        self.dash.refill();
    }

    /// Makes gravity pull away from `up`. With `input_turns`, input means the body's own right and
    /// down, as suits a camera that turns too. Without it, input means the screen's.
    pub fn set_up(&mut self, up: [f64; 2], input_turns: bool) {
        self.input_turns = input_turns;
        let (velocity, before) = (self.velocity(), self.upright.right());
        self.upright = Upright::new(up);
        // Round a planet the run bends with the ground. A flip leaves the body flying as it was.
        if before.dot(self.upright.right()) < std::f64::consts::FRAC_1_SQRT_2 {
            let [across, down] = self.upright.to_own(velocity);
            (self.speed, self.carry, self.walls) = (across, 0.0, Walls::default());
            self.jumper.cut_loose(down);
            self.dash.stop();
        }
    }

    /// Replaces the velocity, as a spring does. A change ends a dash, and a change of its y a jump.
    pub fn set_velocity(&mut self, velocity: [f64; 2]) {
        let [x, y] = self
            .upright
            .to_own(velocity.map(|speed| tamed(speed, FASTEST)));
        let [old_x, old_y] = self.own_velocity();
        // Turning a velocity there and back rounds it.
        let rounding = if self.upright.is_turned() { 1e-3 } else { 0.0 };
        if (x - old_x).abs() > rounding {
            self.speed = x;
            self.carry = if self.jumper.stands { self.carry } else { 0.0 };
            self.walls.lock_left_s = 0.0;
            self.dash.stop();
        }
        if (y - old_y).abs() > rounding {
            self.jumper.throw(y);
            self.dash.stop();
        }
    }

    /// Throws the body at this velocity, and ignores input for the tuning's `stun_s`.
    pub fn knock(&mut self, velocity: [f64; 2]) {
        self.set_velocity(velocity);
        self.stun.begin();
    }

    /// Whether down and jump ask to drop through the floor. If the game's floor lets the body
    /// through, sink it and call [`dropped`](Self::dropped) before the step. Otherwise it jumps.
    pub fn wants_to_drop(&self, tuning: &Movement) -> bool {
        tuning.drop_through
            && self.on_floor()
            && self.jumper.grace.is_pressed()
            && self.aim().y > 0.5
    }

    /// Spends the press on the drop.
    pub fn dropped(&mut self) {
        self.jumper.grace.spend_press();
        self.walls.grace.spend_press();
        self.jumper.has_dropped = true;
    }

    /// Advances by `dt` seconds of game time. With a `dt` of 0, as in a hit-pause, nothing changes.
    ///
    /// `blocked(from, by)` says whether the body, if it were `from` away from where it is, would hit
    /// something in moving `by`. Only corner correction and a wall jump's `reach` ask, so
    /// `|_, _| false` does without those.
    pub fn step(
        &mut self,
        tuning: &Movement,
        dt: f64,
        mut blocked: impl FnMut([f64; 2], [f64; 2]) -> bool,
    ) -> Motion {
        if !takes_time(dt) {
            return Motion::default();
        }
        let upright = self.upright;
        let mut blocked = |from, by| blocked(upright.to_world(from), upright.to_world(by));
        self.events.waiting.clear();
        let stunned = self.stun.step(tuning.stun_s, dt);
        let run = if stunned { 0.0 } else { self.run() };
        if run != 0.0 && self.walls.lock_left_s == 0.0 {
            self.faces_left = run < 0.0;
        }
        if let Some(way) = self.dash.finish(dt) {
            self.leave_dash(tuning, way, run);
        }
        self.events
            .state(DASH, self.dash.way().map(|way| self.direction(way.into())));
        self.walls
            .feel(tuning, !self.on_floor(), self.facing(), &mut blocked);
        let jump = self.start_jump(tuning, dt, stunned, run);
        self.start_dash(tuning, dt, !stunned && jump.is_none());
        self.events
            .state(DASH, self.dash.way().map(|way| self.direction(way.into())));

        let is_falling = self.jumper.speed >= 0.0 && self.dash.way().is_none();
        self.slides_on = self
            .walls
            .slides_on(tuning, run)
            .filter(|_| is_falling && !stunned);
        self.events.state(
            WALL_SLIDE,
            self.slides_on.map(|side| self.direction([-side, 0.0])),
        );
        let (shift, travel) = match self.dash.advance(dt) {
            Some(travel) => self.travel_in_dash(tuning, travel, dt, blocked),
            None => {
                let across = self.travel_across(tuning, dt, run, stunned);
                let slide = self.slides_on.map(|_| tuning.wall_slide.speed);
                let down = self.jumper.travel(tuning, dt, slide);
                match corner::sidestep([across, down], tuning.corner_correction, blocked) {
                    Some(sidestep) => ([sidestep, 0.0], [0.0, down]),
                    None => ([0.0; 2], [across, down]),
                }
            }
        };
        Motion {
            sidestep: shift[0],
            shift: upright.to_world(shift),
            velocity: upright.to_world(travel.map(|distance| distance / dt)),
            jump,
        }
    }

    /// Takes what the body touched. If it has just landed, returns the speed of the impact.
    pub fn moved(&mut self, contacts: Contacts) -> Option<f64> {
        let floor_velocity = contacts.floor_velocity.map(|speed| tamed(speed, FASTEST));
        let [across, down] = self.upright.to_own(floor_velocity);
        let (carry, landed) = self.jumper.moved(
            contacts.floor,
            contacts.ceiling,
            DVec2::X * across,
            down,
            &mut self.events,
        );
        self.carry = carry.map_or(self.carry, |carry| carry.x);
        self.walls.touched = [(contacts.left, -1.0), (contacts.right, 1.0)]
            .into_iter()
            .find_map(|(is_touched, side)| is_touched.then_some(side));
        for speed in [&mut self.speed, &mut self.carry] {
            if (contacts.left && *speed < 0.0) || (contacts.right && *speed > 0.0) {
                *speed = 0.0;
            }
        }
        if self.jumper.stands {
            self.walls.lock_left_s = 0.0;
            if self.dash.way().is_none() && self.dash.refill() {
                self.events.waiting.push(MotorEvent::new("dash_refill"));
            }
        }
        landed
    }

    /// What happened in the last step and the move after it.
    pub fn take_events(&mut self) -> impl Iterator<Item = MotorEvent> + '_ {
        self.events.waiting.drain(..)
    }

    /// The velocity now. On a moving floor it is relative to that floor.
    pub fn velocity(&self) -> [f64; 2] {
        self.upright.to_world(self.own_velocity())
    }

    /// Whether the body stands on a floor, and is not on its way up.
    pub fn on_floor(&self) -> bool {
        self.jumper.on_floor()
    }

    /// The coyote and buffer windows.
    pub fn grace(&self) -> &JumpGrace {
        &self.jumper.grace
    }

    /// The side that the body last ran to: -1 for its left, or 1 for its right.
    pub fn facing(&self) -> f64 {
        if self.faces_left { -1.0 } else { 1.0 }
    }

    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.dash.way().is_some()
    }

    /// Whether it slides down a wall.
    pub fn is_wall_sliding(&self) -> bool {
        self.slides_on.is_some() && !self.on_floor()
    }

    /// How many dashes it has before the next landing.
    pub fn dashes_left(&self, tuning: &Movement) -> u32 {
        self.dash.left(&tuning.dash)
    }

    fn own_velocity(&self) -> [f64; 2] {
        [self.speed + self.drift(), self.jumper.speed]
    }

    fn drift(&self) -> f64 {
        if self.jumper.stands { 0.0 } else { self.carry }
    }

    fn direction(&self, own: [f64; 2]) -> [f64; 3] {
        DVec2::from(self.upright.to_world(own)).extend(0.0).into()
    }

    fn aim(&self) -> DVec2 {
        match self.input_turns {
            true => self.input,
            false => self.upright.to_own(self.input.into()).into(),
        }
    }

    /// Left and right run on a wall too, and upside down they keep to the screen's.
    fn run(&self) -> f64 {
        let is_upside_down = self.upright.right().x < -1e-3 && !self.input_turns;
        if is_upside_down {
            -self.input.x
        } else {
            self.input.x
        }
    }

    fn start_jump(&mut self, tuning: &Movement, dt: f64, stunned: bool, run: f64) -> Option<Jump> {
        let from_floor = self
            .jumper
            .floor_jump(tuning, dt, stunned, &mut self.events);
        let is_free = !stunned && from_floor.is_none() && !self.on_floor();
        let jump = match self.walls.gives_jump(tuning, dt, is_free) {
            true => Jump::Wall,
            false => from_floor.or_else(|| is_free.then(|| self.jumper.air_jump(tuning))?)?,
        };
        self.walls.grace.spend_press();
        if let Some(way) = self.dash.stop() {
            self.leave_dash(tuning, way, run);
        }
        self.jumper.launch(tuning, jump, &mut self.events);
        if jump == Jump::Wall {
            let away = -self.walls.last_side;
            (self.speed, self.carry) = (away * tuning.wall_jump.push_speed, 0.0);
            (self.walls.lock_left_s, self.faces_left) = (tuning.wall_jump.lock_s, away < 0.0);
            let event = MotorEvent::new("wall_jump").along(self.direction([away, 0.0]));
            self.events.waiting.push(event);
        }
        Some(jump)
    }

    fn start_dash(&mut self, tuning: &Movement, dt: f64, is_free: bool) {
        let dash = &tuning.dash;
        if !self
            .dash
            .is_due(dt, is_free && self.dashes_left(tuning) > 0, dash.buffer_s)
        {
            return;
        }
        let mut aim = self.aim();
        if !dash.eight_ways || (self.on_floor() && aim.y > 0.0) {
            aim.y = 0.0;
        }
        let way = eight_ways(aim).unwrap_or(DVec2::X * self.facing());
        self.dash
            .start(way, dash.distance, dash.duration_s, dash.cooldown_s);
        (self.carry, self.walls.lock_left_s) = (0.0, 0.0);
    }

    /// It stops dead, but for the run that the player still asks for.
    fn leave_dash(&mut self, tuning: &Movement, way: DVec2, run: f64) {
        self.speed = if way.x * run > 0.0 {
            run * tuning.run_speed
        } else {
            0.0
        };
        self.jumper.throw(0.0);
    }

    fn travel_in_dash(
        &mut self,
        tuning: &Movement,
        mut travel: DVec2,
        dt: f64,
        blocked: impl FnMut([f64; 2], [f64; 2]) -> bool,
    ) -> ([f64; 2], [f64; 2]) {
        // A diagonal slides along what it meets by itself.
        let is_straight = travel.x == 0.0 || travel.y == 0.0;
        let reach = if is_straight {
            tuning.dash.corner_correction
        } else {
            0.0
        };
        let shift = corner::opening(travel, reach, blocked).unwrap_or_default();
        self.speed = travel.x / dt;
        self.jumper.float(travel.y / dt, dt);
        if self.on_floor() {
            travel.y += travel.x.abs() * FLOOR_PRESS;
        }
        (shift.into(), travel.into())
    }

    fn travel_across(&mut self, tuning: &Movement, dt: f64, run: f64, stunned: bool) -> f64 {
        let mut travel = Travel::new(self.speed, dt);
        travel.coast(self.walls.lock_left_s);
        self.walls.lock_left_s = (self.walls.lock_left_s - dt).max(0.0);
        // The ground's friction would end a knockback within a few pixels.
        let [acceleration, friction] = tuning.grip(self.on_floor() && !stunned);
        travel.run(run * tuning.run_speed, acceleration, friction);
        self.speed = travel.speed;
        travel.distance + self.drift() * dt
    }
}
