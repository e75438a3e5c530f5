//! Places in the game's 2D draw order, for what must lie under a body and over the ground.
//!
//! A slot is an item among a node's siblings, just before it. It undoes their parent's transform, so what is
//! in it is placed in the canvas's own coordinates and stays there. Draw indices are whole numbers, and
//! equal ones sort at random, so the siblings are numbered afresh whenever Godot has numbered them.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::CanvasItem;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::kept::Kept;
use crate::known;
use crate::picture::bodies::{Bodies, character_of};
use crate::server::{Owned, canvas_item, inverse, server};
use crate::{direct, engine, figure};

/// Where in the draw order a node's marks go. It stays good after the node has gone.
#[derive(Clone)]
pub struct Place {
    slot: Rc<Owned>,
    z_index: i32,
    z_is_relative: bool,
}

/// A canvas item in a slot.
pub struct Item {
    pub drawn: Owned,
    _slot: Rc<Owned>,
}

impl Place {
    /// Sorting by y goes by `origin`. A lower `order` is drawn first.
    pub fn add(&self, origin: Vector2, order: i32) -> Item {
        let (item, server) = (canvas_item(self.slot.0), server());
        direct::canvas_item_set_transform(
            &server,
            item.0,
            Transform2D::IDENTITY.translated(origin),
        );
        direct::canvas_item_set_z_index(&server, item.0, self.z_index.clamp(-4096, 4096).into());
        direct::canvas_item_set_z_as_relative_to_parent(&server, item.0, self.z_is_relative);
        direct::canvas_item_set_draw_index(&server, item.0, order.into());
        Item {
            drawn: item,
            _slot: Rc::clone(&self.slot),
        }
    }
}

struct Slot {
    item: Rc<Owned>,
    /// The sibling before it, and how many there were. These keep its place once its own node has gone.
    after: Option<InstanceId>,
    position: usize,
    serial: u64,
}

/// The slots under one 2D node, or at the top of one canvas.
struct Host {
    parent: Option<Kept<CanvasItem>>,
    /// By the node that each lies before.
    slots: FxHashMap<InstanceId, Slot>,
    bodies: Bodies,
    pose: Option<Transform2D>,
    /// False from a change among the siblings until they have been numbered.
    is_watching: Rc<Cell<bool>>,
    has_new_slot: bool,
}

#[derive(Default)]
pub struct Slots {
    hosts: FxHashMap<Rid, Host>,
    made: u64,
}

fn siblings(parent: Option<&Gd<CanvasItem>>, canvas: Rid) -> Array<Gd<Node>> {
    match (parent, engine::scene_tree()) {
        (Some(parent), _) => parent.get_children_ex().include_internal(true).done(),
        // Godot keeps a canvas's topmost nodes in this group.
        (None, Some(tree)) => tree.get_nodes_in_group(&format!("_root_canvas{}", canvas.to_u64())),
        (None, None) => Array::new(),
    }
}

/// How many siblings come before a node, and the last of them.
fn position_of(
    node: &Gd<CanvasItem>,
    parent: Option<&Gd<CanvasItem>>,
    canvas: Rid,
) -> (usize, Option<Gd<Node>>) {
    if let Some(parent) = parent {
        let index = node.get_index_ex().include_internal(true).done();
        let before =
            (index > 0).then(|| parent.get_child_ex(index - 1).include_internal(true).done());
        return (index as usize, before.flatten());
    }
    let mut line = std::iter::successors(Some(node.clone().upcast::<Node>()), |it| it.get_parent());
    let (all, node) = (siblings(None, canvas), line.find(|it| it.is_inside_tree()));
    let (mut low, mut high) = (0, all.len());
    while let Some(node) = node.as_ref().filter(|_| low < high) {
        let middle = (low + high) / 2;
        (low, high) = if node.is_greater_than(&all.at(middle)) {
            (middle + 1, high)
        } else {
            (low, middle)
        };
    }
    (low, low.checked_sub(1).map(|at| all.at(at)))
}

impl Host {
    fn follow_parent(&mut self) {
        let Some(parent) = self.parent.as_ref().and_then(Kept::in_tree) else {
            return;
        };
        let pose = parent.get_global_transform();
        if self.pose.replace(pose) != Some(pose)
            && let Some(undo) = inverse(pose)
        {
            let mut server = server();
            for slot in self.slots.values() {
                server.canvas_item_set_transform(slot.item.0, undo);
            }
        }
    }

    fn watch(&self, parent: Option<&Gd<CanvasItem>>) {
        // A closure that is still connected would make the editor warn as it quits.
        if engine::in_editor() || self.is_watching.replace(true) {
            return;
        }
        let flag = Rc::clone(&self.is_watching);
        let changed = Callable::from_fn("oomph_order_changed", move |_| flag.set(false));
        match (parent, engine::scene_tree()) {
            (Some(parent), _) => {
                _ = parent.clone().connect_flags(
                    "child_order_changed",
                    &changed,
                    ConnectFlags::ONE_SHOT,
                )
            }
            (None, Some(mut tree)) => {
                _ = tree.connect_flags("tree_changed", &changed, ConnectFlags::ONE_SHOT)
            }
            (None, None) => {}
        }
    }

