//! What a walk does to the view: a bob with each step, and a lean into a strafe.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3};
use oomph_format::{Name, Unit, declare};

use crate::effect::about::{About, Channel, Clock, Role};
use crate::effect::facts::Facts;
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Tie};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::effect::velocity::Velocities;
use crate::frame::look::View;
use crate::math::ease::Ease;
use crate::math::spring::Spring;
use crate::space::{Body, Camera, Space};
use crate::value::number::Value;

/// Slow enough that a body which moves in physics ticks gives an even pace on every frame.
const PACE_HZ: f64 = 3.0;
/// A bob grows with the speed up to this many times its size, and only quickens from there.
const LARGEST: f64 = 1.5;

declare! {
    /// Bobs the view with each step, and fires a signal as the foot comes down. With `hold` and a target, it
    /// follows the target's speed along the ground. Otherwise it bobs as if at `full_speed`.
    pub struct CameraBob {
        /// How far the view sinks at a step, at `full_speed`.
        height: f64 = 0.035, unit(Unit::Metres), limits(0.0, 10.0), good(0.01, 0.06);
        /// How far it swings to each side.
        width: f64 = 0.02, unit(Unit::Metres), limits(0.0, 10.0), good(0.0, 0.04);
        /// How far it rolls with that.
        roll_deg: f64 = 0.15, unit(Unit::Degrees), limits(-45.0, 45.0), good(0.0, 0.5);
        /// How far the target goes from one step to the next.
        stride: f64 = 2, unit(Unit::Metres), limits(0.1, 1000.0), good(1.0, 3.0);
        /// The speed of a run.
        full_speed: f64 = 5.5, unit(Unit::MetresPerSecond), limits(0.01, 1000.0);
        /// Scales the whole effect: 0 is none, and 1 is as written. The steps sound even at 0.
        amount: Value = 1, limits(0.0, 10.0), good(0.0, 1.0);
        /// The signal that each step fires at the target, with `speed` as a share of `full_speed`, and `foot`.
        signal: Name = "footstep";
    }

    /// Leans the view into a strafe. With `hold` and a target, it leans more the faster the target moves sideways.
    /// Otherwise it leans all the way.
    pub struct CameraRoll {
        /// How far it rolls, clockwise, for a target that goes right at `full_speed`.
        roll_deg: Value = 1.5, unit(Unit::Degrees), limits(-45.0, 45.0), good(0.5, 3.0);
        /// The speed of a strafe.
        full_speed: f64 = 5.5, unit(Unit::MetresPerSecond), limits(0.01, 1000.0);
        /// How long it takes to come on, within its length.
        in_s: f64 = 0.1, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to fade out. This is part of `duration_s`, and not added to it.
        out_s: f64 = 0.2, unit(Unit::Seconds), limits(0.0, 60.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Gait {
    space: Space,
    /// Whether it goes by its target's velocity.
    is_led: bool,
    full_speed: f64,
    size: Level,
    /// The sprung share of full speed with its own rate, and when that was.
    pace: (f64, f64),
    paced_s: f64,
    pub steps: Option<Steps>,
}

#[derive(Clone, Debug)]
pub(crate) struct Steps {
    swing: DVec2,
    roll_deg: f64,
    /// Steps a second at full speed.
    rate: f64,
    /// A foot is down at each whole number.
    count: f64,
    /// A foot has come down, and the player has yet to fire its signal: when, and which.
    pub due: Option<(f64, u64)>,
    pub signal: Name,
    pub target: Option<Body>,
    pub seed: u64,
}

impl Gait {
    pub fn pace(&self) -> f64 {
        self.pace.0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Gaits {
    pub running: Pool<Gait>,
    velocities: Velocities,
}

impl Kind for CameraBob {
    type Mixer = Gaits;
    const ABOUT: About = About::new(Channel::Camera, Role::Other).lasting(1.5, Ease::InOutSine);

    fn start(&self, start: &mut Start<'_>, gaits: &mut Self::Mixer) {
        let steps = Steps {
            swing: DVec2::new(self.width, self.height),
            roll_deg: self.roll_deg,
            rate: self.full_speed / self.stride,
            count: 0.5,
            due: None,
            signal: self.signal.clone(),
            target: start.target,
            seed: start.values.rng.u64(..),
        };
        start.ramp(0.1, 0.2);
        gaits.add(start, self.full_speed, &self.amount, Some(steps));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            fires: Some(&self.signal),
            ..Facts::default()
        }
    }
}

impl Kind for CameraRoll {
    type Mixer = Gaits;
    const ABOUT: About = About::new(Channel::Camera, Role::Other).lasting(0.6, Ease::InOutSine);

    fn start(&self, start: &mut Start<'_>, gaits: &mut Self::Mixer) {
        start.ramp(self.in_s, self.out_s);
        gaits.add(start, self.full_speed, &self.roll_deg, None);
    }
}

impl Gaits {
    pub fn new(capacity: usize) -> Self {
        Self {
            running: Pool::new(capacity, Tie::Event),
            velocities: Velocities::default(),
        }
    }

    fn add(&mut self, start: &mut Start<'_>, full_speed: f64, size: &Value, steps: Option<Steps>) {
        let leader = start.target.filter(|_| start.held);
        if let Some(leader) = leader {
            self.velocities.watch(leader, &start.now);
        }
        let gait = Gait {
            space: start.space,
            is_led: leader.is_some(),
            full_speed: full_speed * start.library.settings.metre(start.space),
            size: start.level(size),
            pace: (f64::from(leader.is_none()), 0.0),
            paced_s: if leader.is_some() {
                start.now[Clock::Game]
            } else {
                start.span.start
            },
            steps,
        };
        self.running.add(start.running(gait));
    }

    /// Adds the strongest bob and the strongest roll to each view.
    pub(super) fn mix(&mut self, comfort: f64, tick: &mut Tick<'_>, views: &mut [View]) {
        let led = self.running.tend(tick).iter().filter(|it| it.what.is_led);
        self.velocities
            .measure(led.filter_map(|it| it.origin.target), tick);
        for it in self.running.iter_mut() {
            walk(it, &self.velocities, tick);
        }
        for (view, camera) in views.iter_mut().zip(tick.cameras) {
            let share = |it: &Running<Gait>| {
                let size =
                    it.what.size.now(&it.origin, tick) * it.what.pace.0.clamp(-LARGEST, LARGEST);
                size * it.span.envelope(&tick.now) * it.origin.reach.share(camera) * comfort
            };
            for bobs in [true, false] {
                let all = self
                    .running
                    .iter()
                    .filter(|it| it.what.steps.is_some() == bobs);
                let strongest = all
                    .map(|it| (share(it), it))
                    .max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
                let Some((share, it)) = strongest else {
                    continue;
                };
                let (mut shift, mut roll_deg) = (DVec2::ZERO, share);
                if let Some(steps) = &it.what.steps {
                    let (side, sunk) = (
                        libm::cos(PI * steps.count),
                        (1.0 + libm::cos(TAU * steps.count)) / 2.0,
                    );
                    shift = steps.swing
                        * DVec2::new(side, -sunk)
                        * share
                        * tick.library.settings.metre(camera.space);
                    roll_deg = steps.roll_deg * side * share;
                }
                let shift = camera.axes()[0] * shift.x as f32 + camera.space.up() * shift.y as f32;
                if camera.space.is_3d() {
                    view.shift = (Vec3::from(view.shift) + shift).into();
                    view.rotation_deg[2] -= roll_deg as f32;
                } else {
                    view.offset = (glam::Vec2::from(view.offset) + shift.truncate()).into();
                    view.roll_deg += roll_deg as f32;
                }
            }
        }
    }
}

fn walk(it: &mut Running<Gait>, velocities: &Velocities, tick: &Tick<'_>) {
    let gait = &mut it.what;
    let now_s = tick.now[if gait.is_led {
        Clock::Game
    } else {
        it.span.clock
    }];
    let (dt, before) = (
        now_s - std::mem::replace(&mut gait.paced_s, now_s),
        gait.pace.0,
    );
    if let Some(target) = it.origin.target.filter(|_| gait.is_led) {
        let velocity = velocities.at(target, 0.0) / gait.full_speed;
        let level = if gait.space.is_3d() {
            DVec3::new(1.0, 0.0, 1.0)
        } else {
            DVec3::ONE
        };
        let goal = match gait.steps {
            Some(_) => (velocity * level).length(),
            None => velocity
                .dot(Camera::of(gait.space, tick.cameras).axes()[0].as_dvec3())
                .clamp(-1.0, 1.0),
        };
        gait.pace = Spring::new(PACE_HZ, 1.0).advance(gait.pace.0, gait.pace.1, goal, dt);
    }
    let Some(steps) = gait.steps.as_mut().filter(|_| dt > 0.0) else {
        return;
    };
    let rate = steps.rate * (before + gait.pace.0).max(0.0) / 2.0;
    let last = steps.count.floor();
    steps.count += rate * dt;
    let late_s = steps.count.fract() / rate;
    if steps.count.floor() > last {
        steps.due = Some((tick.now[it.span.clock] - late_s.min(dt), steps.count as u64));
    }
}
