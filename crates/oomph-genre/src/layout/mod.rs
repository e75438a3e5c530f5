//! Level layouts: rooms and corridors, caves, and templates joined at their doors.
//!
//! Every floor cell of every layout can be walked to from every other.
//!
//! ```
//! use oomph_genre::{Design, Source};
//!
//! let text = r#"{ "kind": "layout", "generator": { "type": "rooms", "rooms": 9 } }"#;
//! let design = Design::load(Source::new("crypt.jsonc", text)).unwrap();
//! let layout = design.layouts().unwrap().generate(Some(7)).unwrap();
//! assert_eq!(layout.rooms.len(), 9);
//! assert!(layout.tile(layout.rooms[0].centre).is_open());
//! ```

mod caves;
mod figure;
mod partition;
mod plan;
mod template;
mod templates;

use oomph_format::{Diagnostic, Placed, Severity, declare, tagged};

use crate::Report;
use crate::draw::Figure;
use crate::report::counted;

/// A column and a row, counted from the top left.
pub type Cell = [usize; 2];

declare! {
    /// A generator of connected levels on a grid.
    pub(crate) struct Spec {
        /// The columns and rows of the grid, outer walls included.
        size: [u32; 2] = [64, 40], limits(3.0, 512.0);
        /// The seed, unless the game gives another.
        seed: u32 = 0;
        /// How the level is made.
        generator: Placed<Method>;
    }
}

tagged! {
    pub(crate) enum Method by "type" {
        Rooms(partition::Rooms) = "rooms",
        Caves(caves::Caves) = "caves",
        Templates(templates::Templates) = "templates",
    }
}

/// What one cell holds. Its number never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Solid, and out of sight.
    Rock = 0,
    /// Solid, and next to an open cell.
    Wall = 1,
    /// The floor of a room.
    Floor = 2,
    /// A passage between rooms.
    Corridor = 3,
    /// A gap in a wall at the edge of a room.
    Door = 4,
}

impl Tile {
    /// Whether it can be walked on.
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Rock | Self::Wall)
    }
}

/// A room, or a chamber of a cave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Its template's name, or else `room` or `chamber`.
    pub name: String,
    /// The top left of the box around its floor.
    pub position: Cell,
    /// The columns and rows of that box.
    pub size: [usize; 2],
    /// Its floor cell that is nearest to the middle of that box.
    pub centre: Cell,
}

/// One generated level: a grid, and a graph of its rooms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The columns and rows of the grid.
    pub size: [usize; 2],
    /// Every cell, row by row.
    pub tiles: Vec<Tile>,
    /// The rooms.
    pub rooms: Vec<Room>,
    /// Each pair of rooms with a way between them that passes no third, the lower index first.
    pub links: Vec<[usize; 2]>,
    /// The letters and signs that templates put on their floors.
    pub markers: Vec<(char, Cell)>,
    owners: Vec<Option<usize>>,
}

impl Layout {
    /// What a cell holds. All outside the grid is rock.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.index(cell).map_or(Tile::Rock, |at| self.tiles[at])
    }

    /// The index of the room whose floor this cell is.
    pub fn room_at(&self, cell: Cell) -> Option<usize> {
        self.owners[self.index(cell)?]
    }

    fn index(&self, [x, y]: Cell) -> Option<usize> {
        (x < self.size[0] && y < self.size[1]).then(|| y * self.size[0] + x)
    }
}

/// Makes the levels of one design, from [`Design::layouts`](crate::Design::layouts).
#[derive(Clone, Debug)]
pub struct Generator(pub(crate) Spec);

/// Why a level cannot be made, and what to change.
type Refusal = (String, &'static str);

impl Generator {
    /// Makes the level for this seed, or else for the design's.
    ///
    /// # Errors
    /// The request cannot be met. The diagnostic gives the reason.
    pub fn generate(&self, seed: Option<u64>) -> Result<Layout, Diagnostic> {
        let Spec {
            size, generator, ..
        } = &self.0;
        let size = size.map(|side| side as usize);
        let mut random = plan::Random::new(seed.unwrap_or(self.0.seed.into()));
        let plan = match &generator.value {
            Method::Rooms(rooms) => rooms.plan(size, &mut random),
            Method::Caves(caves) => caves.plan(size, &mut random),
            Method::Templates(templates) => templates.plan(size, &mut random),
        };
        plan.map(plan::Plan::finish).map_err(|(reason, fix)| {
            let place = generator.place.clone();
            Diagnostic::new(Severity::Error, "impossible-layout", place, reason, fix)
        })
    }
}

pub(crate) fn study(spec: &Spec, report: &mut Report, draw: bool) -> Option<Figure> {
    const OTHER_SEEDS: u64 = 15;
    let generator = Generator(spec.clone());
    let layout = match generator.generate(None) {
        Ok(layout) => layout,
        Err(refusal) => {
            report.say("No level can be made.");
            report.findings.push(refusal);
            return None;
        }
    };
    let open = layout.tiles.iter().filter(|tile| tile.is_open()).count();
    report.say(format!(
        "Seed {} gives {} and {}. {}% of the {} by {} grid is open.",
        spec.seed,
        counted(layout.rooms.len(), "room"),
        counted(layout.links.len(), "link"),
        100 * open / layout.tiles.len(),
        layout.size[0],
        layout.size[1],
    ));
    let mut others = Vec::new();
    for seed in (1..=OTHER_SEEDS).map(|more| u64::from(spec.seed) + more) {
        match generator.generate(Some(seed)) {
            Ok(other) => others.push((seed, other)),
            Err(refusal) => {
                let message = format!("seed {seed} is refused: {}", refusal.message);
                report.warn("unreliable-layout", &refusal.place, message, &refusal.fix);
                break;
            }
        }
    }
    if others.len() as u64 == OTHER_SEEDS {
        report.say(format!("The next {OTHER_SEEDS} seeds give a level too."));
    }
    draw.then(|| figure::draw(&layout, &others))
}
