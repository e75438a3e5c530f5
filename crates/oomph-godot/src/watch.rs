//! `Oomph.watch`: a node's own signals as Oomph signals.

use godot::classes::ClassDb;
use godot::prelude::*;
use oomph::{Name, Rules, Trigger};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::hub::{self, Hub};

/// For each node and prefix, the signals that are connected.
#[derive(Default)]
pub struct Watches {
    nodes: FxHashMap<(InstanceId, String), FxHashSet<String>>,
    prune_at: usize,
}

impl Watches {
    /// Only signals that have a rule are connected, so new rules may need more of them.
    pub fn connect_all(&mut self, rules: &Rules) {
        for ((id, prefix), connected) in &mut self.nodes {
            if let Ok(node) = Gd::try_from_instance_id(*id) {
                connect(node, prefix, connected, rules);
            }
        }
    }
}

fn connect(mut node: Gd<Node>, prefix: &str, connected: &mut FxHashSet<String>, rules: &Rules) {
    for signal in node.get_signal_list().iter_shared() {
        let own = signal.get_or_nil("name").to_string();
        let trigger = Trigger::Signal(Name::from(format!("{prefix}{own}")));
        if rules.book().needs(&trigger).is_some() && connected.insert(own.clone()) {
            let callable = relay(&node, &signal, trigger);
            node.connect(&own, &callable);
        }
    }
}

/// A callable that fires `trigger` at the node, with a signal's arguments under their names.
pub fn relay(node: &Gd<Node>, signal: &VarDictionary, trigger: Trigger) -> Callable {
    let arguments = signal
        .get_or_nil("args")
        .try_to::<AnyArray>()
        .unwrap_or_else(|_| VarArray::new().upcast_any_array());
    let names: Vec<_> = arguments
        .iter_shared()
        .map(|argument| argument.call("get", vslice!["name"]))
        .collect();
    let id = node.instance_id();
    node.linked_callable("oomph_relay", move |values| {
        let payload: VarDictionary = names
            .iter()
            .cloned()
            .zip(values.iter().map(|value| (*value).clone()))
            .collect();
        let trigger = trigger.clone();
        hub::soon(move |hub| {
            // A reload may have taken the rule away, which is no mistake of the game's.
            if hub.player.rules().book().needs(&trigger).is_some() {
                hub.fire(trigger, Gd::try_from_instance_id(id).ok(), Some(payload));
            }
        });
    })
}

impl Hub {
    pub fn watch(&mut self, node: Gd<Node>, prefix: String) {
        let watches = &mut self.watches;
        if watches.nodes.len() >= watches.prune_at {
            watches.nodes.retain(|(id, _), _| id.lookup_validity());
            watches.prune_at = 2 * watches.nodes.len() + 64;
        }
        let connected = watches
            .nodes
            .entry((node.instance_id(), prefix.clone()))
            .or_default();
        connect(node.clone(), &prefix, connected, self.player.rules());
        if connected.is_empty() {
            let class = StringName::from(&node.get_class());
            let signals = node.get_signal_list();
            let names = signals
                .iter_shared()
                .map(|signal| signal.get_or_nil("name").to_string());
            let mut of_script =
                names.filter(|name| !ClassDb::singleton().class_has_signal(&class, name));
            let example = of_script
                .next()
                .map(|own| format!(", such as `{prefix}{own}`"))
                .unwrap_or_default();
            let message = format!(
                "no signal of the watched node `{}` has a rule. Add one{example}.",
                node.get_name()
            );
            self.outbox
                .warn(format_args!("watch {prefix}{example}"), message);
        }
    }
}
