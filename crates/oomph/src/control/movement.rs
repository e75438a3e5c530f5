//! The tuning of a platformer's run and jump.

use oomph_format::{Node, Reader, Record, Unit, choice, declare};

declare! {
    /// How a platformer character runs and jumps.
    pub struct Movement {
        /// How high a jump goes with the button held.
        jump_height: f64 = 96, unit(Unit::Pixels), limits(0.01, 100_000.0);
        /// How long that jump takes to reach its top.
        time_to_apex_s: f64 = 0.38, unit(Unit::Seconds), limits(0.02, 10.0), good(0.2, 0.6);
        /// How long the launch speed is kept, while the button is held, before gravity sets in.
        sustain_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 10.0);
        /// How long after walking off a ledge a jump still works.
        coyote_s: f64 = 0.1, unit(Unit::Seconds), limits(0.0, 2.0), good(0.08, 0.17);
        /// How long before landing a press still counts.
        buffer_s: f64 = 0.1, unit(Unit::Seconds), limits(0.0, 2.0), good(0.1, 0.17);
        /// Whether letting go of the button cuts the jump short.
        variable_height: bool = true;
        /// Gravity on the way up, once the button is let go.
        release_gravity: f64 = 2.5, unit(Unit::Factor), limits(1.0, 20.0), good(2.0, 3.0);
        /// Gravity near the top of a jump, with the button held. 1 is no float.
        apex_gravity: f64 = 0.5, unit(Unit::Factor), limits(0.05, 1.0);
        /// The share of the launch speed below which the character is near the top.
        apex_band: f64 = 0.15, unit(Unit::Factor), limits(0.0, 1.0);
        /// Gravity on the way down.
        fall_gravity: f64 = 2, unit(Unit::Factor), limits(0.05, 20.0), good(1.5, 3.0);
        /// The fastest that the character falls.
        max_fall_speed: f64 = 900, unit(Unit::PixelsPerSecond), limits(0.01, 1e6);
        /// How far the character is moved aside when its head clips a corner.
        corner_correction: f64 = 4, unit(Unit::Pixels), limits(0.0, 256.0), good(2.0, 4.0);
        /// How many more jumps there are before the next landing.
        air_jumps: u32 = 0, limits(0.0, 1000.0);
        /// The top speed of a run.
        run_speed: f64 = 260, unit(Unit::PixelsPerSecond), limits(0.0, 1e6);
        /// How quickly the run speeds up or turns round on the ground.
        acceleration: f64 = 2600, unit(Unit::PixelsPerSecondSquared), limits(0.0, 1e8);
        /// How quickly it slows on the ground, with no input or above the top speed.
        friction: f64 = 3200, unit(Unit::PixelsPerSecondSquared), limits(0.0, 1e8);
        /// How quickly it speeds up or turns round in the air.
        air_acceleration: f64 = 1800, unit(Unit::PixelsPerSecondSquared), limits(0.0, 1e8);
        /// How quickly it slows in the air, with no input or above the top speed.
        air_friction: f64 = 1000, unit(Unit::PixelsPerSecondSquared), limits(0.0, 1e8);
        /// How long a knockback takes control away.
        stun_s: f64 = 0.15, unit(Unit::Seconds), limits(0.0, 10.0);
    }
    checked by check_sustain;
}

fn check_sustain(movement: &mut Movement, node: &Node, reader: &mut Reader) {
    if movement.sustain_s >= movement.time_to_apex_s {
        reader.error(
            "out-of-range",
            node.get("sustain_s").unwrap_or(node),
            "`sustain_s` leaves gravity no time to end the jump",
            format!(
                "make it less than `time_to_apex_s`, which is {} s",
                movement.time_to_apex_s
            ),
        );
        movement.sustain_s = 0.0;
    }
}

choice! {
    /// One of the ways in which the motor helps the player.
    #[non_exhaustive]
    pub enum Aid {
        /// A jump just after a ledge works.
        CoyoteTime = "coyote_time",
        /// A press just before landing counts.
        JumpBuffer = "jump_buffer",
        /// Letting go cuts the jump short.
        VariableHeight = "variable_height",
        /// The top of a jump lasts longer.
        ApexFloat = "apex_float",
        /// The way down is quicker than the way up.
        FastFall = "fast_fall",
        /// A head that clips a corner slides past it.
        CornerCorrection = "corner_correction",
    }
}

impl Default for Movement {
    fn default() -> Self {
        Self::defaults()
    }
}

impl Movement {
    /// This tuning with one aid switched off. A full jump keeps its height and its time to apex.
    #[must_use]
    pub fn without(mut self, aid: Aid) -> Self {
        match aid {
            Aid::CoyoteTime => self.coyote_s = 0.0,
            Aid::JumpBuffer => self.buffer_s = 0.0,
            Aid::VariableHeight => self.variable_height = false,
            Aid::ApexFloat => self.apex_band = 0.0,
            Aid::FastFall => self.fall_gravity = 1.0,
            Aid::CornerCorrection => self.corner_correction = 0.0,
        }
        self
    }

    /// The upward speed at which a jump starts, in pixels a second.
    pub fn launch_speed(&self) -> f64 {
        // Braking from v at gravity g takes (v / g) × stretch(band), and covers
        // (v² / 2g) × stretch(band²).
        let braking_s = self.time_to_apex_s - self.sustain_s;
        let mean_share =
            self.stretch(self.apex_band * self.apex_band) / self.stretch(self.apex_band);
        self.jump_height / (self.sustain_s + braking_s * mean_share / 2.0)
    }

    /// The plain gravity of the way up, in pixels a second squared.
    pub fn gravity(&self) -> f64 {
        self.launch_speed() * self.stretch(self.apex_band) / (self.time_to_apex_s - self.sustain_s)
    }

    /// How much longer something lasts when this share of it happens under apex gravity.
    fn stretch(&self, share: f64) -> f64 {
        1.0 - share + share / self.apex_gravity
    }

    pub(crate) fn scaled(mut self, scale: f64) -> Self {
        for length in [
            &mut self.jump_height,
            &mut self.max_fall_speed,
            &mut self.corner_correction,
            &mut self.run_speed,
            &mut self.acceleration,
            &mut self.friction,
            &mut self.air_acceleration,
            &mut self.air_friction,
        ] {
            *length *= scale;
        }
        self
    }
}
