//! `OomphEffect`, and running the scripts that extend it.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use oomph::frame::{Arguments, UserEffect};
use oomph::{Id, Name, Rules};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::argument::{self, Payloads};
use crate::convert::{sname, vector2, vector3};
use crate::kept::Kept;
use crate::outbox::{Complaint, Outbox};
use crate::{resources, target};

/// Extend this to write an effect of your own, and name the script in the rule file's `effects` section.
/// Each run has an instance of its own.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct OomphEffect {
    base: Base<RefCounted>,
    node: Option<Kept<Node>>,
    /// The node that it acts on. It is `null` if there is none, or once that has been freed.
    #[var(get = target, no_set)]
    target: PhantomVar<Option<Gd<Node>>>,
    /// A value for each param that it declares. One that follows a parameter is kept up to date.
    #[var]
    params: VarDictionary,
    /// The dictionary that its signal was fired with.
    #[var]
    payload: VarDictionary,
    /// Where it happens: a [Vector2] or a [Vector3]. It follows the target, unless the payload has a `position`.
    #[var]
    position: Variant,
    /// What its comfort setting leaves of it, from 0 to 1.
    #[var]
    strength: f32,
    /// The params as they were last given, so that the script's own changes to the others stay.
    given: Arguments,
}

#[godot_api]
impl OomphEffect {
    #[func(rename = get_target)]
    fn target(&self) -> Option<Gd<Node>> {
        self.node.as_ref()?.cloned()
    }

    /// Called first.
    #[func(virtual, gd_self)]
    fn start(_this: Gd<Self>) {}

    /// Called each frame, with `progress` from 0 to 1. The last call of a run that finishes has 1.
    #[func(virtual, gd_self)]
    fn update(_this: Gd<Self>, progress: f32) {
        _ = progress;
    }

    /// Called exactly once, however the run ends.
    #[func(virtual, gd_self)]
    fn stop(_this: Gd<Self>) {}
}

/// A run's instance, from its `_start` until its `_stop`.
type Instance = Rc<RefCell<Option<Gd<OomphEffect>>>>;
type Loaded = Rc<RefCell<FxHashMap<Name, Gd<Resource>>>>;

#[derive(Default)]
pub(super) struct Scripts {
    /// With the frame and the progress of each one's last update.
    runs: FxHashMap<Id, (Instance, Option<(u64, f32)>)>,
    /// The scripts, and the files that rules hand over, held so that they stay loaded.
    loaded: Loaded,
}

impl Scripts {
    /// Loading a script may run it, so that waits until the hub is free.
    pub fn prepare(&mut self, rules: &Rules, outbox: &mut Outbox) {
        self.stop_all(outbox);
        for (name, kind) in rules.rule_set().user_kinds.iter() {
            if kind.code().next().is_none() {
                let advice = format!(
                    "the effect `{name}` does nothing in Godot. Give it a `shader` or a `script`."
                );
                outbox.warn(format_args!("effect {name}"), advice);
            }
        }
        let (rules, loaded) = (rules.clone(), Rc::clone(&self.loaded));
        let load = move || {
            let scripts = rules
                .scripts()
                .filter_map(|path| Some((path.clone(), resources::load_afresh(path)?)));
            let files = rules
                .argument_files()
                .filter_map(|path| Some((path.clone(), resources::load(path)?)));
            let all = scripts.chain(files).collect();
            loaded.replace(all);
        };
        // A script that is being compiled may be what first calls Oomph.
        crate::engine::later(load);
    }

    pub fn stop_all(&mut self, outbox: &mut Outbox) {
        for (instance, _) in self.runs.values() {
            let instance = Rc::clone(instance);
            outbox.after(move || stop(&instance));
        }
    }

