//! The cues that are playing, and the limits on them.

use std::sync::Arc;

use oomph_format::Name;
use rustc_hash::FxHashMap;

use crate::capacities::Capacity;
use crate::channel::sound::request::{CueState, Request};
use crate::effect::about::Clock;
use crate::effect::positions::Spot;
use crate::effect::span::{Origin, Span, Tie};
use crate::effect::tick::Tick;
use crate::frame::command::Command;
use crate::handle::Handle;
use crate::sound::bank::ReadyCue;
use crate::sound::command::{Fade, Part, Play, Position, SoundCommand, VoiceId};

/// Quick enough to make room, and slow enough not to click.
const STEAL_S: f64 = 0.03;
const PAUSE_FADE_S: f64 = 0.08;
const PITCH_LIMITS: (f64, f64) = (1.0 / 16.0, 16.0);
const MAX_DISTANCE_PX: f64 = 2000.0;
const MAX_DISTANCE_M: f64 = 60.0;

#[derive(Clone, Debug)]
struct Voice {
    id: VoiceId,
    ready: Arc<ReadyCue>,
    origin: Origin,
    /// It is stopped when this ends.
    span: Span,
    /// How much of its clips is left to play, at a pitch of 1.
    left_s: f64,
    own_pitch: f64,
    follows_time: bool,
    spot: Option<Spot>,
    /// What the adapter was last told.
    pitch: f64,
    position: Option<Position>,
    is_paused: bool,
    /// When it began on the `ui` clock, and the volume that it was asked for.
    began: (f64, f64),
}

impl Voice {
    fn is_named(&self, name: &Name) -> bool {
        self.ready.name == *name
    }

    /// Works out its pitch and position. Returns whether either has changed.
    fn update(&mut self, tick: &mut Tick<'_>, slow_motion: f64) -> bool {
        let before = (self.pitch, self.position);
        let pitch = self.own_pitch * if self.follows_time { slow_motion } else { 1.0 };
        self.pitch = pitch.clamp(PITCH_LIMITS.0, PITCH_LIMITS.1);
        self.position = self.spot.as_mut().map(|spot| {
            let (usual, scale) = match spot.space.is_3d() {
                true => (MAX_DISTANCE_M, 1.0),
                false => (MAX_DISTANCE_PX, tick.library.settings.scale),
            };
            Position {
                point: spot.follow(tick.positions).into(),
                space: spot.space,
                max_distance: self.ready.cue.max_distance.unwrap_or(usual) * scale,
            }
        });
        before != (self.pitch, self.position)
    }
}

/// Oldest first.
#[derive(Clone, Debug)]
pub(super) struct Voices {
    playing: Vec<Voice>,
    pub capacity: Capacity,
    memories: FxHashMap<Name, CueState>,
}

