//! rustfmt, clippy and gdlint.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, cargo};

const GDTOOLKIT: &str = "gdtoolkit==4.5.0";

pub fn run() -> Result<()> {
    shell::run(cargo().args(["fmt", "--all", "--check"]))?;
    shell::run(
        Command::new(gdlint()?)
            .arg(".")
            .current_dir(crate::godot::project()),
    )?;
    // libFuzzer is C++.
    shell::need_programs(&[("c++", "g++")])?;
    // Bevy's own part lints its crates, so that this one needs none of Bevy's system packages.
    let crates = ["--workspace", "--exclude", "bevy_oomph*"];
    shell::run(
        cargo()
            .arg("clippy")
            .args(crates)
            .args(["--all-targets", "--", "-D", "warnings"]),
    )
}

/// The one on the PATH, or else one of its own.
fn gdlint() -> Result<PathBuf> {
    if shell::output(Command::new("gdlint").arg("--version")).is_ok() {
        return Ok("gdlint".into());
    }
    Ok(crate::install::python(&[GDTOOLKIT, "setuptools"])?.join("gdlint"))
}
