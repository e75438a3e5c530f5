//! Laying files over one another.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use oomph_format::{Diagnostic, Map, Name, Placed, Reader, Record};

use crate::channel::user::UserKinds;
use crate::channel::user::declaration::{UserEffect, UserKind};
use crate::files::NoFiles;

use crate::library::settings::Settings;
use crate::parameter::declaration::Parameter;
use crate::rules::error::LoadError;
use crate::rules::file::File;
use crate::rules::gather::{Gathered, MOST_DIAGNOSTICS, Step};
use crate::rules::layers::Layers;
use crate::rules::profiles::{self, LIBRARY, is_built_in};
use crate::rules::rule::Rule;
use crate::rules::set::{LoadedFile, RuleSet};
use crate::rules::{link, presets};

const MAX_RULES: usize = 20_000;

static BASE: LazyLock<Layers> = LazyLock::new(|| {
    let mut layers = Layers {
        genre: None,
        settings: Settings::defaults(),
        settings_places: Vec::new(),
        files: Vec::new(),
        rules: Map::default(),
        parameters: Map::default(),
        parameter_uses: Vec::new(),
        user_kinds: Map::default(),
        particles: Map::default(),
        sounds: Map::default(),
        music: Map::default(),
        transitions: Map::default(),
        movement: Map::default(),
        cameras: Map::default(),
        cameras_3d: Map::default(),
        combos: Map::default(),
    };
    let mut gathered = Gathered::new(&NoFiles);
    for (name, text) in LIBRARY {
        gathered.source(profiles::source(name, text));
    }
    lay_down(&mut gathered, &mut layers);
    assert!(gathered.found.is_empty(), "{:?}", gathered.found);
    layers
});

pub(super) fn load(mut gathered: Gathered<'_>) -> Result<RuleSet, LoadError> {
    let mut layers = BASE.clone();
    layers.user_kinds = user_kinds(&mut gathered);
    let context = Arc::new(layers.user_kinds.clone());
    // A profile means the built-in kinds, whichever of their names the user has taken.
    for reader in gathered
        .readers
        .iter_mut()
        .filter(|it| !is_built_in(it.source().name()))
    {
        reader.set_context(context.clone());
    }
    lay_down(&mut gathered, &mut layers);
    let Gathered {
        files,
        mut found,
        paths,
        ..
    } = gathered;
    let mut set = link::link(layers, files, &mut found);
    if found.iter().any(Diagnostic::is_error) {
        return Err(LoadError {
            diagnostics: found,
            paths,
        });
    }
    (set.warnings, set.paths) = (found, paths);
    Ok(set)
}

fn user_kinds(gathered: &mut Gathered<'_>) -> UserKinds {
    let mut declared = Map::<UserEffect>::default();
    for step in &gathered.steps {
        if let Step::Value(file, node) = step
            && let Some(section) = node.get("effects").filter(|_| !File::is_only_rules(node))
        {
            for entry in section.entries() {
                let effect = gathered.readers[*file].read(&entry.value, "effects");
                declared.extend(effect.map(|it| (entry.key.clone(), it)));
            }
        }
    }
    let kind = |(order, (name, effect)): (usize, (Name, _))| {
        (name.clone(), Arc::new(UserKind::new(name, effect, order)))
    };
    declared.into_iter().enumerate().map(kind).collect()
}

/// A file that is being laid down.
struct Open {
    reader: Reader,
    ids: HashSet<Name>,
    allow: Vec<Name>,
    is_full: bool,
}

fn lay_down(gathered: &mut Gathered<'_>, layers: &mut Layers) {
    let open = |reader| {
        Some(Open {
            reader,
            ids: HashSet::new(),
            allow: Vec::new(),
            is_full: false,
        })
    };
    let mut files = Vec::from_iter(gathered.readers.drain(..).map(open));
    for step in gathered.steps.drain(..) {
        match step {
            Step::Value(at, node) => {
                if let Some(open) = files[at]
                    .as_mut()
                    .filter(|it| !it.is_full && gathered.found.len() <= MOST_DIAGNOSTICS)
                    && let Some(mut file) = File::read_any(&node, &mut open.reader)
                {
                    open.allow.append(&mut file.allow);
                    open.is_full = !add_rules(
                        layers,
                        std::mem::take(&mut file.rules.0),
                        &mut open.ids,
                        &mut open.reader,
                    );
                    add_sections(layers, file, &mut open.reader);
                }
            }
            Step::End(at) => {
                if let Some(Open {
                    mut reader, allow, ..
                }) = files[at].take()
                {
                    layers.parameter_uses.extend(reader.take_mentions());
                    layers.files.push(LoadedFile {
                        source: reader.source().clone(),
                        allow,
                    });
                    gathered.found.extend(reader.finish());
                }
            }
        }
    }
}

/// `false` once there are too many.
fn add_rules(
    layers: &mut Layers,
    rules: Vec<Placed<Rule>>,
    ids: &mut HashSet<Name>,
    reader: &mut Reader,
) -> bool {
    for rule in rules {
        if !ids.insert(rule.id.clone()) {
            let message = format!("two rules in this file have the id `{}`", rule.id);
            reader.error_at(
                "duplicate-id",
                rule.place.key_or_whole(&["id"]),
                message,
                "rename one of them",
            );
        }
        if layers.rules.len() == MAX_RULES && !layers.rules.contains_key(&rule.id) {
            let fix = "load only the rules that a level needs, or let payloads vary one rule";
            reader.error_at(
                "too-many-rules",
                rule.place,
                "this is past the limit of 20,000 rules",
                fix,
            );
            return false;
        }
        layers.rules.insert(rule.id.clone(), rule);
    }
    true
}

fn add_sections(layers: &mut Layers, file: File, reader: &mut Reader) {
    layers.genre = file.genre.or(layers.genre);
    if let Some(settings) = file.settings {
        layers.settings.update(&settings.0, reader);
        layers.settings_places.push(reader.place(&settings.0));
    }
    for (name, written) in file.parameters {
        let inherited = layers.parameters.get(&name).map(|it| it.value.clone());
        let mut value = inherited.unwrap_or_else(Parameter::defaults);
        value.update(&written.0, reader);
        let place = reader.place(&written.0);
        layers.parameters.insert(name, Placed { value, place });
    }
    for (name, written) in file.particles {
        let preset = presets::read(&layers.particles, &written.0, reader);
        layers.particles.insert(name, preset);
    }
    layers.sounds.extend(file.sounds);
    layers.music.extend(file.music);
    layers.transitions.extend(file.transitions);
    layers.movement.extend(file.movement);
    layers.cameras.extend(file.cameras);
    layers.cameras_3d.extend(file.cameras_3d);
    layers.combos.extend(file.combos);
}
