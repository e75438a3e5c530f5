//! A figure of the stage, with its look.

use oomph::Color;
use oomph::frame::Look;
use tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::blank;
use super::pen::{Pen, luminance, mixed};
use crate::stage::Pose;

pub fn figure(picture: &mut Pixmap, pose: &Pose, look: &Look, stage: Transform, scale: f32) {
    if look.hidden {
        return;
    }
    if look.opacity < 1.0 {
        // As a whole, or its outline would show through it.
        let mut layer = blank(picture.width() as usize, picture.height() as usize);
        let (mut solid, paint) = (
            *look,
            PixmapPaint {
                opacity: look.opacity,
                ..PixmapPaint::default()
            },
        );
        solid.opacity = 1.0;
        figure(&mut layer, pose, &solid, stage, scale);
        return picture.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
    }
    let ([x, y], half) = (pose.centre(), pose.figure.size()[1] / 2.0);
    let pivot = look.pivot * half;
    let slant = look.slant.map_or(Transform::identity(), |[x, y, _]| {
        Transform::from_row(x[0], x[1], y[0], y[1], 0.0, 0.0)
    });
    let transform = stage
        .pre_translate(x + look.offset[0] / scale, y + look.offset[1] / scale)
        .pre_rotate(look.rotation_deg + pose.rotation_deg)
        .pre_translate(0.0, pivot)
        .pre_concat(slant)
        .pre_scale(look.scale[0] * pose.scale[0], look.scale[1] * pose.scale[1])
        .pre_translate(0.0, half - pivot)
        .pre_scale(pose.facing, 1.0);
    let dye = |own: Color| {
        let (tint, by) = (look.tint, pose.modulate);
        let own = Color::new(own.r * by.r, own.g * by.g, own.b * by.b, own.a * by.a);
        let shade = 0.25 + 1.3 * luminance(own);
        let [r, g, b] = [tint.r, tint.g, tint.b].map(|part| (part * shade).min(1.0));
        mixed(mixed(own, Color::new(r, g, b, tint.a)), look.flash)
    };
    let mut pen = Pen::new(picture, transform);
    pen.dye = &dye;
    for outline in [Some(2.6), None] {
        pen.outline = outline;
        pose.figure.draw(&mut pen, pose.time_s, pose.walking);
    }
}
