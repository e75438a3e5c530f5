//! Project settings that last only as long as an export.

use godot::classes::ProjectSettings;
use godot::prelude::*;

/// An autoload, until it is dropped. It is never saved to `project.godot`.
pub struct Autoload {
    setting: String,
}

impl Autoload {
    /// It comes before the game's own autoloads, which may call it as they start.
    pub fn first(name: &str, path: &str) -> Self {
        let setting = format!("autoload/{name}");
        let mut settings = ProjectSettings::singleton();
        settings.set_setting(&setting, &format!("*{path}").to_variant());
        settings.set_order(&setting, 0);
        Self { setting }
    }
}

impl Drop for Autoload {
    fn drop(&mut self) {
        ProjectSettings::singleton().set_setting(&self.setting, &Variant::nil());
    }
}
