//! The tuning panel and the editor dock.

use godot::prelude::*;

/// Called once the driver is in the tree.
pub fn attach(_driver: &Gd<Node>) {}
