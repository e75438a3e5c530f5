//! Plays the core's sound commands through Godot's own players and buses.

mod browser;
mod buses;
mod filter_effect;
mod filters;
mod limiter;
mod native;
mod peaks;
mod players;
mod stem;
pub mod streams;
mod voice;

use std::time::{Duration, Instant};

use godot::classes::{AudioServer, Engine, Node, Os};
use godot::prelude::*;
use oomph::sound::{Play, SoundCommand, VoiceId};
use oomph::{Command, Diagnostic, Frame, Rules};

pub use self::filters::Filters;
use crate::engine::IS_WEB;
use crate::kept::Kept;
use crate::sound::browser::Browser;
use crate::sound::buses::Ducks;
use crate::sound::limiter::Limiter;
use crate::sound::players::Players;
use crate::sound::streams::Streams;
use crate::sound::voice::Voice;
use crate::spaces::Spaces;

/// The longest that quitting waits for the audio thread.
const MOST_EXIT_WAIT_MS: u32 = 300;
/// How much of a frame the web gives to making sounds: those that wait to play, and then the rest.
const FOR_WAITING: Duration = Duration::from_millis(8);
const FOR_LATER: Duration = Duration::from_millis(3);

/// Declares the classes that the audio thread runs.
pub fn register_classes() {
    filter_effect::register();
    stem::register();
}

/// Every voice that is playing, and what they need.
pub struct Sound {
    streams: Streams,
    browser: Browser,
    ducks: Ducks,
    limiter: Limiter,
    players: Players,
    voices: Vec<Voice>,
    has_played: bool,
    was_filtering: bool,
}

/// Runs a task with the audio thread held off, if that `matters`.
fn between_mixes(matters: bool, task: impl FnOnce()) {
    let mut server = matters.then(AudioServer::singleton);
    server.iter_mut().for_each(|server| server.lock());
    task();
    server.iter_mut().for_each(|server| server.unlock());
}

impl Sound {
    /// Its players become children of `parent`, which must be in the tree before anything plays.
    pub fn new(parent: Kept<Node>) -> Self {
        let browser = Browser::connect();
        Self {
            streams: Streams::new(
                AudioServer::singleton().get_mix_rate() as u32,
                browser.clone(),
            ),
            browser,
            ducks: Ducks::default(),
            limiter: Limiter::default(),
            players: Players::new(parent),
            voices: Vec::new(),
            has_played: false,
            was_filtering: false,
        }
    }

    /// Loads the rules' files, and starts to render their recipes. Returns a warning for each file
    /// that is there but is not audio.
    pub fn load(&mut self, rules: &Rules) -> Vec<Diagnostic> {
        self.streams.load(rules.bank())
    }

    /// Carries out a frame that came `seconds` of real time after the last.
    pub fn play(&mut self, frame: &Frame, seconds: f64, spaces: &Spaces) {
        self.ducks.set(&frame.ducks, seconds, &self.browser);
        let is_filtering = IS_WEB && !frame.filters.is_empty();
        if std::mem::replace(&mut self.was_filtering, is_filtering) || is_filtering {
            let present = frame
                .filters
                .iter()
                .filter_map(|it| Some((buses::index(&it.bus)?, it)));
            self.browser.filter(present);
        }
        for voice in &mut self.voices {
            voice.advance(seconds);
        }
        let commands = frame.commands.iter().filter_map(|command| match command {
            Command::Sound(command) => Some(command),
            _ => None,
        });
        // Stems stay in step only if all take a new pitch in the same mix.
        let is_stem = |id| self.voices.iter().any(|it| it.id == id && it.is_stem);
        let bends = commands
            .clone()
            .any(|it| matches!(it, SoundCommand::Adjust { voice, .. } if is_stem(*voice)));
        between_mixes(bends, || commands.for_each(|command| self.command(command)));
        self.begin_voices(spaces);
        self.limiter.advance(&self.voices, seconds);
        let loops: Vec<_> = self.voices.iter().flat_map(Voice::due_loops).collect();
        // So all that starts now starts on the same sample.
        between_mixes(self.voices.iter().any(Voice::has_due_layer), || {
            self.voices.retain_mut(|voice| {
                voice.update(self.limiter.gain(&voice.bus), frame, &mut self.players)
            });
        });
        loops.iter().for_each(|it| self.browser.close_loop(it));
        self.voices
            .iter_mut()
            .for_each(|it| it.tell_browser(&self.browser));
    }

    /// On the web, a voice waits for its samples instead of making the page wait.
    fn begin_voices(&mut self, spaces: &Spaces) {
        let now = IS_WEB.then(Instant::now);
        let is_ready = |voice: &Voice, streams: &mut Streams| {
            let mut parts = voice.waiting.iter().flat_map(Play::parts);
            now.is_none_or(|now| parts.all(|part| streams.make_ready(part, now + FOR_WAITING)))
        };
        let (streams, players) = (&mut self.streams, &mut self.players);
        for cue in self.voices.iter_mut().filter(|voice| !voice.is_stem) {
            if is_ready(cue, streams) {
                cue.begin(spaces, streams, players, &self.browser);
            }
        }
        // Stems start together or not at all.
        if (self.voices.iter()).all(|voice| !voice.is_stem || is_ready(voice, streams)) {
            for stem in self.voices.iter_mut().filter(|voice| voice.is_stem) {
                stem.begin(spaces, streams, players, &self.browser);
            }
        }
        if let Some(now) = now {
            streams.work_ahead(now + FOR_LATER);
        }
    }

    fn voice(&mut self, id: VoiceId) -> Option<&mut Voice> {
        self.voices.iter_mut().find(|voice| voice.id == id)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn command(&mut self, command: &SoundCommand) {
        match command {
            SoundCommand::Play(play) | SoundCommand::PlayStem(play) => {
                let is_stem = matches!(command, SoundCommand::PlayStem(_));
                self.voices.push(Voice::new(play, is_stem));
                self.has_played = true;
            }
            SoundCommand::Fade(fade) | SoundCommand::Stop(fade) => {
                if let Some(voice) = self.voice(fade.voice) {
                    voice.fade(*fade, matches!(command, SoundCommand::Stop(_)));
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
        // A movie is mixed in step with the frames. Any other dummy driver's time is not the game's.
        let since_mix_s = match server.get_driver_name() == "Dummy" {
            true if Engine::singleton().get_write_movie_path().is_empty() => return None,
            true => 0.0,
            false => server.get_time_since_last_mix(),
        };
        stem.position_s(&self.browser, since_mix_s)
    }

    /// Stops everything as the game quits. Godot reports a leak for each sound that its audio
    /// thread has not let go of by then (godot#76745), so this waits for one more mix.
    pub fn quit(&mut self) {
        self.voices
            .drain(..)
            .for_each(|voice| voice.end(&mut self.players));
        // A voice that ended a frame ago may be with the audio thread still. A page must not wait.
        if !self.has_played || IS_WEB || !Engine::singleton().get_write_movie_path().is_empty() {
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
