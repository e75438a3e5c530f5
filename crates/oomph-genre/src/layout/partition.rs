//! Rooms and corridors, by binary space partition.

use std::ops::Range;

use oomph_format::declare;

use super::plan::{Plan, Random};
use super::{Cell, Refusal, Tile};

declare! {
    /// Rectangular rooms and corridors, by binary space partition.
    pub(crate) struct Rooms {
        /// Exactly how many rooms there are.
        rooms: u32 = 12, limits(1.0, 2000.0);
        /// The shortest side of a room's floor, in cells.
        smallest: u32 = 4, limits(1.0, 510.0);
        /// The chance that two parts of the level get a second corridor, which makes a loop.
        loops: f64 = 0.3, limits(0.0, 1.0);
    }
}

/// The columns and rows of a rectangle.
type Area = [Range<usize>; 2];

struct Digger<'a> {
    settings: &'a Rooms,
    /// The side of the smallest part: a room and its own walls.
    unit: usize,
    plan: Plan,
    floors: Vec<Area>,
    random: &'a mut Random,
}

impl Rooms {
    pub(super) fn plan(&self, size: [usize; 2], random: &mut Random) -> Result<Plan, Refusal> {
        let unit = self.smallest as usize + 2;
        let fitting = (size[0] / unit) * (size[1] / unit);
        if self.rooms as usize > fitting {
            let reason = format!(
                "{} rooms cannot fit: a grid of {} by {} holds {fitting}, at {unit} by {unit} cells with their walls",
                self.rooms, size[0], size[1]
            );
            return Err((reason, "raise `size`, or lower `rooms` or `smallest`"));
        }
        let mut digger = Digger {
            settings: self,
            unit,
            plan: Plan::new(size),
            floors: Vec::new(),
            random,
        };
        digger.divide(size.map(|side| 0..side), self.rooms as usize);
        digger.hang_doors();
        Ok(digger.plan)
    }
}

impl Digger<'_> {
    /// Fills an area, which has space for them, with joined rooms.
    fn divide(&mut self, area: Area, rooms: usize) {
        if rooms == 1 {
            return self.room(area);
        }
        let unit = self.unit;
        let axis = usize::from(area[1].len() > area[0].len());
        let (length, abreast) = (area[axis].len(), area[1 - axis].len() / unit);
        let holds = |length: usize| length / unit * abreast;
        let mut cut = self.random.between(length * 2 / 5, length * 3 / 5);
        cut = cut.clamp(unit, length - unit);
        if holds(cut) + holds(length - cut) < rooms {
            // A cut at a whole number of units wastes no space.
            cut -= cut % unit;
        }
        let least = rooms.saturating_sub(holds(length - cut)).max(1);
        let share = ((rooms * cut + length / 2) / length).clamp(least, holds(cut).min(rooms - 1));
        let (mut first, mut second) = (area.clone(), area);
        first[axis].end = first[axis].start + cut;
        second[axis].start += cut;
        let (start, border) = (self.floors.len(), second[axis].start);
        self.divide(first, share);
        self.divide(second, rooms - share);
        self.join(
            [start..start + share, start + share..start + rooms],
            axis,
            border,
        );
    }

    fn room(&mut self, area: Area) {
        let smallest = self.unit - 2;
        let floor = area.map(|span| {
            let space = span.len() - 2;
            let (least, most) = (smallest.max(space / 2), smallest.max(space * 9 / 10));
            let side = self.random.between(least, most);
            let start = span.start + 1 + self.random.between(0, space - side);
            start..start + side
        });
        for y in floor[1].clone() {
            for x in floor[0].clone() {
                let at = self.plan.index([x, y]);
                self.plan.tiles[at] = Tile::Floor;
                self.plan.owners[at] = Some(self.floors.len());
            }
        }
        self.plan.names.push("room".into());
        self.floors.push(floor);
    }

    /// Joins the nearest two rooms across a cut, and perhaps the next two.
    fn join(&mut self, [first, second]: [Range<usize>; 2], axis: usize, border: usize) {
        let apart = |&(a, b): &(usize, usize)| -> usize {
            let gap = |(a, b): (&Range<usize>, &Range<usize>)| {
                (a.start.max(b.start) + 2).saturating_sub(a.end.min(b.end))
            };
            self.floors[a].iter().zip(&self.floors[b]).map(gap).sum()
        };
        let pairs = first.flat_map(|a| second.clone().map(move |b| (a, b)));
        let nearest = pairs.clone().min_by_key(apart);
        let others = pairs.filter(|pair| nearest.is_some_and(|(a, b)| pair.0 != a && pair.1 != b));
        let spare = others.min_by_key(apart);
        let looped = self.random.share() < self.settings.loops;
        for (a, b) in nearest.into_iter().chain(spare.filter(|_| looped)) {
            let cells = self.corridor([a, b], axis, border);
            let plan = &mut self.plan;
            let mut beside = cells.iter().flat_map(|&at| plan.beside(at));
            let intrudes = beside.any(|at| plan.owners[at].is_some_and(|it| it != a && it != b));
            // A loop is not worth the wall of a third room.
            if intrudes && nearest != Some((a, b)) {
                continue;
            }
            for at in cells {
                if plan.tiles[at] == Tile::Rock {
                    plan.tiles[at] = Tile::Corridor;
                }
            }
        }
    }

    /// Straight where the rooms face each other, and otherwise with a dogleg at the cut.
    fn corridor(&mut self, rooms: [usize; 2], axis: usize, border: usize) -> Vec<usize> {
        let [a, b] = rooms.map(|room| self.floors[room].clone());
        let across = 1 - axis;
        let shared = a[across].start.max(b[across].start)..a[across].end.min(b[across].end);
        let mut pick = |span: &Range<usize>| {
            let inset = usize::from(span.len() > 2);
            self.random
                .between(span.start + inset, span.end - 1 - inset)
        };
        let [out, back] = match shared.is_empty() {
            true => [pick(&a[across]), pick(&b[across])],
            false => [pick(&shared); 2],
        };
        let (from, to) = (a[axis].end - 1, b[axis].start);
        let bend = if border < to - 1 { border } else { border - 1 };
        let cell = |along: usize, aside: usize| -> Cell {
            if axis == 0 {
                [along, aside]
            } else {
                [aside, along]
            }
        };
        let cells = ((from..bend).map(|along| cell(along, out)))
            .chain((out.min(back)..=out.max(back)).map(|aside| cell(bend, aside)))
            .chain((bend..to).map(|along| cell(along, back)));
        cells.map(|cell| self.plan.index(cell)).collect()
    }

    fn hang_doors(&mut self) {
        let plan = &mut self.plan;
        for at in plan.inner() {
            let [left, right, up, down] = plan.beside(at).map(|at| plan.tiles[at]);
            let gap = |ends: [Tile; 2], sides: [Tile; 2]| {
                ends.contains(&Tile::Floor)
                    && !ends.contains(&Tile::Door)
                    && sides == [Tile::Rock; 2]
            };
            if plan.tiles[at] == Tile::Corridor
                && (gap([left, right], [up, down]) || gap([up, down], [left, right]))
            {
                plan.tiles[at] = Tile::Door;
            }
        }
    }
}
