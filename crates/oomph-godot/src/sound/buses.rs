//! Oomph's place in the game's bus layout. A bus's own volume is never touched.
//!
//! Buses are found by name at each use, since a game may change its layout at any time.

use godot::classes::{AudioEffectAmplify, AudioEffectHardLimiter, AudioServer};
use godot::prelude::*;
use oomph::Rules;
use oomph::frame::Duck;

use super::browser::Browser;

const DUCK_EFFECT: &str = "Oomph duck";
/// Leaves room for the music and the game's own sounds in the master bus.
const CEILING_DB: f32 = -3.0;
/// Godot's limiter stays at the gain that it had 20 ms before its release ended. A slow release
/// keeps that within about half a decibel of 1.
const RELEASE_S: f32 = 0.3;
/// Godot allows 256.
const MOST_BUSES: i32 = 200;

fn index(bus: &str) -> Option<i32> {
    Some(AudioServer::singleton().get_bus_index(bus)).filter(|index| *index >= 0)
}

fn entry_name(bus: &str) -> String {
    format!("Oomph {bus}")
}

/// Finds the [`entry`] to a bus. A bus can send only to one before it, so it is moved to the end
/// if the game has added its own since.
fn routed_entry(bus: &str) -> Option<i32> {
    let ours = index(&entry_name(bus))?;
    if index(bus) <= Some(ours) {
        return Some(ours);
    }
    let mut server = AudioServer::singleton();
    let count = server.get_bus_count();
    server.lock();
    // On the web, -1 for the end would put the browser's buses in another order than Godot's.
    server.move_bus(ours, count);
    server.unlock();
    // And there a send is looked up only when it is set.
    server.set_bus_send(count - 1, bus);
    Some(count - 1)
}

/// The effect that ducks a bus. It ramps, where a change of volume would crackle.
fn amplifier(bus: i32) -> Option<Gd<AudioEffectAmplify>> {
    let mut server = AudioServer::singleton();
    let mut effects =
        (0..server.get_bus_effect_count(bus)).filter_map(|at| server.get_bus_effect(bus, at));
    if let Some(ours) = effects.find(|effect| effect.get_name() == DUCK_EFFECT) {
        return ours.try_cast().ok();
    }
    let mut effect = AudioEffectAmplify::new_gd();
    effect.set_name(DUCK_EFFECT);
    server.add_bus_effect(bus, &effect);
    Some(effect)
}

/// The bus by which voices reach the game's `bus`, or the master if it has none such. Its limiter
/// keeps a pile of sounds from clipping, and leaves the game's own alone.
pub(super) fn entry(bus: &str, browser: &Browser) -> StringName {
    let (mut server, name) = (AudioServer::singleton(), entry_name(bus));
    let count = server.get_bus_count();
    if routed_entry(bus).is_none() && count < MOST_BUSES {
        // Unlike `add_bus`, this locks out the audio thread while the list grows.
        server.set_bus_count(count + 1);
        server.set_bus_name(count, &name);
        server.set_bus_send(count, bus);
        let mut limiter = AudioEffectHardLimiter::new_gd();
        limiter.set_ceiling_db(CEILING_DB);
        limiter.set_release(RELEASE_S);
        // A page with no audio mixes at 0 Hz, for which Godot's limiter takes all the memory there is.
        if server.get_mix_rate() > 0.0 {
            server.add_bus_effect(count, &limiter);
        }
        amplifier(count);
        browser.limit(count, CEILING_DB, RELEASE_S);
    }
    StringName::from(&name)
}

/// The amplifiers that are turned down.
#[derive(Default)]
pub(super) struct Ducks(Vec<Gd<AudioEffectAmplify>>);

impl Ducks {
    /// Done at load, because adding an effect restarts a bus's others, such as its reverb.
    pub fn prepare(rules: &Rules) {
        for bus in rules.book().settings.duck_weights.keys() {
            index(bus).and_then(amplifier);
        }
    }

    pub fn set(&mut self, ducks: &[Duck], browser: &Browser) {
        if ducks.is_empty() && self.0.is_empty() {
            return;
        }
        // Moving an entry changes the other buses' numbers, so that comes first.
        ducks.iter().for_each(|duck| _ = routed_entry(&duck.bus));
        let find = |duck: &Duck| Some((index(&duck.bus).or(routed_entry(&duck.bus))?, duck.db));
        let buses: Vec<_> = ducks.iter().filter_map(find).collect();
        browser.duck(&buses);
        let lower = |(bus, decibels): (i32, f32)| {
            let mut amplifier = amplifier(bus)?;
            amplifier.set_volume_db(decibels);
            Some(amplifier)
        };
        let before = std::mem::replace(&mut self.0, buses.into_iter().filter_map(lower).collect());
        for mut released in before.into_iter().filter(|it| !self.0.contains(it)) {
            released.set_volume_db(0.0);
        }
    }
}
