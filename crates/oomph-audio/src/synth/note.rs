//! One note: oscillators, then filters, then the envelope, then drive.

use std::f64::consts::TAU;

use biquad::{Biquad, Coefficients, DirectForm1, Type};
use fastrand::Rng;
use oomph::sound::{Strike, Sweep, Tone, Wave};

use super::steps::in_pieces;
use crate::Stereo;

/// Glides and cutoffs move once in this many samples.
const BLOCK: usize = 16;
/// A decay falls by 40 dB, and is then bent down to reach silence.
const DECAY_RATE: f64 = 4.6;
const SHORTEST_ATTACK_S: f64 = 0.0005;
const NOISE_MAKEUP_HZ: f64 = 8000.0;
const DRONE_OVERLAP_S: f64 = 0.1;
/// Keeps a filter that is fed silence out of the slow subnormal numbers.
pub(super) const DENORMAL_GUARD: f64 = 1e-20;

pub(super) fn coefficients(kind: Type<f64>, hz: f64, q: f64, rate: f64) -> Coefficients<f64> {
    let share_of_nyquist = (2.0 * hz / rate).clamp(1e-4, 0.9);
    Coefficients::from_normalized_params(kind, share_of_nyquist, q.max(0.1))
        .expect("the cutoff is below Nyquist, and Q is positive")
}

/// Glides in pitch rather than in hertz, and quickly at first, as a struck skin does.
fn glide(sweep: Sweep, progress: f64) -> f64 {
    let left = 1.0 - progress.min(1.0);
    sweep.to * libm::pow(sweep.from / sweep.to, left * left)
}

/// Rounds off a jump in a wave, which would otherwise alias (PolyBLEP).
fn rounding(phase: f64, step: f64) -> f64 {
    if phase < step {
        -(1.0 - phase / step) * (1.0 - phase / step)
    } else if phase > 1.0 - step {
        (1.0 + (phase - 1.0) / step) * (1.0 + (phase - 1.0) / step)
    } else {
        0.0
    }
}

fn wrap(phase: f64) -> f64 {
    // The offset keeps it positive, so that a cast does for `floor`, which is a call on x86-64.
    let positive = phase + 64.0;
    positive - f64::from(positive as u32)
}

fn triangle(phase: f64) -> f64 {
    1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs()
}

/// A Taylor series, good to -108 dB, and several times as fast as `libm::sin`.
fn sine(phase: f64) -> f64 {
    let angle = triangle(phase) * TAU / 4.0;
    let term = |rest: f64, divisor: f64| 1.0 - angle * angle * (1.0 / divisor) * rest;
    angle * [72.0, 42.0, 20.0, 6.0].into_iter().fold(1.0, term)
}

fn wave(wave: Wave, phase: f64, step: f64, rng: &mut Rng) -> f64 {
    match wave {
        Wave::Sine => sine(phase),
        Wave::Triangle => triangle(phase),
        Wave::Saw => 2.0 * phase - 1.0 - rounding(phase, step),
        Wave::Square => {
            let level = if phase < 0.5 { 1.0 } else { -1.0 };
            level + rounding(phase, step) - rounding(wrap(phase + 0.5), step)
        }
        Wave::Noise => 2.0 * rng.f64() - 1.0,
    }
}

struct Oscillator {
    hz: f64,
    modulator_hz: f64,
    phase: f64,
    modulator_phase: f64,
    sides: [f64; 2],
}

struct Filter {
    kind: Type<f64>,
    cutoff: Sweep,
    sides: [DirectForm1<f64>; 2],
}

/// A note's level through time.
struct Envelope {
    attack_s: f64,
    decay_from_s: f64,
    decay_s: f64,
    /// The end of a drone overlaps its start. Noise adds by power there, and a wave by amplitude.
    drone: Option<Wave>,
}

impl Envelope {
    fn at(&self, time_s: f64) -> f64 {
        let risen = (time_s / self.attack_s).min(1.0);
        let fallen = ((time_s - self.decay_from_s) / self.decay_s).clamp(0.0, 1.0);
        match self.drone {
            Some(Wave::Noise) => (risen * (1.0 - fallen)).sqrt(),
            Some(_) => risen * (1.0 - fallen),
            None => risen * libm::exp(-DECAY_RATE * fallen) * (1.0 - fallen * fallen * fallen),
        }
    }
}

