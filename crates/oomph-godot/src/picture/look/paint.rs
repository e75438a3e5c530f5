//! The materials that flash and tint 2D nodes.
//!
//! A 2D node has one material and no next pass, so it is drawn with a copy of its own that mixes the
//! colour in at the end. Instance uniforms would spare the copies, but fail past a few hundred nodes in
//! the Compatibility renderer (godot#114949). Nodes that look alike in a frame share one copy.

use godot::classes::canvas_item_material::{BlendMode, LightMode};
use godot::classes::{CanvasItemMaterial, Material, Shader, ShaderMaterial};
use godot::prelude::*;
use oomph::Name;
use oomph::frame::{Dissolve, Look};
use rustc_hash::FxHashMap;

use crate::convert::{color, sname, vector2};
use crate::server::{material, shader};
use crate::shader::{
    Layer, UserShaders, code_of, set_dissolve, with_dissolve, with_paint, with_tilt,
};

const PLAIN: &str = "shader_type canvas_item;";
/// Each reload of a shader in the editor leaves its old copy behind.
const MOST_SHADERS: usize = 256;

type Colors = [oomph::Color; 2];

/// What a shader does besides the flash and the tint.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extra {
    None,
    Tilt,
    Dissolve,
}

/// The copies of one material.
struct Family {
    own: Option<Gd<Material>>,
    shader: Gd<Shader>,
    uniforms: Vec<StringName>,
    copies: Vec<(Gd<ShaderMaterial>, Rid, Colors)>,
    /// How many of the copies this frame uses.
    used: usize,
}

#[derive(Default)]
pub(super) struct Paints {
    /// By the node's own material, the user's shaders, and what else it does.
    families: FxHashMap<(Option<InstanceId>, Vec<Name>, Extra), Family>,
    /// Where the target that is being tilted lies on its canvas.
    pub card: Rect2,
    /// The user's shaders that did not compile with a node's own, since that was last asked.
    failures: Vec<String>,
    /// By the code that they were made from, so that each compiles once.
    shaders: FxHashMap<String, Gd<Shader>>,
    /// The last plain flash of this frame. A crowd that was hit together asks for it again and again.
    last: Option<(Colors, Rid)>,
}

fn render_modes(own: &Gd<CanvasItemMaterial>) -> String {
    let blend = match own.get_blend_mode() {
        BlendMode::ADD => "blend_add",
        BlendMode::SUB => "blend_sub",
        BlendMode::MUL => "blend_mul",
        BlendMode::PREMULT_ALPHA => "blend_premul_alpha",
        _ => "blend_mix",
    };
    let light = match own.get_light_mode() {
        LightMode::UNSHADED => ", unshaded",
        LightMode::LIGHT_ONLY => ", light_only",
        _ => "",
    };
    format!("{PLAIN} render_mode {blend}{light};")
}

impl Paints {
    pub fn begin_frame(&mut self) {
        self.last = None;
        self.families
            .values_mut()
            .for_each(|family| family.used = 0);
    }

    /// Lets go of the game's materials, which it may want to free or change.
    pub fn rest(&mut self) {
        self.families.retain(|(own, ..), _| own.is_none());
    }

    pub fn forget_shaders(&mut self) {
        self.families.retain(|(_, paths, _), _| paths.is_empty());
    }

    pub fn take_failures(&mut self) -> Vec<String> {
        std::mem::take(&mut self.failures)
    }

    fn family(
        shaders: &mut FxHashMap<String, Gd<Shader>>,
        own: Option<Gd<Material>>,
        (paths, extra): (&[Name], Extra),
        users: &UserShaders,
        failures: &mut Vec<String>,
    ) -> Family {
        let custom = own
            .clone()
            .and_then(|own| own.try_cast::<ShaderMaterial>().ok()?.get_shader());
        let custom = custom.filter(|it| {
            it.get_mode() == godot::classes::shader::Mode::CANVAS_ITEM && !it.get_code().is_empty()
        });
        let code = match (&custom, own.clone().and_then(|own| own.try_cast().ok())) {
            (Some(custom), _) => code_of(custom, &custom.get_path().to_string()),
            (None, Some(standard)) => render_modes(&standard),
            (None, None) => PLAIN.into(),
        };
        if shaders.len() >= MOST_SHADERS {
            shaders.clear();
        }
        let mut compiled = |code| {
            shaders
                .entry(match extra {
                    Extra::None => code,
                    Extra::Tilt => with_tilt(code),
                    Extra::Dissolve => with_dissolve(code),
                })
                .or_insert_with_key(|code| shader(&with_paint(code.clone())))
                .clone()
        };
        let mut copy = compiled(users.joined(code.clone(), paths));
        if !paths.is_empty() && copy.get_shader_uniform_list().is_empty() {
            failures.push(format!("`{}`", paths.join("` with `")));
            copy = compiled(code);
        }
        let mut uniforms = Vec::new();
        if let Some(custom) = custom {
            for uniform in custom.get_shader_uniform_list().iter_shared() {
                let name = StringName::from(&uniform.call("get", vslice!["name"]).stringify());
                // A visual shader keeps its textures here.
                if let Some(texture) = custom.get_default_texture_parameter(&name) {
                    copy.set_default_texture_parameter(&name, &texture);
                }
                uniforms.push(name);
            }
        }
        Family {
            own,
            shader: copy,
            uniforms,
            copies: Vec::new(),
            used: 0,
        }
    }

