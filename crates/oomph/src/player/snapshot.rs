//! Saving a player's state, and going back to it.

use crate::channel::Channels;
use crate::effect::instance::Instances;
use crate::effect::positions::Positions;
use crate::effect::span::Clocks;
use crate::handle::Handle;
use crate::parameter::store::Parameters;
use crate::player::cooldown::Cooldowns;
use crate::player::history::History;
use crate::player::holds::Holds;
use crate::player::loops::Loops;
use crate::player::schedule::Schedule;
use crate::player::state::Player;
use crate::player::transition::Transitions;
use crate::space::Id;

/// All that a [`Player`] had running at one moment. Its size follows what was running, and not the
/// number of rules.
#[derive(Clone, Debug)]
pub struct Snapshot {
    now: Clocks,
    time_scale: f64,
    instances: Instances,
    queue: Vec<Handle>,
    parameters: Parameters,
    holds: Holds,
    cooldowns: Cooldowns,
    history: History,
    schedule: Schedule,
    channels: Channels,
    transitions: Transitions,
    positions: Positions,
    loops: Loops,
    ids: Id,
}

impl Player {
    /// Saves what is running, and the parameters.
    pub fn save(&self) -> Snapshot {
        Snapshot {
            now: self.now,
            time_scale: self.time_scale,
            instances: self.instances.clone(),
            queue: self.queue.clone(),
            parameters: self.parameters.clone(),
            holds: self.holds.clone(),
            cooldowns: self.cooldowns.clone(),
            history: self.history.clone(),
            schedule: self.schedule.clone(),
            channels: self.channels.clone(),
            transitions: self.transitions.clone(),
            positions: self.positions.clone(),
            loops: self.loops.clone(),
            ids: self.ids,
        }
    }

    /// Goes back to a saved moment. The same calls then give the same frames again, but for new
    /// handles and ids.
    ///
    /// The rules, comfort, cameras, pause and game speed are the game's, and stay as they are.
    /// Events fired since then finish in the next step, and the loops that were playing play again.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let Snapshot {
            now,
            time_scale,
            mut instances,
            queue,
            parameters,
            holds,
            cooldowns,
            history,
            schedule,
            mut channels,
            transitions,
            positions,
            loops,
            ids,
        } = snapshot.clone();
        self.ids = self.ids.max(ids);
        instances.succeed(&self.instances);
        channels.number_after(&self.channels);
        let abandoned = std::mem::replace(&mut self.loops, loops);
        self.audible.get_or_insert(abandoned);
        (self.now, self.time_scale, self.cooldowns) = (now, time_scale, cooldowns);
        (self.instances, self.queue, self.history) = (instances, queue, history);
        (self.schedule, self.channels) = (schedule, channels);
        (self.transitions, self.positions) = (transitions, positions);
        (self.parameters, self.holds) = (parameters, holds);
        // The rules may have been replaced since.
        self.declare_parameters(None);
    }
}
