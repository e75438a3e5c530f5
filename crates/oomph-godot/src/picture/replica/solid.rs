//! Replicas in 3D. Each piece is the whole mesh once more, with a shader that leaves out what its cuts do.
//! So no mesh is read back, and bones and blend shapes work.

use std::rc::Rc;

use godot::classes::base_material_3d::{
    BillboardMode, Feature, Flags, ShadingMode, TextureParam, Transparency,
};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{
    BaseMaterial3D, GeometryInstance3D, Material, Shader, ShaderMaterial, Texture2D,
};
use godot::prelude::*;
use oomph::frame::{Piece, Replica};

use crate::convert::{color, sname, vector3};
use crate::figure::{Figure, pose_3d, shows_under};
use crate::kept::{Kept, alive};
use crate::picture::look::{Looks, MeshData};
use crate::server::{Owned, material, server};
use crate::shader::set_dissolve;

/// The uniforms with which the replica's shader looks most like a material.
type Coat = Vec<(&'static StringName, Variant)>;

struct Part {
    node: Kept<GeometryInstance3D>,
    mesh: MeshData,
    /// From the mesh to the picture.
    pose: Transform3D,
    /// What it covers of the picture, unless bones may take it anywhere.
    bounds: Option<Aabb>,
    coats: Vec<Coat>,
    faces_camera: bool,
}

/// A target's meshes, measured from its position.
#[derive(Clone)]
pub(super) struct Picture(Rc<[Part]>);

fn coat_of_standard(own: &Gd<BaseMaterial3D>) -> Coat {
    let (scale, offset) = (own.get_uv1_scale(), own.get_uv1_offset());
    let glows =
        own.get_feature(Feature::EMISSION) && own.get_texture(TextureParam::EMISSION).is_none();
    let metal = if own.get_texture(TextureParam::METALLIC).is_some() {
        0.0
    } else {
        own.get_metallic()
    };
    let [has_colors, is_lit] = [
        own.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR),
        own.get_shading_mode() != ShadingMode::UNSHADED,
    ]
    .map(f32::from);
    let cut = if own.get_transparency() == Transparency::DISABLED {
        0.0
    } else {
        0.5 * own.get_albedo().a
    };
    vec![
        (
            sname!("picture"),
            own.get_texture(TextureParam::ALBEDO).to_variant(),
        ),
        // The nearest filters have even numbers.
        (
            sname!("hard_pixels"),
            (own.get_texture_filter().ord() % 2 == 0).to_variant(),
        ),
        (
            sname!("picture_place"),
            Vector4::new(scale.x, scale.y, offset.x, offset.y).to_variant(),
        ),
        (sname!("albedo"), own.get_albedo().to_variant()),
        (
            sname!("glow"),
            (own.get_emission() * own.get_emission_energy_multiplier() * f32::from(glows))
                .to_variant(),
        ),
        (
            sname!("finish"),
            Vector4::new(own.get_roughness(), metal, has_colors, is_lit).to_variant(),
        ),
        (sname!("cut"), cut.to_variant()),
    ]
}

/// Joining a shader of the game's own would compile one in play. Its first colour and texture stand for it.
fn coat_of_shader(own: &Gd<ShaderMaterial>) -> Option<Coat> {
    let shader = own.get_shader()?;
    let value = |uniform: Variant| {
        let name = StringName::from(&uniform.call("get", vslice!["name"]).stringify());
        Some(own.get_shader_parameter(&name))
            .filter(|it| !it.is_nil())
            .unwrap_or_else(|| server().shader_get_parameter_default(shader.get_rid(), &name))
    };
    let values = Vec::from_iter(
        shader
            .clone()
            .get_shader_uniform_list()
            .iter_shared()
            .map(value),
    );
    let picture = values
        .iter()
        .find(|it| it.try_to::<Gd<Texture2D>>().is_ok());
    let albedo = values.iter().find(|it| it.get_type() == VariantType::COLOR);
    Some(
        [(sname!("picture"), picture), (sname!("albedo"), albedo)]
            .into_iter()
            .filter_map(|(name, it)| Some((name, it?.clone())))
            .collect(),
    )
}