    /// The material to draw with in this frame, in place of `own`.
    #[inline]
    pub fn material(&mut self, own: Option<Gd<Material>>, look: &Look, users: &UserShaders) -> Rid {
        let colors = [look.flash, look.tint];
        let is_plain = own.is_none() && !look.has_shader && look.tilt.is_none();
        if let Some((_, rid)) = self.last.filter(|it| is_plain && it.0 == colors) {
            return rid;
        }
        let layers = match look.has_shader {
            true => users.layers(Some(look.target), false).cloned().collect(),
            false => Vec::new(),
        };
        let extra = if look.tilt.is_some() {
            Extra::Tilt
        } else {
            Extra::None
        };
        let rid = self.layered(own, look, (&layers, extra), None, users);
        self.last = is_plain.then_some((colors, rid));
        rid
    }

    pub fn layered(
        &mut self,
        own: Option<Gd<Material>>,
        look: &Look,
        (layers, extra): (&[Layer], Extra),
        dissolve: Option<&Dissolve>,
        users: &UserShaders,
    ) -> Rid {
        let key = (
            own.as_ref().map(Gd::instance_id),
            layers.iter().map(|it| it.path.clone()).collect(),
            extra,
        );
        let family = self
            .families
            .entry(key)
            .or_insert_with_key(|(_, paths, extra)| {
                Self::family(
                    &mut self.shaders,
                    own,
                    (paths, *extra),
                    users,
                    &mut self.failures,
                )
            });
        let colors = [look.flash, look.tint];
        // Looks come oldest first, so those of one age are neighbours.
        const NEIGHBOURS: usize = 16;
        if let Some((_, rid, _)) = family.copies[..family.used]
            .iter()
            .rev()
            .take(NEIGHBOURS)
            .find(|it| it.2 == colors && layers.is_empty() && extra == Extra::None)
        {
            return *rid;
        }
        if family.used == family.copies.len() {
            let copy = material(&family.shader);
            let rid = copy.get_rid();
            family.copies.push((copy, rid, Colors::default()));
        }
        let (copy, rid, shown) = &mut family.copies[family.used];
        family.used += 1;
        if std::mem::replace(shown, colors) != colors {
            copy.set_shader_parameter(sname!("oomph_flash"), &color(look.flash).to_variant());
            copy.set_shader_parameter(sname!("oomph_tint"), &color(look.tint).to_variant());
        }
        if let Some(tilt) = look.tilt {
            let (middle, half) = (
                self.card.center() + vector2(look.offset),
                (self.card.size / 2.0).coord_max(Vector2::ONE),
            );
            let [x, y] = tilt.pointer;
            copy.set_shader_parameter(
                sname!("oomph_card"),
                &Vector4::new(middle.x, middle.y, half.x, half.y).to_variant(),
            );
            copy.set_shader_parameter(
                sname!("oomph_tilt"),
                &Vector4::new(x, y, tilt.angle_deg.to_radians(), tilt.shine).to_variant(),
            );
        }
        if let Some(dissolve) = dissolve {
            set_dissolve(copy, dissolve);
        }
        for (index, layer) in layers.iter().enumerate() {
            layer.apply(copy, index);
        }
        // The game may be animating its own uniforms.
        if let Some(own) = family
            .own
            .clone()
            .and_then(|own| own.try_cast::<ShaderMaterial>().ok())
        {
            family
                .uniforms
                .iter()
                .for_each(|name| copy.set_shader_parameter(name, &own.get_shader_parameter(name)));
        }
        *rid
    }
}
