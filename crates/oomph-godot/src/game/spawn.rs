//! Scenes of the user's own, put in the level and freed again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Control;
use godot::prelude::*;
use oomph::frame::Spawn;
use oomph::{Id, Name, Point, Rules};
use rustc_hash::FxHashMap;

use crate::argument::{self, Payloads};
use crate::convert::{vector2, vector3};
use crate::engine;
use crate::game::property;
use crate::kept::Kept;
use crate::outbox::{Complaint, Outbox};
use crate::spaces::Spaces;

/// The node that a task has made.
type Made = Rc<Cell<Option<InstanceId>>>;

#[derive(Default)]
pub(super) struct Spawns {
    /// Each spawn's node, once it is made, and where it was last put.
    live: FxHashMap<Id, (Made, Point)>,
    /// Held so that they stay loaded.
    scenes: Rc<RefCell<Vec<Gd<PackedScene>>>>,
}

fn load(path: &Name) -> Option<Gd<PackedScene>> {
    crate::resources::load(path)?.try_cast().ok()
}

impl Spawns {
    /// Loads the scenes ahead of the first hit. Their scripts may run, so it waits until the hub is free.
    pub fn prepare(&mut self, rules: &Rules) {
        let (paths, held) = (
            Vec::from_iter(rules.scenes().cloned()),
            Rc::clone(&self.scenes),
        );
        if !paths.is_empty() || !held.borrow().is_empty() {
            engine::later(move || _ = held.replace(paths.iter().filter_map(load).collect()));
        }
    }

    pub fn apply(
        &mut self,
        spawns: &[Spawn],
        spaces: &Spaces,
        payloads: Payloads<'_>,
        outbox: &mut Outbox,
    ) {
        let node_of = |made: Made| Gd::<Node>::try_from_instance_id(made.get()?).ok();
        for (_, (node, _)) in self
            .live
            .extract_if(|id, _| spawns.iter().all(|spawn| spawn.id != *id))
        {
            node_of(node)
                .into_iter()
                .for_each(|mut node| node.queue_free());
        }
        for spawn in spawns {
            match self.live.get_mut(&spawn.id) {
                // Until its spot moves, a scene is free to move itself.
                Some((_, position)) if *position == spawn.position => {}
                Some((node, position)) => {
                    *position = spawn.position;
                    let (node, position) = (Rc::clone(node), *position);
                    outbox.after(move || {
                        node_of(node)
                            .into_iter()
                            .for_each(|node| place(&node, position, None))
                    });
                }
                None => {
                    let made = Made::default();
                    self.live
                        .insert(spawn.id, (Rc::clone(&made), spawn.position));
                    let (spawn, host) = (spawn.clone(), spaces.host(spawn.space).map(Kept::new));
                    let payload = payloads(spawn.handle);
                    outbox.try_after(move || make(&spawn, payload, host, &made));
                }
            }
        }
    }
}

fn make(
    spawn: &Spawn,
    payload: Option<VarDictionary>,
    host: Option<Kept<Node>>,
    made: &Made,
) -> Result<(), Complaint> {
    let Some(node) = load(&spawn.scene).and_then(|scene| scene.instantiate()) else {
        let advice = format!(
            "cannot spawn `{}`. Name a scene file, such as res://blast.tscn.",
            spawn.scene
        );
        return Err(Complaint(format!("spawn {}", spawn.scene), advice));
    };
    place(&node, spawn.position, spawn.direction);
    made.set(Some(node.instance_id()));
    // The scene's own scripts have run by now, and more of the game's run in setters and as it enters the tree.
    let made = Kept::new(node);
    let outcome = set_values(&made, spawn, payload);
    match (made.cloned(), host.and_then(|host| host.cloned())) {
        (Some(node), Some(mut host)) => host.add_child(&node),
        (Some(node), None) => node.free(),
        (None, _) => {}
    }
    made.in_tree().into_iter().for_each(start_one_shots);
    outcome
}

fn set_values(
    node: &Kept<Node>,
    spawn: &Spawn,
    payload: Option<VarDictionary>,
) -> Result<(), Complaint> {
    let mut problems = Vec::new();
    for it in spawn.values.iter() {
        let (name, value) = (&it.name, argument::variant(it, payload.clone()));
        let Some(mut node) = node.cloned() else { break };
        let outcome = match argument::lacking(it, payload.as_ref()) {
            Some(key) => Err(format!(
                "the payload has no `{key}`. Pass {{\"{key}\": …}} to `fire`."
            )),
            None => property::fitted(&node, name, value),
        };
        match outcome {
            Ok(value) => node.set_indexed(name.as_str(), &value),
            Err(problem) => problems.push(format!(
                "cannot set `{name}` of `{}`: {problem}",
                spawn.scene
            )),
        }
    }
    let advice = problems.join("\n");
    match problems.is_empty() {
        true => Ok(()),
        false => Err(Complaint(advice.clone(), advice)),
    }
}

/// The editor saves a one-shot emitter as stopped once it has played. They are started, unless the
/// scene sees to that itself.
fn start_one_shots(scene: &Gd<Node>) {
    let inside = scene.find_children_ex("*").owned(false).done();
    let nodes: Vec<_> = inside.iter_shared().chain([scene.clone()]).collect();
    let is_emitter = |node: &&Gd<Node>| node.get_class().contains("Particles");
    let one_shots = nodes
        .iter()
        .filter(is_emitter)
        .filter(|it| it.get("one_shot").booleanize());
    let is_emitting = |node: &Gd<Node>| node.get("emitting").booleanize();
    let is_animated = |node: &Gd<Node>| {
        node.is_class("AnimationPlayer") && node.clone().call("is_playing", &[]).booleanize()
    };
    let is_scripted = nodes.iter().any(|node| node.get_script().is_some());
    if nodes.iter().any(is_animated) || (is_scripted && one_shots.clone().any(is_emitting)) {
        return;
    }
    let sub_emitter = |node: &Gd<Node>| {
        node.get_node_or_null(&node.get("sub_emitter").try_to::<NodePath>().ok()?)
    };
    let driven: Vec<_> = nodes.iter().filter_map(sub_emitter).collect();
    for emitter in one_shots.filter(|it| !is_emitting(it) && !driven.contains(it)) {
        emitter.clone().set("emitting", &true.to_variant());
    }
}

fn place(node: &Gd<Node>, position: Point, direction: Option<Point>) {
    if let Ok(mut node_2d) = node.clone().try_cast::<Node2D>() {
        node_2d.set_position(vector2(position));
        direction
            .into_iter()
            .for_each(|direction| node_2d.set_rotation(vector2(direction).angle()));
    } else if let Ok(mut node_3d) = node.clone().try_cast::<Node3D>() {
        node_3d.set_position(vector3(position));
        if let Some(direction) = direction.map(vector3) {
            let up = if direction.y.abs() > 0.99 {
                Vector3::BACK
            } else {
                Vector3::UP
            };
            node_3d.set_quaternion(
                Basis::looking_at_ex(direction)
                    .up(up)
                    .done()
                    .get_quaternion(),
            );
        }
    } else if let Ok(mut control) = node.clone().try_cast::<Control>() {
        let half = control.get_size() / 2.0;
        control.set_position(vector2(position) - half);
    }
}
