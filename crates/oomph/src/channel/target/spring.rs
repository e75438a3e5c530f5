//! Springs on a target: to a pose, and with its own velocity.

use std::f64::consts::LN_2;

use glam::{DMat3, DVec3};
use oomph_format::{Unit, declare};

use crate::channel::target::deform::Pivot;
use crate::effect::about::{About, Channel, Role};
use crate::effect::kind::Kind;
use crate::effect::level::Octaves;
use crate::effect::span::{Running, Tie};
use crate::effect::springs::{Moves, Pull, Puller, Size, Slot, Springs};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::effect::velocity::Velocities;
use crate::library::Library;
use crate::math::spring::Spring;
use crate::space::{Id, Point};
use crate::value::bindable::{Bindable, Vector};
use crate::value::inputs::Inputs;
use crate::value::number::Value;

const USUAL_SCALE: f64 = 1.2;

declare! {
    /// Pulls the target's picture to a pose on a spring, and lets it spring home. If it is held or has a length, it
    /// stays in that pose until it ends. Otherwise it is one bump that just reaches the pose. With no pose given,
    /// it scales by 1.2.
    pub struct TargetSpring {
        /// Its size.
        scale: Option<Value>, unit(Unit::Factor), limits(0.1, 10.0), good(0.8, 1.4);
        /// Its height. Its width goes the other way, keeping the volume.
        height: Option<Value>, unit(Unit::Factor), limits(0.1, 10.0), good(0.7, 1.3);
        /// How far it is moved: `[x, y]` in pixels, or `[x, y, z]` in metres.
        offset: Option<Bindable<Vector>>;
        /// How far it is turned, clockwise.
        rotation_deg: Option<Value>, unit(Unit::Degrees), limits(-360.0, 360.0), good(-25.0, 25.0);
        /// How far its top leans the way that it moves, at `full_speed`. A negative one trails behind.
        lean_deg: Option<Value>, unit(Unit::Degrees), limits(-90.0, 90.0), good(-20.0, 20.0);
        /// Its length along the way that it moves, at `full_speed`. It keeps its volume.
        stretch: Option<Value>, unit(Unit::Factor), limits(0.25, 4.0), good(1.0, 1.5);
        /// The speed from which it leans and stretches in full.
        full_speed: f64 = 240, unit(Unit::PixelsPerSecond), limits(1.0, 1e5), good(80.0, 800.0);
        /// Scales the whole effect: 0 is none, and 1 is as written.
        amount: Value = 1, limits(-10.0, 10.0), good(0.0, 1.0);
        /// The point that it is scaled and leans about.
        pivot: Pivot = "center";
        /// How fast it swings.
        frequency_hz: f64 = 4, unit(Unit::Hertz), limits(0.1, 60.0), good(1.5, 8.0);
        /// How soon it comes to rest. At 1 it never overshoots.
        damping: f64 = 0.4, limits(0.02, 10.0), good(0.2, 1.0);
    }
}

impl Kind for TargetSpring {
    type Mixer = TargetSprings;
    const ABOUT: About = About::new(Channel::Target, Role::Other);

    fn start(&self, start: &mut Start<'_>, mixer: &mut Self::Mixer) {
        let Some(target) = start.required_target() else {
            return;
        };
        let (spring, amount) = (
            Spring::new(self.frequency_hz, self.damping),
            start.level(&self.amount),
        );
        let puller = Puller::new(spring, amount, target.id, self.pivot == Pivot::Feet, start);
        let is_3d = start.space.is_3d();
        let (sides, depth) = if is_3d { (2.0, 1.0) } else { (1.0, 0.0) };
        // What follows the velocity is scaled by this, to a share of full speed.
        let speed = DVec3::splat(1.0 / (self.full_speed * f64::from(start.unit())));
        let [scale, height, turn, lean, stretch] = [
            &self.scale,
            &self.height,
            &self.rotation_deg,
            &self.lean_deg,
            &self.stretch,
        ];
        let is_plain = [scale, height, turn, lean, stretch]
            .iter()
            .all(|it| it.is_none());
        let stretch = start.maybe_level(stretch);
        for (moves, level, along) in [
            (Moves::Scale, start.maybe_level(scale), DVec3::ONE),
            (
                Moves::Height,
                start.maybe_level(height),
                DVec3::new(-1.0, sides, -depth) / sides,
            ),
            (Moves::Turn, start.maybe_level(turn), DVec3::Z),
            (Moves::Lean, start.maybe_level(lean), speed),
            (Moves::Stretch, stretch.clone(), speed),
            (Moves::Shear, stretch, speed),
        ] {
            let Some(level) = level else { continue };
            let size = match moves {
                Moves::Turn | Moves::Lean => Size::Plain(level),
                _ => Size::Factor(Octaves::of(level)),
            };
            if moves.follows_velocity() {
                mixer.velocities.watch(target, &start.now);
            }
            mixer.springs.add(&puller, moves, along, size, start);
        }
        match &self.offset {
            Some(offset) => {
                let along = start.shift(offset).as_dvec3();
                mixer.springs.add(
                    &puller,
                    Moves::Offset,
                    along,
                    Size::Plain(1.0.into()),
                    start,
                );
            }
            None if is_plain => {
                let size = Size::Factor(Octaves::of(USUAL_SCALE.into()));
                mixer
                    .springs
                    .add(&puller, Moves::Scale, DVec3::ONE, size, start);
            }
            None => {}
        }
    }

