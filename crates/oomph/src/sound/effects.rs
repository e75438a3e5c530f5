//! The effects `play_sound` and `music_state`.

use std::sync::Arc;

use oomph_format::{Name, Placed, Unit, choice, declare};

use super::conductor::Wish;
use super::request::Request;
use super::{Climb, Short};
use crate::channel::Channels;
use crate::model::{About, Bindable, Channel, Value, Vector};
use crate::player::start::{Anchor, Start};
use crate::rules::effect::Kind;

/// How long a cue that loops plays when its effect is neither held nor given a length.
pub(super) const UNHELD_LOOP_S: f64 = 0.45;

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

declare! {
    /// Plays a cue to its end, or for the effect's length if it has one. A held cue loops.
    pub struct PlaySound {
        /// A built-in cue, or one from `sounds`.
        cue: Placed<Name>;
        /// Added to the cue's volume.
        volume_db: Value = 0, unit(Unit::Decibels), limits(-80.0, 24.0), good(-12.0, 6.0);
        /// Multiplies the cue's speed and pitch.
        pitch: Value = 1, unit(Unit::Factor), limits(0.125, 8.0), good(0.5, 2.0);
        /// Makes the pitch climb in quick succession, in place of the cue's own `combo`.
        combo: Option<Short<Climb>>;
        /// Whether the pitch falls in slow motion. A hit-pause never changes it.
        follow_time: bool = false;
        /// The bus, in place of the cue's own.
        bus: Option<Name>;
        /// Whether it comes from `position`, in place of the cue's own choice.
        positional: Option<bool>;
        /// Where a positional cue is. On a target, it follows that target.
        position: Bindable<Vector> = "@signal.position";
    }

    /// Crossfades the music to a state, which lasts until the next. One that is held or has a
    /// length gives way to the state before it afterwards.
    pub struct MusicState {
        /// A state of a track in `music`, or `off`.
        state: Placed<Name>;
        /// Which track. By default the one playing if it has the state, or else the first that does.
        track: Option<Placed<Name>>;
        /// When the crossfade begins.
        on: Moment = "now";
        /// How long the crossfade takes. By default a beat, but music that starts from silence
        /// starts at full level.
        fade_s: Option<Value>, unit(Unit::Seconds), limits(0.0, 60.0);
        /// A cue to play as the crossfade begins.
        stinger: Option<Placed<Name>>;
    }
}

impl Kind for PlaySound {
    const ABOUT: About = About::new(Channel::Sound);

    fn start(&self, start: &mut Start<'_>, channels: &mut Channels) {
        let nearness = start.nearness();
        let Some(mut request) = Request::new(&self.cue, start).filter(|_| nearness > 0.0) else {
            return;
        };
        let ready = Arc::clone(&request.ready);
        request.volume_db += start.number(&self.volume_db) + 20.0 * libm::log10(nearness);
        request.pitch *= start.number(&self.pitch);
        request.follows_time = self.follow_time;
        request.combo = self.combo.clone().or(request.combo);
        request.bus = self.bus.clone().unwrap_or(request.bus);
        if self.positional.unwrap_or(ready.cue.positional) {
            request.spot = Some(start.spot(&self.position, Anchor::Center, [0.0; 2]));
        }
        let cut_s = start.length_s.or(ready.loops().then_some(UNHELD_LOOP_S));
        start.last(cut_s.unwrap_or(ready.length_s() / request.pitch));
        request.span = (start.held || cut_s.is_some()).then_some(start.span);
        channels.sound.request(request, start.cameras);
    }
}

impl Kind for MusicState {
    const ABOUT: About = About::new(Channel::Sound);

    fn start(&self, start: &mut Start<'_>, channels: &mut Channels) {
        let conductor = &mut channels.sound.conductor;
        let Some(track) = start.book.sound.track_for(self, conductor.track_name()) else {
            return;
        };
        let wish = Wish {
            track: track.cloned(),
            state: self.state.value.clone(),
            on: self.on,
            fade_s: start.dice.maybe(&self.fade_s),
        };
        let stinger = self
            .stinger
            .as_ref()
            .and_then(|cue| Request::new(cue, start));
        let for_a_while = start.held || start.length_s.is_some();
        conductor.ask(start.running(wish), for_a_while, stinger);
    }
}
