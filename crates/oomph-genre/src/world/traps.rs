//! Doors after which the game cannot be finished, though it could before.
//!
//! A thorough player may be safe where a hasty one is not. So if a door is safe for the thorough
//! one, the search asks which finds made it so, and tries again with a player who shuns one of
//! those. Any player who is trapped lacks one of them, so none is missed.

use rustc_hash::FxHashSet;

use super::model::{Things, Way};
use super::search::Search;
use super::zones::{Bag, Finds, Passage};

pub(super) struct Trap {
    pub way: Way,
    /// Things that would have saved one such player.
    pub lacking: Things,
}

pub(super) fn find(search: &mut Search) -> Vec<Trap> {
    let world = search.world;
    let mut traps = Vec::new();
    for (way, passage) in world.ways().zip(search.map.passages.clone()) {
        // Any other step can be taken back.
        if (world.spec.doors[way.door].one_way || passage.lock != 0)
            && !world.ends_play(way.from)
            && let Some(bag) = victim(search, &passage)
        {
            let everything = Finds {
                kept: search.bound(Finds::default()).bag.finds.kept,
                keys: 0,
            };
            let mut saves = |more| {
                search.wins(
                    passage.to,
                    Bag {
                        finds: bag.finds.with(more),
                        ..bag
                    },
                )
            };
            let lacking = if saves(everything) {
                fewest(everything, saves).kept
            } else {
                0
            };
            traps.push(Trap { way: *way, lacking });
        }
    }
    traps
}

/// The bag of a player who has just been trapped by a passage.
fn victim(search: &mut Search, passage: &Passage) -> Option<Bag> {
    let mut waiting = vec![Finds::default()];
    let mut tried = FxHashSet::default();
    while let Some(shunned) = waiting.pop().filter(|_| !search.overflowed()) {
        let bound = search.bound(shunned);
        if !bound.around[passage.from] || !passage.is_open(&bound.bag) {
            continue;
        }
        let saviours = match way_back(search, passage, bound.bag.finds) {
            Some(saviours) => saviours,
            None => match outcome(search, passage, shunned) {
                Ok(saviours) => saviours,
                Err(trapped) => return Some(trapped),
            },
        };
        let hastier = saviours.singly().map(|find| shunned.with(find));
        waiting.extend(hastier.filter(|shunned| tried.insert(*shunned)));
    }
    None
}

/// Finds that let a player walk round to the near side of a door again, through no lock. Most
/// one-way doors are settled by this, whatever the player has done with the keys.
fn way_back(search: &mut Search, passage: &Passage, most: Finds) -> Option<Finds> {
    let mut returns = |finds| {
        let bag = Bag { finds, unlocked: 0 };
        search.settle(passage.to, bag, Finds::default()).around[passage.from]
    };
    let most = Finds {
        kept: most.kept,
        keys: 0,
    };
    (passage.lock == 0 && returns(most)).then(|| fewest(most, returns))
}

/// Takes every player who shuns these finds through a passage. Returns the finds that they rely on
/// to win afterwards, or else the bag of one who no longer can.
fn outcome(search: &mut Search, passage: &Passage, shunned: Finds) -> Result<Finds, Bag> {
    let (mut saviours, mut last) = (Finds::default(), Finds::default());
    for stage in search
        .stages(shunned)
        .iter()
        .filter(|it| it.around[passage.from])
    {
        let Some(after) = passage.cross(stage.bag) else {
            continue;
        };
        if !search.wins(stage.home, stage.bag) {
            continue;
        }
        let mut wins = |finds| search.wins(passage.to, Bag { finds, ..after });
        if after.finds.has(last) && wins(last) {
            continue;
        }
        if !wins(after.finds) {
            return Err(after);
        }
        last = fewest(after.finds, wins);
        saviours = saviours.with(last);
    }
    Ok(saviours)
}

/// A part of `finds` that is still `enough`, with nothing to spare.
fn fewest(finds: Finds, mut enough: impl FnMut(Finds) -> bool) -> Finds {
    if enough(Finds::default()) {
        return Finds::default();
    }
    finds
        .singly()
        .fold(finds, |needed, find| match needed.without(find) {
            fewer if enough(fewer) => fewer,
            _ => needed,
        })
}
