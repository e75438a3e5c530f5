//! Lifting popups clear of one another.

use glam::Vec2;

use crate::space::Space;

/// Columns this far apart share their list.
const COLUMNS: usize = 64;

/// A popup's box, in the plane of the view, with y up.
#[derive(Clone, Copy, Debug)]
pub(super) struct PopupBox {
    pub space: Space,
    pub centre: Vec2,
    pub half: Vec2,
}

impl PopupBox {
    fn overlaps(&self, other: &Self) -> bool {
        let apart = (self.centre - other.centre).abs();
        apart.cmplt(self.half + other.half).all() && self.space == other.space
    }
}

/// A box that has its place: where its bottom is, and which it is.
type Placed = (f32, u32);

/// It is empty between steps, and kept for its memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Stacking {
    /// The oldest first.
    pub boxes: Vec<PopupBox>,
    /// Those that have their place, column by column, the lowest first in each.
    placed: Vec<Placed>,
}

impl Stacking {
    /// Lifts each box to the lowest place that is clear of the newer ones. A column is as wide as the
    /// widest box, so only its own and the two beside it can be in its way.
    pub fn lift(&mut self) {
        let most = (self.boxes.iter()).fold(Vec2::ZERO, |most, it| most.max(it.half));
        let column = |it: &PopupBox| {
            let across = it.centre.x / (2.0 * most.x);
            // A cast goes towards 0, and `floor` is a library call.
            let whole = across as i64;
            whole.wrapping_sub((whole as f32 > across).into()) as usize % COLUMNS
        };
        let mut starts = [0; COLUMNS + 1];
        self.boxes.iter().for_each(|it| starts[column(it) + 1] += 1);
        (0..COLUMNS).for_each(|at| starts[at + 1] += starts[at]);
        let mut ends = starts;
        self.placed.resize(self.boxes.len(), (0.0, 0));
        for index in (0..self.boxes.len()).rev() {
            let mut own = self.boxes[index];
            let (at, too_low) = (column(&own), own.centre.y - own.half.y - 2.0 * most.y);
            let mut near = [at + COLUMNS - 1, at, at + 1].map(|at| {
                let all = &self.placed[starts[at % COLUMNS]..ends[at % COLUMNS]];
                &all[all.partition_point(|it| it.0 < too_low)..]
            });
            let mut climb_all =
                || (near.iter_mut()).fold(false, |any, it| any | climb(&mut own, it, &self.boxes));
            while climb_all() {}
            // What it has not passed in its own column is above it, and so are a few that it has.
            let (bottom, mut slot) = (own.centre.y - own.half.y, ends[at] - near[1].len());
            while slot > starts[at] && self.placed[slot - 1].0 >= bottom {
                slot -= 1;
            }
            self.placed.copy_within(slot..ends[at], slot + 1);
            (self.placed[slot], self.boxes[index]) = ((bottom, index as u32), own);
            ends[at] += 1;
        }
        self.placed.clear();
    }
}

/// Passes those of a column that begin below a box's top, and says whether any has lifted it.
fn climb(own: &mut PopupBox, column: &mut &[Placed], boxes: &[PopupBox]) -> bool {
    let before = own.centre.y;
    while let [(bottom, index), rest @ ..] = column
        && *bottom < own.centre.y + own.half.y
    {
        let other = &boxes[*index as usize];
        if own.overlaps(other) {
            own.centre.y = other.centre.y + other.half.y + own.half.y;
        }
        *column = rest;
    }
    own.centre.y > before
}

#[test]
fn each_box_ends_where_trying_all_the_newer_ones_would_put_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    for spread in [0.0, 40.0, 400.0, 40_000.0] {
        let mut stacking = Stacking::default();
        // Whole numbers, so that no sum is rounded.
        let mut within = |most: f32| (rng.f32() * most) as i32 as f32;
        stacking.boxes.extend((0..300).map(|nth| PopupBox {
            space: Space::TwoD(nth % 2),
            centre: Vec2::new(within(spread) - spread / 2.0, within(200.0)),
            half: Vec2::new(1.0 + within(30.0), 1.0 + within(12.0)),
        }));
        let mut wanted = stacking.boxes.clone();
        for at in (0..wanted.len()).rev() {
            while let Some(other) = wanted[at + 1..].iter().find(|it| wanted[at].overlaps(it)) {
                wanted[at].centre.y = other.centre.y + other.half.y + wanted[at].half.y;
            }
        }
        stacking.lift();
        let centres = |all: &[PopupBox]| Vec::from_iter(all.iter().map(|it| it.centre));
        assert_eq!(centres(&stacking.boxes), centres(&wanted));
    }
}
