//! The samples that rules make, from the core through the synth and the mixer.

mod backlog;
mod builtin;
#[cfg(feature = "files")]
mod files;
mod live;
mod mixing;
mod synth;

use std::f64::consts::TAU;

use oomph::{Player, Rules};
use oomph_audio::{Library, Mixer, Stereo};

const RATE: usize = 48_000;
const FRAME: usize = RATE / 60;

/// A player and a mixer, run at 60 frames a second.
struct Rig {
    player: Player,
    mixer: Mixer,
    heard: Vec<Stereo>,
}

impl Rig {
    fn with(rules: Rules, library: Library) -> Self {
        Self {
            player: Player::new(rules),
            mixer: Mixer::new(library),
            heard: Vec::new(),
        }
    }

    /// One rule for each signal and its effects, after the file's other `sections`.
    fn new(sections: &str, rules: &[(&str, &str)]) -> Self {
        let rule = |(signal, effects): &(&str, &str)| {
            format!(r#"{{"id": "{signal}", "trigger": "{signal}", "effect": [{effects}]}},"#)
        };
        let text = format!(
            r#"{{{sections} "rules": [{}]}}"#,
            rules.iter().map(rule).collect::<String>()
        );
        Self::with(Rules::parse(text).unwrap(), Library::new(RATE as u32))
    }

    fn run(&mut self, frames: usize) -> &[Stereo] {
        let start = self.heard.len();
        self.heard.resize(start + frames * FRAME, [0.0; 2]);
        for out in self.heard[start..].chunks_mut(FRAME) {
            self.mixer.play(self.player.step(1.0 / 60.0));
            self.mixer.render(out);
        }
        &self.heard[start..]
    }

    fn fire(&mut self, event: impl Into<oomph::Event>, frames: usize) -> &[Stereo] {
        self.player.fire(event);
        self.run(frames)
    }
}

fn peak(frames: &[Stereo]) -> f32 {
    frames
        .as_flattened()
        .iter()
        .fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The amplitude of one frequency on the left.
fn amplitude(frames: &[Stereo], hz: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (at, frame) in frames.iter().enumerate() {
        let window = 1.0 - (TAU * at as f64 / frames.len() as f64).cos();
        let (sin, cos) = (TAU * hz * at as f64 / RATE as f64).sin_cos();
        real += f64::from(frame[0]) * window * cos;
        imaginary += f64::from(frame[0]) * window * sin;
    }
    2.0 * real.hypot(imaginary) / frames.len() as f64
}

/// The sharpest corner. In a low, pure tone it is tiny, unless there is a click.
fn sharpest(frames: &[Stereo]) -> f32 {
    let corner = |three: &[Stereo]| (three[0][0] - 2.0 * three[1][0] + three[2][0]).abs();
    frames.windows(3).map(corner).fold(0.0, f32::max)
}
