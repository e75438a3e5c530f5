//! The built-in shapes, which need no image files.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use glam::{Vec2, Vec3};
use oomph_format::choice;

choice! {
    /// A built-in shape: white, or shaded in greys.
    #[non_exhaustive]
    pub enum Mask {
        /// A soft glow.
        Glow = "glow",
        /// A disc with a crisp edge.
        Circle = "circle",
        /// A square: confetti, shells, pixel art.
        Square = "square",
        /// A streak with a pointed tail.
        Spark = "spark",
        /// A star with four points.
        Star = "star",
        /// A lumpy cloud.
        Puff = "puff",
        /// A thin ring.
        Ring = "ring",
        /// A splash with drops around it.
        Splat = "splat",
        /// A burn mark with rays.
        Scorch = "scorch",
        /// A disc with a rim.
        Coin = "coin",
        /// A cloud that is lit from above.
        Billow = "billow",
        /// The same with a crisp edge and one flat shadow.
        Cloud = "cloud",
        /// The spiky star of a blow.
        Burst = "burst",
        /// A thinner ring, for one that grows large.
        Wave = "wave",
/// A plus sign.
        Cross = "cross",
        /// A chip with a lit face and a dark one.
        Chip = "chip",
        /// A leaf.
        Leaf = "leaf",
        /// A zigzag of lightning.
        Bolt = "bolt",
        /// A flame, with its tip up.
        Flame = "flame",
        /// A bubble with a glint.
        Bubble = "bubble",
        /// A stain of 32 by 32 hard pixels.
        Blot = "blot",
        /// One of 16 by 16.
        SmallBlot = "small_blot",
    }
}

/// Discs, as centre and radius, whose union is a shape.
const PUFF: [[f32; 3]; 6] = [
    [0.0, 0.0, 0.62],
    [0.42, 0.14, 0.5],
    [-0.4, 0.22, 0.48],
    [0.14, -0.42, 0.5],
    [-0.36, -0.3, 0.44],
    [0.04, 0.46, 0.44],
];
const SPLAT: [[f32; 3]; 11] = [
    [0.0, 0.0, 0.42],
    [0.32, 0.16, 0.26],
    [-0.3, 0.2, 0.24],
    [0.1, -0.36, 0.22],
    [-0.32, -0.22, 0.18],
    [0.58, 0.3, 0.11],
    [0.8, 0.42, 0.06],
    [-0.68, 0.46, 0.09],
    [0.26, -0.74, 0.09],
    [-0.7, -0.44, 0.06],
    [0.02, 0.72, 0.07],
];

/// The side of the tables that the style `pixel` reads shapes from.
const TABLE: usize = 64;
/// How bright a flat shadow is.
const SHADOW: f32 = 0.74;

/// How far inside a union of discs a point is.
fn inside(discs: &[[f32; 3]], point: Vec2) -> f32 {
    let depths = discs
        .iter()
        .map(|[x, y, radius]| radius - point.distance(Vec2::new(*x, *y)));
    depths.fold(f32::MIN, f32::max)
}

/// How far inside a convex polygon a point is. Its corners go clockwise on the screen.
fn inside_polygon(corners: &[[f32; 2]], point: Vec2) -> f32 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let depth = |(from, to): (&[f32; 2], &[f32; 2])| {
        (Vec2::from(*to) - Vec2::from(*from))
            .normalize()
            .perp_dot(point - Vec2::from(*from))
    };
    sides.map(depth).fold(f32::MAX, f32::min)
}

impl Mask {
    /// The shape as an image with straight alpha, `size` pixels square: rows of RGBA bytes.
    pub fn rgba(self, size: u32) -> Vec<u8> {
        let pixel = 2.0 / size as f32;
        let centre = |index: u32| (index as f32 + 0.5) * pixel - 1.0;
        let points =
            (0..size).flat_map(|y| (0..size).map(move |x| Vec2::new(centre(x), centre(y))));
        let byte = |share: f32| (share.clamp(0.0, 1.0) * 255.0).round() as u8;
        let texel = |point| {
            let grey = byte(self.brightness(point));
            [grey, grey, grey, byte(self.coverage(point, pixel))]
        };
        points.flat_map(texel).collect()
    }

