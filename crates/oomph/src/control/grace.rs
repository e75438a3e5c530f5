//! Coyote time and the jump buffer, apart from any motor.

use crate::control::time::{TOLERANCE_S, takes_time};

/// A floor that is still reported this long after a jump is real: the jump went nowhere.
const LIFT_OFF_S: f64 = 0.1;

/// Decides when a press becomes a jump, for any controller in 2D or 3D.
///
/// ```
/// let mut grace = oomph::control::JumpGrace::default();
/// let (dt, coyote_s, buffer_s) = (1.0 / 60.0, 0.1, 0.1);
/// grace.press();
/// assert!(!grace.step(dt, false, coyote_s, buffer_s), "still in the air");
/// assert!(grace.step(dt, true, coyote_s, buffer_s), "the press waited for the floor");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct JumpGrace {
    /// A press that no step has seen yet.
    latched: bool,
    /// What is left of each window, while it is open.
    buffer_left_s: Option<f64>,
    coyote_left_s: Option<f64>,
    /// A floor check often stays true for a tick or two after a jump, which must not give another.
    lift_off_left_s: f64,
}

impl JumpGrace {
    /// Notes a press. It is kept until the next step that takes time, however far off that is.
    pub fn press(&mut self) {
        self.latched = true;
    }

    /// Advances by `dt` seconds, and says whether to jump now. Each press gives one jump at most.
    /// With a `dt` of 0, as in a hit-pause, both windows stand still.
    pub fn step(&mut self, dt: f64, on_floor: bool, coyote_s: f64, buffer_s: f64) -> bool {
        if !takes_time(dt) {
            return false;
        }
        let aged = |left: Option<f64>| Some(left? - dt).filter(|left| *left >= -TOLERANCE_S);
        self.buffer_left_s = match std::mem::take(&mut self.latched) {
            true => Some(buffer_s.max(0.0)),
            false => aged(self.buffer_left_s),
        };
        self.lift_off_left_s = if on_floor {
            self.lift_off_left_s - dt
        } else {
            0.0
        };
        self.coyote_left_s = match on_floor && self.lift_off_left_s <= TOLERANCE_S {
            true => Some(coyote_s.max(0.0)),
            false => aged(self.coyote_left_s),
        };
        self.coyote_left_s.is_some() && self.spend_press()
    }

    /// Spends a waiting press on a jump that needs no floor, such as a wall jump. Says whether
    /// there was one.
    pub fn spend_press(&mut self) -> bool {
        let waiting = std::mem::take(&mut self.latched) | self.buffer_left_s.take().is_some();
        if waiting {
            self.leave_floor();
        }
        waiting
    }

    /// Closes the coyote window: something other than a jump, such as a spring, launched the body.
    pub fn leave_floor(&mut self) {
        self.coyote_left_s = None;
        self.lift_off_left_s = LIFT_OFF_S;
    }

    /// Whether a press has been made that no step has seen yet.
    pub(super) fn is_pressed(&self) -> bool {
        self.latched
    }

    /// The seconds for which a press would still jump: the whole window on the floor, then down to 0.
    pub fn coyote_left_s(&self) -> f64 {
        self.coyote_left_s.unwrap_or_default().max(0.0)
    }

    /// The seconds for which the waiting press still counts, or 0.
    pub fn buffer_left_s(&self) -> f64 {
        self.buffer_left_s.unwrap_or_default().max(0.0)
    }
}
