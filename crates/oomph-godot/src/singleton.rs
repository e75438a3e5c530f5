//! The `Oomph` singleton. It holds no state of its own, so that any handler may call it again.

use godot::prelude::*;
use oomph::{Handle, Player, Trigger};

use crate::convert::{Optional, handle_of, number_of};
use crate::game::scene::Destination;
use crate::game::wait;
use crate::hub::{self, Hub};
use crate::kept::Kept;
use crate::parameter::bindings::{self, Binding, Divisor};
use crate::{comfort, engine, parameter, target, ui};

/// Game feel as data: the game says what happened, and a rule file says how it feels.
///
/// It loads `res://juice.jsonc`, or what the project setting `oomph/rules` names. In debug runs it
/// reloads the rules when they are saved.
///
/// ```gdscript
/// Oomph.fire("enemy_hit", enemy, {"damage": 12})
/// ```
#[derive(GodotClass)]
#[class(init, singleton)]
pub struct Oomph {
    /// The game's own speed, free of any effect. Writing `Engine.time_scale` sets it too, but read it
    /// here: the engine's includes hit-pauses and slow motion.
    #[var(get = get_game_time_scale, set = set_game_time_scale)]
    game_time_scale: PhantomVar<f64>,
    base: Base<Object>,
}

// The bindings do not declare `set_parameter`, so its help is handed to them as their macros would.
#[cfg(feature = "editor")]
godot::sys::shard_add!(godot::private::__GODOT_DOCS_REGISTRY; godot::private::DocsShard::new::<Oomph>(
    godot::private::DocsItem::ITraitImpl(crate::parameter::setter::HELP)
));

/// What `Oomph.save_state` returns. It lives in memory only.
#[derive(GodotClass)]
#[class(no_init)]
struct OomphState {
    snapshot: oomph::Snapshot,
}

/// The target and the payload, where a call may have left the target out.
fn target_and_payload(
    hub: &mut Hub,
    target: &Optional,
    payload: &Optional,
) -> (Option<Gd<Node>>, Option<VarDictionary>) {
    let (node, given) = (target.node(), payload.dictionary());
    let is_freed = || target.0.get_type() == VariantType::OBJECT && !target.0.booleanize();
    let odd_target =
        node.is_none() && !target.0.is_nil() && !is_freed() && target.dictionary().is_none();
    if odd_target || (!payload.0.is_nil() && given.is_none()) {
        let advice = "a target must be a Node and a payload a Dictionary, as in Oomph.fire(\"hit\", enemy, {\"damage\": 12}).";
        hub.outbox.warn("arguments", advice);
    }
    let values = given.or_else(|| node.is_none().then(|| target.dictionary())?);
    (node, values)
}

fn signal_for(handle: Handle) -> Signal {
    hub::with(|hub| hub.wait(handle))
        .flatten()
        .unwrap_or_else(|| wait::ended_already(handle))
}

#[godot_api]
impl Oomph {
    /// A rule asks the game to push `target`. `velocity` is a Vector2 in 2D, and a Vector3 in 3D.
    #[signal]
    fn knockback(target: Gd<Node>, velocity: Variant);

    /// A `camera_recoil` with `aim` asks the game to turn its aim, by these degrees to the right and up. It comes
    /// on each frame of the throw and of the way back. `OomphCamera3D` does so by itself.
    #[signal]
    fn recoil(target: Option<Gd<Node>>, degrees: Vector2);

    /// A rule's `emit` effect has run. `target` is null if there was none, or it has been freed.
    #[signal]
    fn emitted(name: StringName, target: Option<Gd<Node>>, payload: VarDictionary);

    /// All that the call which gave `handle` started has ended.
    #[signal]
    fn finished(handle: i64);

    /// A hit-pause with `"scope": "targets"` has frozen `target`.
    #[signal]
    fn hit_pause_started(target: Gd<Node>);

    /// That hit-pause is over.
    #[signal]
    fn hit_pause_ended(target: Gd<Node>);

    /// A transition has covered the screen, and is about to change the scene if it has one. A game that
    /// swaps screens under one scene does so here.
    #[signal]
    fn transition_covered(name: StringName);

    /// Rules have been loaded or reloaded.
    #[signal]
    fn rules_changed();

    /// A comfort setting has changed.
    #[signal]
    fn comfort_changed(setting: GString, value: f64);

    /// Says that something happened, to the node `target`, with the Dictionary `payload`. Both are
    /// optional. Its effects show in this frame. Returns a handle for `stop` and `wait`, or 0 if no rule has
    /// this signal.
    #[func]
    fn fire(
        &self,
        signal_name: GString,
        #[opt(default = Optional::default())] target: Optional,
        #[opt(default = Optional::default())] payload: Optional,
    ) -> i64 {
        let fired = hub::soon(move |hub| {
            let (target, payload) = target_and_payload(hub, &target, &payload);
            hub.fire(Trigger::Signal(target::name(&signal_name)), target, payload)
        });
        number_of(fired.unwrap_or(Handle::NONE))
    }

