//! The user's room templates, joined at their doors.

use oomph_format::{Map, Node, Reader, declare};

use super::plan::{Plan, Random};
use super::template::{Stamp, Template, tile};
use super::{Cell, Refusal, Tile};
use crate::names::{self, Mention};

const ATTEMPTS: usize = 300;
/// How many cells all the attempts together may look at.
const MOST_WORK: usize = 30_000_000;

declare! {
    /// Rooms drawn as text, joined door to door. A door that meets no other becomes wall.
    pub(crate) struct Templates {
        /// Exactly how many rooms there are.
        rooms: u32 = 12, limits(1.0, 500.0);
        /// The rooms to pick from.
        templates: Map<Template>;
        /// The template of the first room.
        start: Option<Mention>;
        /// Whether templates may be turned by quarters.
        rotate: bool = false;
    }
    checked by validate;
}

fn validate(settings: &mut Templates, node: &Node, reader: &mut Reader) {
    names::require_some("templates", node, reader);
    names::all_within(
        &[("templates", settings.templates.len(), 256)],
        node,
        reader,
    );
    names::require(&settings.start, "template", &settings.templates, reader);
}

struct Builder<'a> {
    settings: &'a Templates,
    stamps: &'a [Vec<Stamp>],
    plan: Plan,
    used: Vec<u32>,
    /// Doors that have met no other, each with the side on which its floor lies.
    loose: Vec<(Cell, usize)>,
    work: usize,
}

impl Templates {
    pub(super) fn plan(&self, size: [usize; 2], random: &mut Random) -> Result<Plan, Refusal> {
        let turned = |template: &Template| {
            let mut stamps: Vec<Stamp> = Vec::new();
            for turns in 0..if self.rotate { 4 } else { 1 } {
                let stamp = template.stamp(turns);
                if stamp.size[0] <= size[0] && stamp.size[1] <= size[1] && !stamps.contains(&stamp)
                {
                    stamps.push(stamp);
                }
            }
            stamps
        };
        let stamps: Vec<_> = self.templates.values().map(turned).collect();
        self.rule_out(size, &stamps)?;
        let (mut work, mut best, mut attempts) = (0, 0, 0);
        while attempts < ATTEMPTS && work < MOST_WORK {
            let mut builder = Builder {
                settings: self,
                stamps: &stamps,
                plan: Plan::new(size),
                used: vec![0; stamps.len()],
                loose: Vec::new(),
                work: work + size[0] * size[1] / 8,
            };
            if builder.build(attempts, random) {
                return Ok(builder.plan);
            }
            (work, best) = (builder.work, best.max(builder.plan.names.len()));
            attempts += 1;
        }
        let reason = format!(
            "no way to join {} rooms was found in {attempts} attempts: the best had {best}",
            self.rooms
        );
        Err((
            reason,
            "raise `size`, lower `rooms`, or give the templates more doors",
        ))
    }

    /// Refuses what no search could find.
    fn rule_out(&self, size: [usize; 2], stamps: &[Vec<Stamp>]) -> Result<(), Refusal> {
        let (rooms, [width, height]) = (self.rooms, size);
        let (mut least, mut most) = (0, 0);
        for ((name, template), stamps) in self.templates.iter().zip(stamps) {
            let starts = self
                .start
                .as_ref()
                .is_some_and(|start| start.value == *name);
            if stamps.is_empty() {
                let reason = format!("`{name}` is larger than the grid of {width} by {height}");
                return Err((reason, "raise `size`, or draw it smaller"));
            }
            if starts && template.most == 0 {
                return Err((
                    format!("`{name}` is the start, but its `most` is 0"),
                    "raise it",
                ));
            }
            least += template.least.max(starts.into());
            most += template.most;
        }
        if !(least..=most).contains(&rooms) {
            let reason = format!("the templates allow from {least} to {most} rooms, not {rooms}");
            return Err((
                reason,
                "change `rooms`, or the templates' `least` and `most`",
            ));
        }
        let all = || stamps.iter().flatten();
        let floor = |stamp: &Stamp| {
            stamp
                .cells
                .iter()
                .filter(|it| tile(it.1) == Tile::Floor)
                .count()
        };
        let needed = all().map(floor).min().unwrap_or(0) * rooms as usize;
        if needed > (width - 2) * (height - 2) {
            let reason = format!(
                "{rooms} rooms need {needed} cells of floor, more than a grid of {width} by {height} has"
            );
            return Err((reason, "raise `size`, or lower `rooms`"));
        }
        let has = |side: usize| all().any(|stamp| stamp.doors.iter().any(|door| door.1 == side));
        if rooms > 1 && !(0..4).any(|side| has(side) && has(side ^ 1)) {
            let reason = "no two doors face each other".into();
            return Err((
                reason,
                "add a door on an opposite wall, or set `\"rotate\": true`",
            ));
        }
        Ok(())
    }
}

