//! Flashes of light.

use oomph_format::{Unit, declare};

use crate::channel::Channels;
use crate::math::ease::Ease;
use crate::model::{About, Anchor, Bindable, Value, Vector};
use crate::player::start::Start;
use crate::rules::effect::{Channel, Kind};
use crate::{Color, frame};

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

impl Kind for LightFlash {
    const ABOUT: About = About::new(Channel::World)
        .lasting(0.12, Ease::OutQuad)
        .good(0.04, 0.6);

    fn start(&self, start: &mut Start<'_>, channels: &mut Channels) {
        let spot = start.spot(&self.position, Anchor::Center, self.offset);
        let light = frame::Light {
            id: channels.world.next_id(),
            space: spot.space,
            position: spot.point.into(),
            color: start.dice.color(&self.color),
            energy: start.number(&self.energy) as f32,
            radius: start.length(&self.radius),
        };
        channels.world.lights.add(start.running((light, spot)));
    }
}
