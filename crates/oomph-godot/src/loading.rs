//! Loading rule files, and reloading them when they are saved.

use std::io;
use std::time::SystemTime;

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, Os, ProjectSettings, ResourceLoader};
use godot::prelude::*;
use oomph::{Diagnostic, Files, Rules};

use crate::hub::Hub;

pub const SETTING: &str = "oomph/rules";
const DEFAULT_PATH: &str = "res://juice.jsonc";
const POLL_S: f64 = 0.2;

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

/// Godot's own times are whole seconds, which would miss a second save.
fn stamp(path: &str) -> Option<(SystemTime, u64)> {
    let file = std::fs::metadata(
        ProjectSettings::singleton()
            .globalize_path(path)
            .to_string(),
    )
    .ok()?;
    Some((file.modified().ok()?, file.len()))
}

#[derive(Default)]
pub struct Loading {
    /// What was asked for, each laid over those before.
    pub roots: Vec<String>,
    /// The project's file does not exist, and nothing else has been loaded.
    missing: bool,
    stamps: Vec<(String, Option<(SystemTime, u64)>)>,
    since_poll_s: f64,
}

impl Loading {
    pub fn missing(&self) -> Option<&String> {
        self.roots.first().filter(|_| self.missing)
    }

    /// The editor and debug templates reload. A released game never looks at its files again.
    fn watch(&mut self, paths: &[String]) {
        let watched = paths.iter().filter(|_| Os::singleton().is_debug_build());
        self.stamps = watched.map(|path| (path.clone(), stamp(path))).collect();
    }
}

impl Hub {
    pub fn load_default_rules(&mut self) {
        let path = project_path();
        self.loading.roots = vec![path.clone()];
        // A game that loads its rules from code has no such file, and needs no message.
        self.loading.missing = path == DEFAULT_PATH && Resources.lacks(&path);
        if self.loading.missing {
            self.loading.watch(&[path]);
        } else {
            self.reload();
        }
    }

    /// Lays a file over the present ones, or replaces them. On an error nothing changes.
    pub fn load(&mut self, path: String, add: bool) -> bool {
        let mut roots = if add && !self.loading.missing {
            self.loading.roots.clone()
        } else {
            Vec::new()
        };
        roots.retain(|root| *root != path);
        roots.push(path);
        match Rules::load_from(&Resources, &roots) {
            Ok(rules) => {
                self.loading.roots = roots;
                self.adopt(rules);
                true
            }
            Err(error) => {
                self.report(&error.diagnostics);
                false
            }
        }
    }

    pub fn reload(&mut self) {
        match Rules::load_from(&Resources, &self.loading.roots) {
            Ok(rules) => self.adopt(rules),
            Err(error) => {
                self.loading.watch(&error.paths);
                self.report(&error.diagnostics);
            }
        }
    }

    fn adopt(&mut self, rules: Rules) {
        self.loading.missing = false;
        self.loading.watch(&rules.book().paths);
        self.outbox.forget_warnings();
        self.report(rules.warnings());
        self.set_rules(rules);
    }

    /// Runs these rules from now on.
    pub fn set_rules(&mut self, rules: Rules) {
        self.game.expect(&rules);
        self.watches.connect_all(&rules);
        self.player.set_rules(rules);
        self.prepare();
        self.outbox.emit("rules_changed", &[]);
    }

    /// Gets textures and sounds ready, so that the first hit does not wait for them.
    pub fn prepare(&mut self) {
        let rules = self.player.rules().clone();
        if let Some(picture) = &mut self.picture {
            picture.prepare(&rules, &mut self.outbox);
        }
        let problems = self.sound.as_mut().map(|sound| sound.load(&rules));
        self.report(&problems.unwrap_or_default());
    }

    fn report(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            self.outbox.log(diagnostic, diagnostic.is_error());
        }
    }

    pub fn poll_files(&mut self, seconds: f64) {
        self.loading.since_poll_s += seconds;
        if self.loading.since_poll_s >= POLL_S {
            self.loading.since_poll_s = 0.0;
            if self
                .loading
                .stamps
                .iter()
                .any(|(path, then)| stamp(path) != *then)
            {
                self.reload();
            }
        }
    }
}
