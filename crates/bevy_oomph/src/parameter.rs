//! Handing parameters to the player.

use bevy::prelude::*;
use oomph::{Name, ParameterChange};

use crate::Oomph;
use crate::space::entity_of;

/// How many changes may wait for the rules to load.
const MOST_EARLY: usize = 4096;

/// A new value for a parameter. Give it to [`change_parameter`](crate::ParameterCommands::change_parameter).
#[derive(Clone, Debug)]
pub struct SetParameter(ParameterChange);

impl SetParameter {
    /// Sets the global value.
    pub fn new(name: impl Into<Name>, value: impl Into<f64>) -> Self {
        Self(ParameterChange::new(name, value))
    }

    /// Takes the global value back to its default, or a target's back to the global one.
    pub fn clear(name: impl Into<Name>) -> Self {
        Self(ParameterChange::clear(name))
    }

    /// Makes it one entity's own value, which wins over the global one for that entity's effects.
    #[must_use]
    pub fn target(self, entity: Entity) -> Self {
        Self(self.0.target(entity.to_bits()))
    }

    /// For rollback: says on which tick it happened, so that
    /// [`roll_back_effects`](crate::OomphCommands::roll_back_effects) can undo it.
    #[must_use]
    pub fn stamped(self, tick: u64) -> Self {
        Self(self.0.stamped(tick))
    }

    pub(crate) fn carry_out(self, world: &mut World) {
        let Self(change) = self;
        let target = change.target.and_then(|it| entity_of(it.id));
        let is_gone = target.is_some_and(|it| world.get_entity(it).is_err());
        let mut oomph = world.resource_mut::<Oomph>();
        if is_gone {
            let name = change.name;
            oomph.warn_once(format!("the parameter `{name:.100}` was given a target that has been despawned, so nothing changed."));
        } else if oomph.is_ready() && oomph.early_parameters.is_empty() {
            oomph.player.change_parameter(&change);
        } else {
            let early = &mut oomph.early_parameters;
            early.retain(|it| it.name != change.name || it.target != change.target);
            early.extend((early.len() < MOST_EARLY).then_some(change));
        }
    }
}
