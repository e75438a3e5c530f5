//! Sound: the commands that play cues and music, and the clips that they name.
//!
//! The core decides what is heard, and makes no samples. The crate `oomph-audio` renders recipes,
//! and mixes the commands for engines that need it.

pub(crate) mod bank;
pub(crate) mod clip;
pub(crate) mod command;
pub(crate) mod cue;
pub(crate) mod notes;
pub(crate) mod short;
pub(crate) mod tone;
pub(crate) mod track;

pub use bank::Bank;
pub use clip::{Clip, ClipSource, SoundFile};
pub use command::{Fade, Part, Play, Position, SoundCommand, VoiceId};
// The loaded form of a file's sounds. Like `model`, it is for Oomph's own tools.
#[doc(hidden)]
pub use {
    bank::builtin_cues,
    clip::{Recipe, Strike},
    cue::{Climb, Cue, Layer},
    notes::Notes,
    short::Short,
    tone::{Sweep, Tone, Wave},
    track::{Mix, Track},
};

/// The most that Oomph's sounds may add up to: −3 dB, which leaves room for the game's own.
pub const LIMITER_CEILING: f64 = 0.707;
