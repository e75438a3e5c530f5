//! The three difficulties, plotted apart, over a table of each mechanic's stages.

use super::{DIFFICULTIES, STAGES, Sequence};
use crate::draw::*;
use crate::names::mentions;

const COLUMN: f64 = 64.0;
const PLOT: f64 = 90.0;
const STAGE_COLOURS: [&str; 4] = [GREEN, BLUE, VIOLET, GOLD];
const STAGE_MARKS: [&str; 4] = ["1", "2", "3", "+"];

pub(super) fn draw(sequence: &Sequence) -> Figure {
    let mut figure = Figure::default();
    let levels = &sequence.levels;
    let mechanics = sequence.mechanics.iter().map(|name| name.as_str());
    let left = widest(mechanics.clone().chain(DIFFICULTIES)) + 36.0;
    let span = COLUMN * levels.len() as f64;
    let x = |level: usize| left + COLUMN * (level as f64 + 0.5);
    let mut top = widest(levels.iter().map(|level| &level.name)) * 0.72 + 24.0;
    for (at, level) in levels.iter().enumerate() {
        figure.text([x(at), top - 12.0], Align::Slant, INK, &short(&level.name));
    }
    for (axis, name) in DIFFICULTIES.into_iter().enumerate() {
        figure.rect([left, top], [span, PLOT], PANEL, "none");
        let y = |value: f64| top + PLOT - 8.0 - value / 10.0 * (PLOT - 16.0);
        figure.text([left - 28.0, y(5.0)], Align::Right, INK, name);
        for tick in [0.0, 5.0, 10.0] {
            figure.line([[left, y(tick)], [left + span, y(tick)]], RULE, 0.5);
            figure.text(
                [left - 5.0, y(tick)],
                Align::Right,
                FAINT,
                &tick.to_string(),
            );
        }
        let point = |at: usize| [x(at), y(levels[at].difficulties()[axis])];
        figure.line((0..levels.len()).map(point), FAINT, 2.0);
        for at in 0..levels.len() {
            let spikes = sequence.spikes(at);
            match (spikes[axis], spikes.iter().flatten().count()) {
                (None, _) => figure.dot(point(at), 3.0, FAINT),
                (Some(_), 1) => figure.dot(point(at), 5.5, INK),
                (Some(_), _) => figure.dot(point(at), 7.0, RED),
            }
        }
        top += PLOT + 10.0;
    }
    for mechanic in mechanics {
        figure.rect([left, top], [span, 24.0], PANEL, "none");
        let y = top + 12.0;
        figure.text([left - 28.0, y], Align::Right, INK, &short(mechanic));
        for (at, level) in levels.iter().enumerate() {
            let stages: Vec<_> = (0..STAGES.len())
                .filter(|&stage| mentions(level.stages()[stage], mechanic))
                .collect();
            for (place, &stage) in stages.iter().enumerate() {
                let centre = x(at) + 15.0 * (place as f64 - (stages.len() - 1) as f64 / 2.0);
                figure.dot([centre, y], 7.5, STAGE_COLOURS[stage]);
                figure.text([centre, y], Align::Centre, PAPER, STAGE_MARKS[stage]);
            }
        }
        top += 28.0;
    }
    figure.legend(&[
        (INK, "a spike"),
        (RED, "two at once"),
        (GREEN, "1 taught"),
        (BLUE, "2 tested"),
        (VIOLET, "3 twisted"),
        (GOLD, "+ combined"),
    ]);
    figure
}
