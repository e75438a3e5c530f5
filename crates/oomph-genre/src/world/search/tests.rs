//! The search against one that visits every state, on small random worlds.

use std::collections::{BTreeMap, BTreeSet};

use oomph_format::{Reader, Source, json};

use super::*;
use crate::names::{Mention, index, mentions};
use crate::world::Spec;
use crate::world::spec::Gate;
use crate::world::traps;
use crate::world::walkthrough::{Step, walkthrough};

fn random_world(seed: u64) -> Spec {
    let mut random = fastrand::Rng::with_seed(seed);
    let size = random.usize(2..9);
    // Some worlds are mostly about one kind of key.
    let (red, locks) = if seed.is_multiple_of(3) {
        ("small", 6)
    } else {
        ("red", 9)
    };
    let mut some = |names: &[&'static str], odds: u32| -> Vec<&str> {
        let names = names.iter().copied();
        names.filter(|_| random.u32(..odds) == 0).collect()
    };
    let abilities = ["a", "b", "c"];
    let room = |at: usize| {
        let gives = some(&["a", "b", "c", "small", "small", red, "big"], 4);
        (
            at.to_string(),
            json!({ "gives": gives, "puzzle": some(&abilities, 10) }),
        )
    };
    let rooms: serde_json::Map<_, _> = (0..size).map(room).collect();
    let mut ends = fastrand::Rng::with_seed(!seed);
    let door = |at: usize| {
        let to = if at < size { at } else { ends.usize(..size) };
        json!({
            "from": ends.usize(..at.min(size)).to_string(), "to": to.to_string(),
            "one_way": ends.u32(..3) == 0, "gate": if ends.u32(..3) == 0 { "soft" } else { "hard" },
            "needs": some(&abilities, 6), "key": some(&["small", "small", red, "big"], locks).first(),
        })
    };
    let text = json!({
        "start": "0", "goal": (size - 1).to_string(), "abilities": abilities, "rooms": rooms,
        "keys": { "small": {}, "red": {}, "big": { "reusable": true } },
        "doors": (1..size + seed as usize % 5).map(door).collect::<Vec<_>>(),
    });
    let mut reader = Reader::new(Source::new("random", text.to_string()));
    reader.read_document().unwrap()
}

/// A player, kept the plain way: with a bag, and a memory of rooms and locks.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Player {
    room: usize,
    bag: Vec<String>,
    emptied: BTreeSet<usize>,
    unlocked: BTreeSet<usize>,
}

impl Player {
    fn has(&self, things: &[Mention]) -> bool {
        things.iter().all(|it| self.bag.contains(&it.to_string()))
    }

    fn enter(mut self, room: usize, spec: &Spec) -> Self {
        self.room = room;
        if spec.rooms[room].puzzle.is_empty() {
            self.solve(spec)
        } else {
            self
        }
    }

    fn solve(mut self, spec: &Spec) -> Self {
        let room = &spec.rooms[self.room];
        if self.has(&room.puzzle) && self.emptied.insert(self.room) {
            self.bag.extend(room.gives.iter().map(|it| it.to_string()));
            self.bag.sort();
        }
        self
    }

    fn has_won(&self, spec: &Spec) -> bool {
        self.room == spec.rooms.len() - 1 && self.emptied.contains(&self.room)
    }

    fn moves(&self, spec: &Spec, skilled: bool) -> Vec<(usize, Self)> {
        let mut moves = vec![(usize::MAX, self.clone().solve(spec))];
        let over = self.has_won(spec) && spec.rooms[self.room].puzzle.is_empty();
        for (at, door) in spec.doors.iter().enumerate() {
            let to = match [&door.from, &door.to].map(|name| index(&spec.rooms, name)) {
                [from, to] if from == self.room => to,
                [from, to] if to == self.room && !door.one_way => from,
                _ => continue,
            };
            let mut next = self.clone();
            if let Some(key) = door.key.as_ref().filter(|_| next.unlocked.insert(at)) {
                let Some(slot) = next.bag.iter().position(|it| *it == key.value) else {
                    continue;
                };
                if key.value != "big" {
                    next.bag.remove(slot);
                }
            }
            if !over && (self.has(&door.needs) || (skilled && door.gate == Gate::Soft)) {
                moves.push((at, next.enter(to, spec)));
            }
        }
        moves
    }
}

type Moves = BTreeMap<Player, Vec<(usize, Player)>>;

