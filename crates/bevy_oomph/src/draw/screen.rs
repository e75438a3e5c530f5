//! Screen effects and flashes: one pass after the game's own and under the UI, run only while they show.

use bevy::asset::uuid_handle;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::upscaling::upscaling;
use bevy::core_pipeline::{Core2d, Core2dSystems, Core3d, Core3dSystems, FullscreenShader};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::{ExtractedView, ViewTarget};
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderApp, RenderSystems};
use bevy::ui_render::ui_pass;
use oomph::frame::{Screen, Shockwave, shading};

use crate::draw::style::compositing_defs;
use crate::space::from_core;
use crate::{Oomph, OomphCamera};

const SHADER: Handle<Shader> = uuid_handle!("6f0c7a52-3d1e-4b8a-9c47-52e1b0a9d3f6");

pub(super) fn plugin(app: &mut App) {
    let constants = shading::CONSTANTS
        .iter()
        .copied()
        .chain([("SPEED_LINES", shading::SPEED_LINES as f32)]);
    let constants: String = constants
        .map(|(name, value)| format!("const {name}: f32 = {value:?};\n"))
        .collect();
    let shader = Shader::from_wgsl(
        format!("{}{constants}", include_str!("screen.wgsl")),
        "bevy_oomph/screen.wgsl",
    );
    _ = app
        .world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader);
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<ScreenPipeline>()
        .init_gpu_resource::<SpecializedRenderPipelines<ScreenPipeline>>()
        .init_gpu_resource::<Passes>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, prepare.in_set(RenderSystems::PrepareResources))
        // Passes swap the picture's two textures, so this must not run beside one, such as FXAA.
        .add_systems(
            Core2d,
            draw.after(Core2dSystems::PostProcess)
                .before(ui_pass)
                .before(upscaling),
        )
        .add_systems(
            Core3d,
            draw.after(Core3dSystems::PostProcess)
                .before(ui_pass)
                .before(upscaling),
        );
}

/// As in `screen.wgsl`.
#[derive(ShaderType, Clone, Default)]
struct Levels {
    viewport: Vec4,
    shockwave: Vec4,
    speed_lines: Vec4,
    vignette: Vec4,
    overlay: Vec4,
    grade: Vec4,
    impact: Vec4,
    strips: [Vec4; 4],
    grading: Vec2,
    blur: f32,
    bloom: f32,
    pixelate: f32,
    glitch: f32,
    radial_blur: f32,
    chromatic_aberration: f32,
    desaturation: f32,
    wipes: f32,
    wipe_middle: f32,
    letterbox: f32,
    tips: [Vec4; shading::SPEED_LINES.div_ceil(4)],
}

impl Levels {
    fn new(screen: &Screen, shockwave: Option<Vec4>) -> Self {
        let color = |color: oomph::Color| Vec4::from_array(color.into());
        let tips = shading::speed_line_tips(screen.speed_lines_s);
        Self {
            viewport: Vec4::ZERO,
            shockwave: shockwave.unwrap_or_default(),
            speed_lines: color(screen.speed_lines),
            vignette: color(screen.vignette),
            overlay: color(screen.overlay),
            grade: color(screen.grade.color),
            impact: color(screen.impact),
            strips: screen.glitch.strips().map(|it| Vec3::from(it).extend(0.0)),
            grading: Vec2::new(screen.grade.contrast, screen.grade.saturation),
            blur: screen.blur,
            bloom: screen.bloom,
            pixelate: screen.pixelate,
            glitch: screen.glitch.strength,
            radial_blur: screen.radial_blur,
            chromatic_aberration: screen.chromatic_aberration,
            desaturation: screen.desaturation,
            wipes: f32::from(screen.wipe.is_some()),
            wipe_middle: shading::wipe_middle(screen.wipe.unwrap_or_default()),
            tips: std::array::from_fn(|at| {
                Vec4::from_array([0, 1, 2, 3].map(|part| tips[(4 * at + part) % tips.len()]))
            }),
            letterbox: screen.letterbox,
        }
    }
}

#[derive(Resource, Default)]
struct Passes {
    /// Each marked camera, with its levels if any show.
    wanted: HashMap<MainEntity, Option<Levels>>,
    ready: HashMap<MainEntity, (CachedRenderPipelineId, u32)>,
    uniforms: DynamicUniformBuffer<Levels>,
}

