//! Parameters that follow a property of a node.

use std::cell::RefCell;

use godot::prelude::*;
use oomph::{Id, Name, ParameterChange};

use crate::kept::Kept;
use crate::{direct, hub};

thread_local! {
    static BINDINGS: RefCell<Vec<Binding>> = const { RefCell::new(Vec::new()) };
}

/// What a property is divided by.
#[derive(Clone)]
pub enum Divisor {
    Number(f64),
    /// Another property of the same node, such as `max_health`.
    Property(NodePath),
}

#[derive(Clone)]
pub struct Binding {
    pub name: Name,
    pub owner: Option<Id>,
    pub source: Kept<Node>,
    pub property: NodePath,
    pub divisor: Divisor,
    /// The `OomphParameter` that made it, if one did.
    pub made_by: Option<InstanceId>,
    /// Whether the parameter has its value now.
    pub is_live: bool,
}

/// A number as it is, `true` as 1, and a vector as its length.
fn number(node: &Gd<Node>, property: &NodePath) -> Option<f64> {
    let value = node.get_indexed(property);
    match value.get_type() {
        VariantType::BOOL | VariantType::INT | VariantType::FLOAT => value.try_to_relaxed().ok(),
        VariantType::VECTOR2 | VariantType::VECTOR2I => {
            Some(value.try_to_relaxed::<Vector2>().ok()?.length().into())
        }
        VariantType::VECTOR3 | VariantType::VECTOR3I => {
            Some(value.try_to_relaxed::<Vector3>().ok()?.length().into())
        }
        _ => None,
    }
}

impl Binding {
    /// The error is the property that is no number. A getter may free the node, so that is checked at each turn.
    fn read(&self) -> Result<Option<f64>, &NodePath> {
        let read = |property| match self.source.in_tree() {
            Some(source) => number(source, property).map(Some).ok_or(property),
            None => Ok(None),
        };
        let divisor = match &self.divisor {
            Divisor::Number(number) => Some(*number),
            Divisor::Property(property) => read(property)?,
        };
        Ok(read(&self.property)?
            .zip(divisor)
            .map(|(value, by)| value / by))
    }

    fn sets_the_same(&self, other: &Self) -> bool {
        self.name == other.name && self.owner == other.owner
    }

    fn has_lost_a_node(&self) -> bool {
        let owner = self
            .owner
            .and_then(|id| InstanceId::try_from_i64(id.cast_signed()));
        self.source.get().is_none() || owner.is_some_and(|it| !direct::is_alive(it))
    }
}

/// It takes the place of any other for the same value.
pub fn add(mut binding: Binding) {
    BINDINGS.with_borrow_mut(|all| {
        if let Some(at) = all.iter().position(|it| it.sets_the_same(&binding)) {
            binding.is_live = all.remove(at).is_live;
        }
        all.push(binding);
    });
}

/// Ends the chosen bindings, and clears what they had set.
pub fn remove(chosen: impl Fn(&Binding) -> bool) {
    let ended = BINDINGS.with_borrow_mut(|all| Vec::from_iter(all.extract_if(.., |it| chosen(it))));
    for binding in ended.into_iter().filter(|it| it.is_live) {
        let mut change = ParameterChange::clear(binding.name);
        change.target = binding.owner.map(Into::into);
        hub::soon(move |hub| {
            // The next scene may have loaded rules that lack it, which is no mistake.
            if hub.player.parameter(&change.name, None).is_some() {
                hub.change_parameter(&change);
            }
        });
    }
}

/// Reads every binding. A getter is game code, so neither the hub nor the list is held meanwhile.
pub fn read_all() {
    if BINDINGS.with_borrow(Vec::is_empty) {
        return;
    }
    remove(Binding::has_lost_a_node);
    let mut nth = 0;
    while let Some(binding) = BINDINGS.with_borrow(|all| all.get(nth).cloned()) {
        let value = binding.read().unwrap_or_else(|property| {
            let (name, node) = (binding.name.clone(), binding.source.get().map(|it| it.get_name().to_string()));
            let advice = format!(
                "the parameter `{name:.100}` is bound to `{property}` of `{}`, which is no number, boolean or vector. \
                 Write it as the inspector's Copy Property Path gives it, with `:` before a part, as in `velocity:x`.",
                node.unwrap_or_default()
            );
            hub::soon(move |hub| hub.outbox.warn(format_args!("binding {name}"), advice));
            None
        });
        let is_kept = BINDINGS.with_borrow_mut(|all| {
            let kept = all.get_mut(nth).filter(|it| it.sets_the_same(&binding));
            kept.map(|it| it.is_live = value.is_some()).is_some()
        });
        if is_kept && (value.is_some() || binding.is_live) {
            super::change(binding.name, value, binding.owner, None);
        }
        nth += 1;
    }
}

pub fn forget_all() {
    BINDINGS.take();
}
