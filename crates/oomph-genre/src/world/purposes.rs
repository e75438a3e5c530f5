//! Whether each ability earns its place.

use std::collections::VecDeque;

use super::model::{Things, Way, World};
use super::spec::Room;
use crate::Report;
use crate::names::{index, mentions};
use crate::report::listed;

pub(super) fn check(world: &World, report: &mut Report) {
    let spec = world.spec;
    let reachable = world.survey(0).rooms.len();
    for (at, ability) in spec.abilities.iter().enumerate() {
        let bit: Things = 1 << at;
        let old = world.survey(bit);
        let used = |room: &Room| {
            [&room.puzzle, &room.boss, &room.combat]
                .iter()
                .any(|it| mentions(it, ability))
        };
        let purposes = [
            (
                old.rooms.len() < reachable,
                "opens no new area",
                "gate a new room with it",
            ),
            (
                makes_shortcut(world, bit, &old.found),
                "makes no shortcut in an old area",
                "let it open a shorter way between rooms that the player knows",
            ),
            (
                spec.rooms.values().any(|room| used(room)),
                "changes no combat or puzzle",
                "name it in a room's `combat`, `puzzle` or `boss`",
            ),
        ];
        let unmet = purposes.iter().filter(|purpose| !purpose.0);
        let (faults, fixes): (Vec<_>, Vec<_>) = unmet.map(|it| (it.1, it.2)).unzip();
        if !faults.is_empty() {
            let message = format!("`{}` {}", ability.value, listed(faults));
            report.warn("thin-ability", &ability.place, message, &fixes.join("; "));
        }
    }
    for (name, dungeon) in &spec.dungeons {
        let rooms: Vec<&Room> = match dungeon.rooms.as_slice() {
            [] => spec.rooms.values().map(|room| &room.value).collect(),
            names => (names
                .iter()
                .map(|it| &spec.rooms[index(&spec.rooms, it)].value))
            .collect(),
        };
        let item = &dungeon.item;
        let puzzle = rooms.iter().any(|room| mentions(&room.puzzle, item));
        let boss = rooms.iter().any(|room| mentions(&room.boss, item));
        let lacking = match (puzzle, boss) {
            (true, true) => continue,
            (false, true) => "no puzzle",
            (true, false) => "no boss",
            (false, false) => "no puzzle and no boss",
        };
        let message = format!("{lacking} in `{name}` needs its item, `{}`", item.value);
        let fix = "name it in the `puzzle` of one of the dungeon's rooms and the `boss` of one";
        report.warn("idle-dungeon-item", &item.place, message, fix);
    }
}

/// Whether a gate of this ability shortens the walk between two `old` rooms: those that the player
/// reaches without it. The shortcut may pass through new rooms.
fn makes_shortcut(world: &World, ability: Things, old: &[bool]) -> bool {
    let gated = |way: &Way| way.abilities & ability != 0;
    world
        .ways()
        .filter(|way| gated(way) && old[way.from])
        .any(|gate| {
            let before = walks(world, gate.from, |way| old[way.to] && !gated(way));
            let after = walks(world, gate.to, |way| !old[way.from]);
            (0..world.size()).any(|room| old[room] && after[room].saturating_add(1) < before[room])
        })
}

/// The number of doors to each room, by the ways that are `open`.
fn walks(world: &World, start: usize, open: impl Fn(&Way) -> bool) -> Vec<usize> {
    let mut doors = vec![usize::MAX; world.size()];
    doors[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(room) = queue.pop_front() {
        for (_, way) in world.exits(room) {
            if doors[way.to] == usize::MAX && open(way) {
                doors[way.to] = doors[room] + 1;
                queue.push_back(way.to);
            }
        }
    }
    doors
}
