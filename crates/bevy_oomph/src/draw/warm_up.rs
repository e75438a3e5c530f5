//! Bevy compiles a pipeline in the background when it is first needed, and skips what needs it
//! meanwhile. A flash would be over by then. So everything is asked for as a camera appears, and
//! events fired as the game starts wait until the compiling is done.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp, RenderSystems};

use crate::schedule::OomphSystems;
use crate::{Oomph, OomphCamera, OomphUpdate};

/// Enough frames for an entity to be drawn, and for what that leads to to be queued.
pub(super) const WARM_UP_FRAMES: u32 = 4;
/// A pipeline whose shader never loads waits for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(if cfg!(debug_assertions) { 60 } else { 10 });

/// How many frames in a row the renderer has had nothing to compile.
#[derive(Resource, Clone, Default)]
struct Settled(Arc<AtomicU32>);

/// Something that cannot be seen, but needs a pipeline. It has lived this many frames.
#[derive(Component, Default)]
struct Probe(u32);

pub(super) fn plugin(app: &mut App) {
    let settled = Settled::default();
    app.world_mut().resource_mut::<Oomph>().warming_up = true;
    app.insert_resource(settled.clone())
        .add_systems(OomphUpdate, (probe, wait).in_set(OomphSystems::Prepare));
    app.sub_app_mut(RenderApp)
        .insert_resource(settled)
        .add_systems(Render, count_settled.in_set(RenderSystems::Cleanup));
}

fn count_settled(cache: Res<PipelineCache>, settled: Res<Settled>) {
    let frames = settled.0.load(Ordering::Relaxed).saturating_add(1);
    settled.0.store(
        if cache.waiting_pipelines().next().is_some() {
            0
        } else {
            frames
        },
        Ordering::Relaxed,
    );
}

fn wait(mut oomph: ResMut<Oomph>, settled: Res<Settled>, mut since: Local<Option<Instant>>) {
    if oomph.warming_up {
        let is_late = since.get_or_insert_with(Instant::now).elapsed() > LONGEST_WAIT;
        oomph.warming_up = settled.0.load(Ordering::Relaxed) < WARM_UP_FRAMES && !is_late;
    }
}

fn probe(
    cameras: Query<(Entity, Option<&RenderLayers>, Has<Camera2d>), Added<OomphCamera>>,
    mut probes: Query<(Entity, &mut Probe)>,
    mut commands: Commands,
) {
    for (entity, mut probe) in &mut probes {
        probe.0 += 1;
        if probe.0 > WARM_UP_FRAMES {
            commands.entity(entity).try_despawn();
        }
    }
    for (camera, layers, is_2d) in &cameras {
        let dot = Node {
            position_type: PositionType::Absolute,
            width: px(1),
            height: px(1),
            ..default()
        };
        commands.spawn((
            Probe(0),
            dot,
            BackgroundColor(Color::BLACK.with_alpha(1e-4)),
            UiTargetCamera(camera),
        ));
        if is_2d {
            commands.spawn((
                Probe(0),
                Sprite::sized(Vec2::ZERO),
                NoFrustumCulling,
                layers.cloned().unwrap_or_default(),
            ));
        }
    }
}
