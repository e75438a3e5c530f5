//! Hit-pause and slow motion.

use bevy::prelude::*;
use bevy::time::{TimeSystems, time_system};

use crate::schedule::OomphSystems;
use crate::{Oomph, OomphUpdate};

/// An entity's own speed: 0 while it or an ancestor is in a `hit_pause` with `"scope": "targets"`,
/// and otherwise 1. Add it to the entity, and multiply `Time`'s delta by it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
pub struct OwnTimeScale(f32);

impl Default for OwnTimeScale {
    fn default() -> Self {
        Self(1.0)
    }
}

impl OwnTimeScale {
    /// The speed.
    pub fn get(self) -> f32 {
        self.0
    }
}

/// The game's own speed and the one put in its place, while Bevy advances its clocks.
#[derive(Resource, Default)]
struct SpeedOverride(Option<[f64; 2]>);

pub(crate) fn plugin(app: &mut App) {
    let around = (slow_down.before(time_system), give_back.after(time_system));
    app.init_resource::<SpeedOverride>()
        .add_systems(First, around.in_set(TimeSystems))
        .add_systems(OomphUpdate, pause_targets.in_set(OomphSystems::Show));
}

/// Only `time_system` sees the product, so the game can read and write its own speed at any time.
fn slow_down(
    oomph: Res<Oomph>,
    mut time: ResMut<Time<Virtual>>,
    mut borrowed: ResMut<SpeedOverride>,
) {
    if oomph.time_factor != 1.0 {
        let own = time.relative_speed_f64();
        let scaled = (own * oomph.time_factor).min(f64::MAX);
        time.set_relative_speed_f64(scaled);
        borrowed.0 = Some([own, scaled]);
    }
}

fn give_back(mut time: ResMut<Time<Virtual>>, mut borrowed: ResMut<SpeedOverride>) {
    if let Some([own, scaled]) = borrowed.0.take()
        && time.relative_speed_f64() == scaled
    {
        time.set_relative_speed_f64(own);
    }
}

fn pause_targets(
    oomph: Res<Oomph>,
    mut scales: Query<(Entity, &mut OwnTimeScale)>,
    parents: Query<&ChildOf>,
    mut any_were_paused: Local<bool>,
) {
    let paused = &oomph.frame().paused_targets;
    if !std::mem::replace(&mut *any_were_paused, !paused.is_empty()) && paused.is_empty() {
        return;
    }
    for (entity, mut scale) in &mut scales {
        let mut lineage = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        let frozen = lineage.any(|it| paused.binary_search(&it.to_bits()).is_ok());
        scale.set_if_neq(OwnTimeScale(if frozen { 0.0 } else { 1.0 }));
    }
}
