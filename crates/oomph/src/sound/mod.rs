//! Sound: cues, synth recipes and music as a file declares them, and the commands that play them.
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

pub use bank::{Bank, builtin_cues};
pub(crate) use channel::Sound;
pub use clip::{Clip, ClipSource, Recipe, SoundFile, Strike};
pub(crate) use command::trace;
pub use command::{Fade, Part, Play, Position, SoundCommand, VoiceId};
pub use cue::{Climb, Cue, Layer};
pub use effects::{Moment, MusicState, PlaySound};
pub(crate) use link::link;
pub use notes::Notes;
pub use short::Short;
pub use tone::{Sweep, Tone, Wave};
pub use track::{Mix, Track};
