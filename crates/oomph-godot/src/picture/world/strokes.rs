//! Ribbons and slashes: one draw call for each space.

use godot::classes::Material;
use godot::classes::rendering_server::ArrayType;
use godot::prelude::*;
use oomph::Space;
use oomph::frame::{Blend, Triangle};
use rustc_hash::FxHashMap;

use crate::convert::{color, vector2, vector3};
use crate::picture::world::assets::{PARTICLE_Z, SharedAssets};
use crate::server::{Owned, add_surface, canvas_item, instance, server};
use crate::spaces::Spaces;

/// A canvas item, or an instance and its mesh.
pub(super) struct Drawn(pub Owned, pub Option<Owned>);

#[derive(Default)]
pub(super) struct Strokes(FxHashMap<Space, Drawn>);

impl Drawn {
    pub fn new(is_3d: bool, place: Rid, assets: &mut SharedAssets) -> Self {
        let mut server = server();
        if !is_3d {
            let item = canvas_item(place);
            server.canvas_item_set_z_index(item.0, PARTICLE_Z - 1);
            server.canvas_item_set_material(item.0, assets.blend_2d(Blend::Mix));
            return Self(item, None);
        }
        let mesh = Owned(server.mesh_create());
        let drawn = instance(mesh.0, place);
        assets
            .stroke_material
            .set_render_priority(Material::RENDER_PRIORITY_MAX - 3);
        server.instance_geometry_set_material_override(drawn.0, assets.stroke_material.get_rid());
        Self(drawn, Some(mesh))
    }

    pub fn fill(&self, corners: impl Iterator<Item = ([f32; 3], Color)> + Clone) {
        let (colors, points) = (
            PackedColorArray::from_iter(corners.clone().map(|it| it.1)),
            corners.map(|it| it.0),
        );
        match &self.1 {
            Some(mesh) => {
                server().mesh_clear(mesh.0);
                let points = PackedVector3Array::from_iter(points.map(vector3));
                add_surface(
                    mesh.0,
                    &[
                        (ArrayType::VERTEX, points.to_variant()),
                        (ArrayType::COLOR, colors.to_variant()),
                    ],
                );
            }
            None => {
                server().canvas_item_clear(self.0.0);
                server().canvas_item_add_triangle_array(
                    self.0.0,
                    &(0..colors.len() as i32).collect(),
                    &points.map(vector2).collect(),
                    &colors,
                );
            }
        }
    }
}

impl Strokes {
    pub fn show(&mut self, triangles: &[Triangle], spaces: &Spaces, assets: &mut SharedAssets) {
        let mut before = std::mem::take(&mut self.0);
        for space in triangles
            .chunk_by(|a, b| a.space == b.space)
            .map(|it| it[0].space)
        {
            let Some(place) = spaces.rid(space).filter(|_| !self.0.contains_key(&space)) else {
                continue;
            };
            let drawn = before
                .remove(&space)
                .unwrap_or_else(|| Drawn::new(space.is_3d(), place, assets));
            let own = triangles.iter().filter(|it| it.space == space);
            drawn.fill(own.flat_map(|it| {
                [0, 1, 2].map(|at| (it.corners[at], color(it.color).with_alpha(it.alphas[at])))
            }));
            self.0.insert(space, drawn);
        }
    }
}
