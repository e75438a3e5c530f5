//! One playing cue or stem: a player for each of its layers.

use godot::classes::AudioStream;
use godot::prelude::*;
use oomph::sound::{Fade, Part, Play, Position, VoiceId};
use oomph::{Frame, Name};
use oomph_audio::{Fader, gain};

use crate::sound::browser::{Browser, plays_samples};
use crate::sound::buses;
use crate::sound::peaks::{NextFrame, Peaks};
use crate::sound::players::{Player, Players, SoundWorld};
use crate::sound::stem::Stem;
use crate::sound::streams::{Streams, loops_by_itself};
use crate::spaces::Spaces;

/// Silence, where minus infinity would be an error.
const SILENT_DB: f64 = -120.0;

/// A sound that would come later than this no longer belongs to its picture.
const LATEST_S: f64 = 0.25;

struct Layer {
    player: Player,
    stream: Gd<AudioStream>,
    volume_db: f64,
    looping: bool,
    /// Until it starts, at a pitch of 1.
    wait_s: Option<f64>,
    played_s: f64,
    peaks: Peaks,
}

/// What fades a voice.
enum Timing {
    /// Its players' volume, once a frame.
    Frames,
    /// The audio thread.
    Samples(Stem),
    /// The browser, once the voice has started there.
    Browser { has_started: bool },
}

pub(super) struct Voice {
    pub id: VoiceId,
    pub is_stem: bool,
    pub bus: Name,
    /// The game has no such bus, so it plays on the master, and is ducked by its own volume.
    lacks_bus: bool,
    /// It follows the frames, whatever `timing` is.
    fader: Fader,
    timing: Timing,
    /// Its level at first, and its last fade, until the browser has been told of them.
    untold: (f64, Option<Fade>),
    /// What it will play, until it has begun. Only on the web does that outlast a frame.
    pub waiting: Option<Play>,
    waited_s: f64,
    layers: Vec<Layer>,
    pitch: f64,
    /// The level that the players were last given.
    level: f64,
}

impl Layer {
    fn is_due(&self) -> bool {
        self.wait_s.is_some_and(|wait_s| wait_s <= 0.0)
    }

    fn peak(&self) -> f64 {
        let peak = match self.looping {
            true => self.peaks.most(),
            false if self.wait_s.is_some() && !self.is_due() => 0.0,
            false => self.peaks.around(self.played_s),
        };
        f64::from(peak) * gain(self.volume_db)
    }
}

impl Voice {
    pub fn new(play: &Play, is_stem: bool) -> Self {
        Self {
            id: play.voice,
            is_stem,
            bus: play.bus.clone(),
            lacks_bus: false,
            fader: Fader::new(play.level),
            timing: Timing::Frames,
            untold: (play.level, None),
            waiting: Some(play.clone()),
            waited_s: 0.0,
            layers: Vec::new(),
            pitch: play.pitch,
            level: f64::NAN,
        }
    }

    /// Gives each layer a player, unless it has begun already.
    pub fn begin(
        &mut self,
        spaces: &Spaces,
        streams: &mut Streams,
        players: &mut Players,
        browser: &Browser,
    ) {
        let Some(play) = self.waiting.take() else {
            return;
        };
        let world = play
            .position
            .and_then(|it| SoundWorld::of(it.space, spaces));
        self.lacks_bus = buses::index(&self.bus).is_none();
        let bus = if self.lacks_bus { "Master" } else { &self.bus };
        let is_in_time = |part: &&Part| part.looping || self.waited_s < part.offset_s + LATEST_S;
        let layers = play.parts().filter(is_in_time).filter_map(|part| {
            let (mut stream, peaks, mut wait_s) = streams.get(part)?;
            if self.is_stem && loops_by_itself(&stream) {
                if plays_samples() && browser.is_connected() && stream.can_be_sampled() {
                    self.timing = Timing::Browser { has_started: false };
                } else if let Some((stem, wrapped)) = (!plays_samples())
                    .then(|| Stem::wrap(&stream, self.fader, wait_s))
                    .flatten()
                {
                    (self.timing, stream, wait_s) = (Timing::Samples(stem), wrapped, 0.0);
                }
            }
            let mut player = players.take(world.as_ref())?;
            player.set_stream(&stream);
            player.set_bus(bus);
            player.adjust(play.pitch, play.position);
            Some(Layer {
                player,
                stream,
                volume_db: play.volume_db + part.gain_db,
                looping: part.looping,
                wait_s: Some(wait_s),
                played_s: -wait_s,
                peaks,
            })
        });
        self.layers = layers.collect();
    }

    pub fn fade(&mut self, fade: Fade, then_stop: bool) {
        self.fader.start(fade, then_stop);
        self.untold.1 = Some(fade);
        if let Timing::Samples(stem) = &self.timing {
            stem.fade(fade, self.pitch, then_stop);
        }
    }

