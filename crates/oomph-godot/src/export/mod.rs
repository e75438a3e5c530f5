//! What an exported game holds. Godot finds an extension's editor plugin by itself.

mod contents;
mod extension;
mod settings;
mod stand_in;

use std::collections::BTreeSet;

use godot::classes::editor_export_platform::ExportMessageType;
use godot::classes::editor_export_preset::ExportFilter;
use godot::classes::{
    EditorExportPlugin, EditorPlugin, FileAccess, IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;

use crate::export::contents::Contents;
use crate::export::settings::Autoload;

const TOOLS: &str = "res://addons/oomph/tools/";

/// Adds Oomph's step to every export.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct OomphExportPlugin {
    exporter: Option<Gd<OomphExporter>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for OomphExportPlugin {
    fn enter_tree(&mut self) {
        let exporter = OomphExporter::new_gd();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}

/// One export under way. Dropping it puts back all that it changed in the project.
#[derive(Default)]
struct Job {
    has_tools: bool,
    /// An export that fails early comes to no file.
    saw_files: bool,
    /// Packed here already, or left out.
    settled: BTreeSet<String>,
    /// The resources that the rules need, until Godot comes to each.
    awaited: BTreeSet<String>,
    /// Autoloads that only make Godot choose their files.
    lures: Vec<Autoload>,
    without_library: Option<WithoutLibrary>,
}

struct WithoutLibrary {
    classes: Vec<String>,
    _unlisted: Option<extension::Unlisted>,
    _stand_in: Autoload,
}

/// Packs the rules and what they name. On a platform with no library, it adds an `Oomph` that does nothing.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
struct OomphExporter {
    export: Job,
    base: Base<EditorExportPlugin>,
}

impl OomphExporter {
    fn warn(&self, message: &str) {
        if let Some(mut platform) = self.base().get_export_platform() {
            platform.add_message(ExportMessageType::WARNING, "Oomph", message);
        }
    }

    fn pack(&mut self, path: &str, bytes: &PackedByteArray) {
        self.base_mut().add_file(path, bytes, false);
        self.export.settled.insert(path.into());
    }

    fn pack_rules(&mut self) {
        let Some(preset) = self.base().get_export_preset() else {
            return;
        };
        let contents = Contents::of_project(&preset.get_exclude_filter().to_string());
        for problem in &contents.problems {
            self.warn(problem);
        }
        if contents.rumbles && self.is_unticked("permissions/vibrate") {
            self.warn(
                "The rules rumble, but this preset does not let the game vibrate the phone. \
                 Tick Vibrate, under Permissions in the preset's Options.",
            );
        }
        for path in &contents.files {
            self.pack(path, &FileAccess::get_file_as_bytes(path));
        }
        self.export.awaited = contents.resources;
        self.export.awaited.insert(extension::FILE.into());
        // A plugin cannot add to a selection, but Godot adds each autoload, with all that it depends on.
        let filter = preset.get_export_filter();
        if filter == ExportFilter::EXPORT_SELECTED_SCENES
            || filter == ExportFilter::EXPORT_SELECTED_RESOURCES
        {
            let lures = self.export.awaited.iter().enumerate();
            self.export.lures = lures
                .map(|(index, path)| Autoload::first(&format!("OomphExport{index}"), path))
                .collect();
        }
    }

    /// Whether the preset has this box, and it is not ticked.
    fn is_unticked(&self, option: &str) -> bool {
        let preset = self.base().get_export_preset();
        preset.is_some_and(|preset| preset.get(option) == false.to_variant())
    }

    fn pack_stand_in(&mut self, why: &str, fix: &str) {
        self.warn(&format!(
            "{why}, so the game will run without juice, with an `Oomph` that does nothing.{fix}"
        ));
        self.pack(
            stand_in::PATH,
            &PackedByteArray::from(stand_in::script().as_bytes()),
        );
        self.export.settled.insert(extension::FILE.into());
        self.export.without_library = Some(WithoutLibrary {
            classes: stand_in::missing_classes(),
            _unlisted: extension::Unlisted::new(),
            _stand_in: Autoload::first("Oomph", stand_in::PATH),
        });
    }
}

#[godot_api]
impl IEditorExportPlugin for OomphExporter {
    /// Plugins see each file in the order of their names, and this one must come before `GDExtension`
    /// and `GDScript` to keep a file from them.
    fn get_name(&self) -> GString {
        "Addon Oomph".into()
    }

    fn export_begin(
        &mut self,
        features: PackedStringArray,
        is_debug: bool,
        _path: GString,
        _flags: u32,
    ) {
        self.export = Job::default();
        let features: Vec<_> = features.as_slice().iter().map(GString::to_string).collect();
        let Some(library) = extension::library(&features) else {
            return self.pack_stand_in("There is no Oomph library for this platform", "");
        };
        if self.is_unticked("variant/extensions_support") {
            return self.pack_stand_in(
                "This preset cannot load extensions",
                " Tick Extensions Support, under Variant in the preset's Options, and export again.",
            );
        }
        for processor in extension::processors_left_out(&features) {
            self.warn(&format!(
                "There is no Oomph library for {processor}, so the game will not start on such a device. \
                 Untick it under Architectures in the preset's Options."
            ));
        }
        self.export.has_tools = is_debug && !extension::is_lean(&library);
        self.pack_rules();
    }

    fn export_file(&mut self, path: GString, _kind: GString, _features: PackedStringArray) {
        // The files have been chosen by now, and the settings are not yet saved.
        self.export.lures.clear();
        self.export.saw_files = true;
        let path = path.to_string();
        self.export.awaited.remove(&path);
        let is_unwanted_tool = path.starts_with(TOOLS) && !self.export.has_tools;
        if is_unwanted_tool || self.export.settled.contains(&path) {
            self.base_mut().skip();
        } else if let Some(without) = &self.export.without_library {
            for class in stand_in::used_by(&path, &without.classes) {
                self.warn(&format!(
                    "{path} uses {class}, which this platform lacks, so it will not work there."
                ));
            }
        }
    }

    fn export_end(&mut self) {
        let job = std::mem::take(&mut self.export);
        for path in job.awaited.iter().filter(|_| job.saw_files) {
            self.warn(&format!(
                "{path} is needed, but this preset leaves it out. Add it in the Resources tab."
            ));
        }
    }

    // Godot asks for these three only from a plugin that customises resources, but they have no default.

    fn customize_resource(
        &mut self,
        _resource: Gd<Resource>,
        _path: GString,
    ) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _scene: Gd<Node>, _path: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}
