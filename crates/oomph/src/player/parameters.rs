//! Setting and reading parameters.

use oomph_format::Name;

use crate::effect::about::Clock;
use crate::frame::ParameterLevel;
use crate::parameter::change::ParameterChange;
use crate::parameter::track::Track;
use crate::player::journal::Entry;
use crate::player::state::Player;
use crate::rules::Rules;
use crate::space::Id;
use crate::trigger::Trigger;

impl Player {
    /// Sets a parameter's global value, from the next [`step`](Self::step).
    ///
    /// An unknown name, or a value that is not finite, gives one warning and changes nothing.
    pub fn set_parameter(&mut self, name: impl Into<Name>, value: impl Into<f64>) {
        self.change_parameter(&ParameterChange::new(name, value));
    }

    /// As [`set_parameter`](Self::set_parameter), for one target's own value too, or to clear one.
    #[inline]
    pub fn change_parameter(&mut self, change: &ParameterChange) {
        let (events, capacity) = (self.queue.len(), self.capacities.effects);
        if self
            .parameters
            .change(change, events, capacity, &mut self.warnings)
        {
            self.journal.note(|| Entry::Set(change.clone()));
        }
    }

    /// What a parameter was last set to, before smoothing: the target's own value, or else the global
    /// one, or else its default. `None` if the rules have none of this name.
    pub fn parameter(&self, name: &str, target: Option<Id>) -> Option<f64> {
        self.parameters.latest(name, target)
    }

    /// The changes that would give a new player the values that this one has.
    #[doc(hidden)]
    pub fn parameters_set(&self) -> impl Iterator<Item = ParameterChange> {
        self.parameters
            .all_set()
            .map(|(name, track)| ParameterChange {
                name: name.clone(),
                value: track.latest,
                target: track.target,
                tick: None,
            })
    }

    /// `before` is the rules that the present ones have just replaced.
    pub(super) fn declare_parameters(&mut self, before: Option<&Rules>) {
        let set = &self.rules.0;
        self.parameters.declare(&set.parameters, self.queue.len(), |name| set.parameter_triggers.contains_key(name), |name, default| {
            let mut triggers = set.parameter_triggers.get(name).into_iter().flatten();
            triggers.any(|it| matches!(it, Trigger::Parameter(_, bounds) if bounds.has_tests() && bounds.admits(default, 0.0)))
        });
        self.holds.let_go_of(&mut self.instances, |trigger| {
            let has_changed = |old: &Rules| !old.0.texts_of(trigger).eq(set.texts_of(trigger));
            set.triggered(trigger).is_none() || before.is_some_and(has_changed)
        });
    }

    /// Before a step's events are delivered.
    pub(super) fn forget_lost_parameters(&mut self) {
        if self.positions.has_losses() {
            self.parameters
                .forget(|id| self.positions.is_gone(id), self.queue.len());
        }
    }

    /// After they are.
    pub(super) fn show_parameters(&mut self) {
        let now_s = self.now[Clock::Ui];
        self.parameters.settle(now_s);
        for target in self.parameters.some_targets() {
            self.positions.watch(target);
        }
        self.list_parameters(self.lists_target_parameters);
    }

    /// Leaves targets' own values out of each frame's list, which saves time where few frames' lists are read.
    #[doc(hidden)]
    pub fn list_global_parameters_only(&mut self) {
        self.lists_target_parameters = false;
    }

    /// Fills the last frame's list anew.
    #[doc(hidden)]
    pub fn list_parameters(&mut self, of_targets_too: bool) {
        let now_s = self.now[Clock::Ui];
        let level = |(name, track): (&Name, &Track)| ParameterLevel {
            name: name.clone(),
            target: track.target.map(|it| it.id),
            level: track.level(now_s),
        };
        let list = &mut self.frame.parameters;
        list.clear();
        match of_targets_too {
            true => list.extend(self.parameters.all_set().map(level)),
            false => list.extend(self.parameters.globals(&self.rules.0.parameters).map(level)),
        }
    }

    /// A number that changes whenever a parameter is first set, globally or for a target.
    #[doc(hidden)]
    pub fn parameter_count(&self) -> usize {
        self.parameters.count()
            + self
                .frame
                .parameters
                .iter()
                .filter(|it| it.target.is_none())
                .count()
    }
}
