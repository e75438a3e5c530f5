//! The web export that the page draws on.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, json};

use crate::platform::WEB;
use crate::{export, godot, shell};

const OFFICIAL: &str = "web_dlink_nothreads_release.zip";
/// Input is read before each physics tick, so that a demo plays itself as well at a low frame rate.
const SETTINGS: &str = r##"config_version=5
[application]
config/name="Oomph playground"
run/main_scene="res://demos/playground/playground.tscn"
boot_splash/show_image=false
boot_splash/bg_color=Color(0.05, 0.05, 0.09, 1)
[display]
window/size/viewport_width=640
window/size/viewport_height=360
window/stretch/mode="canvas_items"
[input_devices]
buffering/agile_event_flushing=true
[rendering]
renderer/rendering_method="gl_compatibility"
"##;

pub fn template(named: Option<&Path>) -> Result<PathBuf> {
    if let Some(named) = named {
        ensure!(named.is_file(), "there is no file {}", named.display());
        return Ok(std::path::absolute(named)?);
    }
    let version = shell::output(Command::new(godot::program()?).args(["--headless", "--version"]))?;
    let official = templates_folder().join(release(&version)).join(OFFICIAL);
    if official.is_file() {
        return Ok(official);
    }
    let missing = format!(
        "Godot's export template {} is not installed",
        official.display()
    );
    ensure!(
        shell::is_debian(),
        "{missing}. Install it with Editor > Manage Export Templates, or name one with --template."
    );
    println!("{missing}, so an unoptimised one is used. Building that takes half an hour, once.");
    godot::template(WEB.name)
}

/// As Godot names a folder of templates: `4.6.3.stable` of `4.6.3.stable.official.abc123`.
fn release(version: &str) -> String {
    let parts: Vec<_> = version.split('.').collect();
    let status = parts.iter().position(|it| it.parse::<u32>().is_err());
    parts[..status.map_or(parts.len(), |at| at + 1)].join(".")
}

fn templates_folder() -> PathBuf {
    let home = std::env::home_dir().unwrap_or_default();
    let named = |variable| std::env::var_os(variable).map(PathBuf::from);
    let godots = match std::env::consts::OS {
        "windows" => named("APPDATA").unwrap_or(home).join("Godot"),
        "macos" => home.join("Library/Application Support/Godot"),
        _ => (named("XDG_DATA_HOME").unwrap_or(home.join(".local/share"))).join("godot"),
    };
    godots.join("export_templates")
}

/// Writes the engine, the library and the pack, and `stage.json`, which gives their sizes.
pub fn write(template: PathBuf, site: &Path) -> Result<()> {
    let (folder, ours) = (tempfile::tempdir()?, godot::project());
    for part in ["addons", "demos"] {
        shell::copy_folder(&ours.join(part), &folder.path().join(part))?;
    }
    let buses = "default_bus_layout.tres";
    shell::copy(&ours.join(buses), &folder.path().join(buses))?;
    let project = godot::fill_project(folder, &[("project.godot", SETTINGS)])?;
    let preset = export::Preset {
        platform: "Web",
        template,
        options: "variant/extensions_support=true\nvariant/thread_support=false".into(),
        file: "godot.html",
    };
    let (exported, log) = export::export(project.path(), &preset, "all_resources", "release")?;
    ensure!(!log.contains("WARNING"), "{log}\nthe export warned");

    let mut sizes = Map::new();
    for file in shell::files(exported.path()) {
        let name = file
            .file_name()
            .context("a file has a name")?
            .to_string_lossy();
        if name.ends_with(".wasm") || name.ends_with(".pck") {
            sizes.insert(name.to_string(), file.metadata()?.len().into());
        }
        // Godot's own page and its pictures are not used.
        if !name.ends_with(".html") && !name.ends_with(".png") {
            shell::copy(&file, &site.join(&*name))?;
        }
    }
    let stage = json!({ "library": WEB.file_name(), "sizes": sizes });
    Ok(std::fs::write(site.join("stage.json"), stage.to_string())?)
}

#[test]
fn a_version_names_its_folder_of_templates() {
    assert_eq!(release("4.6.3.stable.official.7d41c59c4"), "4.6.3.stable");
    assert_eq!(release("4.7.rc1.official"), "4.7.rc1");
}
