//! Frames for the page. `page/film.js` reads them, and must make exactly the same pixels.
//!
//! Each block of a frame is taken from the frame before, the bare scenery or the other side's frame,
//! and then repaired. The painter knows how the camera moved, so a shake costs little. A video library
//! would need a C++ compiler, or longer than the second in which a save should show.

mod block;
mod repair;

use std::array::from_fn;
use std::io;
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use tiny_skia::Pixmap;

use self::block::{ACROSS, BLOCKS, Block, Motion, Shift};
use self::repair::Repair;
use super::Pixel;
use super::pack::{Numbers, packed};
use crate::paint::{Layers, bare_scenery};
use crate::stage::scenery::SHARES;

/// A source is one of these pictures, moved as one of the scenery's layers has.
const BEFORE: usize = 0;
const SCENERY: usize = SHARES.len();
const PARTNER: usize = 2 * SHARES.len();
const SOURCES: usize = 3 * SHARES.len();
/// A guess this near is not worth bettering.
const NEAR: u32 = 64;
/// A guess this far off may be of a thing that moves by itself.
const FAR: u32 = 600;
/// How much nearer a guess must be to pay for naming another source, or a nudge.
const SOURCE_PRICE: u32 = 40;
const NUDGE_PRICE: u32 = 60;

static BARE: LazyLock<Arc<Still>> = LazyLock::new(|| {
    let (picture, layers) = bare_scenery();
    let truth = picture.data().as_chunks().0.to_vec();
    let shown = truth.clone();
    Arc::new(Still {
        truth,
        shown,
        layers,
    })
});

/// What the page needs for every film.
pub fn shared() -> io::Result<Value> {
    let scenery = packed(BARE.truth.as_flattened())?;
    Ok(json!({ "scenery": scenery, "layers": SHARES.len(), "repair": repair::table() }))
}

/// One frame.
pub struct Still {
    truth: Vec<Pixel>,
    /// As the page will have it.
    shown: Vec<Pixel>,
    layers: Layers,
}

#[cfg(test)]
impl Still {
    pub fn shown(&self) -> &[Pixel] {
        &self.shown
    }
}

/// Where a block is taken from.
#[derive(Clone, Copy, Default, PartialEq)]
struct Choice {
    source: usize,
    /// A further shift, in quarters of a pixel.
    nudge: [i32; 2],
}

/// All that a frame may be taken from.
struct Sources<'a> {
    stills: [&'a Still; 3],
    motions: [Motion; SOURCES],
}

impl Sources<'_> {
    fn shift(&self, block: usize, choice: Choice) -> Shift {
        let moved = self.motions[choice.source].at(block);
        from_fn(|axis| moved[axis] + 4 * choice.nudge[axis])
    }

    fn still(&self, source: usize) -> &Still {
        self.stills[source / SHARES.len()]
    }

    fn guess(&self, block: usize, choice: Choice) -> Block {
        let shown = &self.still(choice.source).shown;
        block::shifted(shown, block, self.shift(block, choice))
    }

    /// A source that was painted just the same. To take it leaves no trail behind what has moved on.
    fn same(&self, block: usize, truth: &[Pixel]) -> Option<usize> {
        let is_same = |source| block::is_same(&self.still(source).truth, truth, block);
        [BEFORE, SCENERY, PARTNER]
            .into_iter()
            .find(|it| is_same(*it))
    }

    /// `usual` are the choices of its neighbours in space and time, which cost least to repeat.
    fn nearest(&self, block: usize, truth: &Block, usual: [Choice; 3]) -> Choice {
        let (mut best, mut tried) = ((u32::MAX, Choice::default()), Vec::with_capacity(48));
        let mut attempt = |best: &mut (u32, Choice), choice: Choice, price: u32| {
            let taken = (choice.source / SHARES.len(), self.shift(block, choice));
            if best.0 > NEAR + price && !tried.contains(&taken) {
                tried.push(taken);
                let price = price
                    + if choice.nudge == [0; 2] {
                        0
                    } else {
                        2 * NUDGE_PRICE
                    };
                let cost = price + block::distance(&self.guess(block, choice), truth);
                if cost < best.0 {
                    *best = (cost, choice);
                }
            }
        };
        for choice in usual {
            attempt(&mut best, choice, 0);
        }
        for source in 0..SOURCES {
            attempt(
                &mut best,
                Choice {
                    source,
                    nudge: [0; 2],
                },
                SOURCE_PRICE,
            );
        }
        for stride in [8, 4, 2, 1] {
            let (
                cost,
                Choice {
                    source,
                    nudge: [x, y],
                },
            ) = best;
            if cost < FAR {
                break;
            }
            for nudge in [
                [x - stride, y],
                [x + stride, y],
                [x, y - stride],
                [x, y + stride],
            ] {
                attempt(&mut best, Choice { source, nudge }, NUDGE_PRICE);
            }
        }
        best.1
    }
}

