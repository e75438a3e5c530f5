//! Telling a 2D level's characters from its ground, so that marks can lie between the two.

use godot::classes::CanvasItem;
use godot::prelude::*;

use crate::kept::Kept;
use crate::known::{self, Class, Draws};
use crate::{direct, engine, figure};

/// A node with more siblings before it than this is in a level, and not in a character.
const MOST_PARTS: i32 = 8;

fn is_moving_body(node: &Gd<CanvasItem>) -> bool {
    ["CharacterBody2D", "RigidBody2D", "PathFollow2D"]
        .iter()
        .any(|class| node.is_class(*class))
}

/// Whether `node` is a part of the character `parent`: nothing like a ground is drawn before it there.
fn is_part_of(node: &Gd<CanvasItem>, parent: &Gd<CanvasItem>) -> bool {
    let width = |item: &Gd<CanvasItem>| {
        Some(
            (item.get_transform() * figure::own_rect(item)?)
                .size
                .length(),
        )
    };
    let is_slight = |sibling: Gd<Node>| {
        sibling.get_child_count() == 0
            && match known::class(&sibling) {
                Class::TwoD(_, Draws::Tiles) => false,
                Class::TwoD(item, what) if figure::draws(&item, &what) => width(&item)
                    .zip(width(node))
                    .is_some_and(|(its, own)| its <= 2.0 * own),
                _ => true,
            }
    };
    let index = direct::get_index(node, false) as i32;
    is_moving_body(parent)
        || (index <= MOST_PARTS
            && known::parent_item(parent).is_some()
            && !parent.is_y_sort_enabled()
            && !parent.is_class("CanvasGroup")
            && !figure::draws(parent, &known::draws(parent))
            && (0..index)
                .filter_map(|at| parent.get_child(at))
                .all(is_slight))
}

/// The whole character that a node belongs to, and the node's z-index as one of that one's siblings.
pub(super) fn character_of(node: &Gd<CanvasItem>) -> (Gd<CanvasItem>, i32, bool) {
    let (mut node, mut z_index, mut is_relative) = (
        direct::copy(node),
        direct::get_z_index(node) as i32,
        direct::is_z_relative(node),
    );
    while let Some(parent) = known::parent_item(&node).filter(|it| is_part_of(&node, it)) {
        if is_relative {
            (z_index, is_relative) = (z_index + parent.get_z_index(), parent.is_z_relative());
        }
        node = parent;
    }
    (node, z_index, is_relative)
}

/// What makes two siblings bodies of one kind.
#[derive(PartialEq)]
struct Kind {
    scene: GString,
    script: Option<(InstanceId, GString)>,
    /// A sprite's picture, if it shows all of it. A sheet may hold the ground's tiles too.
    picture: Option<InstanceId>,
}

impl Kind {
    fn of(node: &Gd<CanvasItem>) -> Self {
        let picture = match known::draws(node) {
            Draws::Sprite(it)
                if !it.is_region_enabled() && it.get_hframes() * it.get_vframes() == 1 =>
            {
                it.get_texture()
            }
            _ => None,
        };
        Self {
            scene: node.get_scene_file_path(),
            script: node
                .get_script()
                .map(|it| (it.instance_id(), node.get_class())),
            picture: picture.map(|it| it.instance_id()),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        (!self.scene.is_empty() && self.scene == other.scene)
            || (self.script.is_some() && self.script == other.script)
            || (self.picture.is_some() && self.picture == other.picture)
    }
}

/// The bodies among the children of one node.
#[derive(Default)]
pub(super) struct Bodies {
    first: Option<Kept<CanvasItem>>,
    /// The frame in which no body of a kind was among so many of the first children.
    searched: Option<(u64, Kind, i64)>,
}

impl Bodies {
    /// The first of the bodies among which a node stands. The ground is drawn before them all.
    pub fn first(&mut self, node: Gd<CanvasItem>) -> Gd<CanvasItem> {
        let Some(parent) = direct::parent(&node) else {
            return node;
        };
        let index = direct::get_index(&node, false);
        let is_earlier = |it: &&Gd<CanvasItem>| {
            direct::parent(it)
                .is_some_and(|it| it.instance_id_unchecked() == parent.instance_id_unchecked())
                && direct::get_index(it, false) <= index
        };
        if let Some(known) = self
            .first
            .as_ref()
            .and_then(Kept::in_tree)
            .filter(is_earlier)
        {
            return direct::copy(known);
        }
        let (kind, now) = (Kind::of(&node), engine::frame());
        // Without this, a crowd of plain nodes that dies at once would be searched once for each of them.
        let searched = self
            .searched
            .take()
            .filter(|it| it.0 == now && it.1 == kind)
            .map_or(0, |it| it.2);
        let earlier = (searched..index).filter_map(|at| known::item(&parent.get_child(at as i32)?));
        let is_body =
            |it: &Gd<CanvasItem>| it.is_class("CharacterBody2D") || kind.is_like(&Kind::of(it));
        match earlier
            .filter(|it| !direct::is_set_as_top_level(it))
            .find(is_body)
        {
            Some(first) => self.first.insert(Kept::new(first)).cloned().unwrap_or(node),
            None => {
                self.searched = Some((now, kind, searched.max(index)));
                node
            }
        }
    }
}
