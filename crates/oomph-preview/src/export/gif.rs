//! A looping GIF, at half of the frame rate: browsers slow down anything over 50 frames a second.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use tiny_skia::Pixmap;

use super::{Pixel, Region, palette};
use crate::FPS;
use crate::paint::{HEIGHT, WIDTH};

/// The index that keeps what the frame before had.
const UNCHANGED: u8 = 255;

pub struct Gif {
    encoder: Encoder<Vec<u8>>,
    shown: Vec<Pixel>,
}

impl Gif {
    pub fn new() -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            shown: vec![[0; 4]; WIDTH * HEIGHT],
        })
    }

    pub fn add(&mut self, number: usize, picture: &Pixmap) -> Result<(), EncodingError> {
        if number % 2 == 1 {
            return Ok(());
        }
        let pixels: &[Pixel] = picture.data().as_chunks().0;
        let corner = Region {
            columns: 0..1,
            rows: 0..1,
        };
        let region = Region::changed(&self.shown, pixels).unwrap_or(corner);
        let (before, after) = (region.cut(&self.shown), region.cut(pixels));
        let (mut palette, mut indices) = palette::reduce(&after, UNCHANGED.into());
        palette.resize(3 * 256, 0);
        for ((index, before), after) in indices.iter_mut().zip(before).zip(after) {
            if before == after {
                *index = UNCHANGED;
            }
        }
        pixels.clone_into(&mut self.shown);
        let hundredths = |number: usize| (100 * number / FPS) as u16;
        self.encoder.write_frame(&Frame {
            delay: hundredths(number + 2) - hundredths(number),
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: region.columns.start as u16,
            top: region.rows.start as u16,
            width: region.columns.len() as u16,
            height: region.rows.len() as u16,
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}
