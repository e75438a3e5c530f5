//! The files that an exported game's rules need.

use std::collections::BTreeSet;

use godot::classes::{DirAccess, FileAccess, ResourceLoader, ResourceUid};
use godot::prelude::*;
use oomph::model::Role;
use oomph::sound::ClipSource;
use oomph::{Files, Rules};

use crate::resources;
use crate::resources::Resources;

#[derive(Default)]
pub struct Contents {
    /// What Godot would not pack, since it is no resource, and Oomph reads as it is.
    pub files: BTreeSet<String>,
    /// What Godot converts and packs, if the preset chooses it.
    pub resources: BTreeSet<String>,
    pub problems: Vec<String>,
    pub rumbles: bool,
}

impl Contents {
    /// Any `.jsonc` file may be loaded from code, so all are taken but those that `excluded` matches.
    pub fn of_project(excluded: &str) -> Self {
        let mut contents = Self::default();
        let mut found = Vec::new();
        find_jsonc("res://", &mut found);
        for path in found.iter().filter(|path| !matches(excluded, path)) {
            contents.files.insert(path.clone());
            // Design files are not rules, and some rules load only over others.
            match Rules::load_from(&Resources, &[path]) {
                Ok(rules) => contents.add(&rules),
                Err(error) => contents.add_files(&error.paths),
            }
        }
        let path = resources::project_path();
        match Rules::load_from(&Resources, &[&path]) {
            Ok(rules) => contents.add(&rules),
            Err(_) if Resources.lacks(&path) && Resources.list(&path).is_none() => {}
            Err(error) => contents.problems.push(format!(
                "The game will have no juice, since its rules do not load:\n{error}"
            )),
        }
        contents
    }

    fn add(&mut self, rules: &Rules) {
        self.add_files(rules.paths());
        self.rumbles |= (rules.rule_set().effects()).any(|it| it.kind.about().role == Role::Rumble);
        let assets = rules.rule_set().assets.iter().map(|it| it.path.to_string());
        let sounds = rules.bank().clips().filter_map(|clip| match clip.source() {
            ClipSource::File(file) => Some(file.path().to_string()),
            _ => None,
        });
        let paths = assets.chain(sounds).map(without_uid);
        for path in paths.filter(|it| it.starts_with("res://")) {
            if ResourceLoader::singleton().exists(&path) {
                self.resources.insert(path);
            } else {
                self.add_files(&[path]);
            }
        }
    }

    fn add_files(&mut self, paths: &[String]) {
        let is_packable =
            |path: &&String| path.starts_with("res://") && FileAccess::file_exists(path.as_str());
        self.files.extend(paths.iter().filter(is_packable).cloned());
    }
}

/// The path that a `uid://` stands for, or else the same path.
fn without_uid(path: String) -> String {
    let uids = ResourceUid::singleton();
    let id = path.starts_with("uid://").then(|| uids.text_to_id(&path));
    id.filter(|id| uids.has_id(*id))
        .map_or(path, |id| uids.get_id_path(id).to_string())
}

/// Passes over the folders that the editor does: hidden ones, ignored ones and other projects.
fn find_jsonc(folder: &str, found: &mut Vec<String>) {
    let inside = |names: PackedStringArray| -> Vec<String> {
        let shown = names.as_slice().iter().filter(|it| !it.begins_with("."));
        shown
            .map(|name| GString::from(folder).path_join(name).to_string())
            .collect()
    };
    let files = inside(DirAccess::get_files_at(folder));
    found.extend(files.into_iter().filter(|path| path.ends_with(".jsonc")));
    for folder in inside(DirAccess::get_directories_at(folder)) {
        let has = |name: &str| FileAccess::file_exists(&format!("{folder}/{name}"));
        if !has(".gdignore") && !has("project.godot") {
            find_jsonc(&folder, found);
        }
    }
}

/// As Godot reads a preset's filters: globs between commas, with or without `res://`.
fn matches(filters: &str, path: &str) -> bool {
    let forms = [path, path.trim_start_matches("res://")].map(GString::from);
    let mut filters = filters.split(',').map(str::trim);
    filters.any(|filter| forms.iter().any(|form| form.matchn_glob(filter)))
}
