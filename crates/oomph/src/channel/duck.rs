//! Ducking. The deepest duck on each bus wins.

use oomph_format::{Map, Name, Unit, declare};

use crate::capacities::Capacities;
use crate::effect::about;
use crate::effect::about::{About, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::Tie;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::{Duck, Frame};
use crate::math::ease::Ease;
use crate::value::number::Value;

/// The share of a duck's length that it takes to go down.
const ATTACK: f64 = 0.15;
/// How long a duck that is stopped takes to let go.
const RELEASE_S: f64 = 0.2;

declare! {
    /// Turns the music down for a moment, on top of the player's own volume, so that a hit stands out.
    pub struct AudioDuck {
        /// How deep it is, as a share of the full depth.
        amount: Value = 0.5, limits(0.0, 1.0), good(0.3, 1.0);
        /// The buses to duck, each with its weight, in place of the setting `duck_weights`.
        buses: Map<f64>, limits(0.0, 1.0);
        /// The full depth, in place of the setting `duck_db`. −80 cuts a bus off.
        depth_db: Option<f64>, unit(Unit::Decibels), limits(-80.0, 0.0);
    }
}

#[derive(Clone, Debug)]
struct RunningDuck {
    bus: Name,
    /// At an amount of 1.
    db: f64,
    amount: Level,
    /// Its own length, which a stop does not change.
    length_s: f64,
    held: bool,
}

impl Kind for AudioDuck {
    type Mixer = Channel;
    const ABOUT: About = About::new(about::Channel::Sound, Role::Duck)
        .lasting(0.45, Ease::InQuad)
        .good(0.4, 1.2);

    fn start(&self, start: &mut Start<'_>, ducks: &mut Self::Mixer) {
        let settings = start.library.settings;
        let db = self.depth_db.unwrap_or(settings.duck_db) * start.nearness();
        let amount = start.level(&self.amount);
        let weights = if self.buses.is_empty() {
            &settings.duck_weights
        } else {
            &self.buses
        };
        start.span.out_s = RELEASE_S;
        start.span.always_ramps = true;
        for (bus, weight) in weights.iter().filter(|(_, weight)| **weight > 0.0) {
            let length_s = start.length_s.unwrap_or_default();
            let dip = RunningDuck {
                bus: bus.clone(),
                db: db * weight,
                amount: amount.clone(),
                length_s,
                held: start.held,
            };
            ducks.dips.add(start.running(dip));
        }
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            ducks: Some(&self.buses),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("duck {}", [Word::Amount(&self.amount)])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    dips: Pool<RunningDuck>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            dips: Pool::new(capacities.effects, Tie::Event),
        }
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        for running in self.dips.tend(tick) {
            let (span, dip) = (&running.span, &running.what);
            let progress = span.age(&tick.now) / dip.length_s.max(f64::EPSILON);
            let shape = match progress {
                ..ATTACK => Ease::OutQuad.at(progress / ATTACK),
                _ if dip.held => 1.0,
                _ => 1.0 - span.ease.at((progress - ATTACK) / (1.0 - ATTACK)),
            };
            let stopped = dip.held || span.duration() < dip.length_s - crate::math::INSTANT;
            let release = if stopped {
                span.envelope(&tick.now)
            } else {
                1.0
            };
            let depth_db = dip.db * dip.amount.now(&running.origin, tick);
            // Adding 0 turns −0 into 0.
            let db = (depth_db * (shape * release).clamp(0.0, 1.0)) as f32 + 0.0;
            match frame.ducks.iter_mut().find(|duck| duck.bus == dip.bus) {
                Some(duck) => duck.db = duck.db.min(db),
                None => frame.ducks.push(Duck {
                    bus: dip.bus.clone(),
                    db,
                }),
            }
        }
    }
}
