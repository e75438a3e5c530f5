//! What is drawn on a whole picture: a dissolve, or an outline.

use std::f32::consts::TAU;

use glam::{Mat3, Vec3};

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
    let camera = Camera::of(body.space, tick.cameras);
    let [right, up] = camera.axes();
    // In 3D it is drawn further away, in the same place on the screen. Else each small part would get a line too.
    let behind = if body.space.is_3d() {
        (0.2 * body.size().min_element()).max(2.0 * width)
    } else {
        0.0
    };
    let (larger, away) = match camera.has_perspective() {
        true => {
            let share = behind / camera.depth_of(body.position.into()).max(behind).max(1e-6);
            (1.0 + share, -Vec3::from(camera.position) * share)
        }
        false => (1.0, Vec3::from(camera.forward) * behind),
    };
    let axes = (Mat3::IDENTITY * larger).to_cols_array_2d();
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
            axes,
            position: cells
                .map_or(shift * larger + away, |it| it.snap(shift))
                .into(),
            ..Piece::WHOLE
        }
    }));
}
