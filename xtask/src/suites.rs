//! The tests that run inside Godot. `godot/tests/harness/run.gd` says how they are written.

use anyhow::{Result, ensure};

use crate::godot::{self, RENDERERS};
use crate::{addon, shell};

const MOST_FRAMES: &str = "200000";

pub fn run(filter: &str, only_renderer: Option<&str>) -> Result<()> {
    addon::build(addon::Profile::Dev)?;
    run_built(filter, only_renderer)
}

/// With whichever library was built last.
pub fn run_built(filter: &str, only_renderer: Option<&str>) -> Result<()> {
    let project = godot::project();
    godot::import(&project)?;
    let (file_filter, _) = filter.split_once(':').unwrap_or((filter, ""));
    let has = |prefix: &str| {
        shell::files(&project.join("tests")).any(|file| {
            let named = file
                .file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(prefix));
            named
                && file
                    .strip_prefix(&project)
                    .is_ok_and(|path| path.to_string_lossy().contains(file_filter))
        })
    };
    let mut runs = Vec::new();
    if has("test_") {
        runs.push(("headless", "test_", godot::headless(&project)?));
    }
    for renderer in RENDERERS
        .into_iter()
        .filter(|it| has("pixels_") && only_renderer.is_none_or(|only| only == *it))
    {
        runs.push((renderer, "pixels_", godot::drawing(&project, renderer)?));
    }
    ensure!(
        !runs.is_empty(),
        "no test file's path contains `{file_filter}`"
    );
    let mut failures = Vec::new();
    for (name, prefix, mut command) in runs {
        command.args([
            "--fixed-fps",
            "60",
            "--quit-after",
            MOST_FRAMES,
            "--resolution",
            "640x360",
        ]);
        command.args([
            "--script",
            "res://tests/harness/run.gd",
            "--",
            prefix,
            filter,
        ]);
        match godot::finish(&mut command) {
            Ok(log) => match log
                .lines()
                .rfind(|line| line.ends_with(" passed, 0 failed"))
            {
                Some(summary) => println!("{name}: {summary}"),
                None => failures.push(format!("{log}\n{name}: the tests did not reach their end")),
            },
            Err(error) => failures.push(format!("{error}\n{name}: failed")),
        }
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}
