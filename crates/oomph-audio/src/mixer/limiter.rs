//! The last stage, which turns the mix down just before a peak would clip.

use oomph::sound::LIMITER_CEILING as CEILING;

use crate::Stereo;

/// The look-ahead in samples, and so the mixer's delay: about 1.5 ms.
const AHEAD: usize = 64;
const RELEASE_S: f64 = 0.12;

#[derive(Debug)]
pub(super) struct Limiter {
    delayed: [Stereo; AHEAD],
    /// The gains that the delayed samples could bear.
    gains: [f64; AHEAD],
    gain_sum: f64,
    held: f64,
    hold_left: usize,
    release: f64,
    at: usize,
}

impl Limiter {
    pub fn new(rate: u32) -> Self {
        Self {
            delayed: [[0.0; 2]; AHEAD],
            gains: [1.0; AHEAD],
            gain_sum: AHEAD as f64,
            held: 1.0,
            hold_left: 0,
            release: 1.0 / (RELEASE_S * f64::from(rate)),
            at: 0,
        }
    }

    /// A peak's gain is held for the whole look-ahead, so the running mean has reached it by the
    /// time that the peak comes out.
    pub fn apply(&mut self, frames: &mut [Stereo]) {
        for frame in frames {
            let peak = f64::from(frame[0].abs().max(frame[1].abs()));
            if peak > CEILING {
                self.held = self.held.min(CEILING / peak);
                self.hold_left = AHEAD;
            } else if self.hold_left > 0 {
                self.hold_left -= 1;
            } else {
                self.held += self.release * (1.0 - self.held);
            }
            self.gain_sum += self.held - std::mem::replace(&mut self.gains[self.at], self.held);
            self.delayed[self.at] = *frame;
            self.at = (self.at + 1) % AHEAD;
            let gain = (self.gain_sum / AHEAD as f64) as f32;
            *frame = self.delayed[self.at].map(|sample| sample * gain);
        }
    }
}
