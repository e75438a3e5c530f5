//! A streak behind something that moves.

use glam::Vec3;
use oomph_format::{Unit, choice, declare};

use crate::channel::world::stroke::{Section, Stroke};
use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::Running;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::math::ease::Ease;
use crate::space::{Camera, valid_point};
use crate::value::bindable::Bindable;
use crate::value::number::Value;

const SAMPLES: usize = 24;
/// A fast blade turns far in one frame, so the way between two samples is rounded in this many steps.
const STEPS: usize = 3;
/// The share of a blade, from its hilt, that leaves nothing.
const HILT: f32 = 0.3;
/// A move of more views than this in one frame is a jump to another place.
const JUMP: f32 = 0.75;

choice! {
    /// What leaves a ribbon.
    #[non_exhaustive]
    pub enum RibbonShape {
        /// The middle of the target, as for a bullet.
        Line = "line",
        /// The long side of the target's picture, as for a sword that turns about its hilt.
        Blade = "blade",
    }
}

declare! {
    /// Draws a streak behind the target as it moves.
    pub struct Ribbon {
        /// Its colour. Its core is nearly white.
        color: Bindable<Color> = "#59c8ff";
        /// What leaves it.
        shape: RibbonShape = "line";
        /// How wide a line is at its head.
        width: Value = 8, unit(Unit::Pixels), limits(0.0, 1000.0), good(3.0, 16.0);
        /// How long each part of it lasts.
        life_s: Value = 0.18, unit(Unit::Seconds), limits(0.01, 10.0), good(0.1, 0.4);
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    age_s: f64,
    ends: [Vec3; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct RunningRibbon {
    stroke: Stroke,
    width: Level,
    life_s: f64,
    /// The first `count` are in use, newest first.
    samples: [Sample; SAMPLES],
    count: usize,
    /// Where it was fired, for a game that says no more until the next step.
    first: Vec3,
}

impl Kind for Ribbon {
    type Mixer = Pool<RunningRibbon>;
    const ABOUT: About = About::new(Channel::Target, Role::Trail).lasting(0.5, Ease::Linear);

    fn start(&self, start: &mut Start<'_>, ribbons: &mut Self::Mixer) {
        let Some(body) = start.required_target() else {
            return;
        };
        let has_edge = self.shape == RibbonShape::Blade;
        let ribbon = RunningRibbon {
            stroke: Stroke {
                space: body.space,
                color: start.values.color(&self.color),
                unit: start.unit(),
                has_edge,
            },
            width: start.level(&self.width),
            life_s: start.number(&self.life_s),
            samples: [Sample::default(); _],
            count: 0,
            first: body.position.into(),
        };
        start.last(start.span.duration() + ribbon.life_s);
        start.ramp(0.0, ribbon.life_s);
        ribbons.add(start.running(ribbon));
    }
}

impl RunningRibbon {
    fn note(&mut self, new: Sample, jump: f32) {
        let [newest, before, ..] = self.samples;
        if self.count > 0 && newest.ends[1].distance(new.ends[1]) > jump {
            self.count = 0;
        }
        // At a high frame rate the newest is moved along, until it is far enough from the one before.
        if self.count < 2 || newest.age_s - before.age_s >= self.life_s / (SAMPLES - 2) as f64 {
            self.samples.rotate_right(1);
            self.count = SAMPLES.min(self.count + 1);
        }
        self.samples[0] = new;
    }

    /// The sample at a place between two, on a curve through them all.
    fn between(&self, step: usize) -> Sample {
        let (at, t) = (step / STEPS, (step % STEPS) as f32 / STEPS as f32);
        let [a, b, c, d] = [at.saturating_sub(1), at, at + 1, at + 2]
            .map(|at| self.samples[at.min(self.count - 1)]);
        let curve = |end: usize| {
            let [a, b, c, d] = [a, b, c, d].map(|it| it.ends[end]);
            b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        };
        Sample {
            age_s: b.age_s + (c.age_s - b.age_s) * f64::from(t),
            ends: [0, 1].map(curve),
        }
    }
}

pub(super) fn show(
    Running { origin, span, what }: &mut Running<RunningRibbon>,
    tick: &mut Tick<'_>,
    frame: &mut Frame,
) {
    let (camera, age_s) = (
        Camera::of(what.stroke.space, tick.cameras),
        span.age(&tick.now),
    );
    if let Some(target) = origin.target.filter(|it| !tick.is_leaving(*it)) {
        let position = tick.positions.watch(target).unwrap_or(what.first);
        let given = tick
            .surroundings
            .ends(target)
            .and_then(|[hilt, tip]| Some([valid_point(hilt)?, valid_point(tip)?]));
        let ends = given.unwrap_or([position; 2]);
        what.note(
            Sample { age_s, ends },
            JUMP * camera.size_at(camera.depth_of(position).max(10.0)).x,
        );
    }
    let half_width = what.width.now(origin, tick) as f32 * what.stroke.unit / 2.0;
    let (left, last) = (
        span.envelope(&tick.now).clamp(0.0, 1.0),
        STEPS * what.count.saturating_sub(1),
    );
    let middle = |step: usize| what.between(step).ends.into_iter().sum::<Vec3>() / 2.0;
    let mut sections = smallvec::SmallVec::<[Section; 128]>::new();
    for step in (0..=last).take_while(|_| last > 0) {
        let Sample {
            age_s: then_s,
            ends: [hilt, tip],
        } = what.between(step);
        let strength = ((1.0 - (age_s - then_s) / what.life_s).max(0.0) * left) as f32;
        let (inner, outer) = if what.stroke.has_edge && hilt != tip {
            (hilt.lerp(tip, HILT), tip)
        } else {
            let along = middle(step.saturating_sub(1)) - middle(last.min(step + 1));
            let facing = if camera.space.is_3d() {
                camera.forward.into()
            } else {
                Vec3::Z
            };
            let aside = along.cross(facing).normalize_or_zero() * half_width * strength.sqrt();
            (middle(step) - aside, middle(step) + aside)
        };
        sections.push(Section {
            inner,
            outer,
            strength,
        });
        if strength == 0.0 {
            break;
        }
    }
    what.stroke.draw(&mut sections, tick, frame);
}
