//! A card that tips towards the pointer. The newest wins.

use glam::Vec2;
use oomph_format::{Unit, declare};

use crate::comfort::Slider;
use crate::effect::about::{About, Channel, Role};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::Running;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::look::{self, Look};
use crate::math::ease::Ease;
use crate::space::Id;
use crate::value::number::Value;

/// Where the pointer is taken to be when there is none, as with a gamepad.
const USUAL_POINTER: Vec2 = Vec2::new(0.6, -0.5);
const FOLLOW_S: f64 = 0.05;

declare! {
    /// Tips the target as if the pointer pressed on it, with a shine under the pointer. For cards.
    pub struct Tilt {
        /// How far it tips with the pointer at its edge.
        angle_deg: Value = 16, unit(Unit::Degrees), limits(-45.0, 45.0), good(6.0, 25.0);
        /// How bright the shine is.
        shine: Value = 0.3, limits(0.0, 1.0), good(0.1, 0.5);
        /// How long it takes to come in.
        in_s: f64 = 0.1, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to fade out. This is part of `duration_s`, and not added to it.
        out_s: f64 = 0.2, unit(Unit::Seconds), limits(0.0, 60.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningTilt {
    angle_deg: Level,
    shine: Level,
    is_3d: bool,
    pointer: Option<Vec2>,
    shown: Vec2,
    shown_at_s: f64,
}

impl Kind for Tilt {
    type Mixer = Pool<RunningTilt>;
    const ABOUT: About = About::new(Channel::Target, Role::Other).lasting(0.6, Ease::OutQuad);

    fn start(&self, start: &mut Start<'_>, tilts: &mut Self::Mixer) {
        let (angle_deg, shine) = (start.level(&self.angle_deg), start.level(&self.shine));
        let is_3d = start.space.is_3d();
        start.ramp(self.in_s, self.out_s);
        start.on_target(
            tilts,
            RunningTilt {
                angle_deg,
                shine,
                is_3d,
                pointer: None,
                shown: USUAL_POINTER,
                shown_at_s: 0.0,
            },
        );
    }
}

pub(crate) fn aim(tilts: &mut Pool<RunningTilt>, mut locate: impl FnMut(Id) -> Option<[f32; 2]>) {
    for Running { origin, what, .. } in tilts.iter_mut() {
        let pointer = origin.target.and_then(&mut locate).map(Vec2::from);
        if let Some(pointer) = pointer
            .filter(|it| it.is_finite())
            .map(|it| it.clamp(-Vec2::ONE, Vec2::ONE))
            && what.pointer.replace(pointer).is_none()
        {
            what.shown = pointer;
        }
    }
}

pub(super) fn apply(
    Running { origin, span, what }: &mut Running<RunningTilt>,
    tick: &Tick<'_>,
    look: &mut Look,
) {
    let age = span.age(&tick.now);
    let left = libm::exp((std::mem::replace(&mut what.shown_at_s, age) - age) / FOLLOW_S);
    what.shown = what
        .pointer
        .unwrap_or(USUAL_POINTER)
        .lerp(what.shown, left as f32);
    let share = span.envelope(&tick.now).clamp(0.0, 1.0);
    look.tilt = Some(look::Tilt {
        pointer: what.shown.into(),
        angle_deg: (what.angle_deg.now(origin, tick) * share * tick.comfort.motion()) as f32,
        shine: (what.shine.now(origin, tick) * share * tick.comfort.get(Slider::Flash)) as f32,
    });
    if what.is_3d {
        *look = look.with_tilt_as_slant(true);
    }
}
