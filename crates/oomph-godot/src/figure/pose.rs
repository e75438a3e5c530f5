//! Where a node is, even as it leaves the tree.

use godot::classes::CanvasItem;
use godot::prelude::*;

use crate::direct;
use crate::known::{self, Class};

/// A 2D node's place on its canvas. This holds for one that is leaving the tree too.
pub fn pose_2d(item: &Gd<CanvasItem>) -> Transform2D {
    if direct::is_inside_tree(item) {
        return direct::get_global_transform(item);
    }
    known::parent_item(item).map_or(Transform2D::IDENTITY, |it| pose_2d(&it)) * item.get_transform()
}

/// As `pose_2d`.
pub fn pose_3d<T: Inherits<Node3D> + Inherits<Node>>(node: &Gd<T>) -> Transform3D {
    let above = || direct::parent(node).filter(|it| matches!(known::class(it), Class::ThreeD(..)));
    // A node that is leaving has let go of its parent's transform already.
    if direct::is_inside_tree(node)
        && (!direct::get_parent_node_3d(node).is_null() || above().is_none())
    {
        return direct::global_transform_3d(node);
    }
    let node = node.clone().upcast::<Node3D>();
    let parent = above().filter(|_| !node.is_set_as_top_level());
    parent.map_or(Transform3D::IDENTITY, |it| pose_3d(&it.cast::<Node3D>())) * node.get_transform()
}
