//! What a frame does to the game itself: its speed, its nodes, its scene and its gamepads.

mod buses;
pub mod counters;
mod invoke;
pub mod pause;
mod phone;
mod physics;
mod property;
mod reveals;
mod rumble;
pub mod scene;
mod script;
mod spawn;
pub mod time;
pub mod wait;

use godot::prelude::*;
use oomph::{Command, Frame, Handle, Id, Player, Point, Rules};
use rustc_hash::FxHashMap;

use crate::convert::{number_of, sname, vector2, vector3};
use crate::engine;
use crate::kept::Kept;
use crate::outbox::Outbox;
use crate::placed::Placed;
use crate::spaces::Spaces;
use crate::target;

#[derive(Default)]
pub struct Game {
    pub time: time::TimeScale,
    pub scenes: scene::Scenes,
    pub phone: phone::Phone,
    pub freeze: physics::Freeze,
    pub waits: wait::Waits,
    pub pauses: pause::Pauses,
    spawns: spawn::Spawns,
    scripts: script::Scripts,
    counters: counters::Counters,
    reveals: reveals::Reveals,
    pads: rumble::Pads,
    buses: buses::Check,
    /// The dictionaries that were fired, to hand back whole.
    payloads: FxHashMap<Handle, VarDictionary>,
}

impl Game {
    pub fn prepare(&mut self, rules: &Rules, outbox: &mut Outbox) {
        self.buses = buses::Check::default();
        // The editor runs neither, and as it starts it has not yet imported what they use.
        if !engine::in_editor() {
            self.spawns.prepare(rules);
            self.scripts.prepare(rules, outbox);
        }
    }

    pub fn keep_payload(&mut self, handle: Handle, payload: &VarDictionary) {
        self.payloads.insert(handle, payload.duplicate_shallow());
    }

    pub fn payload(&self, handle: Handle) -> Option<VarDictionary> {
        self.payloads.get(&handle).cloned()
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn carry_out(
        &mut self,
        player: &Player,
        tree: &Gd<SceneTree>,
        spaces: &Spaces,
        outbox: &mut Outbox,
    ) {
        let frame = player.frame();
        for warning in &frame.warnings {
            outbox.log(warning, false);
        }
        self.buses.check(&frame.ducks, outbox);
        // A preview in the editor must change nothing that could be saved.
        let in_game = !engine::in_editor();
        if in_game {
            self.apply_levels(frame, player, spaces, outbox);
        }
        let listens = in_game && !frame.commands.is_empty() && has_finished_listeners();
        for command in &frame.commands {
            match command {
                Command::Finished(handle) => {
                    self.payloads.remove(handle);
                    self.waits
                        .finish(*handle, self.scenes.succeeded(*handle), outbox);
                    if listens {
                        outbox.emit("finished", vslice![number_of(*handle)]);
                    }
                }
                _ if !in_game => {}
                Command::Sound(_) => {}
                Command::Knockback {
                    target, velocity, ..
                } => knock_back(*target, *velocity, outbox),
                Command::Recoil {
                    target, turn_deg, ..
                } => {
                    outbox.emit(
                        "recoil",
                        vslice![
                            target.and_then(target::find),
                            Vector2::from_array(*turn_deg)
                        ],
                    );
                }
                Command::Emit {
                    name,
                    target,
                    handle,
                    ..
                } => {
                    let payload = self.payloads.get(handle).cloned().unwrap_or_default();
                    let target = target.and_then(target::find);
                    outbox.emit(
                        "emitted",
                        vslice![StringName::from(name.as_str()), target, payload],
                    );
                }
                Command::SetProperty {
                    target,
                    name,
                    value,
                    ..
                } => property::set(*target, name.clone(), *value, outbox),
                Command::Call {
                    target,
                    method,
                    args,
                    handle,
                    ..
                } => invoke::call(
                    *target,
                    method.clone(),
                    args.clone(),
                    self.payload(*handle),
                    outbox,
                ),
                Command::Animate {
                    target,
                    clip,
                    speed,
                    ..
                } => invoke::animate(*target, clip.clone(), *speed, outbox),
                Command::SwapScene(handle) => self.scenes.swap(*handle, tree, outbox),
                _ => {}
            }
        }
    }

    fn apply_levels(
        &mut self,
        frame: &Frame,
        player: &Player,
        spaces: &Spaces,
        outbox: &mut Outbox,
    ) {
        self.time.follow(player);
        self.pauses.apply(&frame.paused_targets, outbox);
        let payloads = |handle| self.payloads.get(&handle).cloned();
        self.spawns.apply(&frame.spawns, spaces, &payloads, outbox);
        self.scripts.apply(&frame.user_effects, &payloads, outbox);
        self.counters.apply(&frame.counters, outbox);
        self.reveals.apply(&frame.reveals, outbox);
        self.pads.apply(&frame.rumble);
    }

    /// Tells the player what has come of its frames: a scene that is still loading, or a text that was skipped.
    pub fn answer(&mut self, player: &mut Player, tree: &Gd<SceneTree>, outbox: &mut Outbox) {
        player.keep_covered(self.scenes.tend(tree, outbox));
        self.reveals
            .skipped
            .drain(..)
            .for_each(|it| player.stop(it));
    }

    /// Lets go of every engine object while the engine is still whole.
    pub fn quit(&mut self, outbox: &mut Outbox) {
        self.scripts.stop_all(outbox);
        self.pads.apply(&[]);
        *self = Self::default();
    }
}

fn has_finished_listeners() -> bool {
    engine::oomph().has_connections(sname!("finished"))
}

fn knock_back(id: Id, velocity: Point, outbox: &mut Outbox) {
    const MOTORS: [&str; 3] = ["OomphPlatformer2D", "OomphTopDown2D", "OomphPlatformer3D"];
    outbox.after(move || {
        let Some(node) = target::find(id) else {
            return;
        };
        let body = Placed::standing_for(&node);
        let velocity = match body {
            Some(Placed::ThreeD(_)) => vector3(velocity).to_variant(),
            _ => vector2(velocity).to_variant(),
        };
        // A health component stands for the body that it hangs under.
        let owner = match body {
            Some(Placed::TwoD(item)) if item.is_ancestor_of(&node) => item.upcast(),
            Some(Placed::ThreeD(root)) if root.is_ancestor_of(&node) => root.upcast(),
            _ => node,
        };
        let children = owner.get_children();
        let motors = children
            .iter_shared()
            .filter(|it| MOTORS.iter().any(|class| it.is_class(*class)));
        for motor in motors.map(Kept::new).collect::<Vec<_>>() {
            motor
                .cloned()
                .map(|mut it| it.call("knock", vslice![velocity]));
        }
        if let Some(node) = target::find(id) {
            engine::oomph().emit_signal("knockback", vslice![node, velocity]);
        }
    });
}
