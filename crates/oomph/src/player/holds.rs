//! The parameter triggers that hold now, and when each lets go.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::effect::instance::{Instances, Stop};
use crate::handle::Handle;
use crate::math::INSTANT;
use crate::space::Id;
use crate::threshold::Threshold;
use crate::trigger::Trigger;

/// How long a value must stay just outside its bounds to count as having left them.
const SETTLE_S: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    pub handle: Handle,
    /// Its value has been inside the bounds by more than the margin.
    was_well_inside: bool,
    /// Its value is outside the bounds, but within the margin.
    is_just_outside: bool,
    /// Since when, once a step has seen that.
    since_s: Option<f64>,
}

impl Hold {
    pub fn new(handle: Handle, value: f64, threshold: &Threshold, range: Option<[f64; 2]>) -> Self {
        Self {
            handle,
            was_well_inside: threshold.admits(value, -threshold.margin(range)),
            is_just_outside: false,
            since_s: None,
        }
    }

    /// Whether it goes on at this value.
    pub fn survives(&mut self, value: f64, threshold: &Threshold, range: Option<[f64; 2]>) -> bool {
        let margin = threshold.margin(range);
        self.was_well_inside |= threshold.admits(value, -margin);
        self.is_just_outside = !threshold.admits(value, 0.0);
        self.since_s = self.since_s.filter(|_| self.is_just_outside);
        // From the end of its range, such as a charge of 0, it can get no further away.
        let has_left = self.was_well_inside && range.is_some_and(|ends| ends.contains(&value));
        !self.is_just_outside || (threshold.admits(value, margin) && !has_left)
    }
}

/// The triggers that hold, each for the global value or for a target's own.
#[derive(Clone, Debug, Default)]
pub(super) struct Holds(pub IndexMap<(Trigger, Option<Id>), Hold, FxBuildHasher>);

impl Holds {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_settled(&self) -> bool {
        self.0.values().all(|hold| !hold.is_just_outside)
    }

    pub fn let_go_of(&mut self, instances: &mut Instances, chosen: impl Fn(&Trigger) -> bool) {
        self.0.retain(|(trigger, _), hold| {
            let goes = chosen(trigger);
            if goes {
                instances.stop(hold.handle, Stop::LetGo, 0.0);
            }
            !goes
        });
    }

    pub fn end_settled(&mut self, now_s: f64, instances: &mut Instances) {
        self.0.retain(|_, hold| {
            if !hold.is_just_outside {
                return true;
            }
            let late_s = now_s - *hold.since_s.get_or_insert(now_s) - SETTLE_S;
            if late_s >= -INSTANT {
                instances.stop(hold.handle, Stop::LetGo, late_s.max(0.0));
            }
            late_s < -INSTANT
        });
    }
}