impl Voices {
    pub fn new(capacity: usize) -> Self {
        Self {
            playing: Vec::new(),
            capacity: Capacity::new(capacity),
            memories: FxHashMap::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.playing.is_empty()
    }

    /// Frees the voices that will end by themselves from their events.
    pub fn outlive_scene(&mut self) {
        for voice in self.playing.iter_mut().filter(|it| it.left_s.is_finite()) {
            voice.origin.handle = Handle::NONE;
        }
    }

    /// Stops even those that have outlived their events.
    pub fn stop_all(&mut self) {
        for voice in &mut self.playing {
            voice.span.end = f64::MIN;
        }
    }

    /// Moves on by `seconds`: ends, stops, pauses and adjusts voices.
    pub fn tend(
        &mut self,
        seconds: f64,
        slow_motion: f64,
        tick: &mut Tick<'_>,
        out: &mut Vec<Command>,
    ) {
        self.playing.retain_mut(|voice| {
            voice.left_s -= seconds * voice.pitch;
            if voice.left_s <= 0.0 {
                return false;
            }
            if !tick.keep(&voice.origin, &mut voice.span, tie(&voice.origin)) {
                let fade = Fade::new(voice.id, 0.0, 0.0, voice.ready.cue.release_s);
                out.push(SoundCommand::Stop(fade).into());
                return false;
            }
            // A skid must not drone over the pause menu. What is short rings out.
            let is_paused = voice.left_s.is_infinite() && tick.is_suspended(voice.span.clock);
            if is_paused != std::mem::replace(&mut voice.is_paused, is_paused) {
                let fade = Fade::new(voice.id, f64::from(!is_paused), 0.0, PAUSE_FADE_S);
                out.push(SoundCommand::Fade(fade).into());
            }
            if voice.update(tick, slow_motion) {
                let (voice, pitch, position) = (voice.id, voice.pitch, voice.position);
                out.push(
                    SoundCommand::Adjust {
                        voice,
                        pitch,
                        position,
                    }
                    .into(),
                );
            }
            true
        });
    }

    /// Frees a voice for a request if a limit calls for it. Returns whether it may play.
    fn make_room(&mut self, request: &Request, now_s: f64, out: &mut Vec<Command>) -> bool {
        let name = &request.ready.name;
        let copies = || self.playing.iter().filter(|voice| voice.is_named(name));
        // An adapter may step twice in one frame, to show an event that was fired late.
        let twin =
            copies().find(|it| it.began.0 == now_s && !it.span.is_held() && !request.is_held());
        let rivals_are_copies = copies().count() >= request.ready.cue.max_voices as usize;
        let loser = match twin {
            Some(twin) => Some(twin).filter(|twin| twin.began.1 < request.volume_db),
            None if !rivals_are_copies && self.capacity.admits(self.playing.len()) => return true,
            None => (self.playing.iter())
                .filter(|voice| !rivals_are_copies || voice.is_named(name))
                .min_by_key(|voice| (voice.origin.priority, voice.id))
                .filter(|voice| match voice.began.0 == now_s {
                    true => voice.origin.priority < request.origin.priority,
                    false => voice.origin.priority <= request.origin.priority,
                }),
        };
        let Some(loser) = loser.map(|voice| voice.id) else {
            return false;
        };
        self.playing.retain(|voice| voice.id != loser);
        out.push(SoundCommand::Stop(Fade::new(loser, 0.0, 0.0, STEAL_S)).into());
        true
    }

    /// Starts a voice, unless all that it could replace matter more. Returns how long it will last.
    pub fn start(
        &mut self,
        request: &mut Request,
        id: VoiceId,
        slow_motion: f64,
        tick: &mut Tick<'_>,
        out: &mut Vec<Command>,
    ) -> Option<f64> {
        let (now_s, feel_s) = (tick.now[Clock::Ui], tick.now[Clock::Feel]);
        let mut span = request.span.unwrap_or(Span::real_time(now_s, f64::MAX));
        let wanted = tick.keep(&request.origin, &mut span, tie(&request.origin));
        if !wanted || !self.make_room(request, now_s, out) {
            return None;
        }
        let memory = self
            .memories
            .get(&request.asked)
            .copied()
            .unwrap_or_default();
        let played = |cue: &Name| Some(self.memories.get(cue)?.last?.0);
        let combo_steps = request.combo_steps(&memory, feel_s, played);
        let (own_pitch, volume_db) = request.roll(combo_steps);
        let memory = self.memories.entry(request.asked.clone()).or_default();
        (memory.last, memory.combo_steps) = (Some((id, feel_s)), combo_steps);

        let mut voice = Voice {
            id,
            ready: Arc::clone(&request.ready),
            origin: request.origin,
            span,
            left_s: 0.0,
            own_pitch,
            follows_time: request.follows_time,
            spot: request.spot,
            pitch: 1.0,
            position: None,
            is_paused: false,
            began: (now_s, request.volume_db),
        };
        voice.update(tick, slow_motion);
        let memory = self.memories.entry(request.ready.name.clone()).or_default();
        let play = Play {
            voice: id,
            cue: request.ready.name.clone(),
            pitch: voice.pitch,
            volume_db,
            level: 1.0,
            bus: request.bus.clone(),
            position: voice.position,
            parts: request.pick_parts(&mut memory.takes, voice.pitch),
        };
        voice.left_s = play.parts().map(Part::end_s).fold(0.0, f64::max);
        let length_s = (voice.left_s / voice.pitch).min(span.duration());
        self.playing.push(voice);
        out.push(SoundCommand::Play(play).into());
        Some(length_s)
    }
}

/// A voice with no event has outlived it on purpose.
fn tie(origin: &Origin) -> Tie {
    if origin.handle == Handle::NONE {
        Tie::Loose
    } else {
        Tie::Event
    }
}
