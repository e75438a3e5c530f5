//! Squashing, punching and vibrating a target.

use std::f64::consts::TAU;

use glam::Vec3;
use oomph_format::{Unit, choice, declare};

use crate::channel::target::stack::Deformation;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::Facts;
use crate::effect::kind::Kind;
use crate::effect::level::{Level, Octaves};
use crate::effect::meter::Meter;
use crate::effect::span::{Accepts, Origin, Span};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::library::Library;
use crate::math::ease::Ease;
use crate::math::ring_down;
use crate::value::bindable::{Bindable, Vector};
use crate::value::inputs::Inputs;
use crate::value::number::Value;

const LANDING_HEIGHT: f64 = 0.75;
const PUNCH_SCALE: f64 = 1.25;
const VIBRATE_S: f64 = 0.1;

choice! {
    /// The point that a target is squashed about.
    #[non_exhaustive]
    pub enum Pivot {
        /// The middle of what it draws.
        Center = "center",
        /// The bottom of what it draws, so that it stays on the ground.
        Feet = "feet",
    }
}

declare! {
/// Squashes or stretches the target, and eases it back. Give only `height` or `width`, and the other changes to
/// keep the volume.
pub struct Squash {
    /// Its height. 0.75 unless this or `width` is given.
    height: Option<Value>, unit(Unit::Factor), limits(0.1, 10.0), good(0.7, 1.3);
    /// Its width.
    width: Option<Value>, unit(Unit::Factor), limits(0.1, 10.0), good(0.7, 1.4);
    /// The point that stays put.
    pivot: Pivot = "center";
    /// How long it stays at its peak before it eases back.
    peak_frames: f64 = 3, unit(Unit::Frames), limits(0.0, 600.0), good(2.0, 4.0);
}

/// Knocks the target's position, rotation or scale, and lets it spring back. With none of them given,
/// it scales by 1.25.
pub struct Punch {
    /// How far it is moved. A negative one goes against the direction, as recoil does.
    distance: Option<Value>, unit(Unit::Pixels), limits(-1000.0, 1000.0), good(-10.0, 10.0);
    /// Which way it is moved. With none in the payload, from its `source` to the target, or else up.
    direction: Bindable<Vector> = "@signal.direction";
    /// How far it is turned, clockwise.
    rotation_deg: Option<Value>, unit(Unit::Degrees), limits(-360.0, 360.0), good(-25.0, 25.0);
    /// How much it is scaled.
    scale: Option<Value>, unit(Unit::Factor), limits(0.1, 10.0), good(0.8, 1.5);
    /// How many times it swings past its rest.
    swings: u32 = 2, limits(0.0, 20.0), good(1.0, 4.0);
}

/// Shivers the target sideways. Without a length, it lasts for its rule's hit-pause, or else 0.1 s.
pub struct Vibrate {
    /// How far to each side.
    distance: Value = 2, unit(Unit::Pixels), limits(0.0, 1000.0), good(1.0, 2.0);
    /// How often it goes there and back.
    frequency_hz: Value = 24, unit(Unit::Hertz), limits(0.1, 120.0), good(15.0, 30.0);
}

}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Squash {
        height: Option<Octaves>,
        width: Option<Octaves>,
        is_3d: bool,
        feet: bool,
        peak_s: f64,
    },
    Punch {
        scale: Octaves,
        distance: Level,
        turn: Level,
        direction: Vec3,
        unit: f32,
        swings: u8,
        whole_pixels: bool,
    },
    Vibrate {
        distance: Level,
        hertz: Level,
        /// How many times it has gone there and back, if `hertz` is live.
        cycles: Meter,
        sideways: [f32; 2],
        unit: f32,
        whole_pixels: bool,
    },
}

fn whole_pixels(start: &Start<'_>) -> bool {
    start.pixel.is_some() && !start.space.is_3d()
}

impl Kind for Squash {
    type Mixer = dyn Accepts<Change>;
    const ABOUT: About = About::new(Channel::Target, Role::Squash)
        .lasting(0.22, Ease::OutBack)
        .good(0.1, 0.4);

    fn start(&self, start: &mut Start<'_>, looks: &mut Self::Mixer) {
        let [height, width] = [&self.height, &self.width].map(|axis| start.maybe_level(axis));
        let height = height.or(width.is_none().then(|| LANDING_HEIGHT.into()));
        let change = Change::Squash {
            height: height.map(Octaves::of),
            width: width.map(Octaves::of),
            is_3d: start.space.is_3d(),
            feet: self.pivot == Pivot::Feet,
            peak_s: (self.peak_frames / 60.0).min(start.span.duration() / 2.0),
        };
        start.on_target(looks, change);
    }

    fn facts(&self) -> Facts<'_> {
        Facts::ignoring_scale()
    }
}

