//! Easing towards a goal, the same at any frame rate.

/// A value that closes a share of the gap to its goal in each sixtieth of a second.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Smoothed {
    pub value: f64,
    goal: f64,
}

impl Smoothed {
    pub fn at(value: f64) -> Self {
        Self { value, goal: value }
    }

    /// Solves for a goal that moved steadily during the frame, so that the lag behind a running
    /// target is the same at any frame rate, and uneven frames do not show.
    pub fn follow(&mut self, goal: f64, smoothing: f64, dt: f64) -> f64 {
        if smoothing >= 1.0 {
            self.value = goal;
        } else if dt > 0.0 {
            let decay = -libm::log1p(-smoothing) * 60.0 * dt;
            let closed = -libm::expm1(-decay);
            let lag = (goal - self.goal) * closed / decay;
            self.value = goal - lag + (self.value - self.goal) * (1.0 - closed);
        }
        self.goal = goal;
        self.value
    }

    /// As `follow`, for a goal that stood still during the frame.
    pub fn hold(&mut self, goal: f64, smoothing: f64, dt: f64) -> f64 {
        self.goal = goal;
        self.follow(goal, smoothing, dt)
    }
}

/// The length of a step, or 0 if that makes no sense.
pub(super) fn step_length(dt: f64) -> f64 {
    if dt > 1e-12 { dt.min(1e6) } else { 0.0 }
}
