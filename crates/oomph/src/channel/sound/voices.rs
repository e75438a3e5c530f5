//! The cues that are playing, and the limits on them.

use std::sync::Arc;

use oomph_format::Name;
use rustc_hash::FxHashMap;

use crate::capacities::Capacity;
use crate::channel::sound::request::{CueState, Request};
use crate::effect::about::Clock;
use crate::effect::level::Level;
use crate::effect::positions::Spot;
use crate::effect::span::{Origin, Span, Tie};
use crate::effect::tick::Tick;
use crate::frame::command::Command;
use crate::handle::Handle;
use crate::sound::bank::ReadyCue;
use crate::sound::command::{Fade, Part, Play, Position, SoundCommand, VoiceId, live_gain};
use crate::space::Camera;

/// Quick enough to make room, and slow enough not to click.
const STEAL_S: f64 = 0.03;
const PAUSE_FADE_S: f64 = 0.08;
const PITCH_LIMITS: (f64, f64) = (1.0 / 16.0, 16.0);
const MAX_DISTANCE_PX: f64 = 2000.0;
const MAX_DISTANCE_M: f64 = 60.0;

/// What time does to sound in one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// The length of the last step that had any.
    pub frame_s: f64,
    /// The time scale, apart from hit-pauses.
    pub slow_motion: f64,
    /// The pitch that a `time_scale` asks for.
    pub bend: f64,
}

impl Pace {
    pub fn pitch(&self, follows_time: bool) -> f64 {
        if follows_time {
            self.slow_motion
        } else {
            self.bend
        }
    }

    /// How long a level that changes on every frame takes to get to each new value.
    pub fn glide_s(&self) -> f64 {
        self.frame_s.min(0.05)
    }
}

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
    live_pitch: Option<Level>,
    live_volume_db: Option<Level>,
    /// When it starts to fade in on the `ui` clock, and for how long.
    fade_in: (f64, f64),
    is_of_menu: bool,
    follows_time: bool,
    spot: Option<Spot>,
    /// What the adapter was last told.
    pitch: f64,
    position: Option<Position>,
    level: f64,
    is_paused: bool,
    /// When it began on the `ui` clock, and the volume that it was asked for.
    began: (f64, f64),
}

impl Voice {
    fn is_named(&self, name: &Name) -> bool {
        self.ready.name == *name
    }

    /// The level for it to reach by the next frame.
    fn wanted_level(&self, pace: Pace, tick: &Tick<'_>) -> f64 {
        let live = self
            .live_volume_db
            .as_ref()
            .map(|it| live_gain(it.now(&self.origin, tick)));
        let (start_s, in_s) = self.fade_in;
        let age_s = tick.now[Clock::Ui] + pace.glide_s() - start_s;
        let risen = if age_s < in_s {
            Fade::curve(0.0, 1.0, age_s.max(0.0) / in_s)
        } else {
            1.0
        };
        if self.is_paused {
            0.0
        } else {
            live.unwrap_or(1.0) * risen
        }
    }

    /// Works out its pitch and position. Returns whether either has changed.
    fn update(&mut self, tick: &mut Tick<'_>, pace: Pace) -> bool {
        let before = (self.pitch, self.position);
        let live = self
            .live_pitch
            .as_ref()
            .map_or(1.0, |it| it.now(&self.origin, tick));
        let is_bent = self.follows_time || !self.is_of_menu;
        let pitch = self.own_pitch
            * live
            * if is_bent {
                pace.pitch(self.follows_time)
            } else {
                1.0
            };
        self.pitch = pitch.clamp(PITCH_LIMITS.0, PITCH_LIMITS.1);
        self.position = self.spot.as_mut().map(|spot| {
            let (usual, scale) = match spot.space.is_3d() {
                true => (MAX_DISTANCE_M, 1.0),
                false => (
                    MAX_DISTANCE_PX,
                    tick.library
                        .settings
                        .view_unit(&Camera::of(spot.space, tick.cameras), None)
                        .into(),
                ),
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
    pub fn tend(&mut self, seconds: f64, pace: Pace, tick: &mut Tick<'_>, out: &mut Vec<Command>) {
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
            let was_paused = std::mem::replace(&mut voice.is_paused, is_paused);
            let level = voice.wanted_level(pace, tick);
            if level != std::mem::replace(&mut voice.level, level) {
                let length_s = if is_paused == was_paused {
                    pace.glide_s()
                } else {
                    PAUSE_FADE_S
                };
                let fade = Fade::new(voice.id, level, 0.0, length_s);
                out.push(SoundCommand::Fade(fade).into());
            }
            if voice.update(tick, pace) {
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
        pace: Pace,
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
            live_pitch: request.live_pitch.clone(),
            live_volume_db: request.live_volume_db.clone(),
            fade_in: (now_s + request.delay_s, request.in_s),
            is_of_menu: request.bus == "UI",
            follows_time: request.follows_time,
            spot: request.spot,
            pitch: 1.0,
            position: None,
            level: 0.0,
            is_paused: false,
            began: (now_s, request.volume_db),
        };
        voice.update(tick, pace);
        if request.in_s == 0.0 {
            voice.fade_in.0 = f64::MIN;
            voice.level = voice.wanted_level(pace, tick);
        }
        let memory = self.memories.entry(request.ready.name.clone()).or_default();
        let play = Play {
            voice: id,
            cue: request.ready.name.clone(),
            pitch: voice.pitch,
            volume_db,
            level: voice.level,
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
