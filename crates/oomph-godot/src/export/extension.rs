//! Whether a platform has the library, and leaving the extension out where it has not.

use godot::classes::{ConfigFile, FileAccess, ProjectSettings};
use godot::prelude::*;

pub const FILE: &str = "res://addons/oomph/oomph.gdextension";

/// Whether the extension lists a library for these features, and that file is there.
pub fn has_library(features: &PackedStringArray) -> bool {
    let mut file = ConfigFile::new_gd();
    file.load(FILE);
    let folder = GString::from(FILE).get_base_dir();
    let is_feature = |tag: &str| features.as_slice().iter().any(|it| *it == tag);
    let platforms = file.get_section_keys("libraries");
    platforms.as_slice().iter().any(|tags| {
        let mut library = file.get_value("libraries", tags).stringify();
        if library.is_relative_path() {
            library = folder.path_join(&library);
        }
        tags.to_string().split('.').all(is_feature) && FileAccess::file_exists(&library)
    })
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
