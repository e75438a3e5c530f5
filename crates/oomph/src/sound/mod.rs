//! Sound: the commands that play cues and music, and the clips that they name.
//!
//! The core decides what is heard, and makes no samples. The crate `oomph-audio` renders recipes,
//! and mixes the commands for engines that need it.

mod bank;
mod channel;
mod clip;
mod command;
mod conductor;
mod cue;
mod effects;
mod link;
mod notes;
mod request;
mod short;
mod tone;
mod track;
mod voices;

pub use bank::Bank;
pub(crate) use channel::Sound;
pub use clip::{Clip, ClipSource, SoundFile};
pub(crate) use command::trace;
pub use command::{Fade, Part, Play, Position, SoundCommand, VoiceId};
pub(crate) use link::link;
// The loaded form of a file's sounds. Like `model`, it is for Oomph's own tools.
#[doc(hidden)]
pub use {
    bank::builtin_cues,
    clip::{Recipe, Strike},
    cue::{Climb, Cue, Layer},
    effects::{Moment, MusicState, PlaySound},
    notes::Notes,
    short::Short,
    tone::{Sweep, Tone, Wave},
    track::{Mix, Track},
};
