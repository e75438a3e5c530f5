//! Sound that follows a parameter, the time scale or the beat.

use super::measure::{Measure, NO_CLICK, Part, SILENT, near};
use super::recording::{FRAME, RATE, Recording, decibels, hertz, onset, peak, sharpest};

pub const PARTS: [Part; 6] = [sweep, filter, room, bend, beats, crossfade];
const BEAT: f64 = 0.24 * RATE;

fn sweep(heard: &Recording) -> Vec<Measure> {
    let step = |(nth, value): (usize, f64)| {
        let sound = heard.left("sweep", 20 * nth + 12, 8);
        [
            (
                "dB of a loop that follows a parameter",
                decibels(peak(sound) / 0.5),
                near(24.0 * (value - 1.0), 0.6),
            ),
            ("its hertz", hertz(sound), near(200.0 * (1.0 + value), 0.5)),
        ]
    };
    let corner = sharpest(heard.left("sweep", 0, 90));
    let steps = [0.0, 0.5, 1.0, 0.0].into_iter().enumerate().flat_map(step);
    steps
        .chain([("corner as it starts, moves and stops", corner, NO_CLICK)])
        .collect()
}

/// The game's own tone is at 440 Hz.
fn filter(heard: &Recording) -> Vec<Measure> {
    let level_db =
        |from| decibels(peak(heard.left("filter", from, 2)) / peak(heard.left("filter", 3, 2)));
    vec![
        (
            "dB two octaves above a low-pass",
            level_db(16),
            near(-24.1, 0.3),
        ),
        ("dB at its cutoff", level_db(28), near(-3.0, 0.3)),
        ("dB once it has gone", level_db(66), near(0.0, 0.01)),
        ("dB at a high-pass's cutoff", level_db(80), near(-3.0, 0.3)),
        ("dB two octaves below it", level_db(92), near(-24.1, 0.3)),
        (
            "corner as they come, move and go",
            sharpest(heard.left("filter", 3, 128)),
            NO_CLICK,
        ),
    ]
}

fn room(heard: &Recording) -> Vec<Measure> {
    vec![
        (
            "peak 0.3 s after a sound, in a reverb",
            peak(heard.left("room", 30, 4)),
            0.003..=0.1,
        ),
        (
            "peak once that has stopped",
            peak(heard.left("room", 60, 4)),
            SILENT,
        ),
    ]
}

fn bend(heard: &Recording) -> Vec<Measure> {
    let pitch = |from| hertz(heard.left("bend", from, 6));
    vec![
        (
            "hertz of music before slow motion",
            pitch(4),
            near(200.0, 0.5),
        ),
        ("hertz in it", pitch(22), near(150.0, 0.5)),
        ("hertz after it", pitch(50), near(200.0, 0.5)),
        (
            "corner in it",
            sharpest(heard.left("bend", 2, 58)),
            NO_CLICK,
        ),
    ]
}

/// Godot starts a sound only between its blocks of 512 samples.
fn beats(heard: &Recording) -> Vec<Measure> {
    let sound = heard.left("beats", 0, 75);
    let miss = |beat: u32| {
        let from = (f64::from(beat) - 0.5) * BEAT;
        let miss = onset(&sound[from as usize..]) - 0.5 * BEAT;
        ("samples from a beat to its cue", miss, near(0.0, 512.0))
    };
    (1..5).map(miss).collect()
}

/// The bar ends between two frames, and the fade is at equal power.
fn crossfade(heard: &Recording) -> Vec<Measure> {
    const CYCLE: usize = 240;
    let sound = heard.left("crossfade", 0, 90);
    let (start, full) = (onset(sound), peak(&sound[10 * FRAME..][..CYCLE]));
    let level = |seconds: f64| {
        let at = (start + 4.0 * BEAT + seconds * RATE) as usize;
        peak(&sound[at - CYCLE / 2..][..CYCLE]) / full
    };
    vec![
        (
            "level just before a fade's bar",
            level(-0.005),
            near(1.0, 0.001),
        ),
        (
            "level half-way through it",
            level(0.1),
            near(0.5_f64.sqrt(), 0.025),
        ),
        ("level just before its end", level(0.195), 0.005..=0.08),
        ("level just after", level(0.205), 0.0..=1e-4),
    ]
}
