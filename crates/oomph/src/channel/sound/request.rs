//! A cue that is about to play: its pitch, its volume and its variations.

use std::sync::Arc;

use fastrand::Rng;
use oomph_format::Name;

use crate::effect::level::Level;
use crate::effect::positions::Spot;
use crate::effect::span::{Origin, Span};
use crate::effect::start::Start;
use crate::math::INSTANT;
use crate::sound::bank::ReadyCue;
use crate::sound::command::{Part, VoiceId};
use crate::sound::cue::Climb;
use crate::sound::short::Short;

/// How much louder any number of copies on one frame can be than one.
const CROWD_DB: f64 = 3.0;

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub ready: Arc<ReadyCue>,
    /// The name that the rule gave, before any choice by payload. A combo counts by it.
    pub asked: Name,
    pub origin: Origin,
    /// When it is stopped, unless it plays to its end.
    pub span: Option<Span>,
    pub pitch: f64,
    pub volume_db: f64,
    /// What follows a parameter, on top of those two.
    pub live_pitch: Option<Level>,
    pub live_volume_db: Option<Level>,
    pub in_s: f64,
    pub bus: Name,
    pub combo: Option<Short<Climb>>,
    pub spot: Option<Spot>,
    pub follows_time: bool,
    pub delay_s: f64,
    copies: u32,
    rng: Rng,
}

/// What is remembered of a cue from one play to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CueState {
    /// The variation that each layer last played.
    pub takes: [Option<usize>; 4],
    /// Its last voice, and when that began.
    pub last: Option<(VoiceId, f64)>,
    pub combo_steps: u32,
}

impl Request {
    /// `None` if there is no such cue, which was reported at load.
    pub fn new(cue: &Name, start: &mut Start<'_>) -> Option<Self> {
        let ready = start.library.sound.choose(cue, start.values.inputs)?;
        Some(Self {
            asked: cue.clone(),
            origin: start.origin,
            span: None,
            pitch: ready.cue.pitch,
            volume_db: ready.cue.volume_db,
            live_pitch: None,
            live_volume_db: None,
            in_s: 0.0,
            bus: ready.cue.bus.clone(),
            combo: ready.cue.combo.clone(),
            spot: None,
            follows_time: false,
            delay_s: 0.0,
            copies: 1,
            rng: start.values.rng.fork(),
            ready: Arc::clone(ready),
        })
    }

    /// The same again, with chances of its own.
    pub fn another(&mut self) -> Self {
        Self {
            rng: self.rng.fork(),
            ..self.clone()
        }
    }

    pub fn delayed(self, delay_s: f64) -> Self {
        Self { delay_s, ..self }
    }

    pub fn is_held(&self) -> bool {
        self.span.is_some_and(|span| span.is_held())
    }

    /// Becomes one voice with a copy of itself, which leads if it is the better heard.
    pub fn merge(&mut self, mut copy: Self, leads: bool) {
        copy.copies += self.copies;
        copy.origin.priority = copy.origin.priority.max(self.origin.priority);
        (self.copies, self.origin.priority) = (copy.copies, copy.origin.priority);
        if leads {
            *self = copy;
        }
    }

    /// Which step of its combo it is. `played` gives another cue's last voice.
    pub fn combo_steps(
        &self,
        memory: &CueState,
        now_s: f64,
        played: impl Fn(&Name) -> Option<VoiceId>,
    ) -> u32 {
        let Some((combo, (voice, at_s))) = self.combo.as_ref().zip(memory.last) else {
            return 0;
        };
        let is_broken = combo.reset_by.iter().any(|cue| played(cue) > Some(voice));
        if is_broken || now_s - at_s > combo.window_s + INSTANT {
            return 0;
        }
        (memory.combo_steps + 1).min(combo.max_steps)
    }

    /// Its pitch and volume, by chance, its combo and the number of its copies.
    pub fn roll(&mut self, combo_steps: u32) -> (f64, f64) {
        let (cue, stray) = (&self.ready.cue, 2.0 * self.rng.f64() - 1.0);
        let bend = match &self.combo {
            // A random pitch is as wide as a step, and would hide the climb.
            Some(combo) if combo.step != 0.0 => {
                libm::exp2(combo.step * f64::from(combo_steps) / 12.0)
            }
            _ => 1.0 + cue.random_pitch * stray,
        };
        let crowd_db = CROWD_DB * (1.0 - 1.0 / f64::from(self.copies));
        let volume_db = self.volume_db - cue.random_volume_db * self.rng.f64() + crowd_db;
        (self.pitch * bend, volume_db)
    }

    /// Picks each layer's variation: any but the `last`.
    pub fn pick_parts(&mut self, last: &mut [Option<usize>; 4], pitch: f64) -> [Option<Part>; 4] {
        const BODY: usize = 1;
        let loops_body = self.is_held() && !self.ready.loops();
        std::array::from_fn(|layer| {
            let takes = &self.ready.layers[layer];
            let take = match (takes.len(), last[layer]) {
                (0, _) => return None,
                (count @ 2.., Some(last)) => last + self.rng.u32(1..count as u32) as usize,
                (count, _) => self.rng.u32(0..count as u32) as usize,
            } % takes.len();
            last[layer] = Some(take);
            let mut part = takes[take].clone();
            part.looping |= loops_body && (layer == BODY || self.ready.layers[BODY].is_empty());
            part.offset_s += self.delay_s * pitch;
            Some(part)
        })
    }
}
