//! A push of the view, on a spring.

use glam::Vec3;
use oomph_format::{Unit, declare};

use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::Running;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::math::ease::Ease;
use crate::math::ring_down;
use crate::space::Camera;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;

/// Kicks add up, but only to this many times the strongest.
const MOST_STACKED: f32 = 1.5;

declare! {
    /// Knocks the view one way, and lets it spring back.
    pub struct CameraKick {
        /// How far. A negative one goes against the direction, as recoil does.
        distance: Value = 5, unit(Unit::Pixels), limits(-1000.0, 1000.0), good(-12.0, 12.0);
        /// Which way. If the payload has no `direction`, it points from the payload's `source` to the target. With
        /// no `source` either, it points down.
        direction: Bindable<Vector> = "@signal.direction";
        /// How many times it swings past its rest.
        swings: u32 = 1, limits(0.0, 20.0), good(0.0, 3.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Kick {
    direction: Vec3,
    distance: Level,
    /// What a pixel measured where it was fired.
    unit: f32,
    at: Option<Vec3>,
    swings: f64,
}

impl Kick {
    fn push(&self, distance: f64) -> Vec3 {
        self.direction * (distance as f32 * self.unit)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Kicks {
    pub felt: Pool<Kick>,
    /// Those that a stronger copy stands in for. They only keep their events running.
    pub lesser: Pool<()>,
}

impl Kind for CameraKick {
    type Mixer = Kicks;
    const ABOUT: About = About::new(Channel::Camera, Role::Other)
        .lasting(0.25, Ease::Linear)
        .good(0.1, 0.5)
        .staged();

    fn start(&self, start: &mut Start<'_>, kicks: &mut Self::Mixer) {
        let direction = start
            .direction(&self.direction)
            .unwrap_or(-start.space.up());
        let distance = start.level(&self.distance);
        let mut kick = start.running(Kick {
            direction,
            distance,
            unit: start.unit(),
            at: start.point().filter(|_| start.space.is_3d()),
            swings: self.swings.into(),
        });
        let strength = |kick: &Running<Kick>| {
            f64::from(kick.what.push(kick.what.distance.at_start).length())
                * kick.origin.reach.nearest(start.cameras)
        };
        let mut newest_first = kicks.felt.iter_mut().rev();
        let Some(copy) = newest_first.find(|other| !start.held && start.is_copy(other)) else {
            return kicks.felt.add(kick);
        };
        if strength(copy) < strength(&kick) {
            std::mem::swap(copy, &mut kick);
        }
        let (origin, span, what) = (kick.origin, kick.span, ());
        kicks.lesser.add(Running { origin, span, what });
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("kick {} px", [Word::Amount(&self.distance)])
    }
}

pub(super) fn mix(kicks: &Pool<Kick>, camera: &Camera, tick: &Tick<'_>) -> Vec3 {
    let (mut sum, mut strongest) = (Vec3::ZERO, 0.0_f32);
    for it in kicks.iter().filter(|it| !tick.is_suspended(it.span.clock)) {
        // A button in 2D can kick a camera in 3D.
        let unit = tick.library.settings.view_unit(camera, it.what.at) / it.what.unit;
        let push = it.what.push(it.what.distance.now(&it.origin, tick))
            * unit
            * it.origin.reach.share(camera) as f32;
        sum +=
            push * ring_down(it.span.ease.at(it.span.progress(&tick.now)), it.what.swings) as f32;
        strongest = strongest.max(push.length());
    }
    sum.clamp_length_max(strongest * MOST_STACKED)
}
