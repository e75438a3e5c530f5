//! One room that the user has drawn.

use oomph_format::{Name, Node, Placed, Reader, declare};

use super::plan::Plan;
use super::{Cell, Tile};
use crate::names;

const LONGEST_SIDE: usize = 64;

declare! {
    /// A room, drawn as text.
    pub(crate) struct Template {
        /// Its rows: `#` is wall, `.` floor, `+` a door and a space nothing. Any other sign is floor with a marker.
        rows: Vec<Placed<Name>>;
        /// How often it is picked, beside the others.
        weight: f64 = 1, limits(0.001, 1000.0);
        /// The fewest times that it appears.
        least: u32 = 0, limits(0.0, 500.0);
        /// The most times that it appears.
        most: u32 = 500, limits(0.0, 500.0);
    }
    checked by validate;
}

/// A template, turned one way.
#[derive(PartialEq)]
pub(super) struct Stamp {
    pub size: [usize; 2],
    /// All but the empty cells.
    pub cells: Vec<(Cell, char)>,
    /// Each door, with the side on which its floor lies: an index into [`Plan::beside`].
    pub doors: Vec<(Cell, usize)>,
}

pub(super) fn tile(sign: char) -> Tile {
    match sign {
        ' ' => Tile::Rock,
        '#' => Tile::Wall,
        '+' => Tile::Door,
        _ => Tile::Floor,
    }
}

impl Template {
    pub(super) fn stamp(&self, quarter_turns: usize) -> Stamp {
        let mut cells = Vec::new();
        for (y, row) in self.rows.iter().enumerate() {
            let signs = row.chars().enumerate().filter(|(_, sign)| *sign != ' ');
            cells.extend(signs.map(|(x, sign)| ([x, y], sign)));
        }
        let along = |axis: usize| cells.iter().map(move |(cell, _)| cell[axis]);
        let mut size = [0, 1].map(|axis| along(axis).max().map_or(0, |last| last + 1));
        for _ in 0..quarter_turns {
            for (cell, _) in &mut cells {
                *cell = [size[1] - 1 - cell[1], cell[0]];
            }
            size.reverse();
        }
        cells.sort_unstable();
        let mut stamp = Stamp {
            size,
            cells,
            doors: Vec::new(),
        };
        let plan = stamp.padded();
        for &([x, y], _) in stamp.cells.iter().filter(|(_, sign)| *sign == '+') {
            let sides = plan
                .beside(plan.index([x + 1, y + 1]))
                .map(|at| plan.tiles[at]);
            // Sides come in opposite pairs, so `^ 1` faces a side and `^ 2` and `^ 3` flank it.
            let inside = (0..4).find(|&side| {
                let around = [side, side ^ 1, side ^ 2, side ^ 3].map(|side| sides[side]);
                around == [Tile::Floor, Tile::Rock, Tile::Wall, Tile::Wall]
            });
            stamp.doors.extend(inside.map(|side| ([x, y], side)));
        }
        stamp
    }
}

impl Stamp {
    /// It alone, with a border of one empty cell.
    fn padded(&self) -> Plan {
        let mut plan = Plan::new(self.size.map(|side| side + 2));
        for &([x, y], sign) in &self.cells {
            let at = plan.index([x + 1, y + 1]);
            plan.tiles[at] = tile(sign);
        }
        plan
    }
}

fn validate(template: &mut Template, node: &Node, reader: &mut Reader) {
    names::require_some("rows", node, reader);
    let widths = template.rows.iter().map(|row| row.chars().count());
    let side = (widths.fold(template.rows.len(), usize::max), LONGEST_SIDE);
    if template.rows.is_empty() || !names::within(side, "cells a side", (node, "rows"), reader) {
        return;
    }
    if template.least > template.most {
        let message = "`least` is more than `most`";
        reader.error("out-of-range", node, message, "swap them");
    }
    if let Some((row, message, fix)) = fault(&template.stamp(0)) {
        let place = template.rows[row].place.clone();
        reader.error_at("bad-template", place, message, fix);
    }
}

/// The row of the first thing that could leave a level open or in pieces, with cause and fix.
fn fault(stamp: &Stamp) -> Option<(usize, String, &'static str)> {
    let plan = stamp.padded();
    for &([x, y], sign) in &stamp.cells {
        let column = x + 1;
        let mut sides = plan.beside(plan.index([x + 1, y + 1])).into_iter();
        if tile(sign) == Tile::Floor && sides.any(|at| plan.tiles[at] == Tile::Rock) {
            let message = format!("the floor at sign {column} of this row is open to the outside");
            return Some((y, message, "close it with a wall, `#`, or a door, `+`"));
        }
        if sign == '+' && !stamp.doors.iter().any(|(cell, _)| *cell == [x, y]) {
            let message = format!("the door at sign {column} of this row leads nowhere");
            let fix = "put it in an outer wall, between two `#`, with floor behind it";
            return Some((y, message, fix));
        }
    }
    if let Some(apart) = plan.regions(|tile| tile == Tile::Floor).get(1) {
        let [column, row] = plan.cell(apart[0]);
        let message = format!("the floor at sign {column} of this row is cut off from the rest");
        return Some((row - 1, message, "open a way to it, or fill it with `#`"));
    }
    let fix = "put a `+` in one of its outer walls";
    (stamp.doors.is_empty()).then(|| (0, "the template has no door".into(), fix))
}
