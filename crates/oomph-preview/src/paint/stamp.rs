//! Tinted textures and lights, which tiny-skia has no way to draw.

use std::array::from_fn;
use std::collections::HashMap;
use std::ops::Range;

use oomph::frame::{Blend, Mask, Texture, Triangle};
use oomph::{Color, Disk, Rules};
use tiny_skia::{IntSize, Pixmap, Point, Rect, Transform};

use super::screen::smooth;
use super::text::Fonts;

const MASK_SIZE: u32 = 128;

pub struct Textures {
    /// With premultiplied alpha, by texture name.
    images: HashMap<String, Pixmap>,
    pub fonts: Fonts,
}

impl Textures {
    /// The built-in shapes, and the images that the rules name. `warn` hears of those left out.
    pub fn load(rules: &Rules, mut warn: impl FnMut(String)) -> Self {
        let masks = Mask::ALL.iter().filter_map(|mask| {
            let straight = mask.rgba(MASK_SIZE);
            let bytes = straight
                .as_chunks::<4>()
                .0
                .iter()
                .flat_map(|[grey, .., alpha]| {
                    let grey = (u16::from(*grey) * u16::from(*alpha) / 255) as u8;
                    [grey, grey, grey, *alpha]
                });
            let size = IntSize::from_wh(MASK_SIZE, MASK_SIZE)?;
            Some((mask.name().into(), Pixmap::from_vec(bytes.collect(), size)?))
        });
        let mut images: HashMap<_, _> = masks.collect();
        for texture in rules.textures() {
            if let Texture::File(asset) = texture
                && !images.contains_key(texture.name())
            {
                let path = Disk::around(asset.place.file()).locate(&asset.path);
                let file = path.filter(|path| path.is_file());
                let image = file.and_then(|file| Pixmap::load_png(file).ok());
                let image = image.unwrap_or_else(|| {
                    let path = &asset.path;
                    warn(format!(
                        "{path:?} is not a readable PNG, so a disc stands in for it"
                    ));
                    images[Mask::Circle.name()].clone()
                });
                images.insert(texture.name().into(), image);
            }
        }
        Self {
            images,
            fonts: Fonts::load(rules, warn),
        }
    }

    pub fn get(&self, texture: &Texture) -> &Pixmap {
        let found = self.images.get(texture.name());
        found.unwrap_or_else(|| &self.images[Mask::Circle.name()])
    }
}

/// The columns and rows of the picture that the square from −0.5 to 0.5 may touch.
fn reach(picture: &Pixmap, place: Transform) -> Option<[Range<usize>; 2]> {
    let bounds = Rect::from_ltrb(-0.5, -0.5, 0.5, 0.5)?.transform(place)?;
    let span = |from: f32, to: f32, most: u32| from as usize..to.ceil().min(most as f32) as usize;
    Some([
        span(bounds.left(), bounds.right(), picture.width()),
        span(bounds.top(), bounds.bottom(), picture.height()),
    ])
}

/// Draws a texture, times a colour, over the square from −0.5 to 0.5. Returns how many pixels that is.
pub fn stamp(
    picture: &mut Pixmap,
    texture: &Pixmap,
    place: Transform,
    color: Color,
    blend: Blend,
) -> usize {
    stamp_frame(picture, texture, [[0; 2], [1; 2]], place, color, blend)
}

