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

pub(super) fn missing<T>(oomph: &mut Oomph, section: &str, name: &str) -> Option<T> {
    warn_of_missing(oomph, section, name);
    None
}

/// In the core, y points down.
pub(super) fn flip_in(vector: Vec2) -> [f64; 2] {
    [vector.x.into(), 0.0 - f64::from(vector.y)]
}

pub(super) fn flip_out([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x as f32, 0.0 - y as f32)
}

pub(super) fn triple(vector: Vec3) -> [f64; 3] {
    vector.as_dvec3().into()
}

pub(super) fn vector(parts: [f64; 3]) -> Vec3 {
    parts.map(|it| it as f32).into()
}

/// The states of a button on this frame, in order, so that a press is seen even if it ended within it.
pub(super) fn states<B: Clone + Eq + std::hash::Hash + Send + Sync>(
    input: &ButtonInput<B>,
    button: B,
) -> impl Iterator<Item = bool> + use<B> {
    let tap = input.just_pressed(button.clone()).then_some([false, true]);
    tap.into_iter().flatten().chain([input.pressed(button)])
}
