//! Running effects: whose they are, when they end, and the pools that hold them.

use glam::Vec3;

use crate::effect::about::Clock;
use crate::effect::instance::Stop;
use crate::handle::Handle;
use crate::math::INSTANT;
use crate::math::ease::Ease;
use crate::space::{Camera, Id, Space};
use crate::value::range::Range;

/// The time on each clock, in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clocks(pub [f64; 3]);

impl std::ops::Index<Clock> for Clocks {
    type Output = f64;

    fn index(&self, clock: Clock) -> &f64 {
        &self.0[clock as usize]
    }
}

/// Where an effect came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub handle: Handle,
    pub priority: u32,
    pub target: Option<Id>,
    /// The same for every copy of one effect of one rule.
    pub effect: u64,
    pub reach: Reach,
}

/// Which cameras feel an effect, and how much.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    /// `None` if no camera looks at the event's space, as with a button: then all of them feel it.
    pub space: Option<Space>,
    pub falloff: Option<(Vec3, Range)>,
}

impl Reach {
    pub fn share(&self, camera: &Camera) -> f64 {
        if self.space.is_some_and(|space| space != camera.space) {
            return 0.0;
        }
        let distance = |point: Vec3| point.distance(camera.position.into()).into();
        self.falloff
            .map_or(1.0, |(point, range)| range.share(distance(point)))
    }

    /// For what all players share, such as the speakers: the share of the nearest camera.
    pub fn nearest(&self, cameras: &[Camera]) -> f64 {
        match self.falloff {
            Some(_) => cameras
                .iter()
                .map(|camera| self.share(camera))
                .fold(0.0, f64::max),
            None => 1.0,
        }
    }
}

/// An effect's stretch of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub clock: Clock,
    pub start: f64,
    /// Infinite while it is held.
    pub end: f64,
    pub ease: Ease,
    /// How long it takes to come in.
    pub in_s: f64,
    /// How long it takes to go out, at its end or when it is stopped.
    pub out_s: f64,
    /// It takes its way out even when all is cut, as sound must.
    pub always_ramps: bool,
}

impl Span {
    /// A stretch of real time, in which audio plays whatever the game does.
    pub fn real_time(now_s: f64, length_s: f64) -> Self {
        Self {
            clock: Clock::Ui,
            start: now_s,
            end: now_s + length_s,
            ease: Ease::Linear,
            in_s: 0.0,
            out_s: 0.0,
            always_ramps: true,
        }
    }

    /// Gives it a way in and a way out, shortened in proportion if it is too brief for them.
    pub fn ramped(self, in_s: f64, out_s: f64) -> Self {
        let fit = (self.duration() / (in_s + out_s).max(INSTANT)).min(1.0);
        Self {
            in_s: in_s * fit,
            out_s: out_s * fit,
            ..self
        }
    }

    pub fn duration(&self) -> f64 {
        self.end - self.start
    }

    pub fn is_held(&self) -> bool {
        self.end.is_infinite()
    }

    pub fn age(&self, now: &Clocks) -> f64 {
        (now[self.clock] - self.start).max(0.0)
    }

    pub fn is_over(&self, now: &Clocks) -> bool {
        now[self.clock] >= self.end - INSTANT
    }

    /// From 0 to 1. A held effect stays at 0.
    pub fn progress(&self, now: &Clocks) -> f64 {
        (self.age(now) / self.duration().max(INSTANT)).min(1.0)
    }

    /// From 1 down to 0, along its curve.
    pub fn decay(&self, now: &Clocks) -> f64 {
        1.0 - self.ease.at(self.progress(now))
    }

    /// Up to 1 on its way in, and down to 0 on its way out.
    pub fn envelope(&self, now: &Clocks) -> f64 {
        let (age, left) = (self.age(now), self.end - now[self.clock]);
        let rising = if age < self.in_s {
            self.ease.at(age / self.in_s)
        } else {
            1.0
        };
        let falling = if left < self.out_s {
            1.0 - self.ease.at(1.0 - left / self.out_s)
        } else {
            1.0
        };
        rising * falling
    }

    pub fn stop(&mut self, how: Stop, now: &Clocks, late_s: f64) {
        if how == Stop::LetGo && !self.is_held() {
            return;
        }
        let eases = how != Stop::Cut || self.always_ramps;
        self.end = self
            .end
            .min(now[self.clock] + if eases { self.out_s - late_s } else { 0.0 });
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Running<T> {
    pub origin: Origin,
    pub span: Span,
    pub what: T,
}

impl<T> Running<T> {
    /// Whether another is the same effect, started at the same instant.
    pub fn is_copy<U>(&self, other: &Running<U>) -> bool {
        other.origin.effect == self.origin.effect
            && (other.span.start - self.span.start).abs() < INSTANT
    }
}

/// How a pool's effects are tied to their event and their target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tie {
    /// They keep their event running. Only held ones end with their target.
    Event,
    /// They keep their event running, and end with their target.
    Target,
    /// Nobody waits for them, unless they are held.
    Loose,
}

/// Takes running effects, into a pool that may hold other kinds too.
pub(crate) trait Accepts<T> {
    fn accept(&mut self, running: Running<T>);
}
