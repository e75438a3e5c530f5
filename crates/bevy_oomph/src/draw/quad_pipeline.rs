//! Draws the runs of quads among each marked camera's see-through things.

use bevy::asset::load_embedded_asset;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::core_pipeline::core_3d::{CORE_3D_DEPTH_FORMAT, Transparent3d, TransparentSortingInfo3d};
use bevy::ecs::query::ROQueryItem;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::{Read, SRes};
use bevy::math::FloatOrd;
use bevy::mesh::VertexBufferLayout;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::sync_world::MainEntity;
use bevy::render::texture::GpuImage;
use bevy::render::view::{ExtractedView, ViewUniform, ViewUniformOffset, ViewUniforms};
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderApp, RenderSystems};

use crate::OomphCamera;
use crate::draw::quads::{Quad, Quads, Run};
use crate::draw::style::compositing_defs;

type DrawRun = (SetItemPipeline, DrawQuads);

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<QuadPipeline>()
        .init_gpu_resource::<SpecializedRenderPipelines<QuadPipeline>>()
        .init_gpu_resource::<Uploaded>()
        .add_render_command::<Transparent2d, DrawRun>()
        .add_render_command::<Transparent3d, DrawRun>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(
            Render,
            (
                queue.in_set(RenderSystems::Queue),
                upload.in_set(RenderSystems::PrepareBindGroups),
            ),
        );
}

#[derive(Resource)]
struct QuadPipeline {
    layouts: [BindGroupLayoutDescriptor; 2],
    shader: Handle<Shader>,
}

impl FromWorld for QuadPipeline {
    fn from_world(world: &mut World) -> Self {
        let view = BindGroupLayoutEntries::single(
            ShaderStages::VERTEX,
            uniform_buffer::<ViewUniform>(true),
        );
        let image = (
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
        );
        let image = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, image);
        Self {
            layouts: [
                BindGroupLayoutDescriptor::new("oomph_view", &view),
                BindGroupLayoutDescriptor::new("oomph_image", &image),
            ],
            shader: load_embedded_asset!(world, "quads.wgsl"),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    format: TextureFormat,
    samples: u32,
    compositing: Option<CompositingSpace>,
    is_2d: bool,
}

impl SpecializedRenderPipeline for QuadPipeline {
    type Key = Key;

