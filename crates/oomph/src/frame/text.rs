//! How popups and banners are written.

use oomph_format::Name;

use crate::color::Color;

/// A font and an outline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The path of its font, or `None` for the game's own.
    pub font: Option<Name>,
    /// How far the outline reaches past a letter, as a share of the font size.
    pub outline: f32,
    /// The outline's colour. It fades with the text.
    pub outline_color: Color,
}
