//! Counts luminance and red flashes, by the thresholds of WCAG 2.3.1 and ITU-R BT.1702.
//!
//! It helps to find flashes. It certifies nothing.

mod animation;
mod ffmpeg;
mod footage;
mod hdr;
mod images;
mod probe;
mod report;
mod swings;

use std::array::from_fn;
use std::collections::VecDeque;
use std::ops::Range;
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
/// Times this close are the same, so that rounding cannot tip a count that is just at a limit.
const INSTANT_S: f64 = 1e-5;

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
    /// When each transition of the last second was.
    transitions: VecDeque<f64>,
    /// The parts of the last five seconds that were at the rate that warns.
    warned: VecDeque<Range<f64>>,
}

impl Tally {
    fn step(&mut self, cells: &[[f32; 3]], shown_s: &Range<f64>) -> Verdict {
        let now_s = shown_s.start;
        if self.swings.step(cells, now_s) {
            self.transitions.push_back(now_s);
        }
        self.transitions
            .retain(|then| now_s - then < 1.0 - INSTANT_S);
        let Some(oldest_s) = self.transitions.iter().nth_back(WARNING_TRANSITIONS - 1) else {
            return Verdict::Pass;
        };
        // The rate may lapse while a long frame is still on the screen.
        let until_s = shown_s.end.min(oldest_s + 1.0);
        let from_s = until_s - SUSTAINED_WINDOW_S;
        self.warned.push_back(now_s..until_s);
        self.warned.retain(|part| part.end > from_s);
        let lengths = self.warned.iter().map(|it| it.end - it.start.max(from_s));
        if self.transitions.len() > MOST_TRANSITIONS {
            Verdict::Failure
        } else if lengths.sum::<f64>() > SUSTAINED_S - INSTANT_S {
            Verdict::ExtendedFailure
        } else {
            Verdict::Warning
        }
    }
}

impl Counter {
    /// A counter for footage of this many frames a second.
    pub fn new(fps: f64) -> Self {
        Self {
            tallies: [Kind::Luminance, Kind::Red].map(|kind| Tally {
                kind,
                swings: Swings::new(kind),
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
        let (frame, fps) = (self.report.frames as f64, self.report.fps);
        self.add_at(rgba, width, frame / fps..(frame + 1.0) / fps);
    }

    /// As `add`, for a frame that has its own time on the screen.
    fn add_at(&mut self, rgba: &[u8], width: usize, shown_s: Range<f64>) {
        self.average(rgba.as_chunks().0, width);
        for tally in &mut self.tallies {
            let verdict = tally.step(&self.cells, &shown_s);
            let transitions = tally.transitions.len();
            self.report
                .note(tally.kind, verdict, transitions, shown_s.start);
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
