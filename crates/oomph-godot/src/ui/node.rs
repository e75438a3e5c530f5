//! `watch_ui`, as a node.

use godot::prelude::*;
use oomph::Trigger;

use crate::ui::{kind, watch};
use crate::{engine, hub};

/// Gives a whole menu the feel of the profile `ui`, with no code. Add it under the menu's root. It does what
/// `Oomph.watch_ui` does, until it leaves the tree.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
struct OomphUI {
    /// The node whose controls are watched. If empty, the parent.
    #[export]
    root: NodePath,
    watched: Option<InstanceId>,
    base: Base<Node>,
}

impl OomphUI {
    fn root_node(&self) -> Option<Gd<Node>> {
        match self.root.is_empty() {
            true => self.base().get_parent(),
            false => self.base().get_node_or_null(&self.root),
        }
    }
}

#[godot_api]
impl INode for OomphUI {
    fn enter_tree(&mut self) {
        let root = self.root_node().filter(|_| !engine::in_editor());
        self.watched = root.inspect(watch::watch).map(|it| it.instance_id());
    }

    fn exit_tree(&mut self) {
        self.watched.take().into_iter().for_each(kind::remove_root);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let lost = self
            .root_node()
            .is_none()
            .then_some("There is no node at Root. Choose it again.");
        let is_answered = hub::rules()
            .needs(&Trigger::Signal("ui_press".into()))
            .is_some();
        let unanswered = (!is_answered)
            .then_some(r#"No rule answers a press. Add "ui" to the rule file's `extends`."#);
        lost.into_iter()
            .chain(unanswered)
            .map(GString::from)
            .collect()
    }
}
