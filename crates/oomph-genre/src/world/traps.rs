//! Doors after which the game cannot be finished, though it could before.
//!
//! A thorough player may be safe where a hasty one is not. So if a door is safe for the thorough
//! one, the search asks which finds made it so, and tries again with a player who shuns one of
//! those. Any player who is trapped lacks one of them, so none is missed.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Things, Way};
use super::search::Search;
use super::zones::{Bag, Finds, Passage};

/// The work that may go into the hasty players of all doors. Each door may take half of what is
/// left, and always some.
const ALLOWANCE: usize = 25_000_000;
const LEAST_ALLOWANCE: usize = 500_000;

pub(super) enum Verdict {
    Safe,
    /// With things that would have saved one player who is trapped.
    Trap(Things),
    /// Safe for thorough players, and for those hasty ones that there was time to try.
    Unsure,
}

/// Which locks a player has opened: the values of [`Bag::unlocked`] that are still in question.
type Histories = BTreeSet<u128>;

/// A verdict on each way that cannot simply be taken back.
pub(super) fn judge(search: &mut Search) -> Vec<(Way, Verdict)> {
    let world = search.world;
    let mut verdicts = Vec::new();
    for (way, passage) in world.ways().zip(search.map.passages.clone()) {
        let lasting = world.spec.doors[way.door].one_way || passage.lock != 0;
        if lasting && !world.ends_play(way.from) {
            verdicts.push((
                *way,
                Trial {
                    search,
                    passage,
                    hint: Finds::default(),
                }
                .verdict(),
            ));
        }
    }
    verdicts
}

struct Trial<'a, 'b> {
    search: &'a mut Search<'b>,
    passage: Passage,
    /// The finds that saved the last player. They mostly save the next one too.
    hint: Finds,
}

impl Trial<'_, '_> {
    fn verdict(&mut self) -> Verdict {
        let mut histories = Histories::new();
        for (before, after) in self.crossings(Finds::default()) {
            // A way back excuses a drop, but not a wasted key.
            if self.passage.lock != 0 && self.traps(before, after) {
                return Verdict::Trap(self.lacking(after));
            }
            histories.insert(before.unlocked);
        }
        // Larger sets sort last and are tried first: the hastiest players are the likeliest victims.
        let mut waiting = BTreeMap::from([(Finds::default(), histories)]);
        let mut tried = BTreeSet::new();
        let mut deadline = None;
        let allowance = LEAST_ALLOWANCE + ALLOWANCE.saturating_sub(self.search.work) / 2;
        while let Some((shunned, histories)) = waiting.pop_last() {
            let saviours = match self.saviours(shunned, histories) {
                Ok(saviours) => saviours,
                Err(trapped) => return Verdict::Trap(self.lacking(trapped)),
            };
            for (history, finds) in saviours {
                for hastier in finds.singly().map(|find| shunned.with(find)) {
                    if tried.insert((hastier, history)) {
                        waiting.entry(hastier).or_default().insert(history);
                    }
                }
            }
            let work = self.search.work;
            if work > *deadline.get_or_insert(work + allowance) && !waiting.is_empty() {
                return Verdict::Unsure;
            }
        }
        Verdict::Safe
    }

    /// The bag before and after the passage, for each stage from which it can be passed.
    fn crossings(&mut self, shunned: Finds) -> Vec<(Bag, Bag)> {
        let stages = self.search.stages(shunned);
        let near = stages.iter().filter(|it| it.around[self.passage.from]);
        near.filter_map(|it| Some((it.bag, self.passage.cross(it.bag)?)))
            .collect()
    }

    fn traps(&mut self, before: Bag, after: Bag) -> bool {
        !self.search.wins(self.passage.to, after) && self.search.wins(self.passage.from, before)
    }

