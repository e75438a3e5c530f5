//! The files that a preview is made of.

pub mod film;
pub mod gif;
pub mod page;
mod palette;
pub mod sheet;

use std::io::Cursor;
use std::ops::Range;

use oomph_audio::Stereo;

use crate::paint::WIDTH;

/// Audio frames a second: a whole number of them to each picture.
pub const SAMPLE_RATE: u32 = 48_000;

type Pixel = [u8; 4];

/// A rectangle of a picture.
struct Region {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Region {
    /// The least that holds every pixel in which two pictures differ, with edges on multiples of `grid`.
    fn changed(before: &[Pixel], after: &[Pixel], grid: usize) -> Option<Self> {
        let (mut columns, mut rows) = ([WIDTH, 0], None);
        for (y, (before, after)) in before.chunks(WIDTH).zip(after.chunks(WIDTH)).enumerate() {
            if before != after {
                let pairs = || before.iter().zip(after);
                columns[0] = columns[0].min(pairs().position(|(a, b)| a != b)?);
                columns[1] = columns[1].max(pairs().rposition(|(a, b)| a != b)?);
                rows = Some([rows.map_or(y, |[first, _]: [usize; 2]| first), y]);
            }
        }
        let widened =
            |[first, last]: [usize; 2]| first / grid * grid..(last + 1).next_multiple_of(grid);
        Some(Self {
            rows: widened(rows?),
            columns: widened(columns),
        })
    }

    fn whole() -> Self {
        Self {
            columns: 0..WIDTH,
            rows: 0..crate::paint::HEIGHT,
        }
    }

    fn cut(&self, picture: &[Pixel]) -> Vec<Pixel> {
        let rows = self
            .rows
            .clone()
            .map(|y| &picture[y * WIDTH..][self.columns.clone()]);
        Vec::from_iter(rows).concat()
    }
}

pub fn wav(sound: &[Stereo]) -> hound::Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    for sample in sound.as_flattened() {
        writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
