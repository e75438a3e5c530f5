//! Laying files over one another: profiles, `extends` and folders.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use oomph_format::{
    Diagnostic, Map, Name, Node, Place, Placed, Reader, Record, Severity, Source, nearest,
};

use crate::files::{Files, NoFiles, beside};
use crate::library::preset::Preset;
use crate::library::settings::Settings;
use crate::rules::error::LoadError;
use crate::rules::file::File;
use crate::rules::layers::Layers;
use crate::rules::profiles::{LIBRARY, PROFILES};
use crate::rules::rule::Rule;
use crate::rules::set::{LoadedFile, RuleSet};
use crate::rules::{link, profiles};

const MAX_RULES: usize = 20_000;
/// Also ends a cycle through links, which no comparison of paths would see.
const MAX_EXTENDS_DEPTH: usize = 32;

/// Past this many, no further file is read: a tangle of `extends` could go on for ever.
const MOST_DIAGNOSTICS: usize = 1000;

static BASE: LazyLock<Layers> = LazyLock::new(|| {
    let empty = Layers {
        genre: None,
        settings: Settings::defaults(),
        settings_places: Vec::new(),
        files: Vec::new(),
        rules: Map::default(),
        particles: Map::default(),
        sounds: Map::default(),
        music: Map::default(),
        transitions: Map::default(),
        movement: Map::default(),
        cameras: Map::default(),
        combos: Map::default(),
    };
    let mut loader = Loader::over(empty, &NoFiles);
    for (name, text) in LIBRARY {
        loader.source(profiles::source(name, text));
    }
    assert!(loader.found.is_empty(), "{:?}", loader.found);
    loader.layers
});

