//! What only the game and its cameras can say about how effects are drawn.

use bevy::camera::CompositingSpace;
#[cfg(feature = "3d")]
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::shader::ShaderDefVal;
use bevy::text::FontSource;

/// What only the game can say about how effects are drawn.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct OomphStyle {
    /// The font of popups and banners.
    pub font: FontSource,
    /// In 2D, the z of particles and light flashes. By default they are over everything.
    pub particle_z: f32,
    /// In 3D, the lumens of a light flash whose `energy` is 1. The default suits Bevy's default exposure.
    pub lumens: f32,
}

impl Default for OomphStyle {
    fn default() -> Self {
        Self {
            font: default(),
            particle_z: 1e6,
            lumens: 40_000.0,
        }
    }
}

/// Tells `color.wgsl` what a camera's texture holds, as Bevy tells its own shaders.
pub(super) fn compositing_defs(space: Option<CompositingSpace>) -> Vec<ShaderDefVal> {
    match space {
        Some(CompositingSpace::Srgb) => vec!["SRGB_OUTPUT".into()],
        Some(CompositingSpace::Oklab) => vec!["OKLAB_OUTPUT".into()],
        Some(CompositingSpace::Linear) | None => Vec::new(),
    }
}

/// The rules whose files a system has asked for.
#[derive(Default)]
pub(super) struct LoadedFor(Option<oomph::Rules>);

impl LoadedFor {
    /// Whether these are other rules than at the last call.
    pub fn is_new(&mut self, rules: &oomph::Rules) -> bool {
        self.0
            .replace(rules.clone())
            .is_none_or(|old| !std::ptr::eq(old.rule_set(), rules.rule_set()))
    }
}

/// Defines a name in both shaders of a pipeline.
#[cfg(feature = "2d")]
pub(super) fn define(
    descriptor: &mut bevy::render::render_resource::RenderPipelineDescriptor,
    name: &str,
) {
    descriptor.vertex.shader_defs.push(name.into());
    descriptor
        .fragment
        .iter_mut()
        .for_each(|it| it.shader_defs.push(name.into()));
}

/// The layers of the marked 3D cameras, for entities that all of them should show.
#[cfg(feature = "3d")]
#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct SeenLayers<'w, 's> {
    cameras:
        Query<'w, 's, Option<&'static RenderLayers>, (With<crate::OomphCamera>, With<Camera3d>)>,
}

#[cfg(feature = "3d")]
impl SeenLayers<'_, '_> {
    pub fn all(&self) -> RenderLayers {
        let each = self
            .cameras
            .iter()
            .map(|it| it.cloned().unwrap_or_default());
        each.reduce(|all, it| all.union(&it)).unwrap_or_default()
    }
}
