//! A gun's recoil: shots that climb by a pattern, and the way back.

use glam::{DVec2, Vec2};
use oomph_format::{Unit, declare};

use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Span};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::command::Command;
use crate::math::ease::Ease;
use crate::math::{INSTANT, signed};
use crate::value::number::Value;

/// A 2D view cannot turn, so it moves.
const PIXELS_PER_DEGREE: f32 = 4.0;

declare! {
    /// Throws the view up as a gun does, and brings it back. If another shot comes before the view is back, it
    /// climbs on from there. It changes only the picture, unless `aim` is on.
    pub struct CameraRecoil {
        /// How far each shot throws the view.
        angle_deg: Value = 1.2, unit(Unit::Degrees), limits(-45.0, 45.0), good(0.3, 4.0);
        /// Which way each shot of a burst does that: right and up, as multiples of `angle_deg`. The last one repeats.
        pattern: Vec<[f64; 2]> = [[0, 1]], limits(-100.0, 100.0);
        /// How far to either side a shot may stray from that, at random.
        spread_deg: f64 = 0.2, unit(Unit::Degrees), limits(0.0, 45.0), good(0.0, 1.0);
        /// The furthest that a burst takes the view.
        most_deg: f64 = 10, unit(Unit::Degrees), limits(0.0, 90.0), good(3.0, 20.0);
        /// How long the throw takes, within its length.
        in_s: f64 = 0.04, unit(Unit::Seconds), limits(0.0, 60.0), good(0.02, 0.08);
        /// How long the way back takes, within its length.
        out_s: f64 = 0.3, unit(Unit::Seconds), limits(0.0, 60.0), good(0.15, 0.6);
        /// Whether it is handed to the game's aim, in place of moving the picture.
        aim: bool = false;
        /// With `aim`, the share of the way that it comes back. The player pulls down the rest.
        recovery: f64 = 1, unit(Unit::Factor), limits(0.0, 1.0);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recoil {
    /// In degrees to the right and up: where the shot found the view, and where it throws it.
    from: DVec2,
    to: DVec2,
    /// Its place in the burst.
    shot: usize,
    recovery: f64,
    /// How much of it the game's aim has been given, if that is where it goes.
    given: Option<DVec2>,
    /// A later shot has taken it over.
    is_spent: bool,
}

impl Recoil {
    /// What is left of the throw at a moment, and how much of the throw has happened.
    fn shares(&self, span: &Span, time_s: f64) -> (f64, f64) {
        let back = if time_s >= span.end - INSTANT {
            1.0
        } else {
            (1.0 - (span.end - time_s) / span.out_s).max(0.0)
        };
        let thrown = ((time_s - span.start) / span.in_s.max(INSTANT)).clamp(0.0, 1.0);
        let thrown = if span.in_s > 0.0 {
            Ease::OutQuad.at(thrown)
        } else {
            1.0
        };
        (1.0 - span.ease.at(back) * self.recovery, thrown)
    }

    fn at(&self, span: &Span, time_s: f64) -> DVec2 {
        let (left, thrown) = self.shares(span, time_s);
        self.from.lerp(self.to, thrown) * left
    }
}

impl Kind for CameraRecoil {
    type Mixer = Pool<Recoil>;
    const ABOUT: About = About::new(Channel::Camera, Role::Other)
        .lasting(0.4, Ease::InOutSine)
        .good(0.2, 0.8);

    fn start(&self, start: &mut Start<'_>, recoils: &mut Self::Mixer) {
        start.ramp(self.in_s, self.out_s);
        let mut recoil = Recoil {
            from: DVec2::ZERO,
            to: DVec2::ZERO,
            shot: 0,
            recovery: if self.aim { self.recovery } else { 1.0 },
            given: self.aim.then_some(DVec2::ZERO),
            is_spent: false,
        };
        let (origin, now_s) = (start.origin, start.span.start);
        let is_same_burst = |it: &&mut Running<Recoil>| {
            !it.what.is_spent
                && it.span.end > now_s
                && (it.origin.effect, it.origin.target) == (origin.effect, origin.target)
        };
        if let Some(Running {
            span, what: last, ..
        }) = recoils.iter_mut().rev().find(is_same_burst)
        {
            (recoil.from, recoil.to) = (last.at(span, now_s), last.to * last.shares(span, now_s).0);
            (recoil.shot, last.is_spent) = (last.shot + 1, true);
            recoil.given = recoil.given.map(|none| last.given.unwrap_or(none));
        }
        let way = self
            .pattern
            .get(recoil.shot)
            .or(self.pattern.last())
            .map_or(DVec2::Y, |it| (*it).into());
        let stray = DVec2::X * f64::from(signed(&mut start.values.rng)) * self.spread_deg;
        let to = recoil.to + way * start.number(&self.angle_deg) + stray;
        recoil.to = to.clamp_length_max(self.most_deg);
        recoils.add(start.running(recoil));
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("recoil {}°", [Word::Amount(&self.angle_deg)])
    }
}

pub(super) fn mix(
    recoils: &mut Pool<Recoil>,
    comfort: f64,
    tick: &mut Tick<'_>,
    frame: &mut Frame,
) {
    // Before those that are over are dropped, so that the aim gets the last of the way back.
    for Running { origin, span, what } in recoils.iter_mut().filter(|it| !it.what.is_spent) {
        let now = what.at(span, tick.now[span.clock]);
        let turn = what
            .given
            .as_mut()
            .map_or(DVec2::ZERO, |given| now - std::mem::replace(given, now));
        if turn != DVec2::ZERO && !tick.comfort.reduced_motion {
            frame.commands.push(Command::Recoil {
                target: origin.target,
                turn_deg: turn.as_vec2().into(),
            });
        }
    }
    for it in recoils
        .tend(tick)
        .iter()
        .filter(|it| !it.what.is_spent && it.what.given.is_none())
    {
        let now = it.what.at(&it.span, tick.now[it.span.clock]) * comfort;
        for (view, camera) in frame.views.iter_mut().zip(tick.cameras) {
            let turn = (now * it.origin.reach.share(camera)).as_vec2();
            if camera.space.is_3d() {
                view.rotation_deg[0] += turn.y;
                view.rotation_deg[1] -= turn.x;
            } else {
                let unit = PIXELS_PER_DEGREE * tick.library.settings.view_unit(camera, None);
                view.offset = (Vec2::from(view.offset) + turn.with_y(-turn.y) * unit).into();
            }
        }
    }
}
