//! The platformer motor, the action buffer, combos and the follow camera, as components.
//!
//! Give them input in `PreUpdate` or `Update`, and use them in `FixedUpdate`. A press is kept until a
//! fixed step sees it, and is seen once, however many or few steps a frame has.

mod actions;
mod follow;
mod platformer;
mod shared;

use bevy::prelude::*;

pub use self::actions::{ActionBuffer, ComboPhase, ComboPlayer};
pub use self::follow::{FollowCamera, Interpolated};
pub use self::platformer::{Contacts, Motion, Platformer};
use crate::OomphUpdate;
use crate::schedule::OomphSystems;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(platformer::take_knockback)
        .add_systems(
            FixedPreUpdate,
            (
                platformer::begin_step,
                actions::age_presses,
                actions::play_combos,
            ),
        )
        .add_systems(FixedLast, (platformer::report, follow::track))
        .add_systems(OomphUpdate, follow::follow.in_set(OomphSystems::Prepare));
}
