//! The platformer motor, the action buffer, combos and the follow camera, as components.
//!
//! Give them input in `PreUpdate` or `Update`, and use them in `FixedUpdate`. A press is kept until a
//! fixed step sees it, and is seen once, however many or few steps a frame has.

mod actions;
mod follow;
mod platformer;

use bevy::prelude::*;

pub use self::actions::{ActionBuffer, ComboPhase, ComboPlayer};
pub use self::follow::{FollowCamera, Interpolated};
pub use self::platformer::{Contacts, Motion, Platformer};
use crate::plugin::Stage;
use crate::{Oomph, OomphUpdate, OwnTimeScale};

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
        .add_systems(OomphUpdate, follow::follow.in_set(Stage::Prepare));
}

fn own_delta(time: &Time, scale: &OwnTimeScale) -> f64 {
    time.delta_secs_f64() * f64::from(scale.get())
}

fn warn_of_missing(oomph: &mut Oomph, section: &str, name: &str) {
    if !oomph.loading {
        oomph.warn_once(format!(
            "the rules have no `{name:.100}` under `{section}`. Add it to the rule file."
        ));
    }
}

/// In the core, y points down.
fn flip_in(vector: Vec2) -> [f64; 2] {
    [vector.x.into(), 0.0 - f64::from(vector.y)]
}

fn flip_out([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x as f32, 0.0 - y as f32)
}
