//! Recordings of events, and the trace of playing one. Both are JSON Lines.

mod action;
mod line;
mod recording;

pub use self::action::Action;
pub use self::line::line;
pub use self::recording::{Playback, Recording};

/// A number as a trace shows it: six decimals, without the noise of `f32`, and never −0.
pub(crate) fn tidy(number: impl Into<f64>) -> f64 {
    (number.into() * 1e6).round() / 1e6 + 0.0
}
