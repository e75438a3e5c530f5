//! Flashes of light.

use glam::Vec2;
use oomph_format::{Unit, declare};

use crate::color::Color;
use crate::comfort::Slider;
use crate::effect::about::{About, Channel, Role};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::span::Running;
use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::frame;
use crate::math::ease::Ease;
use crate::space::Id;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;

/// About how much a light of energy 1 brightens what is near it.
const BRIGHTENING: f64 = 0.4;

declare! {
    /// Lights up the surroundings, and dies away. It follows its target.
    pub struct LightFlash {
        /// Its colour.
        color: Bindable<Color> = "#ffc978";
        /// How bright it is at first: 1 is an ordinary lamp.
        energy: Value = 1.2, unit(Unit::Factor), limits(0.0, 16.0), good(0.5, 3.0);
        /// How far it reaches.
        radius: Value = 80, unit(Unit::Pixels), limits(0.0, 10000.0), good(40.0, 200.0);
        /// Where it is.
        position: Bindable<Vector> = "@signal.position";
        /// A shift from there.
        offset: [f64; 2] = [0, 0], unit(Unit::Pixels), limits(-10000.0, 10000.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningLight {
    id: Id,
    spot: Spot,
    color: Color,
    energy: Level,
    radius: Level,
    unit: f32,
    /// What the flash limiter leaves of it.
    share: f64,
}

impl Kind for LightFlash {
    type Mixer = Pool<RunningLight>;
    const ABOUT: About = About::new(Channel::World, Role::Other)
        .lasting(0.12, Ease::OutQuad)
        .good(0.04, 0.6);

    fn start(&self, start: &mut Start<'_>, lights: &mut Self::Mixer) {
        let mut light = RunningLight {
            spot: start.spot(&self.position, Anchor::Center, self.offset),
            id: start.next_id(),
            color: start.values.color(&self.color),
            energy: start.level(&self.energy),
            radius: start.level(&self.radius),
            unit: start.unit(),
            share: 1.0,
        };
        // The square in which it has more than a third of its strength.
        let lit = Vec2::splat(light.radius.at_start as f32 * light.unit);
        light.share = start.flash_share(BRIGHTENING * light.energy.at_start, light.spot.point, lit);
        lights.add(start.running(light));
    }
}

pub(super) fn show(
    Running { origin, span, what }: &mut Running<RunningLight>,
    tick: &mut Tick<'_>,
) -> frame::Light {
    let level = span.decay(&tick.now).max(0.0) * what.share * tick.comfort.get(Slider::Flash);
    frame::Light {
        id: what.id,
        space: what.spot.space,
        position: what.spot.follow(tick.positions).into(),
        color: what.color,
        energy: what.energy.now(origin, tick) as f32 * level as f32,
        radius: what.radius.now(origin, tick) as f32 * what.unit,
    }
}
