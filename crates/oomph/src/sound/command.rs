//! What the core tells an adapter to play.

use std::sync::Arc;

use oomph_format::{Name, json};

use crate::sound::clip::Clip;
use crate::space::{Point, Space};

/// Any quicker, and a fade would click.
const SHORTEST_FADE_S: f64 = 0.01;

/// The linear gain of a volume that follows a parameter. Its lowest is silence.
pub(crate) fn live_gain(decibels: f64) -> f64 {
    if decibels <= -80.0 {
        0.0
    } else {
        libm::pow(10.0, decibels / 20.0)
    }
}

/// Names one playing sound. It is never used again, and a command for one that has ended does
/// nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VoiceId(pub u64);

/// One step for an adapter's audio. All that one frame starts must start on the same sample.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SoundCommand {
    /// Starts a cue.
    Play(Play),
    /// Starts one stem of a track.
    PlayStem(Play),
    /// Takes a voice to a new level.
    Fade(Fade),
    /// Takes a voice to silence, and ends it.
    Stop(Fade),
    /// Changes a voice's pitch or position.
    #[non_exhaustive]
    Adjust {
        /// Which voice.
        voice: VoiceId,
        /// Its new speed and pitch.
        pitch: f64,
        /// Where it now is, if it is positional.
        position: Option<Position>,
    },
}

/// The start of a voice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Play {
    /// The name by which later commands know it.
    pub voice: VoiceId,
    /// The name of the cue, or of the stem.
    pub cue: Name,
    /// Its speed and pitch: 2 is an octave up.
    pub pitch: f64,
    /// Its volume, before each part's gain.
    pub volume_db: f64,
    /// The linear gain, on top of its volume, that it starts at and that fades change.
    pub level: f64,
    /// The bus that it plays on.
    pub bus: Name,
    /// Where it is, if it is positional.
    pub position: Option<Position>,
    pub(crate) parts: [Option<Part>; 4],
}

impl Play {
    /// Its layers, each with the variation that was chosen.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().flatten()
    }
}

/// One layer of a voice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// What to play.
    pub clip: Arc<Clip>,
    /// Its level, added to the voice's volume.
    pub gain_db: f64,
    /// How late it starts, at a pitch of 1. It scales with the pitch, as the clip does.
    pub offset_s: f64,
    /// Whether it repeats until the voice is stopped.
    pub looping: bool,
}

impl Part {
    pub(crate) fn end_s(&self) -> f64 {
        if self.looping {
            f64::INFINITY
        } else {
            self.offset_s + self.clip.length_s()
        }
    }
}

/// A change of a voice's level, at constant power. It replaces the one before when it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fade {
    /// Which voice.
    pub voice: VoiceId,
    /// The linear gain to reach.
    pub level: f64,
    /// How long after this frame it starts. A beat seldom falls on a frame.
    pub delay_s: f64,
    /// How long it takes. It is never so short as to click.
    pub length_s: f64,
    /// For a stem's fade that starts on a beat: how far into its track that beat is, at a pitch of 1.
    /// An adapter that counts the stem's samples can start it there exactly.
    pub beat_at_s: Option<f64>,
}

impl Fade {
    pub(crate) fn new(voice: VoiceId, level: f64, delay_s: f64, length_s: f64) -> Self {
        let length_s = length_s.max(SHORTEST_FADE_S);
        Self {
            voice,
            level,
            delay_s,
            length_s,
            beat_at_s: None,
        }
    }

    /// For a stem that has played `position_s` of its track, and goes on at `pitch`: the same fade, with
    /// the delay that starts it exactly on its beat.
    #[must_use]
    pub fn timed_by(self, position_s: f64, pitch: f64) -> Self {
        // After a long stall, the two clocks may agree on the bar but not on which one it is.
        const MOST_ERROR_S: f64 = 0.1;
        let exact_s = self.beat_at_s.map(|at_s| (at_s - position_s) / pitch);
        let exact_s = exact_s.filter(|it| (it - self.delay_s).abs() < MOST_ERROR_S);
        Self {
            delay_s: exact_s.unwrap_or(self.delay_s).max(0.0),
            ..self
        }
    }

    /// The level at a share of the way through a fade.
    pub fn curve(from: f64, to: f64, share: f64) -> f64 {
        let eased = share * share * (3.0 - 2.0 * share);
        (from * from * (1.0 - eased) + to * to * eased).sqrt()
    }
}

/// Where a positional voice is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Position {
    /// The point: pixels in 2D, metres in 3D.
    pub point: Point,
    /// The space that it is in.
    pub space: Space,
    /// The distance from the listener at which it falls silent.
    pub max_distance: f64,
}

/// A command as `oomph trace` prints it.
pub(crate) fn trace(command: &SoundCommand) -> Option<serde_json::Value> {
    let round = |number: f64| (number * 1e6).round() / 1e6 + 0.0;
    let fade = |kind, fade: &Fade| {
        json!({
            "type": kind, "voice": fade.voice.0, "level": round(fade.level),
            "delay_s": round(fade.delay_s), "length_s": round(fade.length_s),
        })
    };
    Some(match command {
        SoundCommand::Play(play) => {
            let mut object = json!({
                "type": "play_sound", "cue": play.cue.as_str(), "pitch": round(play.pitch),
                "volume_db": round(play.volume_db), "bus": play.bus.as_str(), "voice": play.voice.0,
            });
            if play.level != 1.0 {
                object["level"] = json!(round(play.level));
            }
            object
        }
        SoundCommand::PlayStem(play) => json!({
            "type": "play_stem", "stem": play.cue.as_str(), "level": round(play.level),
            "bus": play.bus.as_str(), "voice": play.voice.0,
        }),
        SoundCommand::Fade(it) => fade("fade_sound", it),
        SoundCommand::Stop(it) => fade("stop_sound", it),
        SoundCommand::Adjust {
            voice,
            pitch,
            position,
        } => json!({
            "type": "adjust_sound", "voice": voice.0, "pitch": round(*pitch),
            "position": position.map(|position| position.point),
        }),
    })
}