    fn number(&mut self, canvas: Rid) {
        let parent = self.parent.as_ref().and_then(Kept::in_tree).cloned();
        if parent.is_none() && self.parent.is_some() {
            return;
        }
        self.watch(parent.as_ref());
        let nodes: Vec<_> = siblings(parent.as_ref(), canvas).iter_shared().collect();
        let positions: FxHashMap<_, _> = nodes
            .iter()
            .map(Gd::instance_id_unchecked)
            .zip(0..)
            .collect();
        for (before, slot) in &mut self.slots {
            let after = || positions.get(&slot.after?).map(|at| at + 1);
            slot.position = positions
                .get(before)
                .copied()
                .or_else(after)
                .unwrap_or(slot.position.min(nodes.len()));
            slot.after = slot
                .position
                .checked_sub(1)
                .map(|at| nodes[at].instance_id_unchecked());
        }
        let item = |(at, node): (usize, &Gd<Node>)| {
            let item =
                known::item(node).filter(|it| parent.is_none() || !it.is_set_as_top_level())?;
            Some((at, u64::MAX, direct::get_canvas_item(&item)))
        };
        let ours = self
            .slots
            .values()
            .map(|slot| (slot.position, slot.serial, slot.item.0));
        let mut all: Vec<_> = nodes
            .iter()
            .enumerate()
            .filter_map(item)
            .chain(ours)
            .collect();
        all.sort_unstable_by_key(|(position, serial, _)| (*position, *serial));
        let mut server = server();
        for (index, (.., item)) in (0..).zip(all) {
            server.canvas_item_set_draw_index(item, index);
        }
    }
}

impl Slots {
    /// Just under a node's character. The node may be leaving the tree, so its `canvas` is given.
    pub fn behind(&mut self, node: &Gd<CanvasItem>, canvas: Rid) -> Place {
        self.place(node, canvas, |_, character| character)
    }

    /// Under that, and under the others that stand among it.
    pub fn ground(&mut self, node: &Gd<CanvasItem>, canvas: Rid) -> Place {
        self.place(node, canvas, |host, character| host.bodies.first(character))
    }

    fn place(
        &mut self,
        node: &Gd<CanvasItem>,
        canvas: Rid,
        choose: fn(&mut Host, Gd<CanvasItem>) -> Gd<CanvasItem>,
    ) -> Place {
        let (character, z_index, z_is_relative) = character_of(node);
        let parent = known::parent_item(&character);
        let under = parent.as_ref().map_or(canvas, direct::get_canvas_item);
        let host = self.hosts.entry(under).or_insert_with(|| Host {
            parent: parent.clone().map(Kept::new),
            slots: FxHashMap::default(),
            bodies: Bodies::default(),
            pose: None,
            is_watching: Rc::default(),
            has_new_slot: false,
        });
        let before = choose(host, character);
        let slot = host.slots.entry(before.instance_id()).or_insert_with(|| {
            let (item, mut server) = (canvas_item(under), server());
            if let Some(parent) = &parent {
                let undo = inverse(figure::pose_2d(parent)).unwrap_or(Transform2D::IDENTITY);
                server.canvas_item_set_transform(item.0, undo);
                server.canvas_item_set_sort_children_by_y(item.0, parent.is_y_sort_enabled());
                server.canvas_item_reset_physics_interpolation(item.0);
                server.canvas_item_set_interpolated(item.0, parent.is_physics_interpolated());
            }
            let (position, after) = position_of(&before, parent.as_ref(), canvas);
            (host.has_new_slot, self.made) = (true, self.made + 1);
            Slot {
                item: Rc::new(item),
                after: after.map(|it| it.instance_id()),
                position,
                serial: self.made,
            }
        });
        Place {
            slot: Rc::clone(&slot.item),
            z_index,
            z_is_relative,
        }
    }

    /// An interpolated parent is drawn between two ticks, so its slots must know both.
    pub fn end_tick(&mut self) {
        self.hosts.values_mut().for_each(Host::follow_parent);
    }

    pub fn drop_empty(&mut self) {
        self.hosts.retain(|_, host| {
            host.slots
                .retain(|_, slot| Rc::strong_count(&slot.item) > 1);
            // One that still waits for a change stays, or each new one would add a connection.
            let is_alive = host.parent.as_ref().is_none_or(|it| it.get().is_some());
            !host.slots.is_empty() || (is_alive && host.is_watching.get())
        });
    }

    pub fn draw(&mut self) {
        for (under, host) in self.hosts.iter_mut().filter(|(_, it)| !it.slots.is_empty()) {
            host.follow_parent();
            if std::mem::take(&mut host.has_new_slot) || !host.is_watching.get() {
                host.number(*under);
            }
        }
    }
}
