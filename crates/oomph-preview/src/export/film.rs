//! Frames for the page, which must be able to jump to any of them.
//!
//! The first is whole. Each other is one JPEG patch to lay over the first.

use jpeg_encoder::{ColorType, Encoder, EncodingError, SamplingFactor};
use serde_json::{Value, json};
use tiny_skia::Pixmap;

use super::page::base64;
use super::{Pixel, Region};

const QUALITY: u8 = 82;
/// A patch that is made of whole JPEG blocks leaves no seam.
const BLOCK: usize = 8;

#[derive(Default)]
pub struct Film {
    first: Vec<Pixel>,
    last: Vec<Pixel>,
    patches: Vec<Value>,
    /// The patch of each frame.
    frames: Vec<usize>,
}

impl Film {
    pub fn add(&mut self, picture: &Pixmap) -> Result<(), EncodingError> {
        let pixels: &[Pixel] = picture.data().as_chunks().0;
        let region = if self.first.is_empty() {
            self.first = pixels.to_vec();
            Some(Region::whole())
        } else if self.last == pixels {
            self.frames.extend(self.frames.last().copied());
            return Ok(());
        } else {
            Region::changed(&self.first, pixels, BLOCK)
        };
        pixels.clone_into(&mut self.last);
        self.frames
            .push(region.as_ref().map_or(0, |_| self.patches.len()));
        if let Some(region) = region {
            let (mut jpeg, Region { columns, rows }) = (Vec::new(), &region);
            let mut encoder = Encoder::new(&mut jpeg, QUALITY);
            // Sparks are a pixel or two wide, and would lose their colour to subsampling.
            encoder.set_sampling_factor(SamplingFactor::F_1_1);
            let (width, height) = (columns.len() as u16, rows.len() as u16);
            encoder.encode(
                region.cut(pixels).as_flattened(),
                width,
                height,
                ColorType::Rgba,
            )?;
            self.patches
                .push(json!([columns.start, rows.start, base64(&jpeg)]));
        }
        Ok(())
    }

    pub fn finish(self) -> Value {
        let mut film = json!({ "frames": self.frames });
        film["patches"] = self.patches.into();
        film
    }
}
