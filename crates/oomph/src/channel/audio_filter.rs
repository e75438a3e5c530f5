//! Filters on the game's buses. On each bus, the strongest of each kind is heard.

use oomph_format::{Name, OneOrMany, Unit, choice, declare};

use crate::capacities::Capacities;
use crate::effect::about::{self, About, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Tie};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::{BusFilter, Frame};
use crate::math::ease::Ease;
use crate::value::number::Value;

const USUAL_CUTOFF_HZ: f64 = 800.0;
const USUAL_REVERB: f64 = 0.4;

choice! {
    /// What an `audio_filter` does.
    #[non_exhaustive]
    pub enum SoundFilter {
        /// Muffles: it removes what is above `cutoff_hz`.
        LowPass = "low_pass",
        /// Thins, as a radio does: it removes what is below `cutoff_hz`.
        HighPass = "high_pass",
        /// Adds the echoes of a room.
        Reverb = "reverb",
    }
}

declare! {
    /// Filters all that plays on a bus, the game's own sounds too.
    pub struct AudioFilter {
        /// Which filter.
        kind: SoundFilter = "low_pass";
        /// The bus, or a list of them. `Master` is all sound.
        bus: OneOrMany<Name> = "Master";
        /// Where a low-pass or a high-pass begins to cut. 800 unless given.
        cutoff_hz: Option<Value>, unit(Unit::Hertz), limits(20.0, 20000.0), good(300.0, 4000.0);
        /// The level of a reverb, 0.4 unless given; or how far a filter goes towards its cutoff.
        amount: Option<Value>, limits(0.0, 1.0);
        /// How long a reverb rings.
        reverb_s: f64 = 1.5, unit(Unit::Seconds), limits(0.1, 10.0), good(0.5, 4.0);
        /// How long it takes to come in.
        in_s: f64 = 0.1, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to fade out. This is part of `duration_s`, and not added to it.
        out_s: f64 = 0.4, unit(Unit::Seconds), limits(0.0, 60.0);
    }
}

#[derive(Clone, Debug)]
struct Filter {
    kind: SoundFilter,
    bus: Name,
    cutoff_hz: Level,
    amount: Level,
    nearness: f64,
    reverb_s: f32,
}

impl Kind for AudioFilter {
    type Mixer = Channel;
    const ABOUT: About =
        About::new(about::Channel::Sound, Role::Other).lasting(1.0, Ease::InOutSine);

    fn start(&self, start: &mut Start<'_>, filters: &mut Self::Mixer) {
        let usual = if self.kind == SoundFilter::Reverb {
            USUAL_REVERB
        } else {
            1.0
        };
        let cutoff_hz = start
            .maybe_level(&self.cutoff_hz)
            .unwrap_or(USUAL_CUTOFF_HZ.into());
        let amount = start.maybe_level(&self.amount).unwrap_or(usual.into());
        start.ramp(self.in_s, self.out_s);
        start.span.always_ramps = true;
        for bus in self.bus.iter() {
            filters.running.add(start.running(Filter {
                kind: self.kind,
                bus: bus.clone(),
                cutoff_hz: cutoff_hz.clone(),
                amount: amount.clone(),
                nearness: start.nearness(),
                reverb_s: self.reverb_s as f32,
            }));
        }
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            filters: &self.bus,
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("{}", [Word::Choice(self.kind.name())])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    running: Pool<Filter>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            running: Pool::new(capacities.effects, Tie::Event),
        }
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        for Running { origin, span, what } in self.running.tend(tick) {
            // A pause menu must not be muffled for as long as it is open.
            if tick.is_suspended(span.clock) {
                continue;
            }
            let at = frame.filters.iter().position(|it| it.bus == what.bus);
            let at = at.unwrap_or_else(|| {
                frame.filters.push(BusFilter::at_rest(what.bus.clone()));
                frame.filters.len() - 1
            });
            let envelope = span.envelope(&tick.now).clamp(0.0, 1.0);
            let share = envelope * what.nearness * what.amount.now(origin, tick);
            // Pitch is heard in octaves, so that is how a cutoff travels.
            let cutoff_from = |open: f32| {
                let ratio = what.cutoff_hz.now(origin, tick) / f64::from(open);
                (f64::from(open) * libm::pow(ratio, share)) as f32
            };
            let bus = &mut frame.filters[at];
            match what.kind {
                SoundFilter::LowPass => {
                    bus.low_pass_hz = bus.low_pass_hz.min(cutoff_from(BusFilter::HIGHEST_HZ));
                }
                SoundFilter::HighPass => {
                    bus.high_pass_hz = bus.high_pass_hz.max(cutoff_from(BusFilter::LOWEST_HZ));
                }
                SoundFilter::Reverb if share as f32 > bus.reverb => {
                    (bus.reverb, bus.reverb_s) = (share as f32, what.reverb_s);
                }
                SoundFilter::Reverb => {}
            }
        }
    }
}
