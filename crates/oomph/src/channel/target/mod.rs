//! What changes one target's look. The strongest flash shows; deformations combine, within a cap.

pub(crate) mod color;
pub(crate) mod deform;
pub(crate) mod entrance;
pub(crate) mod spring;
mod stack;
pub(crate) mod sway;
pub(crate) mod tilt;
pub(crate) mod trail;

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::capacities::{Capacities, Capacity};
use crate::channel::replica::running::Replicas;
use crate::channel::target::stack::Deformation;
use crate::effect::kind::Before;
use crate::effect::pool::Pool;
use crate::effect::span::Tie;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::look::Look;
use crate::frame::user::DrawnOn;
use crate::space::Id;

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Color(color::Change),
    Deform(deform::Change),
}

impl From<color::Change> for Change {
    fn from(change: color::Change) -> Self {
        Self::Color(change)
    }
}

impl From<deform::Change> for Change {
    fn from(change: deform::Change) -> Self {
        Self::Deform(change)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub changes: Pool<Change>,
    pub springs: spring::TargetSprings,
    pub trails: trail::Trails,
    pub entrances: entrance::Entrances,
    pub replicas: Replicas,
    pub tilts: Pool<tilt::RunningTilt>,
    pub sways: Pool<sway::RunningSway>,
    positions: FxHashMap<Id, usize>,
    deformations: Vec<Deformation>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            changes: Pool::new(capacities.effects, Tie::Target),
            springs: spring::TargetSprings::new(capacities.effects),
            trails: trail::Trails::new(capacities),
            entrances: entrance::Entrances::new(capacities.effects),
            replicas: Replicas::new(capacities),
            tilts: Pool::new(capacities.effects, Tie::Target),
            sways: Pool::new(capacities.effects, Tie::Target),
            positions: FxHashMap::default(),
            deformations: Vec::new(),
        }
    }

    /// Those of after-images and of shards.
    pub fn capacities(&mut self) -> [&mut Capacity; 2] {
        [
            &mut self.trails.ghosts.capacity,
            &mut self.replicas.capacity,
        ]
    }

    pub fn number_after(&mut self, abandoned: &Self) {
        self.trails.made = self.trails.made.max(abandoned.trails.made);
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        self.trails.mix(tick, frame);
        let pixel = tick.pixel;
        let snapped = |offset: Vec3| pixel.map_or(offset, |pixel| (offset / pixel).round() * pixel);
        let to_be_replaced = self
            .entrances
            .waiting
            .extract_if(.., |it| matches!(it.1, Before::Whole));
        self.replicas.wait_for(to_be_replaced.map(|it| it.0));
        self.positions.clear();
        self.deformations.clear();
        let mut index_of = |target, looks: &mut Vec<Look>, sums: &mut Vec<Deformation>| {
            // The effects of one hit are neighbours.
            if looks.last().is_some_and(|it| it.target == target) {
                return looks.len() - 1;
            }
            *self.positions.entry(target).or_insert_with(|| {
                looks.push(Look::at_rest(target));
                sums.push(Deformation::default());
                looks.len() - 1
            })
        };
        self.entrances.mix(tick, &mut frame.looks, |target, looks| {
            index_of(target, looks, &mut self.deformations)
        });
        let tilted = self.tilts.tend(tick).iter().map(|it| it.origin.target);
        let swayed = self.sways.tend(tick).iter().map(|it| it.origin.target);
        for target in tilted.chain(swayed).flatten() {
            index_of(target, &mut frame.looks, &mut self.deformations);
        }
        let shaders = frame
            .user_effects
            .iter()
            .filter(|it| it.shader.is_some() && it.on == DrawnOn::Target);
        for target in shaders.filter_map(|it| it.target) {
            let index = index_of(target, &mut frame.looks, &mut self.deformations);
            frame.looks[index].has_shader = true;
        }
        for it in self.changes.tend(tick) {
            let Some(target) = it.origin.target else {
                continue;
            };
            let index = index_of(target, &mut frame.looks, &mut self.deformations);
            let look = &mut frame.looks[index];
            match &mut it.what {
                Change::Color(change) => change.apply(&it.origin, &it.span, tick, look),
                Change::Deform(_) if tick.keeps_menus_still(it.span.clock) => {}
                Change::Deform(change) => {
                    change.apply(&it.origin, &it.span, tick, &mut self.deformations[index])
                }
            }
        }
        let sprung = self.springs.mix(tick);
        for it in sprung {
            let index = index_of(it.target, &mut frame.looks, &mut self.deformations);
            let (feet, all) = &mut self.deformations[index].about_feet;
            (*feet, *all) = (*feet + it.about_feet.0, *all + it.about_feet.1);
        }
        // A crowd that was hit together asks for the same powers.
        let mut powers = (Vec3::ZERO, Vec3::ONE);
        for (look, deformation) in frame.looks.iter_mut().zip(&self.deformations) {
            let octaves = deformation.octaves.total();
            if octaves != Vec3::ZERO {
                if octaves != powers.0 {
                    powers = (octaves, octaves.map(libm::exp2f));
                }
                look.scale = (Vec3::from(look.scale) * powers.1).into();
            }
            let offset = deformation.offset.total() + Vec3::from(look.offset);
            look.offset = if deformation.whole_pixels {
                snapped(offset)
            } else {
                offset
            }
            .into();
            look.rotation_deg = deformation.turn.total().z;
            let (feet, all) = deformation.about_feet;
            look.pivot = if all > 0.0 { feet / all } else { 0.0 };
        }
        // Springs are outside the cap, which would make their speed jump.
        for it in sprung {
            let look = &mut frame.looks[self.positions[&it.target]];
            let mut offset = it.offset.as_vec3();
            if !it.is_3d {
                offset = snapped(offset);
            }
            look.scale = (Vec3::from(look.scale) * it.octaves.map(libm::exp2).as_vec3()).into();
            look.offset = (Vec3::from(look.offset) + offset).into();
            look.rotation_deg += it.turn.z as f32;
            look.slant = it.slant();
        }
        for it in self.tilts.iter_mut() {
            if let Some(index) = it
                .origin
                .target
                .and_then(|target| self.positions.get(&target))
            {
                tilt::apply(it, tick, &mut frame.looks[*index]);
            }
        }
        for it in self.sways.iter_mut() {
            if let Some(index) = it
                .origin
                .target
                .and_then(|target| self.positions.get(&target))
            {
                sway::apply(it, tick, &frame.views, &mut frame.looks[*index]);
            }
        }
        self.replicas
            .mix(tick, frame, |target| self.positions.get(&target).copied());
    }
}
