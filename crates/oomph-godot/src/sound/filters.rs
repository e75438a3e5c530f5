//! Filtering the game's buses.
//!
//! Adding an effect to a bus makes Godot start the bus's other effects again. So a bus that has none has
//! Oomph's for as long as it is needed, and any other is given it once, as early as can be, and keeps it.

use godot::classes::AudioServer;
use godot::prelude::*;
use oomph::model::is_built_in;
use oomph::{Name, Player, Rules, Trigger};

use crate::outbox::Outbox;
use crate::sound::buses::{self, games_effects};
use crate::sound::filter_effect::FilterEffect;

/// A silent bus is not mixed, so its filter would never come to rest.
const MOST_LINGER_S: f64 = 0.5;

struct Filtered {
    bus: Name,
    effect: FilterEffect,
    stays: bool,
    idle_s: f64,
}

#[derive(Default)]
pub struct Filters {
    filtered: Vec<Filtered>,
    /// The buses that the rules may filter. A profile's wait for the parameter that they go by.
    expected: Vec<(Name, Option<Name>)>,
    /// How many parameters were set when that list was last gone through.
    looked_with: Option<usize>,
}

/// Whether the game holds what a restart would cut off, such as a spectrum analyser or a recording.
fn is_in_use(bus: i32) -> bool {
    // The server has one reference, and this has another.
    const UNHELD: i32 = 2;
    let instance = |at| AudioServer::singleton().get_bus_effect_instance(bus, at);
    let mut instances = games_effects(bus).filter_map(|(at, _)| instance(at));
    instances.any(|it| it.get_reference_count() > UNHELD)
}

impl Filtered {
    fn position(&self, bus: i32) -> Option<i32> {
        buses::effects(bus)
            .find(|(_, it)| *it == self.effect.resource)
            .map(|(at, _)| at)
    }

    /// Goes behind the effects that the game has added since, whose numbers that counts on.
    fn make_way(&self) {
        let mut server = AudioServer::singleton();
        if let Some(bus) = buses::index(&self.bus)
            && server.get_bus_effect_count(bus) > 1
            && let Some(at) = self.position(bus)
            && games_effects(bus).any(|(other, _)| other > at)
            && !is_in_use(bus)
        {
            server.remove_bus_effect(bus, at);
            server.add_bus_effect(bus, &self.effect.resource);
        }
    }
}

impl Filters {
    pub fn expect(&mut self, rules: &Rules) {
        self.looked_with = None;
        self.expected.clear();
        for rule in rules.rule_set().all_rules() {
            let awaited = match &rule.trigger {
                Trigger::Parameter(name, _) if is_built_in(rule.place.file()) => Some(name.clone()),
                _ => None,
            };
            for bus in rule.effect.iter().flat_map(|it| it.kind.facts().filters) {
                let wanted = (bus.clone(), awaited.clone());
                self.expected
                    .extend((!self.expected.contains(&wanted)).then_some(wanted));
            }
        }
    }

    /// Gives a bus the effect for good. Returns `false` if there is no such bus, or the game is in the way.
    pub fn prepare(&mut self, name: &Name) -> bool {
        let filtered = buses::index(name).and_then(|bus| self.install(name, bus));
        filtered.map(|it| it.stays = true).is_some()
    }

    fn install(&mut self, name: &Name, bus: i32) -> Option<&mut Filtered> {
        // The game may have replaced its whole layout.
        self.filtered
            .retain(|it| it.bus != *name || it.position(bus).is_some());
        if self.filtered.iter().all(|it| it.bus != *name) && !is_in_use(bus) {
            let effect = FilterEffect::new()?;
            AudioServer::singleton().add_bus_effect(bus, &effect.resource);
            self.filtered.push(Filtered {
                bus: name.clone(),
                effect,
                stays: false,
                idle_s: 0.0,
            });
        }
        self.filtered.iter_mut().find(|it| it.bus == *name)
    }

    fn prepare_expected(&mut self, player: &Player) {
        let count = Some(player.parameter_count());
        if std::mem::replace(&mut self.looked_with, count) == count {
            return;
        }
        let is_set = |name: &Name| player.parameters_set().any(|it| it.name == *name);
        let due = self
            .expected
            .extract_if(.., |(_, awaited)| awaited.as_ref().is_none_or(is_set));
        for (name, _) in Vec::from_iter(due) {
            if buses::index(&name).is_some_and(|bus| games_effects(bus).next().is_some()) {
                self.prepare(&name);
            }
        }
    }

    pub fn set(&mut self, player: &Player, seconds: f64, outbox: &mut Outbox) {
        self.prepare_expected(player);
        let frame = player.frame();
        self.filtered.iter().for_each(Filtered::make_way);
        for name in frame.filters.iter().map(|it| &it.bus) {
            let problem = match buses::index(name) {
                // The profiles name this one, and not every game has it.
                None if name == "Music" => continue,
                None => {
                    "there is no such bus. Add it in the Audio panel, or correct its name in the rule file."
                }
                Some(bus) if AudioServer::singleton().is_bus_bypassing_effects(bus) => {
                    "it bypasses its effects."
                }
                Some(bus) if self.install(name, bus).is_some() => continue,
                Some(_) => {
                    "the game holds an instance of one of its effects, which adding a filter would cut off. \
                     Call Oomph.prepare_bus with its name before you take that instance."
                }
            };
            outbox.warn(
                format_args!("filter {name}"),
                format_args!("the bus `{name}` is not filtered: {problem}"),
            );
        }
        self.filtered.retain_mut(|it| {
            let wanted = frame.filter(&it.bus);
            if wanted.is_none() && it.idle_s >= MOST_LINGER_S {
                return true;
            }
            it.idle_s = if wanted.is_some() {
                0.0
            } else {
                it.idle_s + seconds
            };
            if it.effect.set(wanted) && wanted.is_none() {
                it.idle_s = MOST_LINGER_S;
            }
            it.idle_s < MOST_LINGER_S || it.stays || !remove(it)
        });
    }
}

/// Takes the effect off, unless the game has added some of its own meanwhile.
fn remove(filtered: &Filtered) -> bool {
    let Some((bus, at)) =
        buses::index(&filtered.bus).and_then(|bus| Some((bus, filtered.position(bus)?)))
    else {
        return true;
    };
    let is_alone = games_effects(bus).next().is_none();
    if is_alone {
        AudioServer::singleton().remove_bus_effect(bus, at);
    }
    is_alone
}