fn coat(own: Option<&Gd<Material>>) -> Coat {
    let found = own.and_then(|own| match own.clone().try_cast::<BaseMaterial3D>() {
        Ok(standard) => Some(coat_of_standard(&standard)),
        Err(other) => coat_of_shader(&other.try_cast().ok()?),
    });
    // As Godot draws a mesh that has no material.
    found.unwrap_or_else(|| {
        vec![(
            sname!("albedo"),
            Color::from_rgb(0.8, 0.8, 0.8).to_variant(),
        )]
    })
}

/// A billboard is turned to the camera here, since a shard of it must be free to tumble.
fn seen_pose(
    node: &Gd<GeometryInstance3D>,
    mut pose: Transform3D,
    faces_camera: bool,
) -> Transform3D {
    if let Some(camera) = faces_camera
        .then(|| node.get_viewport()?.get_camera_3d())
        .flatten()
    {
        pose.basis =
            camera.get_global_basis().orthonormalized() * Basis::from_scale(pose.basis.get_scale());
    }
    pose
}

impl Picture {
    pub fn of(target: &Gd<Node>, figure: &Figure, origin: Vector3, is_live: bool) -> Option<Self> {
        let part = |node: &Gd<GeometryInstance3D>| {
            let mut mesh = MeshData::of(node)?;
            if !is_live {
                mesh.freeze();
            }
            let standard = mesh
                .materials
                .first()?
                .clone()
                .and_then(|it| it.try_cast::<BaseMaterial3D>().ok());
            let faces_camera =
                standard.is_some_and(|it| it.get_billboard_mode() != BillboardMode::DISABLED);
            let is_flat = (
                sname!("is_flat"),
                (node.get_aabb().shortest_axis_size() < 1e-3).to_variant(),
            );
            let coats = mesh
                .materials
                .iter()
                .map(|it| [coat(it.as_ref()), vec![is_flat.clone()]].concat())
                .collect();
            let pose = seen_pose(node, pose_3d(node), faces_camera).translated(-origin);
            let bounds = (!mesh.has_bones()).then(|| pose * node.get_aabb());
            Some(Part {
                node: Kept::new(node.clone()),
                mesh,
                pose,
                bounds,
                coats,
                faces_camera,
            })
        };
        let shown = alive(&figure.meshes).filter(|it| shows_under(it, target.instance_id()));
        Some(Self(shown.filter_map(part).collect())).filter(|it| !it.0.is_empty())
    }
}

pub(super) struct Solid {
    /// Each with the numbers of its part and its piece.
    instances: Vec<(usize, usize, Owned)>,
    materials: Vec<Gd<ShaderMaterial>>,
    picture: Picture,
    shown: Option<(Replica, Vec<Piece>)>,
}

fn placing(piece: &Piece) -> Transform3D {
    let [x, y, z] = piece.axes.map(vector3);
    Transform3D::new(Basis::from_cols(x, y, z), vector3(piece.position))
}

/// Whether a piece's cuts may leave anything of a box.
fn reaches(piece: &Piece, bounds: Aabb) -> bool {
    piece.cuts.iter().all(|[x, y, z, most]| {
        let normal = Vector3::new(*x, *y, *z);
        normal.dot(bounds.center()) - normal.abs().dot(bounds.size / 2.0) <= *most
    })
}

