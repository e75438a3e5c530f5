//! The table of counters, and a table of the items in each synergy.

use super::Roster;
use super::counters::Table;
use crate::draw::*;
use crate::names::mentions;

const CELL: f64 = 30.0;

pub(super) fn draw(roster: &Roster, table: &Table, builds: &[Option<Vec<usize>>]) -> Figure {
    let mut figure = Figure::default();
    if !table.foes.is_empty() {
        let rows = (roster.choices.keys().enumerate())
            .map(|(at, name)| (name.as_str(), table.dominant == Some(at)));
        let columns = (table.foes.iter()).map(|foe| (foe.name.as_str(), foe.faulted));
        let mark = |row: usize, column: usize| table.foes[column].beaten_by[row].then_some(GREEN);
        grid(&mut figure, rows.collect(), columns.collect(), mark);
        figure.legend(&[(GREEN, "the row beats the column"), (GOLD, "has a warning")]);
        figure.size[1] += LINE;
    }
    if !roster.items.is_empty() {
        let synergies = &roster.synergies;
        let rows = (synergies.keys().zip(builds)).map(|(name, it)| (name.as_str(), it.is_none()));
        let columns = (roster.items.iter()).map(|(name, it)| (name.as_str(), it.power <= 0.0));
        let mark = |row: usize, item: usize| match &builds[row] {
            Some(build) => build.contains(&item).then_some(BLUE),
            None => (roster.items[item].tags.iter())
                .chain([&roster.items.keys()[item]])
                .any(|word| mentions(&synergies[row].needs, word))
                .then_some(RED),
        };
        grid(&mut figure, rows.collect(), columns.collect(), mark);
        figure.legend(&[
            (BLUE, "a build with the synergy"),
            (RED, "wanted, but no build works"),
            (GOLD, "has a warning"),
        ]);
    }
    figure
}

/// Each heading is a name, and whether it has a warning.
fn grid(
    figure: &mut Figure,
    rows: Vec<(&str, bool)>,
    columns: Vec<(&str, bool)>,
    mark: impl Fn(usize, usize) -> Option<&'static str>,
) {
    let left = widest(rows.iter().map(|row| row.0)) + 14.0;
    let top = figure.size[1] + widest(columns.iter().map(|column| column.0)) * 0.72 + 22.0;
    let x = |column: usize| left + CELL * (column as f64 + 0.5);
    let colour = |faulted| if faulted { GOLD } else { INK };
    let [span, depth] = [columns.len(), rows.len()].map(|count| CELL * count as f64);
    figure.rect([left, top], [span, depth], PANEL, "none");
    for (column, &(name, faulted)) in columns.iter().enumerate() {
        let x = x(column);
        figure.text([x, top - 10.0], Align::Slant, colour(faulted), &short(name));
        figure.line([[x, top], [x, top + depth]], RULE, 0.6);
    }
    for (row, &(name, faulted)) in rows.iter().enumerate() {
        let y = top + CELL * (row as f64 + 0.5);
        figure.text([left - 8.0, y], Align::Right, colour(faulted), &short(name));
        figure.line([[left, y], [left + span, y]], RULE, 0.6);
        for column in 0..columns.len() {
            if let Some(fill) = mark(row, column) {
                figure.dot([x(column), y], 8.0, fill);
            }
        }
    }
}
