//! A node that keeps a parameter at a property of another.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use crate::kept::Kept;
use crate::parameter::bindings::{self, Binding, Divisor};
use crate::{engine, hub, target};

/// Keeps a parameter at the value of a node's property, with no code. Add it under the player, and choose
/// the parameter and the property in the inspector. A vector counts as its length. The parameter is
/// cleared when this node leaves the tree.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
struct OomphParameter {
    /// The parameter to set: one of the rule file's `parameters`.
    #[export]
    #[var(set = set_parameter_name)]
    parameter_name: GString,
    /// The node to read. If empty, the parent.
    #[export]
    #[var(set = set_source)]
    source: NodePath,
    /// Which of its properties to read, such as `health` or `velocity:x`.
    #[export]
    #[var(set = set_source_property)]
    source_property: GString,
    /// What to divide it by: a number such as `100`, or another of its properties, such as `max_health`.
    #[export]
    #[var(set = set_divided_by)]
    divided_by: GString,
    /// The node whose own value this is. If empty, it is the global value.
    #[export]
    #[var(set = set_target)]
    target: NodePath,
    base: Base<Node>,
}

#[godot_api]
impl OomphParameter {
    /// Sets another parameter.
    #[func]
    fn set_parameter_name(&mut self, name: GString) {
        self.parameter_name = name;
        self.rebind();
    }

    /// Reads another node.
    #[func]
    fn set_source(&mut self, path: NodePath) {
        self.source = path;
        self.rebind();
        self.base_mut().notify_property_list_changed();
    }

    /// Reads another of the source's properties.
    #[func]
    fn set_source_property(&mut self, property: GString) {
        self.source_property = property;
        self.rebind();
    }

    /// Divides by another number or property.
    #[func]
    fn set_divided_by(&mut self, divisor: GString) {
        self.divided_by = divisor;
        self.rebind();
    }

    /// Sets another node's own value.
    #[func]
    fn set_target(&mut self, path: NodePath) {
        self.target = path;
        self.rebind();
    }
}

/// The names of a node's numbers and vectors. In the editor, only its script knows those that it does not export.
fn readable(node: &Gd<Node>) -> Vec<String> {
    let of_script = node.get_script().map(|it| it.get_script_property_list());
    let lists = of_script.into_iter().chain([node.get_property_list()]);
    let is_readable = |property: &VarDictionary| {
        let kind = VariantType::from_ord(property.get_or_nil("type").try_to().unwrap_or_default());
        let is_variable = property
            .get_or_nil("usage")
            .try_to()
            .is_ok_and(|it: i64| it & SCRIPT_VARIABLE != 0);
        READABLE.contains(&kind) || (kind == VariantType::NIL && is_variable)
    };
    let mut names: Vec<String> = Vec::new();
    for property in Vec::from_iter(lists)
        .iter()
        .flat_map(|it| it.iter_shared())
        .filter(is_readable)
    {
        let name = property.get_or_nil("name").to_string();
        names.extend((!names.contains(&name)).then_some(name));
    }
    names
}

const SCRIPT_VARIABLE: i64 = 1 << 12;
const READABLE: [VariantType; 7] = [
    VariantType::BOOL,
    VariantType::INT,
    VariantType::FLOAT,
    VariantType::VECTOR2,
    VariantType::VECTOR2I,
    VariantType::VECTOR3,
    VariantType::VECTOR3I,
];

impl OomphParameter {
    fn source_node(&self) -> Option<Gd<Node>> {
        match self.source.is_empty() {
            true => self.base().get_parent(),
            false => self.base().get_node_or_null(&self.source),
        }
    }

    /// Or else what is wrong.
    fn binding(&self) -> Result<Binding, String> {
        let lost = |what: &str, path: &NodePath| {
            format!("There is no node at {path}. Choose the {what} again.")
        };
        let source = self
            .source_node()
            .ok_or_else(|| lost("Source", &self.source))?;
        let owner = match self.target.is_empty() {
            true => None,
            false => Some(
                self.base()
                    .get_node_or_null(&self.target)
                    .ok_or_else(|| lost("Target", &self.target))?,
            ),
        };
        let divisor = self.divided_by.to_string();
        Ok(Binding {
            name: target::name(&self.parameter_name),
            owner: owner.as_ref().map(target::id),
            source: Kept::new(source),
            property: NodePath::from(&self.source_property),
            divisor: match divisor.trim() {
                "" => Divisor::Number(1.0),
                text => text
                    .parse()
                    .map_or_else(|_| Divisor::Property(text.into()), Divisor::Number),
            },
            made_by: Some(self.base().instance_id()),
            is_live: false,
        })
    }

    fn unbind(&self) {
        let own = Some(self.base().instance_id());
        bindings::remove(|it| it.made_by == own);
    }

    fn rebind(&mut self) {
        if !self.base().is_inside_tree() {
            return;
        }
        if engine::in_editor() {
            return self.base_mut().update_configuration_warnings();
        }
        self.unbind();
        match self.binding() {
            _ if self.parameter_name.is_empty() => {}
            Ok(binding) => bindings::add(binding),
            Err(advice) => godot_warn!("Oomph: {} sets nothing. {advice}", self.base().get_path()),
        }
    }
}

fn parameter_names() -> Vec<String> {
    hub::rules().parameters().map(ToString::to_string).collect()
}

#[godot_api]
impl INode for OomphParameter {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.rebind(),
            NodeNotification::EXIT_TREE => self.unbind(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let names = match property.property_name.to_string().as_str() {
            "parameter_name" => parameter_names(),
            "source_property" | "divided_by" => self
                .source_node()
                .as_ref()
                .map(readable)
                .unwrap_or_default(),
            _ => return,
        };
        property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
        property.hint_info.hint_string = GString::from(&names.join(","));
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let (known, name) = (parameter_names(), self.parameter_name.to_string());
        let unknown = (!known.contains(&name)).then(|| match name.is_empty() {
            true => "Set Parameter Name to one of the rule file's parameters.".into(),
            false => {
                let fix = oomph_format::suggestion(&name, known.iter().map(String::as_str));
                format!("The rules have no parameter `{name}`: {fix}")
            }
        });
        let unread = self.binding().and_then(|binding| {
            let names = binding.source.get().map(readable).unwrap_or_default();
            // What lies inside a resource cannot be known before the game runs.
            let lacks =
                |it: &NodePath| !it.to_string().contains(':') && !names.contains(&it.to_string());
            match &binding.divisor {
                _ if lacks(&binding.property) => {
                    Err("Set Source Property to a number or a vector of the source.".into())
                }
                Divisor::Property(it) if lacks(it) => {
                    Err("Set Divided By to a number, or to a property of the source.".into())
                }
                _ => Ok(()),
            }
        });
        unknown
            .into_iter()
            .chain(unread.err())
            .map(|it| GString::from(&it))
            .collect()
    }
}
