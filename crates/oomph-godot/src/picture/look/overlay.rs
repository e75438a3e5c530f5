//! The materials that flash and tint 3D nodes, drawn over their own.

use godot::classes::{Material, Shader, ShaderMaterial, StandardMaterial3D};
use godot::prelude::*;
use oomph::Name;
use oomph::frame::Look;
use rustc_hash::FxHashMap;

use crate::convert::{color, sname};
use crate::picture::look::Surface;
use crate::server::{material, server, shader};
use crate::shader::{Base, Layer, UserShaders};

type OverlayKey = (Surface, [oomph::Color; 2], f32);

/// One of the user's shaders, its materials, and how many of them this frame uses.
type UserMaterials = (Gd<Shader>, Vec<Gd<ShaderMaterial>>, usize);

/// Nodes that look alike in a frame share one.
pub struct Overlays {
    shader: Gd<Shader>,
    materials: Vec<(Gd<ShaderMaterial>, Option<OverlayKey>, Rid)>,
    used: usize,
    /// For a surface with no material of its own.
    plain: Option<Gd<Material>>,
    users: FxHashMap<Name, UserMaterials>,
}

fn fitted(code: &str) -> String {
    code.replace("// FIT", include_str!("../shaders/fit.gdshaderinc"))
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            shader: shader(&fitted(include_str!("../shaders/overlay.gdshader"))),
            users: FxHashMap::default(),
            materials: Vec::new(),
            used: 0,
            plain: None,
        }
    }
}

impl Overlays {
    pub fn begin_frame(&mut self) {
        self.used = 0;
        self.users.values_mut().for_each(|it| it.2 = 0);
    }

    pub fn forget_shaders(&mut self) {
        self.users.clear();
    }

    /// A material of each of the user's 3D shaders, to warm them up.
    pub fn samples(&mut self, shaders: &UserShaders) -> Vec<Gd<ShaderMaterial>> {
        let paths = shaders.paths(Base::ThreeD).iter();
        paths
            .map(|path| self.user_material(&Layer::idle(path), shaders))
            .collect()
    }

    fn user_material(&mut self, layer: &Layer, shaders: &UserShaders) -> Gd<ShaderMaterial> {
        let (shader, materials, used) = self.users.entry(layer.path.clone()).or_insert_with(|| {
            let code = shaders.joined_3d(
                fitted(include_str!("../shaders/user_3d.gdshader")),
                &layer.path,
            );
            (shader(&code), Vec::new(), 0)
        });
        materials.extend((*used == materials.len()).then(|| material(shader)));
        *used += 1;
        layer.apply(&mut materials[*used - 1], 0);
        materials[*used - 1].clone()
    }

    /// Lets go of the game's textures and materials.
    pub fn rest(&mut self) {
        self.materials.clear();
        self.users.values_mut().for_each(|it| it.1.clear());
        self.begin_frame();
    }

    /// A material of its own, which shows nothing until its `flash` is set.
    pub fn unshared(&self, surface: &Surface) -> Gd<ShaderMaterial> {
        let mut material = material(&self.shader);
        fit(&mut material, surface);
        material
    }

    /// Lays a look over an instance. Returns whether that took the place of its surfaces' overrides.
    pub fn cover(
        &mut self,
        instance: Rid,
        surfaces: &[Surface],
        look: &Look,
        shaders: &UserShaders,
    ) -> bool {
        if let [whole] = surfaces {
            crate::direct::instance_geometry_set_material_overlay(
                &server(),
                instance,
                self.material(whole.clone(), look, shaders),
            );
            return false;
        }
        for (index, surface) in (0..).zip(surfaces) {
            let mut surface = surface.clone();
            let plain = || StandardMaterial3D::new_gd().upcast();
            surface
                .under
                .get_or_insert_with(|| self.plain.get_or_insert_with(plain).clone());
            server().instance_set_surface_override_material(
                instance,
                index,
                self.material(surface, look, shaders),
            );
        }
        true
    }

    fn material(&mut self, mut surface: Surface, look: &Look, shaders: &UserShaders) -> Rid {
        const NEIGHBOURS: usize = 16;
        const MOST_LAYERS: i32 = 16;
        for (height, layer) in (0..MOST_LAYERS).zip(shaders.layers(Some(look.target), true)) {
            let mut material = self.user_material(layer, shaders);
            material.set_render_priority(Material::RENDER_PRIORITY_MAX - 3 - MOST_LAYERS + height);
            fit(&mut material, &surface);
            surface.under = Some(material.upcast());
        }
        let wanted = Some((surface, [look.flash, look.tint], look.emission));
        if let Some((.., rid)) = self.materials[..self.used]
            .iter()
            .rev()
            .take(NEIGHBOURS)
            .find(|it| it.1 == wanted)
        {
            return *rid;
        }
        if self.used == self.materials.len() {
            let mut material = material(&self.shader);
            // Over a transparent sprite, and over the node's own overlay.
            material.set_render_priority(Material::RENDER_PRIORITY_MAX - 3);
            let rid = material.get_rid();
            self.materials.push((material, None, rid));
        }
        let (material, shown, rid) = &mut self.materials[self.used];
        self.used += 1;
        if let Some((surface, ..)) = wanted.as_ref().filter(|_| *shown != wanted) {
            if shown.as_ref().is_none_or(|shown| shown.0 != *surface) {
                fit(material, surface);
            }
            material.set_shader_parameter(sname!("flash"), &color(look.flash).to_variant());
            material.set_shader_parameter(sname!("tint"), &color(look.tint).to_variant());
            material.set_shader_parameter(sname!("emission"), &look.emission.to_variant());
        }
        *shown = wanted;
        *rid
    }
}

fn fit(material: &mut Gd<ShaderMaterial>, surface: &Surface) {
    surface.fit.apply(material);
    material.set_next_pass(surface.under.as_ref());
}
