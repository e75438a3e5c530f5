//! The walls beside a body in the air: sliding down them, and the windows of a wall jump.

use crate::control::grace::JumpGrace;
use crate::control::movement::Movement;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Walls {
    pub grace: JumpGrace,
    /// The side on which the last move touched one: -1 or 1.
    pub touched: Option<f64>,
    /// The side of the one within reach now, and that of the last one that was.
    near: Option<f64>,
    pub last_side: f64,
    /// What is left of the time after a wall jump in which steering is ignored.
    pub lock_left_s: f64,
}

impl Walls {
    /// Looks for a wall, first on the side `ahead`.
    pub fn feel(
        &mut self,
        tuning: &Movement,
        is_airborne: bool,
        ahead: f64,
        mut blocked: impl FnMut([f64; 2], [f64; 2]) -> bool,
    ) {
        let reach = tuning.wall_jump.reach;
        // A slope blocks the first try, but not the one from higher up.
        let is_wall = |side: &f64| {
            [0.0, -2.0 * reach]
                .iter()
                .all(|up| blocked([0.0, *up], [side * reach, 0.0]))
        };
        self.near = match is_airborne && (tuning.wall_jump.enabled || tuning.wall_slide.enabled) {
            true => self
                .touched
                .or_else(|| [ahead, -ahead].into_iter().find(is_wall)),
            false => None,
        };
        self.last_side = self.near.unwrap_or(self.last_side);
    }

    /// Ages the windows, and says whether a press and a wall have met.
    pub fn gives_jump(&mut self, tuning: &Movement, dt: f64, is_allowed: bool) -> bool {
        let jump = &tuning.wall_jump;
        if !is_allowed || !jump.enabled {
            self.grace.leave_floor();
            return self.grace.step(dt, false, 0.0, jump.buffer_s);
        }
        self.grace
            .step(dt, self.near.is_some(), jump.coyote_s, jump.buffer_s)
    }

    /// The side of the wall that a falling body slides down.
    pub fn slides_on(&self, tuning: &Movement, run: f64) -> Option<f64> {
        let slide = &tuning.wall_slide;
        let holds = |side: &f64| {
            if slide.needs_push {
                run * side > 0.0
            } else {
                run * side >= 0.0
            }
        };
        self.near.filter(|side| slide.enabled && holds(side))
    }
}