fn extract(
    oomph: Extract<Res<Oomph>>,
    cameras: Extract<Query<(Entity, &Camera, &GlobalTransform, Has<Camera3d>), With<OomphCamera>>>,
    mut passes: ResMut<Passes>,
) {
    let screen = &oomph.frame().screen;
    let shows = screen.distorts() || screen.covers();
    passes.wanted.clear();
    for (entity, camera, pose, is_3d) in &cameras {
        let on_screen = |wave: Shockwave| {
            let centre = camera.world_to_ndc(pose, from_core(wave.space, wave.position))?;
            let is_seen = wave.space.is_3d() == is_3d && (!is_3d || centre.z > 0.0);
            is_seen.then(|| {
                Vec4::new(
                    0.5 + centre.x / 2.0,
                    0.5 - centre.y / 2.0,
                    wave.radius,
                    wave.strength,
                )
            })
        };
        passes.wanted.insert(
            entity.into(),
            shows.then(|| Levels::new(screen, screen.shockwave.and_then(on_screen))),
        );
    }
}

#[derive(Resource)]
struct ScreenPipeline {
    layout: BindGroupLayoutDescriptor,
    sampler: Sampler,
    vertex: VertexState,
    shader: Handle<Shader>,
}

impl FromWorld for ScreenPipeline {
    fn from_world(world: &mut World) -> Self {
        let picture = texture_2d(TextureSampleType::Float { filterable: true });
        let entries = (
            picture,
            sampler(SamplerBindingType::Filtering),
            uniform_buffer::<Levels>(true),
        );
        let smooth = SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..default()
        };
        Self {
            layout: BindGroupLayoutDescriptor::new(
                "oomph_screen",
                &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
            ),
            sampler: world.resource::<RenderDevice>().create_sampler(&smooth),
            vertex: world.resource::<FullscreenShader>().to_vertex_state(),
            shader: SHADER,
        }
    }
}

impl SpecializedRenderPipeline for ScreenPipeline {
    type Key = (TextureFormat, Option<CompositingSpace>);

    fn specialize(&self, (format, compositing): Self::Key) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            label: Some("oomph_screen_pipeline".into()),
            layout: vec![self.layout.clone()],
            vertex: self.vertex.clone(),
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs: compositing_defs(compositing),
                targets: vec![Some(format.into())],
                ..default()
            }),
            ..default()
        }
    }
}

fn prepare(
    passes: ResMut<Passes>,
    (pipeline, mut pipelines, cache): (
        Res<ScreenPipeline>,
        ResMut<SpecializedRenderPipelines<ScreenPipeline>>,
        Res<PipelineCache>,
    ),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    views: Query<(&ExtractedView, &ExtractedCamera)>,
) {
    let Passes {
        wanted,
        ready,
        uniforms,
    } = passes.into_inner();
    ready.clear();
    uniforms.clear();
    for (view, camera) in &views {
        let entity = view.retained_view_entity.main_entity;
        let Some(levels) = wanted.get(&entity) else {
            continue;
        };
        // Even with nothing to show, so that the pipeline is compiled before the first flash.
        let id = pipelines.specialize(
            &cache,
            &pipeline,
            (view.target_format, camera.compositing_space),
        );
        if let Some(levels) = levels {
            ready.insert(
                entity,
                (
                    id,
                    uniforms.push(&Levels {
                        viewport: view.viewport.as_vec4(),
                        ..levels.clone()
                    }),
                ),
            );
        }
    }
    if !ready.is_empty() {
        uniforms.write_buffer(&device, &queue);
    }
}

fn draw(
    view: ViewQuery<(&ExtractedView, &ViewTarget)>,
    passes: Res<Passes>,
    (pipeline, cache): (Res<ScreenPipeline>, Res<PipelineCache>),
    mut context: RenderContext,
) {
    let (view, target) = view.into_inner();
    let Some((id, offset)) = passes.ready.get(&view.retained_view_entity.main_entity) else {
        return;
    };
    let (Some(compiled), Some(levels)) =
        (cache.get_render_pipeline(*id), passes.uniforms.binding())
    else {
        return;
    };
    let textures = target.post_process_write();
    let entries = BindGroupEntries::sequential((textures.source, &pipeline.sampler, levels));
    let group = context.render_device().create_bind_group(
        "oomph_screen",
        &cache.get_bind_group_layout(&pipeline.layout),
        &entries,
    );
    let output = RenderPassColorAttachment {
        view: textures.destination,
        depth_slice: None,
        resolve_target: None,
        ops: default(),
    };
    let descriptor = RenderPassDescriptor {
        label: Some("oomph_screen_pass"),
        color_attachments: &[Some(output)],
        ..default()
    };
    let mut pass = context.command_encoder().begin_render_pass(&descriptor);
    pass.set_pipeline(compiled);
    pass.set_bind_group(0, &group, &[*offset]);
    pass.draw(0..3, 0..1);
}
