//! What rolls, types and flies on a HUD. A label has one of each at a time, and the newest wins.

pub(crate) mod count;
pub(crate) mod fly;
pub(crate) mod reveal;

use crate::capacities::Capacities;
use crate::channel::sound::mixer::Sound;
use crate::effect::pool::Pool;
use crate::effect::span::Tie;
use crate::effect::tick::Tick;
use crate::frame::Frame;

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub counts: count::Counts,
    pub reveals: Pool<reveal::Typing>,
    pub coins: Pool<fly::Coin>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            counts: count::Counts::new(capacities.effects),
            reveals: Pool::new(capacities.effects, Tie::Target),
            coins: Pool::new(capacities.effects, Tie::Event),
        }
    }

    pub fn mix(&mut self, sound: &mut Sound, tick: &mut Tick<'_>, frame: &mut Frame) {
        self.counts.mix(sound, tick, frame);
        for it in self.reveals.tend(tick) {
            reveal::show(it, sound, tick, frame);
        }
        fly::mix(self.coins.tend(tick), tick, frame);
    }
}
