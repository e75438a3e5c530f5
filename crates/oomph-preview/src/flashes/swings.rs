//! Finds transitions: first in each cell of the picture, and then in enough cells at once.

use super::{INSTANT_S, Kind};

/// The share of the screen that must change.
const AREA: f64 = 0.25;
/// Cells change together if they do so within this time. A fade takes dark and bright cells past the
/// threshold on different frames, while a small thing that moves must not add up to a large area.
const TOGETHER_S: f64 = 0.2;
/// A cell that has not turned for this long is at rest.
const REST_S: f64 = 0.5;

impl Kind {
    fn level(self, [r, g, b]: [f32; 3]) -> f32 {
        match self {
            Self::Luminance => 0.2126 * r + 0.7152 * g + 0.0722 * b,
            Self::Red if r >= 0.8 * (r + g + b) => (r - g - b) * 320.0,
            Self::Red => 0.0,
        }
    }

    fn is_transition(self, low: f32, high: f32) -> bool {
        match self {
            Self::Luminance => high - low >= 0.1 && low < 0.8,
            Self::Red => high - low > 20.0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Up,
    Down,
}

#[derive(Clone, Copy)]
struct Cell {
    /// The extremes since it last turned. A change is measured from these, so that it may be gradual.
    low: f32,
    high: f32,
    way: Option<Way>,
    /// When it last went further that way.
    moved_s: f64,
    /// When it last turned, and when before that.
    turned_s: [Option<f64>; 2],
    /// Whether it turned on this frame. Its time cannot tell, since two frames may share one.
    is_turning: bool,
    /// Whether this swing has been part of a transition of the screen, or can be no part of one.
    counted: bool,
}

impl Cell {
    fn step(&mut self, kind: Kind, level: f32, now_s: f64) {
        let turn = if self.way != Some(Way::Up) && kind.is_transition(self.low, level) {
            Some(Way::Up)
        } else if self.way != Some(Way::Down) && kind.is_transition(level, self.high) {
            Some(Way::Down)
        } else {
            None
        };
        let further = match self.way {
            Some(Way::Up) => level > self.high,
            Some(Way::Down) => level < self.low,
            None => false,
        };
        self.is_turning = turn.is_some();
        if self.is_turning {
            (self.way, self.low, self.high, self.counted) = (turn, level, level, false);
            self.turned_s = [Some(now_s), self.turned_s[0]];
        }
        if self.is_turning || further {
            self.moved_s = now_s;
        }
        (self.low, self.high) = (self.low.min(level), self.high.max(level));
    }
}

pub(super) struct Swings {
    kind: Kind,
    cells: Vec<Cell>,
    last: Option<Way>,
}

impl Swings {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            cells: Vec::new(),
            last: None,
        }
    }

    /// Whether the screen makes a transition on this frame, opposite to its last.
    pub fn step(&mut self, colors: &[[f32; 3]], now_s: f64) -> bool {
        let unseen = Cell {
            low: f32::INFINITY,
            high: f32::NEG_INFINITY,
            way: None,
            moved_s: 0.0,
            turned_s: [None; 2],
            is_turning: false,
            counted: false,
        };
        self.cells.resize(colors.len(), unseen);
        let mut turning = [0_usize; 2];
        for (cell, color) in self.cells.iter_mut().zip(colors) {
            cell.step(self.kind, self.kind.level(*color), now_s);
            if let Some(way) = cell.way.filter(|_| cell.is_turning) {
                turning[way as usize] += 1;
            }
        }
        let mut areas = [0_usize; 2];
        for cell in &mut self.cells {
            let Some(way) = cell.way.map(|way| way as usize) else {
                continue;
            };
            // Cells that leave their rest while as many turn the other way are the edge of a thing that
            // moves. Otherwise one wipe would count as a flash for each quarter that it crosses.
            let from_rest = cell.turned_s[1].is_none_or(|then| now_s - then > REST_S + INSTANT_S);
            cell.counted |= cell.is_turning && from_rest && 2 * turning[1 - way] > turning[way];
            let is_moving = now_s - cell.moved_s < TOGETHER_S - INSTANT_S;
            areas[way] += usize::from(!cell.counted && is_moving);
        }
        let before = self.last;
        for way in [Way::Up, Way::Down] {
            if areas[way as usize] as f64 >= AREA * colors.len() as f64 {
                for cell in &mut self.cells {
                    cell.counted |= cell.way == Some(way);
                }
                if before != Some(way) {
                    self.last = Some(way);
                }
            }
        }
        self.last != before
    }
}
