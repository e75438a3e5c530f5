//! Which music plays, and when it changes.

use std::sync::Arc;

use oomph_format::{Name, choice};

use crate::channel::sound::request::Request;
use crate::effect::about::Clock;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Tie};
use crate::effect::tick::Tick;
use crate::frame::command::Command;
use crate::handle::Handle;
use crate::math::INSTANT;
use crate::sound::bank::ReadyTrack;
use crate::sound::command::{Fade, Play, SoundCommand, VoiceId};

const MOST_HELD_STATES: usize = 64;
/// A change goes out up to one frame early, to land on its beat. A hitch is no guide to the next
/// frame's length.
const MOST_NOTICE_S: f64 = 0.05;
/// Reports of the audio clock jitter by a buffer, so small differences are closed gradually.
const SYNC_SHARE: f64 = 0.1;
const SYNC_AT_ONCE_S: f64 = 0.1;

/// A state that a rule has asked for.
#[derive(Clone, Debug)]
pub(super) struct StateRequest {
    /// `None` for silence.
    pub track: Option<Arc<ReadyTrack>>,
    pub state: Name,
    pub on: Moment,
    pub fade_s: Option<f64>,
}

#[derive(Clone, Debug)]
struct RunningTrack {
    ready: Arc<ReadyTrack>,
    /// The first stem's voice. The others follow it in order.
    first_voice: u64,
    /// When its first bar began, on the `ui` clock: music plays through every kind of pause.
    began_s: f64,
}

#[derive(Clone, Debug)]
struct Change {
    request: StateRequest,
    /// How far into the performance it is due, once that is worked out.
    due_s: Option<f64>,
    stinger: Option<Request>,
}

#[derive(Clone, Debug)]
pub(crate) struct Music {
    lasting: Option<StateRequest>,
    /// The newest of these is heard in place of `lasting`.
    held: Pool<StateRequest>,
    change: Option<Change>,
    performance: Option<RunningTrack>,
}

impl StateRequest {
    fn is_for(&self, other: &Self) -> bool {
        let track = |request: &Self| request.track.as_ref().map(Arc::as_ptr);
        self.state == other.state && track(self) == track(other)
    }
}