    fn specialize(&self, key: Key) -> RenderPipelineDescriptor {
        let (shader, mut shader_defs) = (self.shader.clone(), compositing_defs(key.compositing));
        shader_defs.extend(key.is_2d.then(|| "IS_2D".into()));
        let quad = VertexBufferLayout::from_vertex_formats(
            VertexStepMode::Instance,
            [VertexFormat::Float32x4; 5],
        );
        let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        RenderPipelineDescriptor {
            label: Some("oomph_quad_pipeline".into()),
            layout: self.layouts.to_vec(),
            vertex: VertexState {
                shader: shader.clone(),
                shader_defs: shader_defs.clone(),
                buffers: vec![quad],
                ..default()
            },
            fragment: Some(FragmentState {
                shader,
                shader_defs,
                targets: vec![Some(ColorTargetState {
                    format: key.format,
                    blend,
                    write_mask: ColorWrites::ALL,
                })],
                ..default()
            }),
            primitive: PrimitiveState {
                topology: PrimitiveTopology::TriangleStrip,
                ..default()
            },
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(false),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState {
                count: key.samples,
                ..default()
            },
            ..default()
        }
    }
}

#[derive(Resource)]
struct Uploaded {
    cameras: Vec<MainEntity>,
    runs: Vec<Run>,
    /// A phase tells its items apart by entity, so each run has one.
    tokens: Vec<Entity>,
    quads: RawBufferVec<Quad>,
    view: Option<BindGroup>,
    images: HashMap<AssetId<Image>, (TextureViewId, BindGroup)>,
}

impl Default for Uploaded {
    fn default() -> Self {
        let quads = RawBufferVec::new(BufferUsages::VERTEX);
        Self {
            cameras: default(),
            runs: default(),
            tokens: default(),
            quads,
            view: None,
            images: default(),
        }
    }
}

fn extract(
    quads: Extract<Res<Quads>>,
    cameras: Extract<Query<Entity, With<OomphCamera>>>,
    mut uploaded: ResMut<Uploaded>,
    mut commands: Commands,
) {
    uploaded.cameras.clear();
    uploaded
        .cameras
        .extend(cameras.iter().map(MainEntity::from));
    uploaded.runs.clone_from(&quads.runs);
    uploaded.quads.values_mut().clone_from(&quads.quads);
    while uploaded.tokens.len() < quads.runs.len() {
        uploaded.tokens.push(commands.spawn_empty().id());
    }
}

fn queue(
    uploaded: Res<Uploaded>,
    (pipeline, mut pipelines, cache): (
        Res<QuadPipeline>,
        ResMut<SpecializedRenderPipelines<QuadPipeline>>,
        Res<PipelineCache>,
    ),
    (draws_2d, mut phases_2d): (
        Res<DrawFunctions<Transparent2d>>,
        ResMut<ViewSortedRenderPhases<Transparent2d>>,
    ),
    (draws_3d, mut phases_3d): (
        Res<DrawFunctions<Transparent3d>>,
        ResMut<ViewSortedRenderPhases<Transparent3d>>,
    ),
    views: Query<(&ExtractedView, &ExtractedCamera, &Msaa)>,
) {
    for (view, camera, msaa) in &views {
        let id = view.retained_view_entity;
        if !uploaded.cameras.contains(&id.main_entity) {
            continue;
        }
        // Even with nothing to draw, so that the pipeline is compiled before the first burst.
        let key = Key {
            format: view.target_format,
            samples: msaa.samples(),
            compositing: camera.compositing_space,
            is_2d: phases_2d.contains_key(&id),
        };
        let pipeline = pipelines.specialize(&cache, &pipeline, key);
        for (run, token) in uploaded.runs.iter().zip(&uploaded.tokens) {
            let (entity, extra_index) = (
                (*token, Entity::PLACEHOLDER.into()),
                PhaseItemExtraIndex::None,
            );
            if !run.space.is_3d()
                && let Some(phase) = phases_2d.get_mut(&id)
            {
                phase.add_transient(Transparent2d {
                    sort_key: FloatOrd(run.place.map_or(f32::MIN, |place| place.z)),
                    entity,
                    pipeline,
                    draw_function: draws_2d.read().id::<DrawRun>(),
                    batch_range: 0..1,
                    extracted_index: usize::MAX,
                    extra_index,
                    indexed: false,
                });
            } else if run.space.is_3d()
                && let Some(phase) = phases_3d.get_mut(&id)
            {
                // A batch lies all over the level, so its distance says nothing.
                let depth_bias = run
                    .place
                    .map_or(f32::MIN, |_| 1e6 + 1e3 * f32::from(run.order));
                phase.add_transient(Transparent3d {
                    sorting_info: TransparentSortingInfo3d::Sorted {
                        mesh_center: run.place.unwrap_or_default(),
                        depth_bias,
                    },
                    distance: 0.0,
                    pipeline,
                    entity,
                    draw_function: draws_3d.read().id::<DrawRun>(),
                    batch_range: 0..1,
                    extra_index,
                    indexed: false,
                });
            }
        }
    }
}

fn upload(
    uploaded: ResMut<Uploaded>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    (pipeline, cache): (Res<QuadPipeline>, Res<PipelineCache>),
    views: Res<ViewUniforms>,
    gpu_images: Res<RenderAssets<GpuImage>>,
) {
    let Uploaded {
        runs,
        quads,
        view,
        images,
        ..
    } = uploaded.into_inner();
    if runs.is_empty() {
        return images.clear();
    }
    quads.write_buffer(&device, &queue);
    let [view_layout, image_layout] = pipeline
        .layouts
        .each_ref()
        .map(|layout| cache.get_bind_group_layout(layout));
    *view = views.uniforms.binding().map(|it| {
        device.create_bind_group("oomph_view", &view_layout, &BindGroupEntries::single(it))
    });
    images.retain(|id, (bound, _)| {
        gpu_images
            .get(*id)
            .is_some_and(|image| image.texture_view.id() == *bound)
    });
    for run in runs {
        if let Some(image) = gpu_images.get(run.image) {
            let entries = BindGroupEntries::sequential((&image.texture_view, &image.sampler));
            let bind = || {
                (
                    image.texture_view.id(),
                    device.create_bind_group("oomph_image", &image_layout, &entries),
                )
            };
            images.entry(run.image).or_insert_with(bind);
        }
    }
}

struct DrawQuads;

impl<P: PhaseItem> RenderCommand<P> for DrawQuads {
    type Param = SRes<Uploaded>;
    type ViewQuery = Read<ViewUniformOffset>;
    type ItemQuery = ();

    fn render<'w>(
        item: &P,
        view: ROQueryItem<'w, '_, Self::ViewQuery>,
        _: Option<()>,
        uploaded: SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let uploaded = uploaded.into_inner();
        let mut draw = || {
            let (run, _) = uploaded
                .runs
                .iter()
                .zip(&uploaded.tokens)
                .find(|(_, token)| **token == item.entity())?;
            pass.set_bind_group(0, uploaded.view.as_ref()?, &[view.offset]);
            pass.set_bind_group(1, &uploaded.images.get(&run.image)?.1, &[]);
            pass.set_vertex_buffer(0, uploaded.quads.buffer()?.slice(..));
            pass.draw(0..4, run.quads.clone());
            Some(RenderCommandResult::Success)
        };
        draw().unwrap_or(RenderCommandResult::Skip)
    }
}