fn every_state(spec: &Spec, skilled: bool) -> Moves {
    let mut states = Moves::new();
    let mut waiting = vec![Player::default().enter(0, spec)];
    while let Some(player) = waiting.pop() {
        states.entry(player).or_insert_with_key(|player| {
            let moves = player.moves(spec, skilled);
            waiting.extend(moves.iter().map(|(_, next)| next.clone()));
            moves
        });
    }
    states
}

fn winners<'a>(states: &'a Moves, spec: &Spec) -> BTreeSet<&'a Player> {
    let mut winners = BTreeSet::new();
    loop {
        let before = winners.len();
        for (player, moves) in states {
            if player.has_won(spec) || moves.iter().any(|(_, next)| winners.contains(next)) {
                winners.insert(player);
            }
        }
        if winners.len() == before {
            return winners;
        }
    }
}

/// Whether some real play makes exactly these steps, in order, and then wins.
fn can_be_played(steps: &[Step], states: &Moves, spec: &Spec) -> bool {
    let runs_out = |key: &str| {
        let locks = spec.doors.iter().flat_map(|it| &it.key);
        key != "big" && locks.filter(|it| it.value == key).count() > 1
    };
    let spends = |door: &usize| {
        spec.doors[*door]
            .key
            .as_ref()
            .is_some_and(|it| runs_out(it))
    };
    let progress = |from: &Player, to: &Player| {
        let locks = to
            .unlocked
            .difference(&from.unlocked)
            .copied()
            .filter(spends);
        let had = |thing: &str| {
            from.emptied
                .iter()
                .any(|&it| mentions(&spec.rooms[it].gives, thing))
        };
        let useful = |room: &&usize| {
            spec.rooms[**room]
                .gives
                .iter()
                .any(|it| runs_out(it) || !had(it))
        };
        let rooms = to.emptied.difference(&from.emptied).filter(useful);
        let steps = locks.map(|door| Step::Unlock { door });
        steps
            .chain(rooms.map(|&room| Step::Take { room }))
            .collect::<Vec<_>>()
    };
    let first = Player::default().enter(0, spec);
    let mut seen = BTreeSet::new();
    let mut waiting = vec![(0, progress(&Player::default(), &first), &first)];
    while let Some((done, made, player)) = waiting.pop() {
        let now = done + made.len();
        if steps[done..].starts_with(&made) && seen.insert((now, player)) {
            let next = states[player].iter();
            waiting.extend(next.map(|(_, next)| (now, progress(player, next), next)));
        }
    }
    (seen.iter()).any(|(done, player)| *done == steps.len() && player.has_won(spec))
}

#[test]
fn the_search_agrees_with_brute_force() {
    let (mut finished, mut trapped) = (0, 0);
    for seed in 0..2000 {
        let (spec, skilled) = (random_world(seed), seed % 2 == 0);
        let world = World::new(&spec);
        let mut search = Search::new(&world, skilled);
        let states = every_state(&spec, skilled);
        let winners = winners(&states, &spec);
        assert_eq!(search.can_finish(), !winners.is_empty(), "seed {seed}");
        for (room, reach) in search.reach().into_iter().enumerate() {
            let entered = states.keys().any(|it| it.room == room);
            let beaten = states.keys().any(|it| it.emptied.contains(&room));
            assert_eq!(reach, (entered, beaten), "seed {seed}");
        }
        let mut traps = BTreeSet::new();
        for player in &winners {
            let losing = states[*player].iter().filter(|it| !winners.contains(&it.1));
            traps.extend(losing.map(|(door, _)| (*door, player.room)));
        }
        let mut found = traps::judge(&mut search);
        found.retain(|(_, verdict)| !matches!(verdict, traps::Verdict::Safe));
        let found = found.iter().map(|(way, _)| (way.door, way.from));
        assert_eq!(found.collect::<BTreeSet<_>>(), traps, "seed {seed}");
        for (thing, name) in spec.abilities.iter().enumerate() {
            let without = |it: &Player| it.has_won(&spec) && !it.bag.contains(&name.to_string());
            assert_eq!(
                search.can_skip(1 << thing),
                states.keys().any(without),
                "seed {seed}"
            );
        }
        if search.can_finish() {
            assert!(
                can_be_played(&walkthrough(&mut search), &states, &spec),
                "seed {seed}"
            );
            finished += 1;
            trapped += usize::from(!traps.is_empty());
        }
    }
    assert!(finished > 500 && trapped > 100, "{finished}, {trapped}");
}
