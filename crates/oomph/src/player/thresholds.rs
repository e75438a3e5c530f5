//! Rules that run while a parameter is within bounds.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::effect::about::Clock;
use crate::effect::instance::{Cause, Instances, Stop};
use crate::event::Event;
use crate::handle::Handle;
use crate::math::INSTANT;
use crate::player::state::Player;
use crate::rules::Rules;
use crate::space::{Body, Id};
use crate::threshold::Threshold;
use crate::trigger::Trigger;

/// How long a value must stay just outside its bounds to count as having left them.
const SETTLE_S: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
struct Hold {
    handle: Handle,
    /// Its value has been inside the bounds by more than the margin.
    was_well_inside: bool,
    /// Its value is outside the bounds, but within the margin.
    is_just_outside: bool,
    /// Since when, once a step has seen that.
    since_s: Option<f64>,
}

impl Hold {
    /// Whether it goes on at this value.
    fn survives(&mut self, value: f64, threshold: &Threshold, range: Option<[f64; 2]>) -> bool {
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
pub(super) struct Holds(IndexMap<(Trigger, Option<Id>), Hold, FxBuildHasher>);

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

    fn end_settled(&mut self, now_s: f64, instances: &mut Instances) {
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

impl Player {
    /// Fires the triggers that parameters have set off since the last step, as that step would. For a
    /// target's own value, `describe` is given the event first, to fill in what the rules
    /// [need](Rules::needs) of that target. It returns `false` if the target is gone.
    pub fn fire_parameter_triggers(
        &mut self,
        mut describe: impl FnMut(&Rules, &mut Event) -> bool,
    ) {
        if self.parameters.is_settled() {
            return;
        }
        let (rules, mut seen) = (self.rules.clone(), 0);
        while let Some((name, track)) = self.parameters.next_news(&mut seen) {
            let triggers = rules.0.parameter_triggers.get(name);
            let (target, set) = (track.target, track.latest);
            let Some(triggers) =
                triggers.filter(|_| !track.is_dormant && !self.are_thresholds_muted)
            else {
                continue;
            };
            // A target with no value of its own is covered by the global one's triggers.
            let value = set.or(target.is_none().then_some(track.default));
            let range = rules.0.parameters.get(name).and_then(|it| it.range);
            for trigger in triggers {
                let Trigger::Parameter(_, threshold) = trigger else {
                    continue;
                };
                let value = value.filter(|_| set.is_some() || threshold.has_tests());
                let key = (trigger.clone(), target.map(|it| it.id));
                if let Some(hold) = self.holds.0.get_mut(&key) {
                    if !value.is_some_and(|it| hold.survives(it, threshold, range)) {
                        self.instances.stop(hold.handle, Stop::LetGo, 0.0);
                        self.holds.0.swap_remove(&key);
                    }
                } else if let Some(value) = value.filter(|it| threshold.admits(*it, 0.0)) {
                    let mut event = event_of(trigger, value, target);
                    if target.is_some() && !describe(&rules, &mut event) {
                        continue;
                    }
                    let rank = rules.0.triggered(trigger).map_or(0, |it| it.rank);
                    let hold = Hold {
                        handle: self.enqueue(Cause::Trigger, event, rank),
                        was_well_inside: threshold.admits(value, -threshold.margin(range)),
                        is_just_outside: false,
                        since_s: None,
                    };
                    self.holds.0.insert(key, hold);
                }
            }
        }
    }

    pub(super) fn tend_holds(&mut self) {
        self.fire_parameter_triggers(|_, _| true);
        self.holds
            .end_settled(self.now[Clock::Ui], &mut self.instances);
    }
}

fn event_of(trigger: &Trigger, value: f64, target: Option<Body>) -> Event {
    let mut event = Event::from(trigger.clone()).with("value", value);
    event.target = target;
    event.with("global", target.is_none())
}
