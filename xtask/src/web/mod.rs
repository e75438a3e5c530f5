//! Real web exports, played in headless Chromium. What they showed and played is left in out/web.

mod page;
mod pictures;
mod sound;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use self::page::Game;
pub use self::page::browser;
use crate::platform::{Edition, Platform, System, WEB, WEB_THREADS};
use crate::{addon, export, godot, projects, shell};

const FIXED: [&str; 2] = ["--fixed-fps", "60"];
/// Drawing in software takes most of a frame.
pub const UNSEEN: [&str; 3] = ["--fixed-fps", "60", "--disable-render-loop"];
const SETTINGS: &str = "config_version=5\n[application]\nrun/main_scene=\"res://probe.tscn\"\n[display]\n\
    window/size/viewport_width=640\nwindow/size/viewport_height=360\n\
    [rendering]\nrenderer/rendering_method=\"gl_compatibility\"\n";

pub fn run() -> Result<()> {
    addon::build_debug()?;
    for platform in [&WEB, &WEB_THREADS] {
        println!("-- {}", platform.name);
        addon::build(platform, Edition::Lean)?;
        let project = project()?;
        let (game, log) = export(project.path(), platform, true)?;
        ensure!(!log.contains("WARNING"), "{log}\nthe export warned");
        pictures::check(&game.play(&FIXED, &["--autoplay", "arena_pictures"])?)?;
        sound::check_arena(&game.play(&UNSEEN[2..], &["arena_sound"])?)?;
        sound::check_own(&game.play(&UNSEEN[2..], &["own_sound"])?)?;
        // The template with threads is also the one with no 3D.
        let has_3d = platform.system == WEB.system;
        scenarios(&game, has_3d)?;
        if has_3d {
            // A panic cannot be caught on the web, so here it would end the game.
            projects::check_frees(&game.play(&UNSEEN, &["frees"])?.log)?;
            without_extensions(project.path())?;
        }
    }
    Ok(())
}

/// The arena and the shared scenarios, behind a scene that chooses what to run.
fn project() -> Result<TempDir> {
    let (folder, ours) = (tempfile::tempdir()?, godot::project());
    let root = folder.path();
    for part in ["addons", "demos/arena", "demos/common"] {
        shell::copy_folder(&ours.join(part), &root.join(part))?;
    }
    for file in ["demos/music.jsonc", "default_bus_layout.tres"] {
        shell::copy(&ours.join(file), &root.join(file))?;
    }
    shell::copy_folder(&ours.join("tests/projects/web"), root)?;
    shell::copy_folder(&shell::root().join("scenarios"), root)?;
    let files = [
        ("project.godot", SETTINGS.into()),
        ("scenario.gd", projects::script("scenario.gd")?),
        ("frees.gd", projects::script("frees.gd")?),
    ];
    godot::fill_project(folder, &files)
}

/// One of the scripts of tests/projects with these rules, exported with no threads.
pub fn game_of(script: &str, rules: &str) -> Result<Game> {
    addon::build_debug()?;
    addon::build(&WEB, Edition::Lean)?;
    let probe = |name: &str| projects::script(&format!("web/{name}"));
    let project = godot::scratch_project(&[
        ("project.godot", SETTINGS.into()),
        ("juice.jsonc", rules.into()),
        ("probe.gd", probe("probe.gd")?),
        ("probe.tscn", probe("probe.tscn")?),
        (script, projects::script(script)?),
    ])?;
    Ok(export(project.path(), &WEB, true)?.0)
}

fn export(project: &Path, platform: &Platform, extensions: bool) -> Result<(Game, String)> {
    let threads = platform.system == System::Web { threads: true };
    let preset = export::Preset {
        platform: "Web",
        template: godot::template(platform.name)?,
        options: format!(
            "variant/extensions_support={extensions}\nvariant/thread_support={threads}"
        ),
        file: "index.html",
    };
    let (folder, log) = export::export(project, &preset, "all_resources", "release")?;
    let out = shell::root().join("out/web").join(platform.name);
    Ok((Game { folder, out }, log))
}

/// The trace of each scenario is the same as on this machine, to the last digit.
fn scenarios(game: &Game, has_3d: bool) -> Result<()> {
    let here = projects::with_scenarios("scenario.gd")?;
    for name in ["every_2d", "overlap"]
        .into_iter()
        .chain(has_3d.then_some("every_3d"))
    {
        let arguments = [name, "330", "scenario"];
        let wanted = godot::finish(
            godot::headless(here.path())?
                .args(godot::RUN_SCRIPT)
                .args(arguments),
        )?;
        let played = game.play(&UNSEEN, &arguments)?.log;
        // A line begins with the time since the game's start, which is a frame longer here.
        let trace = |log: &str| -> Vec<String> {
            let lines = log.lines().filter(|line| line.starts_with("trace "));
            lines
                .filter_map(|line| Some(line.split_once(',')?.1.into()))
                .collect()
        };
        let (wanted, played) = (trace(&wanted), trace(&played));
        ensure!(
            played.len() == 330,
            "{name}: the page played {} frames",
            played.len()
        );
        for (frame, (wanted, played)) in wanted.iter().zip(&played).enumerate() {
            ensure!(
                wanted == played,
                "{name}, frame {frame}:\nhere {wanted}\nweb  {played}"
            );
        }
        let mut hash = DefaultHasher::new();
        played.hash(&mut hash);
        println!(
            "{name}: the trace's hash is {:016x}, in the page as here",
            hash.finish()
        );
    }
    Ok(())
}

/// The export names the box to tick, and the game still runs.
fn without_extensions(project: &Path) -> Result<()> {
    let (game, log) = export(project, &WEB, false)?;
    ensure!(
        log.contains("Tick Extensions Support"),
        "{log}\nthe export did not name the box"
    );
    ensure!(
        !game.folder.path().join(WEB.file_name()).exists(),
        "the library was exported"
    );
    game.play(&UNSEEN, &["overlap", "5", "scenario"])?;
    println!("with extensions off, the export says which box to tick, and the game runs");
    Ok(())
}
