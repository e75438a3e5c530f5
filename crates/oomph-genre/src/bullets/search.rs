//! The search for a path that survives.
//!
//! It follows every place where the player can be, tick by tick, on a grid. Bullets are widened
//! just enough to cover what happens between ticks, so a path that it finds is a real one.

use super::Spec;
use super::grid::{Grid, STRIDE};
use super::shots::{self, Flight, Point, between, length};

/// The memory of one search, in words of 8 bytes.
const MOST_WORDS: f64 = 24e6;
/// The rows of bullets that one search may draw into its grids.
const MOST_ROWS: f64 = 60e6;
/// A lane that is this much wider than the hitbox, on each side, is not measured more closely.
const AMPLE: f64 = 32.0;

pub(super) struct Search {
    pub flights: Vec<Flight>,
    /// The distance between grid points.
    pub cell: f64,
    pub tick_s: f64,
    pub ticks: usize,
    /// Where the grid's first point is. The player starts exactly on a point.
    pub corner: Point,
    pub start: [usize; 2],
    size: [usize; 2],
    speed: f64,
}

/// The tightest place on the roomiest path.
pub(super) struct Lane {
    /// The radius of the largest hitbox that survives.
    pub radius: f64,
    /// The tick that stops a larger one. `None` if the lane is ample.
    pub tick: Option<usize>,
}

impl Search {
    /// `None` if the pattern is too much to search.
    pub fn new(spec: &Spec) -> Option<Self> {
        let target = spec.player.aimed_at.unwrap_or(spec.start());
        let shots = shots::schedule(spec, spec.seed.into());
        let flights: Vec<_> = shots.iter().map(|shot| shot.fire(spec, target)).collect();
        let smallest = flights.iter().map(|it| it.radius).fold(f64::MAX, f64::min);
        let reach = spec.player.hitbox + smallest;
        let end_s = flights.iter().map(|it| it.gone_s).fold(0.0, f64::max);
        // The finest grid that fits the limits. A coarser one than these would hide real lanes.
        [7.0, 5.0, 3.5, 2.5].into_iter().find_map(|points| {
            let cell = reach / points;
            let tick_s = STRIDE as f64 * cell / spec.player.speed;
            let start = spec.start().map(|at| (at / cell) as usize);
            let corner = [0, 1].map(|axis| spec.start()[axis] - start[axis] as f64 * cell);
            let beyond = |axis: usize| ((spec.arena[axis] - spec.start()[axis]) / cell) as usize;
            let size = [0, 1].map(|axis| start[axis] + beyond(axis) + 1);
            let ticks = (end_s / tick_s).ceil();
            let rows = flights.iter().map(|it| {
                let height = 2.0 * (it.radius + spec.player.hitbox) / cell;
                let discs = 1.0 + length(it.velocity) / spec.player.speed;
                (it.gone_s - it.fired_s) / tick_s * height * discs
            });
            let words = (size[0].div_ceil(64) * size[1]) as f64 * (ticks + 1.0);
            (words <= MOST_WORDS && rows.sum::<f64>() <= MOST_ROWS).then(|| Self {
                flights: flights.clone(),
                cell,
                tick_s,
                ticks: ticks as usize,
                corner,
                start,
                size,
                speed: spec.player.speed,
            })
        })
    }

    pub fn point(&self, at: [usize; 2]) -> Point {
        [0, 1].map(|axis| self.corner[axis] + at[axis] as f64 * self.cell)
    }

    /// Calls `disc` for each disc, in pixels, that the player's centre must avoid at a tick.
    pub fn dangers(
        &self,
        flight: &Flight,
        tick: usize,
        hitbox: f64,
        mut disc: impl FnMut(Point, f64),
    ) {
        let (time_s, half_s) = (tick as f64 * self.tick_s, self.tick_s / 2.0);
        if time_s + self.tick_s <= flight.fired_s || time_s - self.tick_s >= flight.gone_s {
            return;
        }
        let reach = hitbox + flight.radius;
        // A chord whose two ends are this far from a bullet stays out of its reach.
        let widened = length([reach, (length(flight.velocity) + self.speed) * half_s]);
        // Or: the player stays within half a stride of this point for half a tick either way.
        let swept = reach + self.speed * half_s;
        if widened <= swept {
            return disc(flight.at(time_s), widened);
        }
        let span = [(time_s - half_s).max(flight.fired_s), time_s + half_s];
        if span[0] <= span[1] {
            let travel = length(flight.velocity) * (span[1] - span[0]);
            let gaps = (2.0 * travel / swept).ceil().max(1.0);
            let [from, to] = span.map(|time_s| flight.at(time_s));
            for at in 0..=gaps as usize {
                let radius = length([swept, travel / gaps / 2.0]);
                disc(between(from, to, at as f64 / gaps), radius);
            }
        }
    }

