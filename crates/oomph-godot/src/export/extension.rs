//! Whether a platform has the library, and leaving the extension out where it has not.

use godot::classes::{ConfigFile, FileAccess, ProjectSettings};
use godot::prelude::*;

pub const FILE: &str = "res://addons/oomph/oomph.gdextension";

/// Feature tags, as Godot names them.
const PROCESSORS: [&str; 7] = [
    "x86_32",
    "x86_64",
    "arm32",
    "arm64",
    "rv64",
    "ppc64",
    "loongarch64",
];

/// The library that Godot will choose for these features, if that file is there.
pub fn library(features: &[String]) -> Option<String> {
    let mut file = ConfigFile::new_gd();
    file.load(FILE);
    let platforms = file.get_section_keys("libraries");
    let listed = platforms.as_slice().iter().map(GString::to_string);
    let fitting = listed.filter(|tags| {
        tags.split('.')
            .all(|tag| features.iter().any(|it| it == tag))
    });
    // The first of those with the most tags.
    let best = fitting.rev().max_by_key(|tags| tags.split('.').count())?;
    let mut library = file.get_value("libraries", &best).stringify();
    if library.is_relative_path() {
        library = GString::from(FILE).get_base_dir().path_join(&library);
    }
    FileAccess::file_exists(&library).then(|| library.to_string())
}

/// Whether a library lacks what the tuning panel calls.
pub fn is_lean(library: &str) -> bool {
    library.contains("/lean/")
}

/// The processors among these features that have no library. An Android game may be for several.
pub fn processors_left_out(features: &[String]) -> Vec<&str> {
    let (processors, rest): (Vec<_>, Vec<_>) = features
        .iter()
        .partition(|it| PROCESSORS.contains(&it.as_str()));
    let has_none = |processor: &&String| {
        let alone: Vec<_> = rest
            .iter()
            .chain([processor])
            .map(|it| it.to_string())
            .collect();
        library(&alone).is_none()
    };
    processors
        .into_iter()
        .filter(has_none)
        .map(String::as_str)
        .collect()
}

/// Keeps Oomph off the list of extensions to load, until it is dropped.
///
/// Godot packs that list whatever a plugin skips, and a game logs errors for an entry that it cannot
/// load. The list is a cache, which the editor writes again at its next scan if an export is killed.
pub struct Unlisted {
    path: String,
    list: String,
}

impl Unlisted {
    pub fn new() -> Option<Self> {
        let settings = ProjectSettings::singleton();
        let is_hidden = settings
            .get_setting("application/config/use_hidden_project_data_directory")
            .booleanize();
        let folder = if is_hidden { ".godot" } else { "godot" };
        let path = settings
            .globalize_path(&format!("res://{folder}/extension_list.cfg"))
            .to_string();
        let list = std::fs::read_to_string(&path).ok()?;
        let others: Vec<_> = list.lines().filter(|line| *line != FILE).collect();
        std::fs::write(&path, others.join("\n")).ok()?;
        Some(Self { path, list })
    }
}

impl Drop for Unlisted {
    fn drop(&mut self) {
        if let Err(error) = std::fs::write(&self.path, &self.list) {
            godot_error!(
                "Oomph: cannot restore {}: {error}. Reload the project.",
                self.path
            );
        }
    }
}