    /// Stops what one `fire` started. A handle whose effects have ended does nothing.
    #[func]
    fn stop(&self, handle: i64) {
        hub::soon(move |hub| {
            hub.player.stop(handle_of(handle));
            hub.show_stop();
        });
    }

    /// Ends every effect at once. A change of the tree's current scene does this by itself.
    #[func]
    fn stop_all(&self) {
        hub::soon(|hub| {
            hub.player.stop_all();
            hub.game.time.release(&mut hub.player, &mut hub.outbox);
            hub.show_stop();
        });
    }

    /// Whether anything that one `fire` started is still running.
    #[func]
    fn is_running(&self, handle: i64) -> bool {
        hub::with(|hub| hub.player.is_running(handle_of(handle))).unwrap_or(false)
    }

    /// A signal for the end of all that one `fire` started: `await Oomph.wait(Oomph.fire("boss_killed"))`.
    /// It also comes if the effects are stopped, or have ended already.
    #[func]
    fn wait(&self, handle: i64) -> Signal {
        signal_for(handle_of(handle))
    }

    /// Fires an Oomph signal at `node` for each signal of its own that has a rule, with the signal's
    /// arguments as the payload. With the prefix `"enemy_"`, its `died` fires `enemy_died`.
    #[func]
    fn watch(&self, node: Optional, #[opt(default = "")] prefix: GString) {
        hub::soon(move |hub| match node.node() {
            Some(node) => hub.watch(node, prefix.to_string()),
            None => hub.outbox.warn(
                "watch",
                "`watch` takes a Node, as in Oomph.watch(self, \"enemy_\").",
            ),
        });
    }

    /// Gives every control under `root` the feel of the profile `ui`, those that are added later too. It fires
    /// `ui_hover`, `ui_focus`, `ui_press`, `ui_release`, `ui_toggle`, `ui_change` and `ui_denied` at them.
    #[func]
    fn watch_ui(&self, root: Optional) {
        match root.node() {
            Some(root) => ui::watch(&root),
            None => {
                _ = hub::soon(|hub| {
                    hub.outbox.warn(
                        "watch_ui",
                        "`watch_ui` takes a Node, as in Oomph.watch_ui(self).",
                    )
                })
            }
        }
    }

    /// What a parameter was last set to, before smoothing: the own value of the node `target`, or else the
    /// global one, or else its default. It is 0, with a warning, if the rules have no such parameter.
    #[func]
    fn get_parameter(
        &self,
        name: GString,
        #[opt(default = Optional::default())] target: Optional,
    ) -> f64 {
        let (name, owner) = (target::name(&name), target.node().as_ref().map(target::id));
        let value = hub::with(|hub| hub.player.parameter(&name, owner));
        if value == Some(None) {
            // Which changes nothing, but gives the warning.
            parameter::change(name, None, None, None);
        }
        value.flatten().unwrap_or(0.0)
    }

    /// Makes a parameter as if it had never been set or bound: the global value, or that of the node `target`.
    #[func]
    fn clear_parameter(
        &self,
        name: GString,
        #[opt(default = Optional::default())] target: Optional,
    ) {
        let name = target::name(&name);
        if let Ok(owner) = parameter::owner(&name, &target) {
            bindings::remove(|it| it.name == name && it.owner == owner);
            parameter::change(name, None, owner, None);
        }
    }

    /// Keeps a parameter at a `property` of `node`, such as `"health"` or `"velocity:x"`, for as long as that is
    /// in the tree. A vector counts as its length. `divided_by` is a number, or the name of another property:
    /// `Oomph.bind_parameter("health", self, "health", "max_health")`. With a `target`, it is that node's own value.
    #[func]
    fn bind_parameter(
        &self,
        name: GString,
        node: Optional,
        property: GString,
        #[opt(default = Optional::default())] divided_by: Optional,
        #[opt(default = Optional::default())] target: Optional,
    ) {
        let name = target::name(&name);
        let Some(source) = node.node() else {
            hub::soon(move |hub| hub.warn_of_parameter_target(&name));
            return;
        };
        let divisor = match divided_by.0.get_type() {
            VariantType::NIL => Divisor::Number(1.0),
            VariantType::INT | VariantType::FLOAT => {
                Divisor::Number(divided_by.0.try_to_relaxed().unwrap_or(1.0))
            }
            _ => Divisor::Property(NodePath::from(&divided_by.0.stringify())),
        };
        if let Ok(owner) = parameter::owner(&name, &target) {
            bindings::add(Binding {
                name,
                owner,
                source: Kept::new(source),
                property: NodePath::from(&property),
                divisor,
                made_by: None,
                is_live: false,
            });
        }
    }

