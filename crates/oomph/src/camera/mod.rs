//! A 2D camera that follows its targets calmly.

mod focus;
mod follow;
mod pixels;
mod rig;
mod track;

pub use follow::Follow;
pub use rig::{FollowCamera, Shot, View};
pub use track::Track;
