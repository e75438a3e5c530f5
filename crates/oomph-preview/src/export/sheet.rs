//! A contact sheet: frames close together just after each signal, where most happens, and then fewer.

use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::FPS;
use crate::paint::pen::{INK, Pen, rgb};
use crate::paint::{HEIGHT, WIDTH, blank, text};
use crate::script::{Clip, Signal};

const COLUMNS: usize = 4;
const MOST_SIGNALS: usize = 6;
const SHRINK: f32 = 0.75;
const GAP: usize = 8;
const CAPTION: usize = 22;
const CELL: [usize; 2] = [WIDTH * 3 / 4 + GAP, HEIGHT * 3 / 4 + CAPTION + GAP];

pub struct Sheet {
    /// Each frame to show, with its label.
    picks: Vec<(usize, String)>,
    image: Pixmap,
}

impl Sheet {
    pub fn new(clip: &Clip) -> Self {
        let signals = clip.signals();
        let every = signals.len().div_ceil(MOST_SIGNALS).max(1);
        let mut signals: Vec<_> = signals.into_iter().step_by(every).collect();
        signals.extend(signals.is_empty().then(Signal::default));
        let count = COLUMNS * (4 / signals.len()).clamp(1, 3);
        let mut picks = Vec::new();
        for (index, Signal { frame, caption, .. }) in signals.iter().enumerate() {
            let length = signals.get(index + 1).map_or(clip.frames(), |it| it.frame) - frame;
            for step in 0..count {
                let share = 0.6 * (step as f32 / (count - 1) as f32).powi(2);
                let after = ((share * length as f32) as usize).max(step);
                let ms = (after * 1000 + FPS / 2) / FPS;
                let label = format!("frame +{after}    {ms} ms    {caption:.36}");
                picks.extend((after < length).then_some((frame + after, label)));
            }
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

    pub fn add(&mut self, number: usize, picture: &Pixmap) {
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
        let label = &self.picks[cell].1;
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
