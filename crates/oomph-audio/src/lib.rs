//! Samples for Oomph's sound commands: a synth for recipes, and a mixer that needs no engine.
//!
//! A [`Library`] holds the samples of a set of rules. A [`Mixer`] takes each frame's commands, and
//! gives stereo PCM. An engine with a mixer of its own needs only the library, [`Fader`] and
//! [`Filter`].

mod backlog;
#[cfg(feature = "files")]
mod decode;
mod fader;
mod filter;
mod library;
mod mixer;
mod room;
mod synth;

pub use backlog::Backlog;
#[cfg(feature = "files")]
pub use decode::read_from_disk;
pub use fader::Fader;
pub use filter::Filter;
pub use library::Library;
pub use mixer::{Listener, Mixer};

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../../../docs/sound.md")]
struct Manual;

/// A loop may begin in mid-wave, so its first lap is let in over this long.
pub const LOOP_ENTRY_S: f64 = 0.004;

/// One left and one right sample, each from -1 to 1.
pub type Stereo = [f32; 2];

/// A piece of audio in memory.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Samples {
    /// Frames a second.
    pub rate: u32,
    /// The audio.
    pub frames: Vec<Stereo>,
}

impl Samples {
    /// These frames, at this many a second.
    #[doc(hidden)]
    pub fn new(rate: u32, frames: Vec<Stereo>) -> Self {
        Self { rate, frames }
    }

    /// Appends them as a WAV file holds them: interleaved, 16 bits, little-endian.
    pub fn append_pcm16(&self, bytes: &mut Vec<u8>) {
        let samples = self.frames.as_flattened();
        bytes.reserve(2 * samples.len());
        bytes.extend(
            samples
                .iter()
                .flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()),
        );
    }
}

/// The linear gain of a level in decibels.
pub fn gain(decibels: f64) -> f64 {
    libm::pow(10.0, decibels / 20.0)
}
