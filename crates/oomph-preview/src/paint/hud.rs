//! Labels that roll or type, and the pictures that fly.

use oomph::frame::Blend;
use oomph::{Color, Frame, Point};
use tiny_skia::{Pixmap, Transform};

use super::stamp::{Textures, stamp};
use super::text;
use crate::stage::{Figure, Pose, WORDS};

/// A panel has a caption. Any other figure has one while an effect writes it.
pub fn labels(picture: &mut Pixmap, frame: &Frame, poses: &[Pose], stage: Transform) {
    for pose in poses {
        let counter = frame.counters.iter().find(|it| it.target == pose.id);
        let reveal = frame.reveals.iter().find(|it| it.target == pose.id);
        if counter.is_none() && reveal.is_none() && pose.figure != Figure::Panel {
            continue;
        }
        let whole = counter.map_or(WORDS.into(), |it| it.text(WORDS));
        let shown = reveal.map_or(usize::MAX, |it| it.characters as usize);
        let said = String::from_iter(whole.chars().take(shown));
        let ([x, y], size) = (pose.centre(), 12.0);
        // What has been typed stays where it is.
        let left = (text::usual().width(&whole) - text::usual().width(&said)) * size / 2.0;
        let place = stage.pre_translate(x - left, y - pose.figure.size()[1] / 2.0 - size);
        let a = frame.look(pose.id).map_or(1.0, |it| it.opacity);
        text::write(picture, &said, place, size, Color { a, ..Color::WHITE });
    }
}

/// `world` takes the rules' positions to the picture, which is `scale` times smaller than they are.
pub fn flyers(
    picture: &mut Pixmap,
    frame: &Frame,
    world: Transform,
    scale: f32,
    textures: &Textures,
) {
    let seen = |[x, y, _]: Point| {
        let at = world.pre_translate(x, y);
        [at.tx * scale, at.ty * scale]
    };
    for flyer in &frame.flyers {
        let ([x, y], texture) = (
            flyer.place(seen(flyer.from.1), seen(flyer.to.1)),
            textures.get(&flyer.texture),
        );
        let width = flyer.size * flyer.width * texture.width() as f32 / texture.height() as f32;
        let place = Transform::from_scale(1.0 / scale, 1.0 / scale)
            .pre_translate(x, y)
            .pre_scale(width, flyer.size);
        stamp(picture, texture, place, flyer.color, Blend::Mix);
    }
}
