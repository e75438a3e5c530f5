//! A cue that a running effect plays again and again.

use oomph_format::{Name, Placed};

use crate::channel::sound::mixer::Sound;
use crate::channel::sound::request::Request;
use crate::effect::facts::Playback;
use crate::effect::level::Level;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::value::number::Value;

#[derive(Clone, Debug)]
pub(crate) struct Ticker {
    request: Option<Request>,
    volume_db: Level,
    pitch: Level,
}

impl Ticker {
    pub fn new(
        cue: &Option<Placed<Name>>,
        volume_db: &Value,
        pitch: &Value,
        start: &mut Start<'_>,
    ) -> Self {
        let mut request = cue.as_ref().and_then(|it| Request::new(it, start));
        if let Some(request) = &mut request {
            // A cue that loops would never end.
            request.span = Some(start.span).filter(|_| request.ready.loops());
        }
        Self {
            request,
            volume_db: start.level(volume_db),
            pitch: start.level(pitch),
        }
    }

    pub fn playback<'a>(cue: &'a Option<Placed<Name>>, pitch: &'a Value) -> Option<Playback<'a>> {
        Some(Playback {
            name: cue.as_ref()?,
            bus: None,
            pitch,
            combo: None,
        })
    }

    pub fn play(&mut self, semitones: f64, sound: &mut Sound, tick: &Tick<'_>) {
        if let Some(mut request) = self.request.as_mut().map(Request::another) {
            request.volume_db += self.volume_db.now(&request.origin, tick);
            request.pitch *= self.pitch.now(&request.origin, tick) * libm::exp2(semitones / 12.0);
            sound.request(request, tick.cameras);
        }
    }
}
