//! What covers the picture.

use oomph_format::Name;

use crate::color::Color;
use crate::frame::text::TextStyle;
use crate::frame::wipe::Wipe;
use crate::space::{Point, Space};

/// What covers the picture, listed from the bottom up. Strengths are from 0 to 1.
///
/// None of it takes a click or a touch, not even a fade. [`shading`](super::shading) has its shapes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Screen {
    /// Turns the picture into blocks.
    pub pixelate: f32,
    /// Tears strips of it sideways.
    pub glitch: Glitch,
    /// A ring that bends the picture.
    pub shockwave: Option<Shockwave>,
    /// Smears the picture away from its centre.
    pub radial_blur: f32,
    /// Parts red from blue towards the edges.
    pub chromatic_aberration: f32,
    /// Puts it out of focus.
    pub blur: f32,
    /// Makes what is bright glow.
    pub bloom: f32,
    /// Changes its colours.
    pub grade: Grade,
    /// Drains the colour.
    pub desaturation: f32,
    /// Turns what is bright to black, and what is dark to this colour. The alpha is its strength.
    pub impact: Color,
    /// Streaks that rush past the edges. The alpha is their strength.
    pub speed_lines: Color,
    /// The seconds that the speed lines have run, which wrap at 60.
    pub speed_lines_s: f32,
    /// Closes in from the corners. The alpha is its strength.
    pub vignette: Color,
    /// The flash over the whole picture.
    pub overlay: Color,
    /// If given, the overlay is a soft band that has crossed this share of the screen, left to right.
    pub wipe: Option<f32>,
    /// The share of the height that each black bar covers.
    pub letterbox: f32,
    /// The fade over the whole picture.
    pub fade: Color,
    /// A transition's pattern. While that covers everything, it is a `fade` instead.
    pub cover: Option<Wipe>,
    /// Text across the screen.
    pub banner: Option<Banner>,
}

impl Screen {
    /// Whether nothing covers the picture.
    pub fn is_clear(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it has speed lines, a vignette, a flash or bars, which are laid over the picture.
    pub fn covers(&self) -> bool {
        self.speed_lines.a + self.vignette.a + self.overlay.a + self.letterbox > 0.0
    }

    /// Whether drawing it needs the picture underneath.
    pub fn distorts(&self) -> bool {
        self.shockwave.is_some()
            || self.radial_blur + self.chromatic_aberration + self.desaturation > 0.0
            || self.pixelate + self.glitch.strength + self.blur + self.bloom > 0.0
            || self.grade.color.a + self.impact.a > 0.0
    }
}

/// Strips of the picture that are torn sideways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Glitch {
    /// From 0 to 1.
    pub strength: f32,
    pub(crate) seed: u64,
}

impl Glitch {
    /// Each strip's top and bottom, as shares of the screen's height, and how far it is moved, as a share of its
    /// width. Together they cover less of the screen than counts as a flash.
    pub fn strips(self) -> [[f32; 3]; 4] {
        let rng = &mut fastrand::Rng::with_seed(self.seed);
        std::array::from_fn(|strip| {
            let top = (strip as f32 + 0.8 * rng.f32()) / 4.0;
            let shift = (0.03 + 0.08 * rng.f32()) * if rng.bool() { 1.0 } else { -1.0 };
            [top, top + 0.015 + 0.04 * rng.f32(), shift * self.strength]
        })
    }
}

/// A change of the picture's colours.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// What they are multiplied by. The alpha is the strength of the whole grade.
    pub color: Color,
    /// What their distance from mid-grey is multiplied by.
    pub contrast: f32,
    /// What their distance from grey of the same brightness is multiplied by.
    pub saturation: f32,
}

/// A ring that spreads from a point and bends the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shockwave {
    /// The space of its centre.
    pub space: Space,
    /// Its centre.
    pub position: Point,
    /// Its radius, in screen heights.
    pub radius: f32,
    /// How much it bends, from 0 to 1.
    pub strength: f32,
}

/// Text across the screen, centred.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Banner {
    /// Plain text, never markup.
    pub text: Name,
    /// Its colour, with its fade in the alpha.
    pub color: Color,
    /// Its font size, as a share of the screen's height.
    pub size: f32,
    /// How much to scale it, as it lands.
    pub scale: f32,
    /// Where its middle is: 0 is the top of the screen, and 1 the bottom.
    pub y: f32,
    /// Likewise, from the left to the right. It is 0.5 unless it slides.
    pub x: f32,
    /// Its font and its outline.
    pub style: TextStyle,
}

impl Banner {
    /// The scale to draw it at, if unscaled it takes this share of the screen's width. A long one shrinks to fit.
    pub fn fitted_scale(&self, width: f32) -> f32 {
        const WIDEST: f32 = 0.9;
        self.scale * (WIDEST / width).min(1.0)
    }
}
