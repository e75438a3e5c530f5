//! What appears in the level, side by side, up to capacity.

pub(crate) mod decal;
pub(crate) mod light;
pub(crate) mod popup;
pub(crate) mod spawn;

use crate::capacities::{Capacities, Capacity};
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::span::Tie;
use crate::effect::tick::Tick;
use crate::frame;
use crate::frame::Frame;

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub popups: Pool<popup::RunningPopup>,
    /// The popups placed so far in this step.
    boxes: Vec<popup::PopupBox>,
    pub decals: Pool<(frame::Decal, Level, f32)>,
    pub lights: Pool<light::RunningLight>,
    pub spawns: Pool<(frame::Spawn, Spot)>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            popups: Pool::new(capacities.popups, Tie::Event),
            boxes: Vec::new(),
            decals: Pool::new(capacities.decals, Tie::Loose),
            lights: Pool::new(capacities.lights, Tie::Event),
            spawns: Pool::new(capacities.scenes, Tie::Event),
        }
    }

    /// Those of popups, decals, lights and spawns.
    pub fn capacities(&mut self) -> [&mut Capacity; 4] {
        [
            &mut self.popups.capacity,
            &mut self.decals.capacity,
            &mut self.lights.capacity,
            &mut self.spawns.capacity,
        ]
    }

    pub fn clear(&mut self) {
        self.decals.clear();
    }

    pub fn cancel(&mut self, is_cancelled: impl Fn(u32) -> bool) {
        self.decals
            .retain(|it| !is_cancelled(it.origin.handle.tag()));
    }

    pub fn is_idle(&self) -> bool {
        self.decals.is_empty()
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        popup::mix(
            self.popups.tend(tick),
            tick,
            &mut self.boxes,
            &mut frame.popups,
        );
        for it in self.decals.tend(tick) {
            let (decal, size, unit) = &it.what;
            frame.decals.push(frame::Decal {
                color: decal.color.faded(it.span.envelope(&tick.now).min(1.0)),
                size: size.now(&it.origin, tick) as f32 * unit,
                ..decal.clone()
            });
        }
        for it in self.lights.tend(tick) {
            frame.lights.push(light::show(it, tick));
        }
        for it in self.spawns.tend(tick) {
            let (spawn, spot) = &mut it.what;
            frame.spawns.push(frame::Spawn {
                position: spot.follow(tick.positions).into(),
                ..spawn.clone()
            });
        }
    }
}
