//! The cast. Each figure faces right, with the origin between its feet.

use std::f32::consts::TAU;

use crate::paint::pen::{INK, Pen};

const CREAM: u32 = 0xf6e7cf;
const BLUE: u32 = 0x3fa9e8;
const DEEP_BLUE: u32 = 0x2a6cb8;
const SCARF: u32 = 0xff5d5d;
const STEEL: u32 = 0x9aa3c4;
const GOLD: u32 = 0xffc93c;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Hero,
    Kart,
    Slime,
    Bat,
    Boss,
    Bolt,
    Spit,
    Coin,
    Crate,
    Barrel,
    Flag,
    Panel,
    Card,
}

fn wave(time_s: f32, hertz: f32) -> f32 {
    (time_s * hertz * TAU).sin()
}

impl Figure {
    /// Its width and height.
    pub fn size(self) -> [f32; 2] {
        match self {
            Self::Hero => [22.0, 34.0],
            Self::Kart => [46.0, 32.0],
            Self::Slime => [32.0, 28.0],
            Self::Bat => [18.0, 16.0],
            Self::Boss => [72.0, 64.0],
            Self::Bolt | Self::Spit => [8.0, 8.0],
            Self::Coin => [14.0, 18.0],
            Self::Crate | Self::Barrel => [28.0, 30.0],
            Self::Flag => [14.0, 46.0],
            Self::Panel => [96.0, 60.0],
            Self::Card => [24.0, 32.0],
        }
    }

    pub fn draw(self, pen: &mut Pen<'_>, time_s: f32, walking: bool) {
        match self {
            Self::Hero => hero(pen, time_s, walking),
            Self::Kart => kart(pen, time_s),
            Self::Slime => slime(pen, time_s, [0x7ed957, 0x4fae4e, 0xd2f7a6]),
            Self::Bat => bat(pen, time_s),
            Self::Boss => boss(pen, time_s),
            Self::Bolt => {
                pen.slab(0x7fe3ff, [-12.0, -6.5, 16.0, 5.0], 2.5);
                pen.slab(0xffffff, [-4.0, -5.5, 7.0, 3.0], 1.5);
            }
            Self::Spit => {
                pen.oval(0xa6f05a, [0.0, -4.0, 5.0, 4.0]);
                pen.oval(0xa6f05a, [-8.0, -4.0, 2.0, 1.6]);
            }
            Self::Coin => {
                let turn = 0.35 + 0.65 * wave(time_s, 0.7).abs();
                pen.oval(GOLD, [0.0, -9.0, 8.0 * turn, 9.0]);
                pen.oval(0xe8962e, [0.0, -9.0, 5.4 * turn, 6.4]);
                pen.slab(0xffefad, [-1.4 * turn, -13.0, 2.8 * turn, 8.0], 0.5);
            }
            Self::Crate => {
                pen.slab(0xd9a05b, [-15.0, -30.0, 30.0, 30.0], 2.5);
                pen.slab(0x9c6238, [-11.0, -26.0, 22.0, 22.0], 0.0);
                pen.shape(
                    0xd9a05b,
                    &[-12.0, -7.0, 8.0, -27.0, 12.0, -23.0, -8.0, -3.0],
                );
            }
            Self::Barrel => {
                pen.slab(0xe0524a, [-12.0, -30.0, 24.0, 30.0], 6.0);
                pen.slab(STEEL, [-13.0, -26.0, 26.0, 3.0], 1.0);
                pen.slab(STEEL, [-13.0, -7.0, 26.0, 3.0], 1.0);
                pen.shape(GOLD, &[0.0, -21.0, 6.0, -10.0, -6.0, -10.0]);
            }
            Self::Flag => {
                let tip = -35.0 + 2.0 * wave(time_s, 1.6);
                pen.shape(0x4fe0a0, &[0.0, -43.0, 21.0, tip, 0.0, -27.0]);
                pen.slab(CREAM, [-1.5, -44.0, 3.0, 44.0], 0.0);
                pen.oval(GOLD, [0.0, -45.0, 3.0, 3.0]);
                pen.slab(STEEL, [-6.0, -4.0, 12.0, 4.0], 1.5);
            }
            Self::Card => {
                pen.slab(CREAM, [-12.0, -32.0, 24.0, 32.0], 4.0);
                pen.shape(SCARF, &[0.0, -24.0, 6.0, -16.0, 0.0, -8.0, -6.0, -16.0]);
            }
            Self::Panel => {
                pen.slab(CREAM, [-48.0, -60.0, 96.0, 60.0], 8.0);
                pen.slab(DEEP_BLUE, [-36.0, -50.0, 44.0, 6.0], 3.0);
                pen.slab(STEEL, [-36.0, -38.0, 72.0, 4.0], 2.0);
                pen.slab(SCARF, [-22.0, -25.0, 44.0, 16.0], 6.0);
            }
        }
    }
}

/// A helmet and a scarf, with the neck at this point.
fn head(pen: &mut Pen<'_>, [x, y]: [f32; 2], time_s: f32) {
    let (whole, flap) = (pen.transform, 2.0 * wave(time_s, 3.0));
    pen.transform = whole.pre_translate(x, y);
    pen.shape(
        SCARF,
        &[
            -4.0,
            -2.0,
            -11.0,
            -flap - 1.0,
            -18.0,
            flap - 2.0,
            -15.0,
            flap + 2.0,
            -4.0,
            3.0,
        ],
    );
    pen.slab(STEEL, [-5.0, -20.0, 1.5, 6.0], 0.0);
    pen.oval(GOLD, [-4.3, -20.5, 2.0, 2.0]);
    pen.slab(CREAM, [-10.0, -16.0, 20.0, 16.0], 7.0);
    pen.slab(0x232a54, [-4.0, -12.5, 13.0, 9.0], 4.0);
    for eye in [0.0, 4.6] {
        pen.slab(0x7fe3ff, [eye, -10.5, 2.2, 4.6], 1.0);
    }
    pen.slab(SCARF, [-7.0, -1.5, 14.0, 4.0], 2.0);
    pen.transform = whole;
}

