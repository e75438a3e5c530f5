//! Tools from conda-forge, PyPI and npm. They are kept outside the clone, and fetched once.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell;

pub fn cache() -> PathBuf {
    std::env::home_dir()
        .unwrap_or_default()
        .join(".cache/oomph")
}

/// A folder that is named for what it holds, so that another version gets another. `fill` runs
/// unless it has finished before.
fn once(holds: &[&str], fill: impl FnOnce(&PathBuf) -> Result<()>) -> Result<PathBuf> {
    let packages = holds.iter().filter(|it| !it.starts_with('-'));
    let name: Vec<_> = packages
        .map(|it| it.replace("==", "-").replace(['=', '@'], "-"))
        .collect();
    let folder = cache().join(name.join("+"));
    let mark = folder.join("installed");
    if !mark.exists() {
        if folder.exists() {
            std::fs::remove_dir_all(&folder)?;
        }
        fill(&folder)?;
        std::fs::write(mark, "")?;
    }
    Ok(folder)
}

/// An environment with these packages of conda-forge.
pub fn conda(packages: &[&str]) -> Result<PathBuf> {
    once(packages, |folder| {
        ensure!(
            shell::has_program("micromamba"),
            "micromamba (https://mamba.readthedocs.io) would fetch it, but is not on the PATH"
        );
        let create = [
            "create",
            "--quiet",
            "--yes",
            "--channel",
            "conda-forge",
            "--prefix",
        ];
        shell::run(
            Command::new("micromamba")
                .args(create)
                .arg(folder)
                .args(packages),
        )
    })
}

/// The programs' folder of a Python environment with these packages.
pub fn python(packages: &[&str]) -> Result<PathBuf> {
    let (python, programs) = if cfg!(windows) {
        ("python", "Scripts")
    } else {
        ("python3", "bin")
    };
    let environment = once(packages, |folder| {
        if shell::output(Command::new(python).args(["-c", "import ensurepip"])).is_err() {
            shell::need_packages(&["python3-venv"])?;
        }
        shell::run(Command::new(python).args(["-m", "venv"]).arg(folder))?;
        let mut pip = Command::new(folder.join(programs).join("pip"));
        shell::run(pip.args(["install", "--quiet"]).args(packages))
    })?;
    Ok(environment.join(programs))
}

/// The `node_modules` folder that holds this package.
pub fn npm(package: &str) -> Result<PathBuf> {
    let folder = once(&[package], |folder| {
        shell::run(
            Command::new("npm")
                .args(["install", "--silent", package, "--prefix"])
                .arg(folder),
        )
    })?;
    Ok(folder.join("node_modules"))
}
