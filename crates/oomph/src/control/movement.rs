//! The tuning of a character's run and jump, for all three motors.

use oomph_format::{Declared, Field, Node, Reader, Record, Shape, Unit, choice, declare};

use crate::control::moves::{Dash, Roll, Switch, WallJump, WallSlide};

declare! {
    /// How a character runs and jumps. Its lengths are pixels in 2D, and metres in 3D.
    pub struct Movement {
        /// What the lengths written here measure, so that 2D and 3D can share them, at 48 px to the metre.
        units: Option<Units>;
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
        /// The share of a moving platform's speed that a jump from it keeps.
        platform_momentum: f64 = 1, unit(Unit::Factor), limits(0.0, 2.0);
        /// How long after a platform stops a jump still gets its speed.
        platform_grace_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 2.0);
        /// Whether down and jump together drop through a one-way platform.
        drop_through: bool = false;
        /// Falling slowly down a wall, in a 2D platformer.
        wall_slide: Switch<WallSlide> = false;
        /// Jumping off a wall, in a 2D platformer.
        wall_jump: Switch<WallJump> = false;
        /// A dash, in a 2D or 3D platformer.
        dash: Switch<Dash> = false;
        /// A dodge roll, in a top-down game.
        roll: Switch<Roll> = true;
        /// In a top-down game, the top speed while the focus button is down.
        focus_speed: f64 = 110, unit(Unit::PixelsPerSecond), limits(0.0, 1e6);
        /// In a top-down game, how far the character slides aside to get round a corner.
        corner_slide: f64 = 8, unit(Unit::Pixels), limits(0.0, 256.0), good(4.0, 12.0);
        /// In a top-down or 3D game, how far a stick tilts, in any direction, before it counts.
        dead_zone: f64 = 0.2, unit(Unit::Factor), limits(0.0, 0.9), good(0.1, 0.3);
        /// In 3D, the tallest step that is walked up and down.
        step_height: f64 = 16.8, unit(Unit::Pixels), limits(0.0, 1000.0);
        /// In 3D, how fast the character turns to face the way that it goes.
        turn_speed_deg: f64 = 720, unit(Unit::DegreesPerSecond), limits(0.0, 1e5);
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
    /// What a tuning's lengths measure.
    #[non_exhaustive]
    pub enum Units {
        /// Pixels.
        Pixels = "pixels",
        /// Metres.
        Metres = "metres",
    }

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
    /// How many of a tuning's pixels make a metre.
    pub const PIXELS_PER_METRE: f64 = 48.0;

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

    /// The upward speed at which a jump starts.
    pub fn launch_speed(&self) -> f64 {
        // Braking from v at gravity g takes (v / g) × stretch(band), and covers
        // (v² / 2g) × stretch(band²).
        let braking_s = self.time_to_apex_s - self.sustain_s;
        let mean_share =
            self.stretch(self.apex_band * self.apex_band) / self.stretch(self.apex_band);
        self.jump_height / (self.sustain_s + braking_s * mean_share / 2.0)
    }

    /// The plain gravity of the way up.
    pub fn gravity(&self) -> f64 {
        self.launch_speed() * self.stretch(self.apex_band) / (self.time_to_apex_s - self.sustain_s)
    }

    /// How much longer something lasts when this share of it happens under apex gravity.
    fn stretch(&self, share: f64) -> f64 {
        1.0 - share + share / self.apex_gravity
    }

    /// The acceleration and the friction.
    pub(super) fn grip(&self, on_ground: bool) -> [f64; 2] {
        match on_ground {
            true => [self.acceleration, self.friction],
            false => [self.air_acceleration, self.air_friction],
        }
    }

    /// A stick's tilt with the round `dead_zone` taken out. It is no longer than 1.
    pub fn stick(&self, tilt: [f64; 2]) -> [f64; 2] {
        let tilt = glam::DVec2::from(tilt);
        let length = (tilt.length() - self.dead_zone) / (1.0 - self.dead_zone);
        match tilt.try_normalize().filter(|_| length > 0.0) {
            Some(way) => (way * length.min(1.0)).into(),
            None => [0.0; 2],
        }
    }

    /// Multiplies each length by a factor that depends on its keys.
    fn resized(mut self, factor: impl Fn(&[&str]) -> f64) -> Self {
        let (dash, wall_jump) = (&mut *self.dash, &mut *self.wall_jump);
        let lengths: [(&[&str], _); _] = [
            (&["jump_height"], &mut self.jump_height),
            (&["max_fall_speed"], &mut self.max_fall_speed),
            (&["corner_correction"], &mut self.corner_correction),
            (&["run_speed"], &mut self.run_speed),
            (&["acceleration"], &mut self.acceleration),
            (&["friction"], &mut self.friction),
            (&["air_acceleration"], &mut self.air_acceleration),
            (&["air_friction"], &mut self.air_friction),
            (&["focus_speed"], &mut self.focus_speed),
            (&["corner_slide"], &mut self.corner_slide),
            (&["step_height"], &mut self.step_height),
            (&["wall_slide", "speed"], &mut self.wall_slide.speed),
            (&["wall_jump", "push_speed"], &mut wall_jump.push_speed),
            (&["wall_jump", "reach"], &mut wall_jump.reach),
            (&["dash", "distance"], &mut dash.distance),
            (&["dash", "corner_correction"], &mut dash.corner_correction),
            (&["roll", "distance"], &mut self.roll.distance),
        ];
        for (keys, length) in lengths {
            *length *= factor(keys);
        }
        self
    }

    pub(crate) fn scaled(self, scale: f64) -> Self {
        self.resized(|_| scale)
    }
}

/// One entry of `movement`, as 2D and 3D each understand it.
#[derive(Clone, Debug)]
pub(crate) struct MovementEntry {
    pub pixels: Movement,
    pub metres: Movement,
}

impl Declared for MovementEntry {
    fn shape() -> Shape {
        Movement::shape()
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let read = Movement::read(node, field, reader)?;
        // The defaults are in pixels, whatever is written beside them.
        let is_metres = |keys: &[&str], unless_said| {
            let written = keys.iter().try_fold(node, |node, key| node.get(key));
            written.is_some() && read.units.unwrap_or(unless_said) == Units::Metres
        };
        let per_metre = Movement::PIXELS_PER_METRE;
        Some(Self {
            pixels: read.clone().resized(|keys| {
                if is_metres(keys, Units::Pixels) {
                    per_metre
                } else {
                    1.0
                }
            }),
            metres: read.clone().resized(|keys| {
                if is_metres(keys, Units::Metres) {
                    1.0
                } else {
                    1.0 / per_metre
                }
            }),
        })
    }
}
