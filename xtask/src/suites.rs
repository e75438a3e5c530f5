//! The tests that run inside Godot. `godot/tests/harness/run.gd` says how they are written.

use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

use crate::{addon, godot, shell};

const MOST_FRAMES: &str = "200000";

pub fn run(filter: &str, renderers: &[&str]) -> Result<()> {
    addon::build_debug()?;
    run_built(filter, renderers)
}

/// With whichever library was built last.
pub fn run_built(filter: &str, renderers: &[&str]) -> Result<()> {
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
    for renderer in renderers.iter().copied().filter(|_| has("pixels_")) {
        runs.push((renderer, "pixels_", godot::drawing(&project, renderer)?));
    }
    ensure!(
        !runs.is_empty(),
        "no test file's path contains `{file_filter}`"
    );
    let results =
        (runs.into_iter()).map(|(name, prefix, engine)| run_in(name, engine, prefix, filter));
    let failures: Vec<_> = results
        .filter_map(|it| Some(it.err()?.to_string()))
        .collect();
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

/// Runs the test files whose names have this prefix, in an engine that has been given its project.
pub fn run_in(name: &str, mut engine: Command, prefix: &str, filter: &str) -> Result<()> {
    engine.args([
        "--fixed-fps",
        "60",
        "--quit-after",
        MOST_FRAMES,
        "--resolution",
        "640x360",
    ]);
    engine.args([
        "--script",
        "res://tests/harness/run.gd",
        "--",
        prefix,
        filter,
    ]);
    let log = godot::finish(&mut engine).map_err(|error| anyhow!("{error}\n{name}: failed"))?;
    let summary = log
        .lines()
        .rfind(|line| line.ends_with(" passed, 0 failed"));
    let summary =
        summary.with_context(|| format!("{log}\n{name}: the tests did not reach their end"))?;
    println!("{name}: {summary}");
    Ok(())
}
