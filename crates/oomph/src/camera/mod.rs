//! A 2D camera that follows its targets calmly.

pub(crate) mod focus;
pub(crate) mod follow;
pub(crate) mod pixels;
pub(crate) mod rig;
pub(crate) mod track;

pub use follow::Follow;
pub use rig::{FollowCamera, Shot, View};
pub use track::Track;
