//! Godot's files as the core reads them, and the setting that names the rules.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use godot::classes::file_access::ModeFlags;
use godot::classes::resource_loader::CacheMode;
use godot::classes::{DirAccess, FileAccess, Os, ProjectSettings, ResourceLoader};
use godot::prelude::*;
use oomph::Files;

pub const SETTING: &str = "oomph/rules";

pub const DEFAULT_PATH: &str = "res://juice.jsonc";

pub fn declare_setting() {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(SETTING) {
        settings.set_setting(SETTING, &DEFAULT_PATH.to_variant());
    }
    settings.set_initial_value(SETTING, &DEFAULT_PATH.to_variant());
    settings.set_as_basic(SETTING, true);
    let info = vdict! {
        "name" => SETTING,
        "type" => VariantType::STRING.ord(),
        "hint" => godot::register::info::PropertyHint::FILE.ord(),
        "hint_string" => "*.jsonc,*.json",
    };
    settings.add_property_info(&info);
}

/// The rule file, folder or profile that the project names.
pub fn project_path() -> String {
    ProjectSettings::singleton()
        .get_setting_with_override(SETTING)
        .to_string()
}

/// Godot's files, which in an exported game are inside its pack.
pub struct Resources;

impl Files for Resources {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let mut file =
            FileAccess::open(path, ModeFlags::READ).ok_or_else(
                || match FileAccess::file_exists(path) {
                    true => io::Error::other(
                        godot::global::error_string(FileAccess::get_open_error().ord().into())
                            .to_string(),
                    ),
                    false => io::Error::other("there is no such file"),
                },
            )?;
        let length = file
            .get_length()
            .min(oomph_format::MAX_FILE_BYTES as u64 + 1);
        Ok(file.get_buffer(length as i64).to_vec())
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        let names = DirAccess::open(path)?.get_files();
        Some(names.as_slice().iter().map(GString::to_string).collect())
    }

    fn lacks(&self, path: &str) -> bool {
        !ResourceLoader::singleton().exists(path) && !FileAccess::file_exists(path)
    }
}

pub fn on_disk(path: &str) -> PathBuf {
    let path = ProjectSettings::singleton().globalize_path(path);
    path.to_string().into()
}

/// Godot's own times are whole seconds, which would miss a second save.
pub fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

/// A resource, unless it is missing.
pub fn load(path: &str) -> Option<Gd<Resource>> {
    let mut loader = ResourceLoader::singleton();
    loader.exists(path).then(|| loader.load(path))?
}

/// As `load`, but as its file is now, where files can change.
pub fn load_afresh(path: &str) -> Option<Gd<Resource>> {
    let mut loader = ResourceLoader::singleton();
    if !Os::singleton().is_debug_build() || !loader.has_cached(path) {
        return load(path);
    }
    loader
        .exists(path)
        .then(|| loader.load_ex(path).cache_mode(CacheMode::IGNORE).done())?
}