impl Solid {
    pub fn new(
        picture: Picture,
        replica: &Replica,
        pieces: &[Piece],
        scenario: Rid,
        shader: &Gd<Shader>,
    ) -> Self {
        let (mut instances, mut materials, mut server) = (Vec::new(), Vec::new(), server());
        for (nth, part) in picture.0.iter().enumerate() {
            let mut last = None;
            for (at, piece) in pieces
                .iter()
                .enumerate()
                .filter(|(_, it)| part.bounds.is_none_or(|bounds| reaches(it, bounds)))
            {
                if last.replace(piece.cuts) != Some(piece.cuts) {
                    materials.extend(part.coats.iter().map(|coat| {
                        let mut it = material(shader);
                        coat.iter()
                            .for_each(|(name, value)| it.set_shader_parameter(*name, value));
                        it.set_shader_parameter(
                            sname!("to_picture"),
                            &Projection::from(part.pose).to_variant(),
                        );
                        it.set_shader_parameter(
                            sname!("cuts"),
                            &PackedVector4Array::from(piece.cuts.map(Vector4::from_array))
                                .to_variant(),
                        );
                        it
                    }));
                }
                let instance = part.mesh.instance(scenario);
                match &materials[materials.len() - part.coats.len()..] {
                    [only] => {
                        server.instance_geometry_set_material_override(instance.0, only.get_rid())
                    }
                    each => (0..).zip(each).for_each(|(surface, it)| {
                        server.instance_set_surface_override_material(
                            instance.0,
                            surface,
                            it.get_rid(),
                        )
                    }),
                }
                if replica.outline.is_some() {
                    server.instance_geometry_set_cast_shadows_setting(
                        instance.0,
                        ShadowCastingSetting::OFF,
                    );
                }
                instances.push((nth, at, instance));
            }
        }
        Self {
            instances,
            materials,
            picture,
            shown: None,
        }
    }

    /// A sprite's frame is its mesh, so a live replica of one is made anew in each frame.
    pub fn has_sprites(&self) -> bool {
        self.picture
            .0
            .iter()
            .filter_map(|it| it.node.get())
            .any(|it| it.is_class("SpriteBase3D"))
    }

    pub fn draw(&mut self, replica: &Replica, pieces: &[Piece], looks: &Looks) {
        let (mut server, before) = (server(), self.shown.take());
        let paint = |it: &Replica| (it.flash, it.tint, it.outline, it.dissolve);
        if before
            .as_ref()
            .is_none_or(|(before, _)| paint(before) != paint(replica))
        {
            for it in &mut self.materials {
                it.set_shader_parameter(sname!("flash"), &color(replica.flash).to_variant());
                it.set_shader_parameter(sname!("tint"), &color(replica.tint).to_variant());
                it.set_shader_parameter(
                    sname!("outline"),
                    &color(replica.outline.unwrap_or_default()).to_variant(),
                );
                replica
                    .dissolve
                    .iter()
                    .for_each(|dissolve| set_dissolve(it, dissolve));
            }
        }
        let is_still = |at: usize| {
            !replica.is_live
                && before.as_ref().is_some_and(|(it, shown)| {
                    it.opacity == replica.opacity && shown[at] == pieces[at]
                })
        };
        for (nth, at, instance) in self.instances.iter().filter(|it| !is_still(it.1)) {
            let part = &self.picture.0[*nth];
            let pose = match replica.is_live {
                false => {
                    Some((placing(&pieces[*at]) * part.pose).translated(vector3(replica.origin)))
                }
                true => part
                    .node
                    .in_tree()
                    .filter(|it| it.is_visible_in_tree())
                    .map(|node| {
                        let pose = looks
                            .pose_of(node.get_instance())
                            .unwrap_or_else(|| node.clone().get_global_transform_interpolated());
                        placing(&pieces[*at]) * seen_pose(node, pose, part.faces_camera)
                    }),
            };
            let pose = pose.filter(|it| replica.opacity >= 0.5 && it.basis.determinant() != 0.0);
            server.instance_set_visible(instance.0, pose.is_some());
            pose.iter()
                .for_each(|it| server.instance_set_transform(instance.0, *it));
        }
        let mut shown = before.map(|it| it.1).unwrap_or_default();
        pieces.clone_into(&mut shown);
        self.shown = Some((replica.clone(), shown));
    }
}