    /// The triangles of its solid form, within a cube of side 1: that cube for a square, and else a rock. Each is
    /// three corners, anticlockwise from outside, and a normal.
    pub fn solid(self) -> impl Iterator<Item = [[f32; 3]; 4]> {
        const FACES: [[usize; 4]; 6] = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        const ROCK: [f32; 8] = [1.0, 0.6, 0.55, 0.95, 0.7, 1.05, 0.9, 0.5];
        let corner = move |at: usize| {
            let signs = Vec3::from([1, 2, 4].map(|bit| if at & bit == 0 { -0.5 } else { 0.5 }));
            signs * if self == Self::Square { 1.0 } else { ROCK[at] }
        };
        let halves = FACES
            .into_iter()
            .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        halves.map(move |half| {
            let [a, b, c] = half.map(corner);
            [a, b, c, (b - a).cross(c - a).normalize()].map(Into::into)
        })
    }

    pub(crate) fn is_ring(self) -> bool {
        matches!(self, Self::Ring | Self::Wave)
    }

    /// Whether its image is of large pixels, which must not be smoothed.
    pub fn has_hard_pixels(self) -> bool {
        matches!(self, Self::Blot | Self::SmallBlot)
    }

    /// What stands for it in a style that has no soft edges.
    pub(crate) fn hardened(self) -> Self {
        match self {
            Self::Glow => Self::Circle,
            Self::Puff | Self::Billow => Self::Cloud,
            Self::Scorch => Self::Splat,
            hard => hard,
        }
    }

    /// How bright its hard form is at a point from −1 to 1: 0 outside it, and else 1 or that of a shadow.
    pub(crate) fn sampler(self) -> impl Fn(Vec2) -> f32 {
        static TABLES: [OnceLock<Box<[u8]>>; Mask::ALL.len()] = [const { OnceLock::new() }; _];
        let table = TABLES[self as usize].get_or_init(|| {
            let tone = |texel: &[u8; 4]| u8::from(texel[3] > 40) * (1 + u8::from(texel[0] > 220));
            self.hardened()
                .rgba(TABLE as u32)
                .as_chunks()
                .0
                .iter()
                .map(tone)
                .collect()
        });
        move |point| {
            let at = (point + 1.0) * (TABLE as f32 / 2.0);
            match point.abs().max_element() < 1.0 {
                true => [0.0, SHADOW, 1.0][usize::from(
                    table[(at.y as usize * TABLE + at.x as usize).min(table.len() - 1)],
                )],
                false => 0.0,
            }
        }
    }

    fn brightness(self, point: Vec2) -> f32 {
        const TO_LIGHT: Vec2 = Vec2::new(-0.5, -0.85);
        let flat = |is_lit: bool| if is_lit { 1.0 } else { SHADOW };
        match self {
            Self::Billow => {
                // Each lump is a ball, and they blend where they meet.
                let lump = |[x, y, radius]: &[f32; 3]| {
                    let out = (point - Vec2::new(*x, *y)) / *radius;
                    let weight = libm::expf(-4.0 * out.length_squared());
                    Vec2::new(weight * out.dot(TO_LIGHT), weight)
                };
                let sum: Vec2 = PUFF.iter().map(lump).sum();
                0.93 + 0.12 * sum.x / sum.y.max(1e-12) + 0.14 * point.dot(TO_LIGHT)
            }
            Self::Cloud => flat(inside(&PUFF, point - 0.26 * TO_LIGHT) > 0.02),
            Self::Chip => flat(point.y < 0.35 * point.x + 0.05),
            Self::Leaf => flat(point.y < 0.0),
            _ => 1.0,
        }
    }

