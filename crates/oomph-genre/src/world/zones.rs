//! A world reduced to what the search needs: rooms that are freely joined become one zone.

use petgraph::algo::kosaraju_scc;
use petgraph::visit::EdgeFiltered;

use super::model::{Things, Way, World, each};

/// What a player has found. More is never worse.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(super) struct Finds {
    /// The abilities, and the keys that are never used up.
    pub kept: Things,
    /// The other keys: one bit for each that lies in the world.
    pub keys: u128,
}

impl Finds {
    pub fn with(self, more: Self) -> Self {
        Self {
            kept: self.kept | more.kept,
            keys: self.keys | more.keys,
        }
    }

    pub fn without(self, less: Self) -> Self {
        Self {
            kept: self.kept & !less.kept,
            keys: self.keys & !less.keys,
        }
    }

    pub fn shares(self, any: Self) -> bool {
        self.without(any) != self
    }

    /// Each by itself, the keys first.
    pub fn singly(self) -> impl Iterator<Item = Self> {
        let keys = each(self.keys).map(|at| Self {
            kept: 0,
            keys: 1 << at,
        });
        keys.chain(each(self.kept).map(|at| Self {
            kept: 1 << at,
            keys: 0,
        }))
    }
}

/// All that a player has found and done.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub(super) struct Bag {
    pub finds: Finds,
    /// One bit for each lock that has taken a key.
    pub unlocked: u128,
}

/// A [`Way`], from zone to zone.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub from: usize,
    pub to: usize,
    pub needs: Things,
    /// Its bit in [`Bag::unlocked`], or 0.
    pub lock: u128,
    /// All the keys, and all the locks, of its lock's kind.
    kind: [u128; 2],
}

impl Passage {
    pub fn is_open(&self, bag: &Bag) -> bool {
        self.needs & !bag.finds.kept == 0 && self.lock & !bag.unlocked == 0
    }

    /// The bag on the far side, if its owner can pass, with a key if need be.
    pub fn cross(&self, bag: Bag) -> Option<Bag> {
        let after = Bag {
            unlocked: bag.unlocked | self.lock,
            ..bag
        };
        let [keys, locks] = self.kind;
        let spare = (bag.finds.keys & keys).count_ones() > (bag.unlocked & locks).count_ones();
        (self.is_open(&after) && (after == bag || spare)).then_some(after)
    }
}

#[derive(Clone, Default)]
pub(super) struct Zone {
    pub gives: Finds,
    /// What it takes to get `gives`. With nothing here, a player cannot pass without taking it.
    pub needs: Things,
    pub exits: Vec<Passage>,
    pub entries: Vec<Passage>,
}

pub(super) struct Zones {
    pub zones: Vec<Zone>,
    pub of_room: Vec<usize>,
    /// One for each of the world's ways.
    pub passages: Vec<Passage>,
    /// For each thing, all the keys and all the locks of that kind.
    kinds: Vec<[u128; 2]>,
}

impl Zones {
    pub fn new(world: &World, skilled: bool) -> Self {
        let plain = |room: usize| world.place(room).gives == 0 && room != world.goal;
        let is_free = |way: &Way| way.needs(skilled) == 0 && plain(way.from) && plain(way.to);
        let free = EdgeFiltered::from_fn(&world.graph, |edge| is_free(edge.weight()));
        let groups = kosaraju_scc(&free);
        let mut zones = vec![Zone::default(); groups.len()];
        let mut of_room = vec![0; world.size()];
        for (zone, rooms) in groups.iter().enumerate() {
            rooms.iter().for_each(|room| of_room[room.index()] = zone);
        }

        let mut kinds = vec![[0; 2]; world.spec.abilities.len() + world.spec.keys.len()];
        let mut keys = (0..).map(|at| 1 << at);
        for (at, room) in world
            .spec
            .rooms
            .values()
            .enumerate()
            .filter(|(at, _)| !plain(*at))
        {
            let zone = &mut zones[of_room[at]];
            zone.needs = world.place(at).needs;
            zone.gives.kept = world.place(at).gives & !world.spent;
            for kind in each(world.place(at).gives & world.spent) {
                let found = room
                    .gives
                    .iter()
                    .filter(|it| it.value == world.thing_name(kind));
                for (_, key) in found.zip(&mut keys) {
                    zone.gives.keys |= key;
                    kinds[kind][0] |= key;
                }
            }
        }
        let mut locks = vec![0; world.spec.doors.len()];
        let mut bits = (0..).map(|at| 1 << at);
        for way in world.ways() {
            if let Some(kind) = each(way.key & world.spent)
                .next()
                .filter(|_| locks[way.door] == 0)
            {
                locks[way.door] = bits.next().unwrap_or(0);
                kinds[kind][1] |= locks[way.door];
            }
        }

        let passage = |way: &Way| Passage {
            from: of_room[way.from],
            to: of_room[way.to],
            needs: way.needs(skilled) & !world.spent,
            lock: locks[way.door],
            kind: each(way.key).next().map_or([0, 0], |kind| kinds[kind]),
        };
        let passages: Vec<_> = world.ways().map(passage).collect();
        for (way, it) in world.ways().zip(&passages) {
            if (it.from != it.to || it.lock != 0) && !world.ends_play(way.from) {
                zones[it.from].exits.push(*it);
                zones[it.to].entries.push(*it);
            }
        }
        Self {
            zones,
            of_room,
            passages,
            kinds,
        }
    }

    /// As many of a bag's keys as its locks have taken, which leaves none to spare.
    pub fn fewest_keys(&self, bag: &Bag) -> u128 {
        let spent = self.kinds.iter().flat_map(|[keys, locks]| {
            each(bag.finds.keys & keys).take((bag.unlocked & locks).count_ones() as usize)
        });
        spent.fold(0, |all, key| all | 1 << key)
    }
}
