//! How fast targets move, found from their positions.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::effect::about::Clock;
use crate::effect::span::Clocks;
use crate::effect::tick::Tick;
use crate::math::INSTANT;
use crate::space::Camera;
use crate::space::{Body, Id, Space};

/// A body that moves in physics ticks stands still on some frames, and leaps on others.
const SMOOTHING_S: f64 = 0.04;
/// A move this many times as fast as `NEVER_A_JUMP`, or as the last, is a teleport.
const JUMP: f64 = 20.0;
/// In the rules' pixels a second.
const NEVER_A_JUMP: f64 = 300.0;

#[derive(Clone, Copy, Debug)]
struct Velocity {
    position: Vec3,
    /// When it was there, on the game's clock, and when it was last asked.
    game_s: f64,
    asked_s: f64,
    /// The smoothed velocity as the last step began, the true one during that step, and its length.
    before: DVec3,
    during: DVec3,
    step_s: f64,
    /// It moved too fast to be believed in the last step. If it does so again, it really is that fast.
    has_jumped: bool,
    space: Space,
    is_used: bool,
}

impl Velocity {
    fn at(&self, ago_s: f64) -> DVec3 {
        let left = libm::exp(-(self.step_s - ago_s).max(0.0) / SMOOTHING_S);
        self.during + (self.before - self.during) * left
    }

    fn measure(&mut self, position: Option<Vec3>, tick: &Tick<'_>) {
        let (now_s, game_s) = (tick.now[Clock::Ui], tick.now[Clock::Game]);
        if now_s <= self.asked_s {
            return;
        }
        self.before = self.at(0.0);
        self.step_s = now_s - std::mem::replace(&mut self.asked_s, now_s);
        // In a hit-pause it keeps the velocity that it was frozen with.
        let Some(position) = position.filter(|_| game_s > self.game_s + INSTANT) else {
            return;
        };
        let velocity = (position - self.position).as_dvec3() / (game_s - self.game_s);
        let usual = NEVER_A_JUMP
            * f64::from(
                tick.library
                    .settings
                    .view_unit(&Camera::of(self.space, tick.cameras), None),
            );
        self.has_jumped =
            !self.has_jumped && velocity.length() > JUMP * usual.max(self.before.length());
        if !self.has_jumped {
            self.during = velocity;
        }
        (self.position, self.game_s) = (position, game_s);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Velocities(FxHashMap<Id, Velocity>);

impl Velocities {
    pub fn watch(&mut self, body: Body, now: &Clocks) {
        self.0.entry(body.id).or_insert(Velocity {
            position: body.position.into(),
            game_s: now[Clock::Game],
            asked_s: now[Clock::Ui],
            before: DVec3::ZERO,
            during: DVec3::ZERO,
            step_s: 0.0,
            has_jumped: false,
            space: body.space,
            is_used: false,
        });
    }

    /// Takes in where these targets are now, and forgets all others.
    pub fn measure(&mut self, targets: impl Iterator<Item = Id>, tick: &mut Tick<'_>) {
        for target in targets {
            if let Some(velocity) = self.0.get_mut(&target) {
                velocity.measure(tick.positions.watch(target), tick);
                velocity.is_used = true;
            }
        }
        if !self.0.is_empty() {
            self.0.retain(|_, it| std::mem::take(&mut it.is_used));
        }
    }

    /// In its space's units a second of the game's time.
    pub fn at(&self, target: Id, ago_s: f64) -> DVec3 {
        self.0.get(&target).map_or(DVec3::ZERO, |it| it.at(ago_s))
    }
}
