//! The sound channel: what one frame's requests become.

use std::cmp::Reverse;
use std::sync::Arc;

use oomph_format::Name;

use crate::capacities::{Capacities, Capacity};
use crate::channel::sound::music::Music;
use crate::channel::sound::request::Request;
use crate::channel::sound::voices::{Pace, Voices};
use crate::effect::about::Clock;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Span, Tie};
use crate::effect::tick::Tick;
use crate::frame::{Duck, Frame};
use crate::sound::bank::ReadyCue;
use crate::sound::command::VoiceId;

/// A cut bus is this far down.
const CUT_DB: f64 = -60.0;
const HUSH_IN_S: f64 = 0.08;
/// The other buses come back during this share of a stinger, as it dies away.
const HUSH_OUT_SHARE: f64 = 0.4;
const LONGEST_HUSH_OUT_S: f64 = 1.0;
/// Below this, slow motion would turn a sound into a rumble.
const LOWEST_TIME_PITCH: f64 = 0.25;

#[derive(Clone, Debug)]
pub(crate) struct Sound {
    requests: Vec<Request>,
    voices: Voices,
    pub music: Music,
    /// The cues that duck or cut other buses, each with its own bus.
    hushes: Pool<(Arc<ReadyCue>, Name)>,
    next_voice: u64,
    /// The `ui` clock at the last step.
    now_s: f64,
    pace: Pace,
}

impl Sound {
    pub fn voice_capacity(&mut self) -> &mut Capacity {
        &mut self.voices.capacity
    }

    pub fn new(capacities: &Capacities) -> Self {
        Self {
            requests: Vec::new(),
            voices: Voices::new(capacities.voices),
            music: Music::new(),
            hushes: Pool::new(capacities.effects, Tie::Loose),
            next_voice: 1,
            now_s: 0.0,
            pace: Pace {
                frame_s: 0.0,
                slow_motion: 1.0,
                bend: 1.0,
            },
        }
    }

    /// Copies of a cue become one voice, led by the loudest, or else the nearest to a camera.
    /// Held ones stay apart, since each must stop with its own event.
    pub(super) fn request(&mut self, request: Request, cameras: &[crate::Camera]) {
        let is_copy = |other: &&mut Request| {
            Arc::ptr_eq(&other.ready, &request.ready) && !other.is_held() && !request.is_held()
        };
        let strength = |it: &Request| {
            let distance =
                |camera: &crate::Camera| Some(it.spot?.point.distance(camera.position.into()));
            let nearest = cameras.iter().filter_map(distance).reduce(f32::min);
            (it.volume_db, Reverse(nearest))
        };
        match self.requests.iter_mut().find(is_copy) {
            Some(first) => {
                let leads = strength(&request) > strength(first);
                first.merge(request, leads);
            }
            None => self.requests.push(request),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.voices.is_empty() && self.hushes.is_empty() && self.music.is_idle()
    }

    /// Lets a stinger or a last hit ring on into the next scene. Loops still stop.
    pub fn outlive_scene(&mut self) {
        self.voices.outlive_scene();
    }

    pub fn stop_all(&mut self) {
        self.voices.stop_all();
    }

    /// After a restore: a voice's number is never used again.
    pub fn number_after(&mut self, abandoned: &Self) {
        self.next_voice = self.next_voice.max(abandoned.next_voice);
    }

    pub fn sync_music(&mut self, position_s: f64) {
        self.music.sync(position_s, self.now_s);
    }

    /// `bend` is the pitch that slow motion asks for.
    pub fn mix(&mut self, bend: f64, tick: &mut Tick<'_>, frame: &mut Frame) {
        let now_s = tick.now[Clock::Ui];
        let seconds = now_s - std::mem::replace(&mut self.now_s, now_s);
        if seconds > 0.0 {
            self.pace.frame_s = seconds;
        }
        self.pace.bend = bend;
        if frame.time_scale > 0.0 {
            self.pace.slow_motion = frame.time_scale.max(LOWEST_TIME_PITCH);
        }
        let out = &mut frame.commands;
        self.voices.tend(seconds, self.pace, tick, out);
        if let Some(stinger) = self
            .music
            .conduct(self.pace, &mut self.next_voice, tick, out)
        {
            self.request(stinger, tick.cameras);
        }
        // The most important go first, so that none is started only to be replaced.
        while let Some(priority) = self.requests.iter().map(|it| it.origin.priority).max() {
            for mut request in self
                .requests
                .extract_if(.., |it| it.origin.priority == priority)
            {
                let voice = VoiceId(self.next_voice);
                self.next_voice += 1;
                let length_s = self.voices.start(&mut request, voice, self.pace, tick, out);
                let cue = &request.ready.cue;
                if let Some(length_s) = length_s.filter(|_| cue.duck > 0.0 || !cue.cut.is_empty()) {
                    let out_s = (HUSH_OUT_SHARE * length_s).min(LONGEST_HUSH_OUT_S);
                    let span = Span::real_time(now_s + request.delay_s, length_s - request.delay_s)
                        .ramped(HUSH_IN_S, out_s);
                    let (origin, what) = (request.origin, (request.ready, request.bus));
                    self.hushes.add(Running { origin, span, what });
                }
            }
        }
        self.hush(tick, &mut frame.ducks);
    }

    fn hush(&mut self, tick: &mut Tick<'_>, ducks: &mut Vec<Duck>) {
        let settings = tick.library.settings;
        for Running {
            span,
            what: (ready, own_bus),
            ..
        } in self.hushes.tend(tick)
        {
            let full_db = settings.duck_db * ready.cue.duck;
            let ducked =
                (settings.duck_weights.iter()).map(|(bus, weight)| (bus, full_db * weight));
            for (bus, db) in ducked.chain(ready.cue.cut.iter().map(|bus| (bus, CUT_DB))) {
                let db = (db * span.envelope(&tick.now)) as f32;
                match ducks.iter_mut().find(|duck| duck.bus == *bus) {
                    _ if db >= 0.0 || bus == own_bus => {}
                    Some(duck) => duck.db = duck.db.min(db),
                    None => ducks.push(Duck {
                        bus: bus.clone(),
                        db,
                    }),
                }
            }
        }
    }
}
