//! The scenes from the start downwards.

use std::collections::BTreeSet;

use super::model::Story;
use super::play::Play;
use super::spec::ANY;
use crate::draw::graph::{self, Arrow, Card};
use crate::draw::*;
use crate::names::Mention;

pub(super) fn draw(story: &Story, play: &Play, forgotten: &BTreeSet<(usize, usize)>) -> Figure {
    let scenes = &story.spec.scenes;
    // One card stands for `*`, or each such choice would need an arrow to each floating scene.
    let pool = scenes.len();
    let (mut cards, mut arrows) = (Vec::new(), Vec::new());
    let mut arrow = |ends, label, colour, dashed| {
        arrows.push(Arrow {
            ends,
            label,
            colour,
            dashed,
            headed: true,
        });
    };
    for (at, (name, scene)) in scenes.iter().enumerate() {
        let mut lines = vec![(name.to_string(), INK)];
        let flags = [
            ("if", &scene.needs, BLUE),
            ("reads", &scene.reads, BLUE),
            ("sets", &scene.sets, VIOLET),
        ];
        for (verb, flags, colour) in flags {
            lines.extend(
                flags
                    .iter()
                    .map(|it| (format!("{verb} {}", it.value), colour)),
            );
        }
        let border = match scene.ending {
            _ if !play.reached[at] || play.dead_ends.contains_key(&at) => RED,
            true => GREEN,
            false => RULE,
        };
        cards.push(Card { lines, border });
        let ends = |to: &Mention| [at, scenes.get_index_of(to.as_str()).unwrap_or(pool)];
        for (place, choice) in scene.choices.iter().enumerate() {
            let colour = match choice {
                _ if forgotten.contains(&(at, place)) => GOLD,
                _ if !choice.needs.is_empty() => BLUE,
                _ if !choice.sets.is_empty() => VIOLET,
                _ => FAINT,
            };
            let label = (choice.text.iter().map(|text| format!("“{text}”")))
                .chain(choice.needs.iter().map(|it| format!("if {}", it.value)))
                .chain(choice.sets.iter().map(|it| format!("sets {}", it.value)));
            arrow(ends(&choice.to), label.collect(), colour, false);
        }
        if let Some(next) = &scene.next {
            arrow(ends(next), Vec::new(), FAINT, false);
        }
        if scene.floating {
            arrow([pool, at], Vec::new(), FAINT, true);
        }
    }
    let mut order = story.in_order();
    let placed: BTreeSet<_> = order.iter().copied().collect();
    order.extend((0..pool).filter(|at| !placed.contains(at)));
    if let Some(first) = order.iter().position(|&at| scenes[at].floating) {
        order.insert(first, pool);
        cards.push(Card {
            lines: vec![(ANY.into(), INK)],
            border: FAINT,
        });
    }
    let mut figure = graph::draw(&cards, &arrows, &order);
    figure.legend(&[
        (VIOLET, "sets a flag"),
        (BLUE, "reads one"),
        (GREEN, "ending"),
    ]);
    figure.legend(&[
        (GOLD, "a forgotten choice"),
        (RED, "a dead end, or out of reach"),
    ]);
    figure
}
