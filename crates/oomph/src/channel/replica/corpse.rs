//! Leaving a body behind.

use oomph_format::{Unit, declare};

use crate::channel::replica::running::Replicas;
use crate::channel::replica::stand_in::StandIn;
use crate::channel::replica::thrown::{Form, Thrown};
use crate::color::Color;
use crate::comfort::Comfort;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::Facts;
use crate::effect::flight::Forces;
use crate::effect::kind::{Before, Kind};
use crate::effect::resolver::Resolver;
use crate::effect::start::Start;
use crate::math::ease::Ease;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;

declare! {
    /// Throws the target's own picture along the hit. It falls over, bounces, and stays.
    pub struct Corpse {
        /// How fast it is thrown.
        speed: Value = 90, unit(Unit::PixelsPerSecond), limits(0.0, 10000.0), good(40.0, 240.0);
        /// How fast it is thrown up.
        lift: Value = 190, unit(Unit::PixelsPerSecond), limits(0.0, 10000.0), good(80.0, 300.0);
        /// The share of its speed that it keeps as it hits something.
        bounce: f64 = 0.3, limits(0.0, 0.9), good(0.1, 0.5);
        /// How far it falls over. By default 90 if it is tall, and 180 if it is flat.
        rotation_deg: Option<f64>, unit(Unit::Degrees), limits(0.0, 1080.0);
        /// The colour that dims it, so that nobody takes it for alive. The alpha is how much.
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

impl Kind for Corpse {
    type Mixer = Replicas;
    const ABOUT: About = About::new(Channel::World, Role::Remains)
        .lasting(600.0, Ease::Linear)
        .staged();

    fn start(&self, start: &mut Start<'_>, replicas: &mut Self::Mixer) {
        let Some(stand_in) = StandIn::new(start, self.hide_s, self.only_if_gone) else {
            return;
        };
        let unit = start.unit();
        let thrown = Thrown {
            stand_in,
            form: Form::Corpse(
                self.rotation_deg.map(|it| it.to_radians() as f32),
                start.values.color(&self.color),
            ),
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
            ..Facts::default()
        }
    }
}
