//! What a guessed block still lacks, as cosine waves in brightness and two colours.

use std::array::from_fn;
use std::sync::LazyLock;

use super::block::{Block, SIDE};
use crate::export::pack::Numbers;

/// The cosines, times 64√8. They are whole numbers, so that the page's sums are exactly these.
const WAVES: [[i32; SIDE]; SIDE] = [
    [64, 64, 64, 64, 64, 64, 64, 64],
    [89, 75, 50, 18, -18, -50, -75, -89],
    [83, 36, -36, -83, -83, -36, 36, 83],
    [75, -18, -89, -50, 50, 89, 18, -75],
    [64, -64, -64, 64, 64, -64, -64, 64],
    [50, -89, 18, 75, -75, -18, 89, -50],
    [36, -83, 83, -36, -36, 83, -83, 36],
    [18, -50, 75, -89, 89, -75, 50, -18],
];
/// Under a half, so that an amount that barely reaches a step is left out.
const ROUNDING: f32 = 0.33;
/// A repair must be at least this large, in steps squared.
const LEAST_WORTH: f32 = 0.8;

/// The steps set the page's size. The broadest waves get the smallest, or a fade would show squares.
fn step(fineness: usize) -> i32 {
    match fineness as i32 {
        0 => 10,
        1 => 17,
        fineness => 22 + 3 * fineness / 2,
    }
}

/// A plane, the waves across and down, and the step that its amount is a multiple of.
type Term = (usize, usize, usize, i32);

/// The broadest first, since most blocks need no others.
static TERMS: LazyLock<Vec<Term>> = LazyLock::new(|| {
    let mut terms = Vec::from_iter((0..3 * SIDE * SIDE).map(|at| {
        let (plane, u, v) = (at / 64, at % SIDE, at / SIDE % SIDE);
        (plane, u, v, step(u + v))
    }));
    terms.sort_by_key(|(plane, u, v, _)| (u + v) * (1 + plane.min(&1)));
    terms
});

/// Every term's picture and step, for the page.
pub fn table() -> serde_json::Value {
    serde_json::json!({ "waves": WAVES, "terms": *TERMS })
}

type Plane<T> = [[T; SIDE]; SIDE];

/// Finds the waves down each column, and turns the result on its side.
fn analyse(plane: &Plane<f32>) -> Plane<f32> {
    let mut sums = Plane::<f32>::default();
    for (sums, wave) in sums.iter_mut().zip(&WAVES) {
        for (row, height) in plane.iter().zip(wave) {
            for (sum, value) in sums.iter_mut().zip(row) {
                *sum += value * *height as f32;
            }
        }
    }
    from_fn(|x| from_fn(|wave| sums[wave][x]))
}

/// The terms that a block needs, each by its place in `TERMS` and its amount.
pub struct Repair(Vec<(usize, i32)>);

impl Repair {
    /// `None` if the guess is near enough.
    pub fn of(guess: &Block, truth: &Block) -> Option<Self> {
        let mut planes = [Plane::<f32>::default(); 3];
        for (y, x) in (0..SIDE * SIDE).map(|at| (at / SIDE, at % SIDE)) {
            let lack = |part: usize| f32::from(truth[y][x][part]) - f32::from(guess[y][x][part]);
            let (r, g, b) = (lack(0), lack(1), lack(2));
            planes[0][y][x] = (r + 2.0 * g + b) / 4.0;
            planes[1][y][x] = (r - b) / 2.0;
            planes[2][y][x] = (2.0 * g - r - b) / 4.0;
        }
        let planes = planes.map(|plane| analyse(&analyse(&plane)));
        let (mut needed, mut worth) = (Vec::new(), 0.0);
        for (term, (plane, u, v, step)) in TERMS.iter().enumerate() {
            let (amount, step) = (planes[*plane][*v][*u], (step << 15) as f32);
            if amount.abs() >= (1.0 - ROUNDING) * step {
                let steps = amount / step;
                needed.push((term, (steps + ROUNDING.copysign(steps)) as i32));
                worth += steps * steps;
            }
        }
        (worth > LEAST_WORTH).then_some(Self(needed))
    }

    pub fn write(&self, gaps: &mut Numbers, amounts: &mut Numbers) {
        let mut next = 0;
        for (term, amount) in &self.0 {
            gaps.push((term + 1 - next) as i32);
            amounts.push(*amount);
            next = term + 1;
        }
        gaps.push(0);
    }

    pub fn apply(&self, block: &mut Block) {
        let mut planes = [Plane::<i32>::default(); 3];
        for (term, amount) in &self.0 {
            let (plane, u, v, step) = TERMS[*term];
            for (row, down) in planes[plane].iter_mut().zip(WAVES[v]) {
                for (sum, across) in row.iter_mut().zip(WAVES[u]) {
                    *sum += amount * step * down * across;
                }
            }
        }
        for (y, x) in (0..SIDE * SIDE).map(|at| (at / SIDE, at % SIDE)) {
            let [light, orange, green] = [planes[0][y][x], planes[1][y][x], planes[2][y][x]];
            let lacks = [
                light + orange - green,
                light + green,
                light - orange - green,
            ];
            for (part, lack) in block[y][x].iter_mut().zip(lacks) {
                *part = (i32::from(*part) + ((lack + (1 << 14)) >> 15)).clamp(0, 255) as u8;
            }
        }
    }
}
