//! What covers the picture, from the bottom up.

use std::array::from_fn;
use std::f32::consts::TAU;

use oomph::Color;
use oomph::frame::shading::*;
use oomph::frame::{Screen, Shockwave};
use tiny_skia::{Pixmap, Point, Transform};

use super::pen::Pen;
use super::stamp::Textures;
use super::{CENTRE, HEIGHT, WIDTH, filters};

type Pixel = [u8; 4];

/// `world` takes the rules' positions to the picture.
pub fn cover(picture: &mut Pixmap, screen: &Screen, world: Transform, textures: &Textures) {
    if let Some(wave) = &screen.shockwave {
        bend(picture, wave, world);
    }
    if screen.radial_blur > 0.0 {
        let steps: [f32; 8] =
            from_fn(|step| 1.0 - screen.radial_blur * BLUR_REACH * (step as f32 + 0.5) / 8.0);
        magnify(picture, steps, |seen| {
            from_fn(|part| (seen.iter().map(|it| u32::from(it[part])).sum::<u32>() / 8) as u8)
        });
    }
    if screen.chromatic_aberration > 0.0 {
        let fringe = screen.chromatic_aberration * FRINGE;
        let steps = [1.0 - fringe, 1.0, 1.0 + fringe];
        magnify(picture, steps, |[red, green, blue]| {
            [red[0], green[1], blue[2], 255]
        });
    }
    filters::tear(picture, screen);
    filters::soften(picture, screen);
    filters::grade(picture, screen);
    if screen.speed_lines.a > 0.0 {
        speed_lines(picture, screen.speed_lines, screen.speed_lines_s);
    }
    let clear = VIGNETTE_START - VIGNETTE_CLOSING * screen.vignette.a;
    wash(picture, screen.vignette, |x, y| {
        let out = 2.0 * ((x - 0.5).powi(2) + (y - 0.5).powi(2)).sqrt();
        smooth((out - clear) / (VIGNETTE_END - clear))
    });
    match screen.wipe {
        None => wash(picture, screen.overlay, |_, _| 1.0),
        Some(crossed) => {
            let middle = wipe_middle(crossed);
            wash(picture, screen.overlay, |x, y| {
                let off = (x + WIPE_LEAN * (y - 0.5) - middle).abs();
                smooth((1.0 - off / WIPE_WIDTH) / (1.0 - WIPE_SOLID))
            });
        }
    }
    let (width, height) = (WIDTH as f32, HEIGHT as f32);
    let bar = screen.letterbox * height;
    for top in [0.0, height - bar].into_iter().filter(|_| bar > 0.0) {
        Pen::new(picture, Transform::identity()).slab(0, [0.0, top, width, bar], 0.0);
    }
    wash(picture, screen.fade, |_, _| 1.0);
    if let Some(wipe) = &screen.cover {
        let seen = wipe.centre.map(|(_, [x, y, _])| world.pre_translate(x, y));
        let centre = seen.map_or([0.5; 2], |it| [it.tx / width, it.ty / height]);
        let image = wipe.pattern.image().map(|it| textures.get(it));
        wash(
            picture,
            Color {
                a: 1.0,
                ..wipe.color
            },
            |x, y| {
                let grey = image.and_then(|it| {
                    it.pixel(
                        (x * it.width() as f32) as u32,
                        (y * it.height() as f32) as u32,
                    )
                });
                wipe.alpha(
                    [x, y],
                    centre,
                    width / height,
                    grey.map_or(0.0, |it| f32::from(it.red()) / 255.0),
                )
            },
        );
    }
    if let Some(banner) = &screen.banner {
        let (place, size) = (
            Transform::from_translate(banner.x * width, banner.y * height),
            banner.size * height,
        );
        let font = textures.fonts.of(&banner.style);
        let scale = banner.fitted_scale(font.width(&banner.text) * size / width);
        font.write(picture, &banner.text, place, size * scale, banner.color);
    }
}

