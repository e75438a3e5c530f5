//! What is drawn on a whole picture: a dissolve, or an outline.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::color::Color;
use crate::effect::level::Level;
use crate::effect::tick::Tick;
use crate::frame::replica::{Dissolve, Piece};
use crate::math::turned;
use crate::space::{Body, Camera, Id};

#[derive(Clone, Copy, Debug)]
pub(super) struct Burn {
    pub dissolve: Dissolve,
    /// A held one takes this long, and then stays at its end.
    pub length_s: f64,
}

#[derive(Clone, Debug)]
pub(super) enum Shows {
    /// A dissolve, backwards.
    Arrival(Burn),
    Outline {
        color: Color,
        width: Level,
        unit: f32,
    },
}

/// A replica that stays on its target.
#[derive(Clone, Debug)]
pub(super) struct Live {
    pub id: Id,
    pub body: Body,
    pub shows: Shows,
}

/// An outline is its target's silhouette, moved a little to every side. So nothing cuts it off.
pub(super) fn outline_pieces(body: Body, mut width: f32, tick: &Tick<'_>, pieces: &mut Vec<Piece>) {
    let [right, up] = Camera::of(body.space, tick.cameras).axes();
    let cells = tick
        .grid(body.space)
        .filter(|_| !body.space.is_3d())
        .and_then(|it| it.around(Vec3::ZERO));
    let mut count = if body.space.is_3d() { 8 } else { 12 };
    if let Some(cells) = cells {
        let pixels = (width / cells.side - 0.01).round().max(1.0);
        (width, count) = (pixels * cells.side, if pixels == 1.0 { 4 } else { 8 });
    }
    pieces.extend((0..count).map(|nth| {
        let out = turned(TAU * nth as f32 / count as f32) * width;
        let shift = right * out.x + up * out.y;
        Piece {
            position: cells.map_or(shift, |it| it.snap(shift)).into(),
            ..Piece::WHOLE
        }
    }));
}
