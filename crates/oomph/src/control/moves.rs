//! The tunings of the moves that a character may or may not have.

use std::ops::{Deref, DerefMut};

use oomph_format::{Declared, Field, Node, Reader, Record, Shape, Unit, declare};

use crate::sound::short::read_under;

declare! {
    /// Falling slowly down a wall.
    pub struct WallSlide {
        /// Whether the character has this move.
        enabled: bool = true;
        /// The fastest that it slides.
        speed: f64 = 110, unit(Unit::PixelsPerSecond), limits(0.0, 1e6);
        /// Whether the player must push towards the wall.
        needs_push: bool = true;
    }

    /// Jumping off a wall.
    pub struct WallJump {
        /// Whether the character has this move.
        enabled: bool = true;
        /// Its height, as a share of `jump_height`.
        height: f64 = 1, unit(Unit::Factor), limits(0.05, 10.0), good(0.7, 1.0);
        /// How fast it leaves the wall.
        push_speed: f64 = 280, unit(Unit::PixelsPerSecond), limits(0.0, 1e6);
        /// How long steering is ignored afterwards.
        lock_s: f64 = 0.15, unit(Unit::Seconds), limits(0.0, 2.0), good(0.1, 0.25);
        /// How long after leaving a wall it still works.
        coyote_s: f64 = 0.1, unit(Unit::Seconds), limits(0.0, 2.0), good(0.08, 0.17);
        /// How long before reaching a wall a press still counts.
        buffer_s: f64 = 0.1, unit(Unit::Seconds), limits(0.0, 2.0), good(0.1, 0.17);
        /// How near the wall must be.
        reach: f64 = 3, unit(Unit::Pixels), limits(0.0, 256.0), good(2.0, 6.0);
    }

    /// A short, straight rush with no gravity.
    pub struct Dash {
        /// Whether the character has this move.
        enabled: bool = true;
        /// How far it goes.
        distance: f64 = 120, unit(Unit::Pixels), limits(0.01, 100_000.0);
        /// How long that takes.
        duration_s: f64 = 0.15, unit(Unit::Seconds), limits(0.01, 10.0), good(0.1, 0.25);
        /// Whether it also goes up, down and diagonally. In 3D it is always level.
        eight_ways: bool = true;
        /// How many there are before the next landing.
        charges: u32 = 1, limits(1.0, 1000.0);
        /// How long after one ends the next can start.
        cooldown_s: f64 = 0.15, unit(Unit::Seconds), limits(0.0, 60.0), good(0.05, 0.5);
        /// How long a press waits for that, or for a charge.
        buffer_s: f64 = 0.1, unit(Unit::Seconds), limits(0.0, 2.0), good(0.1, 0.17);
        /// How far it is moved aside when it clips a corner, in 2D.
        corner_correction: f64 = 8, unit(Unit::Pixels), limits(0.0, 256.0), good(4.0, 10.0);
    }

    /// A dodge, during part of which the character cannot be hurt.
    pub struct Roll {
        /// Whether the character has this move.
        enabled: bool = true;
        /// How far it goes.
        distance: f64 = 140, unit(Unit::Pixels), limits(0.01, 100_000.0);
        /// How long that takes.
        duration_s: f64 = 0.3, unit(Unit::Seconds), limits(0.01, 10.0), good(0.2, 0.6);
        /// How far into it the character becomes invulnerable.
        invulnerable_from_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 10.0);
        /// How long it stays so. That ends with the roll at the latest.
        invulnerable_s: f64 = 0.2, unit(Unit::Seconds), limits(0.0, 10.0), good(0.15, 0.4);
        /// How long after one ends the next can start.
        cooldown_s: f64 = 0.15, unit(Unit::Seconds), limits(0.0, 60.0), good(0.05, 0.5);
        /// How long a press waits for that.
        buffer_s: f64 = 0.12, unit(Unit::Seconds), limits(0.0, 2.0), good(0.1, 0.17);
    }
}

/// A move's tuning. In a file, `true` or `false` is short for its key `enabled`.
#[derive(Clone, Debug)]
pub struct Switch<T>(T);

impl<T> Deref for Switch<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Switch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Record> Declared for Switch<T> {
    fn shape() -> Shape {
        Shape::AnyOf(vec![T::shape(), Shape::Bool])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        if !node.is_object() && !matches!(node.data, oomph_format::Data::Bool(_)) {
            return reader.expected(node, field, "`true`, `false` or an object");
        }
        read_under("enabled", node, field, reader).map(Self)
    }
}
