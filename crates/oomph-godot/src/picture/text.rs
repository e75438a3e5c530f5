//! Outlined text, and its fonts.

use godot::classes::{Font, FontVariation, ThemeDb};
use godot::prelude::*;

use oomph::frame::{Popup, TextStyle};
use oomph::{Name, Rules};
use rustc_hash::FxHashMap;

use crate::outbox::Outbox;
use crate::server::server;
use crate::{convert, resources};

/// An outline's size as Godot has it, in font sizes. It reaches a quarter as far.
pub fn outline_size(style: &TextStyle) -> f32 {
    4.0 * style.outline
}

/// The nearest place to `centre` at which a box is wholly on the screen, if it rose from a point that is.
pub fn on_screen(centre: Vector2, half: Vector2, origin: Vector2, screen: Vector2) -> Vector2 {
    let half = half.coord_min(screen / 2.0);
    match Rect2::new(Vector2::ZERO, screen)
        .grow(1.0)
        .contains_point(origin)
    {
        true => centre.coord_max(half).coord_min(screen - half),
        false => centre,
    }
}

/// A line's half size with its outline.
pub fn half_size(popup: &Popup, width: f32) -> Vector2 {
    Vector2::new(
        width + popup.size * outline_size(&popup.style),
        popup.size * 1.2,
    ) * popup.scale
        / 2.0
}

#[derive(Default)]
pub struct Fonts {
    pub usual: Option<Gd<Font>>,
    files: FxHashMap<Name, Gd<Font>>,
}

impl Fonts {
    pub fn load(&mut self, rules: &Rules, outbox: &mut Outbox) {
        let load = |path: &Name| {
            // A missing file has been reported with its line already.
            let font = resources::load(path)?.try_cast::<Font>();
            let font = font.map_err(|_| outbox.warn(path, format_args!("`{path}` is not a font.")));
            Some((path.clone(), font.ok()?))
        };
        self.files = rules.fonts().filter_map(load).collect();
        self.usual = usual_font();
    }

    /// The first text of all loads the engine's rules for breaking lines, and each font's first opens its file.
    pub fn warm_up(&self) {
        for font in self.files.values().chain(&self.usual) {
            font.get_multiline_string_size("+0");
        }
    }

    pub fn of(&self, style: &TextStyle) -> Option<&Gd<Font>> {
        style
            .font
            .as_ref()
            .and_then(|path| self.files.get(path))
            .or(self.usual.as_ref())
    }
}

/// The project theme's font, or else Godot's own in bold.
fn usual_font() -> Option<Gd<Font>> {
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

/// Fills one canvas item with the outline of centred text, and one with its letters; they may be the same. The font size is in
/// their own units, and it is rasterised for a screen that magnifies it this much. Returns its width.
pub fn write(
    [under, item]: [Rid; 2],
    font: &Gd<Font>,
    style: &TextStyle,
    text: &str,
    size: f32,
    magnification: f32,
    color: Color,
) -> f32 {
    let pixels = (size * magnification).round().clamp(6.0, 256.0) as i32;
    let scale = size / pixels as f32;
    let mut server = server();
    for item in [under, item] {
        server.canvas_item_clear(item);
        server.canvas_item_add_set_transform(
            item,
            Transform2D::IDENTITY.scaled(Vector2::splat(scale)),
        );
    }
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
        (pixels as f32 * outline_size(style)).ceil() as i32,
    );
    let width = extent.x + 1.0;
    let border = font
        .draw_multiline_string_outline_ex(under, start, text)
        .alignment(centred)
        .width(width);
    if outline > 0 {
        border
            .font_size(pixels)
            .size(outline)
            .modulate(convert::color(style.outline_color))
            .done();
    }
    font.draw_multiline_string_ex(item, start, text)
        .alignment(centred)
        .width(width)
        .font_size(pixels)
        .modulate(color)
        .done();
    extent.x * scale
}
