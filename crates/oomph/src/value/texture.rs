//! What particles and decals look like, with shapes that need no image files.

use std::f32::consts::TAU;

use glam::Vec2;
use oomph_format::{Declared, Field, Node, Reader, Shape, choice};

use crate::files::Asset;

choice! {
    /// A built-in white shape.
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

impl Mask {
    /// The shape as a white image with straight alpha, `size` pixels square: rows of RGBA bytes.
    pub fn rgba(self, size: u32) -> Vec<u8> {
        let pixel = 2.0 / size as f32;
        let centre = |index: u32| (index as f32 + 0.5) * pixel - 1.0;
        let points =
            (0..size).flat_map(|y| (0..size).map(move |x| Vec2::new(centre(x), centre(y))));
        let alphas = points.map(|point| self.coverage(point, pixel).clamp(0.0, 1.0));
        alphas
            .flat_map(|alpha| [255, 255, 255, (alpha * 255.0).round() as u8])
            .collect()
    }

    fn coverage(self, point: Vec2, pixel: f32) -> f32 {
        let (radius, Vec2 { x, y }) = (point.length(), point.abs());
        let crisp = |depth: f32| depth / (1.5 * pixel);
        let inside = |discs: &[[f32; 3]]| {
            let depths = discs
                .iter()
                .map(|[x, y, radius]| radius - point.distance(Vec2::new(*x, *y)));
            depths.fold(f32::MIN, f32::max)
        };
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
            Self::Puff => inside(&PUFF) / 0.14,
            Self::Ring => crisp(0.07 - (radius - 0.9).abs()),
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

/// A built-in shape, or an image of the user's own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Texture {
    /// A built-in shape.
    Mask(Mask),
    /// An image file.
    File(Asset),
}

impl Texture {
    /// The shape's name or the file's path, which tells textures apart.
    pub fn name(&self) -> &str {
        match self {
            Self::Mask(mask) => mask.name(),
            Self::File(asset) => &asset.path,
        }
    }

    pub(crate) fn asset(&self) -> Option<&Asset> {
        match self {
            Self::Mask(_) => None,
            Self::File(asset) => Some(asset),
        }
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Declared for Texture {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Mask::shape(), Shape::Pattern(r"[./]")])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match node.text() {
            Some(path) if path.contains(['.', '/']) => {
                Asset::read(node, field, reader).map(Self::File)
            }
            _ => Mask::read(node, field, reader).map(Self::Mask),
        }
    }
}
