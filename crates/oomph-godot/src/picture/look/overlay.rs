//! The materials that flash and tint 3D nodes, drawn over their own.

use godot::classes::base_material_3d::{BillboardMode, TextureParam, Transparency};
use godot::classes::{
    AnimatedSprite3D, BaseMaterial3D, GeometryInstance3D, Material, MeshInstance3D, Shader,
    ShaderMaterial, Sprite3D, SpriteBase3D, Texture2D,
};
use godot::prelude::*;
use oomph::frame::Look;

use crate::convert::color;
use crate::picture::server::{material, shader};

/// What an overlay must match of a node, to cover just what that covers.
#[derive(Clone, Default, PartialEq)]
pub struct Surface {
    /// The texture whose clear parts are holes.
    mask: Option<Gd<Texture2D>>,
    billboard: i32,
    /// The node's own overlay, which goes on showing underneath.
    pub under: Option<Gd<Material>>,
}

impl Surface {
    pub fn of(node: &Gd<GeometryInstance3D>) -> Self {
        let mask = match_class! { node.clone(),
            sprite @ Sprite3D => sprite.get_texture(),
            sprite @ AnimatedSprite3D => sprite.get_sprite_frames().and_then(|frames| {
                let animation = sprite.get_animation();
                frames.has_animation(&animation).then(|| frames.get_frame_texture(&animation, sprite.get_frame()))?
            }),
            _ => None,
        };
        let mut surface = Self {
            mask,
            billboard: BillboardMode::DISABLED.ord(),
            under: node.get_material_overlay(),
        };
        if let Ok(sprite) = node.clone().try_cast::<SpriteBase3D>() {
            surface.billboard = sprite.get_billboard_mode().ord();
        } else if let Ok(mesh) = node.clone().try_cast::<MeshInstance3D>()
            && mesh.get_surface_override_material_count() == 1
            && let Some(own) = mesh
                .get_active_material(0)
                .and_then(|own| own.try_cast::<BaseMaterial3D>().ok())
        {
            surface.mask = own
                .get_texture(TextureParam::ALBEDO)
                .filter(|_| own.get_transparency() != Transparency::DISABLED);
            surface.billboard = own.get_billboard_mode().ord();
        }
        surface
    }
}

type Likeness = (Surface, [oomph::Color; 2], f32);

/// Nodes that look alike in a frame share one.
pub struct Overlays {
    shader: Gd<Shader>,
    materials: Vec<(Gd<ShaderMaterial>, Option<Likeness>)>,
    used: usize,
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            shader: shader(include_str!("../shaders/overlay.gdshader")),
            materials: Vec::new(),
            used: 0,
        }
    }
}

impl Overlays {
    pub fn begin_frame(&mut self) {
        self.used = 0;
    }

    /// Lets go of the game's textures and materials.
    pub fn rest(&mut self) {
        self.materials.clear();
        self.used = 0;
    }

    /// A material of its own, which shows nothing until its `flash` is set.
    pub fn unshared(&self, surface: &Surface) -> Gd<ShaderMaterial> {
        let mut material = material(&self.shader);
        fit(&mut material, surface);
        material
    }

    pub fn material(&mut self, surface: Surface, look: &Look) -> Rid {
        const NEIGHBOURS: usize = 16;
        let wanted = Some((surface, [look.flash, look.tint], look.emission));
        if let Some((material, _)) = self.materials[..self.used]
            .iter()
            .rev()
            .take(NEIGHBOURS)
            .find(|it| it.1 == wanted)
        {
            return material.get_rid();
        }
        if self.used == self.materials.len() {
            let mut material = material(&self.shader);
            // Over a transparent sprite, and over the node's own overlay.
            material.set_render_priority(Material::RENDER_PRIORITY_MAX - 2);
            self.materials.push((material, None));
        }
        let (material, shown) = &mut self.materials[self.used];
        self.used += 1;
        if let Some((surface, ..)) = wanted.as_ref().filter(|_| *shown != wanted) {
            fit(material, surface);
            material.set_shader_parameter("flash", &color(look.flash).to_variant());
            material.set_shader_parameter("tint", &color(look.tint).to_variant());
            material.set_shader_parameter("emission", &look.emission.to_variant());
        }
        *shown = wanted;
        material.get_rid()
    }
}

fn fit(material: &mut Gd<ShaderMaterial>, surface: &Surface) {
    material.set_shader_parameter("mask", &surface.mask.to_variant());
    material.set_shader_parameter("billboard", &surface.billboard.to_variant());
    material.set_next_pass(surface.under.as_ref());
}