pub(super) struct Loader<'a> {
    files: &'a dyn Files,
    layers: Layers,
    found: Vec<Diagnostic>,
    paths: Vec<String>,
    /// The chain of files that led here.
    open: Vec<String>,
    done: HashSet<String>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self::over(BASE.clone(), files)
    }

    fn over(layers: Layers, files: &'a dyn Files) -> Self {
        Self {
            files,
            layers,
            found: Vec::new(),
            paths: Vec::new(),
            open: Vec::new(),
            done: HashSet::new(),
        }
    }

    pub fn root(&mut self, path: &str) {
        self.include("", path, Source::new(path, "").place(0..0));
    }

    fn error(&mut self, name: &'static str, place: Place, message: String, fix: impl Into<String>) {
        self.found
            .push(Diagnostic::new(Severity::Error, name, place, message, fix));
    }

    fn include(&mut self, from: &str, written: &str, asked_at: Place) {
        if self.found.len() > MOST_DIAGNOSTICS {
            return;
        }
        if let Some((name, text)) = PROFILES.iter().find(|(name, _)| *name == written) {
            let source = profiles::source(name, text);
            if !self.done.contains(source.name()) {
                self.source(source);
            }
            return;
        }
        let path = beside(from, written);
        if self.open.contains(&path) || self.open.len() > MAX_EXTENDS_DEPTH {
            let chain = format!("{} → {path}", self.open.join(" → "));
            let message = match self.open.contains(&path) {
                true => format!("`extends` goes round in a cycle: {chain}"),
                false => {
                    format!("`extends` goes deeper than the limit of {MAX_EXTENDS_DEPTH} files")
                }
            };
            return self.error(
                "extends-cycle",
                asked_at,
                message,
                "remove one of the `extends`",
            );
        }
        // A file that two others extend is laid down once, so that it undoes neither's changes.
        if self.done.contains(&path) {
            return;
        }
        self.paths.push(path.clone());
        if let Some(names) = self.files.list(&path) {
            return self.folder(&path, names, asked_at);
        }
        match self.files.read(&path) {
            Ok(bytes) => self.source(Source::new(path, bytes)),
            Err(cause) => {
                let names = PROFILES.iter().map(|(name, _)| *name);
                let fix = match nearest(written, names.clone()) {
                    Some(near) => format!("did you mean the built-in profile `{near}`?"),
                    None => format!(
                        "check the path, or name a profile: {}",
                        names.collect::<Vec<_>>().join(", ")
                    ),
                };
                self.error(
                    "unreadable-file",
                    asked_at,
                    format!("cannot read `{path}`: {cause}"),
                    fix,
                );
            }
        }
    }

    fn folder(&mut self, path: &str, mut names: Vec<String>, asked_at: Place) {
        names.retain(|name| {
            let name = name.to_lowercase();
            let of_rules = name.ends_with(".jsonc") || name.ends_with(".json");
            of_rules && !name.starts_with('.') && !name.ends_with(".schema.json")
        });
        names.sort();
        if names.is_empty() {
            let message = format!("the folder `{path}` holds no rule files");
            self.error(
                "unreadable-file",
                asked_at.clone(),
                message,
                "give them the ending .jsonc",
            );
        }
        for name in names {
            self.include(&format!("{path}/"), &name, asked_at.clone());
        }
    }

    pub fn source(&mut self, source: Source) {
        self.open.push(source.name().into());
        if source.text().is_empty() {
            let (place, fix) = (source.place(0..0), "write rules in it, or `{}` for none");
            let empty = Diagnostic::new(
                Severity::Warning,
                "empty-file",
                place,
                "the file is empty",
                fix,
            );
            self.found.push(empty);
        }
        let mut reader = Reader::new(source.clone());
        let mut ids = HashSet::new();
        let mut allow = Vec::new();
        for node in reader.parse() {
            let Some(mut file) = File::read_any(&node, &mut reader) else {
                continue;
            };
            for parent in file.extends.iter() {
                self.include(source.name(), parent, parent.place.clone());
            }
            allow.append(&mut file.allow);
            if !self.add_rules(std::mem::take(&mut file.rules.0), &mut ids, &mut reader) {
                break;
            }
            self.add_sections(file, &mut reader);
        }
        self.found.extend(reader.finish());
        self.done.extend(self.open.pop());
        self.layers.files.push(LoadedFile { source, allow });
    }

    /// `false` once there are too many.
    fn add_rules(
        &mut self,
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
            if self.layers.rules.len() == MAX_RULES && !self.layers.rules.contains_key(&rule.id) {
                let fix = "load only the rules that a level needs, or let payloads vary one rule";
                reader.error_at(
                    "too-many-rules",
                    rule.place,
                    "this is past the limit of 20,000 rules",
                    fix,
                );
                return false;
            }
            self.layers.rules.insert(rule.id.clone(), rule);
        }
        true
    }

    fn add_sections(&mut self, file: File, reader: &mut Reader) {
        let layers = &mut self.layers;
        layers.genre = file.genre.or(layers.genre);
        if let Some(settings) = file.settings {
            layers.settings.update(&settings.0, reader);
            layers.settings_places.push(reader.place(&settings.0));
        }
        for (name, written) in file.particles {
            let mut value = inherited_preset(&layers.particles, &written.0, reader);
            value.update(&written.0, reader);
            let place = reader.place(&written.0);
            layers
                .particles
                .insert(name, Arc::new(Placed { value, place }));
        }
        layers.sounds.extend(file.sounds);
        layers.music.extend(file.music);
        layers.transitions.extend(file.transitions);
        layers.movement.extend(file.movement);
        layers.cameras.extend(file.cameras);
        layers.combos.extend(file.combos);
    }

    pub fn finish(mut self) -> Result<RuleSet, LoadError> {
        let mut set = link::link(self.layers, self.files, &mut self.found);
        if self.found.iter().any(Diagnostic::is_error) {
            return Err(LoadError {
                diagnostics: self.found,
                paths: self.paths,
            });
        }
        set.warnings = self.found;
        set.paths = self.paths;
        Ok(set)
    }
}

fn inherited_preset(known: &Map<Arc<Placed<Preset>>>, node: &Node, reader: &mut Reader) -> Preset {
    if let Some(parent) = node.get("extends")
        && let Some(name) = parent.text()
    {
        if let Some(preset) = known.get(name) {
            return preset.value.clone();
        }
        let names = known.keys().map(Name::as_str);
        reader.unknown(
            "unknown-preset",
            reader.place(parent),
            "particle preset",
            name,
            names,
        );
    }
    Preset::defaults()
}
