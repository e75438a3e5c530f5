//! The rooms from the start downwards, with the order of play and the traps.

use super::Marks;
use super::model::World;
use super::spec::Gate;
use crate::draw::graph::{self, Arrow, Card};
use crate::draw::*;
use crate::names::index;

pub(super) fn draw(world: &World, marks: &Marks) -> Figure {
    let spec = world.spec;
    let mut cards = Vec::new();
    for (at, (name, room)) in spec.rooms.iter().enumerate() {
        let turn = marks.taken.iter().position(|&taken| taken == at);
        let turn = turn.map_or(String::new(), |turn| format!("{}. ", turn + 1));
        let mut lines = vec![(name.to_string(), INK)];
        for (what, needs) in [("puzzle", &room.puzzle), ("boss", &room.boss)] {
            lines.extend(
                needs
                    .iter()
                    .map(|it| (format!("{what}: {}", it.value), FAINT)),
            );
        }
        lines.extend(
            room.gives
                .iter()
                .map(|it| (format!("{turn}{}", it.value), GREEN)),
        );
        lines.extend(room.reward.iter().map(|it| (it.to_string(), VIOLET)));
        let border = match at {
            _ if marks.unreached.contains(&at) => RED,
            _ if at == world.start || at == world.goal => INK,
            _ => RULE,
        };
        cards.push(Card { lines, border });
    }
    let mut arrows = Vec::new();
    for (at, door) in spec.doors.iter().enumerate() {
        let needs: Vec<_> = door
            .needs
            .iter()
            .chain(&door.key)
            .map(|it| it.to_string())
            .collect();
        arrows.push(Arrow {
            ends: [&door.from, &door.to].map(|name| index(&spec.rooms, name)),
            colour: match door {
                _ if marks.traps.contains(&at) => RED,
                _ if door.key.is_some() => GOLD,
                _ if !needs.is_empty() => BLUE,
                _ => FAINT,
            },
            label: needs,
            dashed: door.gate == Gate::Soft,
            headed: door.one_way,
        });
    }
    let mut figure = graph::draw(&cards, &arrows, &world.rooms_in_order());
    figure.legend(&[
        (INK, "start and goal"),
        (GREEN, "taken, in this order"),
        (VIOLET, "reward"),
    ]);
    figure.legend(&[
        (BLUE, "gate, dashed if soft"),
        (GOLD, "lock"),
        (RED, "a trap, or out of reach"),
    ]);
    figure
}
