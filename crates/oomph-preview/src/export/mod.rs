//! The files that a preview is made of.

pub mod film;
pub mod gif;
mod pack;
pub mod page;
mod palette;
pub mod sheet;
pub mod sound;

use std::ops::Range;

use crate::paint::WIDTH;

type Pixel = [u8; 4];

/// A rectangle of a picture.
struct Region {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Region {
    /// The least that holds every pixel in which two pictures differ.
    fn changed(before: &[Pixel], after: &[Pixel]) -> Option<Self> {
        let (mut columns, mut rows) = ([WIDTH, 0], None);
        for (y, (before, after)) in before.chunks(WIDTH).zip(after.chunks(WIDTH)).enumerate() {
            if before != after {
                let pairs = || before.iter().zip(after);
                columns[0] = columns[0].min(pairs().position(|(a, b)| a != b)?);
                columns[1] = columns[1].max(pairs().rposition(|(a, b)| a != b)?);
                rows = Some([rows.map_or(y, |[first, _]: [usize; 2]| first), y]);
            }
        }
        let range = |[first, last]: [usize; 2]| first..last + 1;
        Some(Self {
            rows: range(rows?),
            columns: range(columns),
        })
    }

    fn cut(&self, picture: &[Pixel]) -> Vec<Pixel> {
        let rows = self
            .rows
            .clone()
            .map(|y| &picture[y * WIDTH..][self.columns.clone()]);
        Vec::from_iter(rows).concat()
    }
}
