//! The tuning panel and the editor dock. Their controls are scripts in the addon's `tools` folder,
//! which a released game leaves out; `workbench` and `stage` are all that those scripts call.

mod json;
mod monitor;
mod parameters;
mod sounds;
mod stage;
mod timeline;
mod workbench;

use godot::classes::editor_plugin::DockSlot;
use godot::classes::{
    Control, EditorPlugin, IEditorPlugin, Os, ProjectSettings, ResourceLoader, Script,
};
use godot::prelude::*;

use crate::engine;
use crate::kept::Kept;
use crate::tools::workbench::OomphWorkbench;

const FOLDER: &str = "res://addons/oomph/tools";
const KEY_SETTING: &str = "oomph/tuning_key";
const DEFAULT_KEY: &str = "F4";

fn declare_key() {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(KEY_SETTING) {
        settings.set_setting(KEY_SETTING, &DEFAULT_KEY.to_variant());
    }
    settings.set_initial_value(KEY_SETTING, &DEFAULT_KEY.to_variant());
    settings.set_as_basic(KEY_SETTING, true);
}

/// A node of one of the tools' scripts, with a workbench of its own.
fn instantiate(script: &str) -> Option<Gd<Node>> {
    let path = format!("{FOLDER}/{script}");
    if !ResourceLoader::singleton().exists(&path) {
        return None;
    }
    let mut script = try_load::<Script>(&path).ok()?;
    let mut node: Gd<Node> = script.try_call("new", &[]).ok()?.try_to().ok()?;
    node.set("bench", &OomphWorkbench::new_gd().to_variant());
    Some(node)
}

/// Called once the driver is in the tree.
pub fn attach(driver: &Gd<Node>) {
    if Os::singleton().is_debug_build() && !engine::in_editor() {
        declare_key();
        if let Some(launcher) = instantiate("launcher.gd") {
            driver.clone().add_child(&launcher);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct OomphDockPlugin {
    dock: Option<Kept<Control>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for OomphDockPlugin {
    fn enter_tree(&mut self) {
        declare_key();
        self.dock =
            instantiate("dock/dock.gd").and_then(|dock| dock.try_cast().ok().map(Kept::new));
        if let Some(mut dock) = self.dock.as_ref().and_then(Kept::cloned) {
            // The dock puts its timeline in the bottom panel through this.
            dock.set("plugin", &self.to_gd().to_variant());
            self.base_mut()
                .add_control_to_dock(DockSlot::RIGHT_UL, &dock);
        }
    }

    fn exit_tree(&mut self) {
        if let Some(mut dock) = self.dock.take().and_then(|it| it.cloned()) {
            let mut plugin = self.base_mut();
            dock.call("close", &[]);
            plugin.remove_control_from_docks(&dock);
            dock.free();
        }
    }
}
