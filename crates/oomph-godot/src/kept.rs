//! A node that is held while game code may run, and so may be freed.

use godot::prelude::*;

use crate::direct;

/// It gives its node up only after a check. Every node in a field or a deferred task is one of these.
pub struct Kept<T: Inherits<Node>>(Gd<T>);

impl<T: Inherits<Node>> Kept<T> {
    pub fn new(node: Gd<T>) -> Self {
        Self(node)
    }

    pub fn id(&self) -> InstanceId {
        self.0.instance_id_unchecked()
    }

    pub fn is(&self, node: &Gd<impl GodotClass>) -> bool {
        self.id() == node.instance_id_unchecked()
    }

    /// The node, unless it has been freed. Ask again after anything that can run game code.
    pub fn get(&self) -> Option<&Gd<T>> {
        direct::is_alive(self.id()).then_some(&self.0)
    }

    /// As `get`, with no second check if it is a node that has just passed one. A check takes a lock.
    pub fn get_beside(&self, checked: Option<&Gd<impl GodotClass>>) -> Option<&Gd<T>> {
        match checked.is_some_and(|it| self.is(it)) {
            true => Some(&self.0),
            false => self.get(),
        }
    }

    /// As `get`, for a call that changes it.
    pub fn cloned(&self) -> Option<Gd<T>> {
        self.get().map(direct::copy)
    }

    pub fn in_tree(&self) -> Option<&Gd<T>> {
        self.get().filter(|node| direct::is_inside_tree(node))
    }
}

impl<T: Inherits<Node>> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self(direct::copy(&self.0))
    }
}

/// Those that have not been freed.
pub fn alive<T: Inherits<Node>>(nodes: &[Kept<T>]) -> impl Iterator<Item = &Gd<T>> {
    nodes.iter().filter_map(Kept::get)
}
