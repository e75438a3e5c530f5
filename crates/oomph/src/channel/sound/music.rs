//! Which music plays, and when it changes.

use std::sync::Arc;

use oomph_format::Name;

use crate::channel::sound::performance::{Beat, Crossfade, Performance};
use crate::channel::sound::request::Request;
use crate::channel::sound::voices::Pace;
use crate::effect::about::Clock;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Tie};
use crate::effect::tick::Tick;
use crate::frame::command::Command;
use crate::handle::Handle;
use crate::math::{INSTANT, lerp};
use crate::sound::bank::ReadyTrack;
use crate::trigger::Moment;

const MOST_HELD_STATES: usize = 64;
/// A change goes out up to one frame early, to land on its beat. A hitch is no guide to the next
/// frame's length.
const MOST_NOTICE_S: f64 = 0.05;
/// With a real audio clock to time it by, it goes out this early, so that no hitch makes it late.
const SYNCED_NOTICE_S: f64 = 0.25;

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
    performance: Option<Performance>,
    pub layers: Pool<Level>,
    /// The length of the last step that had any.
    frame_s: f64,
    is_synced: bool,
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
            layers: Pool::new(MOST_HELD_STATES, Tie::Event),
            frame_s: 0.0,
            is_synced: false,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.change.is_none() && self.held.is_empty()
    }

    pub fn is_playing(&self) -> bool {
        self.performance.is_some()
    }

    fn wanted(&self) -> Option<&StateRequest> {
        self.held
            .back()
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
        self.is_synced = true;
        self.performance
            .iter_mut()
            .for_each(|it| it.sync(position_s, now_s));
    }

    /// At the start of a step.
    pub fn advance(&mut self, seconds: f64) {
        if seconds > 0.0 {
            self.frame_s = seconds;
        }
        self.performance
            .iter_mut()
            .for_each(|it| it.advance(seconds));
    }

    /// How far ahead of a beat what belongs to it is started.
    pub fn notice_s(&self) -> f64 {
        self.frame_s.min(MOST_NOTICE_S)
    }

    /// The beat that comes before the next frame, once.
    pub fn next_beat(&mut self, now_s: f64) -> Option<Beat> {
        let notice_s = self.notice_s();
        self.performance.as_mut()?.take_beat(now_s, notice_s)
    }

    /// The time until the first such moment from `after_s` on, if any music plays.
    pub fn until(&self, moment: Moment, now_s: f64, after_s: f64) -> Option<f64> {
        let performance = self.performance.as_ref()?;
        Some(performance.until(performance.next(moment, now_s, after_s)?, now_s))
    }

    /// Sends the change that is due, if any, and returns its stinger.
    pub(super) fn conduct(
        &mut self,
        pace: Pace,
        next_voice: &mut u64,
        tick: &mut Tick<'_>,
        out: &mut Vec<Command>,
    ) -> Option<Request> {
        let thinned = self.layers.tend(tick).iter().map(|it| {
            lerp(
                1.0,
                it.what.now(&it.origin, tick),
                it.span.envelope(&tick.now),
            )
        });
        let layers = thinned.fold(1.0, f64::min);
        self.tend_held(tick);
        let due = self.take_due(tick.now[Clock::Ui]);
        if let Some((change, delay_s)) = &due {
            self.perform(change, *delay_s, (layers, pace), next_voice, tick, out);
        }
        self.performance
            .iter_mut()
            .for_each(|it| it.follow(layers, pace, tick, out));
        let (change, delay_s) = due?;
        change.stinger.map(|stinger| stinger.delayed(delay_s))
    }

    /// A held state that ends gives way to the one before.
    fn tend_held(&mut self, tick: &mut Tick<'_>) {
        let leaving = self.held.back().map(|held| held.what.clone());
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
    }

    /// The change whose moment is near, with the time until that.
    fn take_due(&mut self, now_s: f64) -> Option<(Change, f64)> {
        let notice_s = if self.is_synced {
            SYNCED_NOTICE_S
        } else {
            self.notice_s()
        };
        let (change, mut delay_s) = (self.change.as_mut()?, 0.0);
        if let Some(performance) = &self.performance {
            change.due_s = change
                .due_s
                .or_else(|| performance.next(change.request.on, now_s, 0.0));
            delay_s = change
                .due_s
                .map_or(0.0, |due_s| performance.until(due_s, now_s).max(0.0));
        }
        let must_wait = delay_s > 0.0 && delay_s >= notice_s - INSTANT;
        Some((self.change.take_if(|_| !must_wait)?, delay_s))
    }

    fn perform(
        &mut self,
        Change { request, due_s, .. }: &Change,
        delay_s: f64,
        (layers, pace): (f64, Pace),
        next_voice: &mut u64,
        tick: &Tick<'_>,
        out: &mut Vec<Command>,
    ) {
        let now_s = tick.now[Clock::Ui];
        let fade_s = request
            .fade_s
            .or(self.performance.as_ref().map(|it| it.ready.track.beat_s()));
        let mut crossfade = Crossfade {
            start_s: now_s + delay_s,
            length_s: fade_s.unwrap_or(0.0),
            beat_at_s: *due_s,
        };
        let goes_on = |it: &Performance| {
            request
                .track
                .as_ref()
                .is_some_and(|new| new.sounds_like(&it.ready))
        };
        if let Some(ending) = self.performance.take_if(|it| !goes_on(it)) {
            ending.stop(crossfade, now_s, out);
            // That beat is the next track's first.
            crossfade.beat_at_s = due_s.and(Some(0.0));
        }
        let Some(ready) = &request.track else { return };
        let performance = self.performance.get_or_insert_with(|| {
            let mut new = Performance::new(ready, &request.state, next_voice);
            new.start(delay_s, fade_s.is_none().then_some(layers), pace, tick, out);
            new
        });
        performance.ready = Arc::clone(ready);
        if fade_s.is_some() {
            performance.change_state(&request.state, crossfade, layers, tick, out);
        }
    }
}
