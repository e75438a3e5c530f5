//! The outline of a 2D shard. It flies as a ball, and is drawn with its lowest corner at the ball's bottom.

use glam::{Vec2, Vec3};

use crate::frame::replica::Piece;
use crate::space::Body;

/// A crate fills the corners of its box, and a ball does not. This share of them is taken to be filled.
const FILLED: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rim {
    /// Measured from the shard's middle.
    corners: [Vec2; 6],
    radius: f32,
}

impl Rim {
    pub fn new(body: Body, middle: Vec3, cuts: [[f32; 4]; Piece::CUTS], radius: f32) -> Self {
        let (centre, half) = (body.to_middle().truncate(), body.size() / 2.0);
        let whole = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|side| centre + Vec2::from(side) * half)
            .map(|it| [it.x, it.y, 0.0, 0.0]);
        let piece = Piece {
            cuts,
            ..Piece::WHOLE
        };
        let mut corners = [Vec2::ZERO; 6];
        for (corner, [x, y, ..]) in corners.iter_mut().zip(piece.clip(&whole).iter()) {
            let out = Vec2::new(*x, *y) - centre;
            let past = (out / half).length().max(1.0);
            *corner = centre + out * (FILLED + (1.0 - FILLED) / past) - middle.truncate();
        }
        Self { corners, radius }
    }

    /// How far it reaches below the ball, when `down` is its own way to the ground.
    pub fn overhang(&self, down: Vec2) -> f32 {
        let depths = self.corners.iter().map(|it| it.dot(down));
        depths.fold(0.0, f32::max) - self.radius
    }
}
