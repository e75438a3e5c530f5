//! What an overlay must match of a 3D node's surface, to cover just what that covers.

use godot::classes::base_material_3d::{Flags, TextureParam, Transparency};
use godot::classes::sprite_base_3d::{AlphaCutMode, DrawFlags};
use godot::classes::{
    AnimatedSprite3D, BaseMaterial3D, GeometryInstance3D, Material, MeshInstance3D, ShaderMaterial,
    Sprite3D, SpriteBase3D, Texture2D,
};
use godot::prelude::*;

use crate::convert::sname;
use crate::figure::Few;
use crate::kept::Kept;
use crate::{direct, engine, known};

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
        // These two came with Godot 4.5, so the bindings have no names for them.
        const USE_Z_CLIP_SCALE: i64 = 23;
        const USE_FOV_OVERRIDE: i64 = 24;
        let optional = |flag: i64, value: &StringName| {
            (engine::is_at_least_4_5() && direct::get_flag(&own, flag))
                .then(|| own.get(value).try_to_relaxed::<f32>().ok())?
        };
        let flag = |flag: Flags| direct::get_flag(&own, flag.ord().into());
        let mut fit = Self {
            billboard: direct::get_billboard_mode(&own) as i32,
            keeps_scale: flag(Flags::BILLBOARD_KEEP_SCALE),
            fixed_size: flag(Flags::FIXED_SIZE),
            grow: if direct::is_grow_enabled(&own) {
                own.get_grow()
            } else {
                0.0
            },
            z_clip_scale: optional(USE_Z_CLIP_SCALE, sname!("z_clip_scale")).unwrap_or(1.0),
            fov_deg: optional(USE_FOV_OVERRIDE, sname!("fov_override")).unwrap_or(0.0),
            ..Self::default()
        };
        let transparency = Transparency::from_ord(direct::transparency_mode(&own) as i32);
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
type Signs = ([usize; 2], f64);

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
            mesh: known::mesh(node).map(Kept::new),
            all: Few::new(),
            signs: None,
            age: 0,
        }
    }

    /// `node` is the one that it was made for.
    pub fn now(&mut self, node: &Gd<GeometryInstance3D>) -> &[Surface] {
        let mesh = self.mesh.as_ref().and_then(|it| it.get_beside(Some(node)));
        let single = mesh.filter(|it| direct::get_surface_override_material_count(it) == 1);
        let signs = single.map(|it| {
            (
                direct::material_addresses(it),
                direct::get_transparency(node),
            )
        });
        self.age = (self.age + 1) % TRUSTED_FRAMES;
        if signs.is_none() || signs != self.signs || self.age == 0 {
            (self.signs, self.age) = (signs, 0);
            self.all = match single {
                Some(mesh) => {
                    let fit = Fit::of_material(direct::active_material(mesh, 0));
                    Surface::merged(Few::from_buf([Surface { fit, under: None }]), node)
                }
                None => Surface::all_of(node),
            };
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
        let all = match_class! { node.clone(),
            sprite @ SpriteBase3D => Few::from_elem(Self { fit: Fit::of_sprite(&sprite), under: None }, 1),
            mesh @ MeshInstance3D => (0..mesh.get_surface_override_material_count()).map(|at| of(mesh.get_active_material(at))).collect(),
            _ => Few::from_elem(of(node.get_material_override().or_else(|| node.get(sname!("material")).try_to().ok())), 1),
        };
        Self::merged(all, node)
    }

    fn merged(mut all: Few<Self>, node: &Gd<GeometryInstance3D>) -> Few<Self> {
        if all.iter().all(|it| it.fit == all[0].fit) {
            all.resize(1, Self::default());
            all[0].under = direct::material_overlay(node);
        }
        let opacity = 1.0 - direct::get_transparency(node) as f32;
        all.iter_mut().for_each(|it| it.fit.alpha *= opacity);
        all
    }
}
