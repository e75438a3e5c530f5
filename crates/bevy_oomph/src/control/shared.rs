//! What every control needs.

use bevy::prelude::*;

use crate::{Oomph, OwnTimeScale};

pub(super) fn own_delta(time: &Time, scale: &OwnTimeScale) -> f64 {
    time.delta_secs_f64() * f64::from(scale.get())
}

pub(super) fn warn_of_missing(oomph: &mut Oomph, section: &str, name: &str) {
    if !oomph.loading {
        oomph.warn_once(format!(
            "the rules have no `{name:.100}` under `{section}`. Add it to the rule file."
        ));
    }
}

/// In the core, y points down.
pub(super) fn flip_in(vector: Vec2) -> [f64; 2] {
    [vector.x.into(), 0.0 - f64::from(vector.y)]
}

pub(super) fn flip_out([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x as f32, 0.0 - y as f32)
}