/// As `stamp`, for one frame of a sheet: its column and row, and how many of each there are.
pub fn stamp_frame(
    picture: &mut Pixmap,
    texture: &Pixmap,
    [frame, frames]: [[u32; 2]; 2],
    place: Transform,
    color: Color,
    blend: Blend,
) -> usize {
    let (Some([columns, rows]), Some(back)) = (reach(picture, place), place.invert()) else {
        return 0;
    };
    let area = columns.len() * rows.len();
    // Small things need several samples a pixel for a smooth edge; large ones cannot afford them.
    let offsets: &[f32] = match area {
        ..400 => &[0.17, 0.5, 0.83],
        400..4000 => &[0.25, 0.75],
        _ => &[0.5],
    };
    let (across, down) = (
        (texture.width() / frames[0]) as f32,
        (texture.height() / frames[1]) as f32,
    );
    let row = texture.width() as usize;
    let corner = frame[1] as usize * down as usize * row + frame[0] as usize * across as usize;
    let back = back.post_translate(0.5, 0.5).post_scale(across, down);
    let weight = color.a / (offsets.len() * offsets.len()) as f32;
    let (texels, width) = (texture.data().as_chunks::<4>().0, picture.width() as usize);
    let pixels = picture.data_mut().as_chunks_mut::<4>().0;
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let mut sum = [0.0; 4];
        for (dx, dy) in offsets
            .iter()
            .flat_map(|dx| offsets.iter().map(move |dy| (dx, dy)))
        {
            let (x, y) = (x as f32 + dx, y as f32 + dy);
            let u = back.sx * x + back.kx * y + back.tx;
            let v = back.ky * x + back.sy * y + back.ty;
            if (0.0..across).contains(&u) && (0.0..down).contains(&v) {
                let texel = texels[corner + v as usize * row + u as usize];
                sum = from_fn(|part| sum[part] + f32::from(texel[part]) * weight);
            }
        }
        let kept = if blend == Blend::Add {
            1.0
        } else {
            1.0 - sum[3] / 255.0
        };
        let pixel = &mut pixels[y * width + x];
        for (part, tint) in [color.r, color.g, color.b].into_iter().enumerate() {
            pixel[part] = (f32::from(pixel[part]) * kept + sum[part] * tint + 0.5) as u8;
        }
    }
    area
}

/// Draws a triangle whose alpha varies over it. Returns how many pixels that is.
pub fn triangle(picture: &mut Pixmap, it: &Triangle, world: Transform) -> usize {
    let [a, b, c] = it.corners;
    // It is the half of a square that lies at that one's first corner.
    let place = world.pre_concat(Transform::from_row(
        b[0] - a[0],
        b[1] - a[1],
        c[0] - a[0],
        c[1] - a[1],
        a[0],
        a[1],
    ));
    let (Some([columns, rows]), Some(back)) = (
        reach(picture, place.pre_translate(0.5, 0.5)),
        place.invert(),
    ) else {
        return 0;
    };
    let (area, width) = (columns.len() * rows.len(), picture.width() as usize);
    let pixels = picture.data_mut().as_chunks_mut::<4>().0;
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let mut point = Point::from_xy(x as f32 + 0.5, y as f32 + 0.5);
        back.map_point(&mut point);
        let shares = [1.0 - point.x - point.y, point.x, point.y];
        if shares.iter().all(|it| *it >= 0.0) {
            let alpha: f32 = shares
                .iter()
                .zip(it.alphas)
                .map(|(share, alpha)| share * alpha)
                .sum();
            for (part, own) in pixels[y * width + x]
                .iter_mut()
                .zip([it.color.r, it.color.g, it.color.b])
            {
                *part = (f32::from(*part) * (1.0 - alpha) + 255.0 * own * alpha + 0.5) as u8;
            }
        }
    }
    area
}

/// Lights the circle of diameter 1: surfaces brighten, and a little glow hangs in the air.
pub fn shine(picture: &mut Pixmap, place: Transform, color: Color, energy: f32) {
    const GLOW: f32 = 56.0;
    let (Some([columns, rows]), Some(back)) = (reach(picture, place), place.invert()) else {
        return;
    };
    let width = picture.width() as usize;
    let pixels = picture.data_mut().as_chunks_mut::<4>().0;
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let mut point = Point::from_xy(x as f32 + 0.5, y as f32 + 0.5);
        back.map_point(&mut point);
        let level = energy * color.a * smooth(1.0 - 2.0 * point.dot(point).sqrt());
        for (part, tint) in pixels[y * width + x]
            .iter_mut()
            .zip([color.r, color.g, color.b])
        {
            let own = f32::from(*part);
            *part = (own + (own + GLOW) * tint * level) as u8;
        }
    }
}
