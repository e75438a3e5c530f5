//! The track that is playing: where it is, and how loud each of its stems.

use std::sync::Arc;

use oomph_format::Name;

use crate::channel::sound::voices::Pace;
use crate::effect::about::Clock;
use crate::effect::tick::Tick;
use crate::frame::command::Command;
use crate::math::INSTANT;
use crate::sound::bank::ReadyTrack;
use crate::sound::command::{Fade, Play, SoundCommand, VoiceId, live_gain};
use crate::sound::track::MOST_STEMS;
use crate::trigger::Moment;

/// Reports of the audio clock jitter by a buffer, so small differences are closed gradually.
const SYNC_SHARE: f64 = 0.1;
const SYNC_AT_ONCE_S: f64 = 0.1;
/// A beat that a long frame has left this far behind is not felt as one.
const LATEST_BEAT_S: f64 = 0.1;

pub(crate) struct Beat {
    /// Both count from 1.
    pub bar: u32,
    pub in_bar: u32,
    /// Negative if it is past.
    pub until_s: f64,
}

/// When a change of state begins, and how long it takes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crossfade {
    /// On the `ui` clock.
    pub start_s: f64,
    pub length_s: f64,
    pub beat_at_s: Option<f64>,
}

impl Crossfade {
    fn fade(&self, voice: u64, level: f64, now_s: f64) -> Fade {
        let delay_s = (self.start_s - now_s).max(0.0);
        Fade {
            beat_at_s: self.beat_at_s,
            ..Fade::new(VoiceId(voice), level, delay_s, self.length_s)
        }
    }

