//! A push of the view, on a spring.

use glam::Vec3;
use oomph_format::{Unit, declare};

use crate::Camera;
use crate::channel::Channels;
use crate::math::ease::Ease;
use crate::math::spring;
use crate::model::{About, Bindable, Value, Vector};
use crate::player::running::{Pool, Running};
use crate::player::start::Start;
use crate::player::tick::Tick;
use crate::rules::effect::{Channel, Kind};

/// Kicks add up, but only to this many times the strongest.
const MOST_STACKED: f32 = 1.5;

declare! {
    /// Knocks the view one way, and lets it spring back.
    pub struct CameraKick {
        /// How far. A negative one goes against the direction, as recoil does.
        distance: Value = 5, unit(Unit::Pixels), limits(-1000.0, 1000.0), good(-12.0, 12.0);
        /// Which way. With none in the payload, from its `source` to the target, or else down.
        direction: Bindable<Vector> = "@signal.direction";
        /// How many times it swings past its rest.
        swings: u32 = 1, limits(0.0, 20.0), good(0.0, 3.0);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Kick {
    push: Vec3,
    /// What a pixel measured where it was fired.
    unit: f32,
    swings: f64,
}

impl Kind for CameraKick {
    const ABOUT: About = About::new(Channel::Camera)
        .lasting(0.25, Ease::Linear)
        .good(0.1, 0.5)
        .staged();

    fn start(&self, start: &mut Start<'_>, channels: &mut Channels) {
        let direction = start
            .direction(&self.direction)
            .unwrap_or(-start.space.up());
        let push = direction * start.length(&self.distance);
        let mut kick = start.running(Kick {
            push,
            unit: start.unit(),
            swings: self.swings.into(),
        });
        let strength = |kick: &Running<Kick>| {
            f64::from(kick.what.push.length()) * kick.origin.reach.nearest(start.cameras)
        };
        let kicks = &mut channels.camera.kicks;
        let mut newest_first = kicks.iter_mut().rev();
        let Some(copy) = newest_first.find(|other| !start.held && start.is_copy(other)) else {
            return kicks.add(kick);
        };
        if strength(copy) < strength(&kick) {
            std::mem::swap(copy, &mut kick);
        }
        let (origin, span, what) = (kick.origin, kick.span, ());
        channels
            .camera
            .lesser_kicks
            .add(Running { origin, span, what });
    }
}

pub(super) fn mix(kicks: &Pool<Kick>, camera: &Camera, tick: &Tick<'_>) -> Vec3 {
    let (mut sum, mut strongest) = (Vec3::ZERO, 0.0_f32);
    for it in kicks.iter().filter(|it| !tick.is_suspended(it.span.clock)) {
        // A button in 2D can kick a camera in 3D.
        let unit = tick.book.settings.unit(camera.space) / it.what.unit;
        let push = it.what.push * unit * it.origin.reach.share(camera) as f32;
        sum += push * spring(it.span.ease.at(it.span.progress(&tick.now)), it.what.swings) as f32;
        strongest = strongest.max(push.length());
    }
    sum.clamp_length_max(strongest * MOST_STACKED)
}
