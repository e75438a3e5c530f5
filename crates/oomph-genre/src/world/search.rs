//! Where a player can get to, and whether the game can still be finished from there.
//!
//! Twenty abilities make a million inventories, but a player loses nothing by first taking all that
//! can be fetched and brought back. So the search only visits such *stages*. What separates them is
//! a step that cannot be taken back: spending a key, or a door with no way round.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Things, World};
use super::zones::{Bag, Finds, Passage, Zones};

/// How many zones and passages one search may look at. It takes about a second.
const MOST_WORK: usize = 200_000_000;

/// A player who has taken all that lies within a round trip.
pub(super) struct Progress {
    /// The zones within a round trip.
    pub around: Vec<bool>,
    pub bag: Bag,
    /// The first of those zones. With the bag, it tells this stage from any other.
    pub home: usize,
}

pub(super) struct Search<'a> {
    pub world: &'a World<'a>,
    pub map: Zones,
    wins: FxHashMap<(usize, Bag), bool>,
    stages: FxHashMap<Finds, Rc<[Progress]>>,
    bounds: FxHashMap<Finds, Rc<Progress>>,
    /// How many zones and passages it has looked at.
    pub work: usize,
}

impl<'a> Search<'a> {
    pub fn new(world: &'a World<'a>, skilled: bool) -> Self {
        Self {
            world,
            map: Zones::new(world, skilled),
            wins: FxHashMap::default(),
            stages: FxHashMap::default(),
            bounds: FxHashMap::default(),
            work: 0,
        }
    }

    /// Whether the limit on work has been passed. From then on, answers mean nothing.
    pub fn overflowed(&self) -> bool {
        self.work > MOST_WORK
    }

    pub fn start(&self) -> usize {
        self.map.of_room[self.world.start]
    }

    /// Whether a player who leaves the `shunned` finds alone can enter a zone.
    fn admits(&self, zone: usize, shunned: Finds) -> bool {
        let zone = &self.map.zones[zone];
        zone.needs != 0 || !zone.gives.shares(shunned)
    }

    /// The zones that `from` leads to or, if `among` is given, those of them that lead back.
    fn flood(
        &mut self,
        from: usize,
        bag: &Bag,
        shunned: Finds,
        among: Option<&[bool]>,
    ) -> Vec<bool> {
        let mut found = vec![false; self.map.zones.len()];
        found[from] = true;
        let mut waiting = vec![from];
        while let Some(zone) = waiting.pop() {
            let zone = &self.map.zones[zone];
            let passages = if among.is_some() {
                &zone.entries
            } else {
                &zone.exits
            };
            self.work += passages.len();
            for passage in passages {
                let next = if among.is_some() {
                    passage.from
                } else {
                    passage.to
                };
                if !found[next]
                    && passage.is_open(bag)
                    && among.map_or_else(|| self.admits(next, shunned), |among| among[next])
                {
                    found[next] = true;
                    waiting.push(next);
                }
            }
        }
        self.work += found.len();
        found
    }

    /// Adds to a bag what these zones give. False if that is nothing new.
    fn gather(&self, zones: &[bool], bag: &mut Bag, shunned: Finds) -> bool {
        let before = *bag;
        for (zone, _) in self
            .map
            .zones
            .iter()
            .zip(zones)
            .filter(|(_, within)| **within)
        {
            if zone.needs & !bag.finds.kept == 0 && !zone.gives.shares(shunned) {
                bag.finds = bag.finds.with(zone.gives);
            }
        }
        *bag != before
    }

    /// The stage of a player who enters a zone with a bag.
    pub fn settle(&mut self, zone: usize, mut bag: Bag, shunned: Finds) -> Progress {
        loop {
            let ahead = self.flood(zone, &bag, shunned, None);
            let around = self.flood(zone, &bag, shunned, Some(&ahead));
            if !self.gather(&around, &mut bag, shunned) {
                let home = around.iter().position(|within| *within).unwrap_or(zone);
                return Progress { around, bag, home };
            }
        }
    }

    /// The zones that a player can walk to without spending a key.
    pub fn ahead(&mut self, zone: usize, bag: Bag) -> Vec<bool> {
        let bag = self.settle(zone, bag, Finds::default()).bag;
        self.flood(zone, &bag, Finds::default(), None)
    }

