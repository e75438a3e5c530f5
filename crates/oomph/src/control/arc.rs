//! The path of a running jump over level ground, for tools that measure or draw a tuning.

use crate::control::movement::Movement;
use crate::control::travel::{Flight, Gravity, Travel};

/// One jump at the top running speed, from the ground back to the same level.
#[derive(Clone, Debug)]
pub struct JumpArc {
    tuning: Movement,
    flight: Flight,
    /// How long the launch speed is kept.
    sustain_s: f64,
}

impl JumpArc {
    /// The jump with the button held throughout.
    pub fn full(tuning: &Movement) -> Self {
        Self {
            tuning: tuning.clone(),
            flight: Flight::Held,
            sustain_s: tuning.sustain_s,
        }
    }

    /// The lowest jump: the button is already up as it starts.
    pub fn short(tuning: &Movement) -> Self {
        match tuning.variable_height {
            true => Self {
                tuning: tuning.clone(),
                flight: Flight::Released,
                sustain_s: 0.0,
            },
            false => Self::full(tuning),
        }
    }

    /// Its greatest height.
    pub fn height(&self) -> f64 {
        -self.rise_for(f64::MAX).0.distance
    }

    /// Its height this long after take-off. After [`air_time_s`](Self::air_time_s) it is negative.
    pub fn height_at(&self, seconds: f64) -> f64 {
        let (mut travel, gravity) = self.rise_for(seconds);
        travel.fall(&gravity);
        -travel.distance
    }

    /// The time from take-off to landing.
    pub fn air_time_s(&self) -> f64 {
        self.time_down_to(0.0)
    }

    /// The distance from take-off to landing.
    pub fn distance(&self) -> f64 {
        self.air_time_s() * self.tuning.run_speed
    }

    /// The widest level gap that a point clears, by jumping at the best moment of the coyote time.
    /// Air jumps are left out. A body adds its own width.
    pub fn widest_gap(&self) -> f64 {
        const TRIES: u32 = 256;
        let gravity = Gravity::new(&self.tuning, Flight::Free);
        let time_aloft = |n| {
            // A later jump starts further out, but lower.
            let late_s = self.tuning.coyote_s * f64::from(n) / f64::from(TRIES);
            let mut drop = Travel::new(0.0, late_s);
            drop.fall(&gravity);
            (drop.distance < self.height()).then(|| late_s + self.time_down_to(drop.distance))
        };
        (0..=TRIES).filter_map(time_aloft).fold(0.0, f64::max) * self.tuning.run_speed
    }

    fn rise_for(&self, seconds: f64) -> (Travel, Gravity) {
        let gravity = Gravity::new(&self.tuning, self.flight);
        let mut travel = Travel::new(-self.tuning.launch_speed(), seconds);
        travel.coast(self.sustain_s);
        travel.rise(&gravity);
        (travel, gravity)
    }

    /// When it passes this height on the way down.
    fn time_down_to(&self, height: f64) -> f64 {
        let gravity = Gravity::new(&self.tuning, self.flight);
        let rising_s = match self.flight {
            Flight::Released => self.tuning.launch_speed() / gravity.rising,
            Flight::Free | Flight::Held => self.tuning.time_to_apex_s,
        };
        rising_s + gravity.time_to_fall(self.height() - height)
    }
}