    /// Sets a parameter as `set_parameter` does, for a game that rolls back. `roll_back` undoes it.
    #[func]
    fn set_parameter_at(
        &self,
        tick: i64,
        name: GString,
        value: f64,
        #[opt(default = Optional::default())] target: Optional,
    ) {
        let name = target::name(&name);
        if let Ok(owner) = parameter::owner(&name, &target) {
            parameter::change(name, Some(value), owner, Some(tick.max(0).cast_unsigned()));
        }
    }

    /// Gives an audio bus the effect that `audio_filter` needs, now and for good. Call it before you take an
    /// instance of one of the bus's own effects, such as a spectrum analyser. Returns whether the bus has it.
    #[func]
    fn prepare_bus(&self, bus: GString) -> bool {
        !engine::in_editor()
            && hub::with(|hub| hub.filters.prepare(&target::name(&bus))) == Some(true)
    }

    /// Runs a transition. `to` is the next scene, as a path or a PackedScene; or, for one that changes no
    /// scene, its target. Await it for `true` at its end, or `false` if its scene did not load.
    #[func]
    fn transition(
        &self,
        name: GString,
        #[opt(default = Optional::default())] to: Optional,
        #[opt(default = Optional::default())] payload: Optional,
    ) -> Signal {
        let started = hub::soon(move |hub| {
            let destination = Destination::of(&to.0);
            let to = if destination.is_some() {
                Optional::default()
            } else {
                to
            };
            let (target, payload) = target_and_payload(hub, &to, &payload);
            let (given, name) = (StringName::from(&name), target::name(&name));
            let needs = hub.player.rules().transition_needs(&name);
            let event = target::event(
                Trigger::Signal(name),
                target,
                payload.as_ref(),
                needs.as_ref(),
                &mut hub.spaces,
            );
            let transitions = &hub.player.rules().rule_set().transitions;
            let covers = transitions
                .get(event.trigger.name())
                .is_some_and(|it| it.0.cover().is_some());
            let handle = hub.launch(Player::transition, event, payload);
            hub.game.scenes.begin(
                handle,
                given,
                destination.map(|it| if covers { it.preloaded() } else { it }),
                &mut hub.outbox,
            );
            handle
        });
        signal_for(started.unwrap_or(Handle::NONE))
    }

    /// Replaces the rules with a file, a folder or a built-in profile. On an error, which is printed with
    /// its file and line, it returns `false` and the old rules stay.
    #[func]
    fn load_rules(&self, path: GString) -> bool {
        hub::soon(move |hub| hub.load(path.to_string(), false)).unwrap_or(false)
    }

    /// Lays more rules over the present ones. A rule with the same id replaces the old one.
    #[func]
    fn add_rules(&self, path: GString) -> bool {
        hub::soon(move |hub| hub.load(path.to_string(), true)).unwrap_or(false)
    }

    /// The signals that have a rule, in the order of the rule file.
    #[func]
    fn get_signals(&self) -> PackedStringArray {
        let (rules, mut seen) = (hub::rules(), rustc_hash::FxHashSet::default());
        let triggers = rules.triggers();
        let signals = triggers
            .filter(|trigger| matches!(trigger, Trigger::Signal(_)) && seen.insert(*trigger));
        signals
            .map(|signal| GString::from(signal.name().as_str()))
            .collect()
    }

    /// The game's own speed.
    #[func]
    fn get_game_time_scale(&self) -> f64 {
        let speed = hub::with(|hub| {
            hub.game
                .time
                .notice_writes(&mut hub.player, &mut hub.outbox);
            hub.player.game_speed()
        });
        speed.unwrap_or(1.0)
    }

    /// Sets the game's own speed.
    #[func]
    fn set_game_time_scale(&self, speed: f64) {
        hub::soon(move |hub| {
            hub.player.set_game_speed(speed);
            hub.game.time.write(&hub.player);
        });
    }

    /// The speed at which `node` runs: 0 during a global hit-pause, or one of its own.
    #[func]
    fn time_scale_of(&self, node: Optional) -> f64 {
        hub::with(|hub| hub.time_scale_of(node.node())).unwrap_or(1.0)
    }

    /// Sets one of the player's comfort settings. `shake`, `flash`, `hit_pause`, `screen_effects`,
    /// `particles` and `rumble` go from 0 to 1; `reduced_motion` and `flash_limiter` are true or false.
    #[func]
    fn set_comfort(&self, setting: GString, value: Variant) {
        hub::soon(move |hub| {
            let name = setting.to_string();
            let before = hub.comfort(&name);
            let value = value.try_to_relaxed().unwrap_or(f64::NAN);
            if value > 1.0 {
                let advice = "a comfort setting goes from 0 to 1. Divide a percentage by 100.";
                hub.outbox.warn("comfort range", advice);
            }
            comfort::set(hub.player.comfort_mut(), &name, value);
            let now = hub.comfort(&name);
            if now != before {
                hub.outbox.emit("comfort_changed", vslice![setting, now]);
            }
        });
    }