    /// Each step from a stage that cannot be taken back: the zone that it leads to, and the bag.
    pub fn onward(&self, stage: &Progress, shunned: Finds) -> Vec<(usize, Bag)> {
        let zones = self.map.zones.iter().zip(&stage.around);
        let exits = zones
            .filter(|(_, within)| **within)
            .flat_map(|(zone, _)| &zone.exits);
        let step = |exit: &Passage| {
            let bag = exit.cross(stage.bag)?;
            let new = bag != stage.bag || !stage.around[exit.to];
            (new && self.admits(exit.to, shunned)).then_some((exit.to, bag))
        };
        exits.filter_map(step).collect()
    }

    /// Every stage of a player who leaves the `shunned` finds alone.
    pub fn stages(&mut self, shunned: Finds) -> Rc<[Progress]> {
        if let Some(known) = self.stages.get(&shunned) {
            return known.clone();
        }
        let (mut stages, mut seen) = (Vec::new(), FxHashSet::default());
        let mut waiting = vec![(self.start(), Bag::default())];
        waiting.retain(|(zone, _)| self.admits(*zone, shunned));
        while let Some((zone, bag)) = waiting.pop().filter(|_| !self.overflowed()) {
            let stage = self.settle(zone, bag, shunned);
            if seen.insert((stage.home, stage.bag)) {
                waiting.extend(self.onward(&stage, shunned));
                stages.push(stage);
            }
        }
        self.stages.entry(shunned).or_insert(stages.into()).clone()
    }

    /// A quick bound on [`Self::stages`]: all that such a player could reach and find, if no lock
    /// were shut and every step could be taken back.
    pub fn bound(&mut self, shunned: Finds) -> Rc<Progress> {
        if let Some(known) = self.bounds.get(&shunned) {
            return known.clone();
        }
        let (home, mut around) = (self.start(), vec![false; self.map.zones.len()]);
        let mut bag = Bag {
            unlocked: u128::MAX,
            ..Bag::default()
        };
        let mut growing = self.admits(home, shunned);
        while growing {
            around = self.flood(home, &bag, shunned, None);
            growing = self.gather(&around, &mut bag, shunned);
        }
        let bound = Rc::new(Progress { around, bag, home });
        self.bounds.entry(shunned).or_insert(bound).clone()
    }

    fn beats(&self, stage: &Progress, room: usize) -> bool {
        stage.around[self.map.of_room[room]]
            && self.world.place(room).needs & !stage.bag.finds.kept == 0
    }

    /// Whether a player who enters a zone with a bag can finish the game.
    pub fn wins(&mut self, zone: usize, bag: Bag) -> bool {
        // Depth first, with a stack of its own: a chain of one-way doors can be thousands long.
        let mut trail = vec![((zone, bag), vec![(zone, bag)])];
        let mut won = self.wins.get(&(zone, bag)).copied();
        while let Some((key, steps)) = trail.last_mut() {
            let Some((zone, bag)) = steps.pop().filter(|_| won.is_none() && !self.overflowed())
            else {
                self.wins.insert(*key, won == Some(true));
                trail.pop();
                continue;
            };
            let stage = self.settle(zone, bag, Finds::default());
            let key = (stage.home, stage.bag);
            match self.wins.get(&key) {
                Some(true) => won = Some(true),
                Some(false) => {}
                None if self.beats(&stage, self.world.goal) => won = Some(true),
                None => trail.push((key, self.onward(&stage, Finds::default()))),
            }
        }
        won == Some(true)
    }

    pub fn can_finish(&mut self) -> bool {
        self.wins(self.start(), Bag::default())
    }

    /// For each room, whether any player can enter it, and whether any can beat it.
    pub fn reach(&mut self) -> Vec<(bool, bool)> {
        let mut reach = vec![(false, false); self.world.size()];
        for stage in self.stages(Finds::default()).iter() {
            for (room, (entered, beaten)) in reach.iter_mut().enumerate() {
                *entered |= stage.around[self.map.of_room[room]];
                *beaten |= self.beats(stage, room);
            }
        }
        reach
    }

    /// Whether a player can finish without ever having these things.
    pub fn can_skip(&mut self, kept: Things) -> bool {
        let (shunned, goal) = (Finds { kept, keys: 0 }, self.world.goal);
        let bound = self.bound(shunned);
        self.world.place(goal).gives & kept == 0
            && self.beats(&bound, goal)
            && self.stages(shunned).iter().any(|it| self.beats(it, goal))
    }
}

#[cfg(test)]
mod tests;
