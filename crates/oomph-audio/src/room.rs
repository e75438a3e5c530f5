//! A room: eight delay lines that feed each other.

use crate::Stereo;

/// No two have a common factor, so that their echoes do not pile up into a pitch.
const DELAYS_S: [f64; 8] = [
    0.0133, 0.0179, 0.0227, 0.0293, 0.0359, 0.0419, 0.0487, 0.0563,
];
/// The share of each new sample that passes the walls' low-pass filter.
const BRIGHTNESS: f32 = 0.62;

#[derive(Debug)]
struct Line {
    samples: Vec<f32>,
    at: usize,
    feedback: f32,
    damped: f32,
}

#[derive(Debug)]
pub(crate) struct Room {
    lines: [Line; 8],
    /// How much of its input it takes in.
    pub intake: f32,
}

impl Room {
    pub fn new(rate: f64, ring_s: f64) -> Self {
        let lines = DELAYS_S.map(|delay_s| Line {
            samples: vec![0.0; (delay_s * rate) as usize + 1],
            at: 0,
            feedback: 0.0,
            damped: 0.0,
        });
        let mut room = Self { lines, intake: 1.0 };
        room.set_ring(ring_s);
        room
    }

    /// Has it fall by 60 dB in `ring_s`.
    pub fn set_ring(&mut self, ring_s: f64) {
        for (line, delay_s) in self.lines.iter_mut().zip(DELAYS_S) {
            line.feedback = crate::gain(-60.0 * delay_s / ring_s) as f32;
        }
    }

    /// What to scale its level by, so that a long ring is no louder than a short one.
    pub fn evenness(&self) -> f32 {
        let feedback = self.lines[4].feedback;
        (1.0 - feedback * feedback).sqrt()
    }

    pub fn silence(&mut self) {
        for line in &mut self.lines {
            line.samples.fill(0.0);
            line.damped = 0.0;
        }
    }

    /// Takes in a frame, and adds the echoes of those before it.
    pub fn echo(&mut self, frame: &mut Stereo, level: f32) {
        let (dry, mut sum) = (frame.map(|it| it * self.intake), 0.0);
        for line in &mut self.lines {
            line.damped += BRIGHTNESS * (line.samples[line.at] * line.feedback - line.damped);
            sum += line.damped;
        }
        for (index, line) in self.lines.iter_mut().enumerate() {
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
    }
}
