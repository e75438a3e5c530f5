//! Cues and music.

pub(crate) mod effects;
pub(crate) mod mixer;
pub(crate) mod music;
mod performance;
mod request;
pub(crate) mod ticker;
mod voices;
