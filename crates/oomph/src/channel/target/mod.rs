//! What changes one target's look. The strongest flash shows; deformations combine, within a cap.

pub(crate) mod color;
pub(crate) mod deform;
pub(crate) mod entrance;
mod index;
pub(crate) mod spring;
mod stack;
pub(crate) mod sway;
pub(crate) mod tilt;
pub(crate) mod trail;

use glam::Vec3;

use crate::capacities::{Capacities, Capacity};
use crate::channel::replica::running::Replicas;
use crate::channel::target::index::{Hint, LookIndex};
use crate::effect::kind::Before;
use crate::effect::pool::Pool;
use crate::effect::span::Tie;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::user::DrawnOn;

#[derive(Clone, Debug)]
enum Change {
    Color(color::Change),
    Deform(deform::Change),
}

#[derive(Clone, Debug)]
pub(crate) struct RunningChange(Change, Hint);

impl From<color::Change> for RunningChange {
    fn from(change: color::Change) -> Self {
        Self(Change::Color(change), Hint::default())
    }
}

impl From<deform::Change> for RunningChange {
    fn from(change: deform::Change) -> Self {
        Self(Change::Deform(change), Hint::default())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub changes: Pool<RunningChange>,
    pub springs: spring::TargetSprings,
    pub trails: trail::Trails,
    pub entrances: entrance::Entrances,
    pub replicas: Replicas,
    pub tilts: Pool<tilt::RunningTilt>,
    pub sways: Pool<sway::RunningSway>,
    index: LookIndex,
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
            index: LookIndex::default(),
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
        let (index, looks) = (&mut self.index, &mut frame.looks);
        index.begin_step();
        self.entrances
            .mix(tick, looks, |target, looks| index.add(target, looks));
        let tilted = self.tilts.tend(tick).iter().map(|it| it.origin.target);
        let swayed = self.sways.tend(tick).iter().map(|it| it.origin.target);
        for target in tilted.chain(swayed).flatten() {
            index.add(target, looks);
        }
        let shaders = frame
            .user_effects
            .iter()
            .filter(|it| it.shader.is_some() && it.on == DrawnOn::Target);
        for target in shaders.filter_map(|it| it.target) {
            let at = index.add(target, looks);
            looks[at].has_shader = true;
        }
        self.changes.tend_each(tick, |it, tick| {
            let (Some(target), RunningChange(change, hint)) = (it.origin.target, &mut it.what)
            else {
                return;
            };
            let at = index.add_hinted(target, hint, looks);
            match change {
                Change::Color(change) => change.apply(&it.origin, &it.span, tick, &mut looks[at]),
                Change::Deform(_) if tick.keeps_menus_still(it.span.clock) => {}
                Change::Deform(change) => {
                    change.apply(&it.origin, &it.span, tick, &mut index.deformations[at])
                }
            }
        });
        let sprung = self.springs.mix(tick);
        for it in sprung {
            let at = index.add(it.target, looks);
            let (feet, all) = &mut index.deformations[at].about_feet;
            (*feet, *all) = (*feet + it.about_feet.0, *all + it.about_feet.1);
        }
        // A crowd that was hit together asks for the same powers.
        let mut powers = (Vec3::ZERO, Vec3::ONE);
        for (look, deformation) in looks.iter_mut().zip(&index.deformations) {
            let octaves = deformation.octaves.total();
            if octaves != Vec3::ZERO {
                if octaves != powers.0 {
                    powers = (octaves, octaves.map(libm::exp2f));
                }
                look.scale = (Vec3::from(look.scale) * powers.1).into();
            }
            if let Some(motion) = &deformation.motion {
                let offset = motion.offset.total() + Vec3::from(look.offset);
                look.offset = match motion.whole_pixels {
                    true => snapped(offset).into(),
                    false => offset.into(),
                };
                look.rotation_deg = motion.turn.total().z;
            }
            let (feet, all) = deformation.about_feet;
            if feet > 0.0 {
                look.pivot = feet / all;
            }
        }
        // Springs are outside the cap, which would make their speed jump.
        for it in sprung {
            let at = index.add(it.target, looks);
            let look = &mut looks[at];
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
            if let Some(at) = it.origin.target.and_then(|target| index.get(target)) {
                tilt::apply(it, tick, &mut looks[at]);
            }
        }
        for it in self.sways.iter_mut() {
            if let Some(at) = it.origin.target.and_then(|target| index.get(target)) {
                sway::apply(it, tick, &frame.views, &mut looks[at]);
            }
        }
        self.replicas.mix(tick, frame, |target| index.get(target));
    }
}
