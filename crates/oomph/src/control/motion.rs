//! What a 2D motor asks of the game's physics, and what it is told back.

/// How to move a body for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// Move the body this far sideways first, to clear a corner. The way is known to be free.
    pub sidestep: f64,
    /// The same in the world's axes. With a dash, or gravity that is turned, use it in place of `sidestep`.
    pub shift: [f64; 2],
    /// Then move it by this, times the step's length, sliding along what it meets.
    pub velocity: [f64; 2],
    /// The jump that starts on this step.
    pub jump: Option<Jump>,
}

/// How a jump came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Jump {
    /// From the floor.
    Floor,
    /// Just after leaving it.
    Coyote,
    /// One of the tuning's `air_jumps`.
    Air,
    /// Off a wall.
    Wall,
}

impl Jump {
    /// Its name, which is the `kind` in the payload of the `jump` signal.
    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Coyote => "coyote",
            Self::Air => "air",
            Self::Wall => "wall",
        }
    }
}

/// What a body touched as it moved. Its floor, left and right turn with gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contacts {
    /// It stands on something.
    pub floor: bool,
    /// Its head hit something.
    pub ceiling: bool,
    /// There is a wall on its left.
    pub left: bool,
    /// There is a wall on its right.
    pub right: bool,
    /// The velocity of a moving floor. The engine carries the body while it stands there, and the
    /// motor once it has left.
    pub floor_velocity: [f64; 2],
}
