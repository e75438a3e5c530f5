//! The motors, the action buffer, combos and the follow cameras, as components.
//!
//! Give them input in `PreUpdate` or `Update`, and use them in `FixedUpdate`. A press is kept until a
//! fixed step sees it, and is seen once, however many or few steps a frame has.

mod actions;
mod driver;
mod follow;
mod follow_3d;
mod interpolated;
mod platformer;
mod platformer_3d;
mod shared;
mod top_down;
mod zones;

use bevy::prelude::*;
pub use oomph::control::{Contacts3d, Hit, Probe};

pub use self::actions::{ActionBuffer, ComboPhase, ComboPlayer};
pub use self::follow::FollowCamera;
pub use self::follow_3d::FollowCamera3d;
pub use self::interpolated::Interpolated;
pub use self::platformer::{Contacts, Motion, Platformer};
pub use self::platformer_3d::{Motion3d, Platformer3d};
pub use self::top_down::TopDown;
pub use self::zones::{CameraInterest, CameraZone};
use crate::OomphUpdate;
use crate::schedule::OomphSystems;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        driver::plugin::<Platformer>,
        driver::plugin::<TopDown>,
        driver::plugin::<Platformer3d>,
    ))
    .add_observer(follow_3d::take_recoil)
    .add_systems(FixedPreUpdate, (actions::age_presses, actions::play_combos))
    .add_systems(FixedLast, interpolated::track)
    .add_systems(
        OomphUpdate,
        (follow::follow, follow_3d::follow)
            .chain()
            .in_set(OomphSystems::Prepare),
    );
}
