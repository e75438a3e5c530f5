//! Counts luminance and red flashes, by the thresholds of WCAG 2.3.1 and ITU-R BT.1702.
//!
//! It helps to find flashes. It certifies nothing.

mod footage;
mod report;
mod swings;

use std::array::from_fn;
use std::collections::VecDeque;
use std::sync::LazyLock;

pub use self::footage::count;
pub use self::report::{DISCLAIMER, Kind, Report, Stretch, Verdict};
use self::swings::Swings;

/// Every picture is averaged down to this many cells across and down.
const GRID: [usize; 2] = [160, 90];
/// More transitions than this in a second are more than three flashes.
const MOST_TRANSITIONS: usize = 6;
/// From this many transitions in a second, it warns.
const WARNING_TRANSITIONS: usize = 4;
/// That rate fails once it has lasted `SUSTAINED_S` of the last `SUSTAINED_WINDOW_S`.
const SUSTAINED_S: f64 = 4.0;
const SUSTAINED_WINDOW_S: f64 = 5.0;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    })
});

/// Takes footage a frame at a time.
pub struct Counter {
    tallies: [Tally; 2],
    cells: Vec<[f32; 3]>,
    report: Report,
}

struct Tally {
    kind: Kind,
    swings: Swings,
    /// The frames of the last second that had a transition.
    transitions: VecDeque<usize>,
    /// The frames of the last five seconds that were at the rate that warns.
    warned: VecDeque<usize>,
}

impl Counter {
    /// A counter for footage of this many frames a second.
    pub fn new(fps: f64) -> Self {
        Self {
            tallies: [Kind::Luminance, Kind::Red].map(|kind| Tally {
                kind,
                swings: Swings::new(kind, fps),
                transitions: VecDeque::new(),
                warned: VecDeque::new(),
            }),
            cells: Vec::new(),
            report: Report::new(fps),
        }
    }

    /// Takes the next frame: rows of sRGB pixels, four bytes each, the last of which is ignored.
    ///
    /// # Panics
    /// If there is not one whole row.
    pub fn add(&mut self, rgba: &[u8], width: usize) {
        self.average(rgba.as_chunks().0, width);
        let (frame, fps) = (self.report.frames, self.report.fps);
        for tally in &mut self.tallies {
            if tally.swings.step(&self.cells, frame) {
                tally.transitions.push_back(frame);
            }
            let age_s = |then: &usize| (frame - then) as f64 / fps;
            tally.transitions.retain(|then| age_s(then) < 1.0);
            let transitions = tally.transitions.len();
            if transitions >= WARNING_TRANSITIONS {
                tally.warned.push_back(frame);
            }
            tally.warned.retain(|then| age_s(then) < SUSTAINED_WINDOW_S);
            let sustained = tally.warned.len() as f64 / fps >= SUSTAINED_S;
            let verdict = match transitions {
                ..WARNING_TRANSITIONS => Verdict::Pass,
                _ if transitions > MOST_TRANSITIONS => Verdict::Failure,
                _ if sustained => Verdict::ExtendedFailure,
                _ => Verdict::Warning,
            };
            self.report.note(tally.kind, verdict, transitions);
        }
        self.report.frames += 1;
    }

    /// What it found.
    pub fn finish(self) -> Report {
        self.report
    }

    fn average(&mut self, pixels: &[[u8; 4]], width: usize) {
        let (height, linear) = (pixels.len() / width, &*LINEAR);
        let span = |cell: usize, cells: usize, length: usize| {
            let start = cell * length / cells;
            start..((cell + 1) * length / cells).max(start + 1)
        };
        self.cells.clear();
        for rows in (0..GRID[1]).map(|row| span(row, GRID[1], height)) {
            for columns in (0..GRID[0]).map(|column| span(column, GRID[0], width)) {
                let mut sum = [0_u32; 4];
                for y in rows.clone() {
                    for pixel in &pixels[y * width..][columns.clone()] {
                        sum = from_fn(|part| sum[part] + u32::from(pixel[part]));
                    }
                }
                let area = (rows.len() * columns.len()) as u32;
                self.cells
                    .push(from_fn(|part| linear[(sum[part] / area) as usize]));
            }
        }
    }
}
