//! Plays the core's sound commands through Godot's own players and buses.

mod buses;
mod players;
mod streams;
mod voice;

use godot::classes::{AudioServer, Engine, Node, Os};
use godot::prelude::*;
use oomph::sound::{SoundCommand, VoiceId};
use oomph::{Command, Diagnostic, Frame, Rules};

use self::buses::Ducks;
use self::players::{Players, Stage};
use self::streams::Streams;
use self::voice::Voice;
use crate::target::Spaces;

/// The longest that quitting waits for the audio thread.
const MOST_EXIT_WAIT_MS: u32 = 300;

/// Every voice that is playing, and what they need.
pub struct Sound {
    streams: Streams,
    ducks: Ducks,
    players: Players,
    voices: Vec<Voice>,
    has_played: bool,
}

impl Sound {
    /// Its players become children of `parent`, which must be in the tree before anything plays.
    pub fn new(parent: Gd<Node>) -> Self {
        Self {
            streams: Streams::new(AudioServer::singleton().get_mix_rate() as u32),
            ducks: Ducks::default(),
            players: Players::new(parent),
            voices: Vec::new(),
            has_played: false,
        }
    }

    /// Loads the rules' files, and starts to render their recipes. Returns a warning for each file
    /// that is there but is not audio.
    pub fn load(&mut self, rules: &Rules) -> Vec<Diagnostic> {
        Ducks::prepare(rules);
        self.streams.load(rules.bank())
    }

    /// Carries out a frame that came `seconds` of real time after the last.
    pub fn play(&mut self, frame: &Frame, seconds: f64, spaces: &Spaces) {
        self.ducks.set(&frame.ducks);
        for voice in &mut self.voices {
            voice.advance(seconds);
        }
        for command in &frame.commands {
            if let Command::Sound(command) = command {
                self.command(command, spaces);
            }
        }
        // With the audio thread held off, all that starts now starts on the same sample.
        let mut server = self
            .voices
            .iter()
            .any(Voice::has_due_layer)
            .then(AudioServer::singleton);
        server.iter_mut().for_each(|server| server.lock());
        self.voices
            .retain_mut(|voice| voice.update(&mut self.players));
        server.iter_mut().for_each(|server| server.unlock());
    }

    fn voice(&mut self, id: VoiceId) -> Option<&mut Voice> {
        self.voices.iter_mut().find(|voice| voice.id == id)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn command(&mut self, command: &SoundCommand, spaces: &Spaces) {
        match command {
            SoundCommand::Play(play) | SoundCommand::PlayStem(play) => {
                let is_stem = matches!(command, SoundCommand::PlayStem(_));
                let stage = play.position.and_then(|it| Stage::of(it.space, spaces));
                let voice = Voice::new(
                    play,
                    is_stem,
                    stage.as_ref(),
                    &mut self.streams,
                    &mut self.players,
                );
                self.voices.push(voice);
                self.has_played = true;
            }
            SoundCommand::Fade(fade) | SoundCommand::Stop(fade) => {
                if let Some(voice) = self.voice(fade.voice) {
                    voice
                        .fader
                        .start(*fade, matches!(command, SoundCommand::Stop(_)));
                }
            }
            SoundCommand::Adjust {
                voice,
                pitch,
                position,
                ..
            } => {
                if let Some(voice) = self.voice(*voice) {
                    voice.adjust(*pitch, *position);
                }
            }
            _ => {}
        }
    }

    /// Where the newest track is in its loop, for `Player::sync_music`.
    pub fn music_position_s(&mut self) -> Option<f64> {
        let stem = self.voices.iter_mut().rfind(|voice| voice.is_stem)?;
        let server = AudioServer::singleton();
        // A movie is mixed in step with the frames, and a dummy driver's time is not the game's.
        if server.get_driver_name() == "Dummy" {
            return None;
        }
        Some(stem.position_s()? + server.get_time_since_last_mix())
    }

    /// Stops everything as the game quits. Godot reports a leak for each sound that its audio
    /// thread has not let go of by then (godot#76745), so this waits for one more mix.
    pub fn quit(&mut self) {
        self.voices
            .drain(..)
            .for_each(|voice| voice.end(&mut self.players));
        // A voice that ended a frame ago may be with the audio thread still.
        if !self.has_played || !Engine::singleton().get_write_movie_path().is_empty() {
            return;
        }
        let mut server = AudioServer::singleton();
        let mut since_mix_s = server.get_time_since_last_mix();
        for _ in 0..MOST_EXIT_WAIT_MS {
            Os::singleton().delay_msec(1);
            let before_s = std::mem::replace(&mut since_mix_s, server.get_time_since_last_mix());
            if since_mix_s < before_s {
                break;
            }
        }
        // The mix has begun. Its lock is free once it has ended.
        server.lock();
        server.unlock();
    }
}
