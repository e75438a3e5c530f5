//! Colours.

use std::fmt;

use oomph_format::{Declared, Field, Node, Reader, Shape};

/// An sRGB colour with straight alpha. Each part is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Alpha.
    pub a: f32,
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::new(1.0, 1.0, 1.0, 1.0);

    /// The colour of outlines.
    pub(crate) const INK: Self = Self::new(0.09, 0.07, 0.16, 1.0);

    /// A colour from its parts.
    pub const fn new(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// Reads any CSS colour, such as `#ff8800` or `gold`.
    pub fn parse(text: &str) -> Option<Self> {
        Self::from(csscolorparser::parse(text).ok()?.to_array()).valid()
    }

    pub(crate) fn valid(self) -> Option<Self> {
        let parts = <[f32; 4]>::from(self);
        let finite = parts.iter().all(|part| part.is_finite());
        finite.then(|| parts.map(|part| part.clamp(0.0, 1.0)).into())
    }

    /// This colour with its alpha multiplied by `share`.
    pub(crate) fn faded(self, share: f64) -> Self {
        let a = (self.a * share as f32).clamp(0.0, 1.0);
        Self { a, ..self }
    }

    pub(crate) fn lerp(self, to: Self, share: f64) -> Self {
        let [from, to] = [self, to].map(|color| glam::Vec4::from_array(color.into()));
        let mixed = from.lerp(to, share as f32).to_array();
        mixed.map(|part| part.clamp(0.0, 1.0)).into()
    }

    /// Darker and richer, as the edge of something bright is. It reads on a light ground.
    pub(crate) fn deepened(self) -> Self {
        let deep = |part: f32| 0.72 * part * part;
        Self::new(deep(self.r), deep(self.g), deep(self.b), self.a)
    }

    /// Opaque, and the nearest of these colours if there are any.
    pub(crate) fn within(self, palette: &[Self]) -> Self {
        let distance = |it: &&Self| {
            let gap = glam::Vec3::new(it.r - self.r, it.g - self.g, it.b - self.b);
            gap.dot(gap * glam::Vec3::new(3.0, 4.0, 2.0)).to_bits()
        };
        Self {
            a: 1.0,
            ..*palette.iter().min_by_key(distance).unwrap_or(&self)
        }
    }

    /// The one colour that covers as this one and then `top` would.
    pub(crate) fn under(self, top: Self) -> Self {
        let a = top.a + self.a * (1.0 - top.a);
        Self {
            a,
            ..self.lerp(top, (top.a / a.max(f32::MIN_POSITIVE)).into())
        }
    }

    /// Keeps whichever of the two has more alpha, and says whether that is `other`.
    pub(crate) fn keep_stronger(&mut self, other: Self) -> bool {
        let stronger = other.a > self.a;
        if stronger {
            *self = other;
        }
        stronger
    }
}

impl From<[f32; 4]> for Color {
    fn from([r, g, b, a]: [f32; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [f32; 4] {
    fn from(Color { r, g, b, a }: Color) -> Self {
        [r, g, b, a]
    }
}

/// Prints `#rrggbb`, without the alpha.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = [self.r, self.g, self.b].map(|part| (part * 255.0).round() as u8);
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

impl Declared for Color {
    fn shape() -> Shape {
        Shape::Named("Color", || Shape::Text)
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        const FORM: &str = "a CSS colour, such as \"#ff8800\" or \"gold\"";
        let Some(text) = node.text() else {
            return reader.expected(node, field, FORM);
        };
        Self::parse(text).or_else(|| {
            let message = format!("`{text:.100}` is not a colour");
            reader.error("bad-color", node, message, format!("write {FORM}"));
            None
        })
    }
}
