//! What a 3D node draws, to be drawn again.

use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, TextureParam, Transparency};
use godot::classes::mesh::PrimitiveType;
use godot::classes::sprite_base_3d::DrawFlags;
use godot::classes::{
    ArrayMesh, GeometryInstance3D, Material, MeshInstance3D, SpriteBase3D, StandardMaterial3D,
};
use godot::prelude::*;

use crate::picture::look::surface;
use crate::server::{Owned, bare_instance, server};

/// A 3D sprite's quad and material go with the node, so they are made again.
fn sprite_mesh(sprite: &Gd<SpriteBase3D>) -> Option<Gd<ArrayMesh>> {
    let (mut mesh, mut material) = (ArrayMesh::new_gd(), StandardMaterial3D::new_gd());
    material.set_texture(TextureParam::ALBEDO, &surface::picture_of(sprite)?);
    material.set_transparency(Transparency::ALPHA_DEPTH_PRE_PASS);
    material.set_albedo(sprite.get_modulate());
    material.set_cull_mode(CullMode::DISABLED);
    material.set_texture_filter(sprite.get_texture_filter());
    material.set_billboard_mode(sprite.get_billboard_mode());
    material.set_flag(Flags::BILLBOARD_KEEP_SCALE, true);
    material.set_flag(
        Flags::FIXED_SIZE,
        sprite.get_draw_flag(DrawFlags::FIXED_SIZE),
    );
    if !sprite.get_draw_flag(DrawFlags::SHADED) {
        material.set_shading_mode(ShadingMode::UNSHADED);
    }
    let arrays = Some(sprite.get_base())
        .filter(|base| base.is_valid())
        .map(|base| server().mesh_surface_get_arrays(base, 0))?;
    arrays.front().filter(|points| points.booleanize())?;
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh.surface_set_material(0, &material);
    Some(mesh)
}

/// It outlives its node.
pub struct MeshData {
    base: Rid,
    layer_mask: u32,
    skeleton: Option<Rid>,
    blend_shapes: Vec<f32>,
    /// One for each surface.
    pub materials: Vec<Option<Gd<Material>>>,
    own_skeleton: Option<Owned>,
    held: Vec<Variant>,
}

impl MeshData {
    pub fn of(node: &Gd<GeometryInstance3D>) -> Option<Self> {
        let mut held = ["mesh", "multimesh"]
            .map(|property| node.get(property))
            .to_vec();
        let (mut base, mut skeleton, mut blend_shapes) = (node.get_base(), None, Vec::new());
        let mut materials = vec![
            node.get_material_override()
                .or_else(|| node.get("material").try_to().ok()),
        ];
        if let Ok(sprite) = node.clone().try_cast::<SpriteBase3D>() {
            let mesh = sprite_mesh(&sprite)?;
            (base, materials) = (mesh.get_rid(), vec![mesh.surface_get_material(0)]);
            held.push(mesh.to_variant());
        } else if node.is_class("CSGShape3D") {
            held.push(node.clone().call("get_meshes", &[]));
        } else if let Ok(mesh) = node.clone().try_cast::<MeshInstance3D>() {
            skeleton = mesh
                .get_skin_reference()
                .inspect(|it| held.push(it.to_variant()))
                .map(|it| it.get_skeleton());
            blend_shapes
                .extend((0..mesh.get_blend_shape_count()).map(|at| mesh.get_blend_shape_value(at)));
            materials = (0..mesh.get_surface_override_material_count())
                .map(|at| mesh.get_active_material(at))
                .collect();
        }
        base.is_valid().then(|| Self {
            base,
            layer_mask: node.get_layer_mask(),
            skeleton,
            blend_shapes,
            materials,
            own_skeleton: None,
            held,
        })
    }

    pub fn has_bones(&self) -> bool {
        self.skeleton.is_some()
    }

    /// Gives it bones of its own, which stay as they are now.
    pub fn freeze(&mut self) {
        let Some(live) = self.skeleton else { return };
        let mut server = server();
        let (own, bones) = (
            Owned(server.skeleton_create()),
            server.skeleton_get_bone_count(live),
        );
        server.skeleton_allocate_data(own.0, bones);
        for bone in 0..bones {
            let pose = server.skeleton_bone_get_transform(live, bone);
            server.skeleton_bone_set_transform(own.0, bone, pose);
        }
        (self.skeleton, self.own_skeleton) = (Some(own.0), Some(own));
    }

    /// It is not placed yet.
    pub fn instance(&self, scenario: Rid) -> Owned {
        let (copy, mut server) = (bare_instance(self.base, scenario), server());
        server.instance_set_layer_mask(copy.0, self.layer_mask);
        self.skeleton
            .iter()
            .for_each(|it| server.instance_attach_skeleton(copy.0, *it));
        for (shape, weight) in (0..).zip(&self.blend_shapes) {
            server.instance_set_blend_shape_weight(copy.0, shape, *weight);
        }
        copy
    }
}

/// Another instance of what a 3D node draws, with its bones and blend shapes. What that uses goes into `held`.
pub fn instance_like(
    node: &Gd<GeometryInstance3D>,
    scenario: Rid,
    held: &mut Vec<Variant>,
) -> Option<Owned> {
    let mut data = MeshData::of(node)?;
    held.append(&mut data.held);
    Some(data.instance(scenario))
}
