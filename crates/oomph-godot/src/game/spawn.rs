//! Scenes of the user's own, put in the level and freed again.

use godot::classes::Control;
use godot::prelude::*;
use oomph::frame::Spawn;
use oomph::model::EffectKind;
use oomph::{Id, Name, Point, Rules};
use rustc_hash::FxHashMap;

use crate::convert::{vector2, vector3};
use crate::hub::{self, Outbox};
use crate::kept::Kept;
use crate::spaces::Spaces;

#[derive(Default)]
pub(super) struct Spawns {
    /// Each spawn's node, once it is made, and where it was last put.
    live: FxHashMap<Id, (Option<InstanceId>, Point)>,
    scenes: FxHashMap<Name, Gd<PackedScene>>,
}

fn load(path: &Name) -> Option<Gd<PackedScene>> {
    let exists = godot::classes::ResourceLoader::singleton().exists(path.as_str());
    exists.then(|| try_load(path.as_str()).ok())?
}

impl Spawns {
    /// Loads the scenes ahead of the first hit. Their scripts may run, so it waits until the hub is free.
    pub fn prepare(&mut self, rules: &Rules) {
        let paths = rules
            .book()
            .effects()
            .filter_map(|effect| match &effect.kind {
                EffectKind::Spawn(spawn) => Some(spawn.scene.path.clone()),
                _ => None,
            });
        let paths: Vec<_> = paths.collect();
        self.scenes.retain(|path, _| paths.contains(path));
        if !paths.is_empty() {
            crate::later(move || {
                let scenes: Vec<_> = paths
                    .into_iter()
                    .filter_map(|path| Some((path.clone(), load(&path)?)))
                    .collect();
                hub::with(|hub| hub.game.spawns.scenes.extend(scenes));
            });
        }
    }

    pub fn apply(&mut self, spawns: &[Spawn], spaces: &Spaces, outbox: &mut Outbox) {
        let node_of = |id: Option<InstanceId>| Gd::<Node>::try_from_instance_id(id?).ok();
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
                    let (node, position) = (*node, *position);
                    outbox.after(move || {
                        node_of(node)
                            .into_iter()
                            .for_each(|node| place(&node, position, None))
                    });
                }
                None => {
                    self.live.insert(spawn.id, (None, spawn.position));
                    let (spawn, host) = (spawn.clone(), spaces.host(spawn.space).map(Kept::new));
                    outbox.after(move || make(&spawn, host));
                }
            }
        }
    }
}

fn make(spawn: &Spawn, host: Option<Kept<Node>>) {
    let Some(node) = load(&spawn.scene).and_then(|scene| scene.instantiate()) else {
        let advice = format!(
            "cannot spawn `{}`. Name a scene file, such as res://blast.tscn.",
            spawn.scene
        );
        hub::with(|hub| {
            hub.outbox
                .warn(format_args!("spawn {}", spawn.scene), advice)
        });
        return;
    };
    place(&node, spawn.position, spawn.direction);
    hub::with(|hub| {
        hub.game
            .spawns
            .live
            .insert(spawn.id, (Some(node.instance_id()), spawn.position))
    });
    // The scene's own scripts have run by now, and more of the game's run as it enters the tree.
    let made = Kept::new(node.clone());
    match host.and_then(|host| host.cloned()) {
        Some(mut host) => host.add_child(&node),
        None => node.free(),
    }
    made.in_tree().into_iter().for_each(start_one_shots);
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
    if let Ok(mut flat) = node.clone().try_cast::<Node2D>() {
        flat.set_position(vector2(position));
        direction
            .into_iter()
            .for_each(|direction| flat.set_rotation(vector2(direction).angle()));
    } else if let Ok(mut deep) = node.clone().try_cast::<Node3D>() {
        deep.set_position(vector3(position));
        if let Some(direction) = direction.map(vector3) {
            let up = if direction.y.abs() > 0.99 {
                Vector3::BACK
            } else {
                Vector3::UP
            };
            deep.set_quaternion(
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
