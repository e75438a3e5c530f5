//! Flashes of light.

use godot::classes::rendering_server::LightParam;
use godot::prelude::*;
use oomph::frame::{Blend, Light, Mask};

use crate::convert::{color, vector2, vector3};
use crate::picture::world::assets::{PARTICLE_Z, SharedAssets};
use crate::server::{Owned, bare_instance, canvas_item, server, unit_square};
use crate::spaces::Spaces;

/// A 2D light only brightens what has a colour, so a faint glow is added for dark scenes and empty space.
const GLOW: f32 = 0.22;
/// A lamp in 3D falls off with distance, and needs this much more to look as bright as in 2D.
const GAIN_3D: f32 = 3.0;

pub(super) struct DrawnLight {
    /// The glow in 2D, and the light's instance in 3D.
    shown: Owned,
    light: Owned,
    texture_px: f32,
}

pub(super) fn light_2d(canvas: Rid, assets: &mut SharedAssets) -> Owned {
    let mut server = server();
    let light = server.canvas_light_create();
    server.canvas_light_attach_to_canvas(light, canvas);
    server.canvas_light_set_texture(light, assets.mask(Mask::Glow).get_rid());
    server.canvas_light_set_interpolated(light, false);
    Owned(light)
}

/// A lamp too dim to see, which reaches everything. The Compatibility renderer links another variant of
/// each material's shader when a lamp first shines on it.
pub(in crate::picture) fn sample_3d(scenario: Rid) -> [Owned; 2] {
    let mut server = server();
    let omni = server.omni_light_create();
    server.light_set_param(omni, LightParam::ENERGY, 1e-9);
    server.light_set_param(omni, LightParam::RANGE, 1e5);
    [bare_instance(omni, scenario), Owned(omni)]
}

impl DrawnLight {
    pub fn new(light: &Light, spaces: &Spaces, assets: &mut SharedAssets) -> Option<Self> {
        let (place, mut server) = (spaces.rid(light.space)?, server());
        if light.space.is_3d() {
            let omni = server.omni_light_create();
            server.light_set_color(omni, color(light.color));
            return Some(Self {
                shown: bare_instance(omni, place),
                light: Owned(omni),
                texture_px: 0.0,
            });
        }
        let (glow, texture) = (canvas_item(place), assets.mask(Mask::Glow));
        server.canvas_item_set_z_index(glow.0, PARTICLE_Z - 1);
        server.canvas_item_set_material(glow.0, assets.blend_2d(Blend::Add));
        texture.draw_rect(glow.0, unit_square(), false);
        let lamp = Self {
            shown: glow,
            light: light_2d(place, assets),
            texture_px: texture.get_width() as f32,
        };
        server.canvas_light_set_color(lamp.light.0, color(light.color));
        Some(lamp)
    }

    pub fn update(&mut self, light: &Light) {
        let mut server = server();
        if light.space.is_3d() {
            server.light_set_param(self.light.0, LightParam::ENERGY, light.energy * GAIN_3D);
            server.light_set_param(self.light.0, LightParam::RANGE, light.radius);
            return server.instance_set_transform(
                self.shown.0,
                Transform3D::IDENTITY.translated(vector3(light.position)),
            );
        }
        let (at, width) = (
            Transform2D::IDENTITY.translated(vector2(light.position)),
            (2.0 * light.radius).max(1e-3),
        );
        server.canvas_light_set_energy(self.light.0, light.energy);
        server.canvas_light_set_texture_scale(self.light.0, width / self.texture_px);
        server.canvas_light_set_transform(self.light.0, at);
        server.canvas_item_set_transform(self.shown.0, at.scaled_local(Vector2::splat(width)));
        server.canvas_item_set_modulate(
            self.shown.0,
            color(light.color).with_alpha((GLOW * light.energy).min(1.0)),
        );
    }
}