pub(super) fn smooth(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn blend(pixel: &mut Pixel, over: Pixel, share: f32) {
    let share = ((share * 256.0) as u16).min(256);
    let mix = |own: u8, over: u8| u16::from(own) * (256 - share) + u16::from(over) * share;
    *pixel = from_fn(|part| ((mix(pixel[part], over[part]) + 128) >> 8) as u8);
}

/// Lays a colour over the picture, as thickly as `cover` says for each point from (0, 0) to (1, 1).
fn wash(picture: &mut Pixmap, color: Color, cover: impl Fn(f32, f32) -> f32) {
    if color.a <= 0.0 {
        return;
    }
    let over = [color.r, color.g, color.b, 1.0].map(|part| (part * 255.0).round() as u8);
    let rows = picture.data_mut().as_chunks_mut().0.chunks_mut(WIDTH);
    for (y, row) in rows.enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
            let cover = cover(x / WIDTH as f32, y / HEIGHT as f32);
            blend(pixel, over, color.a * cover);
        }
    }
}

/// Makes each pixel from what lies at these multiples of its distance from the centre.
fn magnify<const N: usize>(
    picture: &mut Pixmap,
    steps: [f32; N],
    join: impl Fn([Pixel; N]) -> Pixel,
) {
    let before: Vec<Pixel> = picture.data().as_chunks().0.to_vec();
    let sources = |length: usize| -> Vec<[usize; N]> {
        let middle = length as f32 / 2.0;
        let source = |at: usize, step: f32| middle + (at as f32 + 0.5 - middle) * step;
        let all = |at| steps.map(|step| (source(at, step) as usize).min(length - 1));
        (0..length).map(all).collect()
    };
    let (columns, rows) = (sources(WIDTH), sources(HEIGHT));
    let pixels = picture.data_mut().as_chunks_mut().0;
    for (row, ys) in pixels.chunks_mut(WIDTH).zip(rows) {
        for (pixel, xs) in row.iter_mut().zip(&columns) {
            *pixel = join(from_fn(|step| before[ys[step] * WIDTH + xs[step]]));
        }
    }
}

fn bend(picture: &mut Pixmap, wave: &Shockwave, world: Transform) {
    let before: Vec<Pixel> = picture.data().as_chunks().0.to_vec();
    let mut centre = Point::from_xy(wave.position[0], wave.position[1]);
    world.map_point(&mut centre);
    for (index, pixel) in picture.data_mut().as_chunks_mut().0.iter_mut().enumerate() {
        let at = Point::from_xy((index % WIDTH) as f32 + 0.5, (index / WIDTH) as f32 + 0.5);
        let away = at - centre;
        let distance = (away.dot(away).sqrt() / HEIGHT as f32).max(1e-3);
        let across = (distance - wave.radius) / RING_WIDTH;
        if across.abs() < 1.0 {
            let ring = (1.0 - across * across).powi(2) * wave.strength;
            let shift = across * ring * RING_BEND / distance;
            let x = ((at.x - away.x * shift) as usize).min(WIDTH - 1);
            let y = ((at.y - away.y * shift) as usize).min(HEIGHT - 1);
            *pixel = before[y * WIDTH + x]
                .map(|part| (f32::from(part) * (1.0 + RING_GLOW * ring)) as u8);
        }
    }
}

fn speed_lines(picture: &mut Pixmap, color: Color, seconds: f32) {
    let (tips, lines) = (speed_line_tips(seconds), SPEED_LINES as f32);
    let nearest = tips.into_iter().fold(f32::MAX, f32::min);
    wash(picture, color, |x, y| {
        let (x, y) = (2.0 * x - 1.0, 2.0 * y - 1.0);
        let out = (x * x + y * y).sqrt();
        if out <= nearest {
            return 0.0;
        }
        let around = (y.atan2(x) / TAU + 0.5) * lines;
        let tip = tips[(around as usize).min(SPEED_LINES - 1)];
        let width = ((out - tip) * LINE_TAPER).clamp(0.0, LINE_WIDTH);
        let pixel = (y.abs() / CENTRE[0] + x.abs() / CENTRE[1]) * lines / (TAU * out * out);
        let inside = (width - (around.fract() - 0.5).abs()) / pixel + 0.5;
        inside.clamp(0.0, 1.0) * (width / LINE_SOLID).min(1.0)
    });
}
