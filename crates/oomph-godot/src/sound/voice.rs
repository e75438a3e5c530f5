//! One playing cue or stem: a player for each of its layers.

use oomph::sound::{Play, Position, VoiceId};
use oomph_audio::Fader;

use super::players::{Player, Players, Stage};
use super::streams::Streams;

/// Silence, where minus infinity would be an error.
const SILENT_DB: f64 = -120.0;

struct Layer {
    player: Player,
    volume_db: f64,
    looping: bool,
    /// Until it starts, at a pitch of 1.
    wait_s: Option<f64>,
}

pub(super) struct Voice {
    pub id: VoiceId,
    pub is_stem: bool,
    pub fader: Fader,
    layers: Vec<Layer>,
    pitch: f64,
    /// The level that the players were last given.
    level: f64,
}

impl Layer {
    fn is_due(&self) -> bool {
        self.wait_s.is_some_and(|wait_s| wait_s <= 0.0)
    }
}

impl Voice {
    pub fn new(
        play: &Play,
        is_stem: bool,
        stage: Option<&Stage>,
        streams: &mut Streams,
        players: &mut Players,
    ) -> Self {
        let bus = super::buses::entry(&play.bus);
        let layers = play.parts().filter_map(|part| {
            let (stream, wait_s) = streams.get(part)?;
            let mut player = players.take(stage)?;
            player.set_up(&stream, &bus);
            player.adjust(play.pitch, play.position);
            Some(Layer {
                player,
                volume_db: play.volume_db + part.gain_db,
                looping: part.looping,
                wait_s: Some(wait_s),
            })
        });
        Self {
            id: play.voice,
            is_stem,
            fader: Fader::new(play.level),
            layers: layers.collect(),
            pitch: play.pitch,
            level: f64::NAN,
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.layers.retain(|layer| layer.player.is_usable());
        self.fader.advance(seconds);
        for wait_s in self
            .layers
            .iter_mut()
            .filter_map(|layer| layer.wait_s.as_mut())
        {
            *wait_s -= seconds * self.pitch;
        }
    }

    pub fn adjust(&mut self, pitch: f64, position: Option<Position>) {
        self.pitch = pitch;
        (self.layers.iter_mut()).for_each(|layer| layer.player.adjust(pitch, position));
    }

    pub fn has_due_layer(&self) -> bool {
        self.layers.iter().any(Layer::is_due)
    }

    pub fn position_s(&mut self) -> Option<f64> {
        let is_playing = |it: &&mut Layer| it.player.is_usable() && it.player.is_playing();
        Some(self.layers.iter_mut().find(is_playing)?.player.position_s())
    }

    /// Passes its level on, starts the layers that are due, and frees those that have ended.
    /// Returns whether any is left.
    pub fn update(&mut self, players: &mut Players) -> bool {
        let level = self.fader.level();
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
