//! A set of grid points, one bit each, so that the search moves 64 of them at once.

use super::shots::Point;

/// How many points the player can cross in one tick.
pub(super) const STRIDE: usize = 3;

#[derive(Clone, PartialEq, Debug)]
pub(super) struct Grid {
    pub size: [usize; 2],
    row_words: usize,
    words: Vec<u64>,
}

impl Grid {
    pub fn new(size: [usize; 2]) -> Self {
        let row_words = size[0].div_ceil(64);
        let words = vec![0; row_words * size[1]];
        Self {
            size,
            row_words,
            words,
        }
    }

    pub fn insert(&mut self, [x, y]: [usize; 2]) {
        self.words[y * self.row_words + x / 64] |= 1 << (x % 64);
    }

    pub fn contains(&self, [x, y]: [usize; 2]) -> bool {
        x < self.size[0]
            && y < self.size[1]
            && self.words[y * self.row_words + x / 64] >> (x % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.words.iter().map(|it| it.count_ones() as usize).sum()
    }

    pub fn keep_only(&mut self, other: &Self) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word &= other;
        }
    }

    /// Every point within [`STRIDE`] of one in the set: a square of 5 by 5, and 3 along each axis.
    pub fn spread(&self) -> Self {
        let (row, count) = (self.row_words, self.words.len());
        let edge = u64::MAX >> (row * 64 - self.size[0]);
        let mut spread = Self::new(self.size);
        let (from, to) = (self.words.as_slice(), spread.words.as_mut_slice());
        for at in 0..count {
            let word = from[at];
            let column = at % row;
            let left = if column > 0 { from[at - 1] } else { 0 };
            let (right, inside) = if column + 1 < row {
                (from[at + 1], u64::MAX)
            } else {
                (0, edge)
            };
            if word | left | right == 0 {
                continue;
            }
            let one = word << 1 | word >> 1 | left >> 63 | right << 63;
            let two = word << 2 | word >> 2 | left >> 62 | right << 62;
            let three = word << 3 | word >> 3 | left >> 61 | right << 61;
            let near = (word | one | two) & inside;
            to[at] |= near | three & inside;
            let mut rows = 1;
            while rows <= STRIDE {
                let (bits, apart) = (if rows < STRIDE { near } else { word }, rows * row);
                if at >= apart {
                    to[at - apart] |= bits;
                }
                if at + apart < count {
                    to[at + apart] |= bits;
                }
                rows += 1;
            }
        }
        spread
    }

    /// Removes every point within a disc, which is measured in grid points.
    pub fn remove_disc(&mut self, [x, y]: Point, radius: f64) {
        // Casts saturate, which clips the disc at the top and the left.
        let end = |far: f64, size: usize| ((far + 1.0) as usize).min(size);
        for row in (y - radius).ceil() as usize..end(y + radius, self.size[1]) {
            let rise = row as f64 - y;
            let half = (radius * radius - rise * rise).max(0.0).sqrt();
            let (mut from, to) = ((x - half).ceil() as usize, end(x + half, self.size[0]));
            while from < to {
                let count = (to - from).min(64 - from % 64);
                let bits = u64::MAX >> (64 - count) << (from % 64);
                self.words[row * self.row_words + from / 64] &= !bits;
                from += count;
            }
        }
    }
}