    fn coverage(self, point: Vec2, pixel: f32) -> f32 {
        let (radius, Vec2 { x, y }) = (point.length(), point.abs());
        let crisp = |depth: f32| depth / (1.5 * pixel);
        let inside = |discs| inside(discs, point);
        match self {
            Self::Glow => {
                let fall = (1.0 - radius).max(0.0);
                fall * fall * (3.0 - 2.0 * fall)
            }
            Self::Circle => crisp(1.0 - radius),
            Self::Square => 1.0,
            Self::Coin => crisp(1.0 - radius)
                .min(0.6 + 0.4 * crisp((radius - 0.68).abs() - 0.06).clamp(0.0, 1.0)),
            Self::Spark => {
                const WIDEST_AT: f32 = 0.55;
                let tail = (point.x + 1.0) / (1.0 + WIDEST_AT);
                let head = (point.x - WIDEST_AT) / (1.0 - WIDEST_AT);
                crisp(
                    if head > 0.0 {
                        (1.0 - head * head).max(0.0).sqrt()
                    } else {
                        tail
                    } - y,
                ) / 3.0
            }
            Self::Star => crisp(1.0 - libm::powf(x, 0.6) - libm::powf(y, 0.6)) / 2.0,
            Self::Puff | Self::Billow => inside(&PUFF) / 0.14,
            Self::Cloud => crisp(inside(&PUFF)),
            Self::Burst => {
                const POINTS: [f32; 9] = [1.0, 0.72, 0.92, 0.66, 0.98, 0.76, 0.88, 0.68, 0.84];
                let around = (libm::atan2f(point.y, point.x) / TAU + 0.5) * POINTS.len() as f32;
                let tip = 1.0 - 2.0 * (around.fract() - 0.5).abs();
                crisp(0.42 + (POINTS[around as usize % POINTS.len()] - 0.42) * tip * tip - radius)
                    / 2.0
            }
            Self::Cross => crisp((0.32 - x.min(y)).min(0.95 - x.max(y))),
            Self::Chip => crisp(inside_polygon(
                &[[-0.95, -0.25], [0.1, -0.9], [0.95, 0.4], [-0.35, 0.85]],
                point,
            )),
            Self::Leaf => crisp(0.9 * (1.0 - x * x) * (1.0 - 0.25 * point.x) - y) / 2.0,
            Self::Bolt => {
                const BENDS: [f32; 7] = [0.0, 0.6, -0.45, 0.35, -0.65, 0.3, 0.0];
                let along = ((point.x + 1.0) * 3.0).clamp(0.0, 5.999);
                let [from, to] = [0, 1].map(|next| BENDS[along as usize + next]);
                crisp(
                    0.36 * (1.0 - x * x * x) - (point.y - from - (to - from) * along.fract()).abs(),
                ) / 2.0
            }
            Self::Flame => {
                let height = ((0.3 - point.y) / 1.28).max(0.0);
                let tip = 0.68 * (1.0 - height * height) * (1.0 - 0.45 * height)
                    - (point.x - 0.22 * height * height).abs();
                crisp(if point.y > 0.3 {
                    0.68 - point.distance(Vec2::new(0.0, 0.3))
                } else {
                    tip
                })
            }
            Self::Bubble => {
                crisp((0.14 - (radius - 0.84).abs()).max(0.2 - point.distance(Vec2::splat(-0.3))))
            }
            Self::Blot | Self::SmallBlot => {
                let half = if self == Self::Blot { 16.0 } else { 8.0 };
                let cell = (point * half).floor();
                let depth = Self::Scorch.coverage((cell + 0.5) / half, pixel);
                // Its edge is a chequer.
                f32::from(
                    depth
                        > if (cell.x + cell.y) % 2.0 == 0.0 {
                            0.15
                        } else {
                            0.6
                        },
                )
            }
            Self::Ring => crisp(0.07 - (radius - 0.9).abs()),
            Self::Wave => crisp(0.035 - (radius - 0.94).abs()),
            Self::Splat => crisp(inside(&SPLAT)),
            Self::Scorch => {
                let turn = libm::atan2f(point.y, point.x) / TAU;
                let wave = |count: f32, phase: f32| libm::sinf(TAU * (count * turn + phase));
                let reach =
                    0.74 + 0.1 * wave(7.0, 0.0) + 0.09 * wave(12.0, 0.3) + 0.06 * wave(19.0, 0.7);
                (1.0 - radius / reach) * 1.9
            }
        }
    }
}
