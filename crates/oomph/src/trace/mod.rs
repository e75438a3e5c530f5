//! Recordings of events, and the trace of playing one. Both are JSON Lines.

mod action;
mod line;
mod number;
mod recording;

pub use self::action::Action;
pub use self::line::line;
pub use self::recording::{Playback, Recording};
