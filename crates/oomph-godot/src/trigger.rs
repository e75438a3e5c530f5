//! A node that fires a rule when a signal is emitted.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use oomph::Trigger;

use crate::kept::Kept;
use crate::{engine, hub, target};

/// Fires an Oomph signal whenever another node emits one of its own, with no code. Add it under a
/// button, an area or an enemy, and choose the two signals in the inspector. The signal's arguments
/// are the payload, under their names.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
struct OomphTrigger {
    /// The node to listen to. If empty, the parent.
    #[export]
    #[var(set = set_source)]
    source: NodePath,
    /// Which of the source's signals to listen to.
    #[export]
    #[var(set = set_source_signal)]
    source_signal: GString,
    /// The Oomph signal to fire: the `trigger` of a rule.
    #[export]
    #[var(set = set_fires)]
    fires: GString,
    /// The node that the effects play on. If empty, the source.
    #[export]
    #[var(set = set_target)]
    target: NodePath,
    connection: Option<(Kept<Node>, StringName, Callable)>,
    base: Base<Node>,
}

#[godot_api]
impl OomphTrigger {
    /// Listens to another node.
    #[func]
    fn set_source(&mut self, path: NodePath) {
        self.source = path;
        self.rewire();
        self.base_mut().notify_property_list_changed();
    }

    /// Listens to another of the source's signals.
    #[func]
    fn set_source_signal(&mut self, signal_name: GString) {
        self.source_signal = signal_name;
        self.rewire();
    }

    /// Fires another Oomph signal.
    #[func]
    fn set_fires(&mut self, signal_name: GString) {
        self.fires = signal_name;
        self.rewire();
    }

    /// Plays the effects on another node.
    #[func]
    fn set_target(&mut self, path: NodePath) {
        self.target = path;
        self.rewire();
    }
}

impl OomphTrigger {
    fn source_node(&self) -> Option<Gd<Node>> {
        match self.source.is_empty() {
            true => self.base().get_parent(),
            false => self.base().get_node_or_null(&self.source),
        }
    }

    /// The source, its signal and the target; or what is wrong with them.
    fn ends(&self) -> Result<(Gd<Node>, VarDictionary, Gd<Node>), String> {
        let lost = |what: &str, path: &NodePath| {
            format!("There is no node at {path}. Choose the {what} again.")
        };
        let source = self
            .source_node()
            .ok_or_else(|| lost("Source", &self.source))?;
        let is_wanted =
            |signal: &VarDictionary| signal.get_or_nil("name").stringify() == self.source_signal;
        let signal = source.get_signal_list().iter_shared().find(is_wanted);
        let signal = signal.ok_or_else(|| {
            format!(
                "Set Source Signal to one of the signals of {}.",
                source.get_name()
            )
        })?;
        let target = match self.target.is_empty() {
            true => Some(source.clone()),
            false => self.base().get_node_or_null(&self.target),
        };
        Ok((
            source,
            signal,
            target.ok_or_else(|| lost("Target", &self.target))?,
        ))
    }

    fn disconnect(&mut self) {
        if let Some((source, signal, relay)) = self.connection.take()
            && let Some(mut source) = source.cloned()
            && relay.is_valid()
            && source.is_connected(&signal, &relay)
        {
            source.disconnect(&signal, &relay);
        }
    }

    fn rewire(&mut self) {
        self.disconnect();
        if !self.base().is_inside_tree() {
            return;
        }
        if engine::in_editor() {
            self.base_mut().update_configuration_warnings();
        } else if let Ok((mut source, signal, node)) = self.ends() {
            let relay = hub::relay(
                &node,
                &signal,
                Trigger::Signal(target::name(&self.fires)),
                false,
            );
            let signal = StringName::from(&self.source_signal);
            source.connect(&signal, &relay);
            self.connection = Some((Kept::new(source), signal, relay));
        }
    }
}

fn rule_signals() -> Vec<String> {
    let rules = hub::rules();
    let triggers = rules.triggers();
    let signals = triggers.filter(|trigger| matches!(trigger, Trigger::Signal(_)));
    let mut names: Vec<_> = signals.map(ToString::to_string).collect();
    names.sort();
    names.dedup();
    names
}

#[godot_api]
impl INode for OomphTrigger {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.rewire(),
            // Not on leaving the tree, which a child does before its parent says `tree_exiting`.
            NodeNotification::UNPARENTED | NodeNotification::PREDELETE => self.disconnect(),
            NodeNotification::READY if !engine::in_editor() && !self.fires.is_empty() => {
                if let Err(advice) = self.ends() {
                    godot_warn!("Oomph: {} fires nothing. {advice}", self.base().get_path());
                }
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let names = match property.property_name.to_string().as_str() {
            "fires" => rule_signals(),
            "source_signal" => {
                let signals = self.source_node().map(|source| source.get_signal_list());
                let signals = signals.iter().flat_map(|signals| signals.iter_shared());
                signals
                    .map(|it| it.get_or_nil("name").to_string())
                    .collect()
            }
            _ => return,
        };
        property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
        property.hint_info.hint_string = GString::from(&names.join(","));
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let (known, fires) = (rule_signals(), self.fires.to_string());
        let unknown = (!known.contains(&fires)).then(|| match fires.is_empty() {
            true => "Set Fires to the trigger of a rule.".into(),
            false => {
                let fix = oomph_format::suggestion(&fires, known.iter().map(String::as_str));
                format!("No rule has the trigger `{fires}`: {fix}")
            }
        });
        let warnings = self.ends().err().into_iter().chain(unknown);
        warnings.map(|warning| GString::from(&warning)).collect()
    }
}
