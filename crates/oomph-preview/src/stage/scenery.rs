//! A ruined road at dusk. It is dim and soft, so that effects stand out, and has edges everywhere,
//! so that a shake shows.

use fastrand::Rng;
use oomph::Color;
use tiny_skia::{Pixmap, Transform};

use crate::paint::pen::{Pen, mixed, rgb};

/// From the top of the picture to the horizon.
const SKY: [u32; 5] = [0x1d1a45, 0x35275f, 0x6a3a76, 0xb85a78, 0xee9670];
const SKY_HEIGHT: f32 = 165.0;
/// How far the land reaches to each side. Past this it is plain.
const REACH: f32 = 700.0;
/// Farther than any view goes.
const ENDLESS: f32 = 4000.0;

/// How much of the camera's movement each layer takes.
pub const SHARES: [f32; 5] = [0.0, 0.3, 0.55, 0.8, 1.0];

/// Takes the transform of each layer.
pub fn draw(picture: &mut Pixmap, [stars, peaks, hills, trees, ground]: [Transform; SHARES.len()]) {
    sky(picture);
    let mut pen = Pen::new(picture, stars);
    heavens(&mut pen);
    pen.transform = peaks;
    ridge(&mut pen, 0x74426f, -62.0, 30.0, 11);
    pen.transform = hills;
    ridge(&mut pen, 0x4b3565, -38.0, 17.0, 5);
    pen.transform = trees;
    forest(&mut pen);
    pen.transform = ground;
    field(&mut pen);
    ruins(&mut pen);
    for (x, y, size) in [
        (-300.0, 184.0, 1.3),
        (-236.0, 196.0, 0.9),
        (284.0, 188.0, 1.2),
    ] {
        pen.transform = ground.pre_translate(x, y).pre_scale(size, size);
        fern(&mut pen);
    }
}

fn sky(picture: &mut Pixmap) {
    let width = picture.width() as usize;
    for (y, row) in picture
        .data_mut()
        .as_chunks_mut()
        .0
        .chunks_mut(width)
        .enumerate()
    {
        let along = (y as f32 / SKY_HEIGHT).min(0.999) * (SKY.len() - 1) as f32;
        let next = Color {
            a: along.fract(),
            ..rgb(SKY[along as usize + 1])
        };
        let color = <[f32; 4]>::from(mixed(rgb(SKY[along as usize]), next));
        row.fill(color.map(|part| (part * 255.0) as u8));
    }
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn heavens(pen: &mut Pen<'_>) {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..34 {
        let (x, y) = (between(rng, -320.0, 320.0), between(rng, -178.0, -112.0));
        let size = between(rng, 0.5, 1.0);
        pen.oval(0x9d92cf, [x, y, size, size]);
    }
    pen.oval(0xf7c596, [128.0, -78.0, 30.0, 30.0]);
    for (x, y, width) in [
        (70.0, -84.0, 74.0),
        (132.0, -97.0, 66.0),
        (-190.0, -104.0, 96.0),
        (-150.0, -96.0, 84.0),
    ] {
        pen.slab(0x96507c, [x, y, width, 5.0], 2.5);
    }
}

fn ridge(pen: &mut Pen<'_>, color: u32, level: f32, rise: f32, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let mut corners = vec![
        ENDLESS, level, ENDLESS, 60.0, -ENDLESS, 60.0, -ENDLESS, level,
    ];
    let (mut x, mut side) = (-REACH, 1.0);
    while x < REACH {
        corners.extend([x, level + side * rise * between(rng, 0.15, 1.0)]);
        (x, side) = (x + between(rng, 24.0, 62.0), -side);
    }
    pen.shape(color, &corners);
}

fn forest(pen: &mut Pen<'_>) {
    const PINE: u32 = 0x2b2c52;
    let rng = &mut Rng::with_seed(8);
    let mut x = -REACH;
    while x < REACH {
        // The trees are lower in the middle, which leaves room for popups and banners.
        let height = between(rng, 16.0, 30.0) * (1.0 + (x / 220.0).powi(2).min(1.8));
        for (top, half) in [(1.0, 0.2), (0.7, 0.28)] {
            let (top, half) = (-12.0 - top * height, half * height);
            let foot = top + 0.7 * height;
            pen.shape(PINE, &[x, top, x + half, foot, x - half, foot]);
        }
        x += between(rng, 9.0, 24.0);
    }
    pen.slab(PINE, [-ENDLESS, -19.0, 2.0 * ENDLESS, 70.0], 0.0);
}

