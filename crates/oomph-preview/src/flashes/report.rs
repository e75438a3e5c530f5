//! What a count found, and its wording.

use std::fmt;

use super::{INSTANT_S, MOST_TRANSITIONS, SUSTAINED_S, SUSTAINED_WINDOW_S, WARNING_TRANSITIONS};

/// What every report must be read with.
pub const DISCLAIMER: &str = "This count certifies nothing: footage that passes may still be \
    unsafe for people with photosensitive epilepsy.";
/// An hour of strobing should not fill the terminal.
const MOST_LISTED: usize = 20;

/// What changes in a flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Relative luminance.
    Luminance,
    /// Saturated red.
    Red,
}

/// How bad it is, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Fewer than four transitions in any second.
    Pass,
    /// Four to six transitions in a second.
    Warning,
    /// That rate, for four seconds out of five.
    ExtendedFailure,
    /// More than three flashes in a second.
    Failure,
}

impl Verdict {
    /// Whether a limit is passed.
    pub fn fails(self) -> bool {
        self >= Self::ExtendedFailure
    }

    /// Its name in a report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Warning => "warning",
            Self::ExtendedFailure => "extended failure",
            Self::Failure => "failure",
        }
    }
}

/// A run of frames that do not pass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// What flashes.
    pub kind: Kind,
    /// How bad it is.
    pub verdict: Verdict,
    /// Its first frame, counted from 1.
    pub first: usize,
    /// Its last frame.
    pub last: usize,
    /// When its first frame is shown.
    pub from_s: f64,
    /// When its last frame is shown.
    pub to_s: f64,
    /// The most transitions in a second.
    pub transitions: usize,
}

/// What a count found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How many frames it saw.
    pub frames: usize,
    /// Frames a second, on average if the rate varies.
    pub fps: f64,
    /// Where it does not pass, in order.
    pub stretches: Vec<Stretch>,
    most: [usize; 2],
    pub(super) is_uneven: bool,
    pub(super) is_looped: bool,
}

impl Report {
    pub(super) fn new(fps: f64) -> Self {
        Self {
            frames: 0,
            fps,
            stretches: Vec::new(),
            most: [0; 2],
            is_uneven: false,
            is_looped: false,
        }
    }

    pub(super) fn note(&mut self, kind: Kind, verdict: Verdict, transitions: usize, now_s: f64) {
        let frame = self.frames + 1;
        self.most[kind as usize] = self.most(kind).max(transitions);
        if verdict == Verdict::Pass {
            return;
        }
        // A steady strobe hovers about a limit. That is one stretch, and not one for each flash.
        let mut earlier = self.stretches.iter_mut().rev();
        let alike = earlier.find(|it| (it.kind, it.verdict) == (kind, verdict));
        match alike.filter(|it| frame == it.last + 1 || now_s - it.to_s < 1.0 + INSTANT_S) {
            Some(it) => {
                (it.last, it.to_s) = (frame, now_s);
                it.transitions = it.transitions.max(transitions);
            }
            None => self.stretches.push(Stretch {
                kind,
                verdict,
                first: frame,
                last: frame,
                from_s: now_s,
                to_s: now_s,
                transitions,
            }),
        }
    }

    /// The most transitions of a kind in any second. Two are one flash.
    pub fn most(&self, kind: Kind) -> usize {
        self.most[kind as usize]
    }

    /// The worst of it.
    pub fn verdict(&self) -> Verdict {
        let verdicts = self.stretches.iter().map(|it| it.verdict);
        verdicts.max().unwrap_or(Verdict::Pass)
    }

    /// When the limits are passed, and by how much: a line for each stretch, the worst first.
    pub fn findings(&self) -> Vec<String> {
        self.findings_by(|frame, time_s| format!("{time_s:.2} s (frame {frame})"))
    }

    /// As `findings`, with each frame and its time named by `clock`.
    pub(crate) fn findings_by(&self, clock: impl Fn(usize, f64) -> String) -> Vec<String> {
        let inside_worse = |it: &Stretch| {
            let mut worse = self.stretches.iter().filter(|other| other.verdict.fails());
            worse.any(|other| other.kind == it.kind && (it.first..=it.last).contains(&other.first))
        };
        let stretches = self.stretches.iter();
        let mut shown: Vec<_> = stretches
            .filter(|it| it.verdict.fails() || !inside_worse(it))
            .collect();
        shown.sort_by_key(|it| std::cmp::Reverse(it.verdict));
        let listed = shown.iter().take(MOST_LISTED);
        let mut lines: Vec<_> = listed.map(|it| Self::describe(it, &clock)).collect();
        if shown.len() > MOST_LISTED {
            lines.push(format!("and {} more", shown.len() - MOST_LISTED));
        }
        lines
    }

    fn describe(stretch: &Stretch, clock: impl Fn(usize, f64) -> String) -> String {
        let (from, to) = (
            clock(stretch.first, stretch.from_s),
            clock(stretch.last, stretch.to_s),
        );
        let transitions = stretch.transitions;
        let kind = match stretch.kind {
            Kind::Luminance => "luminance",
            Kind::Red => "red",
        };
        let limit = match stretch.verdict {
            Verdict::Failure => format!(
                "{} over the limit of {MOST_TRANSITIONS}",
                transitions - MOST_TRANSITIONS
            ),
            Verdict::ExtendedFailure => format!(
                "and {WARNING_TRANSITIONS} or more for {SUSTAINED_S} s out of {SUSTAINED_WINDOW_S}"
            ),
            _ => format!("a rate that fails if it lasts {SUSTAINED_S} s"),
        };
        format!(
            "{} from {from} to {to}: \
             {transitions} {kind} transitions in a second ({} flashes), {limit}",
            stretch.verdict.name(),
            transitions as f64 / 2.0,
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([luminance, red], frames) = (self.most, self.frames);
        let (verdict, fps) = (self.verdict().name(), (self.fps * 100.0).round() / 100.0);
        let uneven = if self.is_uneven { " on average" } else { "" };
        let looped = if self.is_looped { ", as it loops" } else { "" };
        writeln!(
            f,
            "Verdict: {verdict} ({frames} frames at {fps} a second{uneven}{looped})"
        )?;
        writeln!(
            f,
            "Most transitions in a second: {luminance} of luminance, {red} of red. Two are one flash."
        )?;
        for finding in self.findings() {
            writeln!(f, "  {finding}")?;
        }
        f.write_str(DISCLAIMER)
    }
}
