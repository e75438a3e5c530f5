//! A room: eight delay lines that feed each other.

use super::steps::in_pieces;
use crate::Stereo;

/// No two have a common factor, so that their echoes do not pile up into a pitch.
const DELAYS_S: [f64; 8] = [
    0.0133, 0.0179, 0.0227, 0.0293, 0.0359, 0.0419, 0.0487, 0.0563,
];
/// The share of each new sample that passes the walls' low-pass filter.
const BRIGHTNESS: f32 = 0.62;

struct Line {
    samples: Vec<f32>,
    at: usize,
    feedback: f32,
    damped: f32,
}

/// Adds a reverb that falls by 60 dB in `ring_s`.
pub(super) async fn apply(frames: &mut [Stereo], level: f32, ring_s: f64, rate: f64) {
    let mut lines = DELAYS_S.map(|delay_s| Line {
        samples: vec![0.0; (delay_s * rate) as usize + 1],
        at: 0,
        feedback: crate::gain(-60.0 * delay_s / ring_s) as f32,
        damped: 0.0,
    });
    let mut echo = |frame: &mut Stereo| {
        let (dry, mut sum) = (*frame, 0.0);
        for line in &mut lines {
            line.damped += BRIGHTNESS * (line.samples[line.at] * line.feedback - line.damped);
            sum += line.damped;
        }
        for (index, line) in lines.iter_mut().enumerate() {
            let (side, sign) = (index % 2, [1.0, -1.0][index / 2 % 2]);
            frame[side] += 0.5 * level * line.damped;
            // A Householder reflection spreads each line over all the others, and loses nothing.
            line.samples[line.at] = sign * dry[side] + line.damped - 0.25 * sum + 1e-20;
            line.at = if line.at + 1 == line.samples.len() {
                0
            } else {
                line.at + 1
            };
        }
    };
    in_pieces(frames, |_, piece| piece.iter_mut().for_each(&mut echo)).await;
}