impl Music {
    pub fn new() -> Self {
        Self {
            lasting: None,
            held: Pool::new(MOST_HELD_STATES, Tie::Event),
            change: None,
            performance: None,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.change.is_none() && self.held.is_empty()
    }

    fn wanted(&self) -> Option<&StateRequest> {
        self.held
            .last()
            .map(|held| &held.what)
            .or(self.lasting.as_ref())
    }

    pub fn track_name(&self) -> Option<&Name> {
        Some(&self.wanted()?.track.as_ref()?.name)
    }

    /// Asking for the state that is already wanted changes nothing, so every hit may ask for combat.
    pub(super) fn ask(
        &mut self,
        request: Running<StateRequest>,
        for_a_while: bool,
        mut stinger: Option<Request>,
    ) {
        let before = self.wanted().cloned();
        match for_a_while {
            true => self.held.add(request),
            false => self.lasting = Some(request.what),
        }
        let is_new =
            |request: &&StateRequest| !before.as_ref().is_some_and(|before| before.is_for(request));
        if let Some(request) = self.wanted().filter(is_new).cloned() {
            // Its event may have finished by the next bar.
            stinger
                .iter_mut()
                .for_each(|it| it.origin.handle = Handle::NONE);
            self.change = Some(Change {
                request,
                due_s: None,
                stinger,
            });
        }
    }

    /// Takes where the music really is, in any lap of its loop.
    pub fn sync(&mut self, position_s: f64, now_s: f64) {
        let Some(it) = self.performance.as_mut().filter(|it| now_s > it.began_s) else {
            return;
        };
        let (bar_s, ahead_s) = (it.ready.track.bar_s(), position_s - (now_s - it.began_s));
        let ahead_s = ahead_s - (ahead_s / bar_s).round() * bar_s;
        if ahead_s.abs() <= bar_s {
            it.began_s -= ahead_s
                * if ahead_s.abs() > SYNC_AT_ONCE_S {
                    1.0
                } else {
                    SYNC_SHARE
                };
        }
    }

    /// Sends the change that is due within the next frame, if any, and returns its stinger.
    pub(super) fn conduct(
        &mut self,
        frame_s: f64,
        next_voice: &mut u64,
        tick: &mut Tick<'_>,
        out: &mut Vec<Command>,
    ) -> Option<Request> {
        let leaving = self.held.last().map(|held| held.what.clone());
        self.held.tend(tick);
        if let Some(left) = leaving.filter(|left| !self.wanted().is_some_and(|it| it.is_for(left)))
        {
            let (track, state) = self
                .wanted()
                .map_or_else(Default::default, |it| (it.track.clone(), it.state.clone()));
            let request = StateRequest {
                track,
                state,
                ..left
            };
            self.change = Some(Change {
                request,
                due_s: None,
                stinger: None,
            });
        }
        let (change, now_s) = (self.change.as_mut()?, tick.now[Clock::Ui]);
        let mut delay_s = 0.0;
        if let Some(RunningTrack { ready, began_s, .. }) = &self.performance {
            let next = |grid_s: f64| ((now_s - began_s - INSTANT) / grid_s).ceil() * grid_s;
            let due_s = *change.due_s.get_or_insert_with(|| match change.request.on {
                Moment::Now => f64::MIN,
                Moment::Beat => next(ready.track.beat_s()),
                Moment::Bar => next(ready.track.bar_s()),
            });
            delay_s = (began_s + due_s - now_s).max(0.0);
        }
        if delay_s > 0.0 && delay_s >= frame_s.min(MOST_NOTICE_S) - INSTANT {
            return None;
        }
        let Change {
            request,
            mut stinger,
            ..
        } = self.change.take()?;
        self.perform(&request, (now_s, delay_s), next_voice, out);
        stinger.iter_mut().for_each(|it| it.delay_s = delay_s);
        stinger
    }

    fn perform(
        &mut self,
        request: &StateRequest,
        (now_s, delay_s): (f64, f64),
        next_voice: &mut u64,
        out: &mut Vec<Command>,
    ) {
        let fade_s = request
            .fade_s
            .or(self.performance.as_ref().map(|it| it.ready.track.beat_s()));
        let fade = |voice, level| Fade::new(VoiceId(voice), level, delay_s, fade_s.unwrap_or(0.0));
        let goes_on = |it: &RunningTrack| {
            request
                .track
                .as_ref()
                .is_some_and(|new| new.sounds_like(&it.ready))
        };
        if let Some(ending) = self.performance.take_if(|it| !goes_on(it)) {
            let voices = (ending.first_voice..).take(ending.ready.stems.len());
            out.extend(voices.map(|voice| SoundCommand::Stop(fade(voice, 0.0)).into()));
        }
        let Some(ready) = &request.track else { return };
        let performance = self.performance.get_or_insert_with(|| {
            let first_voice = *next_voice;
            for (name, part) in &ready.stems {
                let mut part = part.clone();
                part.offset_s = delay_s;
                out.push(
                    SoundCommand::PlayStem(Play {
                        voice: VoiceId(*next_voice),
                        cue: name.clone(),
                        pitch: 1.0,
                        volume_db: ready.track.volume_db,
                        level: if fade_s.is_some() {
                            0.0
                        } else {
                            ready.level(&request.state, name)
                        },
                        bus: ready.track.bus.clone(),
                        position: None,
                        parts: [Some(part), None, None, None],
                    })
                    .into(),
                );
                *next_voice += 1;
            }
            RunningTrack {
                ready: Arc::clone(ready),
                first_voice,
                began_s: now_s + delay_s,
            }
        });
        if fade_s.is_some() {
            let levels = ready
                .stems
                .keys()
                .map(|stem| ready.level(&request.state, stem));
            let fades = (performance.first_voice..)
                .zip(levels)
                .map(|(voice, level)| fade(voice, level));
            out.extend(fades.map(|fade| SoundCommand::Fade(fade).into()));
        }
    }
}

choice! {
    /// When a change of music begins.
    #[non_exhaustive]
    pub enum Moment {
        /// At once.
        Now = "now",
        /// On the next beat.
        Beat = "beat",
        /// At the start of the next bar.
        Bar = "bar",
    }
}
