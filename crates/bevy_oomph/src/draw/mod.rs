//! Drawing a frame.

mod covers;
mod ghost;
mod labels;
#[cfg(feature = "3d")]
mod light;
mod look;
mod overlay;
mod overlay_material;
#[cfg(any(feature = "2d", feature = "3d"))]
mod picture;
mod quad_pipeline;
mod quads;
#[cfg(any(feature = "2d", feature = "3d"))]
mod replica;
#[cfg(any(feature = "2d", feature = "3d"))]
mod replica_material;
mod screen;
#[cfg(feature = "3d")]
mod solids;
#[cfg(feature = "2d")]
mod sorting;
#[cfg(feature = "2d")]
mod sprite;
mod style;
mod text;
mod ui_look;
mod warm_up;

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::shader::load_shader_library;

pub use self::style::OomphStyle;
use crate::schedule::OomphSystems;
use crate::{Oomph, OomphCamera, OomphUpdate};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<OomphStyle>();
    // A server or a test may be built with these features and run with no renderer.
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    load_shader_library!(app, "color.wgsl");
    embedded_asset!(app, "overlay.wgsl");
    embedded_asset!(app, "quads.wgsl");
    embedded_asset!(app, "replica.wgsl");

    app.add_plugins((
        warm_up::plugin,
        look::plugin,
        overlay::plugin,
        ghost::plugin,
        quads::plugin,
        quad_pipeline::plugin,
        screen::plugin,
        text::plugin,
        covers::plugin,
        labels::plugin,
        ui_look::plugin,
    ));
    app.add_systems(OomphUpdate, miss_camera.in_set(OomphSystems::Show));
    #[cfg(feature = "2d")]
    {
        embedded_asset!(app, "sprite.wgsl");
        app.add_plugins(sprite::plugin);
    }
    #[cfg(feature = "3d")]
    app.add_plugins((light::plugin, solids::plugin));
    #[cfg(any(feature = "2d", feature = "3d"))]
    app.add_plugins(replica::plugin);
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
