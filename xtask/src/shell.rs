//! Running other programs, and installing them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is in the workspace")
        .into()
}

pub fn target_dir() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn cargo() -> Command {
    cargo_as(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// A program that is `cargo`, or runs it.
pub fn cargo_as(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut cargo = Command::new(program);
    cargo.current_dir(root());
    // Build scripts that watch these would rebuild whenever the way that cargo was called changes.
    for (name, _) in std::env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|ours| name.to_string_lossy().starts_with(ours))
        {
            cargo.env_remove(name);
        }
    }
    cargo
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// What it prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

pub fn find_program(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join(&file))
        .find(|path| path.is_file())
}

pub fn has_program(name: &str) -> bool {
    find_program(name).is_some()
}

pub fn is_debian() -> bool {
    Path::new("/etc/debian_version").exists()
}

/// The command, through `sudo` unless this is root already.
pub fn as_root(program: impl AsRef<std::ffi::OsStr>) -> Command {
    if output(Command::new("id").arg("-u")).is_ok_and(|id| id == "0") {
        return Command::new(program);
    }
    let mut sudo = Command::new("sudo");
    sudo.arg(program);
    sudo
}

/// Installs those of these Debian packages that are missing. Elsewhere it does nothing.
pub fn need_packages(packages: &[&str]) -> Result<()> {
    let installed = |package: &str| {
        let status = output(Command::new("dpkg-query").args(["-W", "-f=${Status}", package]));
        status.is_ok_and(|status| status.contains("ok installed"))
    };
    let missing: Vec<_> = packages
        .iter()
        .filter(|package| is_debian() && !installed(package))
        .collect();
    if !missing.is_empty() {
        run(as_root("apt-get").args(["update", "-qq"]))?;
        let install = [
            "DEBIAN_FRONTEND=noninteractive",
            "apt-get",
            "install",
            "-qq",
            "-y",
            "--no-install-recommends",
        ];
        run(as_root("env")
            .args(install)
            .args(missing)
            .stdout(Stdio::null()))?;
    }
    Ok(())
}

/// Sees that each program is on the PATH, installing its Debian package if need be.
pub fn need_programs(programs: &[(&str, &str)]) -> Result<()> {
    for (program, package) in programs.iter().filter(|(program, _)| !has_program(program)) {
        need_packages(&[package])?;
        if !has_program(program) {
            bail!("`{program}` is not on the PATH. Install it, and run this again.");
        }
    }
    Ok(())
}

/// The files under a folder, without hidden ones, in name order.
pub fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter();
    let shown = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    });
    shown
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    files(from).try_for_each(|file| copy(&file, &to.join(file.strip_prefix(from)?)))
}

/// Replaces the file instead of writing into it, so that a program that has it open goes on.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    std::fs::create_dir_all(to.parent().context("a file has a folder")?)?;
    _ = std::fs::remove_file(to);
    std::fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(())
}
