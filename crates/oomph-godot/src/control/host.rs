//! What the control nodes need from the rest of the addon: tunings, time and signals.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use oomph::camera::{Follow, Follow3d};
use oomph::control::{Combo, Movement};
use oomph::{Handle, Player, Rules, Trigger};

use crate::engine::later;
use crate::game::time::is_frozen_step;
use crate::hub;
use crate::hub::rules;
use crate::kept::Kept;

/// An entry of one of the rule file's sections.
pub(super) trait Tuning {
    const SECTION: &str;
    fn find<'a>(rules: &'a Rules, name: &str) -> Option<&'a Self>;
    fn names(rules: &Rules) -> impl Iterator<Item = &str>;
}

macro_rules! tunings {
    ($($type:ty: $section:ident, $find:ident;)*) => {$(
        impl Tuning for $type {
            const SECTION: &str = stringify!($section);

            fn find<'a>(rules: &'a Rules, name: &str) -> Option<&'a Self> {
                rules.$find(name)
            }

            fn names(rules: &Rules) -> impl Iterator<Item = &str> {
                rules.rule_set().$section.keys().map(|name| name.as_str())
            }
        }
    )*};
}
tunings! {
    Movement: movement, movement;
    Combo: combos, combo;
    Follow: cameras, camera;
    Follow3d: cameras_3d, camera_3d;
}

/// The mistake, if the rules have no such entry.
pub(super) fn unknown<T: Tuning>(name: &GString) -> Option<String> {
    let (rules, name) = (rules(), name.to_string());
    T::find(&rules, &name).is_none().then(|| {
        let fix = oomph_format::suggestion(&name, T::names(&rules));
        format!("`{}` has no entry `{name}`: {fix}", T::SECTION)
    })
}

/// The mistake, if there is a button for a dash but no dash.
pub(super) fn no_dash(tuning: &GString, action: &StringName) -> Option<String> {
    let lacks = !action.is_empty() && !rules().movement(&tuning.to_string())?.dash.enabled;
    lacks.then(|| {
        format!(
            "The tuning `{tuning}` has no dash. Give it `\"dash\": true`, or clear Dash Action."
        )
    })
}

/// Finds a tuning afresh on each use, so that a reload takes effect at once.
#[derive(Default)]
pub(super) struct Lookup {
    /// The unknown name that has been reported.
    reported: Option<GString>,
}

impl Lookup {
    pub fn with<T: Tuning, R>(&mut self, name: &GString, then: impl FnOnce(&T) -> R) -> Option<R> {
        let result = T::find(&rules(), &name.to_string()).map(then);
        if result.is_some() {
            self.reported = None;
        } else if self.reported.replace(name.clone()).as_ref() != Some(name) {
            godot_warn!("Oomph: {}", unknown::<T>(name).unwrap_or_default());
        }
        result
    }

    /// A misspelt name still leaves a character that moves.
    pub fn or_default<T: Tuning + Clone + Default>(&mut self, name: &GString) -> T {
        let found = self.with(name, T::clone);
        found
            .or_else(|| T::find(&rules(), "default").cloned())
            .unwrap_or_default()
    }

    /// An entry of `movement`, as 3D understands it.
    pub fn in_metres(&mut self, name: &GString) -> Movement {
        let known = self.with(name, |_: &Movement| name.to_string());
        let found = rules()
            .movement_3d(known.as_deref().unwrap_or("third_person"))
            .cloned();
        found.unwrap_or_default()
    }
}

/// Starts a node's physics ticks, and its `_listen_while_frozen`.
pub(super) fn start_ticking(node: &mut Gd<Node>) {
    node.set_physics_process(true);
    let (mut tree, listen) = (node.get_tree(), node.callable("_listen_while_frozen"));
    if !tree.is_connected("physics_frame", &listen) {
        tree.connect_flags("physics_frame", &listen, ConnectFlags::DEFERRED);
    }
}

