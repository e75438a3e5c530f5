//! Handing parameters to the player.

use oomph::{Name, ParameterChange};

use crate::hub::Hub;
use crate::{direct, target};

impl Hub {
    /// The game's own changes, which the tuning panel may overrule.
    #[inline]
    pub fn change_parameter(&mut self, change: &ParameterChange) {
        if !self.pinned.contains(&change.name) {
            self.player.change_parameter(change);
        }
    }

    pub fn warn_of_parameter_target(&mut self, name: &Name) {
        let advice = format_args!(
            "the parameter `{name:.100}` was given a target that has been freed, or is no Node, so nothing changed."
        );
        self.outbox
            .warn(format_args!("parameter target {name}"), advice);
    }

    /// A parameter comes with only its target's number. The rest is looked up here, if a rule needs it.
    pub(super) fn fire_parameter_triggers(&mut self) {
        self.player.fire_parameter_triggers(|rules, event| {
            let node = event.target.and_then(|it| target::find(it.id));
            let needs = rules.needs(&event.trigger);
            let Some((node, needs)) = node.filter(direct::is_inside_tree).zip(needs) else {
                return false;
            };
            target::describe(event, &node, needs, &mut self.spaces);
            if let Some(picture) = &mut self.picture {
                picture.note_event(event, needs);
            }
            true
        });
    }
}
