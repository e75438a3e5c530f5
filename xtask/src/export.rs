//! Real exports, each run from another folder once its project is gone.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::platform::{self, Edition, Platform};
use crate::{addon, godot, shell};

const NO_LIBRARY: &str = "There is no Oomph library for this platform";

pub fn run() -> Result<()> {
    addon::build_debug()?;
    addon::build(platform::host()?, Edition::Lean)?;
    with_library("all_resources", "release")?;
    with_library("scenes", "release")?;
    with_library("all_resources", "debug")?;
    without_library("all_resources", "debug")?;
    without_library("scenes", "release")
}

/// The small game in tests/projects/export, with the addon and a sound that Godot does not import.
pub fn project() -> Result<TempDir> {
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

pub struct Preset {
    pub platform: &'static str,
    pub template: PathBuf,
    pub options: String,
    /// What to call the game.
    pub file: &'static str,
}

fn linux(mode: &str) -> Result<Preset> {
    Ok(Preset {
        platform: "Linux",
        template: godot::install()?.with_file_name(format!("godot-template-{mode}")),
        options: format!(
            "binary_format/architecture=\"{}\"",
            ARCH.replace("aarch64", "arm64")
        ),
        file: "game",
    })
}

/// Gives the game's folder and the log. The project must be left as it was.
pub fn export(
    project: &Path,
    preset: &Preset,
    filter: &str,
    mode: &str,
) -> Result<(TempDir, String)> {
    let Preset {
        platform,
        options,
        file,
        ..
    } = preset;
    let template = preset.template.display();
    let preset = format!(
        r#"[preset.0]
name="Game"
platform="{platform}"
runnable=true
export_filter="{filter}"
export_files=PackedStringArray("res://main.tscn", "res://next.tscn", "res://rig.tscn")
include_filter="*.jsonl"
exclude_filter="secret.*"
[preset.0.options]
custom_template/debug="{template}"
custom_template/release="{template}"
{options}
"#
    );
    std::fs::write(project.join("export_presets.cfg"), preset)?;
    let kept = || {
        ["project.godot", ".godot/extension_list.cfg"]
            .map(|it| std::fs::read(project.join(it)).ok())
    };
    let (before, out) = (kept(), tempfile::tempdir()?);
    // A desktop's templates are Debian's, and must go with its editor.
    let mut command = match *platform {
        "Web" => Command::new(godot::program()?),
        _ => Command::new(godot::install()?),
    };
    command.args(["--headless", "--path"]).arg(project);
    command.args([&format!("--export-{mode}"), "Game"]);
    let log = godot::finish(command.arg(out.path().join(file)))?;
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

/// Sees that the game was given this edition of the library.
pub fn check_library(game: &Path, platform: &Platform, edition: Edition) -> Result<()> {
    let wanted = std::fs::read(addon::folder().join(platform.library(edition)))?;
    let given = std::fs::read(game.join(platform.file_name())).context("the library is missing")?;
    ensure!(given == wanted, "the game was given another library");
    Ok(())
}

/// Runs a game that should have its rules, their files, and every class that games use.
pub fn play_whole(game: &mut Command, edition: Edition) -> Result<()> {
    let is_full = edition == Edition::Full;
    let wanted = [
        "signals hit inherited",
        "has hit.wav raw/tail.wav mark.svg burst.tscn glow.svg designs/caves.jsonc",
        "spawned true",
        "own effect true",
        "autoloads Early",
        &format!("tools {is_full}"),
        &format!("workbench {is_full}"),
        "missing classes []",
        "layout true",
    ];
    play(game, &wanted).map(drop)
}

fn with_library(filter: &str, mode: &str) -> Result<()> {
    let edition = if mode == "debug" {
        Edition::Full
    } else {
        Edition::Lean
    };
    let (out, log) = export(project()?.path(), &linux(mode)?, filter, mode)?;
    ensure!(!log.contains("WARNING"), "{log}\nthe export warned");
    check_library(out.path(), platform::host()?, edition)?;
    play_whole(&mut Command::new(out.path().join("game")), edition)?;
    println!("{mode}, {filter}: the game has its rules, their files and its library");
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
    let (out, log) = export(project.path(), &linux(mode)?, filter, mode)?;
    drop(project);
    let mut blamed = vec![
        "res://rig.tscn uses OomphCamera2D",
        "res://rig.gd uses OomphJumpGrace",
    ];
    // No scene names this one.
    blamed.extend((filter == "all_resources").then_some("res://own.gd uses OomphEffect"));
    for warning in blamed.iter().chain(&[NO_LIBRARY]) {
        ensure!(
            log.contains(warning),
            "{log}\nthe export did not say `{warning}`"
        );
    }
    ensure!(
        log.matches(" uses Oomph").count() == blamed.len(),
        "{log}\nthe export blamed too much"
    );
    ensure!(
        !out.path().join(platform::host()?.file_name()).exists(),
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
