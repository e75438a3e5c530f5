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
/// Godot does not say when a layout is loaded, so the buses are looked at this often.
const SWEEP_S: f64 = 0.25;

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
pub(super) struct Ducks {
    ducked: Vec<Ducked>,
    unswept_s: f64,
}

impl Ducks {
    /// A layout that the game saved during a duck holds a copy of the amplifier, which would stay turned down.
    fn sweep(&self) {
        let is_live = |effect: &Gd<AudioEffectAmplify>| {
            (self.ducked.iter()).any(
                |it| matches!(&it.way, DuckMethod::Amplifier { effect: own, .. } if own == effect),
            )
        };
        let all = (0..AudioServer::singleton().get_bus_count()).flat_map(effects);
        for mut effect in all.filter_map(|(_, it)| it.try_cast::<AudioEffectAmplify>().ok()) {
            if effect.get_name() == OWN_EFFECT && !is_live(&effect) {
                effect.set_volume_db(0.0);
            }
        }
    }

    pub fn set(&mut self, ducks: &[Duck], seconds: f64, browser: &Browser) {
        self.unswept_s += seconds;
        if self.unswept_s >= SWEEP_S {
            self.unswept_s = 0.0;
            self.sweep();
        }
        if ducks.is_empty() && self.ducked.is_empty() {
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
        self.ducked
            .retain(|it| index(&it.bus).is_some_and(|bus| !is_in_the_way(it, bus)));
        for (bus, duck) in &present {
            if self.ducked.iter().all(|it| it.bus != duck.bus) {
                self.ducked.push(Ducked {
                    bus: duck.bus.clone(),
                    way: DuckMethod::choose(*bus),
                    idle_s: 0.0,
                });
            }
        }
        self.ducked.retain_mut(|it| {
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
