//! Marks that stay. In 3D they are quads, since the Compatibility renderer has no decals.

use godot::classes::{ShaderMaterial, Texture2D};
use godot::prelude::*;
use oomph::frame::Decal;

use crate::convert::{color, vector2, vector3};
use crate::picture::dying::Dying;
use crate::picture::slots::{self, Slots};
use crate::picture::world::assets::{self, SharedAssets};
use crate::placed::Placed;
use crate::server::{Owned, canvas_item, instance, server, unit_square};
use crate::spaces::Spaces;
use crate::target;

/// Clear of the ground, so that the two do not fight for depth.
const LIFT_M: f32 = 0.015;

pub(super) struct DrawnDecal {
    drawn: Owned,
    _under: Option<slots::Item>,
    material: Option<Gd<ShaderMaterial>>,
    texture: Gd<Texture2D>,
    /// Its size as it was made, and as it is drawn.
    first_size: f32,
    size: Option<f32>,
    color: Option<oomph::Color>,
}

impl DrawnDecal {
    pub fn new(
        decal: &Decal,
        spaces: &Spaces,
        assets: &mut SharedAssets,
        slots: &mut Slots,
        dying: &Dying,
    ) -> Option<Self> {
        let (place, texture) = (spaces.rid(decal.space)?, assets.texture(&decal.texture));
        let mut server = server();
        if decal.space.is_3d() {
            let (drawn, mut material) = (
                instance(assets.quad_for(&texture).0, place),
                assets.decal_3d(),
            );
            assets::set_picture(&mut material, &texture, &decal.texture);
            material.set_render_priority(-1);
            server.instance_geometry_set_material_override(drawn.0, material.get_rid());
            return Some(Self {
                drawn,
                _under: None,
                material: Some(material),
                texture,
                first_size: decal.size,
                size: None,
                color: None,
            });
        }
        // Its origin is at its top, so that sorting by y puts it under whoever stands on it.
        let to_centre = Vector2::DOWN * decal.size / 2.0;
        let top = vector2(decal.position) - to_centre;
        let living = decal
            .target
            .and_then(target::find)
            .as_ref()
            .and_then(Placed::standing_for);
        let ground = match living {
            _ if decal.z_index.is_some() => None,
            Some(Placed::TwoD(node)) if node.get_canvas() == place => {
                Some(slots.ground(&node, place))
            }
            _ => decal.target.and_then(|id| dying.ground_of(id).cloned()),
        };
        let under = ground.map(|ground| ground.add(top, i32::MIN + (decal.id % (1 << 30)) as i32));
        let drawn = canvas_item(under.as_ref().map_or(place, |it| it.drawn.0));
        if under.is_none() {
            server.canvas_item_set_transform(drawn.0, Transform2D::IDENTITY.translated(top));
            server.canvas_item_set_draw_index(drawn.0, i32::MAX);
            server.canvas_item_set_z_index(drawn.0, decal.z_index.unwrap_or(0));
        }
        assets::filter(drawn.0, &decal.texture);
        Some(Self {
            drawn,
            _under: under,
            material: None,
            texture,
            first_size: decal.size,
            size: None,
            color: None,
        })
    }

    fn draw(&self, decal: &Decal) {
        let (mut server, drawn, turn) = (server(), &self.drawn, decal.rotation_deg.to_radians());
        if decal.space.is_3d() {
            let normal = vector3(decal.normal);
            let facing = Basis::looking_at_ex(-normal)
                .up(if normal.y.abs() > 0.9 {
                    Vector3::BACK
                } else {
                    Vector3::UP
                })
                .done();
            let basis = facing
                .rotated(normal, turn)
                .scaled(Vector3::splat(decal.size.max(1e-4)));
            server.instance_set_transform(
                drawn.0,
                Transform3D::new(basis, vector3(decal.position) + normal * LIFT_M),
            );
            return;
        }
        let to_centre = Vector2::DOWN * self.first_size / 2.0;
        server.canvas_item_clear(drawn.0);
        server.canvas_item_add_set_transform(
            drawn.0,
            Transform2D::from_angle_origin(turn, to_centre)
                .scaled_local(Vector2::splat(decal.size)),
        );
        self.texture.draw_rect(drawn.0, unit_square(), false);
    }

    pub fn update(&mut self, decal: &Decal) {
        if self.size.replace(decal.size) != Some(decal.size) {
            self.draw(decal);
        }
        if self.color.replace(decal.color) == Some(decal.color) {
            return;
        }
        match &mut self.material {
            Some(material) => {
                material.set_shader_parameter("color", &color(decal.color).to_variant())
            }
            None => server().canvas_item_set_modulate(self.drawn.0, color(decal.color)),
        }
    }
}
