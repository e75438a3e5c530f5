//! Motion along one axis in closed form, so that the tick rate does not change the path.

use glam::DVec2;

use crate::control::movement::Movement;

/// A speed, the distance covered so far, and the time that is left of a step.
pub(super) struct Travel {
    pub speed: f64,
    pub distance: f64,
    pub left_s: f64,
}

impl Travel {
    pub fn new(speed: f64, dt: f64) -> Self {
        Self {
            speed,
            distance: 0.0,
            left_s: dt,
        }
    }

    /// Keeps the speed for up to `seconds`.
    pub fn coast(&mut self, seconds: f64) {
        let seconds = seconds.min(self.left_s);
        self.distance += self.speed * seconds;
        self.left_s -= seconds;
    }

    /// Changes speed at `rate` until it is `goal`, or the step is over.
    fn approach(&mut self, goal: f64, rate: f64) {
        let gap = goal - self.speed;
        let (seconds, speed) = if gap == 0.0 {
            return;
        } else if gap.abs() <= rate * self.left_s {
            (gap.abs() / rate, goal)
        } else {
            (self.left_s, self.speed + (rate * self.left_s).copysign(gap))
        };
        self.distance += (self.speed + speed) / 2.0 * seconds;
        self.left_s = (self.left_s - seconds).max(0.0);
        self.speed = speed;
    }

    /// Runs towards the speed `goal` for the whole step.
    pub fn run(&mut self, goal: f64, acceleration: f64, friction: f64) {
        let turning = self.speed * goal < 0.0;
        if turning {
            // Pushing back must never stop a body more slowly than letting go does.
            self.approach(0.0, acceleration.max(friction));
        }
        let slowing = self.speed.abs() > goal.abs();
        self.approach(goal, if slowing { friction } else { acceleration });
        self.coast(self.left_s);
    }

    /// Slows an upward speed, which is negative, until the top or the step's end.
    pub fn rise(&mut self, gravity: &Gravity) {
        if self.speed < -gravity.band {
            self.approach(-gravity.band, gravity.rising);
        }
        if self.speed < 0.0 {
            self.approach(0.0, gravity.apex);
        }
    }

    /// Falls for the rest of the step.
    pub fn fall(&mut self, gravity: &Gravity) {
        let band = gravity.band.min(gravity.top_speed);
        if self.speed < band {
            self.approach(band, gravity.apex);
        }
        self.approach(gravity.top_speed, gravity.falling);
        self.coast(self.left_s);
    }
}

/// Runs on a plane for a step, and returns how far. The velocity changes along a straight line, so
/// that is a run along one axis.
pub(super) fn steer(
    velocity: &mut DVec2,
    goal: DVec2,
    [acceleration, friction]: [f64; 2],
    dt: f64,
) -> DVec2 {
    let Some(way) = (goal - *velocity).try_normalize() else {
        return *velocity * dt;
    };
    let across = velocity.reject_from_normalized(way);
    let mut travel = Travel::new(velocity.dot(way), dt);
    travel.run(goal.dot(way), acceleration, friction);
    *velocity = if travel.speed == goal.dot(way) {
        goal
    } else {
        across + way * travel.speed
    };
    across * dt + way * travel.distance
}

/// What is left of a velocity that meets a wall.
pub(super) fn along_wall(velocity: DVec2, normal: DVec2) -> DVec2 {
    velocity - normal * velocity.dot(normal).min(0.0)
}

/// Why a body is in the air, which decides its gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Flight {
    /// It fell or was thrown, so the button does nothing.
    #[default]
    Free,
    /// It jumped, and the button has been down ever since.
    Held,
    /// It jumped, and the button has been let go.
    Released,
}

/// The gravity of each part of a flight.
pub(super) struct Gravity {
    pub rising: f64,
    apex: f64,
    falling: f64,
    /// Below this speed, up or down, `apex` applies.
    band: f64,
    top_speed: f64,
}

impl Gravity {
    pub fn new(tuning: &Movement, flight: Flight) -> Self {
        let plain = tuning.gravity();
        Self {
            rising: match flight {
                Flight::Released => plain * tuning.release_gravity,
                Flight::Free | Flight::Held => plain,
            },
            apex: plain * tuning.apex_gravity,
            falling: plain * tuning.fall_gravity,
            band: match flight {
                Flight::Held => tuning.launch_speed() * tuning.apex_band,
                Flight::Free | Flight::Released => 0.0,
            },
            top_speed: tuning.max_fall_speed,
        }
    }

    /// For a jump of another height that takes as long.
    pub fn for_height(mut self, share: f64) -> Self {
        for part in [&mut self.rising, &mut self.apex, &mut self.band] {
            *part *= share;
        }
        self
    }

    pub fn with_top_speed(self, speed: f64) -> Self {
        Self {
            top_speed: speed.min(self.top_speed),
            ..self
        }
    }

    /// How long a fall from rest takes to cover a distance.
    pub fn time_to_fall(&self, mut distance: f64) -> f64 {
        let (mut seconds, mut speed) = (0.0, 0.0);
        for (goal, rate) in [
            (self.band.min(self.top_speed), self.apex),
            (self.top_speed, self.falling),
        ] {
            let reached = (speed * speed + 2.0 * rate * distance.max(0.0))
                .sqrt()
                .min(goal);
            distance -= (reached * reached - speed * speed) / (2.0 * rate);
            seconds += (reached - speed) / rate;
            speed = reached;
        }
        seconds + distance.max(0.0) / self.top_speed
    }
}
