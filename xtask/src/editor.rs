//! The dock, the timeline, the inspector and the built-in help, in the real editor. Screenshots are left in out/editor.

use anyhow::{Context, Result};

use crate::{addon, godot, shell};

const PROJECT: &str = r#"config_version=5

[editor_plugins]

enabled=PackedStringArray("res://addons/test/plugin.cfg")
"#;
const MOST_FRAMES: &str = "100000";

pub fn run() -> Result<()> {
    addon::build_debug()?;
    let project = godot::scratch_project(&[("project.godot", "config_version=5\n")])?;
    let driver = godot::project().join("tests/tools/editor");
    shell::copy_folder(&driver, &project.path().join("addons/test"))?;
    std::fs::write(project.path().join("project.godot"), PROJECT)?;
    let mut editor = godot::drawing(project.path(), "gl_compatibility")?;
    editor.args(["--editor", "--single-window"]);
    let pictures = shell::root().join("out/editor");
    std::fs::create_dir_all(&pictures)?;
    editor
        .args(["--quit-after", MOST_FRAMES, "--"])
        .arg(pictures);
    let log = godot::finish(&mut editor)?;
    let summary = log.lines().rfind(|it| it.ends_with(" passed, 0 failed"));
    let summary = summary.with_context(|| format!("{log}\nthe test did not reach its end"))?;
    println!("editor: {summary}");
    Ok(())
}