impl Kind for Punch {
    type Mixer = dyn Accepts<Change>;
    const ABOUT: About = About::new(Channel::Target, Role::Squash)
        .lasting(0.3, Ease::Linear)
        .good(0.1, 0.6);

    fn start(&self, start: &mut Start<'_>, looks: &mut Self::Mixer) {
        let plain = self.distance.is_none() && self.rotation_deg.is_none();
        let usual = if plain { PUNCH_SCALE } else { 1.0 };
        let change = Change::Punch {
            scale: Octaves::of(start.maybe_level(&self.scale).unwrap_or(usual.into())),
            distance: start.maybe_level(&self.distance).unwrap_or(0.0.into()),
            direction: start.direction(&self.direction).unwrap_or(start.space.up()),
            turn: start.maybe_level(&self.rotation_deg).unwrap_or(0.0.into()),
            unit: start.unit(),
            swings: self.swings as u8,
            whole_pixels: whole_pixels(start),
        };
        start.on_target(looks, change);
    }
}

impl Kind for Vibrate {
    type Mixer = dyn Accepts<Change>;
    const ABOUT: About = About::new(Channel::Target, Role::Jitter).good(0.05, 0.5);

    fn start(&self, start: &mut Start<'_>, looks: &mut Self::Mixer) {
        if start.length_s.is_none() {
            start.last(if start.pause_s > 0.0 {
                start.pause_s
            } else {
                VIBRATE_S
            });
        }
        let sideways = Vec3::from(start.camera().forward)
            .cross(Vec3::Y)
            .normalize_or(Vec3::X);
        let change = Change::Vibrate {
            distance: start.level(&self.distance),
            hertz: start.level(&self.frequency_hz),
            cycles: Meter::default(),
            sideways: [sideways.x, sideways.z],
            unit: start.unit(),
            whole_pixels: whole_pixels(start),
        };
        start.on_target(looks, change);
    }

    fn own_length_s(&self, _: Library<'_>, _: Inputs<'_>) -> Option<f64> {
        Some(VIBRATE_S)
    }
}

impl Change {
    pub(super) fn apply(
        &mut self,
        origin: &Origin,
        span: &Span,
        tick: &Tick<'_>,
        sum: &mut Deformation,
    ) {
        let age = span.age(&tick.now);
        match self {
            Self::Squash {
                height,
                width,
                is_3d,
                feet,
                peak_s,
            } => {
                let [height, width] =
                    [height, width].map(|it| Some(it.as_ref()?.now(origin, tick)));
                let (sides, depth) = if *is_3d { (2.0, 1.0) } else { (1.0, 0.0) };
                let height = height.or(width.map(|width| -width * sides)).unwrap_or(0.0);
                let width = width.unwrap_or(-height / sides);
                let octaves = glam::DVec3::new(width, height, width * depth).as_vec3();
                let level = 1.0 - span.ease.at((age - *peak_s) / (span.duration() - *peak_s));
                sum.octaves.add(octaves, level);
                let weight = octaves.y.abs() * level.abs() as f32;
                sum.about_feet.0 += if *feet { weight } else { 0.0 };
                sum.about_feet.1 += weight;
            }
            Self::Punch {
                scale,
                distance,
                turn,
                direction,
                unit,
                swings,
                whole_pixels,
            } => {
                let (octaves, turn) = (
                    scale.now(origin, tick) as f32,
                    turn.now(origin, tick) as f32,
                );
                let offset = *direction * (distance.now(origin, tick) as f32 * *unit);
                let level = ring_down(span.ease.at(span.progress(&tick.now)), (*swings).into());
                sum.octaves.add(Vec3::splat(octaves), level);
                sum.about_feet.1 += (octaves * level as f32).abs();
                let motion = sum.motion.get_or_insert_default();
                motion.offset.add(offset, level);
                motion.turn.add(Vec3::Z * turn, level);
                motion.whole_pixels |= *whole_pixels;
            }
            Self::Vibrate {
                distance,
                hertz,
                cycles,
                sideways: [x, z],
                unit,
                whole_pixels,
            } => {
                let offset = Vec3::new(*x, 0.0, *z) * (distance.now(origin, tick) as f32 * *unit);
                let angle = match hertz.is_live() {
                    true => TAU * cycles.sum(age, |ago_s| hertz.ago(ago_s, origin, tick)),
                    false => TAU * hertz.at_start * age,
                };
                let fading = 1.0 - 0.5 * span.progress(&tick.now);
                let level = libm::cos(angle) * fading * tick.comfort.motion();
                let motion = sum.motion.get_or_insert_default();
                motion.offset.add(offset, level);
                motion.whole_pixels |= *whole_pixels;
            }
        }
    }
}
