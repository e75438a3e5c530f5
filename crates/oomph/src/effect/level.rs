//! The numbers of a running effect that may follow a parameter.

use std::sync::Arc;

use crate::effect::span::Origin;
use crate::effect::tick::Tick;
use crate::value::number::Follower;

/// A number that was found as its effect started, and may follow a parameter from then on.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub at_start: f64,
    pub follower: Option<Arc<Follower>>,
}

impl Level {
    pub fn is_live(&self) -> bool {
        self.follower.is_some()
    }

    #[inline]
    pub fn now(&self, origin: &Origin, tick: &Tick<'_>) -> f64 {
        self.ago(0.0, origin, tick)
    }

    /// Its value at a moment since the last step.
    #[inline]
    pub fn ago(&self, seconds: f64, origin: &Origin, tick: &Tick<'_>) -> f64 {
        self.followed(seconds, origin, tick)
            .unwrap_or(self.at_start)
    }

    #[inline]
    fn followed(&self, seconds: f64, origin: &Origin, tick: &Tick<'_>) -> Option<f64> {
        tick.follow(self.follower.as_ref()?, Some(origin), seconds)
    }
}

impl From<f64> for Level {
    fn from(at_start: f64) -> Self {
        Self {
            at_start,
            follower: None,
        }
    }
}

/// A factor, as its logarithm. That is slow to find, so a fixed one is found once.
#[derive(Clone, Debug)]
pub(crate) struct Octaves(Level);

impl Octaves {
    pub fn of(factor: Level) -> Self {
        Self(Level {
            at_start: libm::log2(factor.at_start),
            ..factor
        })
    }

    pub fn is_live(&self) -> bool {
        self.0.is_live()
    }

    #[inline]
    pub fn now(&self, origin: &Origin, tick: &Tick<'_>) -> f64 {
        self.ago(0.0, origin, tick)
    }

    #[inline]
    pub fn ago(&self, seconds: f64, origin: &Origin, tick: &Tick<'_>) -> f64 {
        let factor = self.0.followed(seconds, origin, tick);
        factor.map_or(self.0.at_start, libm::log2)
    }
}
