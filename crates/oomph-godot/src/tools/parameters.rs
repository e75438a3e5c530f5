//! The parameters, as the panel shows and holds them.

use oomph::{Name, ParameterChange};
use serde_json::{Value, json};

use crate::hub::Hub;

/// Each parameter, with the level that effects follow: the global one, or else the highest of any target.
pub(super) fn levels(hub: &mut Hub) -> Vec<Value> {
    hub.player.list_parameters(true);
    let declared = hub.player.rules().rule_set().parameters.iter();
    let describe = |(name, it): (&Name, &oomph_format::Placed<oomph::model::Parameter>)| {
        let set = hub
            .player
            .frame()
            .parameters
            .iter()
            .filter(|it| it.name == *name);
        let global = set
            .clone()
            .find(|it| it.target.is_none())
            .map(|it| it.level);
        let level = global.or_else(|| set.map(|it| it.level).reduce(f64::max));
        json!({
            "name": name.as_str(),
            "note": it.note.as_deref().unwrap_or_default(),
            "level": level.unwrap_or(it.initial()),
            "is_set": level.is_some(),
            "is_bounded": it.range.is_some(),
            "range": it.range.unwrap_or([it.initial().min(0.0), (2.0 * it.initial()).max(1.0)]),
        })
    };
    declared.map(describe).collect()
}

/// What the game had set a parameter to when the panel took it over.
pub(super) type Taken = Vec<ParameterChange>;

/// Holds a parameter at a value, for every target that has one of its own, or else globally.
pub(super) fn pin(hub: &mut Hub, name: Name, value: f64, taken: &mut Taken) {
    if !hub.pinned.contains(&name) {
        let before = taken.len();
        taken.extend(hub.player.parameters_set().filter(|it| it.name == name));
        if taken.len() == before {
            taken.push(ParameterChange::clear(name.clone()));
        }
        hub.pinned.push(name.clone());
    }
    for mut change in taken.iter().filter(|it| it.name == name).cloned() {
        change.value = Some(value);
        hub.player.change_parameter(&change);
    }
}

/// Gives it back to the game.
pub(super) fn unpin(hub: &mut Hub, name: &Name, taken: &mut Taken) {
    hub.pinned.retain(|it| it != name);
    for change in taken.extract_if(.., |it| it.name == *name) {
        hub.player.change_parameter(&change);
    }
}
