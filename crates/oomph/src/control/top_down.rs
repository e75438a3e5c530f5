//! The motor of a game that is seen from above.

use glam::DVec2;

use crate::control::corner;
use crate::control::events::{Events, MotorEvent, ROLL, WALK};
use crate::control::motion::Motion;
use crate::control::movement::Movement;
use crate::control::rush::Rush;
use crate::control::stun::Stun;
use crate::control::time::{FASTEST, TOLERANCE_S, takes_time, tamed};
use crate::control::travel::{along_wall, steer};

/// The rate that stands for no acceleration at all.
const AT_ONCE: f64 = 1e18;
/// The cosine of the widest angle at which a push into a wall looks for a way round it.
const HEAD_ON: f64 = 0.85;

/// Walks and rolls by a [`Movement`], with no gravity. Lengths are pixels, and y points down.
///
/// It is driven as a [`Motor`](crate::control::Motor) is: [`step`](Self::step), move the body, and
/// then [`moved`](Self::moved).
///
/// ```
/// use oomph::control::{Movement, TopDown};
///
/// let (tuning, mut motor) = (Movement::default(), TopDown::default());
/// motor.set_move([1.0, 1.0]);
/// motor.step(&tuning, 1.0, |_, _| false);
/// let [x, y] = motor.velocity();
/// assert!(((x * x + y * y).sqrt() - tuning.run_speed).abs() < 1e-9);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TopDown {
    input: DVec2,
    is_focused: bool,
    facing: Option<DVec2>,
    velocity: DVec2,
    /// The normal of the wall that the last move touched.
    wall: Option<DVec2>,
    roll: Rush,
    is_invulnerable: bool,
    stun: Stun,
    events: Events,
}

impl TopDown {
    /// Sets the way to go. A length of 1 or more is the top speed, so diagonals are no faster.
    /// Pass a stick through [`Movement::stick`] first.
    pub fn set_move(&mut self, input: [f64; 2]) {
        self.input = DVec2::from(input.map(|it| tamed(it, FASTEST))).clamp_length_max(1.0);
    }

    /// Sets whether the focus button is down, which slows the body to its `focus_speed`.
    pub fn set_focus(&mut self, held: bool) {
        self.is_focused = held;
    }

    /// Presses the roll button. The press waits for the roll's `buffer_s`.
    pub fn press_roll(&mut self) {
        self.roll.press();
    }

    /// Replaces the velocity. A change ends a roll.
    pub fn set_velocity(&mut self, velocity: [f64; 2]) {
        let velocity = DVec2::from(velocity.map(|speed| tamed(speed, FASTEST)));
        if std::mem::replace(&mut self.velocity, velocity) != velocity {
            self.roll.stop();
            self.is_invulnerable = false;
        }
    }

    /// Throws the body at this velocity, and ignores input for the tuning's `stun_s`.
    pub fn knock(&mut self, velocity: [f64; 2]) {
        self.set_velocity(velocity);
        self.stun.begin();
    }

    /// Advances by `dt` seconds of game time. Move the body by the result's `shift`, and then by its
    /// `velocity`. `blocked` is as for [`Motor::step`](crate::control::Motor::step).
    pub fn step(
        &mut self,
        tuning: &Movement,
        dt: f64,
        blocked: impl FnMut([f64; 2], [f64; 2]) -> bool,
    ) -> Motion {
        if !takes_time(dt) {
            return Motion::default();
        }
        self.events.waiting.clear();
        let stunned = self.stun.step(tuning.stun_s, dt);
        let input = if stunned { DVec2::ZERO } else { self.input };
        let goal = input
            * if self.is_focused {
                tuning.focus_speed
            } else {
                tuning.run_speed
            };
        self.facing = self.roll.way().or(input.try_normalize()).or(self.facing);
        self.tend_roll(tuning, dt, goal, stunned);
        let walks = input.try_normalize().filter(|_| self.roll.way().is_none());
        self.events
            .state(WALK, walks.map(|way| way.extend(0.0).into()));

        let (travel, push) = match self.roll.advance(dt) {
            Some(travel) => {
                self.velocity = travel / dt;
                (travel, travel)
            }
            None => {
                let is_instant = tuning.acceleration == 0.0 && !stunned;
                let grip = if is_instant {
                    [AT_ONCE; 2]
                } else {
                    tuning.grip(!stunned)
                };
                (steer(&mut self.velocity, goal, grip, dt), goal * dt)
            }
        };
        Motion {
            shift: self
                .round_corner(tuning, push, blocked)
                .unwrap_or_default()
                .into(),
            velocity: (travel / dt).into(),
            ..Motion::default()
        }
    }

    /// Takes the normal of the wall that the body touched, if it touched one.
    pub fn moved(&mut self, wall_normal: Option<[f64; 2]>) {
        self.wall = wall_normal.and_then(|normal| DVec2::from(normal).try_normalize());
        self.velocity = along_wall(self.velocity, self.wall.unwrap_or_default());
    }

    /// What happened in the last step.
    pub fn take_events(&mut self) -> impl Iterator<Item = MotorEvent> + '_ {
        self.events.waiting.drain(..)
    }

    /// The velocity now.
    pub fn velocity(&self) -> [f64; 2] {
        self.velocity.into()
    }

    /// The way that it last went. At first that is right.
    pub fn facing(&self) -> [f64; 2] {
        self.facing.unwrap_or(DVec2::X).into()
    }

    /// Whether it is in a roll.
    pub fn is_rolling(&self) -> bool {
        self.roll.way().is_some()
    }

    /// Whether it is in the part of a roll in which the game should not hurt it.
    pub fn is_invulnerable(&self) -> bool {
        self.is_invulnerable
    }

    fn tend_roll(&mut self, tuning: &Movement, dt: f64, goal: DVec2, stunned: bool) {
        let roll = &tuning.roll;
        if self.roll.finish(dt).is_some() {
            self.velocity = goal;
        }
        self.events
            .state(ROLL, self.roll.way().map(|way| way.extend(0.0).into()));
        if self
            .roll
            .is_due(dt, roll.enabled && !stunned, roll.buffer_s)
        {
            let way = goal.try_normalize().unwrap_or(self.facing().into());
            self.roll
                .start(way, roll.distance, roll.duration_s, roll.cooldown_s);
            self.events.state(ROLL, Some(way.extend(0.0).into()));
        }
        let into_window_s = self
            .roll
            .age_s()
            .map(|age_s| age_s - roll.invulnerable_from_s + TOLERANCE_S);
        self.is_invulnerable =
            into_window_s.is_some_and(|s| (0.0..roll.invulnerable_s).contains(&s));
    }

    /// The move along a wall that brings a body which pushes into it nearer to an opening.
    fn round_corner(
        &self,
        tuning: &Movement,
        push: DVec2,
        blocked: impl FnMut([f64; 2], [f64; 2]) -> bool,
    ) -> Option<DVec2> {
        let (into, way) = (-self.wall?, push.try_normalize()?);
        if way.dot(into) < HEAD_ON {
            return None;
        }
        // Deep enough that the engine's margin does not pass for an opening.
        let depth = push.length().max(tuning.corner_slide / 4.0);
        let aside = corner::opening(into * depth, tuning.corner_slide, blocked)?;
        (aside.normalize().dot(way) > -0.1).then(|| aside.clamp_length_max(push.length()))
    }
}
