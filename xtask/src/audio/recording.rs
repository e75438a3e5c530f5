//! The WAV that Godot records of `godot/tests/sound/performance.gd`, and ways to measure it.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use crate::{addon, godot, shell};

pub const RATE: f64 = 48_000.0;
/// Samples to a frame.
pub const FRAME: usize = 800;

/// A tiny picture, since saving the frames is most of the work.
const PROJECT: &str = "config_version=5
[display]
window/size/viewport_width=64
window/size/viewport_height=36
";

pub struct Recording {
    /// The frame of each mark that the performance printed.
    marks: HashMap<String, usize>,
    sides: [Vec<f64>; 2],
}

impl Recording {
    pub fn make() -> Result<Self> {
        addon::build_debug()?;
        let buses = std::fs::read_to_string(godot::project().join("default_bus_layout.tres"))?;
        let folder = godot::scratch_project(&[
            ("project.godot", PROJECT),
            ("default_bus_layout.tres", &buses),
        ])?;
        shell::copy_folder(
            &godot::project().join("tests/sound"),
            &folder.path().join("sound"),
        )?;
        let log = godot::finish(
            godot::drawing(folder.path(), "gl_compatibility")?
                .args(["--fixed-fps", "60", "--quit-after", "2000"])
                .args(["--script", "res://sound/performance.gd", "--write-movie"])
                .arg(folder.path().join("f.png")),
        )?;
        ensure!(log.contains("mark end") && !log.contains("Oomph:"), "{log}");
        let mark = |line: &str| {
            let (name, frame) = line.strip_prefix("mark ")?.split_once(' ')?;
            Some((name.to_owned(), frame.parse().ok()?))
        };
        let mut wav = hound::WavReader::open(folder.path().join("f.wav"))?;
        let full_scale = 2_f64.powi(i32::from(wav.spec().bits_per_sample) - 1);
        let mut sides = [Vec::new(), Vec::new()];
        for (at, sample) in wav.samples::<i32>().enumerate() {
            sides[at % 2].push(f64::from(sample?) / full_scale);
        }
        let marks = log.lines().filter_map(mark).collect();
        Ok(Self { marks, sides })
    }

    pub fn mark(&self, name: &str) -> Option<usize> {
        self.marks.get(name).copied()
    }

    /// One side's samples: `frames` long, from a number of frames after a mark.
    pub fn side(&self, side: usize, mark: &str, from: usize, frames: usize) -> &[f64] {
        &self.sides[side][(self.marks[mark] + from) * FRAME..][..frames * FRAME]
    }

    pub fn left(&self, mark: &str, from: usize, frames: usize) -> &[f64] {
        self.side(0, mark, from, frames)
    }
}

pub fn peak(sound: &[f64]) -> f64 {
    sound
        .iter()
        .fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub fn decibels(gain: f64) -> f64 {
    20.0 * gain.log10()
}

/// The number of samples before the first that is heard.
pub fn onset(sound: &[f64]) -> f64 {
    let first = sound.iter().position(|sample| sample.abs() > 0.01);
    first.map_or(f64::INFINITY, |at| at as f64)
}

/// The frequency of a pure tone.
pub fn hertz(sound: &[f64]) -> f64 {
    let rises: Vec<_> = (sound.windows(2).enumerate())
        .filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0)
        .map(|(at, pair)| at as f64 + pair[0] / (pair[0] - pair[1]))
        .collect();
    match rises[..] {
        [first, .., last] => (rises.len() - 1) as f64 * RATE / (last - first),
        _ => 0.0,
    }
}

/// The sharpest corner. In a low, pure tone it is tiny, unless there is a click.
pub fn sharpest(sound: &[f64]) -> f64 {
    let corner = |three: &[f64]| (three[0] - 2.0 * three[1] + three[2]).abs();
    sound.windows(3).map(corner).fold(0.0, f64::max)
}
