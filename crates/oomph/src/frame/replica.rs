//! Copies of a target's own picture: shards, corpses, dissolves and outlines.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};
use smallvec::SmallVec;

use crate::color::Color;
use crate::frame::shading::DISSOLVE_EDGE;
use crate::space::{Id, Point, Space};

/// A target's picture, drawn once for each of its pieces.
///
/// Take the picture when `id` first appears. If the target has gone by then, use the one that it had as it
/// went. Points of the picture are measured from the target's position, in the axes of its space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replica {
    /// Its own number.
    pub id: Id,
    /// What it is a copy of.
    pub target: Id,
    /// The space that it is in.
    pub space: Space,
    /// What its pieces' positions are measured from, unless it is live.
    pub origin: Point,
    /// Its part of the frame's `pieces`.
    pub pieces: Range<usize>,
    /// Whether it stays on its target, just behind that, with the picture and the deformation of each frame.
    /// Its pieces then move the points of the space itself.
    pub is_live: bool,
    /// Whether it lies under the level's bodies. Otherwise it is where its target was among them.
    pub is_on_ground: bool,
    /// Whether it shows its target's look, so that nothing else should.
    pub stands_in: bool,
    /// Whether its pieces have come to rest. They are then the same in each frame for which this holds.
    pub is_still: bool,
    /// As in a [`Look`](super::Look).
    pub flash: Color,
    /// Likewise.
    pub tint: Color,
    /// What to multiply its alpha by.
    pub opacity: f32,
    /// If given, each piece is a silhouette of this colour.
    pub outline: Option<Color>,
    /// How it is eaten away.
    pub dissolve: Option<Dissolve>,
}

/// A part of a replica's picture, and where that is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Where the x, y and z axes of the picture point.
    pub axes: [Point; 3],
    /// Where the picture's origin is.
    pub position: Point,
    /// It keeps the points of the picture whose dot product with the first three numbers of each cut is at most
    /// the fourth. They never change.
    pub cuts: [[f32; 4]; Self::CUTS],
}

impl Piece {
    /// How many cuts there are.
    pub const CUTS: usize = 5;
    /// The whole picture, where it is.
    pub const WHOLE: Self = Self {
        axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        position: [0.0; 3],
        cuts: [[0.0, 0.0, 0.0, 1.0]; Self::CUTS],
    };

    /// Whether it is less than the whole picture.
    pub fn is_cut(&self) -> bool {
        self.cuts != Self::WHOLE.cuts
    }

    /// What it keeps of a convex 2D polygon. A corner is a point, and two numbers that vary with it, such as a UV.
    pub fn clip(&self, corners: &[[f32; 4]]) -> impl std::ops::Deref<Target = [[f32; 4]]> + use<> {
        type Corners = SmallVec<[[f32; 4]; 9]>;
        let mut kept = Corners::from_slice(corners);
        for [x, y, _, most] in self
            .cuts
            .into_iter()
            .filter(|it| *it != Self::WHOLE.cuts[0])
        {
            let past = |corner: &[f32; 4]| x * corner[0] + y * corner[1] - most;
            let all = std::mem::take(&mut kept);
            for (from, to) in all.iter().zip(all.iter().cycle().skip(1)) {
                kept.extend((past(from) <= 0.0).then_some(*from));
                if (past(from) <= 0.0) != (past(to) <= 0.0) {
                    let share = past(from) / (past(from) - past(to));
                    kept.push(Vec4::from(*from).lerp((*to).into(), share).into());
                }
            }
        }
        kept
    }
}

/// Holes that spread over a picture, with a glowing edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dissolve {
    /// From 0, whole, to 1, gone.
    pub amount: f32,
    /// The colour of the edge.
    pub color: Color,
    /// About the size of a hole.
    pub grain: f32,
    /// The side of the blocks that go at once, or 0.
    pub block: f32,
    /// A corner of those blocks.
    pub corner: Point,
    /// A point's dot product with the first three numbers, plus the fourth, is how much later it goes.
    pub sweep: [f32; 4],
}

impl Dissolve {
    /// How much of the edge's colour a point of a 2D picture has, or `None` if it is gone. Shaders follow this.
    pub fn glow(&self, point: [f32; 2]) -> Option<f32> {
        let (mut point, corner) = (Vec2::from(point).extend(0.0), Vec3::from(self.corner));
        if self.block > 0.0 {
            point = corner + (((point - corner) / self.block).floor() + 0.5) * self.block;
        }
        let (Vec3 { x, y, z }, sin) = (point / self.grain * 2.0, libm::sinf);
        let noise = sin(x + 1.7 * sin(0.9 * y + 0.6 * z))
            + sin(1.3 * y + 1.7 * sin(0.8 * x - 1.1 * z) + 2.0)
            + 0.6 * sin(2.3 * (x - y + z));
        let order =
            (0.5 + 0.11 * noise + point.extend(1.0).dot(self.sweep.into())).clamp(0.001, 0.999);
        let left = order + DISSOLVE_EDGE - self.amount * (1.0 + DISSOLVE_EDGE);
        (left > 0.0).then_some(if left < DISSOLVE_EDGE {
            self.color.a
        } else {
            0.0
        })
    }
}
