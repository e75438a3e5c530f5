//! What an overlay must match of a 3D node's surface, to cover just what that covers.

use godot::classes::base_material_3d::{Flags, TextureParam, Transparency};
use godot::classes::sprite_base_3d::{AlphaCutMode, DrawFlags};
use godot::classes::{
    AnimatedSprite3D, BaseMaterial3D, GeometryInstance3D, Material, MeshInstance3D, ShaderMaterial,
    Sprite3D, SpriteBase3D, Texture2D,
};
use godot::prelude::*;

use crate::convert::sname;
use crate::direct;
use crate::figure::Few;
use crate::kept::Kept;

#[derive(Clone, PartialEq)]
pub struct Fit {
    /// The texture whose clear parts are holes.
    mask: Option<Gd<Texture2D>>,
    /// Its scale, and then its offset.
    mask_place: Vector4,
    alpha: f32,
    /// Above 0, what is less opaque than this is a hole, and the rest is solid.
    cut: f32,
    billboard: i32,
    keeps_scale: bool,
    fixed_size: bool,
    grow: f32,
    z_clip_scale: f32,
    /// 0 for the camera's.
    fov_deg: f32,
}

impl Default for Fit {
    fn default() -> Self {
        Self {
            mask: None,
            mask_place: Vector4::new(1.0, 1.0, 0.0, 0.0),
            alpha: 1.0,
            cut: 0.0,
            billboard: 0,
            keeps_scale: true,
            fixed_size: false,
            grow: 0.0,
            z_clip_scale: 1.0,
            fov_deg: 0.0,
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Surface {
    pub fit: Fit,
    /// What goes on showing underneath: the node's own overlay, or the one surface's own material.
    pub under: Option<Gd<Material>>,
}

pub fn picture_of(sprite: &Gd<SpriteBase3D>) -> Option<Gd<Texture2D>> {
    match_class! { sprite.clone(),
        sprite @ Sprite3D => sprite.get_texture(),
        sprite @ AnimatedSprite3D => sprite.get_sprite_frames().and_then(|frames| {
            let animation = sprite.get_animation();
            frames.has_animation(&animation).then(|| frames.get_frame_texture(&animation, sprite.get_frame()))?
        }),
        _ => None,
    }
}

impl Fit {
    fn of_sprite(sprite: &Gd<SpriteBase3D>) -> Self {
        let is_cut = sprite.get_alpha_cut_mode() == AlphaCutMode::DISCARD;
        Self {
            mask: picture_of(sprite).filter(|_| sprite.get_draw_flag(DrawFlags::TRANSPARENT)),
            alpha: sprite.get_modulate().a,
            cut: if is_cut {
                sprite.get_alpha_scissor_threshold()
            } else {
                0.0
            },
            billboard: sprite.get_billboard_mode().ord(),
            fixed_size: sprite.get_draw_flag(DrawFlags::FIXED_SIZE),
            ..Self::default()
        }
    }

    /// Nothing can be told of a shader of the game's own.
    fn of_material(own: Option<Gd<Material>>) -> Self {
        let Some(own) = own.and_then(|own| own.try_cast::<BaseMaterial3D>().ok()) else {
            return Self::default();
        };
        // These two came with Godot 4.5, so they are asked for by name.
        let optional = |switch: &StringName, value: &StringName| {
            own.get(switch)
                .booleanize()
                .then(|| own.get(value).try_to_relaxed::<f32>().ok())?
        };
        let mut fit = Self {
            billboard: own.get_billboard_mode().ord(),
            keeps_scale: own.get_flag(Flags::BILLBOARD_KEEP_SCALE),
            fixed_size: own.get_flag(Flags::FIXED_SIZE),
            grow: if own.is_grow_enabled() {
                own.get_grow()
            } else {
                0.0
            },
            z_clip_scale: optional(sname!("use_z_clip_scale"), sname!("z_clip_scale"))
                .unwrap_or(1.0),
            fov_deg: optional(sname!("use_fov_override"), sname!("fov_override")).unwrap_or(0.0),
            ..Self::default()
        };
        let transparency = own.get_transparency();
        if transparency != Transparency::DISABLED {
            let (scale, offset) = (own.get_uv1_scale(), own.get_uv1_offset());
            fit.mask = own.get_texture(TextureParam::ALBEDO);
            fit.mask_place = Vector4::new(scale.x, scale.y, offset.x, offset.y);
            fit.alpha = own.get_albedo().a;
        }
        if transparency == Transparency::ALPHA_SCISSOR {
            fit.cut = own.get_alpha_scissor_threshold();
        }
        fit
    }

    pub fn apply(&self, material: &mut Gd<ShaderMaterial>) {
        for (name, value) in [
            (sname!("mask"), self.mask.to_variant()),
            (sname!("mask_place"), self.mask_place.to_variant()),
            (sname!("alpha"), self.alpha.to_variant()),
            (sname!("cut"), self.cut.to_variant()),
            (sname!("billboard"), self.billboard.to_variant()),
            (sname!("keeps_scale"), self.keeps_scale.to_variant()),
            (sname!("fixed_size"), self.fixed_size.to_variant()),
            (sname!("grow"), self.grow.to_variant()),
            (sname!("z_clip_scale"), self.z_clip_scale.to_variant()),
            (sname!("fov_deg"), self.fov_deg.to_variant()),
        ] {
            material.set_shader_parameter(name, &value);
        }
    }
}

/// How many frames a mesh's surfaces are taken to stay as they are, while its materials are the same ones.
const TRUSTED_FRAMES: u8 = 6;

/// What is quick to read of a mesh of one surface: its material, its overlay and its transparency.
type Signs = ([Option<InstanceId>; 2], f64);

/// The surfaces of one node through a look. Reading a material's settings takes a dozen calls.
pub struct Surfaces {
    mesh: Option<Kept<MeshInstance3D>>,
    all: Few<Surface>,
    signs: Option<Signs>,
    age: u8,
}

impl Surfaces {
    pub fn new(node: &Gd<GeometryInstance3D>) -> Self {
        Self {
            mesh: node.clone().try_cast().ok().map(Kept::new),
            all: Few::new(),
            signs: None,
            age: 0,
        }
    }

    /// `node` is the one that it was made for.
    pub fn now(&mut self, node: &Gd<GeometryInstance3D>) -> &[Surface] {
        let mesh = self.mesh.as_ref().and_then(Kept::get);
        let signs = mesh
            .filter(|it| direct::get_surface_override_material_count(it) == 1)
            .map(|mesh| {
                let materials = [
                    direct::active_material(mesh, 0),
                    direct::material_overlay(node),
                ];
                (
                    materials.map(|it| Some(it?.instance_id_unchecked())),
                    direct::get_transparency(node),
                )
            });
        self.age = (self.age + 1) % TRUSTED_FRAMES;
        if signs.is_none() || signs != self.signs || self.age == 0 {
            (self.all, self.signs, self.age) = (Surface::all_of(node), signs, 0);
        }
        &self.all
    }
}

impl Surface {
    /// One for the whole node, or else one for each surface of a mesh whose surfaces differ.
    pub fn all_of(node: &Gd<GeometryInstance3D>) -> Few<Self> {
        let of = |own: Option<Gd<Material>>| Self {
            fit: Fit::of_material(own.clone()),
            under: own,
        };
        let mut all: Few<Self> = match_class! { node.clone(),
            sprite @ SpriteBase3D => Few::from_elem(Self { fit: Fit::of_sprite(&sprite), under: None }, 1),
            mesh @ MeshInstance3D => (0..mesh.get_surface_override_material_count()).map(|at| of(mesh.get_active_material(at))).collect(),
            _ => Few::from_elem(of(node.get_material_override().or_else(|| node.get(sname!("material")).try_to().ok())), 1),
        };
        if all.iter().all(|it| it.fit == all[0].fit) {
            all.resize(1, Self::default());
            all[0].under = node.get_material_overlay();
        }
        let opacity = 1.0 - node.get_transparency();
        all.iter_mut().for_each(|it| it.fit.alpha *= opacity);
        all
    }
}
