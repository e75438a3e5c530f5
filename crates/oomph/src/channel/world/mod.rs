//! What appears in the level, side by side, up to capacity.

pub(crate) mod decal;
pub(crate) mod flipbook;
mod letters;
pub(crate) mod light;
pub(crate) mod popup;
pub(crate) mod ribbon;
pub(crate) mod slash;
pub(crate) mod spawn;
mod stacking;
mod stroke;

use crate::capacities::{Capacities, Capacity};

use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::span::Tie;
use crate::effect::tick::Tick;
use crate::frame;
use crate::frame::Frame;

/// Of ribbons, and of slashes. Each is a few hundred triangles.
const MOST_STROKES: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub popups: Pool<popup::RunningPopup>,
    stacking: stacking::Stacking,
    pub decals: Pool<decal::RunningDecal>,
    pub ribbons: Pool<ribbon::RunningRibbon>,
    pub slashes: Pool<slash::RunningSlash>,
    pub flipbooks: Pool<flipbook::RunningFlipbook>,
    pub lights: Pool<light::RunningLight>,
    pub spawns: Pool<(frame::Spawn, Spot)>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            popups: Pool::new(capacities.popups, Tie::Event),
            stacking: stacking::Stacking::default(),
            decals: Pool::new(capacities.decals, Tie::Loose),
            ribbons: Pool::new(capacities.effects.min(MOST_STROKES), Tie::Event),
            slashes: Pool::new(capacities.effects.min(MOST_STROKES), Tie::Event),
            flipbooks: Pool::new(capacities.effects, Tie::Event),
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
            &mut self.stacking,
            &mut frame.popups,
        );
        if tick.pixel.is_some() {
            let mut popups = std::mem::take(&mut frame.popups);
            (popups.iter_mut()).for_each(|it| letters::write(it, tick, frame));
            frame.popups = popups;
        }
        for it in self.decals.tend(tick) {
            frame.decals.push(decal::show(it, tick));
        }
        for it in self.ribbons.tend(tick) {
            ribbon::show(it, tick, frame);
        }
        for it in self.slashes.tend(tick) {
            slash::show(it, tick, frame);
        }
        for it in self.flipbooks.tend(tick) {
            flipbook::show(it, tick, frame);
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
