//! The effects `play_sound`, `music_state` and `music_layers`.

use std::sync::Arc;

use oomph_format::{Name, Placed, Unit, declare};

use crate::channel::sound::mixer::Sound;
use crate::channel::sound::music::{Music, StateRequest};
use crate::channel::sound::request::Request;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, MusicChange, Playback, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::start::{Anchor, Start};
use crate::library::Library;
use crate::math::INSTANT;
use crate::math::ease::Ease;
use crate::sound::bank::UNHELD_LOOP_S;
use crate::sound::cue::Climb;
use crate::sound::short::Short;
use crate::trigger::Moment;
use crate::value::bindable::{Bindable, Vector};
use crate::value::inputs::Inputs;
use crate::value::number::Value;

declare! {
    /// Plays a cue to its end, or for the effect's length if it has one. A held cue loops.
    pub struct PlaySound {
        /// A built-in cue, or one from `sounds`.
        cue: Placed<Name>;
        /// Added to the cue's volume.
        volume_db: Value = 0, unit(Unit::Decibels), limits(-80.0, 24.0), good(-12.0, 6.0);
        /// Multiplies the cue's speed and pitch.
        pitch: Value = 1, unit(Unit::Factor), limits(0.125, 8.0), good(0.5, 2.0);
        /// How long it takes to fade in.
        in_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 60.0);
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

    /// Crossfades the music to a state, which lasts until the next. If it is held or has a length, the music goes
    /// back to the previous state when it ends.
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

    /// Thins the music out. Of the stems that its state plays, the first always sounds, and the rest come in one by
    /// one as `amount` rises. If several are running, the lowest `amount` wins.
    pub struct MusicLayers {
        /// From 0, the first stem alone, to 1, all of them.
        amount: Value = 0, limits(0.0, 1.0);
        /// How long it takes to come in.
        in_s: f64 = 0.5, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to fade out. This is part of `duration_s`, and not added to it.
        out_s: f64 = 0.5, unit(Unit::Seconds), limits(0.0, 60.0);
    }
}

impl Kind for PlaySound {
    type Mixer = Sound;
    const ABOUT: About = About::new(Channel::Sound, Role::Cue).example(r#"{ "cue": "hit_light" }"#);

    fn start(&self, start: &mut Start<'_>, sound: &mut Self::Mixer) {
        let nearness = start.nearness();
        let Some(mut request) = Request::new(&self.cue, start).filter(|_| nearness > 0.0) else {
            return;
        };
        let ready = Arc::clone(&request.ready);
        let (volume_db, pitch) = (start.level(&self.volume_db), start.level(&self.pitch));
        let pitch_at_start = request.pitch * pitch.at_start;
        request.volume_db += 20.0 * libm::log10(nearness);
        match volume_db.is_live() {
            true => request.live_volume_db = Some(volume_db),
            false => request.volume_db += volume_db.at_start,
        }
        match pitch.is_live() {
            true => request.live_pitch = Some(pitch),
            false => request.pitch = pitch_at_start,
        }
        let early_s = start.span.start - start.now[start.span.clock];
        request.delay_s = if early_s > INSTANT { early_s } else { 0.0 };
        request.in_s = self.in_s;
        request.follows_time = self.follow_time;
        request.combo = self.combo.clone().or(request.combo);
        request.bus = self.bus.clone().unwrap_or(request.bus);
        if self.positional.unwrap_or(ready.cue.positional) {
            request.spot = Some(start.spot(&self.position, Anchor::Center, [0.0; 2]));
        }
        let cut_s = start.length_s.or(ready.loops().then_some(UNHELD_LOOP_S));
        start.last(cut_s.unwrap_or(ready.length_s() / pitch_at_start));
        request.span = (start.held || cut_s.is_some()).then_some(start.span);
        sound.request(request, start.cameras);
    }

    fn own_length_s(&self, library: Library<'_>, inputs: Inputs<'_>) -> Option<f64> {
        Some(library.sound.cue_length_s(&self.cue, inputs))
    }

    fn facts(&self) -> Facts<'_> {
        let cue = Playback {
            name: &self.cue,
            bus: self.bus.as_ref(),
            pitch: &self.pitch,
            combo: self.combo.as_deref(),
        };
        Facts {
            cue: Some(cue),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("{}", [Word::Name(&self.cue)])
    }
}

impl Kind for MusicState {
    type Mixer = Music;
    const ABOUT: About = About::new(Channel::Sound, Role::Music).example(r#"{ "state": "off" }"#);

    fn start(&self, start: &mut Start<'_>, music: &mut Self::Mixer) {
        let named = self.track.as_deref();
        let Some(track) = start
            .library
            .sound
            .track_for(&self.state, named, music.track_name())
        else {
            return;
        };
        let request = StateRequest {
            track: track.cloned(),
            state: self.state.value.clone(),
            on: self.on,
            fade_s: start.values.maybe(&self.fade_s),
        };
        let stinger = self
            .stinger
            .as_ref()
            .and_then(|cue| Request::new(cue, start));
        let for_a_while = start.held || start.length_s.is_some();
        music.ask(start.running(request), for_a_while, stinger);
    }

    fn facts(&self) -> Facts<'_> {
        let music = MusicChange {
            state: &self.state,
            track: self.track.as_ref(),
            stinger: self.stinger.as_ref(),
        };
        Facts {
            music: Some(music),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("music to {}", [Word::Name(&self.state)])
    }
}

impl Kind for MusicLayers {
    type Mixer = Pool<Level>;
    const ABOUT: About = About::new(Channel::Sound, Role::Other).lasting(4.0, Ease::InOutSine);

    fn start(&self, start: &mut Start<'_>, layers: &mut Self::Mixer) {
        let amount = start.level(&self.amount);
        start.ramp(self.in_s, self.out_s);
        start.span.always_ramps = true;
        layers.add(start.running(amount));
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("music layers {}", [Word::Amount(&self.amount)])
    }
}
