//! Building the addon's libraries, into the places where `oomph.gdextension` looks for them.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::platform::{self, Edition, Platform, System};
use crate::{binary, shell, toolchain};

pub fn folder() -> PathBuf {
    shell::root().join("godot/addons/oomph")
}

/// A debug build for this machine.
pub fn build_debug() -> Result<()> {
    shell::run(shell::cargo().args(["build", "--package", "oomph-godot"]))?;
    let host = platform::host()?;
    let built = shell::target_dir().join("debug").join(host.file_name());
    shell::copy(&built, &folder().join(host.library(Edition::Full)))
}

fn cargo(verb: &str, platform: &Platform, target: &str, edition: Edition) -> Result<Command> {
    let mut cargo = toolchain::cargo(verb, platform, target)?;
    cargo.args(["--package", "oomph-godot", "--profile", "addon"]);
    cargo.args([
        "-Ztrim-paths",
        "-Zprofile-hint-mostly-unused",
        "-Zprofile-rustflags",
    ]);
    let mut settings = vec![
        "trim-paths='all'",
        // Of the bindings' thousands of methods, only those that are called need compiling.
        "package.godot-core.hint-mostly-unused=true",
        // Their check of each call for a freed object, without their check of the thread: see Cargo.toml.
        "package.godot-core.rustflags=['--cfg','safeguards_balanced']",
    ];
    if let System::Web { threads } = platform.system {
        // A page is downloaded before it plays, so all of this one but its synth is built for size.
        settings.extend([
            "panic='abort'",
            "package.libm.opt-level='s'",
            "package.oomph.opt-level='s'",
            "package.oomph-godot.opt-level='z'",
        ]);
        cargo.args((!threads).then_some("--features=web-no-threads"));
    }
    for setting in settings {
        cargo.args(["--config", &format!("profile.addon.{setting}")]);
    }
    cargo.args((edition == Edition::Lean).then_some("--no-default-features"));
    Ok(cargo)
}

/// Builds a library as it ships, and checks what it asks of its system.
pub fn build(platform: &Platform, edition: Edition) -> Result<PathBuf> {
    toolchain::check_linker(platform)?;
    for target in platform.targets {
        shell::run(&mut cargo("build", platform, target, edition)?)?;
    }
    let library = folder().join(platform.library(edition));
    gather(
        platform,
        &format!("addon/{}", platform.file_name()),
        &library,
    )?;
    binary::check_library(platform, edition, &library)?;
    Ok(library)
}

/// One of the addon's examples, for this machine, built as the lean library is.
pub fn build_example(name: &str) -> Result<PathBuf> {
    let host = platform::host()?;
    let target = host.targets[0];
    shell::run(cargo("build", host, target, Edition::Lean)?.args(["--example", name]))?;
    let file = host.file_name().replace("oomph_godot", name);
    Ok(toolchain::target_dir()
        .join(target)
        .join("addon/examples")
        .join(file))
}

/// Compiles a library to machine code, for a platform that this machine cannot link for.
pub fn compile(platform: &Platform) -> Result<()> {
    platform.targets.iter().try_for_each(|target| {
        shell::run(
            cargo("rustc", platform, target, Edition::Lean)?.args(["--crate-type", "staticlib"]),
        )
    })
}

/// Makes one file of what each of a platform's targets has built.
pub fn gather(platform: &Platform, built: &str, to: &Path) -> Result<()> {
    let path = |target: &&str| toolchain::target_dir().join(target).join(built);
    let parts: Vec<_> = platform.targets.iter().map(path).collect();
    shell::copy(&parts[0], to)?;
    if parts.len() > 1 {
        let mut universal = fat_macho::FatWriter::new();
        for part in parts {
            universal.add(std::fs::read(part)?)?;
        }
        universal.write_to_file(to)?;
    }
    Ok(())
}

/// This machine's libraries, as they ship.
pub fn build_shipped() -> Result<()> {
    let host = platform::host()?;
    (host.editions().iter()).try_for_each(|edition| build(host, *edition).map(drop))
}
