//! The shaders of the `effects` section.

use godot::classes::shader::Mode;
use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use oomph::frame::{DrawnOn, UserEffect};
use oomph::{Id, Name, Rules};
use rustc_hash::FxHashMap;

use crate::argument;
use crate::outbox::Outbox;
use crate::resources::load_afresh;
use crate::shader::{join, source};

/// What a shader is drawn on.
#[derive(Clone, Copy, PartialEq)]
pub enum Base {
    Screen,
    TwoD,
    ThreeD,
}

/// One shader as it is drawn in this frame.
#[derive(Clone, PartialEq)]
pub struct Layer {
    pub path: Name,
    uniforms: Vec<(Name, Variant)>,
}

impl Layer {
    /// With no uniforms set, to warm it up.
    pub fn idle(path: &Name) -> Self {
        Self {
            path: path.clone(),
            uniforms: Vec::new(),
        }
    }

    /// Sets its uniforms on a material in which it is the `index`th of the user's shaders.
    pub fn apply(&self, material: &mut Gd<ShaderMaterial>, index: usize) {
        let prefix = join::prefix(index);
        for (name, value) in &self.uniforms {
            material.set_shader_parameter(&format!("{prefix}{name}"), value);
        }
    }
}

#[derive(Default)]
pub struct UserShaders {
    /// Each one's code by its path, with whether it is for 3D.
    code: FxHashMap<Name, (String, bool)>,
    /// This frame's, by their targets. `None` is the screen.
    layers: FxHashMap<Option<Id>, Vec<Layer>>,
    /// Those on the screen, on 2D targets and on 3D ones.
    paths: [Vec<Name>; 3],
}

/// Godot lets a uniform that does not exist be set, so a mistyped name would go unnoticed.
fn check_uniforms(rules: &Rules, path: &Name, shader: &Gd<Shader>, outbox: &mut Outbox) {
    let list = shader.get_shader_uniform_list();
    let name_of = |uniform: Variant| uniform.call("get", vslice!["name"]).to_string();
    let uniforms = Vec::from_iter(list.iter_shared().map(name_of));
    let kinds = rules.rule_set().user_kinds.values();
    for kind in kinds.filter(|it| {
        it.declared
            .shader
            .as_ref()
            .is_some_and(|it| it.path == *path)
    }) {
        let names = Vec::from_iter(
            kind.declared
                .params
                .keys()
                .map(Name::as_str)
                .chain(["progress"]),
        );
        let unset = || {
            uniforms
                .iter()
                .map(String::as_str)
                .filter(|it| !names.contains(it))
        };
        for name in names
            .iter()
            .filter(|name| uniforms.iter().all(|it| it != *name))
        {
            let fix = match oomph_format::nearest(name, unset()) {
                Some(near) => format!("It has `{near}`: spell the two alike."),
                // A script may be what reads it, and a shader may do without its progress.
                None if kind.declared.script.is_some() || *name == "progress" => continue,
                None => "Declare it there, or remove the param.".into(),
            };
            let advice = format!(
                "the effect `{}` sets `{name}`, but `{path}` has no such uniform. {fix}",
                kind.name
            );
            outbox.warn(format_args!("uniform {path} {name}"), advice);
        }
    }
}

impl UserShaders {
    /// Returns whether any has changed.
    pub fn load(&mut self, rules: &Rules, outbox: &mut Outbox) -> bool {
        let before = std::mem::take(self);
        for (path, on) in rules.shaders() {
            // A missing file has been reported with its line already.
            let Some(resource) = load_afresh(path) else {
                continue;
            };
            let shader = resource.try_cast::<Shader>().ok();
            let is_valid = |it: &Gd<Shader>| {
                !it.get_shader_uniform_list().is_empty() || !it.get_code().contains("uniform")
            };
            let base = match shader
                .as_ref()
                .filter(|it| is_valid(it))
                .map(|it| (it.get_mode(), on))
            {
                Some((Mode::CANVAS_ITEM, DrawnOn::Screen)) => Base::Screen,
                Some((Mode::CANVAS_ITEM, _)) => Base::TwoD,
                Some((Mode::SPATIAL, DrawnOn::Target)) => Base::ThreeD,
                _ => {
                    outbox.warn(path, format_args!(
                        "`{path}` is left out. It must be a shader that compiles, of the type `canvas_item`, or `spatial` for a 3D target."
                    ));
                    continue;
                }
            };
            if let Some(shader) = shader {
                check_uniforms(rules, path, &shader, outbox);
                self.code.insert(
                    path.clone(),
                    (source::code_of(&shader, path), base == Base::ThreeD),
                );
                self.paths[base as usize].push(path.clone());
            }
        }
        self.layers = before.layers;
        (&self.code, &self.paths) != (&before.code, &before.paths)
    }

    pub fn paths(&self, base: Base) -> &[Name] {
        &self.paths[base as usize]
    }

    pub fn follow(&mut self, effects: &[UserEffect], payload_of: argument::Payloads<'_>) {
        self.layers.clear();
        for effect in effects {
            let Some(path) = effect
                .shader
                .as_ref()
                .filter(|it| self.code.contains_key(*it))
            else {
                continue;
            };
            let params = effect.params.iter().map(|it| {
                (
                    it.name.clone(),
                    argument::variant(it, payload_of(effect.handle)),
                )
            });
            let own = [("progress", effect.progress), ("STRENGTH", effect.strength)];
            let uniforms = params
                .chain(own.map(|(name, value)| (name.into(), value.to_variant())))
                .collect();
            let place = effect.target.filter(|_| effect.on == DrawnOn::Target);
            self.layers.entry(place).or_default().push(Layer {
                path: path.clone(),
                uniforms,
            });
        }
    }

    /// What is drawn on a target in 2D or in 3D, or on the screen, from the bottom up.
    pub fn layers(&self, target: Option<Id>, is_3d: bool) -> impl Iterator<Item = &Layer> {
        let all = self.layers.get(&target).into_iter().flatten();
        all.filter(move |it| self.code.get(&it.path).is_some_and(|it| it.1 == is_3d))
    }

    /// 2D code with these drawn over its result.
    pub fn joined<'a>(&self, code: String, paths: impl IntoIterator<Item = &'a Name>) -> String {
        let users = paths
            .into_iter()
            .filter_map(|path| self.code.get(path))
            .enumerate();
        users.fold(code, |code, (index, (user, _))| {
            join::with_effect(code, user, index)
        })
    }

    /// As `joined`, for code that has found the `oomph_solid` share of a 3D surface.
    pub fn joined_3d(&self, code: String, path: &Name) -> String {
        let mut code = self.joined(code, [path]);
        let solid = "(cut > 0.0 ? step(cut, oomph_solid) : oomph_solid)";
        join::append(
            &mut code,
            "fragment",
            &format!("ALPHA *= {}STRENGTH * {solid};", join::prefix(0)),
        );
        code
    }
}
