//! Where a node is, even as it leaves the tree.

use godot::classes::CanvasItem;
use godot::prelude::*;

use crate::known;

/// A 2D node's place on its canvas. This holds for one that is leaving the tree too.
pub fn pose_2d(item: &Gd<CanvasItem>) -> Transform2D {
    if crate::direct::is_inside_tree(item) {
        return crate::direct::get_global_transform(item);
    }
    known::parent_item(item).map_or(Transform2D::IDENTITY, |it| pose_2d(&it)) * item.get_transform()
}

/// As `pose_2d`.
pub fn pose_3d(node: &Gd<Node3D>) -> Transform3D {
    if node.is_inside_tree() && node.get_parent_node_3d().is_some() {
        return node.get_global_transform();
    }
    let parent = node
        .get_parent()
        .and_then(|it| it.try_cast::<Node3D>().ok());
    let parent = parent.filter(|_| !node.is_set_as_top_level());
    parent.map_or(Transform3D::IDENTITY, |it| pose_3d(&it)) * node.get_transform()
}
