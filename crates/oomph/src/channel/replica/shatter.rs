//! Breaking a target into shards.

use oomph_format::{Unit, declare};

use crate::channel::replica::cuts::MOST_SHARDS;
use crate::channel::replica::running::Replicas;
use crate::channel::replica::stand_in::StandIn;
use crate::channel::replica::thrown::{Form, Thrown};
use crate::color::Color;
use crate::comfort::{Comfort, Slider};
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::flight::Forces;
use crate::effect::kind::{Before, Kind};
use crate::effect::resolver::Resolver;
use crate::effect::start::Start;
use crate::math::ease::Ease;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;

declare! {
    /// Breaks the target's own picture into shards, which fly along the hit, bounce and stay.
    pub struct Shatter {
        /// How many shards.
        count: Value = 9, limits(2.0, 32.0), good(6.0, 16.0);
        /// How fast they fly apart.
        speed: Value = 150, unit(Unit::PixelsPerSecond), limits(0.0, 10000.0), good(80.0, 320.0);
        /// How fast they are thrown up.
        lift: Value = 150, unit(Unit::PixelsPerSecond), limits(0.0, 10000.0), good(100.0, 320.0);
        /// The share of its speed that a shard keeps as it hits something.
        bounce: f64 = 0.4, limits(0.0, 0.9), good(0.2, 0.6);
        /// The colour that dims them after a second, so that they do not hide what is alive. The alpha is how much.
        color: Bindable<Color> = "#1a142880";
        /// Which way it was hit. If the payload has no `direction`, it points from the payload's `source` to the
        /// target.
        direction: Bindable<Vector> = "@signal.direction";
        /// How fast it falls.
        gravity: f64 = 900, unit(Unit::PixelsPerSecondSquared), limits(1.0, 100000.0);
        /// How long it takes to fade out. This is part of `duration_s`, and not added to it.
        out_s: f64 = 1, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// If the game keeps the target and leaves it visible, Oomph hides it for this long.
        hide_s: f64 = 1, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// Does nothing unless the game has removed or hidden the target, so that a death animation can play.
        only_if_gone: bool = false;
    }
}

impl Kind for Shatter {
    type Mixer = Replicas;
    const ABOUT: About = About::new(Channel::Target, Role::Remains)
        .lasting(600.0, Ease::Linear)
        .staged();

    fn start(&self, start: &mut Start<'_>, replicas: &mut Self::Mixer) {
        let count = (start.number(&self.count).round() * start.comfort.get(Slider::Particles))
            .ceil() as usize;
        let Some(stand_in) =
            StandIn::new(start, self.hide_s, self.only_if_gone).filter(|_| count > 0)
        else {
            return;
        };
        let unit = start.unit();
        let thrown = Thrown {
            stand_in,
            form: Form::Shards(count.clamp(2, MOST_SHARDS), start.values.color(&self.color)),
            direction: start.direction(&self.direction),
            speed: start.length(&self.speed),
            lift: start.length(&self.lift),
            forces: Forces {
                gravity: self.gravity as f32 * unit,
                drag: 0.0,
                bounce: self.bounce as f32,
            },
            unit,
            seed: start.values.rng.u64(..),
            terrain: None,
        };
        start.ramp(0.0, self.out_s);
        replicas.thrown.add(start.running(thrown));
    }

    fn before(&self, _: &mut Resolver<'_>, _: &Comfort) -> Option<Before> {
        Some(Before::Whole)
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            copies_target: true,
            stays: true,
            shards: Some(&self.count),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("{} shards", [Word::Amount(&self.count)])
    }
}