    fn level(&self, stem: &Stem, time_s: f64) -> f64 {
        match time_s - self.start_s {
            age_s if age_s >= self.length_s => stem.to,
            age_s => Fade::curve(stem.from, stem.to, (age_s / self.length_s).max(0.0)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Stem {
    from: f64,
    to: f64,
    /// Its level has changed in mid-crossfade, so it is told the rest of the way frame by frame.
    is_steered: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Performance {
    pub ready: Arc<ReadyTrack>,
    state: Name,
    /// The first stem's voice. The others follow it in order.
    first_voice: u64,
    /// When its first bar would have begun at a pitch of 1, on the `ui` clock: music plays through
    /// every kind of pause.
    began_s: f64,
    pitch: f64,
    beats_given: u32,
    crossfade: Crossfade,
    stems: [Stem; MOST_STEMS],
}

impl Performance {
    /// Silent, and not begun until it is [`start`](Self::start)ed.
    pub fn new(ready: &Arc<ReadyTrack>, state: &Name, next_voice: &mut u64) -> Self {
        let first_voice = *next_voice;
        *next_voice += ready.stems.len() as u64;
        Self {
            ready: Arc::clone(ready),
            state: state.clone(),
            first_voice,
            began_s: 0.0,
            pitch: 1.0,
            beats_given: 0,
            crossfade: Crossfade::default(),
            stems: Default::default(),
        }
    }

    /// With `layers`, it starts at its state's levels. Without, in silence.
    pub fn start(
        &mut self,
        delay_s: f64,
        layers: Option<f64>,
        pace: Pace,
        tick: &Tick<'_>,
        out: &mut Vec<Command>,
    ) {
        let track = &self.ready.track;
        self.pitch = pace.pitch(track.follow_time);
        self.began_s = tick.now[Clock::Ui] + delay_s * self.pitch;
        let levels = layers.map_or_else(Default::default, |layers| self.levels(layers, tick));
        for (index, (name, part)) in self.ready.stems.iter().enumerate() {
            let mut part = part.clone();
            part.offset_s = delay_s * self.pitch;
            self.stems[index].to = levels[index];
            let play = Play {
                voice: VoiceId(self.first_voice + index as u64),
                cue: name.clone(),
                pitch: self.pitch,
                volume_db: track.volume_db,
                level: levels[index],
                bus: track.bus.clone(),
                position: None,
                parts: [Some(part), None, None, None],
            };
            out.push(SoundCommand::PlayStem(play).into());
        }
    }

    fn voices(&self) -> impl Iterator<Item = u64> + use<> {
        (self.first_voice..).take(self.ready.stems.len())
    }

    pub fn stop(&self, over: Crossfade, now_s: f64, out: &mut Vec<Command>) {
        out.extend(
            self.voices()
                .map(|voice| SoundCommand::Stop(over.fade(voice, 0.0, now_s)).into()),
        );
    }

    /// Each stem's linear gain. `layers` is how many of the state's stems after its first are heard, from 0 to 1.
    fn levels(&self, layers: f64, tick: &Tick<'_>) -> [f64; MOST_STEMS] {
        let stems = self.ready.stems.keys().enumerate();
        let playing =
            stems.filter_map(|(at, stem)| Some((at, self.ready.decibels(&self.state, stem)?)));
        let heard = 1.0 + layers * (playing.clone().count() as f64 - 1.0);
        let mut levels = [0.0; MOST_STEMS];
        for (nth, (index, decibels)) in playing.enumerate() {
            let live = decibels
                .follower
                .as_ref()
                .and_then(|it| tick.follow(it, None, 0.0));
            let fixed = || {
                decibels
                    .bounds()
                    .map_or(1.0, |(_, most)| libm::pow(10.0, most / 20.0))
            };
            levels[index] =
                live.map_or_else(fixed, live_gain) * (heard - nth as f64).clamp(0.0, 1.0);
        }
        levels
    }

    pub fn change_state(
        &mut self,
        state: &Name,
        over: Crossfade,
        layers: f64,
        tick: &Tick<'_>,
        out: &mut Vec<Command>,
    ) {
        self.state = state.clone();
        let before = std::mem::replace(&mut self.crossfade, over);
        let levels = self.levels(layers, tick);
        for ((voice, stem), to) in self.voices().zip(&mut self.stems).zip(levels) {
            let from = before.level(stem, over.start_s);
            *stem = Stem {
                from,
                to,
                is_steered: false,
            };
            out.push(SoundCommand::Fade(over.fade(voice, to, tick.now[Clock::Ui])).into());
        }
    }

    /// Passes on what parameters and slow motion have done to it.
    pub fn follow(&mut self, layers: f64, pace: Pace, tick: &Tick<'_>, out: &mut Vec<Command>) {
        let (now_s, levels, crossfade) = (
            tick.now[Clock::Ui],
            self.levels(layers, tick),
            self.crossfade,
        );
        for ((voice, stem), to) in self.voices().zip(&mut self.stems).zip(levels) {
            if to == std::mem::replace(&mut stem.to, to) && !stem.is_steered {
                continue;
            }
            let fade = if now_s < crossfade.start_s {
                crossfade.fade(voice, to, now_s)
            } else {
                let level = crossfade.level(stem, now_s + pace.glide_s());
                stem.is_steered = level != to;
                Fade::new(VoiceId(voice), level, 0.0, pace.glide_s())
            };
            out.push(SoundCommand::Fade(fade).into());
        }
        let pitch = pace.pitch(self.ready.track.follow_time);
        if pitch != std::mem::replace(&mut self.pitch, pitch) {
            let adjust = |voice| SoundCommand::Adjust {
                voice: VoiceId(voice),
                pitch,
                position: None,
            };
            out.extend(self.voices().map(|voice| adjust(voice).into()));
        }
    }

    /// At another pitch, it has played more or less than these seconds.
    pub fn advance(&mut self, seconds: f64) {
        self.began_s += seconds * (1.0 - self.pitch);
    }

    /// Takes where it really is, in any lap of its loop.
    pub fn sync(&mut self, position_s: f64, now_s: f64) {
        let (bar_s, ahead_s) = (
            self.ready.track.bar_s(),
            position_s - (now_s - self.began_s),
        );
        let ahead_s = ahead_s - (ahead_s / bar_s).round() * bar_s;
        if now_s > self.began_s && ahead_s.abs() <= bar_s {
            let share = if ahead_s.abs() > SYNC_AT_ONCE_S {
                1.0
            } else {
                SYNC_SHARE
            };
            self.began_s -= ahead_s * share;
        }
    }

    /// How far into it the first such moment is, from `after_s` seconds after `now_s` on.
    pub fn next(&self, moment: Moment, now_s: f64, after_s: f64) -> Option<f64> {
        let grid_s = match moment {
            Moment::Now => return None,
            Moment::Beat => self.ready.track.beat_s(),
            Moment::Bar => self.ready.track.bar_s(),
        };
        let position_s = now_s - self.began_s + after_s * self.pitch;
        Some(((position_s - INSTANT) / grid_s).ceil() * grid_s)
    }

    /// The real time until it reaches a position.
    pub fn until(&self, position_s: f64, now_s: f64) -> f64 {
        (self.began_s + position_s - now_s) / self.pitch
    }

    /// The newest beat that is less than `notice_s` away, unless it has been given already.
    pub fn take_beat(&mut self, now_s: f64, notice_s: f64) -> Option<Beat> {
        let track = &self.ready.track;
        let horizon_s = now_s - self.began_s + ((notice_s - INSTANT) * self.pitch).max(INSTANT);
        let reached = (horizon_s / track.beat_s() + 1.0) as u32;
        let newest = (reached > self.beats_given).then(|| reached - 1)?;
        self.beats_given = reached;
        let beat = Beat {
            bar: newest / track.beats_per_bar + 1,
            in_bar: newest % track.beats_per_bar + 1,
            until_s: self.until(f64::from(newest) * track.beat_s(), now_s),
        };
        (beat.until_s > -LATEST_BEAT_S).then_some(beat)
    }
}