    /// Takes the players who shun these finds through the passage. Returns the finds on which each
    /// history relies afterwards, or else the bag of a player who is trapped.
    fn saviours(
        &mut self,
        shunned: Finds,
        histories: Histories,
    ) -> Result<Vec<(u128, Finds)>, Bag> {
        let Passage { from, to, lock, .. } = self.passage;
        let bound = self.search.bound(shunned);
        if !bound.around[from] || !self.passage.is_open(&bound.bag) {
            return Ok(Vec::new());
        }
        // Most doors are settled here, whatever the player has done with the keys.
        if let Some(finds) = self.way_back(Bag {
            unlocked: lock,
            ..bound.bag
        }) {
            return Ok(histories
                .into_iter()
                .map(|history| (history, finds))
                .collect());
        }
        let mut saviours = Vec::new();
        for (before, after) in self.crossings(shunned) {
            if !histories.contains(&before.unlocked) {
                continue;
            }
            if let Some(finds) = self.way_back(after).or_else(|| self.way_out(after)) {
                saviours.push((before.unlocked, finds));
            } else if self.search.wins(to, after) {
                let wins = |finds| self.search.wins(to, Bag { finds, ..after });
                saviours.push((before.unlocked, fewest(after.finds, &mut self.hint, wins)));
            } else if self.search.wins(from, before) {
                return Err(after);
            }
        }
        Ok(saviours)
    }

    /// The things in a bag that let its owner walk back to the start, from where all that was left
    /// behind can be fetched. After a mere drop, the near side will do.
    fn way_back(&mut self, bag: Bag) -> Option<Finds> {
        let Passage { from, to, lock, .. } = self.passage;
        let start = self.search.start();
        let mut returns = |finds| {
            let ahead = self.search.ahead(to, Bag { finds, ..bag });
            ahead[start] || (lock == 0 && ahead[from])
        };
        let most = Finds {
            keys: 0,
            ..bag.finds
        };
        returns(most).then(|| fewest(most, &mut self.hint, returns))
    }

    /// The things in a bag that let its owner get back to the start, and win from there, with a key
    /// that lies beyond the passage. It then does not matter which keys the player had found.
    fn way_out(&mut self, bag: Bag) -> Option<Finds> {
        let (to, start) = (self.passage.to, self.search.start());
        let keys = self.search.map.fewest_keys(&bag);
        let gone = Finds {
            kept: 0,
            keys: bag.finds.keys & !keys,
        };
        let mut escapes = |finds: Finds| {
            let stage = self.search.settle(
                to,
                Bag {
                    finds: Finds { keys, ..finds },
                    ..bag
                },
                gone,
            );
            self.search
                .onward(&stage, gone)
                .into_iter()
                .any(|(zone, bag)| {
                    let afresh = Bag {
                        finds: Finds::default(),
                        ..bag
                    };
                    self.search.ahead(zone, bag)[start] && self.search.wins(start, afresh)
                })
        };
        let most = Finds {
            keys: 0,
            ..bag.finds
        };
        escapes(most).then(|| fewest(most, &mut self.hint, escapes))
    }

    fn lacking(&mut self, bag: Bag) -> Things {
        let kept = self.search.bound(Finds::default()).bag.finds.kept;
        let mut saves = |more| {
            let finds = bag.finds.with(more);
            self.search.wins(self.passage.to, Bag { finds, ..bag })
        };
        let all = Finds { kept, keys: 0 };
        if saves(all) {
            fewest(all, &mut Finds::default(), saves).kept
        } else {
            0
        }
    }
}

/// A part of `finds` that is still `enough`, with nothing to spare. Keys are given up first, as
/// there are many ways to lack one.
fn fewest(finds: Finds, hint: &mut Finds, mut enough: impl FnMut(Finds) -> bool) -> Finds {
    if enough(Finds::default()) {
        return Finds::default();
    }
    let usable = *hint != Finds::default() && finds.with(*hint) == finds && enough(*hint);
    let finds = if usable { *hint } else { finds };
    *hint = finds
        .singly()
        .fold(finds, |needed, find| match needed.without(find) {
            fewer if enough(fewer) => fewer,
            _ => needed,
        });
    *hint
}
