//! What the three generators share. They dig; the walls and the room graph follow from that.

use std::collections::{BTreeSet, VecDeque};

use super::{Cell, Layout, Room, Tile};

/// Random numbers that do not depend on the width of `usize`.
pub(super) struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// From `least` to `most`, both included.
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        self.0.u32(least as u32..=most as u32) as usize
    }

    /// Above 0 and below 1.
    pub fn share(&mut self) -> f64 {
        (f64::from(self.0.u32(..)) + 0.5) / (f64::from(u32::MAX) + 1.0)
    }
}

/// A level as it is dug. Cells are indices, row by row.
pub(super) struct Plan {
    pub size: [usize; 2],
    pub tiles: Vec<Tile>,
    /// The room of each floor cell.
    pub owners: Vec<Option<usize>>,
    pub names: Vec<String>,
    pub markers: Vec<(char, Cell)>,
}

impl Plan {
    pub fn new(size: [usize; 2]) -> Self {
        Self {
            size,
            tiles: vec![Tile::Rock; size[0] * size[1]],
            owners: vec![None; size[0] * size[1]],
            names: Vec::new(),
            markers: Vec::new(),
        }
    }

    pub fn index(&self, [x, y]: Cell) -> usize {
        y * self.size[0] + x
    }

    pub fn cell(&self, at: usize) -> Cell {
        [at % self.size[0], at / self.size[0]]
    }

    /// Every cell but those on the edge, which are never open.
    pub fn inner(&self) -> impl Iterator<Item = usize> + use<> {
        let [width, height] = self.size;
        (1..height - 1).flat_map(move |y| y * width + 1..(y + 1) * width - 1)
    }

    pub fn is_inner(&self, at: usize) -> bool {
        let [x, y] = self.cell(at);
        x > 0 && y > 0 && x + 1 < self.size[0] && y + 1 < self.size[1]
    }

    /// Left of, right of, above and below an inner cell.
    pub fn beside(&self, at: usize) -> [usize; 4] {
        [at - 1, at + 1, at - self.size[0], at + self.size[0]]
    }

    /// An inner cell, and the eight around it.
    pub fn block(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let width = self.size[0];
        [at - width, at, at + width]
            .into_iter()
            .flat_map(|middle| middle - 1..=middle + 1)
    }

    /// Spreads from `starts`, nearest first. `enter(from, to)` says whether to go on from `to`,
    /// which it must do at most once for each cell.
    pub fn flood(
        &self,
        starts: impl IntoIterator<Item = usize>,
        mut enter: impl FnMut(usize, usize) -> bool,
    ) {
        let mut queue: VecDeque<_> = starts.into_iter().collect();
        while let Some(from) = queue.pop_front() {
            let next = self.beside(from).into_iter();
            queue.extend(next.filter(|&to| self.is_inner(to) && enter(from, to)));
        }
    }

    /// The groups of joined cells among those that are `wanted`.
    pub fn regions(&self, wanted: impl Fn(Tile) -> bool) -> Vec<Vec<usize>> {
        let mut left: Vec<bool> = self.tiles.iter().map(|&tile| wanted(tile)).collect();
        let mut regions = Vec::new();
        for start in self.inner() {
            if std::mem::take(&mut left[start]) {
                let mut region = vec![start];
                self.flood([start], |_, to| {
                    let fresh = std::mem::take(&mut left[to]);
                    region.extend(fresh.then_some(to));
                    fresh
                });
                regions.push(region);
            }
        }
        regions
    }

    pub fn finish(mut self) -> Layout {
        for at in self.inner() {
            if self.tiles[at].is_open() {
                for near in self.block(at) {
                    if self.tiles[near] == Tile::Rock {
                        self.tiles[near] = Tile::Wall;
                    }
                }
            }
        }
        Layout {
            rooms: self.rooms(),
            links: self.links(),
            size: self.size,
            tiles: self.tiles,
            markers: self.markers,
            owners: self.owners,
        }
    }

    fn rooms(&self) -> Vec<Room> {
        let mut floors = vec![Vec::new(); self.names.len()];
        for at in self.inner() {
            if let Some(room) = self.owners[at] {
                floors[room].push(self.cell(at));
            }
        }
        let room = |(name, floor): (&String, &Vec<Cell>)| {
            let along = |axis: usize| floor.iter().map(move |cell| cell[axis]);
            let low = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
            let high = [0, 1].map(|axis| along(axis).max().unwrap_or(0));
            let off = |cell: &Cell, axis: usize| (2 * cell[axis]).abs_diff(low[axis] + high[axis]);
            let centre = floor
                .iter()
                .min_by_key(|it| off(it, 0).pow(2) + off(it, 1).pow(2));
            Room {
                name: name.clone(),
                position: low,
                size: [0, 1].map(|axis| high[axis] - low[axis] + 1),
                centre: centre.copied().unwrap_or(low),
            }
        };
        self.names.iter().zip(&floors).map(room).collect()
    }

    /// Read from the grid, so that the graph cannot disagree with it.
    fn links(&self) -> Vec<[usize; 2]> {
        let mut links = BTreeSet::new();
        for at in self.inner() {
            for next in self.beside(at) {
                if let (Some(a), Some(b)) = (self.owners[at], self.owners[next])
                    && a < b
                {
                    links.insert([a, b]);
                }
            }
        }
        for passage in self.regions(|tile| matches!(tile, Tile::Corridor | Tile::Door)) {
            let sides = passage.iter().flat_map(|&at| self.beside(at));
            let rooms: BTreeSet<usize> = sides.filter_map(|at| self.owners[at]).collect();
            for &a in &rooms {
                links.extend(rooms.range(a + 1..).map(|&b| [a, b]));
            }
        }
        links.into_iter().collect()
    }
}
