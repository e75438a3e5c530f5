//! What appears in the level, side by side, up to capacity.

mod decal;
mod light;
mod popup;
mod spawn;

pub use self::decal::Decal;
pub use self::light::LightFlash;
pub use self::popup::Popup;
pub use self::spawn::Spawn;
use crate::player::capacities::Capacity;
use crate::player::running::{Pool, Tie};
use crate::player::tick::{Spot, Tick};
use crate::{Capacities, Frame, Id, frame};

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    popups: Pool<popup::Rising>,
    /// The popups placed so far in this step.
    boxes: Vec<popup::Seen>,
    decals: Pool<frame::Decal>,
    lights: Pool<(frame::Light, Spot)>,
    spawns: Pool<(frame::Spawn, Spot)>,
    made: Id,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            popups: Pool::new(capacities.popups, Tie::Event),
            boxes: Vec::new(),
            decals: Pool::new(capacities.decals, Tie::Loose),
            lights: Pool::new(capacities.lights, Tie::Event),
            spawns: Pool::new(capacities.scenes, Tie::Event),
            made: 0,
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

    fn next_id(&mut self) -> Id {
        self.made += 1;
        self.made
    }

    pub fn clear(&mut self) {
        self.decals.clear();
    }

    pub fn cancel(&mut self, is_cancelled: impl Fn(u32) -> bool) {
        self.decals
            .retain(|it| !is_cancelled(it.origin.handle.tag()));
    }

    pub fn number_after(&mut self, abandoned: &Self) {
        self.made = self.made.max(abandoned.made);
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
            let color = it.what.color.faded(it.span.envelope(&tick.now).min(1.0));
            frame.decals.push(frame::Decal {
                color,
                ..it.what.clone()
            });
        }
        for it in self.lights.tend(tick) {
            let (light, spot) = &mut it.what;
            let level = it.span.decay(&tick.now).max(0.0) * tick.comfort.get(crate::Slider::Flash);
            let position = spot.follow(tick.whereabouts).into();
            frame.lights.push(frame::Light {
                position,
                energy: light.energy * level as f32,
                ..*light
            });
        }
        for it in self.spawns.tend(tick) {
            let (spawn, spot) = &mut it.what;
            frame.spawns.push(frame::Spawn {
                position: spot.follow(tick.whereabouts).into(),
                ..spawn.clone()
            });
        }
    }
}