    /// After its layers have been started.
    pub fn tell_browser(&mut self, browser: &Browser) {
        let (Timing::Browser { has_started }, Some(layer)) =
            (&mut self.timing, self.layers.first())
        else {
            return;
        };
        if layer.wait_s.is_none() && !std::mem::replace(has_started, true) {
            browser.adopt(self.id, &layer.stream, self.untold.0);
        }
        if let Some(fade) = self.untold.1.take_if(|_| *has_started) {
            browser.fade(&fade);
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.waited_s += seconds;
        self.layers.retain(|layer| layer.player.is_usable());
        self.fader.advance(seconds);
        for layer in &mut self.layers {
            layer.played_s += seconds * self.pitch;
            layer.wait_s = layer.wait_s.map(|wait_s| wait_s - seconds * self.pitch);
        }
        if self.lacks_bus && buses::index(&self.bus).is_some() {
            self.lacks_bus = false;
            self.layers
                .iter_mut()
                .for_each(|it| it.player.set_bus(&self.bus));
        }
    }

    /// The most that its layers can add up to in this frame.
    pub fn peak(&self) -> f64 {
        self.layers.iter().map(Layer::peak).sum::<f64>() * self.fader.level()
    }

    /// Adds the next samples of its layers to `sum`. Returns the peak of those whose samples are not known.
    pub fn add_next(&self, sum: &mut Vec<NextFrame>) -> f64 {
        let (level, mut others) = (self.fader.level(), 0.0);
        for layer in &self.layers {
            if layer.peaks.wave.is_none() {
                others += layer.peak() * level;
            } else if layer.is_due() || layer.player.is_playing() {
                let own = gain(layer.volume_db);
                let had = (!layer.is_due()).then_some((own * self.level) as f32);
                layer.peaks.add_next(
                    sum,
                    layer.player.position_s(),
                    self.pitch,
                    (own * level) as f32,
                    had,
                );
            }
        }
        others
    }

    pub fn adjust(&mut self, pitch: f64, position: Option<Position>) {
        if pitch != self.pitch {
            // After a change of speed, there is no telling which sample comes when.
            self.layers.iter_mut().for_each(|it| it.peaks.wave = None);
        }
        self.pitch = pitch;
        if let Some(play) = &mut self.waiting {
            (play.pitch, play.position) = (pitch, position.or(play.position));
        }
        (self.layers.iter_mut()).for_each(|layer| layer.player.adjust(pitch, position));
    }

    pub fn has_due_layer(&self) -> bool {
        self.layers.iter().any(Layer::is_due)
    }

    /// The looping streams that the next `update` will start.
    pub fn due_loops(&self) -> impl Iterator<Item = Gd<AudioStream>> {
        let due = self.layers.iter().filter(|it| it.looping && it.is_due());
        due.map(|layer| layer.stream.clone())
    }

    pub fn position_s(&mut self, browser: &Browser, since_mix_s: f64) -> Option<f64> {
        let is_playing = |it: &&mut Layer| it.player.is_usable() && it.player.is_playing();
        let layer = self.layers.iter_mut().find(is_playing)?;
        let mixed_s = match &self.timing {
            _ if plays_samples() => return browser.elapsed_s(&layer.stream),
            Timing::Samples(stem) => stem.position_s()?,
            _ => layer.player.position_s(),
        };
        Some(mixed_s + since_mix_s * self.pitch)
    }

    /// Passes its level on, starts the layers that are due, and frees those that have ended.
    /// Returns whether any is left.
    pub fn update(&mut self, limit: f64, frame: &Frame, players: &mut Players) -> bool {
        if self.waiting.is_some() {
            return !self.fader.has_stopped();
        }
        let duck_db = if self.lacks_bus {
            frame.duck_db(&self.bus)
        } else {
            0.0
        };
        let faded = if matches!(self.timing, Timing::Frames) {
            self.fader.level()
        } else {
            1.0
        };
        let level = faded * limit * gain(duck_db.into());
        let has_changed = level != std::mem::replace(&mut self.level, level);
        let has_ended = |layer: &mut Layer| {
            if has_changed {
                let volume_db = layer.volume_db + 20.0 * level.log10();
                layer.player.set_volume_db(volume_db.max(SILENT_DB));
            }
            let is_silent = layer.wait_s.is_none() && !layer.player.is_playing();
            // A stream with no loop of its own, such as a randomizer, is started again.
            if layer.is_due() || (is_silent && layer.looping) {
                layer.wait_s = None;
                layer.player.play();
            }
            self.fader.has_stopped() || (is_silent && !layer.looping)
        };
        (self.layers.extract_if(.., has_ended)).for_each(|layer| players.give_back(layer.player));
        !self.layers.is_empty()
    }

    pub fn end(self, players: &mut Players) {
        (self.layers.into_iter()).for_each(|layer| players.give_back(layer.player));
    }
}
