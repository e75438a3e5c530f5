//! Cameras that follow their targets calmly, in 2D and 3D.

mod focus;
pub(crate) mod follow;
pub(crate) mod follow_3d;
mod interest;
mod orbit;
mod pixels;
mod rig;
mod rig_3d;
mod smoothed;
mod track;
mod zones;

pub use follow::Follow;
pub use follow_3d::{Follow3d, Viewpoint};
pub use interest::Interest;
pub use rig::{FollowCamera, Shot, View};
pub use rig_3d::{FollowCamera3d, Shot3d, View3d};
pub use track::Track;
pub use zones::Zone;
