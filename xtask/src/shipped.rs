//! The addon as it ships: optimised, and unzipped into a project.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::{godot, package, projects, suites};

pub fn run() -> Result<()> {
    test(&package::run(&package::Args::default())?)
}

pub fn test(zip: &Path) -> Result<()> {
    let project = tempfile::tempdir()?;
    zip::ZipArchive::new(std::fs::File::open(zip)?)?.extract(project.path())?;
    projects::first_hit(godot::fill_project(project, &projects::first_game()?)?.path())?;
    let log = projects::frees(&["threads"])?;
    ensure!(
        log.contains("a thread's handle is 0") && log.contains("from another thread"),
        "{log}"
    );
    suites::run_built("", &godot::RENDERERS[..1])
}
