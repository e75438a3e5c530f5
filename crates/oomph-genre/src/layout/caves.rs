//! Caves, by a cellular automaton.

use std::cmp::Reverse;

use oomph_format::declare;
use petgraph::unionfind::UnionFind;

use super::plan::{Plan, Random};
use super::{Refusal, Tile};

const ATTEMPTS: usize = 8;

declare! {
    /// Caves grown by a cellular automaton, with tunnels between those that grew apart.
    pub(crate) struct Caves {
        /// The share of cells that start as rock.
        rock: f64 = 0.47, limits(0.0, 1.0), good(0.42, 0.52);
        /// How many times each cell becomes what most of its neighbours are.
        smoothing: u32 = 4, limits(0.0, 20.0);
        /// Pockets with fewer cells than this are filled in.
        smallest: u32 = 12, limits(1.0, 262_144.0);
        /// The least walk between the middles of two chambers, which are the rooms of a cave.
        spacing: u32 = 16, limits(4.0, 1024.0);
    }
}

impl Caves {
    pub(super) fn plan(&self, size: [usize; 2], random: &mut Random) -> Result<Plan, Refusal> {
        let mut largest = 0;
        for _ in 0..ATTEMPTS {
            let mut plan = self.grow(size, random);
            let mut caves = plan.regions(Tile::is_open);
            largest = caves.iter().map(Vec::len).fold(largest, usize::max);
            let pockets = caves.extract_if(.., |cave| cave.len() < self.smallest as usize);
            for at in pockets.flatten() {
                plan.tiles[at] = Tile::Rock;
            }
            if !caves.is_empty() {
                tunnel(&mut plan, &caves);
                self.divide(&mut plan);
                return Ok(plan);
            }
        }
        let reason = format!(
            "no cave of {} cells grew in {ATTEMPTS} attempts: the largest had {largest}",
            self.smallest
        );
        Err((reason, "lower `rock` or `smallest`, or raise `size`"))
    }

    fn grow(&self, size: [usize; 2], random: &mut Random) -> Plan {
        let mut plan = Plan::new(size);
        for at in plan.inner() {
            if random.share() > self.rock {
                plan.tiles[at] = Tile::Floor;
            }
        }
        for _ in 0..self.smoothing {
            let before = plan.tiles.clone();
            for at in plan.inner() {
                let open = plan.block(at).filter(|&near| before[near] == Tile::Floor);
                plan.tiles[at] = if open.count() >= 5 {
                    Tile::Floor
                } else {
                    Tile::Rock
                };
            }
        }
        plan
    }

    /// Centres chambers on the widest places, and gives each floor cell to the nearest.
    fn divide(&self, plan: &mut Plan) {
        let is_floor = |at: usize| plan.tiles[at] == Tile::Floor;
        let mut floor: Vec<_> = plan.inner().filter(|&at| is_floor(at)).collect();
        let mut depth = vec![usize::MAX; plan.tiles.len()];
        let mut shore = floor.clone();
        shore.retain(|&at| !plan.beside(at).into_iter().all(is_floor));
        shore.iter().for_each(|&at| depth[at] = 0);
        plan.flood(shore, |from, to| {
            is_floor(to) && closer(&mut depth, from, to)
        });
        floor.sort_by_key(|&at| Reverse(depth[at]));

        let mut walk = vec![usize::MAX; plan.tiles.len()];
        let mut owners = vec![None; plan.tiles.len()];
        let mut chambers = 0;
        for centre in floor {
            // The end of a long crevice makes no chamber, unless no other chamber reaches it.
            let wide = depth[centre] > 1 && walk[centre] >= self.spacing as usize;
            if wide || owners[centre].is_none() {
                (walk[centre], owners[centre]) = (0, Some(chambers));
                plan.flood([centre], |from, to| {
                    let taken = is_floor(to) && closer(&mut walk, from, to);
                    if taken {
                        owners[to] = Some(chambers);
                    }
                    taken
                });
                chambers += 1;
            }
        }
        plan.owners = owners;
        plan.names = vec!["chamber".into(); chambers];
    }
}

/// Lowers the distance of `to`, if the way through `from` is shorter.
fn closer(distance: &mut [usize], from: usize, to: usize) -> bool {
    let shorter = distance[from] + 1 < distance[to];
    if shorter {
        distance[to] = distance[from] + 1;
    }
    shorter
}

/// Joins the caves by the shortest tunnels: each grows through the rock until it meets another.
fn tunnel(plan: &mut Plan, caves: &[Vec<usize>]) {
    #[derive(Clone, Copy)]
    struct Reach {
        cave: usize,
        from: usize,
        length: usize,
    }
    let mut reach = vec![None; plan.tiles.len()];
    for (cave, cells) in caves.iter().enumerate() {
        for &from in cells {
            reach[from] = Some(Reach {
                cave,
                from,
                length: 0,
            });
        }
    }
    let mut meetings = Vec::new();
    plan.flood(caves.iter().flatten().copied(), |from, to| {
        match (reach[from], reach[to]) {
            (Some(Reach { cave, length, .. }), None) => {
                reach[to] = Some(Reach {
                    cave,
                    from,
                    length: length + 1,
                });
                true
            }
            (Some(a), Some(b)) if a.cave != b.cave => {
                meetings.push((a.length + b.length, [a.cave, b.cave], [from, to]));
                false
            }
            _ => false,
        }
    });
    meetings.sort_unstable();
    let mut joined = UnionFind::new(caves.len());
    for (_, [a, b], ends) in meetings {
        if joined.union(a, b) {
            for mut at in ends {
                while let Some(step) = reach[at].filter(|step| step.length > 0) {
                    plan.tiles[at] = Tile::Corridor;
                    at = step.from;
                }
            }
        }
    }
}
