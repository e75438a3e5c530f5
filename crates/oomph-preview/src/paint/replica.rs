//! Copies of the stage's figures: shards, corpses, dissolves and outlines.

use std::collections::HashMap;

use oomph::frame::{Look, Replica};
use oomph::{Color, Frame, Id};
use tiny_skia::{
    FillRule, FilterQuality, Paint, PathBuilder, Pattern, Pixmap, SpreadMode, Transform,
};

use super::blank;
use super::figure::figure;
use crate::stage::{Pose, Stage};

/// The side of a square that holds any figure, in stage pixels.
const SIDE: f32 = 112.0;

/// How each replica's target stood when that first appeared.
#[derive(Default)]
pub struct Replicas(HashMap<Id, Pose>);

/// The figure in the middle of a picture, with all that the replica does to its colours.
fn image(replica: &Replica, pose: &Pose, mut look: Look, scale: f32) -> Pixmap {
    let (mut image, [x, y]) = (blank(SIDE as usize, SIDE as usize), pose.centre());
    look.flash = replica
        .outline
        .map_or(replica.flash, |it| Color { a: 1.0, ..it });
    (look.tint, look.hidden, look.opacity) = (replica.tint, false, 1.0);
    figure(
        &mut image,
        pose,
        &look,
        Transform::from_translate(SIDE / 2.0 - x, SIDE / 2.0 - y),
        scale,
    );
    let Some(dissolve) = replica.dissolve else {
        return image;
    };
    for (at, pixel) in image
        .data_mut()
        .as_chunks_mut::<4>()
        .0
        .iter_mut()
        .enumerate()
        .filter(|(_, it)| it[3] > 0)
    {
        let point = [at % SIDE as usize, at / SIDE as usize]
            .map(|it| (it as f32 + 0.5 - SIDE / 2.0) * scale);
        let (edge, alpha) = (
            <[f32; 4]>::from(Color {
                a: 1.0,
                ..dissolve.color
            }),
            f32::from(pixel[3]),
        );
        let burnt = |glow: f32| {
            std::array::from_fn(|part| {
                (f32::from(pixel[part]) * (1.0 - glow) + edge[part] * alpha * glow) as u8
            })
        };
        *pixel = dissolve.glow(point).map_or([0; 4], burnt);
    }
    image
}

impl Replicas {
    /// `world` takes the rules' positions to the picture.
    pub fn paint(
        &mut self,
        picture: &mut Pixmap,
        frame: &Frame,
        stage: &Stage,
        world: Transform,
        scale: f32,
    ) {
        self.0
            .retain(|id, _| frame.replicas.iter().any(|it| it.id == *id));
        for replica in &frame.replicas {
            let known = self
                .0
                .get(&replica.id)
                .copied()
                .filter(|_| !replica.is_live);
            let Some(pose) = known.or_else(|| stage.last_pose(replica.target)) else {
                continue;
            };
            self.0.insert(replica.id, pose);
            let look = frame
                .look(replica.target)
                .filter(|_| replica.is_live)
                .map_or(Look::at_rest(replica.target), |it| it.flattened());
            let (image, half) = (image(replica, &pose, look, scale), SIDE / 2.0 * scale);
            let [x, y, _] = if replica.is_live {
                pose.body(scale).position
            } else {
                replica.origin
            };
            let to_picture = Transform::from_row(scale, 0.0, 0.0, scale, -half, -half);
            let shader = Pattern::new(
                image.as_ref(),
                SpreadMode::Pad,
                FilterQuality::Bilinear,
                replica.opacity,
                to_picture,
            );
            let paint = Paint {
                shader,
                ..Paint::default()
            };
            for piece in &frame.pieces[replica.pieces.clone()] {
                let mut path = PathBuilder::new();
                for [x, y, ..] in piece
                    .clip(
                        &[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                            .map(|[x, y]| [x * half, y * half, 0.0, 0.0]),
                    )
                    .iter()
                {
                    if path.is_empty() {
                        path.move_to(*x, *y)
                    } else {
                        path.line_to(*x, *y)
                    }
                }
                let ([a, b, _], [dx, dy, _]) = (piece.axes, piece.position);
                let place =
                    world.pre_concat(Transform::from_row(a[0], a[1], b[0], b[1], x + dx, y + dy));
                if let Some(path) = path.finish().filter(|_| place.invert().is_some()) {
                    picture.fill_path(&path, &paint, FillRule::Winding, place, None);
                }
            }
        }
    }
}
