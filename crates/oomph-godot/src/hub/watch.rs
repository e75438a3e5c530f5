//! `Oomph.watch`: a node's own signals as Oomph signals.

use godot::classes::ClassDb;
use godot::prelude::*;
use oomph::{Name, Rules, Trigger};
use rustc_hash::FxHashSet;

use crate::hub::state::Watches;
use crate::hub::{Hub, access};

impl Watches {
    /// New rules may need more signals.
    pub fn connect_all(&mut self, rules: &Rules) {
        for ((id, prefix), connected) in &mut self.nodes {
            if let Ok(node) = Gd::try_from_instance_id(*id) {
                connect(node, prefix, connected, rules);
            }
        }
    }
}

fn is_of_script(node: &Gd<Node>, signal: &str) -> bool {
    !ClassDb::singleton().class_has_signal(&StringName::from(&node.get_class()), signal)
}

/// Returns whether any of its signals has a rule.
fn connect(
    mut node: Gd<Node>,
    prefix: &str,
    connected: &mut FxHashSet<String>,
    rules: &Rules,
) -> bool {
    let mut has_any = false;
    for signal in node.get_signal_list().iter_shared() {
        let own = signal.get_or_nil("name").to_string();
        let trigger = Trigger::Signal(Name::from(format!("{prefix}{own}")));
        let has_rule = rules.needs(&trigger).is_some();
        has_any |= has_rule;
        if (has_rule || is_of_script(&node, &own)) && connected.insert(own.clone()) {
            // A reload may take a rule away, which is no mistake of the game's.
            let callable = relay(&node, &signal, trigger, !has_rule);
            node.connect(&own, &callable);
        }
    }
    has_any
}

/// A callable that fires `trigger` at the node, with a signal's arguments under their names.
/// With `warns`, it says so if that has no rule.
pub fn relay(node: &Gd<Node>, signal: &VarDictionary, trigger: Trigger, warns: bool) -> Callable {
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
        access::soon(move |hub| {
            if hub.player.rules().needs(&trigger).is_some() {
                hub.fire(trigger, Gd::try_from_instance_id(id).ok(), Some(payload));
            } else if warns {
                let name = trigger.name();
                hub.outbox.warn(
                    format_args!("watched {name}"),
                    format_args!(
                        "a watched node has emitted `{name}`, which has no rule. Add one; if it is to have no juice, \
                         write {{\"id\": \"{name}\", \"trigger\": \"{name}\", \"effect\": []}}."
                    ),
                );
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
        if !connect(node.clone(), &prefix, connected, self.player.rules()) {
            let signals = node.get_signal_list();
            let names = signals
                .iter_shared()
                .map(|signal| signal.get_or_nil("name").to_string());
            let mut of_script = names.filter(|name| is_of_script(&node, name));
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