fn hero(pen: &mut Pen<'_>, time_s: f32, walking: bool) {
    let stride = if walking {
        4.0 * wave(time_s, 3.5)
    } else {
        0.0
    };
    let breath = 0.6 * wave(time_s, 1.2);
    pen.slab(DEEP_BLUE, [-6.5 + stride, -7.0, 5.5, 7.0], 2.0);
    pen.slab(DEEP_BLUE, [1.0 - stride, -7.0, 5.5, 7.0], 2.0);
    pen.slab(BLUE, [-7.0, -18.0, 14.0, 13.0], 4.0);
    head(pen, [0.0, -18.0 + breath], time_s);
    pen.slab(STEEL, [3.0, -15.5 + breath, 15.0, 5.0], 1.5);
    pen.slab(GOLD, [16.0, -16.0 + breath, 3.0, 6.0], 1.0);
    pen.oval(CREAM, [4.0, -11.0 + breath, 2.8, 2.8]);
}

fn kart(pen: &mut Pen<'_>, time_s: f32) {
    head(pen, [-3.0, -16.0 + 0.4 * wave(time_s, 7.0)], 2.0 * time_s);
    pen.shape(
        DEEP_BLUE,
        &[-26.0, -21.0, -17.0, -21.0, -14.0, -10.0, -21.0, -10.0],
    );
    pen.shape(
        BLUE,
        &[
            -22.0, -14.0, 8.0, -15.0, 25.0, -9.0, 25.0, -4.0, -22.0, -4.0,
        ],
    );
    pen.slab(CREAM, [-6.0, -11.0, 14.0, 3.0], 1.5);
    for x in [-14.0, 15.0] {
        let (sin, cos) = (time_s * 22.0).sin_cos();
        pen.oval(0x2b2945, [x, -6.0, 6.0, 6.0]);
        pen.oval(STEEL, [x, -6.0, 3.0, 3.0]);
        pen.oval(CREAM, [x + 3.0 * cos, -6.0 + 3.0 * sin, 1.2, 1.2]);
    }
}

fn slime(pen: &mut Pen<'_>, time_s: f32, [skin, shade, gloss]: [u32; 3]) {
    let (whole, wobble) = (pen.transform, 0.035 * wave(time_s, 1.5));
    pen.transform = whole.pre_scale(1.0 + wobble, 1.0 - wobble);
    pen.slab(shade, [-16.0, -15.0, 32.0, 15.0], 6.0);
    pen.oval(skin, [0.0, -15.5, 15.5, 12.5]);
    pen.oval(gloss, [-7.0, -22.0, 3.4, 2.0]);
    for x in [0.0, 9.0] {
        pen.oval(0xffffff, [x, -16.0, 3.5, 4.0]);
        pen.oval(INK, [x + 1.2, -15.5, 1.7, 2.2]);
    }
    pen.shape(
        INK,
        &[
            -4.5, -22.0, 4.5, -18.8, 13.0, -21.5, 13.0, -19.6, 4.5, -16.8, -4.5, -20.0,
        ],
    );
    pen.slab(INK, [0.0, -9.5, 10.0, 3.2], 1.5);
    pen.shape(0xffffff, &[6.0, -6.4, 7.4, -10.4, 8.8, -6.4]);
    pen.transform = whole;
}

fn boss(pen: &mut Pen<'_>, time_s: f32) {
    let top = -54.0 + 2.0 * wave(0.6 * time_s, 1.5);
    for side in [-1.0, 1.0] {
        pen.shape(
            CREAM,
            &[
                16.0 * side,
                -50.0,
                33.0 * side,
                -56.0,
                39.0 * side,
                -70.0,
                41.0 * side,
                -50.0,
                26.0 * side,
                -36.0,
            ],
        );
    }
    let whole = pen.transform;
    (pen.transform, pen.outline) = (whole.pre_scale(2.2, 2.1), pen.outline.map(|it| it / 1.8));
    slime(pen, 0.6 * time_s, [0xe0568a, 0xa83a78, 0xffb3cd]);
    (pen.transform, pen.outline) = (whole, pen.outline.map(|it| it * 1.8));
    pen.transform = whole.pre_translate(0.0, top);
    pen.shape(
        GOLD,
        &[
            -12.0, 0.0, -15.0, -15.0, -6.0, -8.0, 0.0, -18.0, 6.0, -8.0, 15.0, -15.0, 12.0, 0.0,
        ],
    );
    pen.transform = whole;
}

fn bat(pen: &mut Pen<'_>, time_s: f32) {
    let tip = -11.0 + 7.0 * wave(time_s, 4.0);
    for side in [-1.0, 1.0] {
        pen.shape(
            0x7d55c7,
            &[
                4.0 * side,
                -11.0,
                18.0 * side,
                tip - 3.0,
                15.0 * side,
                tip + 5.0,
                10.0 * side,
                0.4 * tip,
                4.0 * side,
                -4.0,
            ],
        );
        pen.shape(
            0xa47cf0,
            &[side, -13.0, 6.0 * side, -19.0, 6.5 * side, -9.0],
        );
    }
    pen.oval(0xa47cf0, [0.0, -8.0, 7.0, 7.0]);
    pen.oval(0xffffff, [1.5, -8.5, 3.6, 3.6]);
    pen.oval(INK, [2.6, -8.5, 1.7, 1.9]);
}
