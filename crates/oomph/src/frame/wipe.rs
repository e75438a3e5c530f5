//! The shapes with which a transition covers the screen.

use std::f32::consts::TAU;

use glam::Vec2;
use oomph_format::{Declared, Field, Node, Reader, Shape, choice};

use crate::color::Color;
use crate::frame::shading::{BLINDS, DIAMONDS};
use crate::space::{Point, Space};
use crate::value::texture::Texture;

choice! {
    /// A built-in wipe.
    #[non_exhaustive]
    pub enum WipeShape {
        /// A circle that closes on the target.
        Iris = "iris",
        /// A slanted edge, from left to right.
        Slide = "slide",
        /// Diamonds that grow, from left to right.
        Diamonds = "diamonds",
        /// Slats that close, from the top down.
        Blinds = "blinds",
        /// A hand that sweeps round from the top.
        Clock = "clock",
    }
}

/// The order in which the points of the screen are covered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WipePattern {
    /// A built-in one.
    Shape(WipeShape),
    /// A greyscale image, stretched over the screen. Its dark parts are covered first.
    Image(Texture),
}

impl WipePattern {
    /// The shape's name or the image's path.
    pub fn name(&self) -> &str {
        match self {
            Self::Shape(shape) => shape.name(),
            Self::Image(image) => image.name(),
        }
    }

    /// Its image, if it is one.
    pub fn image(&self) -> Option<&Texture> {
        match self {
            Self::Shape(_) => None,
            Self::Image(image) => Some(image),
        }
    }
}

impl Declared for WipePattern {
    fn shape() -> Shape {
        Shape::AnyOf(vec![WipeShape::shape(), Shape::Pattern(r"[./]")])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match node.text() {
            Some(path) if path.contains(['.', '/']) => {
                Texture::read(node, field, reader).map(Self::Image)
            }
            _ => WipeShape::read(node, field, reader).map(Self::Shape),
        }
    }
}

/// A screen that is partly covered by a pattern.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wipe {
    /// The pattern.
    pub pattern: WipePattern,
    /// What covers the screen.
    pub color: Color,
    /// How much is covered, from 0 to 1.
    pub cover: f32,
    /// Whether the points that were covered first are the first to show again.
    pub is_reversed: bool,
    /// What an iris closes on. Without it, the middle of the screen.
    pub centre: Option<(Space, Point)>,
}

impl Wipe {
    /// The width of its edge, as a share of its whole way.
    pub fn softness(&self) -> f32 {
        match self.pattern {
            WipePattern::Shape(WipeShape::Iris | WipeShape::Slide | WipeShape::Clock) => 0.004,
            _ => 0.025,
        }
    }

    /// How opaque it is at a point. `at` and `centre` go from 0 to 1 across the screen, whose width is `aspect`
    /// times its height. `grey` is the image's value at that point, if it has an image.
    pub fn alpha(&self, at: [f32; 2], centre: [f32; 2], aspect: f32, grey: f32) -> f32 {
        let (at, square) = (Vec2::from(at), Vec2::new(aspect, 1.0));
        let order = match self.pattern {
            WipePattern::Image(_) => grey,
            WipePattern::Shape(WipeShape::Iris) => {
                let centre = Vec2::from(centre).clamp(Vec2::ZERO, Vec2::ONE);
                1.0 - ((at - centre) * square).length()
                    / (centre.max(1.0 - centre) * square).length()
            }
            WipePattern::Shape(WipeShape::Slide) => 0.85 * at.x + 0.15 * at.y,
            WipePattern::Shape(WipeShape::Diamonds) => {
                let cell = ((at * square * DIAMONDS).fract() - 0.5).abs();
                0.5 * (cell.x + cell.y + at.x)
            }
            WipePattern::Shape(WipeShape::Blinds) => 0.7 * (at.y * BLINDS).fract() + 0.3 * at.y,
            WipePattern::Shape(WipeShape::Clock) => {
                let out = (at - 0.5) * square;
                libm::atan2f(-out.x, out.y) / TAU + 0.5
            }
        };
        let order = if self.is_reversed { 1.0 - order } else { order };
        let soft = self.softness();
        self.color.a * ((self.cover * (1.0 + soft) - order) / soft).clamp(0.0, 1.0)
    }
}
