//! A record of what the player did and why, for tools.

use std::sync::Arc;

use oomph_format::{Name, Placed};

use crate::event::Event;
use crate::handle::Handle;
use crate::parameter::change::ParameterChange;
use crate::rules::rule::Rule;
use crate::trigger::Trigger;

/// Why a signal, or a part of its rule, did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// No rule has this trigger.
    NoRule,
    /// The rule's `when` did not hold.
    Condition,
    /// The rule's `chance` did not come up.
    Chance,
    /// The rule ran too recently.
    Cooldown,
    /// It was out of every camera's range.
    Range,
    /// The flash limiter left its screen flash out.
    Limiter,
}

/// One thing that the player did.
#[derive(Clone, Debug)]
pub enum Entry {
    /// An event was delivered.
    Fired {
        /// Its handle.
        handle: Handle,
        /// The event.
        event: Box<Event>,
        /// Whether it is a transition, which its signal names.
        transition: bool,
        /// Whether the game fired it. The player fires the others again when a recording is played.
        by_game: bool,
    },
    /// The game gave a parameter a new value.
    Set(ParameterChange),
    /// Something did nothing.
    Skipped {
        /// The event's trigger.
        trigger: Trigger,
        /// The rule's id.
        rule: Option<Name>,
        /// Why.
        reason: Reason,
    },
    /// An effect started, or repeated.
    Started {
        /// The event that it belongs to.
        handle: Handle,
        /// Its rule, which may be one that the event's own rule plays.
        rule: Arc<Placed<Rule>>,
        /// Its position among the rule's effects.
        effect: usize,
        /// How long before this step it was due, on its own clock.
        late_s: f64,
        /// How long it lasts. Infinite if it is held.
        duration_s: f64,
        /// The length that it gives, or its kind's. A spring or an emitter lasts longer than that.
        length_s: Option<f64>,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal(Option<Vec<Entry>>);

impl Journal {
    pub fn new(keep: bool) -> Self {
        Self(keep.then(Vec::new))
    }

    pub fn note(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(entries) = &mut self.0 {
            entries.push(entry());
        }
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Entry> {
        self.0.iter_mut().flat_map(|entries| entries.drain(..))
    }
}