    /// One of the comfort settings. A switch is 0 or 1.
    #[func]
    fn get_comfort(&self, setting: GString) -> f64 {
        hub::with(|hub| hub.comfort(&setting.to_string())).unwrap_or(1.0)
    }

    /// Saves the comfort settings to `user://oomph_comfort.cfg`, from which they load at every start.
    #[func]
    fn save_comfort(&self) -> bool {
        hub::with(|hub| comfort::save(hub.player.comfort())).unwrap_or(false)
    }

    /// Compiles now what effects on `node` will need, so that its first hit does not stutter. Only 2D nodes
    /// with a material of their own, and meshes that will fade, need this.
    #[func]
    fn warm_up(&self, node: Optional) {
        // Deferred, since the first scene is ready before Oomph is in the tree.
        engine::later(move || {
            hub::with(|hub| {
                if let Some((picture, node)) = hub.picture.as_mut().zip(node.node()) {
                    picture.warm_up(&node);
                }
            });
        });
    }

    /// Fires as `fire` does, for a game that rolls back. `id` tells apart the events of one signal on one
    /// `tick`, and an event that has been fired before plays nothing again.
    #[func]
    fn fire_at(
        &self,
        tick: i64,
        id: i64,
        signal_name: GString,
        #[opt(default = Optional::default())] target: Optional,
        #[opt(default = Optional::default())] payload: Optional,
    ) -> i64 {
        let fired = hub::soon(move |hub| {
            let (target, payload) = target_and_payload(hub, &target, &payload);
            let stamp = [tick.max(0), id].map(i64::cast_unsigned);
            let trigger = Trigger::Signal(target::name(&signal_name));
            hub.fire_at(Some(stamp), trigger, target, payload)
        });
        number_of(fired.unwrap_or(Handle::NONE))
    }

    /// Call it before simulating again from `tick`. What `fire_at` started from that tick on is cancelled,
    /// unless it is fired again in this frame, and what `set_parameter_at` set is undone.
    #[func]
    fn roll_back(&self, tick: i64) {
        hub::soon(move |hub| hub.player.roll_back(tick.max(0).cast_unsigned()));
    }

    /// All that is running, and the parameters, for `restore_state` to come back to.
    #[func]
    fn save_state(&self) -> Option<Gd<OomphState>> {
        hub::with(|hub| {
            Gd::from_object(OomphState {
                snapshot: hub.player.save(),
            })
        })
    }

    /// Goes back to a saved state. The rules, the comfort settings and the game's speed stay as they are.
    #[func]
    fn restore_state(&self, state: Option<Gd<OomphState>>) {
        hub::soon(move |hub| {
            let Some(state) = state else {
                let message = "`restore_state` was given no state, so nothing is restored. What `save_state` returns lives in memory only, and cannot be read back from a file.";
                return hub.outbox.warn("restore_state", message);
            };
            hub.player.restore(&state.bind().snapshot);
            hub.show_stop();
        });
    }

    /// This frame as a line of `oomph trace`, for tests and debugging. Targets go by their instance ids.
    #[func]
    fn trace_line(&self) -> GString {
        let line = hub::with(|hub| {
            hub.player.list_parameters(true);
            oomph::trace::line(hub.clock.elapsed_s, hub.player.frame()).to_string()
        });
        GString::from(&line.unwrap_or_default())
    }
}

/// Godot frees scripts before it frees a singleton, and aborts at a lambda that is still connected then.
pub fn disconnect_all() {
    let mut oomph = Oomph::singleton().upcast::<Object>();
    for signal in oomph.get_signal_list().iter_shared() {
        let name = signal.get_or_nil("name").to_string();
        for connection in oomph.get_signal_connection_list(&name).iter_shared() {
            let callable: Callable = connection.get_or_nil("callable").to();
            // One that was connected with a count goes only with its last.
            while callable.is_valid() && oomph.is_connected(&name, &callable) {
                oomph.disconnect(&name, &callable);
            }
        }
    }
}

impl Hub {
    fn comfort(&mut self, name: &str) -> f64 {
        comfort::get(self.player.comfort(), name).unwrap_or_else(|| {
            let fix = oomph_format::suggestion(name, comfort::names());
            self.outbox.warn(
                format_args!("comfort {name}"),
                format_args!("there is no comfort setting `{name}`: {fix}"),
            );
            1.0
        })
    }
}
