//! Rules that run while a parameter is within bounds.

use crate::effect::about::Clock;
use crate::effect::instance::{Cause, Stop};
use crate::event::Event;
use crate::player::holds::Hold;
use crate::player::state::Player;
use crate::rules::Rules;
use crate::space::Body;
use crate::trigger::Trigger;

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
                    let handle = self.enqueue(Cause::Trigger, event, rank);
                    let hold = Hold::new(handle, value, threshold, range);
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
