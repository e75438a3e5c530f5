//! Gamepad rumble. The strongest on each motor wins.

use oomph_format::declare;

use crate::capacities::Capacities;
use crate::comfort::Slider;
use crate::effect::about;
use crate::effect::about::{About, Role};
use crate::effect::facts::{Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::Tie;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame;
use crate::frame::Frame;
use crate::math::ease::Ease;
use crate::value::number::Value;

declare! {
    /// Rumbles gamepads, and dies away.
    pub struct Rumble {
        /// The heavy, low motor: thuds and blasts.
        low: Value = 0.5, limits(0.0, 1.0);
        /// The light, high motor: taps and buzzes.
        high: Value = 0.3, limits(0.0, 1.0);
        /// Which gamepad, from 0. Without it, all of them.
        pad: Option<Value>, limits(0.0, 15.0);
    }
}

#[derive(Clone, Debug)]
struct Motors {
    low: Level,
    high: Level,
    nearness: f64,
    pad: Option<u32>,
}

impl Kind for Rumble {
    type Mixer = Channel;
    const ABOUT: About = About::new(about::Channel::Pad, Role::Rumble)
        .lasting(0.2, Ease::InQuad)
        .good(0.05, 0.8);

    fn start(&self, start: &mut Start<'_>, rumble: &mut Self::Mixer) {
        let motors = Motors {
            low: start.level(&self.low),
            high: start.level(&self.high),
            nearness: start.nearness(),
            pad: start.values.maybe(&self.pad).map(|pad| pad as u32),
        };
        rumble.running.add(start.running(motors));
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of(
            "rumble {}/{}",
            [Word::Amount(&self.low), Word::Amount(&self.high)],
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    running: Pool<Motors>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            running: Pool::new(capacities.effects, Tie::Event),
        }
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        let running = self.running.tend(tick);
        for pad in running.iter().map(|it| it.what.pad) {
            if frame.rumble.iter().all(|motors| motors.pad != pad) {
                frame.rumble.push(frame::Rumble {
                    pad,
                    low: 0.0,
                    high: 0.0,
                });
            }
        }
        for it in running
            .iter()
            .filter(|it| !tick.is_suspended(it.span.clock))
        {
            let level = (it.span.decay(&tick.now).clamp(0.0, 1.0)
                * tick.comfort.get(Slider::Rumble)) as f32;
            let [low, high] = [&it.what.low, &it.what.high]
                .map(|motor| (motor.now(&it.origin, tick) * it.what.nearness) as f32);
            for motors in frame
                .rumble
                .iter_mut()
                .filter(|motors| it.what.pad.is_none_or(|pad| motors.pad == Some(pad)))
            {
                motors.low = motors.low.max(low * level);
                motors.high = motors.high.max(high * level);
            }
        }
        frame.rumble.retain(|motors| motors.low + motors.high > 0.0);
    }
}
