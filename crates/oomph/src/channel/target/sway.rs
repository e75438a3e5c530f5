//! A weapon in the hand, which trails behind the view.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec3, Mat3, Vec3};
use oomph_format::{Unit, declare};

use crate::effect::about::{About, Channel, Role};
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::Running;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::look::{Look, View};
use crate::math::ease::Ease;
use crate::math::spring::Spring;
use crate::space::{Camera, Space};
use crate::value::number::Value;

const BREATH_S: f64 = 3.6;
const RAMP_S: f64 = 0.25;

declare! {
    /// Makes a weapon trail behind the view as that turns, nod with the steps, and breathe. Hold it on
    /// the weapon. In 2D it only breathes.
    pub struct Sway {
        /// How far it trails in a fast turn.
        distance: f64 = 0.03, unit(Unit::Metres), limits(-10.0, 10.0), good(0.01, 0.06);
        /// How far its muzzle trails then.
        angle_deg: f64 = 5, unit(Unit::Degrees), limits(-45.0, 45.0), good(2.0, 8.0);
        /// The turn that counts as fast.
        full_turn_deg: f64 = 200, unit(Unit::DegreesPerSecond), limits(1.0, 1e4);
        /// How much extra the weapon moves when the view bobs or dips.
        bob: f64 = 0.3, unit(Unit::Factor), limits(-2.0, 2.0), good(0.1, 0.5);
        /// How far it rises and falls at rest.
        breath: f64 = 0.003, unit(Unit::Metres), limits(0.0, 10.0), good(0.0, 0.01);
        /// Scales the whole effect: 0 is none, and 1 is as written.
        amount: Value = 1, limits(0.0, 10.0), good(0.0, 1.0);
        /// How fast it swings.
        frequency_hz: f64 = 3, unit(Unit::Hertz), limits(0.1, 60.0), good(1.5, 6.0);
        /// How soon it comes to rest. At 1 it never overshoots.
        damping: f64 = 0.65, limits(0.02, 10.0), good(0.4, 1.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningSway {
    space: Space,
    distance: f64,
    radians: f64,
    full_turn: f64,
    bob: f64,
    breath: f64,
    amount: Level,
    spring: Spring,
    /// Where the camera looked, and when.
    forward: Vec3,
    seen_s: f64,
    /// The sprung share of a fast turn to the right and up, each with its own speed.
    turn: [(f64, f64); 2],
}

impl Kind for Sway {
    type Mixer = Pool<RunningSway>;
    const ABOUT: About = About::new(Channel::Target, Role::Other).lasting(2.0, Ease::InOutSine);

    fn start(&self, start: &mut Start<'_>, sways: &mut Self::Mixer) {
        start.ramp(RAMP_S, RAMP_S);
        let sway = RunningSway {
            space: start.space,
            distance: self.distance,
            radians: self.angle_deg.to_radians(),
            full_turn: self.full_turn_deg.to_radians(),
            bob: self.bob,
            breath: self.breath * start.library.settings.metre(start.space),
            amount: start.level(&self.amount),
            spring: Spring::new(self.frequency_hz, self.damping),
            forward: start.camera().forward.into(),
            seen_s: start.now[start.span.clock],
            turn: [(0.0, 0.0); 2],
        };
        start.on_target(sways, sway);
    }
}

pub(super) fn apply(
    it: &mut Running<RunningSway>,
    tick: &Tick<'_>,
    views: &[View],
    look: &mut Look,
) {
    let (sway, now_s) = (&mut it.what, tick.now[it.span.clock]);
    let camera = Camera::of(sway.space, tick.cameras);
    let [right, up] = camera.axes().map(Vec3::as_dvec3);
    let dt = now_s - sway.seen_s;
    if dt > 0.0 {
        let turned = (Vec3::from(camera.forward) - sway.forward).as_dvec3() / dt / sway.full_turn;
        let goal = DVec2::new(turned.dot(right), turned.dot(up)).clamp_length_max(1.0);
        for (turn, goal) in sway.turn.iter_mut().zip(goal.to_array()) {
            *turn = sway.spring.advance(turn.0, turn.1, goal, dt);
        }
        (sway.forward, sway.seen_s) = (camera.forward.into(), now_s);
    }
    let share =
        sway.amount.now(&it.origin, tick) * it.span.envelope(&tick.now) * tick.comfort.motion();
    let [across, rising] = sway.turn.map(|turn| turn.0 * share);
    let breath = libm::sin(TAU * it.span.age(&tick.now) / BREATH_S) * sway.breath * share;
    let view = views.iter().find(|view| view.camera == camera.id);
    let bob = view.map_or(DVec3::ZERO, |view| Vec3::from(view.shift).as_dvec3()) * sway.bob * share;
    let offset = up * breath + bob - (right * across + up * rising) * sway.distance;
    look.offset = (Vec3::from(look.offset) + offset.as_vec3()).into();
    if across != 0.0 || rising != 0.0 {
        let turn = DMat3::from_axis_angle(up, across * sway.radians)
            * DMat3::from_axis_angle(right, -rising * sway.radians);
        let slant = look
            .slant
            .map_or(Mat3::IDENTITY, |it| Mat3::from_cols_array_2d(&it));
        look.slant = Some((turn * slant.as_dmat3()).as_mat3().to_cols_array_2d());
    }
}
