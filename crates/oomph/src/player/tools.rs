//! What Oomph's own tools ask of a player.

use std::sync::Arc;

use oomph_format::Placed;

use crate::effect::about::Channel;
use crate::effect::instance::Cause;
use crate::event::Event;
use crate::frame::look::Look;
use crate::handle::Handle;
use crate::player::journal::{Entry, Journal};
use crate::player::state::Player;
use crate::rules::rule::Rule;
use crate::space::Id;

#[doc(hidden)]
impl Player {
    /// Runs one rule by its id, which is `event`'s signal, whatever its trigger and gates.
    pub fn audition(&mut self, event: impl Into<Event>) -> Handle {
        self.enqueue(Cause::Audition, event.into(), 100)
    }

    /// Keeps a channel's effects from starting, or lets them again.
    pub fn mute(&mut self, channel: Channel, muted: bool) {
        self.muted[channel as usize] = muted;
    }

    /// Keeps these effects of one rule from starting. The others keep their random draws.
    pub fn mute_effects(&mut self, rule: Arc<Placed<Rule>>, effects: Vec<usize>) {
        self.muted_effects = Some((rule, effects));
    }

    /// Leaves a target out of the last step's picture, as if the game had freed it.
    pub fn hide(&mut self, target: Id) {
        let looks = &mut self.frame.looks;
        if looks.iter().all(|it| it.target != target) {
            looks.push(Look::at_rest(target));
        }
        for look in looks.iter_mut().filter(|it| it.target == target) {
            look.hidden = true;
        }
    }

    /// Keeps parameters from setting rules off by themselves, as their defaults may.
    pub fn mute_parameter_triggers(&mut self) {
        self.are_thresholds_muted = true;
    }

    /// Starts or stops keeping a journal.
    pub fn keep_journal(&mut self, keep: bool) {
        self.journal = Journal::new(keep);
    }

    /// What was fired, skipped and started since the last call.
    pub fn drain_journal(&mut self) -> impl Iterator<Item = Entry> {
        self.journal.drain()
    }
}
