//! Flashes and tints on sprites and `Text2d`.
//!
//! A sprite's colour only multiplies, so it cannot turn black to white. While any sprite is coloured,
//! all are drawn by a twin of Bevy's pipeline that can, and the render world's copy of each coloured
//! one has its flash and tint packed into its colour. Batches stay whole, and no entity changes.

use bevy::asset::load_embedded_asset;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_phase::{DrawFunctions, ViewSortedRenderPhases};
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache, VertexFormat};
use bevy::render::{Extract, Render, RenderApp, RenderSystems};
use bevy::sprite_render::{DrawSprite, ExtractedSprites};
use half::f16;

use crate::draw::look::{Paint, Paints};

/// The sign bit of the alpha says that a colour is packed.
const PACKED: u32 = 1 << 31;
const COLOR_ATTRIBUTE: usize = 3;

#[derive(Resource)]
struct PaintPipelines {
    shader: Handle<Shader>,
    of: HashMap<CachedRenderPipelineId, CachedRenderPipelineId>,
    paints: EntityHashMap<Paint>,
}

pub(super) fn plugin(app: &mut App) {
    let shader = load_embedded_asset!(app, "sprite.wgsl");
    app.sub_app_mut(RenderApp)
        .insert_resource(PaintPipelines {
            shader,
            of: default(),
            paints: default(),
        })
        .add_systems(
            bevy::render::RenderStartup,
            |mut twins: ResMut<PaintPipelines>| twins.of.clear(),
        )
        .add_systems(ExtractSchedule, extract)
        .add_systems(
            Render,
            paint_sprites
                .after(RenderSystems::PhaseSort)
                .before(RenderSystems::Prepare),
        );
}

fn extract(paints: Extract<Res<Paints>>, mut twins: ResMut<PaintPipelines>) {
    twins.paints.clone_from(&paints.0);
}

impl PaintPipelines {
    /// Starts to compile a pipeline's twin, and returns that once it is ready.
    fn twin(
        &mut self,
        stock: CachedRenderPipelineId,
        cache: &PipelineCache,
    ) -> Option<CachedRenderPipelineId> {
        // A pipeline has no descriptor on the frame on which it is queued.
        cache.pipelines().nth(stock.id())?;
        let twin = *self.of.entry(stock).or_insert_with(|| {
            let mut descriptor = cache.get_render_pipeline_descriptor(stock).clone();
            descriptor.label = Some("oomph_sprite_pipeline".into());
            descriptor.vertex.shader = self.shader.clone();
            descriptor.vertex.buffers[0].attributes[COLOR_ATTRIBUTE].format =
                VertexFormat::Uint32x4;
            if let Some(fragment) = &mut descriptor.fragment {
                fragment.shader = self.shader.clone();
            }
            cache.queue_render_pipeline(descriptor)
        });
        cache.get_render_pipeline(twin).map(|_| twin)
    }
}

fn paint_sprites(
    mut twins: ResMut<PaintPipelines>,
    cache: Res<PipelineCache>,
    draws: Res<DrawFunctions<Transparent2d>>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    mut extracted: ResMut<ExtractedSprites>,
) {
    let draw_sprite = draws.read().id::<DrawSprite>();
    let is_sprite = |item: &Transparent2d| item.draw_function == draw_sprite;
    let firsts = phases
        .values()
        .filter_map(|phase| phase.items.values().find(|item| is_sprite(item)));
    let unready = firsts
        .filter(|first| twins.twin(first.pipeline, &cache).is_none())
        .count();
    if unready > 0 || twins.paints.is_empty() {
        return;
    }
    for item in phases
        .values_mut()
        .flat_map(|phase| phase.items.values_mut())
        .filter(|item| is_sprite(item))
    {
        item.pipeline = twins
            .of
            .get(&item.pipeline)
            .copied()
            .unwrap_or(item.pipeline);
    }
    for sprite in &mut extracted.sprites {
        if sprite.color.alpha.is_sign_negative() {
            sprite.color.alpha = 0.0;
        }
        if let Some(paint) = twins.paints.get(&sprite.main_entity) {
            sprite.color = packed(sprite.color, paint);
        }
    }
}

fn packed(own: LinearRgba, paint: &Paint) -> LinearRgba {
    let bytes = |color: oomph::Color| {
        u32::from_le_bytes(<[f32; 4]>::from(color).map(|part| (part * 255.0).round() as u8))
    };
    let halves = |pair: [f32; 2]| {
        let [low, high] = pair.map(|part| u32::from(f16::from_f32(part).to_bits()));
        low | high << 16
    };
    let words = [
        bytes(paint.flash),
        bytes(paint.tint),
        halves([own.red, own.green]),
        halves([own.blue, own.alpha]) | PACKED,
    ];
    LinearRgba::from_f32_array(words.map(f32::from_bits))
}
