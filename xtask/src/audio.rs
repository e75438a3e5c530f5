//! The tests on what real Godot sounds like.

mod live;
mod measure;
mod recording;

use anyhow::{Result, ensure};

use self::measure::{Measure, NO_CLICK, Part, SILENT, WITHIN_A_FRAME, near};
use self::recording::{FRAME, RATE, Recording, decibels, hertz, onset, peak, sharpest};

pub fn run() -> Result<()> {
    let heard = Recording::make()?;
    let parts: [Part; _] = [flash, combo, crowd, duck, stems, files, layers, placed];
    let mut failures = 0;
    for (what, found, wanted) in parts
        .into_iter()
        .chain(live::PARTS)
        .flat_map(|part| part(&heard))
    {
        let holds = wanted.contains(&found);
        println!(
            "{} {what}: {found:.4} (in {wanted:.4?})",
            if holds { "ok    " } else { "FAILED" }
        );
        failures += usize::from(!holds);
    }
    ensure!(failures == 0, "{failures} measures of the sound are wrong");
    Ok(())
}

fn flash(heard: &Recording) -> Vec<Measure> {
    let seen = heard.mark("white").zip(heard.mark("flash"));
    let seen = seen.map_or(f64::NAN, |(white, start)| ((white - start) * FRAME) as f64);
    vec![
        (
            "samples from the flash to the onset",
            onset(heard.left("flash", 0, 10)) - seen,
            WITHIN_A_FRAME,
        ),
        (
            "peak late in the hit-pause",
            peak(heard.left("flash", 7, 1)),
            0.01..=1.0,
        ),
    ]
}

fn combo(heard: &Recording) -> Vec<Measure> {
    let step = |(frame, steps): (usize, f64)| {
        let semitones = 12.0 * (hertz(heard.left("combo", frame + 1, 3)) / 880.0).log2();
        ("semitones of a combo", semitones, near(steps, 0.02))
    };
    // It is capped at 3, and the last comes after its window.
    [
        (0, 0.0),
        (8, 1.0),
        (16, 2.0),
        (24, 3.0),
        (32, 3.0),
        (48, 0.0),
    ]
    .map(step)
    .into()
}

fn crowd(heard: &Recording) -> Vec<Measure> {
    let peak_db = |from, frames| decibels(peak(heard.left("crowd", from, frames)));
    vec![
        (
            "dB that 50 copies add to one",
            peak_db(10, 10) - peak_db(0, 10),
            2.5..=3.0,
        ),
        (
            "peak dB of 50 hits, under the limiter",
            peak_db(20, 15),
            -9.0..=-3.1,
        ),
        (
            "peak dB of a pile of loud sounds",
            peak_db(35, 12),
            near(-3.0, 0.5),
        ),
    ]
}

fn duck(heard: &Recording) -> Vec<Measure> {
    let level_db = |mark, from| decibels(peak(heard.left(mark, from, 1)) / 0.5);
    vec![
        ("dB before a duck", level_db("duck", 8), near(0.0, 0.1)),
        ("dB at its deepest", level_db("duck", 18), near(-21.6, 0.5)),
        ("dB after it", level_db("duck", 64), near(0.0, 0.1)),
        (
            "dB after its voice is replaced",
            level_db("duck", 78),
            near(0.0, 0.1),
        ),
        (
            "corner in retriggered ducks, a steal and a stop",
            sharpest(heard.left("duck", 1, 90)),
            NO_CLICK,
        ),
        ("peak once stopped", peak(heard.left("duck", 88, 2)), SILENT),
        (
            "dB in a duck, with the slider moved to -6",
            level_db("slider", 8),
            near(-27.3, 0.7),
        ),
        (
            "dB after that duck",
            level_db("slider", 31),
            near(-6.0, 0.1),
        ),
    ]
}

fn stems(heard: &Recording) -> Vec<Measure> {
    const LAP: usize = 18;
    let (alone, both) = (
        heard.left("stems", 2, LAP),
        heard.left("stems", 2 + 7 * LAP, LAP),
    );
    let gaps: Vec<_> = both
        .iter()
        .zip(alone)
        .map(|(both, alone)| both - 2.0 * alone)
        .collect();
    vec![
        ("peak of one stem", peak(alone), near(0.25, 0.03)),
        (
            "gap between two stems and twice one, after five changes",
            peak(&gaps),
            0.0..=0.001,
        ),
        (
            "peak once the music is off",
            peak(heard.left("stems", 168, 4)),
            SILENT,
        ),
    ]
}

/// The files peak at 0.25. After the pile, Godot's limiter stays half a decibel down.
fn files(heard: &Recording) -> Vec<Measure> {
    let file = |from| {
        [
            (
                "samples to a file's onset",
                onset(heard.left("files", from, 2)),
                WITHIN_A_FRAME,
            ),
            (
                "its hertz",
                hertz(heard.left("files", from + 2, 8)),
                near(440.0, 0.5),
            ),
            (
                "its peak",
                peak(heard.left("files", from + 2, 8)),
                0.22..=0.26,
            ),
        ]
    };
    let looped = [
        (
            "peak after a file's end",
            peak(heard.left("files", 17, 3)),
            SILENT,
        ),
        (
            "peak in a held file's third lap",
            peak(heard.left("files", 76, 3)),
            0.23..=0.26,
        ),
        (
            "corner at its seams",
            sharpest(heard.left("files", 42, 36)),
            NO_CLICK,
        ),
    ];
    [0, 20, 40]
        .into_iter()
        .flat_map(file)
        .chain(looped)
        .collect()
}

fn layers(heard: &Recording) -> Vec<Measure> {
    const PAST_THE_FIRST: usize = 1200;
    let sound = heard.left("layers", 0, 6);
    let rest = sound.get((onset(sound) as usize).saturating_add(PAST_THE_FIRST)..);
    let offset = onset(rest.unwrap_or_default()) + PAST_THE_FIRST as f64;
    vec![(
        "samples of a layer's offset",
        offset,
        near(0.04 * RATE, 2.0),
    )]
}

fn placed(heard: &Recording) -> Vec<Measure> {
    let lean = |(what, from, side): (_, _, usize)| {
        let first_frame = |side| peak(heard.side(side, "placed", from, 1));
        (what, first_frame(side) - first_frame(1 - side), 0.01..=1.0)
    };
    let cases = [
        ("lean to its side on its first frame, in 2D", 0, 1),
        ("the same in a viewport of its own", 14, 1),
        ("the same in 3D", 28, 0),
    ];
    cases.map(lean).into()
}
