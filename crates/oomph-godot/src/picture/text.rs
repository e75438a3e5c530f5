//! Outlined text, in the game's own font.

use godot::classes::{Font, FontVariation, ThemeDb};
use godot::prelude::*;

use crate::server::server;

pub const OUTLINE: Color = Color::from_rgb(0.06, 0.05, 0.1);
/// The outline's size, in font sizes.
pub const OUTLINE_SHARE: f32 = 0.28;

/// The project theme's font, or else Godot's own in bold.
pub fn font() -> Option<Gd<Font>> {
    let themes = ThemeDb::singleton();
    themes
        .get_project_theme()
        .and_then(|theme| theme.get_default_font())
        .or_else(|| {
            let standard = themes.get_fallback_font()?;
            if !standard.get_path().is_empty() {
                return Some(standard);
            }
            let mut bold = FontVariation::new_gd();
            bold.set_base_font(&standard);
            bold.set_variation_embolden(0.7);
            Some(bold.upcast())
        })
}

/// Fills a canvas item with centred text of a font size in its own units, rasterised for a screen that
/// magnifies it this much. Returns its width.
pub fn write(
    item: Rid,
    font: &Gd<Font>,
    text: &str,
    size: f32,
    magnification: f32,
    color: Color,
) -> f32 {
    let pixels = (size * magnification).round().clamp(6.0, 256.0) as i32;
    let scale = size / pixels as f32;
    let mut server = server();
    server.canvas_item_clear(item);
    server.canvas_item_add_set_transform(item, Transform2D::IDENTITY.scaled(Vector2::splat(scale)));
    let extent = font
        .get_multiline_string_size_ex(text)
        .font_size(pixels)
        .done();
    let start = Vector2::new(
        -extent.x / 2.0,
        font.get_ascent_ex().font_size(pixels).done() - extent.y / 2.0,
    )
    .round();
    let (centred, outline) = (
        godot::global::HorizontalAlignment::CENTER,
        (pixels as f32 * OUTLINE_SHARE).ceil() as i32,
    );
    let width = extent.x + 1.0;
    let border = font
        .draw_multiline_string_outline_ex(item, start, text)
        .alignment(centred)
        .width(width);
    border
        .font_size(pixels)
        .size(outline)
        .modulate(OUTLINE)
        .done();
    font.draw_multiline_string_ex(item, start, text)
        .alignment(centred)
        .width(width)
        .font_size(pixels)
        .modulate(color)
        .done();
    extent.x * scale
}
