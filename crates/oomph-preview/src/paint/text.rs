//! Outlined text.

use std::sync::LazyLock;

use oomph::Color;
use tiny_skia::{PathBuilder, Pixmap, Transform};
use ttf_parser::{Face, OutlineBuilder};

use super::pen::Pen;

/// More than fits across the stage at any size that can be read.
const MOST_LETTERS: usize = 200;
/// In font sizes: from the baseline to the middle of a capital, a line's height, and the outline's width.
const MIDDLE: f32 = 0.365;
const LINE: f32 = 1.2;
const OUTLINE: f32 = 0.24;

static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans_condensed::bold(), 0).expect("it is built in"));

struct Tracer {
    path: PathBuilder,
    /// Where the letter starts.
    x: f32,
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, -y1, self.x + x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let left = self.x;
        self.path
            .cubic_to(left + x1, -y1, left + x2, -y2, left + x, -y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// Draws text, centred on the origin of `place`.
pub fn write(picture: &mut Pixmap, text: &str, place: Transform, size: f32, color: Color) {
    let em = f32::from(FONT.units_per_em());
    let text: String = text.chars().take(MOST_LETTERS).collect();
    let middle_line = (text.lines().count() as f32 - 1.0) / 2.0;
    for (number, line) in text.lines().enumerate() {
        let mut tracer = Tracer {
            path: PathBuilder::new(),
            x: 0.0,
        };
        for letter in line.chars() {
            let glyph = FONT.glyph_index(letter).unwrap_or_default();
            FONT.outline_glyph(glyph, &mut tracer);
            tracer.x += f32::from(FONT.glyph_hor_advance(glyph).unwrap_or_default());
        }
        let baseline = (MIDDLE + LINE * (number as f32 - middle_line)) * em;
        let scaled = place.pre_scale(size / em, size / em);
        let mut pen = Pen::new(picture, scaled.pre_translate(-tracer.x / 2.0, baseline));
        let path = tracer.path.finish();
        for outline in [Some(OUTLINE * em), None] {
            pen.outline = outline;
            pen.path(color, path.clone());
        }
    }
}
