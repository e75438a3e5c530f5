//! Ticks that are simulated more than once: each event plays once, and only if it really happened.

use crate::effect::instance::Stop;
use crate::player::state::Player;

impl Player {
    /// Says that the game is about to simulate again from `tick` on.
    ///
    /// Each [stamped](Event::stamped) event of those ticks that is not fired again before the next
    /// [`step`](Self::step) is cancelled, with its particles, decals and cooldown. Each
    /// [stamped](crate::ParameterChange::stamped) change of a parameter is undone.
    pub fn roll_back(&mut self, tick: u64) {
        while let Some(undoing) = self.parameters.undo_from(tick) {
            self.change_parameter(&undoing);
        }
        for ((stamp, ..), played) in &mut self.history.played {
            played.doubted |= stamp.tick >= tick;
            self.history.has_doubts |= played.doubted;
        }
    }

    pub(super) fn cancel_doubted(&mut self) {
        let history = &mut self.history;
        if !std::mem::take(&mut history.has_doubts) {
            return;
        }
        history.cancelled.clear();
        history.played.retain(|_, played| {
            if played.doubted {
                self.instances.stop(played.handle, Stop::Cut, 0.0);
                history.cancelled.push(played.handle.tag());
            }
            !played.doubted
        });
        if !history.cancelled.is_empty() {
            history.cancelled.sort_unstable();
            let is_cancelled = |tag: u32| history.cancelled.binary_search(&tag).is_ok();
            self.channels.cancel(is_cancelled);
            // The same hit, a tick later, must not wait for one that never was.
            self.cooldowns.retain(|_, it| !is_cancelled(it.by.tag()));
        }
    }
}
