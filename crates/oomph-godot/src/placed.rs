//! A node that is drawn somewhere, in 2D or in 3D.

use godot::classes::CanvasItem;
use godot::prelude::*;
use oomph::Point;

use crate::convert::point2;
use crate::direct;
use crate::known::{self, Class, Draws};

/// A node that is drawn somewhere.
pub enum Placed {
    TwoD(Gd<CanvasItem>),
    ThreeD(Gd<Node3D>),
}

impl Placed {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match known::class(&node) {
            Class::TwoD(item, _) => Some(Self::TwoD(item)),
            Class::ThreeD(node, _) => Some(Self::ThreeD(node)),
            Class::Apart | Class::Plain => None,
        }
    }

    /// The node itself; or for a plain node, such as a health component, its first placed child, or
    /// else what it hangs under.
    pub fn standing_for(node: &Gd<Node>) -> Option<Self> {
        if !direct::is_inside_tree(node) {
            return None;
        }
        Self::of(direct::copy(node))
            .or_else(|| node.get_children().iter_shared().find_map(Self::of))
            .or_else(|| {
                std::iter::successors(node.get_parent(), |node| node.get_parent())
                    .find_map(Self::of)
            })
    }

    fn id(&self) -> InstanceId {
        match self {
            Self::TwoD(item) => item.instance_id_unchecked(),
            Self::ThreeD(node) => node.instance_id_unchecked(),
        }
    }

    /// An upcast would ask Godot.
    pub fn node(&self) -> Option<Gd<Node>> {
        Some(known::find(self.id())?.node)
    }

    /// Its own flag, whatever those above it say.
    pub fn is_visible(&self) -> bool {
        match self {
            Self::TwoD(item) => direct::is_visible(item),
            Self::ThreeD(node) => direct::is_visible_3d(node),
        }
    }

    pub fn position(&self) -> Point {
        match self {
            Self::ThreeD(node) => direct::get_global_position(node).to_array(),
            // A control's own position is its corner.
            Self::TwoD(item) => {
                let middle = match known::draws(item) {
                    Draws::Control(control) => control.get_size() / 2.0,
                    _ => Vector2::ZERO,
                };
                point2(direct::get_global_transform(item) * middle)
            }
        }
    }
}