    fn own_length_s(&self, _: Library<'_>, _: Inputs<'_>) -> Option<f64> {
        Some(1.0 / self.frequency_hz)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TargetSprings {
    springs: Springs,
    velocities: Velocities,
    sums: Vec<Sprung>,
}

impl TargetSprings {
    pub fn new(capacity: usize) -> Self {
        Self {
            springs: Springs::new(capacity, Tie::Target),
            velocities: Velocities::default(),
            sums: Vec::new(),
        }
    }

    /// Adds up each target's springs.
    pub(super) fn mix(&mut self, tick: &mut Tick<'_>) -> &[Sprung] {
        self.sums.clear();
        let slots = self.springs.tend(tick).iter().map(|it| it.what.slot);
        let moving = slots.filter(|it| it.moves.follows_velocity());
        self.velocities.measure(moving.map(|it| it.owner), tick);
        let along = |it: &Running<Pull>, _, ago_s| {
            let Pull {
                slot, along, space, ..
            } = it.what;
            Some(match slot.moves.follows_velocity() {
                true => of_velocity(
                    slot.moves,
                    self.velocities.at(slot.owner, ago_s) * along,
                    space.is_3d(),
                ),
                false => along,
            })
        };
        self.springs.mix(1, tick, along, |it, _, position| {
            let slot = it.what.slot;
            // One target's slots come in a row.
            if self.sums.last().is_none_or(|sum| sum.target != slot.owner) {
                self.sums.push(Sprung {
                    target: slot.owner,
                    is_3d: it.what.space.is_3d(),
                    ..Sprung::default()
                });
            }
            if let Some(sum) = self
                .sums
                .last_mut()
                .filter(|_| !tick.keeps_menus_still(it.span.clock))
            {
                sum.add(slot, position);
            }
        });
        &self.sums
    }
}

/// What springs add to one target.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sprung {
    pub target: Id,
    pub is_3d: bool,
    pub octaves: DVec3,
    pub offset: DVec3,
    pub turn: DVec3,
    /// How much of its scaling and slant is about the feet, and how much there is in all.
    pub about_feet: (f32, f32),
    lean_deg: DVec3,
    stretch: DVec3,
    shear: DVec3,
}

/// The goal that a velocity gives, as a share of full speed.
///
/// A stretch is sprung as the six numbers of its matrix. So it turns smoothly with the velocity, and
/// overshoots into a squash when the target stops.
fn of_velocity(moves: Moves, velocity: DVec3, is_3d: bool) -> DVec3 {
    let depth = f64::from(is_3d);
    let way = velocity.clamp_length_max(1.0);
    let across = 1.0 / (1.0 + depth);
    match moves {
        // The axis to turn about. In 2D, y points down.
        Moves::Lean => DVec3::new(way.z, 0.0, if is_3d { -way.x } else { way.x }),
        Moves::Stretch => {
            let thinning = across * way.length_squared();
            (1.0 + across) * way * way - DVec3::new(1.0, 1.0, depth) * thinning
        }
        _ => (1.0 + across) * DVec3::new(way.x * way.y, way.x * way.z, way.y * way.z),
    }
}

impl Sprung {
    fn add(&mut self, slot: Slot, position: DVec3) {
        let (total, weight) = match slot.moves {
            Moves::Scale | Moves::Height => (&mut self.octaves, position.y.abs()),
            Moves::Offset => (&mut self.offset, 0.0),
            Moves::Turn => (&mut self.turn, 0.0),
            Moves::Lean => (&mut self.lean_deg, position.length().to_radians()),
            Moves::Stretch => (&mut self.stretch, position.length()),
            Moves::Shear => (&mut self.shear, position.length()),
        };
        *total += position;
        self.about_feet.0 += if slot.about_feet { weight as f32 } else { 0.0 };
        self.about_feet.1 += weight as f32;
    }

    /// The target's axes once it is stretched, and then leans.
    pub fn slant(&self) -> Option<[Point; 3]> {
        let Self {
            lean_deg,
            stretch,
            shear,
            ..
        } = *self;
        if [lean_deg, stretch, shear] == [DVec3::ZERO; 3] {
            return None;
        }
        let octaves = DMat3::from_cols_array_2d(&[
            [stretch.x, shear.x, shear.y],
            [shear.x, stretch.y, shear.z],
            [shear.y, shear.z, stretch.z],
        ]);
        // Two to the power of that matrix: a sixteenth of it by its series, and then squared four times.
        let part = octaves * (LN_2 / 16.0);
        let root = DMat3::IDENTITY + part + part * part * 0.5;
        let stretched = (0..4).fold(root, |it, _| it * it);
        let lean = DMat3::from_rotation_z(lean_deg.z.to_radians())
            * DMat3::from_rotation_x(lean_deg.x.to_radians());
        Some((lean * stretched).as_mat3().to_cols_array_2d())
    }
}