    /// Shows `visit` the places where the player can be at each tick, for as long as there are
    /// any. The error is the first tick with none.
    fn sweep(&self, hitbox: f64, mut visit: impl FnMut(&Grid)) -> Result<(), usize> {
        let mut places = Grid::new(self.size);
        places.insert(self.start);
        let mut waiting = self.flights.iter().peekable();
        let mut flying: Vec<&Flight> = Vec::new();
        for tick in 0..=self.ticks {
            let time_s = tick as f64 * self.tick_s;
            while let Some(flight) = waiting.next_if(|it| it.fired_s < time_s + self.tick_s) {
                flying.push(flight);
            }
            flying.retain(|flight| flight.gone_s > time_s - self.tick_s);
            for flight in &flying {
                self.dangers(flight, tick, hitbox, |[x, y], radius| {
                    let centre = [
                        (x - self.corner[0]) / self.cell,
                        (y - self.corner[1]) / self.cell,
                    ];
                    places.remove_disc(centre, radius / self.cell);
                });
            }
            if places.is_empty() {
                return Err(tick);
            }
            visit(&places);
            places = places.spread();
        }
        Ok(())
    }

    /// The narrowest lane that the player must pass, or else the tick when none is left.
    pub fn lane(&self, hitbox: f64) -> Result<Lane, usize> {
        self.sweep(hitbox, |_| {})?;
        let mut lane = Lane {
            radius: hitbox,
            tick: None,
        };
        let mut too_wide = hitbox + AMPLE;
        match self.sweep(too_wide, |_| {}) {
            Ok(()) => lane.radius = too_wide,
            Err(tick) => lane.tick = Some(tick),
        }
        while too_wide - lane.radius > self.cell / 4.0 {
            let middle = (lane.radius + too_wide) / 2.0;
            match self.sweep(middle, |_| {}) {
                Ok(()) => lane.radius = middle,
                Err(tick) => (too_wide, lane.tick) = (middle, Some(tick)),
            }
        }
        Ok(lane)
    }

    /// The places where the player can be at each tick. It ends early if there are none.
    pub fn reachable(&self, hitbox: f64) -> Vec<Grid> {
        let mut all = Vec::new();
        let _ = self.sweep(hitbox, |places| all.push(places.clone()));
        all
    }

    /// A path through [`safe`] places that moves only when it has to.
    pub fn path(&self, safe: &[Grid]) -> Vec<Point> {
        let stride = STRIDE as isize;
        let mut moves: Vec<[isize; 2]> = (-stride..=stride)
            .flat_map(|x| (-stride..=stride).map(move |y| [x, y]))
            .filter(|[x, y]| x * x + y * y <= stride * stride)
            .collect();
        moves.sort_by_key(|[x, y]| x * x + y * y);
        let mut at = self.start;
        let step = |places: &Grid| {
            let moved = |by: &[isize; 2]| [0, 1].map(|axis| at[axis].wrapping_add_signed(by[axis]));
            at = moves.iter().map(moved).find(|&to| places.contains(to))?;
            Some(self.point(at))
        };
        safe.iter().map_while(step).collect()
    }
}

/// Of the reachable places, those from which the player can last until the final tick given.
pub(super) fn safe(mut reachable: Vec<Grid>) -> Vec<Grid> {
    for tick in (1..reachable.len()).rev() {
        let leads_on = reachable[tick].spread();
        reachable[tick - 1].keep_only(&leads_on);
    }
    reachable
}

#[cfg(test)]
mod tests;
