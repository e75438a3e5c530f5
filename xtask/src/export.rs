//! Real exports, each run from another folder once its project is gone.

use std::env::consts::ARCH;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::{addon, godot, shell};

const LIBRARY: &str = "liboomph_godot.so";
const NO_LIBRARY: &str = "There is no Oomph library for this platform";

pub fn run() -> Result<()> {
    addon::build(addon::Profile::Dev)?;
    with_library("all_resources", "release")?;
    with_library("scenes", "release")?;
    with_library("all_resources", "debug")?;
    without_library("all_resources", "debug")?;
    without_library("scenes", "release")
}

/// The small game in tests/projects/export, with the addon and a sound that Godot does not import.
fn project() -> Result<TempDir> {
    let project = tempfile::tempdir()?;
    let (tests, root) = (godot::project().join("tests"), project.path());
    shell::copy_folder(&tests.join("projects/export"), root)?;
    shell::copy_folder(&addon::folder(), &root.join("addons/oomph"))?;
    for name in ["hit.wav", "raw/tail.wav"] {
        shell::copy(&tests.join("sound/files/tone.wav"), &root.join(name))?;
    }
    std::fs::write(root.join("raw/.gdignore"), "")?;
    shell::copy(
        &root.join("early.gd"),
        &root.join("addons/oomph/tools/probe.gd"),
    )?;
    godot::import(root)?;
    Ok(project)
}

/// Exports for Linux, and gives the game's folder and the log. The project must be left as it was.
fn export(project: &Path, filter: &str, mode: &str) -> Result<(TempDir, String)> {
    let editor = godot::install()?;
    let template = editor.with_file_name(format!("godot-template-{mode}"));
    let (template, architecture) = (template.display(), ARCH.replace("aarch64", "arm64"));
    let preset = format!(
        r#"[preset.0]
name="Game"
platform="Linux"
runnable=true
export_filter="{filter}"
export_files=PackedStringArray("res://main.tscn", "res://next.tscn", "res://rig.tscn")
include_filter=""
exclude_filter="secret.*"
[preset.0.options]
custom_template/debug="{template}"
custom_template/release="{template}"
binary_format/architecture="{architecture}"
"#
    );
    std::fs::write(project.join("export_presets.cfg"), preset)?;
    let kept = || {
        ["project.godot", ".godot/extension_list.cfg"]
            .map(|it| std::fs::read(project.join(it)).ok())
    };
    let (before, out) = (kept(), tempfile::tempdir()?);
    let mut command = Command::new(editor);
    command.args(["--headless", "--path"]).arg(project);
    command.args([&format!("--export-{mode}"), "Game"]);
    let log = godot::finish(command.arg(out.path().join("game")))?;
    ensure!(kept() == before, "the export changed the project");
    Ok((out, log))
}

/// Runs a game from an empty folder, and sees that it prints each of these lines and no warning.
fn play(game: &mut Command, wanted: &[&str]) -> Result<String> {
    let elsewhere = tempfile::tempdir()?;
    game.args(["--headless", "--fixed-fps", "60", "--quit-after", "600"]);
    let log = godot::finish(game.current_dir(&elsewhere))?;
    ensure!(
        !log.contains("WARNING"),
        "{log}\nthe game did not start clean"
    );
    for line in wanted.iter().chain(&[
        "awaited true",
        "arrived true Next",
        "speed 0.5",
        "comfort 1.0",
    ]) {
        ensure!(
            log.lines().any(|it| it == *line),
            "{log}\nthe game did not print `{line}`"
        );
    }
    Ok(log)
}

fn with_library(filter: &str, mode: &str) -> Result<()> {
    let (out, log) = export(project()?.path(), filter, mode)?;
    ensure!(!log.contains("WARNING"), "{log}\nthe export warned");
    ensure!(out.path().join(LIBRARY).exists(), "the library is missing");
    let wanted = [
        "signals hit inherited",
        "has hit.wav raw/tail.wav mark.svg burst.tscn glow.svg designs/caves.jsonc",
        "spawned true",
        "autoloads Early",
        &format!("tools {}", mode == "debug"),
    ];
    play(&mut Command::new(out.path().join("game")), &wanted)?;
    println!("{mode}, {filter}: the game has its rules, their files and the library");
    Ok(())
}

fn without_library(filter: &str, mode: &str) -> Result<()> {
    let project = project()?;
    let real = play(&mut godot::headless(project.path())?, &[])?;
    let members = real.lines().find(|line| line.starts_with("members "));
    let members = members.context("the game lists Oomph's members")?;
    ensure!(members.contains(" fire/3/2 "), "{members}");

    // The editor still needs the library, so it is listed for the editor alone.
    let extension = project.path().join("addons/oomph/oomph.gdextension");
    let listed = std::fs::read_to_string(&extension)?.replace("\nlinux.", "\nlinux.editor.");
    std::fs::write(extension, listed)?;
    let (out, log) = export(project.path(), filter, mode)?;
    drop(project);
    for warning in [
        NO_LIBRARY,
        "res://rig.tscn uses OomphCamera2D",
        "res://rig.gd uses OomphJumpGrace",
    ] {
        ensure!(
            log.contains(warning),
            "{log}\nthe export did not say `{warning}`"
        );
    }
    ensure!(
        log.matches(" uses Oomph").count() == 2,
        "{log}\nthe export blamed too much"
    );
    ensure!(
        !out.path().join(LIBRARY).exists(),
        "the library was exported"
    );
    let wanted = [
        members,
        "signals ",
        "spawned false",
        "autoloads Oomph Early",
        "tools false",
    ];
    play(&mut Command::new(out.path().join("game")), &wanted)?;
    println!("{mode}, {filter}, with no library: the export warns, and the game runs");
    Ok(())
}
