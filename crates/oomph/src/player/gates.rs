//! What may keep a rule from running: condition, chance, cooldown and range.

use oomph_format::Placed;

use crate::effect::about::Clock;
use crate::effect::resolver::Resolver;
use crate::effect::span::Reach;
use crate::event::{Event, space_of};
use crate::handle::Handle;
use crate::library::settings::Settings;
use crate::math::INSTANT;
use crate::player::cooldown::Cooldown;
use crate::player::journal::Reason;
use crate::player::state::Player;
use crate::rules::effect::Effect;
use crate::rules::rule::{Class, Rule};
use crate::space::{Camera, Inset, shown_at};
use crate::trigger::Trigger;
use crate::value::inputs::Inputs;
use crate::warning::Warning;

/// The clock of a rule's cooldown, and of its effects unless they say.
pub(super) fn default_clock(rule: &Rule) -> Clock {
    if rule.class == Some(Class::Ui) {
        Clock::Ui
    } else {
        Clock::Feel
    }
}

fn reach(
    rule: &Rule,
    event: &Event,
    cameras: &[Camera],
    insets: &[Inset],
    settings: &Settings,
) -> Reach {
    let given = event.payload.get("position");
    let given = given.and_then(|datum| {
        datum
            .vector()
            .or(datum.body().map(|body| body.position.into()))
    });
    let position = given.or(event.target.map(|target| target.position.into()));
    let shown = position.map(|point| shown_at(space_of(event, cameras), point, insets));
    let (space, position) = shown.unzip();
    let space = space.filter(|space| cameras.iter().any(|camera| camera.space == *space));
    let range = rule.range.zip(space).map(|(mut range, space)| {
        if !space.is_3d() {
            let scale = f64::from(settings.view_unit(&Camera::of(space, cameras), None));
            range.full *= scale;
            range.none *= scale;
        }
        range
    });
    Reach {
        space,
        falloff: position.zip(range),
    }
}

impl Player {
    pub(super) fn pass_gates(
        &mut self,
        rule: &Placed<Rule>,
        handle: Handle,
        seed: u64,
    ) -> Option<Result<Reach, Reason>> {
        let event = self.instances.event(handle)?;
        let inputs = Inputs::new(event, &self.parameters);
        // The music plays on through a pause, and its beats must not pile up.
        let is_beat = matches!(event.trigger, Trigger::Beat | Trigger::Bar);
        let must_wait = self.paused && default_clock(rule) != Clock::Ui;
        if !rule.when.holds(event, inputs) || (is_beat && must_wait) {
            return Some(Err(Reason::Condition));
        }
        let mut values = Resolver::new(&rule.id, inputs, seed, &mut self.warnings);
        if values.number(&rule.chance) <= values.rng.f64() {
            return Some(Err(Reason::Chance));
        }
        let cools = |it: &Cooldown| self.now[it.clock] < it.until - INSTANT;
        if rule.cooldown_s > 0.0 && self.cooldowns.get(&rule.id).is_some_and(cools) {
            return Some(Err(Reason::Cooldown));
        }
        let reach = reach(
            rule,
            event,
            &self.cameras,
            &self.insets,
            &self.rules.0.settings,
        );
        if reach.nearest(&self.cameras) <= 0.0 {
            return Some(Err(Reason::Range));
        }
        if rule.cooldown_s > 0.0 {
            let (clock, by) = (default_clock(rule), handle);
            let until = self.now[clock] + rule.cooldown_s;
            self.cooldowns
                .insert(rule.id.clone(), Cooldown { clock, until, by });
        }
        let waits = |effect: &Effect| effect.timing.clock.is_none();
        if must_wait && event.trigger.is_fired_by_game() && rule.effect.iter().all(waits) {
            self.warnings.once("paused", &rule.id, || {
                Warning(format!(
                    "the rule `{}` was fired while the game is paused, so it waits for the game to go on. \
                     For a menu, give it \"class\": \"ui\".",
                    rule.id
                ))
            });
        }
        Some(Ok(reach))
    }
}
