//! Ducking the game's buses. Oomph adds no bus, and at rest leaves nothing on one.
//!
//! Buses are found by name at each use, since a game may change its layout at any time.

use godot::classes::{AudioEffect, AudioEffectAmplify, AudioServer};
use godot::prelude::*;
use oomph::Name;
use oomph::frame::Duck;

use crate::sound::browser::{self, Browser};

/// An amplifier that the game gives this name does the ducking, and stays.
const DUCK_EFFECT: &str = "Oomph duck";
/// The resource name of the effects that Oomph adds.
pub(super) const OWN_EFFECT: &str = "Oomph";
/// Long enough for an amplifier's last ramp to be mixed.
const LINGER_S: f64 = 0.1;

pub(super) fn index(bus: &str) -> Option<i32> {
    Some(AudioServer::singleton().get_bus_index(bus)).filter(|index| *index >= 0)
}

enum DuckMethod {
    /// It ramps, where a change of volume steps. `is_ours` if it is there for this duck only.
    Amplifier {
        effect: Gd<AudioEffectAmplify>,
        is_ours: bool,
    },
    /// Adding an effect would restart those that the bus has, and cut the game off from their instances.
    Volume { own_db: f32, written_db: f32 },
}

struct Ducked {
    bus: Name,
    way: DuckMethod,
    idle_s: f64,
}

/// A bus's effects, each with its position.
pub(super) fn effects(bus: i32) -> impl Iterator<Item = (i32, Gd<AudioEffect>)> {
    let server = AudioServer::singleton();
    (0..server.get_bus_effect_count(bus))
        .filter_map(move |at| Some((at, server.get_bus_effect(bus, at)?)))
}

pub(super) fn games_effects(bus: i32) -> impl Iterator<Item = (i32, Gd<AudioEffect>)> {
    effects(bus).filter(|(_, it)| it.get_name() != OWN_EFFECT)
}

impl DuckMethod {
    fn choose(bus: i32) -> Self {
        let mut server = AudioServer::singleton();
        if games_effects(bus).next().is_none() && !server.is_bus_bypassing_effects(bus) {
            let mut effect = AudioEffectAmplify::new_gd();
            effect.set_name(OWN_EFFECT);
            server.add_bus_effect(bus, &effect);
            return Self::Amplifier {
                effect,
                is_ours: true,
            };
        }
        let given = effects(bus).find(|(_, it)| it.get_name() == DUCK_EFFECT);
        match given.and_then(|(_, it)| it.try_cast().ok()) {
            Some(effect) => Self::Amplifier {
                effect,
                is_ours: false,
            },
            None => {
                let own_db = server.get_bus_volume_db(bus);
                Self::Volume {
                    own_db,
                    written_db: own_db,
                }
            }
        }
    }

    fn set(&mut self, bus: i32, decibels: f32) {
        match self {
            Self::Amplifier { effect, .. } => effect.set_volume_db(decibels),
            // The browser's own nodes duck its samples, and the volume would do so again.
            Self::Volume { .. } if browser::plays_samples() => {}
            Self::Volume { own_db, written_db } => {
                let mut server = AudioServer::singleton();
                if server.get_bus_volume_db(bus) != *written_db {
                    *own_db = server.get_bus_volume_db(bus);
                }
                *written_db = *own_db + decibels;
                server.set_bus_volume_db(bus, *written_db);
            }
        }
    }
}

fn position(effect: &Gd<AudioEffectAmplify>, bus: i32) -> Option<i32> {
    let found = effects(bus).find(|(_, it)| it.instance_id() == effect.instance_id());
    found.map(|(at, _)| at)
}

impl Drop for Ducked {
    fn drop(&mut self) {
        let Some(bus) = index(&self.bus) else {
            return;
        };
        self.way.set(bus, 0.0);
        if let DuckMethod::Amplifier {
            effect,
            is_ours: true,
        } = &self.way
            && let Some(at) = position(effect, bus)
        {
            AudioServer::singleton().remove_bus_effect(bus, at);
        }
    }
}

#[derive(Default)]
pub(super) struct Ducks(Vec<Ducked>);

impl Ducks {
    pub fn set(&mut self, ducks: &[Duck], seconds: f64, browser: &Browser) {
        if ducks.is_empty() && self.0.is_empty() {
            return;
        }
        let present = ducks
            .iter()
            .filter_map(|duck| Some((index(&duck.bus)?, duck)));
        let present: Vec<_> = present.collect();
        browser.duck(present.iter().map(|(bus, duck)| (*bus, duck.db)));
        // The game has changed the bus's effects, and counts on their numbers.
        let is_in_the_way = |it: &Ducked, bus: i32| match &it.way {
            DuckMethod::Amplifier {
                effect,
                is_ours: true,
            } => games_effects(bus).next().is_some() || position(effect, bus).is_none(),
            _ => false,
        };
        self.0
            .retain(|it| index(&it.bus).is_some_and(|bus| !is_in_the_way(it, bus)));
        for (bus, duck) in &present {
            if self.0.iter().all(|it| it.bus != duck.bus) {
                self.0.push(Ducked {
                    bus: duck.bus.clone(),
                    way: DuckMethod::choose(*bus),
                    idle_s: 0.0,
                });
            }
        }
        self.0.retain_mut(|it| {
            let duck = ducks.iter().find(|duck| duck.bus == it.bus);
            it.idle_s = if duck.is_some() {
                0.0
            } else {
                it.idle_s + seconds
            };
            index(&it.bus).inspect(|bus| it.way.set(*bus, duck.map_or(0.0, |duck| duck.db)));
            it.idle_s < LINGER_S
        });
    }
}
