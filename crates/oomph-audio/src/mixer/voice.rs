//! One playing cue or stem.

use std::sync::Arc;

use oomph::sound::{Play, Position, VoiceId};

use crate::{Fader, LOOP_ENTRY_S, Library, Samples, Stereo, gain};

#[derive(Debug)]
struct Playhead {
    samples: Arc<Samples>,
    /// In frames. It is negative until the layer's offset has passed.
    at: f64,
    gain: f32,
    looping: bool,
}

impl Playhead {
    fn frame(&self, index: i64) -> Stereo {
        let frames = &self.samples.frames;
        let index = match usize::try_from(index) {
            Ok(index) if self.looping => index % frames.len(),
            Ok(index) => index,
            Err(_) => return [0.0; 2],
        };
        frames.get(index).copied().unwrap_or_default()
    }

    /// A Catmull-Rom curve through the four nearest frames.
    fn read(&self) -> Stereo {
        if self.at < 0.0 {
            return [0.0; 2];
        }
        let index = self.at as i64;
        let t = (self.at - index as f64) as f32;
        let [a, b, c, d] = [-1, 0, 1, 2].map(|step| self.frame(index + step));
        let entered = self.at / (LOOP_ENTRY_S * f64::from(self.samples.rate));
        let gain = self.gain
            * if self.looping {
                entered.min(1.0) as f32
            } else {
                1.0
            };
        [0, 1].map(|side| {
            let (a, b, c, d) = (a[side], b[side], c[side], d[side]);
            let curve = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            gain * (b + 0.5 * t * (c - a + t * curve))
        })
    }
}

#[derive(Debug)]
pub(super) struct Voice {
    pub id: VoiceId,
    pub bus: usize,
    pub is_stem: bool,
    pub pitch: f64,
    pub position: Option<Position>,
    pub fader: Fader,
    /// How much of its clips it has played.
    pub age_s: f64,
    heads: [Option<Playhead>; 4],
    pan: Option<[f64; 2]>,
    /// The gains at the end of the last block.
    gains: Option<[f64; 2]>,
}

impl Voice {
    pub fn new(play: &Play, bus: usize, is_stem: bool, library: &mut Library) -> Self {
        let mut heads = play.parts().filter_map(|part| {
            let samples = library.samples(&part.clip)?;
            Some(Playhead {
                at: -(part.offset_s * f64::from(samples.rate)).round(),
                gain: gain(play.volume_db + part.gain_db) as f32,
                looping: part.looping,
                samples,
            })
        });
        Self {
            id: play.voice,
            bus,
            is_stem,
            pitch: play.pitch,
            position: play.position,
            fader: Fader::new(play.level),
            age_s: play.parts().next().map_or(0.0, |part| -part.offset_s),
            heads: std::array::from_fn(|_| heads.next()),
            pan: None,
            gains: None,
        }
    }

    pub fn pan_towards(&mut self, sides: [f64; 2], share: f64) {
        let pan = self.pan.unwrap_or(sides);
        self.pan = Some([0, 1].map(|side| pan[side] + share * (sides[side] - pan[side])));
    }

    /// Adds its next samples to `block`. Returns whether it has more.
    pub fn mix(&mut self, block: &mut [Stereo], bus_level: f64, sample_s: f64) -> bool {
        let count = block.len() as f64;
        let pan = self.pan.unwrap_or([1.0; 2]);
        let sides = |level: f64| pan.map(|side| side * level * bus_level);
        let from = self.gains.unwrap_or(sides(self.fader.level()));
        let to = sides(self.fader.advance(count * sample_s));
        self.gains = Some(to);
        self.age_s += count * sample_s * self.pitch;
        let is_silent = from == [0.0; 2] && to == [0.0; 2];
        for slot in &mut self.heads {
            let Some(head) = slot else { continue };
            let step = self.pitch * f64::from(head.samples.rate) * sample_s;
            let start = head.at;
            for (index, frame) in block.iter_mut().enumerate().take_while(|_| !is_silent) {
                head.at = start + step * index as f64;
                let (read, share) = (head.read(), index as f64 / count);
                for side in 0..2 {
                    frame[side] +=
                        read[side] * (from[side] + share * (to[side] - from[side])) as f32;
                }
            }
            // The same sum whether or not it was heard, so that silent stems stay in step.
            head.at = start + step * count;
            slot.take_if(|head| !head.looping && head.at >= head.samples.frames.len() as f64);
        }
        !self.fader.has_stopped() && self.heads.iter().any(Option::is_some)
    }
}