pub struct Film {
    last: Arc<Still>,
    choices: Vec<Choice>,
    motions: Numbers,
    /// For each block: its source, whether it is nudged, and whether it is repaired.
    modes: Numbers,
    nudges: Numbers,
    gaps: Numbers,
    amounts: Numbers,
}

impl Film {
    pub fn new() -> Self {
        Self {
            last: BARE.clone(),
            choices: vec![Choice::default(); BLOCKS],
            motions: Numbers::default(),
            modes: Numbers::default(),
            nudges: Numbers::default(),
            gaps: Numbers::default(),
            amounts: Numbers::default(),
        }
    }

    /// The right side's `partner` is the same frame of the left.
    pub fn add(&mut self, picture: &Pixmap, layers: Layers, partner: Option<&Still>) -> Arc<Still> {
        let stills = [&*self.last, &**BARE, partner.unwrap_or(&self.last)];
        let motions = from_fn(|source| {
            let (still, layer) = (source / SHARES.len(), source % SHARES.len());
            Motion::between(layers[layer], stills[still].layers[layer])
        });
        for part in motions.iter().flat_map(|it: &Motion| it.0) {
            self.motions.push(part);
        }
        let sources = Sources { stills, motions };
        let (truth, mut shown) = (
            picture.data().as_chunks().0.to_vec(),
            self.last.shown.clone(),
        );
        for block in 0..BLOCKS {
            let same = sources.same(block, &truth);
            if same == Some(BEFORE) {
                self.choices[block] = Choice::default();
                self.modes.push(0);
                continue;
            }
            let wanted = block::get(&truth, block);
            let usual = [1, 0, ACROSS].map(|back| self.choices[block.saturating_sub(back)]);
            let choice = match same {
                Some(source) => Choice {
                    source,
                    nudge: [0; 2],
                },
                None => sources.nearest(block, &wanted, usual),
            };
            self.choices[block] = choice;
            let mut guess = sources.guess(block, choice);
            let is_near = same.is_some() || block::distance(&guess, &wanted) <= NEAR;
            let repair = (!is_near).then(|| Repair::of(&guess, &wanted)).flatten();
            let is_nudged = choice.nudge != [0; 2];
            let flags = 2 * i32::from(is_nudged) + i32::from(repair.is_some());
            self.modes.push(4 * choice.source as i32 + flags);
            for part in choice.nudge.into_iter().filter(|_| is_nudged) {
                self.nudges.push(part);
            }
            if let Some(repair) = repair {
                repair.write(&mut self.gaps, &mut self.amounts);
                repair.apply(&mut guess);
            }
            block::put(&mut shown, block, &guess);
        }
        self.last = Arc::new(Still {
            truth,
            shown,
            layers,
        });
        self.last.clone()
    }

    pub fn finish(self) -> io::Result<Value> {
        let streams = [
            self.motions,
            self.modes,
            self.nudges,
            self.gaps,
            self.amounts,
        ];
        streams.iter().map(Numbers::packed).collect()
    }
}
