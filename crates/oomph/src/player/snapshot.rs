//! Saving a player's state, and going back to it.

use super::Player;
use super::gates::Cooldowns;
use super::instance::Instances;
use super::rollback::Ledger;
use super::running::Clocks;
use super::schedule::Schedule;
use super::tick::Whereabouts;
use super::transition::Curtain;
use crate::channel::Channels;
use crate::sound::{Fade, Play, SoundCommand, VoiceId};
use crate::{Command, Handle};

/// Quick, and yet no click.
const CHANGE_OVER_S: f64 = 0.05;

/// All that a [`Player`] had running at one moment. Its size follows what was running, and not the
/// number of rules.
#[derive(Clone, Debug)]
pub struct Snapshot {
    now: Clocks,
    time_scale: f64,
    instances: Instances,
    queue: Vec<Handle>,
    cooldowns: Cooldowns,
    ledger: Ledger,
    schedule: Schedule,
    channels: Channels,
    curtain: Curtain,
    whereabouts: Whereabouts,
    loops: Loops,
}

impl Player {
    /// Saves what is running.
    pub fn save(&self) -> Snapshot {
        Snapshot {
            now: self.now,
            time_scale: self.time_scale,
            instances: self.instances.clone(),
            queue: self.queue.clone(),
            cooldowns: self.cooldowns.clone(),
            ledger: self.ledger.clone(),
            schedule: self.schedule.clone(),
            channels: self.channels.clone(),
            curtain: self.curtain.clone(),
            whereabouts: self.whereabouts.clone(),
            loops: self.loops.clone(),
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
            cooldowns,
            ledger,
            schedule,
            mut channels,
            curtain,
            whereabouts,
            loops,
        } = snapshot.clone();
        instances.succeed(&self.instances);
        channels.number_after(&self.channels);
        let abandoned = std::mem::replace(&mut self.loops, loops);
        self.audible.get_or_insert(abandoned);
        (self.now, self.time_scale, self.cooldowns) = (now, time_scale, cooldowns);
        (self.instances, self.queue, self.ledger) = (instances, queue, ledger);
        (self.schedule, self.channels) = (schedule, channels);
        (self.curtain, self.whereabouts) = (curtain, whereabouts);
    }
}

/// The voices that play until they are stopped, each with whether it is a stem. Audio cannot be
/// wound back, so after a restore the adapter is told the difference.
#[derive(Clone, Debug, Default)]
pub(super) struct Loops(Vec<(Play, bool)>);

impl Loops {
    fn find(&mut self, voice: VoiceId) -> Option<&mut Play> {
        let mut plays = self.0.iter_mut().map(|(play, _)| play);
        plays.find(|play| play.voice == voice)
    }

    pub fn follow(&mut self, commands: &[Command]) {
        for command in commands {
            let Command::Sound(command) = command else {
                continue;
            };
            match command {
                SoundCommand::Play(play) if !play.parts().any(|part| part.looping) => {}
                SoundCommand::Play(play) => self.0.push((play.clone(), false)),
                SoundCommand::PlayStem(play) => self.0.push((play.clone(), true)),
                SoundCommand::Stop(fade) => self.0.retain(|(play, _)| play.voice != fade.voice),
                SoundCommand::Fade(fade) => {
                    if let Some(play) = self.find(fade.voice) {
                        play.level = fade.level;
                    }
                }
                SoundCommand::Adjust {
                    voice,
                    pitch,
                    position,
                } => {
                    if let Some(play) = self.find(*voice) {
                        (play.pitch, play.position) = (*pitch, *position);
                    }
                }
            }
        }
    }

    /// Takes the adapter from the loops that it plays to these.
    pub fn replace(&self, mut audible: Self, commands: &mut Vec<Command>) {
        let fade = |voice, level| Fade {
            voice,
            level,
            delay_s: 0.0,
            length_s: CHANGE_OVER_S,
        };
        for (old, _) in &audible.0 {
            if self.0.iter().all(|(play, _)| play.voice != old.voice) {
                commands.push(SoundCommand::Stop(fade(old.voice, 0.0)).into());
            }
        }
        for (play, is_stem) in &self.0 {
            let (voice, pitch, position) = (play.voice, play.pitch, play.position);
            let Some(old) = audible.find(voice) else {
                commands.push(Command::Sound(match is_stem {
                    true => SoundCommand::PlayStem(play.clone()),
                    false => SoundCommand::Play(play.clone()),
                }));
                continue;
            };
            if old.level != play.level {
                commands.push(SoundCommand::Fade(fade(voice, play.level)).into());
            }
            if (old.pitch, old.position) != (pitch, position) {
                commands.push(Command::Sound(SoundCommand::Adjust {
                    voice,
                    pitch,
                    position,
                }));
            }
        }
    }
}