    pub fn apply(&mut self, effects: &[UserEffect], payloads: Payloads<'_>, outbox: &mut Outbox) {
        if effects.is_empty() && self.runs.is_empty() {
            return;
        }
        let present: FxHashSet<_> = effects.iter().map(|it| it.id).collect();
        for (_, (instance, _)) in self.runs.extract_if(|id, _| !present.contains(id)) {
            outbox.after(move || stop(&instance));
        }
        let frame = crate::engine::frame();
        for effect in effects {
            if effect.script.is_none() {
                continue;
            }
            let (instance, updated) = self.runs.entry(effect.id).or_insert_with(|| {
                let (instance, effect, payload) =
                    (Instance::default(), effect.clone(), payloads(effect.handle));
                let made = Rc::clone(&instance);
                outbox.try_after(move || start(&effect, payload, &made));
                (instance, None)
            });
            // A late event makes a second step in one frame.
            if updated.replace((frame, effect.progress)) != Some((frame, effect.progress))
                || effect.is_finished
            {
                let (instance, effect) = (Rc::clone(instance), effect.clone());
                outbox.after(move || update(&effect, &instance));
            }
        }
    }
}

fn has_lost_target(effect: &UserEffect) -> bool {
    effect.on == oomph::frame::DrawnOn::Target
        && effect
            .target
            .is_some_and(|id| target::position_of(id).is_none())
}

fn follow(instance: &mut Gd<OomphEffect>, effect: &UserEffect) {
    let mut own = instance.bind_mut();
    own.strength = effect.strength;
    let before = std::mem::replace(&mut own.given, effect.params.clone());
    for (now, _) in effect
        .params
        .iter()
        .zip(&*before)
        .filter(|(now, before)| now != before)
    {
        own.params
            .set(now.name.as_str(), &argument::variant(now, None));
    }
    own.position = match effect.space.is_3d() {
        true => vector3(effect.position).to_variant(),
        false => vector2(effect.position).to_variant(),
    };
}

fn instantiate(script: Gd<Resource>) -> Option<Gd<OomphEffect>> {
    let mut script = script.try_cast::<Script>().ok()?;
    let is_effect = script.can_instantiate() && script.get_instance_base_type() == "OomphEffect";
    is_effect.then(|| script.try_call("new", &[]).ok()?.try_to().ok())?
}

fn start(
    effect: &UserEffect,
    payload: Option<VarDictionary>,
    made: &Instance,
) -> Result<(), Complaint> {
    let path = effect.script.as_deref().unwrap_or_default();
    // A missing file has been reported with its line already.
    let Some(script) = resources::load(path).filter(|_| !has_lost_target(effect)) else {
        return Ok(());
    };
    let mut instance = instantiate(script).ok_or_else(|| {
        let advice = format!("`{path}` is left out. It must be a script that compiles, starts with `extends OomphEffect`, and has no `_init` with arguments.");
        Complaint(path.into(), advice)
    })?;
    let mut params = VarDictionary::new();
    for param in effect.params.iter() {
        params.set(
            param.name.as_str(),
            &argument::variant(param, payload.clone()),
        );
    }
    {
        let mut own = instance.bind_mut();
        own.node = effect.target.and_then(target::find).map(Kept::new);
        own.params = params;
        own.payload = payload.map(|it| it.duplicate_shallow()).unwrap_or_default();
    }
    follow(&mut instance, effect);
    made.replace(Some(instance.clone()));
    call(instance, sname!("_start"), &[]);
    Ok(())
}

fn update(effect: &UserEffect, instance: &Instance) {
    let living = instance
        .borrow()
        .clone()
        .filter(|_| !has_lost_target(effect));
    let goes_on = living.is_some() && !effect.is_finished;
    if let Some(mut living) = living {
        follow(&mut living, effect);
        call(living, sname!("_update"), vslice![effect.progress]);
    }
    if !goes_on {
        stop(instance);
    }
}

fn stop(instance: &Instance) {
    if let Some(instance) = instance.take() {
        call(instance, sname!("_stop"), &[]);
    }
}

/// By name, so that Godot itself reports a script's error, and goes on.
fn call(instance: Gd<OomphEffect>, method: &StringName, arguments: &[Variant]) {
    let mut object = instance.upcast::<Object>();
    if !object.has_method(method) {
        return;
    }
    let returned = object.try_call(method, arguments).unwrap_or_default();
    // A method that awaits would never go on if its instance went with the run.
    if let Ok(mut waiting) = returned.try_to::<Gd<Object>>()
        && waiting.is_class("GDScriptFunctionState")
    {
        waiting.set_meta(sname!("oomph_effect"), &object.to_variant());
    }
}
