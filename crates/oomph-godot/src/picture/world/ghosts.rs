//! After-images: a target's silhouette, left where it stood.

use godot::classes::{
    AnimatedSprite2D, CanvasItem, Control, MeshInstance3D, Polygon2D, ShaderMaterial, Sprite2D,
    TextureRect,
};
use godot::prelude::*;
use oomph::frame::Ghost;

use super::kit::Kit;
use crate::convert::color;
use crate::picture::figure::{self, Figure};
use crate::picture::look::{Overlays, Surface};
use crate::picture::server::{Owned, instance, server};
use crate::target;

#[derive(Default)]
pub(super) struct Image {
    item: Option<Owned>,
    meshes: Vec<(Owned, Gd<ShaderMaterial>)>,
    /// Textures and meshes, which must outlive the target if that is freed first.
    held: Vec<Gd<Resource>>,
}

/// A negative size flips what is drawn, in place.
fn flipped(rect: Rect2, flip_h: bool, flip_v: bool) -> Rect2 {
    let sign = |flip: bool| if flip { -1.0 } else { 1.0 };
    Rect2::new(
        rect.position,
        rect.size * Vector2::new(sign(flip_h), sign(flip_v)),
    )
}

/// Draws a node's shape, and returns the texture that it used.
fn trace(node: &Gd<CanvasItem>, item: Rid) -> Option<Gd<Resource>> {
    let texture = match_class! { node.clone(),
        sprite @ Sprite2D => {
            let texture = sprite.get_texture()?;
            let sheet = if sprite.is_region_enabled() { sprite.get_region_rect() } else { Rect2::new(Vector2::ZERO, texture.get_size()) };
            let cell = sheet.size / Vector2i::new(sprite.get_hframes(), sprite.get_vframes()).to_vector2();
            let source = Rect2::new(sheet.position + cell * sprite.get_frame_coords().to_vector2(), cell);
            texture.draw_rect_region(item, flipped(sprite.get_rect(), sprite.is_flipped_h(), sprite.is_flipped_v()), source);
            Some(texture)
        },
        sprite @ AnimatedSprite2D => {
            let (texture, rect) = figure::frame_of(&sprite)?;
            texture.draw_rect(item, flipped(rect, sprite.is_flipped_h(), sprite.is_flipped_v()), false);
            Some(texture)
        },
        picture @ TextureRect => {
            let texture = picture.get_texture()?;
            texture.draw_rect(item, Rect2::new(Vector2::ZERO, picture.get_size()), false);
            Some(texture)
        },
        polygon @ Polygon2D => {
            let points: PackedVector2Array = polygon.get_polygon().as_slice().iter().map(|point| *point + polygon.get_offset()).collect();
            let corners = godot::classes::Geometry2D::singleton().triangulate_polygon(&points);
            if !corners.is_empty() {
                server().canvas_item_add_triangle_array(item, &corners, &points, &[Color::WHITE].into());
            }
            None
        },
        control @ Control => {
            if ["ColorRect", "Panel", "PanelContainer", "BaseButton", "NinePatchRect"].iter().any(|it| control.is_class(*it)) {
                server().canvas_item_add_rect(item, Rect2::new(Vector2::ZERO, control.get_size()), Color::WHITE);
            }
            None
        },
        _ => None,
    };
    texture.map(Gd::upcast)
}

impl Image {
    pub fn new(ghost: &Ghost, kit: &Kit, overlays: &Overlays) -> Option<Self> {
        let figure = Figure::of(&target::find(ghost.target).filter(|node| node.is_inside_tree())?);
        let (mut image, mut server) = (Self::default(), server());
        if let Some(root) = figure.roots.first() {
            // A hair higher, so that sorting by y keeps it behind.
            let origin = root.get_global_transform().origin + Vector2::UP * 0.01;
            let item = image.item.insert(super::beneath(root, origin)).0;
            server.canvas_item_set_material(item, kit.silhouette.get_rid());
            for node in figure.items.iter().filter(|node| node.is_visible_in_tree()) {
                server.canvas_item_add_set_transform(
                    item,
                    node.get_global_transform().translated(-origin),
                );
                image.held.extend(trace(node, item));
            }
        }
        for mut node in figure
            .meshes
            .into_iter()
            .filter(|node| node.is_visible_in_tree())
        {
            let copy = instance(node.get_base(), node.get_world_3d()?.get_scenario());
            let mut surface = Surface::of(&node);
            surface.under = None;
            let material = overlays.unshared(&surface);
            server.instance_set_transform(copy.0, node.get_global_transform_interpolated());
            server.instance_set_layer_mask(copy.0, node.get_layer_mask());
            server.instance_geometry_set_material_override(copy.0, material.get_rid());
            if let Ok(mesh) = node.try_cast::<MeshInstance3D>() {
                image.held.extend(mesh.get_mesh().map(Gd::upcast));
                if let Some(skin) = mesh.get_skin_reference() {
                    server.instance_attach_skeleton(copy.0, skin.get_skeleton());
                }
            }
            image.meshes.push((copy, material));
        }
        Some(image)
    }

    pub fn update(&mut self, ghost: &Ghost) {
        if let Some(item) = &self.item {
            server().canvas_item_set_modulate(item.0, color(ghost.color));
        }
        for (_, material) in &mut self.meshes {
            material.set_shader_parameter("flash", &color(ghost.color).to_variant());
        }
    }
}
