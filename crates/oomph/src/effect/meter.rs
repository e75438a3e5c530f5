//! Adding up a rate that changes, such as a live number of particles a second.

use crate::math::{INSTANT, SAMPLE_S};

/// After a very long frame, all but this much is passed over in one piece.
const MOST_CATCH_UP_S: f64 = 2.0;

/// A stretch of an effect's age over which the rate is steady.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Piece {
    pub start_s: f64,
    /// What it had added up to by then.
    pub sum: f64,
    pub rate: f64,
}

impl Piece {
    pub fn sum_at(&self, age_s: f64) -> f64 {
        self.sum + self.rate * (age_s - self.start_s).max(0.0)
    }
}

/// It reads the rate at fixed instants of the effect's age, so the sum is the same at any frame rate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meter {
    piece: Piece,
    next: u64,
}

impl Meter {
    /// The next piece up to `age_s`, with the age at which it ends, and whether another follows.
    /// `rate` is asked for its value so many seconds ago.
    pub fn next(&mut self, age_s: f64, rate: impl Fn(f64) -> f64) -> (Piece, f64, bool) {
        let earliest = ((age_s - MOST_CATCH_UP_S) / SAMPLE_S) as u64;
        self.next = self.next.max(earliest);
        let (piece, start_s) = (self.piece, self.next as f64 * SAMPLE_S);
        if start_s > age_s + INSTANT {
            return (piece, age_s, false);
        }
        self.next += 1;
        self.piece = Piece {
            start_s,
            sum: piece.sum_at(start_s),
            rate: rate(age_s - start_s),
        };
        (piece, start_s, true)
    }

    pub fn sum(&mut self, age_s: f64, rate: impl Fn(f64) -> f64) -> f64 {
        while self.next(age_s, &rate).2 {}
        self.piece.sum_at(age_s)
    }
}
