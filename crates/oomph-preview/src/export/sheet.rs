//! A contact sheet: frames close together just after each signal, where most happens, and then fewer.

use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::FPS;
use crate::paint::pen::{INK, Pen, rgb};
use crate::paint::{HEIGHT, WIDTH, blank, text};

const COLUMNS: usize = 4;
const MOST_MOMENTS: usize = 6;
const SHRINK: f32 = 0.75;
const GAP: usize = 8;
const CAPTION: usize = 22;
const CELL: [usize; 2] = [WIDTH * 3 / 4 + GAP, HEIGHT * 3 / 4 + CAPTION + GAP];

pub struct Sheet {
    /// Each frame to show, with that of the signal before it.
    picks: Vec<(usize, usize)>,
    image: Pixmap,
}

impl Sheet {
    /// For a clip of so many frames, whose signals come on the frames `moments`.
    pub fn new(moments: &[usize], frames: usize) -> Self {
        let every = moments.len().div_ceil(MOST_MOMENTS).max(1);
        let mut moments: Vec<_> = moments.iter().copied().step_by(every).collect();
        moments.extend(moments.is_empty().then_some(0));
        let count = COLUMNS * (4 / moments.len()).clamp(1, 3);
        let mut picks = Vec::new();
        for (index, moment) in moments.iter().enumerate() {
            let end = moments.get(index + 1).copied().unwrap_or(frames);
            let later = |step: usize| {
                0.6 * (end - moment) as f32 * (step as f32 / (count - 1) as f32).powi(2)
            };
            let chosen = (0..count).map(|step| moment + (later(step) as usize).max(step));
            picks.extend(
                chosen
                    .filter(|frame| *frame < end)
                    .map(|frame| (frame, *moment)),
            );
        }
        let (width, height) = (
            COLUMNS * CELL[0] + GAP,
            picks.len().div_ceil(COLUMNS) * CELL[1] + GAP,
        );
        let mut image = blank(width, height);
        Pen::new(&mut image, Transform::identity()).slab(
            INK,
            [0.0, 0.0, width as f32, height as f32],
            0.0,
        );
        Self { picks, image }
    }

    pub fn add(&mut self, number: usize, picture: &Pixmap, caption: &str) {
        let Some(cell) = self.picks.iter().position(|(frame, _)| *frame == number) else {
            return;
        };
        let (left, top) = (
            GAP + cell % COLUMNS * CELL[0],
            GAP + cell / COLUMNS * CELL[1],
        );
        let place = Transform::from_translate(left as f32, top as f32);
        let paint = PixmapPaint {
            quality: FilterQuality::Bilinear,
            ..PixmapPaint::default()
        };
        self.image.draw_pixmap(
            0,
            0,
            picture.as_ref(),
            &paint,
            place.pre_scale(SHRINK, SHRINK),
            None,
        );
        let after = number - self.picks[cell].1;
        let label = format!(
            "frame +{after}    {} ms    {caption:.32}",
            (after * 1000 + FPS / 2) / FPS
        );
        let under = place.pre_translate(WIDTH as f32 * SHRINK / 2.0, HEIGHT as f32 * SHRINK + 13.0);
        text::write(
            &mut self.image,
            label.trim_end(),
            under,
            13.0,
            rgb(0xc9c3e6),
        );
    }

    pub fn finish(self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.image.width(), self.image.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        encoder
            .write_header()?
            .write_image_data(self.image.data())?;
        Ok(bytes)
    }
}
