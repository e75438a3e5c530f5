//! Marks that stay. In 3D they are quads, since the Compatibility renderer has no decals.

use godot::classes::{CanvasItem, ShaderMaterial, Texture2D};
use godot::prelude::*;
use oomph::frame::Decal;

use super::kit::{self, Kit};
use crate::convert::{color, vector2, vector3};
use crate::picture::server::{Owned, canvas_item, instance, server, unit_square};
use crate::target::{self, Spaces};

/// Clear of the ground, so that the two do not fight for depth.
const LIFT_M: f32 = 0.015;

pub(super) struct Mark {
    drawn: Owned,
    material: Option<Gd<ShaderMaterial>>,
    _texture: Gd<Texture2D>,
    color: Option<oomph::Color>,
}

/// The first of the bodies among which a target stands. The ground is drawn before them all.
fn first_body(target: Gd<CanvasItem>) -> Gd<CanvasItem> {
    let siblings = target
        .get_parent()
        .map(|parent| parent.get_children())
        .unwrap_or_default();
    let is_body = |node: &Gd<Node>| {
        node.is_class("CharacterBody2D")
            || (!node.is_class("Sprite2D")
                && node.get_class() == target.get_class()
                && node.get_script().is_some())
    };
    let first = siblings
        .iter_shared()
        .take_while(|node| *node != target.clone().upcast())
        .find(is_body);
    first
        .and_then(|node| node.try_cast().ok())
        .unwrap_or(target)
}

impl Mark {
    pub fn new(decal: &Decal, spaces: &Spaces, kit: &mut Kit) -> Option<Self> {
        let (place, texture, turn) = (
            spaces.rid(decal.space)?,
            kit.texture(&decal.texture),
            decal.rotation_deg.to_radians(),
        );
        let mut server = server();
        if decal.space.is_3d() {
            let (drawn, mut material) = (instance(kit.quad.0, place), kit.decal_3d());
            material.set_shader_parameter("picture", &texture.to_variant());
            material.set_render_priority(-1);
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
            server.instance_geometry_set_material_override(drawn.0, material.get_rid());
            return Some(Self {
                drawn,
                material: Some(material),
                _texture: texture,
                color: None,
            });
        }
        // Its origin is at its top, so that sorting by y puts it under whoever stands on it.
        let to_centre = Vector2::DOWN * decal.size / 2.0;
        let top = vector2(decal.position) - to_centre;
        let drawn = match decal
            .target
            .and_then(|id| target::find(id)?.try_cast::<CanvasItem>().ok())
            .filter(|node| node.is_inside_tree())
        {
            Some(target) => super::beneath(&first_body(target), top),
            None => {
                let item = canvas_item(place);
                server.canvas_item_set_transform(item.0, Transform2D::IDENTITY.translated(top));
                server.canvas_item_set_draw_index(item.0, i32::MAX);
                item
            }
        };
        kit::filter(drawn.0, &decal.texture);
        server.canvas_item_add_set_transform(
            drawn.0,
            Transform2D::from_angle_origin(turn, to_centre)
                .scaled_local(Vector2::splat(decal.size)),
        );
        texture.draw_rect(drawn.0, unit_square(), false);
        Some(Self {
            drawn,
            material: None,
            _texture: texture,
            color: None,
        })
    }

    pub fn update(&mut self, decal: &Decal) {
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
