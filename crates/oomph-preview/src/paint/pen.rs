//! Flat shapes, in colours written `0xrrggbb`.

use oomph::Color;
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

/// The colour of outlines.
pub const INK: u32 = 0x16122b;

pub fn rgb(hex: u32) -> Color {
    let [_, r, g, b] = hex.to_be_bytes().map(|part| f32::from(part) / 255.0);
    Color::new(r, g, b, 1.0)
}

/// `from`, moved towards `to` by the alpha of that.
pub fn mixed(from: Color, to: Color) -> Color {
    let mix = |from: f32, part: f32| from + (part - from) * to.a;
    Color::new(
        mix(from.r, to.r),
        mix(from.g, to.g),
        mix(from.b, to.b),
        from.a,
    )
}

pub fn luminance(color: Color) -> f32 {
    0.299 * color.r + 0.587 * color.g + 0.114 * color.b
}

pub struct Pen<'a> {
    pub picture: &'a mut Pixmap,
    pub transform: Transform,
    /// What every colour goes through.
    pub dye: &'a dyn Fn(Color) -> Color,
    /// If given, shapes are traced in ink this wide instead of filled.
    pub outline: Option<f32>,
}

impl<'a> Pen<'a> {
    pub fn new(picture: &'a mut Pixmap, transform: Transform) -> Self {
        Self {
            picture,
            transform,
            dye: &|color| color,
            outline: None,
        }
    }

    pub fn path(&mut self, color: Color, path: Option<Path>) {
        let Some(path) = path else { return };
        let ink = self.outline.map(|_| Color {
            a: color.a,
            ..rgb(INK)
        });
        let parts = <[f32; 4]>::from((self.dye)(ink.unwrap_or(color)));
        let [r, g, b, a] = parts.map(|part| (part * 255.0 + 0.5) as u8);
        let mut paint = Paint::default();
        paint.set_color_rgba8(r, g, b, a);
        let (picture, transform) = (&mut *self.picture, self.transform);
        match self.outline {
            Some(width) => {
                let stroke = Stroke {
                    width,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                picture.stroke_path(&path, &paint, &stroke, transform, None);
            }
            None => picture.fill_path(&path, &paint, FillRule::Winding, transform, None),
        }
    }

    /// An ellipse, by its centre and its two radii.
    pub fn oval(&mut self, color: u32, [x, y, across, down]: [f32; 4]) {
        let bounds = Rect::from_ltrb(x - across, y - down, x + across, y + down);
        self.path(rgb(color), bounds.and_then(PathBuilder::from_oval));
    }

    /// A box, by its left, top, width and height, with corners rounded this far.
    pub fn slab(&mut self, color: u32, [left, top, width, height]: [f32; 4], round: f32) {
        let (right, bottom, mut path) = (left + width, top + height, PathBuilder::new());
        path.move_to(left, top + round);
        path.quad_to(left, top, left + round, top);
        path.line_to(right - round, top);
        path.quad_to(right, top, right, top + round);
        path.line_to(right, bottom - round);
        path.quad_to(right, bottom, right - round, bottom);
        path.line_to(left + round, bottom);
        path.quad_to(left, bottom, left, bottom - round);
        path.close();
        self.path(rgb(color), path.finish());
    }

    /// A polygon, by the x and y of each corner in turn.
    pub fn shape(&mut self, color: u32, corners: &[f32]) {
        let mut path = PathBuilder::new();
        for [x, y] in corners.as_chunks().0 {
            match path.is_empty() {
                true => path.move_to(*x, *y),
                false => path.line_to(*x, *y),
            }
        }
        path.close();
        self.path(rgb(color), path.finish());
    }
}