fn field(pen: &mut Pen<'_>) {
    let bands = [
        (0x30485c, -8.0, 18.0),
        (0x365662, 8.0, 22.0),
        (0x4f4c69, 28.0, 66.0),
        (0x373753, 92.0, 6.0),
        (0x335260, 96.0, 46.0),
        (0x2c4657, 140.0, ENDLESS),
    ];
    for (color, top, height) in bands {
        pen.slab(color, [-ENDLESS, top, 2.0 * ENDLESS, height], 0.0);
    }
    let rng = &mut Rng::with_seed(21);
    for (top, height) in [(31.0, 11.0), (44.0, 13.0), (59.0, 14.0), (75.0, 15.0)] {
        let mut x = -REACH;
        while x < REACH {
            let width = between(rng, 2.0, 3.8) * height;
            let stone = [0x5a5674, 0x555270, 0x5e5978, 0x4f4c69][rng.usize(..4)];
            pen.slab(stone, [x, top, width - 2.0, height], 3.0);
            x += width;
        }
    }
    for _ in 0..150 {
        let (top, bottom) = [(4.0, 31.0), (99.0, 190.0), (99.0, 190.0)][rng.usize(..3)];
        let (x, y) = (between(rng, -REACH, REACH), between(rng, top, bottom));
        let (whole, size) = (pen.transform, 0.7 + y / 190.0);
        pen.transform = whole.pre_translate(x, y).pre_scale(size, size);
        pen.shape(
            0x437070,
            &[
                -3.0, 0.0, -5.0, -5.0, -1.5, -2.0, 0.0, -8.0, 1.5, -2.0, 5.0, -6.0, 3.0, 0.0,
            ],
        );
        if rng.u8(..7) == 0 {
            pen.oval(0xc98aa6, [0.0, -8.0, 1.6, 1.6]);
        }
        pen.transform = whole;
    }
}

fn ruins(pen: &mut Pen<'_>) {
    const STONE: u32 = 0x5a5480;
    const LIT: u32 = 0x85709a;
    const SEAM: u32 = 0x433f68;
    for (x, height) in [
        (-262.0, 84.0),
        (-196.0, 84.0),
        (-128.0, 26.0),
        (214.0, 58.0),
        (268.0, 33.0),
    ] {
        let top = 18.0 - height;
        pen.oval(0x2b4355, [x + 6.0, 19.0, 21.0, 4.0]);
        pen.shape(
            STONE,
            &[
                x,
                18.0,
                x,
                top + 5.0,
                x + 7.0,
                top,
                x + 11.0,
                top + 4.0,
                x + 18.0,
                top + 1.0,
                x + 18.0,
                18.0,
            ],
        );
        pen.slab(LIT, [x + 14.0, top + 4.0, 4.0, height - 6.0], 0.0);
        for seam in 1..(height / 17.0) as u8 + 1 {
            pen.slab(SEAM, [x, 20.0 - 16.0 * f32::from(seam), 18.0, 1.2], 0.0);
        }
        pen.slab(SEAM, [x - 3.0, 13.0, 24.0, 7.0], 1.5);
    }
    pen.slab(STONE, [-270.0, -75.0, 100.0, 15.0], 2.0);
    pen.slab(LIT, [-270.0, -75.0, 100.0, 3.5], 1.5);
    pen.shape(
        0x9c4668,
        &[
            -232.0, -62.0, -208.0, -62.0, -208.0, -22.0, -220.0, -30.0, -232.0, -22.0,
        ],
    );
    pen.shape(
        0xdba072,
        &[-220.0, -54.0, -214.0, -46.0, -220.0, -38.0, -226.0, -46.0],
    );
    for (x, y, size) in [
        (166.0, 20.0, 7.0),
        (178.0, 23.0, 4.0),
        (-96.0, 128.0, 9.0),
        (128.0, 152.0, 12.0),
    ] {
        pen.oval(SEAM, [x, y, 1.4 * size, 0.8 * size]);
        pen.oval(STONE, [x + 0.2 * size, y - 0.25 * size, size, 0.5 * size]);
    }
}

fn fern(pen: &mut Pen<'_>) {
    let root = pen.transform;
    for (turn, length) in [
        (-62.0, 20.0),
        (-32.0, 27.0),
        (-4.0, 31.0),
        (26.0, 26.0),
        (56.0, 21.0),
    ] {
        pen.transform = root.pre_rotate(turn);
        pen.oval(0x1b2940, [0.0, -length, 6.0, length]);
    }
}
