//! The sounds that play until they are stopped.

use crate::frame::command::Command;
use crate::sound::command::{Fade, Play, SoundCommand, VoiceId};

/// Quick, and yet no click.
const CHANGE_OVER_S: f64 = 0.05;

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
        let fade = |voice, level| Fade::new(voice, level, 0.0, CHANGE_OVER_S);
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
