//! How loud a stream is going to be, for the limiter.

use std::rc::Rc;
use std::sync::Arc;

use godot::classes::{AudioServer, AudioStream};
use godot::prelude::*;
use oomph_audio::Samples;

const BLOCK_S: f64 = 0.01;
/// A volume holds for a frame, and the audio runs up to a mix behind the game's clock.
const BEHIND_S: f64 = 0.02;
const AHEAD_S: f64 = 0.03;
/// How much of a file is measured.
const MEASURED_S: f64 = 1.5;
/// Recipes peak here, and a stream that cannot be measured is taken to.
const USUAL_PEAK: f32 = 0.5;

/// Godot mixes this many frames at a time, and starts a sound only between two mixes.
const MIX_FRAMES: f64 = 512.0;
/// How far ahead of what it has mixed a stream says it is, on average.
const READ_AHEAD_FRAMES: f64 = 64.0;
/// Adding up one frame in so many finds a peak to a few tenths of a decibel.
const EVERY: usize = 2;

/// One frame that is about to be heard.
#[derive(Clone, Default)]
pub(super) struct NextFrame {
    /// What it is too late to turn down.
    pub settled: [f32; 2],
    pub free: [f32; 2],
}

#[derive(Clone)]
pub(super) struct Peaks {
    /// The peak in each block. The last stands for all that follows.
    blocks: Rc<[f32]>,
    /// A recipe's samples, and the frames of silence before them.
    pub wave: Option<(Arc<Samples>, usize)>,
}

fn block_frames(rate: f64) -> usize {
    ((BLOCK_S * rate) as usize).max(1)
}

fn peak_of(frames: &[[f32; 2]]) -> f32 {
    (frames.as_flattened().iter()).fold(0.0, |most, it| most.max(it.abs()))
}

fn block_peaks(frames: &[[f32; 2]], rate: f64) -> impl Iterator<Item = f32> + Clone {
    frames.chunks(block_frames(rate)).map(peak_of)
}

impl Peaks {
    pub fn steady() -> Self {
        Self {
            blocks: [USUAL_PEAK].into(),
            wave: None,
        }
    }

    pub fn of_recipe(samples: Arc<Samples>, silence: usize) -> Self {
        let silent = std::iter::repeat_n(0.0, silence / block_frames(samples.rate.into()));
        Self {
            blocks: silent
                .chain(block_peaks(&samples.frames, samples.rate.into()))
                .collect(),
            wave: Some((samples, silence)),
        }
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
        let peaks = block_peaks(&frames, rate);
        let rest = (length_s > MEASURED_S).then(|| peaks.clone().fold(0.0, f32::max));
        Self {
            blocks: peaks.chain(rest).collect(),
            wave: None,
        }
    }

    pub fn most(&self) -> f32 {
        self.blocks.iter().copied().fold(0.0, f32::max)
    }

    /// The most that is heard in a frame that starts this far in.
    pub fn around(&self, seconds: f64) -> f32 {
        let block =
            |seconds: f64| ((seconds / BLOCK_S) as usize).min(self.blocks.len().saturating_sub(1));
        let heard = self
            .blocks
            .get(block(seconds - BEHIND_S)..=block(seconds + AHEAD_S));
        heard
            .unwrap_or_default()
            .iter()
            .copied()
            .fold(0.0, f32::max)
    }

    /// Adds what a recipe will play next to `sum`, given the position that its player reports.
    /// Godot glides from the gain that a player `had` over one mix.
    pub fn add_next(
        &self,
        sum: &mut Vec<NextFrame>,
        position_s: f64,
        pitch: f64,
        gain: f32,
        had: Option<f32>,
    ) {
        let Some((samples, silence)) = &self.wave else {
            return;
        };
        let rate = f64::from(samples.rate);
        // The position is rough, but it is a whole number of mixes, which lines the waves up exactly.
        let mixes = ((position_s * rate - READ_AHEAD_FRAMES) / pitch / MIX_FRAMES)
            .round()
            .max(0.0);
        let length = ((BEHIND_S + AHEAD_S) * rate) as usize / EVERY;
        sum.resize(length, NextFrame::default());
        // In 32.32 fixed point: this is the hottest loop of a crowded frame's sound.
        let fixed = |frames: f64| (frames * (1_u64 << 32) as f64) as i64;
        let mut at = fixed(mixes * MIX_FRAMES * pitch - *silence as f64);
        let stride = fixed(EVERY as f64 * pitch);
        let (gliding, steady) = match had {
            Some(_) => sum.split_at_mut((MIX_FRAMES as usize / EVERY).min(length)),
            None => sum.split_at_mut(0),
        };
        let mut next = || {
            let frame = samples.frames.get((at >> 32) as usize);
            at = at.saturating_add(stride);
            frame.copied().unwrap_or_default()
        };
        for (index, coming) in (0_u16..).zip(gliding) {
            let left = 1.0 - f32::from(index) * (EVERY as f32 / MIX_FRAMES as f32);
            for (side, sample) in next().into_iter().enumerate() {
                coming.settled[side] += sample * left * had.unwrap_or_default();
                coming.free[side] += sample * (1.0 - left) * gain;
            }
        }
        for coming in steady {
            let [left, right] = next();
            coming.free = [coming.free[0] + left * gain, coming.free[1] + right * gain];
        }
    }
}