impl Builder<'_> {
    fn build(&mut self, attempt: usize, random: &mut Random) -> bool {
        let settings = self.settings;
        let named = (settings.start.as_ref()).map(|name| names::index(&settings.templates, name));
        let first = named.unwrap_or_else(|| self.candidates(random)[0]);
        let stamps = &self.stamps[first];
        let stamp = &stamps[random.between(0, stamps.len() - 1)];
        // The middle suits most levels. A chain that runs one way needs a start near an edge.
        let corner = [0, 1].map(|axis| match self.plan.size[axis] - stamp.size[axis] {
            space if attempt < 3 => space / 2,
            space => random
                .between(0, space + space / 2)
                .saturating_sub(space / 4)
                .min(space),
        });
        self.place(first, stamp, corner);
        let mut blocked = Vec::new();
        while self.plan.names.len() < settings.rooms as usize {
            if self.loose.is_empty() || self.work > MOST_WORK {
                return false;
            }
            let door = self
                .loose
                .swap_remove(random.between(0, self.loose.len() - 1));
            if !self.attach(door, random) {
                blocked.push(door);
            }
        }
        for (cell, _) in blocked.iter().chain(&self.loose) {
            let at = self.plan.index(*cell);
            let floors = |at| {
                self.plan
                    .beside(at)
                    .map(|side| self.plan.tiles[side].is_open())
            };
            if !self.plan.is_inner(at) || floors(at).iter().filter(|open| **open).count() < 2 {
                self.plan.tiles[at] = Tile::Wall;
            }
        }
        true
    }

    /// The templates that may come next, shuffled by weight.
    fn candidates(&self, random: &mut Random) -> Vec<usize> {
        let templates = &self.settings.templates;
        let owed = |at: usize| templates[at].least.saturating_sub(self.used[at]);
        let left = self.settings.rooms - self.plan.names.len() as u32;
        let only_owed = (0..templates.len()).map(owed).sum::<u32>() >= left;
        let mut drawn: Vec<_> = (0..templates.len())
            .filter(|&at| self.used[at] < templates[at].most && (!only_owed || owed(at) > 0))
            .map(|at| (-libm::log(random.share()) / templates[at].weight, at))
            .collect();
        drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        drawn.into_iter().map(|(_, at)| at).collect()
    }

    fn attach(&mut self, (cell, side): (Cell, usize), random: &mut Random) -> bool {
        let last = self.plan.names.len() + 1 == self.settings.rooms as usize;
        for template in self.candidates(random) {
            let mut ways = Vec::new();
            for stamp in &self.stamps[template] {
                // A dead end on the only loose door would stop the level short.
                if stamp.doors.len() > 1 || last || !self.loose.is_empty() {
                    let facing = stamp.doors.iter().filter(|door| door.1 == side ^ 1);
                    ways.extend(facing.map(|door| (stamp, door.0)));
                }
            }
            while !ways.is_empty() {
                let (stamp, door) = ways.swap_remove(random.between(0, ways.len() - 1));
                self.work += stamp.cells.len();
                if let [Some(x), Some(y)] = [0, 1].map(|axis| cell[axis].checked_sub(door[axis]))
                    && self.fits(stamp, [x, y])
                {
                    self.place(template, stamp, [x, y]);
                    return true;
                }
            }
        }
        false
    }

    /// Rooms may share walls and doors, but never floor.
    fn fits(&self, stamp: &Stamp, [left, top]: Cell) -> bool {
        let plan = &self.plan;
        let clear = |&([x, y], sign): &(Cell, char)| {
            let there = plan.tiles[plan.index([left + x, top + y])];
            there == Tile::Rock || (there != Tile::Floor && tile(sign) != Tile::Floor)
        };
        left + stamp.size[0] <= plan.size[0]
            && top + stamp.size[1] <= plan.size[1]
            && stamp.cells.iter().all(clear)
    }

    fn place(&mut self, template: usize, stamp: &Stamp, [left, top]: Cell) {
        let plan = &mut self.plan;
        for &([x, y], sign) in &stamp.cells {
            let cell = [left + x, top + y];
            let at = plan.index(cell);
            plan.tiles[at] = match (plan.tiles[at], tile(sign)) {
                (Tile::Wall, Tile::Door) => Tile::Wall,
                (_, new) => new,
            };
            if plan.tiles[at] == Tile::Floor {
                plan.owners[at] = Some(plan.names.len());
                plan.markers.extend((sign != '.').then_some((sign, cell)));
            }
        }
        let doors = stamp.doors.iter();
        (self.loose).extend(doors.map(|&([x, y], side)| ([left + x, top + y], side)));
        self.loose.retain(|&(cell, side)| {
            let at = plan.index(cell);
            let met = plan.is_inner(at) && plan.tiles[plan.beside(at)[side ^ 1]] == Tile::Floor;
            plan.tiles[at] == Tile::Door && !met
        });
        plan.names
            .push(self.settings.templates.keys()[template].to_string());
        self.used[template] += 1;
    }
}
