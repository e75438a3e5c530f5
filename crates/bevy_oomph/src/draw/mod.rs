//! Drawing a frame.

mod coat;
mod coat_material;
mod ghost;
#[cfg(feature = "3d")]
mod light;
mod look;
mod quad_pipeline;
mod quads;
mod screen;
#[cfg(feature = "2d")]
mod sprite;
mod text;
mod warm_up;

use bevy::asset::embedded_asset;
use bevy::camera::CompositingSpace;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::shader::{ShaderDefVal, load_shader_library};
use bevy::text::FontSource;

use crate::plugin::Stage;
use crate::{Oomph, OomphCamera, OomphUpdate};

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

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<OomphStyle>();
    // A server or a test may be built with these features and run with no renderer.
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    load_shader_library!(app, "color.wgsl");
    embedded_asset!(app, "coat.wgsl");
    embedded_asset!(app, "quads.wgsl");
    embedded_asset!(app, "screen.wgsl");
    app.add_plugins((
        warm_up::plugin,
        look::plugin,
        coat::plugin,
        ghost::plugin,
        quads::plugin,
        quad_pipeline::plugin,
        screen::plugin,
        text::plugin,
    ));
    app.add_systems(OomphUpdate, miss_camera.in_set(Stage::Show));
    #[cfg(feature = "2d")]
    {
        embedded_asset!(app, "sprite.wgsl");
        app.add_plugins(sprite::plugin);
    }
    #[cfg(feature = "3d")]
    app.add_plugins(light::plugin);
}

fn miss_camera(mut oomph: ResMut<Oomph>, cameras: Query<Has<OomphCamera>, With<Camera>>) {
    let frame = oomph.frame();
    let has_picture = !frame.view().is_still()
        || !frame.screen.is_clear()
        || frame.particle_count() + frame.looks.len() + frame.popups.len() > 0;
    if has_picture && cameras.iter().max() == Some(false) {
        oomph.warn_once("no camera shows effects. Add `OomphCamera` to the game's camera.".into());
    }
}

/// Tells `color.wgsl` what a camera's texture holds, as Bevy tells its own shaders.
fn compositing_defs(space: Option<CompositingSpace>) -> Vec<ShaderDefVal> {
    match space {
        Some(CompositingSpace::Srgb) => vec!["SRGB_OUTPUT".into()],
        Some(CompositingSpace::Oklab) => vec!["OKLAB_OUTPUT".into()],
        Some(CompositingSpace::Linear) | None => Vec::new(),
    }
}