/// Whether a node gets no ticks because of its character's hit-pause, in a running game.
pub(super) fn in_own_hit_pause(node: &Gd<Node>) -> bool {
    node.is_inside_tree() && !node.can_process() && !node.get_tree().is_paused() && is_frozen(node)
}

fn is_frozen(node: &Gd<Node>) -> bool {
    hub::with(|hub| hub.time_scale_of(Some(node.clone()))) == Some(0.0)
}

/// The length of this physics tick for a node: 0 in any hit-pause.
pub(super) fn tick_of(node: &Gd<Node>) -> f64 {
    match is_frozen(node) {
        true => 0.0,
        false => unless_frozen(node.get_physics_process_delta_time()),
    }
}

/// The length of a step, or 0 if it is what a hit-pause leaves of one.
pub(super) fn unless_frozen(delta: f64) -> f64 {
    if is_frozen_step(delta) { 0.0 } else { delta }
}

/// The handle of a signal, once it has been fired.
#[derive(Default)]
pub(super) struct Fired(Rc<Cell<Option<Handle>>>);

impl Fired {
    /// Stops its effects, after the firing itself if that is still to come.
    pub fn stop(self) {
        self.end(Player::stop);
    }

    /// As `stop`, but only for those that are held.
    pub fn let_go(self) {
        self.end(Player::let_go);
    }

    fn end(self, how: fn(&mut Player, Handle)) {
        later(move || {
            if let Some(handle) = self.0.get() {
                hub::with(|hub| how(&mut hub.player, handle));
            }
        });
    }
}

/// Fires an Oomph signal at the end of this tick, when a handler may safely free the node.
pub(super) fn fire<T: Inherits<Node>>(
    signal: &str,
    target: &Gd<T>,
    payload: VarDictionary,
) -> Fired {
    let (trigger, target) = (
        Trigger::Signal(signal.into()),
        Kept::new(target.clone().upcast()),
    );
    let fired = Fired::default();
    let handle = fired.0.clone();
    later(move || {
        // The game did not ask for this signal, so having no rule for it is no mistake to warn of.
        let fire = |hub: &mut hub::Hub| {
            hub.player.rules().needs(&trigger)?;
            Some(hub.fire(trigger, Some(target.cloned()?), Some(payload)))
        };
        handle.set(hub::with(fire).flatten());
    });
    fired
}

/// Emits one of a node's own signals at the end of this tick, for the same reason.
pub(super) fn emit(node: &mut Gd<Node>, signal: &str, arguments: &[Variant]) {
    node.call_deferred("emit_signal", &[vslice![signal], arguments].concat());
}

/// Prints set-up mistakes for a node that was made in code, which no editor has seen. This waits for
/// its first tick, since a parent's `_ready` may yet put them right.
pub(super) fn report<T: Inherits<Node>>(node: &Gd<T>, mistakes: impl Iterator<Item = String>) {
    for mistake in mistakes {
        godot_warn!("Oomph: {}: {mistake}", node.upcast_ref().get_path());
    }
}

pub(super) fn warnings(mistakes: impl Iterator<Item = String>) -> PackedStringArray {
    mistakes.map(|mistake| GString::from(&mistake)).collect()
}

pub(super) fn pair(vector: Vector2) -> [f64; 2] {
    vector.to_array().map(f64::from)
}

pub(super) fn vector([x, y]: [f64; 2]) -> Vector2 {
    Vector2::new(x as f32, y as f32)
}

pub(super) fn triple(vector: Vector3) -> [f64; 3] {
    vector.to_array().map(f64::from)
}

pub(super) fn vector_3d(parts: [f64; 3]) -> Vector3 {
    Vector3::from_array(parts.map(|it| it as f32))
}

/// A motor's velocity, with each part replaced that the game has changed since the motor `left` it in the body.
pub(super) fn taken_up<const N: usize>(own: [f64; N], left: [f64; N], now: [f64; N]) -> [f64; N] {
    std::array::from_fn(|axis| {
        if now[axis] == left[axis] {
            own[axis]
        } else {
            now[axis]
        }
    })
}
