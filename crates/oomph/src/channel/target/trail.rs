//! After-images.

use oomph_format::{Unit, declare};

use crate::capacities::Capacities;
use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Span, Tie};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::world::Ghost;
use crate::math::INSTANT;
use crate::math::ease::Ease;
use crate::value::bindable::Bindable;
use crate::value::number::Value;

declare! {
    /// Leaves faint after-images behind the target as it moves.
    pub struct Trail {
        /// Their colour.
        color: Bindable<Color> = "#8fd8ff";
        /// How opaque each is at first.
        alpha: Value = 0.5, limits(0.0, 1.0), good(0.2, 0.6);
        /// The time between two of them.
        every_s: Value = 0.04, unit(Unit::Seconds), limits(0.01, 10.0), good(0.02, 0.08);
        /// How long each takes to fade.
        life_s: Value = 0.25, unit(Unit::Seconds), limits(0.01, 10.0), good(0.15, 0.4);
    }
}

#[derive(Clone, Debug)]
struct Emitter {
    color: Color,
    alpha: Level,
    every_s: f64,
    life_s: f64,
    shed: u64,
}

impl Kind for Trail {
    type Mixer = Trails;
    const ABOUT: About = About::new(Channel::Target, Role::Trail).lasting(0.25, Ease::Linear);

    fn start(&self, start: &mut Start<'_>, trails: &mut Self::Mixer) {
        let emitter = Emitter {
            color: start.values.color(&self.color),
            alpha: start.level(&self.alpha),
            every_s: start.number(&self.every_s),
            life_s: start.number(&self.life_s),
            shed: 0,
        };
        if start.required_target().is_some() {
            trails.emitter.add(start.running(emitter));
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trails {
    emitter: Pool<Emitter>,
    pub ghosts: Pool<Ghost>,
    pub made: u64,
}

impl Trails {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            emitter: Pool::new(capacities.effects, Tie::Target),
            ghosts: Pool::new(capacities.after_images, Tie::Event),
            made: 0,
        }
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        let trails = self.emitter.tend(tick);
        let images = |it: &Running<Emitter>| it.what.life_s / it.what.every_s.max(1.0 / 60.0);
        let wanted: f64 = trails.iter().map(images).sum();
        // Were the oldest to give way, a crowd would keep only those that lie under their targets.
        let stretch = wanted / self.ghosts.capacity.most.max(1) as f64;
        self.ghosts.capacity.was_hit |= stretch > 1.0;
        for Running { origin, span, what } in trails {
            // One a frame at most: more would all lie where the target is now.
            let due = ((span.age(&tick.now) + INSTANT) / what.every_s) as u64;
            if let Some(target) = origin.target.filter(|_| due >= what.shed) {
                let gap_s = what.every_s.max(1.0 / 60.0) * stretch;
                what.shed = match stretch > 1.0 {
                    true => due + (gap_s / what.every_s).ceil() as u64,
                    false => due + 1,
                };
                self.made += 1;
                let (start, ghost) = (
                    span.start + due as f64 * what.every_s,
                    Ghost {
                        id: self.made,
                        target,
                        color: what.color.faded(what.alpha.now(origin, tick)),
                    },
                );
                let span = Span {
                    start,
                    end: start + what.life_s,
                    out_s: what.life_s,
                    ..*span
                };
                self.ghosts.add(Running {
                    origin: *origin,
                    span,
                    what: ghost,
                });
            }
        }
        let ghosts = self.ghosts.tend(tick).iter();
        let faded = |it: &Running<Ghost>| it.what.color.faded(it.span.decay(&tick.now).min(1.0));
        frame.ghosts.extend(ghosts.map(|it| Ghost {
            color: faded(it),
            ..it.what
        }));
    }
}