/// `drone_s` is the length of the loop that the note must fill without a seam.
pub(super) async fn render(
    tone: &Tone,
    strike: &Strike,
    drone_s: Option<f64>,
    rate: f64,
    mut rng: Rng,
) -> Vec<Stereo> {
    let attack_s = tone.attack_s.max(SHORTEST_ATTACK_S);
    let overlap_s = drone_s.map(|loop_s| loop_s.min(DRONE_OVERLAP_S));
    let envelope = Envelope {
        attack_s: overlap_s.unwrap_or(attack_s),
        decay_from_s: drone_s.unwrap_or(attack_s + strike.hold_s),
        decay_s: overlap_s.unwrap_or(tone.decay_s),
        drone: drone_s.map(|_| tone.wave),
    };
    let length_s = envelope.decay_from_s + envelope.decay_s;
    let whole_cycles = |hz: f64| drone_s.map_or(hz, |s| (hz * s).round().max(1.0) / s);
    let oscillator = |semitones: f64, phase, sides| {
        let hz = strike.hz * libm::exp2(semitones / 12.0);
        Oscillator {
            hz: whole_cycles(hz),
            modulator_hz: whole_cycles(hz * tone.fm_ratio),
            phase,
            modulator_phase: 0.0,
            sides,
        }
    };
    let mut oscillators = vec![oscillator(0.0, 0.0, [1.0; 2])];
    if tone.detune > 0.0 {
        oscillators[0].sides = [0.6; 2];
        oscillators.push(oscillator(-tone.detune, rng.f64(), [0.6, 0.2]));
        oscillators.push(oscillator(tone.detune, rng.f64(), [0.2, 0.6]));
    }
    let tuned = |kind, hz| coefficients(kind, hz, tone.resonance, rate);
    let cutoffs = [
        (Type::HighPass, tone.highpass_hz),
        (Type::LowPass, tone.lowpass_hz),
    ];
    let mut filters: Vec<_> = (cutoffs.into_iter())
        .filter_map(|(kind, cutoff)| {
            let (cutoff, sides) = (cutoff?, [DirectForm1::new(tuned(kind, cutoff?.from)); 2]);
            Some(Filter {
                kind,
                cutoff,
                sides,
            })
        })
        .collect();
    let vibrato_hz = whole_cycles(tone.vibrato_hz);
    let vibrato_share = 1.0 - libm::exp2(-tone.vibrato / 12.0);
    let drive = 1.0 + 9.0 * tone.drive * tone.drive;

    // The last sample, and the share of the time for which it has been held.
    let (mut held, mut held_for) = ([0.0; 2], 1.0);
    let mut fill = |first: usize, block: &mut [Stereo]| {
        let time_s = first as f64 / rate;
        let progress = drone_s.map_or(time_s / tone.sweep_s.unwrap_or(length_s), |_| 1.0);
        let wobble = 1.0 + vibrato_share * sine(wrap(vibrato_hz * time_s));
        let cycles_per_hz = glide(tone.hz, progress) / tone.hz.to * wobble / rate;
        for filter in &mut filters {
            let now = tuned(filter.kind, glide(filter.cutoff, progress));
            (filter.sides.iter_mut()).for_each(|side| side.update_coefficients(now));
        }
        // A low-pass filter takes most of noise's power, and a blast would end before its rumble.
        let cutoff = tone.lowpass_hz.filter(|_| tone.wave == Wave::Noise);
        let makeup = cutoff.map_or(1.0, |hz| {
            libm::cbrt(NOISE_MAKEUP_HZ / glide(hz, progress)).max(1.0)
        });
        let mut level = envelope.at(time_s);
        let end_level = envelope.at(time_s + block.len() as f64 / rate);
        let slope = (end_level - level) / block.len() as f64;
        for frame in block {
            let bend = tone.fm_depth / TAU * drone_s.map_or(level, |_| 1.0);
            let mut mix = [0.0; 2];
            for it in &mut oscillators {
                let step = (it.hz * cycles_per_hz).min(0.45);
                let mut phase = it.phase;
                if bend > 0.0 {
                    phase = wrap(phase + bend * sine(it.modulator_phase));
                    it.modulator_phase = wrap(it.modulator_phase + it.modulator_hz * cycles_per_hz);
                }
                let sample = makeup * wave(tone.wave, phase, step, &mut rng);
                it.phase = wrap(it.phase + step);
                mix = [0, 1].map(|side| mix[side] + sample * it.sides[side]);
            }
            if let Some(crush_hz) = tone.crush_hz {
                if held_for >= 1.0 {
                    (held, held_for) = (mix, held_for % 1.0);
                }
                (mix, held_for) = (held, held_for + crush_hz / rate);
            }
            for (side, mut sample) in mix.into_iter().enumerate() {
                for filter in &mut filters {
                    sample = filter.sides[side].run(sample);
                }
                let (before, after) = drone_s.map_or((level, 1.0), |_| (1.0, level));
                sample *= before;
                if tone.drive > 0.0 {
                    sample *= drive / (1.0 + (drive * drive - 1.0) * sample * sample).sqrt();
                }
                frame[side] = (sample * after) as f32;
            }
            level += slope;
        }
    };
    let mut frames = vec![[0.0; 2]; (length_s * rate) as usize];
    in_pieces(&mut frames, |first, piece| {
        for (index, block) in piece.chunks_mut(BLOCK).enumerate() {
            fill(first + index * BLOCK, block);
        }
    })
    .await;
    frames
}
