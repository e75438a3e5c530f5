//! What a step may ask about the game's level.

use crate::space::{Id, Point, Space};

/// The game's level, for [`Player::step_in`](crate::Player::step_in). Each answer is optional.
#[expect(unused_variables, reason = "their names document the methods")]
pub trait Surroundings {
    /// Where a line first meets a floor or a wall, and the direction that this faces. Bodies that move
    /// do not count. With no answer, debris lands level with its target's feet.
    fn cast(&mut self, space: Space, from: Point, to: Point) -> Option<[Point; 2]> {
        None
    }

    /// Whether the 2D level around a target is seen from above. Debris then lands around the target's
    /// feet, and does not fall down the screen.
    fn is_top_down(&mut self, target: Option<Id>) -> bool {
        false
    }

    /// Whether the game has hidden or removed a target, or is about to before this frame is drawn.
    fn is_leaving(&mut self, target: Id) -> bool {
        false
    }

    /// The two ends of the long side of a target's picture: the one nearer its position, and then the
    /// other. A `ribbon` sweeps them.
    fn ends(&mut self, target: Id) -> Option<[Point; 2]> {
        None
    }
}

/// A level that has no answers.
impl Surroundings for () {}
