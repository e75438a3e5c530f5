//! The Windows libraries and command line, under Wine.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::platform::{Edition, WINDOWS};
use crate::{addon, export, godot, install, shell, suites, toolchain};

/// Windows 10 has this in `bcryptprimitives.dll`, which Wine 8 lacks.
const RANDOM_BYTES: &str = "#include <stddef.h>
    unsigned char SystemFunction036(void *, unsigned long);
    __declspec(dllexport) int ProcessPrng(void *to, size_t size) { return SystemFunction036(to, size); }";

pub fn run() -> Result<()> {
    shell::need_packages(&["wine", "wine64"])?;
    addon::build_debug()?;
    for edition in WINDOWS.editions() {
        addon::build(&WINDOWS, *edition)?;
    }
    prepare_wine()?;
    let template = godot::template("windows")?;
    headless_tests(&template)?;
    exports(&template)?;
    command_line()
}

fn prefix() -> PathBuf {
    install::cache().join("wine")
}

fn under_wine(mut command: Command) -> Command {
    command
        .env("WINEPREFIX", prefix())
        .env("WINEDEBUG", "-all")
        .env("LC_ALL", "C.UTF-8");
    // Wine would offer to download these two.
    command.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    command
}

fn wine(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut wine = under_wine(Command::new("wine"));
    wine.arg(program);
    wine
}

fn prepare_wine() -> Result<()> {
    shell::output(wine("wineboot").arg("--init"))?;
    let missing = prefix().join("drive_c/windows/system32/bcryptprimitives.dll");
    if !missing.exists() {
        let source = tempfile::Builder::new().suffix(".c").tempfile()?;
        std::fs::write(&source, RANDOM_BYTES)?;
        let mut zig = Command::new(toolchain::zig()?.join("python"));
        zig.args([
            "-m",
            "ziglang",
            "cc",
            "-target",
            "x86_64-windows-gnu",
            "-shared",
            "-ladvapi32",
        ]);
        shell::run(zig.arg(source.path()).arg("-o").arg(missing))?;
    }
    Ok(())
}

/// In a folder such as Windows users have.
fn headless_tests(engine: &Path) -> Result<()> {
    let users = prefix().join("drive_c/users");
    let project = tempfile::Builder::new()
        .prefix("Zoë's games ")
        .tempdir_in(users)?;
    let copy = project.path().join("godot");
    shell::copy_folder(&godot::project(), &copy)?;
    shell::copy_folder(&shell::root().join("docs"), &project.path().join("docs"))?;
    shell::copy(
        &shell::root().join("README.md"),
        &project.path().join("README.md"),
    )?;
    godot::import(&copy)?;
    let mut engine = wine(engine);
    engine
        .current_dir(&copy)
        .args(["--headless", "--path", "."]);
    suites::run_in("windows", engine, "test_", "")
}

fn exports(template: &Path) -> Result<()> {
    let preset = export::Preset {
        platform: "Windows Desktop",
        template: template.into(),
        options: "application/modify_resources=false\ndebug/export_console_wrapper=0".into(),
        file: "game.exe",
    };
    // The template is a debug one, but a game finds whichever library lies beside it.
    for (mode, filter, edition) in [
        ("debug", "all_resources", Edition::Full),
        ("release", "scenes", Edition::Lean),
    ] {
        let (out, log) = export::export(export::project()?.path(), &preset, filter, mode)?;
        ensure!(!log.contains("WARNING"), "{log}\nthe export warned");
        export::check_library(out.path(), &WINDOWS, edition)?;
        export::play_whole(&mut wine(out.path().join(preset.file)), edition)?;
        println!("windows, {mode}: the game has its rules, their files and its library");
    }
    Ok(())
}

/// Debian has no ffmpeg for Windows, so the tests that read footage are left to Linux.
fn command_line() -> Result<()> {
    let mut cargo = under_wine(toolchain::cargo("test", &WINDOWS, WINDOWS.targets[0])?);
    cargo.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
    cargo.args(["--package", "oomph-cli", "--test", "commands", "--"]);
    for needs_ffmpeg in ["footage::", "flashes_reads_", "the_manuals_commands"] {
        cargo.args(["--skip", needs_ffmpeg]);
    }
    shell::run(&mut cargo)
}
