//! The filters of one bus.

use std::f32::consts::{PI, SQRT_2};

use oomph::frame::BusFilter;

use crate::Stereo;
use crate::room::Room;

/// Settings arrive in steps, one a frame. This is the time constant that smooths them.
const SMOOTHING_S: f32 = 0.015;
/// Even wide open, a filter shifts the sound a little. So it is mixed in over this part of its travel.
const MIXED_IN_OVER: f32 = 0.35;
/// How far a full reverb turns the plain sound down, to make room.
const DRY_CUT: f32 = 0.35;

/// Moves a level towards where it is wanted, and says whether it is not there yet.
fn approach(level: &mut f32, wanted: f32, share: f32) -> bool {
    let is_moving = *level != wanted;
    let next = *level + share * (wanted - *level);
    *level = if (wanted - next).abs() < 1e-4 || next == *level {
        wanted
    } else {
        next
    };
    is_moving
}

/// A state-variable filter of 12 dB an octave. Unlike a biquad, it is quiet while its cutoff moves.
#[derive(Debug, Default)]
struct Cut {
    /// The logarithm of the factor by which its cutoff has travelled from wide open.
    travel: f32,
    wanted: f32,
    gain: f32,
    /// Two integrators for each side.
    memory: [[f32; 2]; 2],
}

impl Cut {
    fn is_open(&self) -> bool {
        self.travel == 0.0 && self.wanted == 0.0
    }

    /// `open` is where its cutoff starts, as a share of the sample rate.
    fn apply(&mut self, frame: &mut Stereo, open: f32, keeps_low: bool, share: f32) {
        if self.is_open() {
            return;
        }
        if self.travel == 0.0 {
            // It starts as if it had been listening, or it would tick as it catches up.
            self.memory = frame.map(|sample| [0.0, if keeps_low { sample } else { 0.0 }]);
        }
        if approach(&mut self.travel, self.wanted, share) {
            self.gain = libm::tanf(PI * (open * libm::expf(self.travel)).min(0.48));
        }
        let (gain, mix) = (self.gain, (self.travel.abs() / MIXED_IN_OVER).min(1.0));
        for (sample, [first, second]) in frame.iter_mut().zip(&mut self.memory) {
            // The tiny offset keeps silence from becoming subnormal numbers, which are slow.
            let high = (*sample + 1e-18 - (SQRT_2 + gain) * *first - *second)
                / (1.0 + gain * (SQRT_2 + gain));
            let band = gain * high + *first;
            let low = gain * band + *second;
            (*first, *second) = (band + gain * high, low + gain * band);
            *sample += mix * (if keeps_low { low } else { high } - *sample);
        }
    }
}

/// Does what a [`BusFilter`] says to a stream of samples, and moves to each new one without a click.
#[derive(Debug)]
pub struct Filter {
    rate: f32,
    low_pass: Cut,
    high_pass: Cut,
    room: Option<Room>,
    reverb: f32,
    wanted_reverb: f32,
    /// The reverb's level, evened out for its length.
    wet: f32,
    wanted_wet: f32,
}

impl Filter {
    /// One that changes nothing, for `rate` frames a second.
    pub fn new(rate: u32) -> Self {
        Self {
            rate: rate.max(1000) as f32,
            low_pass: Cut::default(),
            high_pass: Cut::default(),
            room: None,
            reverb: 0.0,
            wanted_reverb: 0.0,
            wet: 0.0,
            wanted_wet: 0.0,
        }
    }

    /// Takes this frame's settings. With `None` it goes back to rest.
    pub fn set(&mut self, wanted: Option<&BusFilter>) {
        let travel = |hz: f32, open: f32| {
            libm::logf(f32::min(hz.max(BusFilter::LOWEST_HZ), BusFilter::HIGHEST_HZ) / open)
        };
        self.low_pass.wanted =
            wanted.map_or(0.0, |it| travel(it.low_pass_hz, BusFilter::HIGHEST_HZ));
        self.high_pass.wanted =
            wanted.map_or(0.0, |it| travel(it.high_pass_hz, BusFilter::LOWEST_HZ));
        (self.wanted_reverb, self.wanted_wet) = (0.0, 0.0);
        if let Some(wanted) = wanted.filter(|it| it.reverb > 0.0 && it.reverb_s > 0.0) {
            let ring_s = wanted.reverb_s.into();
            let was_silent = self.reverb == 0.0;
            let room = self
                .room
                .get_or_insert_with(|| Room::new(self.rate.into(), ring_s));
            room.set_ring(ring_s);
            if was_silent {
                // It joins sounds in mid-wave, and that edge would come back as a click.
                room.intake = 0.0;
            }
            self.wanted_reverb = wanted.reverb.min(1.0);
            self.wanted_wet = self.wanted_reverb * room.evenness();
        }
    }

    /// Whether it would leave samples as they are.
    pub fn is_at_rest(&self) -> bool {
        self.low_pass.is_open() && self.high_pass.is_open() && !self.has_reverb()
    }

    /// Whether it may go on sounding after its input has ended.
    pub fn has_reverb(&self) -> bool {
        self.reverb + self.wanted_reverb > 0.0
    }

    /// Filters the next samples in place. It does not allocate, and how they are cut into calls makes
    /// no difference.
    pub fn apply(&mut self, frames: &mut [Stereo]) {
        if self.is_at_rest() {
            return;
        }
        let share = 1.0 / (SMOOTHING_S * self.rate);
        for frame in frames {
            // One bad sample from the game would otherwise stay in the filter for good.
            *frame = frame.map(|sample| if sample.abs() < 1e6 { sample } else { 0.0 });
            let has_reverb = self.has_reverb();
            if let Some(room) = self.room.as_mut().filter(|_| has_reverb) {
                approach(&mut self.reverb, self.wanted_reverb, share);
                approach(&mut self.wet, self.wanted_wet, share);
                approach(&mut room.intake, 1.0, share);
                let dry = *frame;
                room.echo(frame, self.wet);
                *frame = [0, 1].map(|side| frame[side] - DRY_CUT * self.reverb * dry[side]);
                if self.reverb + self.wanted_reverb == 0.0 {
                    room.silence();
                }
            }
            self.low_pass
                .apply(frame, BusFilter::HIGHEST_HZ / self.rate, true, share);
            self.high_pass
                .apply(frame, BusFilter::LOWEST_HZ / self.rate, false, share);
        }
    }
}
