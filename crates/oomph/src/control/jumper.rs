//! The up and down of a platformer, in 2D and 3D alike: jumps, falls, landings and moving floors.

use glam::DVec2;

use crate::control::events::{Events, MotorEvent};
use crate::control::grace::JumpGrace;
use crate::control::motion::Jump;
use crate::control::movement::Movement;
use crate::control::travel::{Flight, Gravity, Travel};

/// A shorter time off the floor is a bump or a spawn, and its end is no landing.
const SHORTEST_FLIGHT_S: f64 = 0.05;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Jumper {
    pub grace: JumpGrace,
    /// Downwards.
    pub speed: f64,
    /// Whether the last move ended on a floor.
    pub stands: bool,
    /// It has sunk through its floor since the last step.
    pub has_dropped: bool,
    held: bool,
    flight: Flight,
    /// The share of the usual height that this jump has, if it is off a wall.
    height: Option<f64>,
    sustain_left_s: f64,
    /// The descent that the step which reached the top left to the next.
    owed: f64,
    /// The mean downward speed of the last step.
    descent: f64,
    air_s: f64,
    air_jumps_used: u32,
    floor: Floor,
}

/// What a moving floor gives to a body that leaves it.
#[derive(Clone, Debug, Default, PartialEq)]
struct Floor {
    descent: f64,
    /// How long ago it stopped, while that is within the grace.
    stopped_s: Option<f64>,
    /// The tuning's `platform_momentum` and `platform_grace_s`, as of the last step.
    tuning: Option<(f64, f64)>,
}

impl Jumper {
    /// Says whether this is a press.
    pub fn set_held(&mut self, held: bool) -> bool {
        let is_press = !std::mem::replace(&mut self.held, held) && held;
        if is_press {
            self.grace.press();
        }
        is_press
    }

    pub fn on_floor(&self) -> bool {
        self.stands && self.speed >= 0.0
    }

    /// Replaces the speed, which ends a jump.
    pub fn throw(&mut self, speed: f64) {
        self.speed = speed;
        self.end_jump();
        if speed < 0.0 {
            self.grace.leave_floor();
        }
    }

    /// As `throw`, when what it stood on is no longer below it.
    pub fn cut_loose(&mut self, speed: f64) {
        self.throw(speed);
        self.stands = false;
        self.grace.leave_floor();
    }

    /// Begins a step: ages the windows, and says whether a press and a floor have met.
    pub fn floor_jump(
        &mut self,
        tuning: &Movement,
        dt: f64,
        stunned: bool,
        events: &mut Events,
    ) -> Option<Jump> {
        self.floor.tuning = Some((tuning.platform_momentum, tuning.platform_grace_s));
        self.floor.stopped_s = self
            .floor
            .stopped_s
            .map(|s| s + dt)
            .filter(|s| *s < tuning.platform_grace_s);
        if std::mem::take(&mut self.has_dropped) {
            self.cut_loose(0.0);
            events.waiting.push(MotorEvent::new("drop"));
        }
        if stunned {
            // Presses go on ageing, so that one made just before control returns still counts.
            self.grace.leave_floor();
            self.grace.step(dt, false, 0.0, tuning.buffer_s);
            return None;
        }
        let on_floor = self.on_floor();
        let jumps = self
            .grace
            .step(dt, on_floor, tuning.coyote_s, tuning.buffer_s);
        jumps.then_some(if on_floor { Jump::Floor } else { Jump::Coyote })
    }

    /// Spends a waiting press on a jump in the air, if there is one left.
    pub fn air_jump(&mut self, tuning: &Movement) -> Option<Jump> {
        let jumps = self.air_jumps_used < tuning.air_jumps && self.grace.spend_press();
        self.air_jumps_used += u32::from(jumps);
        jumps.then_some(Jump::Air)
    }

    pub fn launch(&mut self, tuning: &Movement, jump: Jump, events: &mut Events) {
        self.grace.spend_press();
        self.height = (jump == Jump::Wall).then_some(tuning.wall_jump.height);
        self.speed = -tuning.launch_speed() * self.height.unwrap_or(1.0);
        (self.flight, self.sustain_left_s, self.owed) = (Flight::Held, tuning.sustain_s, 0.0);
        events.waiting.push(MotorEvent {
            kind: Some(jump.name()),
            ..MotorEvent::new("jump")
        });
    }

    /// How far down it goes in a step. On a wall it falls no faster than `slide`.
    pub fn travel(&mut self, tuning: &Movement, dt: f64, slide: Option<f64>) -> f64 {
        if self.flight == Flight::Held && !self.held && tuning.variable_height {
            (self.flight, self.sustain_left_s) = (Flight::Released, 0.0);
        }
        let slide = slide.unwrap_or(f64::INFINITY);
        let gravity = Gravity::new(tuning, self.flight)
            .for_height(self.height.unwrap_or(1.0))
            .with_top_speed(slide);
        let mut travel = Travel::new(self.speed.min(slide), dt);
        travel.distance = std::mem::take(&mut self.owed);
        travel.coast(self.sustain_left_s);
        self.sustain_left_s = (self.sustain_left_s - dt).max(0.0);
        travel.rise(&gravity);
        let top = travel.distance;
        travel.fall(&gravity);
        let was_rising = std::mem::replace(&mut self.speed, travel.speed) < 0.0;
        if was_rising {
            // Stop at the very top, so that a ledge of exactly the jump's height is in reach at
            // any tick rate.
            (self.owed, travel.distance) = (travel.distance - top, top);
        }
        (self.descent, self.air_s) = (travel.distance / dt, self.air_s + dt);
        travel.distance
    }

    /// In place of `travel`: a step at a given speed, with no gravity.
    pub fn float(&mut self, speed: f64, dt: f64) {
        self.throw(speed);
        (self.descent, self.air_s, self.floor.descent) = (speed, self.air_s + dt, 0.0);
    }

    /// Takes what the body touched, and how its floor moves along and down. Returns the level
    /// velocity that would carry it on if it left, where that is news, and the speed of a landing.
    pub fn moved(
        &mut self,
        floor: bool,
        ceiling: bool,
        along: DVec2,
        down: f64,
        events: &mut Events,
    ) -> (Option<DVec2>, Option<f64>) {
        if ceiling && self.speed < 0.0 {
            self.throw(0.0);
        }
        // In slow motion a rising body takes several ticks to clear the engine's contact margin.
        let stands = floor && self.speed >= 0.0;
        let has_landed = stands && !self.stands && self.air_s > SHORTEST_FLIGHT_S;
        let mut carry = None;
        if stands {
            let (share, grace_s) = self.floor.tuning.unwrap_or((1.0, 0.0));
            let is_moving = along != DVec2::ZERO || down != 0.0;
            if is_moving || self.floor.stopped_s.is_none() {
                (carry, self.floor.descent) = (Some(along * share), down * share);
                self.floor.stopped_s = (is_moving && grace_s > 0.0).then_some(0.0);
            }
            (self.air_s, self.air_jumps_used) = (0.0, 0);
            self.throw(0.0);
        } else if self.stands {
            // A rising floor adds to the jump; a sinking one takes nothing away.
            self.speed += self.floor.descent.min(0.0);
        }
        self.stands = stands;
        let speed = has_landed.then_some(self.descent.max(0.0));
        events.waiting.extend(speed.map(|_| MotorEvent {
            speed,
            ..MotorEvent::new("land")
        }));
        (carry, speed)
    }

    fn end_jump(&mut self) {
        (self.flight, self.height) = (Flight::Free, None);
        (self.sustain_left_s, self.owed) = (0.0, 0.0);
    }
}
