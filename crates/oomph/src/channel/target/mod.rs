//! What changes one target's look. The strongest flash shows; deformations combine, within a cap.

mod color;
mod deform;
mod trail;

use glam::Vec3;
use rustc_hash::FxHashMap;

pub use self::color::{Blink, HitFlash, Tint};
pub(crate) use self::deform::VIBRATE_S;
pub use self::deform::{Pivot, Punch, Resize, Squash, Vibrate};
pub use self::trail::Trail;
use crate::frame::Look;
use crate::player::capacities::Capacity;
use crate::player::running::{Pool, Tie};
use crate::player::start::Start;
use crate::player::tick::Tick;
use crate::{Capacities, Frame, Id};

/// Deformations stack up to this many times the strongest among them.
const MOST_STACKED: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
enum Change {
    Color(color::Change),
    Deform(deform::Change),
}

/// A sum that is capped by its largest part.
#[derive(Clone, Copy, Debug, Default)]
struct Stack {
    sum: Vec3,
    largest: Vec3,
}

impl Stack {
    fn add(&mut self, peak: Vec3, level: f64) {
        self.sum += peak * level as f32;
        self.largest = self.largest.max(peak.abs());
    }

    fn total(&self) -> Vec3 {
        let cap = self.largest * MOST_STACKED;
        self.sum.clamp(-cap, cap)
    }
}

/// One target's deformations so far.
#[derive(Clone, Copy, Debug, Default)]
struct Deformation {
    /// Scales are summed in octaves, which keeps volume at every step of the way back.
    octaves: Stack,
    offset: Stack,
    turn: Stack,
    /// How much of the scaling is about the feet, and how much there is in all.
    about_feet: (f32, f32),
    whole_pixels: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    changes: Pool<Change>,
    trails: trail::Trails,
    /// The targets that wait to grow, and their sizes until then. It is filled before each mix.
    pub waiting_sizes: Vec<(Id, f32)>,
    positions: FxHashMap<Id, usize>,
    deformations: Vec<Deformation>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            changes: Pool::new(capacities.effects, Tie::Target),
            trails: trail::Trails::new(capacities),
            waiting_sizes: Vec::new(),
            positions: FxHashMap::default(),
            deformations: Vec::new(),
        }
    }

    fn add(&mut self, start: &mut Start<'_>, change: Change) {
        if start.required_target().is_some() {
            self.changes.add(start.running(change));
        }
    }

    pub fn after_image_capacity(&mut self) -> &mut Capacity {
        &mut self.trails.ghosts.capacity
    }

    pub fn number_after(&mut self, abandoned: &Self) {
        self.trails.made = self.trails.made.max(abandoned.trails.made);
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        self.trails.mix(tick, frame);
        self.positions.clear();
        self.deformations.clear();
        let mut index_of = |target, looks: &mut Vec<Look>, sums: &mut Vec<Deformation>| {
            *self.positions.entry(target).or_insert_with(|| {
                looks.push(Look::at_rest(target));
                sums.push(Deformation::default());
                looks.len() - 1
            })
        };
        for (target, size) in self.waiting_sizes.drain(..) {
            let index = index_of(target, &mut frame.looks, &mut self.deformations);
            let look = &mut frame.looks[index];
            look.scale = [size.min(look.scale[0]); 3];
        }
        for it in self.changes.tend(tick) {
            let Some(target) = it.origin.target else {
                continue;
            };
            let index = index_of(target, &mut frame.looks, &mut self.deformations);
            let look = &mut frame.looks[index];
            match it.what {
                Change::Color(change) => change.apply(&it.span, tick, look),
                Change::Deform(change) => {
                    change.apply(&it.span, tick, look, &mut self.deformations[index])
                }
            }
        }
        for (look, deformation) in frame.looks.iter_mut().zip(&self.deformations) {
            let octaves = deformation.octaves.total();
            if octaves != Vec3::ZERO {
                look.scale = (Vec3::from(look.scale) * octaves.map(libm::exp2f)).into();
            }
            let offset = deformation.offset.total();
            look.offset = if deformation.whole_pixels {
                offset.round()
            } else {
                offset
            }
            .into();
            look.rotation_deg = deformation.turn.total().z;
            let (feet, all) = deformation.about_feet;
            look.pivot = if all > 0.0 { feet / all } else { 0.0 };
        }
    }
}
