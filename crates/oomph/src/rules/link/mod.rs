//! Joining loaded files into what the player runs, and checking the names between them.

mod nesting;
mod parameters;
mod report;
mod sound;

use std::collections::HashSet;
use std::sync::Arc;

use oomph_format::{Diagnostic, Map, Name, Placed, Severity};
use rustc_hash::FxHashMap;

use crate::files::{Asset, Files};
use crate::library::preset::Preset;
use crate::rules::layers::Layers;
use crate::rules::link::report::{missing, report_unknown};
use crate::rules::set::RuleSet;
use crate::sound::bank::Bank;

pub(super) fn link(layers: Layers, files: &dyn Files, found: &mut Vec<Diagnostic>) -> RuleSet {
    let scale = layers.settings.scale.fixed();
    let style = layers.settings.style;
    let mut set = RuleSet {
        genre: layers.genre,
        settings: layers.settings,
        settings_places: layers.settings_places,
        rules: map_values(layers.rules, |_, rule| Arc::new(rule)),
        parameters: layers.parameters,
        parameter_uses: layers.parameter_uses,
        user_kinds: layers.user_kinds,
        particles: layers.particles,
        sound: Bank::new(&layers.sounds, &layers.music, style),
        transitions: map_values(layers.transitions, |name, Placed { value, place }| {
            let rule = Arc::new(Placed {
                value: value.rule(name),
                place,
            });
            (value, rule)
        }),
        movement_3d: (layers.movement.iter())
            .map(|(name, it)| (name.clone(), it.metres.clone()))
            .collect(),
        cameras_3d: layers.cameras_3d,
        movement: map_values(layers.movement, |_, Placed { value, place }| Placed {
            value: value.pixels.scaled(scale),
            place,
        }),
        cameras: map_values(layers.cameras, |_, Placed { value, place }| Placed {
            value: value.scaled(scale),
            place,
        }),
        combos: layers.combos,
        files: layers.files,
        paths: Vec::new(),
        assets: Vec::new(),
        warnings: Vec::new(),
        triggers: FxHashMap::default(),
        parameter_triggers: FxHashMap::default(),
        has_beat_triggers: false,
    };
    let needs = nesting::check(&set, found);
    set.index_triggers(&needs);
    set.assets = assets(&set);
    found.extend(set.assets.iter().filter_map(|asset| missing(asset, files)));
    for effect in set.effects() {
        if let Some(emit) = effect.kind.facts().particles
            && !set.particles.contains_key(emit.preset)
        {
            let place = effect.place.key_or_whole(&["preset"]);
            let known = set.particles.keys();
            report_unknown(
                found,
                Severity::Error,
                "unknown-preset",
                place,
                "particle preset",
                emit.preset,
                known,
            );
        }
    }
    parameters::check(&set, found);
    sound::link(&mut set, files, found);
    set
}

fn map_values<A, B>(map: Map<A>, mut change: impl FnMut(&Name, A) -> B) -> Map<B> {
    let entries = map
        .into_iter()
        .map(|(name, value)| (change(&name, value), name));
    entries.map(|(value, name)| (name, value)).collect()
}

fn assets(set: &RuleSet) -> Vec<Asset> {
    let textures = set
        .particles
        .values()
        .flat_map(Preset::emitted)
        .filter_map(|preset| preset.texture.asset());
    let of_effects = set
        .effects()
        .flat_map(|effect| effect.kind.facts().assets());
    let code = set.user_kinds.values().flat_map(|kind| kind.code());
    // A param's default stands for every effect that leaves it out.
    let mut seen = HashSet::new();
    let all = textures
        .chain(of_effects)
        .chain(code)
        .chain(set.wipe_images().filter_map(|it| it.asset()));
    all.filter(|it| seen.insert((it.place.file(), it.place.range())))
        .cloned()
        .collect()
}
