//! Outlined text.

use std::collections::HashMap;
use std::sync::LazyLock;

use oomph::frame::TextStyle;
use oomph::{Color, Disk, Name, Rules};
use tiny_skia::{PathBuilder, Pixmap, Transform};
use ttf_parser::{Face, OutlineBuilder};

use super::pen::{INK, Pen, rgb};

/// More than fits across the stage at any size that can be read.
const MOST_LETTERS: usize = 200;
/// In font sizes: from the baseline to the middle of a capital, and a line's height.
const MIDDLE: f32 = 0.365;
const LINE: f32 = 1.2;
/// How far the outline of the preview's own labels reaches.
const OUTLINE: f32 = 0.12;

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

/// The bytes of the fonts that the rules name.
#[derive(Default)]
pub struct Fonts(HashMap<Name, Vec<u8>>);

impl Fonts {
    /// `warn` hears of those left out.
    pub fn load(rules: &Rules, mut warn: impl FnMut(String)) -> Self {
        let mut fonts = HashMap::new();
        for asset in rules
            .rule_set()
            .effects()
            .filter_map(|it| it.kind.facts().font)
        {
            fonts.entry(asset.path.clone()).or_insert_with(|| {
                let path = Disk::around(asset.place.file()).locate(&asset.path);
                let bytes = path
                    .filter(|it| it.is_file())
                    .and_then(|it| std::fs::read(it).ok())
                    .unwrap_or_default();
                if Face::parse(&bytes, 0).is_err() {
                    warn(format!(
                        "{:?} is not a readable TTF or OTF, so another font stands in for it",
                        asset.path
                    ));
                }
                bytes
            });
        }
        Self(fonts)
    }

    pub fn of(&self, style: &TextStyle) -> Font<'_> {
        let own = style
            .font
            .as_ref()
            .and_then(|path| Face::parse(self.0.get(path)?, 0).ok());
        Font {
            face: own.unwrap_or_else(|| FONT.clone()),
            outline: style.outline,
            outline_color: style.outline_color,
        }
    }
}

pub struct Font<'a> {
    face: Face<'a>,
    outline: f32,
    outline_color: Color,
}

impl Font<'_> {
    fn trace(&self, line: &str) -> Tracer {
        let mut tracer = Tracer {
            path: PathBuilder::new(),
            x: 0.0,
        };
        for letter in line.chars().take(MOST_LETTERS) {
            let glyph = self.face.glyph_index(letter).unwrap_or_default();
            self.face.outline_glyph(glyph, &mut tracer);
            tracer.x += f32::from(self.face.glyph_hor_advance(glyph).unwrap_or_default());
        }
        tracer
    }

    /// That of its longest line, in font sizes.
    pub fn width(&self, text: &str) -> f32 {
        let widths = text
            .lines()
            .take(MOST_LETTERS)
            .map(|line| self.trace(line).x);
        widths.fold(0.0, f32::max) / f32::from(self.face.units_per_em())
    }

    /// Draws text, centred on the origin of `place`.
    pub fn write(
        &self,
        picture: &mut Pixmap,
        text: &str,
        place: Transform,
        size: f32,
        color: Color,
    ) {
        let em = f32::from(self.face.units_per_em());
        let text: String = text.chars().take(MOST_LETTERS).collect();
        let middle_line = (text.lines().count() as f32 - 1.0) / 2.0;
        let ink = |own: Color| Color {
            a: own.a * self.outline_color.a,
            ..self.outline_color
        };
        for (number, line) in text.lines().enumerate() {
            let tracer = self.trace(line);
            let baseline = (MIDDLE + LINE * (number as f32 - middle_line)) * em;
            let place = place
                .pre_scale(size / em, size / em)
                .pre_translate(-tracer.x / 2.0, baseline);
            let path = tracer.path.finish();
            if self.outline > 0.0 {
                let mut pen = Pen::new(picture, place);
                (pen.outline, pen.dye) = (Some(2.0 * self.outline * em), &ink);
                pen.path(color, path.clone());
            }
            Pen::new(picture, place).path(color, path);
        }
    }
}

/// Draws one of the preview's own labels.
pub fn write(picture: &mut Pixmap, text: &str, place: Transform, size: f32, color: Color) {
    usual().write(picture, text, place, size, color);
}

pub fn usual() -> Font<'static> {
    Font {
        face: FONT.clone(),
        outline: OUTLINE,
        outline_color: rgb(INK),
    }
}
