//! Keeping a pile of Oomph's sounds from clipping.
//!
//! A limiter effect would need a bus of Oomph's own, which a game's options menu would list. So each
//! stream's peaks are known ahead, and the voices of a bus are turned down while those add up to too much.

use std::rc::Rc;

use godot::classes::{AudioServer, AudioStream};
use godot::prelude::*;
use oomph::Name;

/// −3 dB, which leaves room for the game's own sounds in the master bus.
const CEILING: f64 = 0.707;
const RELEASE_S: f64 = 0.1;
const BLOCK_S: f64 = 0.01;
/// A volume holds for a frame, and the audio runs up to a mix behind the game's clock.
const BEHIND_S: f64 = 0.02;
const AHEAD_S: f64 = 0.03;
/// How much of a file is measured.
const MEASURED_S: f64 = 1.5;
/// Recipes peak here, and a stream that cannot be measured is taken to.
const USUAL_PEAK: f32 = 0.5;

/// A stream's peak in each block. The last stands for all that follows.
#[derive(Clone)]
pub(super) struct Peaks(Rc<[f32]>);

impl Peaks {
    pub fn steady() -> Self {
        Self([USUAL_PEAK].into())
    }

    pub fn of_frames(frames: &[[f32; 2]], rate: f64, silence: usize) -> Self {
        let block = ((BLOCK_S * rate) as usize).max(1);
        let peak = |frames: &[[f32; 2]]| {
            frames
                .as_flattened()
                .iter()
                .fold(0.0_f32, |most, it| most.max(it.abs()))
        };
        Self(
            std::iter::repeat_n(0.0, silence / block)
                .chain(frames.chunks(block).map(peak))
                .collect(),
        )
    }

    pub fn of_file(stream: &Gd<AudioStream>) -> Self {
        let (length_s, rate) = (
            stream.get_length(),
            f64::from(AudioServer::singleton().get_mix_rate()),
        );
        let Some(mut playback) = (length_s > 0.0)
            .then(|| stream.clone().instantiate_playback())
            .flatten()
        else {
            return Self::steady();
        };
        playback.start();
        let mixed = playback.mix_audio(1.0, (length_s.min(MEASURED_S) * rate) as i32);
        let frames: Vec<_> = mixed.as_slice().iter().map(Vector2::to_array).collect();
        let peaks = Self::of_frames(&frames, rate, 0);
        let rest = (length_s > MEASURED_S).then(|| peaks.most());
        Self(peaks.0.iter().copied().chain(rest).collect())
    }

    pub fn most(&self) -> f32 {
        self.0.iter().copied().fold(0.0, f32::max)
    }

    /// The most that is heard in a frame that starts this far in.
    pub fn around(&self, seconds: f64) -> f32 {
        let block =
            |seconds: f64| ((seconds / BLOCK_S) as usize).min(self.0.len().saturating_sub(1));
        let heard = self
            .0
            .get(block(seconds - BEHIND_S)..=block(seconds + AHEAD_S));
        heard
            .unwrap_or_default()
            .iter()
            .copied()
            .fold(0.0, f32::max)
    }
}

/// The gain of each bus's voices.
#[derive(Default)]
pub(super) struct Limiter(Vec<(Name, f64)>);

impl Limiter {
    /// `peaks` has each voice's bus, its peak, and whether it is a stem.
    pub fn advance<'a>(
        &mut self,
        peaks: impl Iterator<Item = (&'a Name, f64, bool)> + Clone,
        seconds: f64,
    ) {
        for (_, gain) in &mut self.0 {
            *gain += (1.0 - *gain) * (seconds / RELEASE_S).min(1.0);
        }
        self.0.retain(|(_, gain)| *gain < 0.999);
        for (bus, ..) in peaks.clone() {
            let (mut all_at_once, mut cues, mut stems) = (0.0, 0.0_f64, 0.0_f64);
            for (_, peak, is_stem) in peaks.clone().filter(|it| it.0 == bus) {
                // A track's stems are written to be heard together, and seldom peak at once.
                match is_stem {
                    true => stems = stems.hypot(peak),
                    false => (all_at_once, cues) = (all_at_once + peak, cues.hypot(peak)),
                }
            }
            // Cues seldom peak on the same sample either. If they all did, they would reach full scale and no more.
            let gain = CEILING / (cues.max(CEILING * all_at_once) + stems);
            if gain < self.gain(bus) {
                self.0.retain(|(name, _)| name != bus);
                self.0.push((bus.clone(), gain));
            }
        }
    }

    pub fn gain(&self, bus: &Name) -> f64 {
        self.0
            .iter()
            .find(|(name, _)| name == bus)
            .map_or(1.0, |(_, gain)| *gain)
    }
}
