//! A `cargo` that builds for another platform, and the tools that it needs.
//!
//! The standard library is built from its source. The web needs that, it makes every library smaller,
//! and one download then serves all targets.

use std::env::consts::{EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::platform::{Platform, System};
use crate::{install, shell};

/// Godot's own Linux builds ask for this one.
pub const OLDEST_GLIBC: (u32, u32) = (2, 28);
pub const ANDROID_PAGE: u64 = 16_384;
/// Godot's oldest Android, 7.0.
const ANDROID_API: u32 = 24;
const ZIG: [&str; 2] = ["cargo-zigbuild==0.24.0", "ziglang==0.15.2"];
const EMSCRIPTEN: &str = "emscripten=4.0.9";
const SOURCE: &str = "lib/rustlib/src";

/// Apart from the main build, which other flags would make start again.
pub fn target_dir() -> PathBuf {
    shell::target_dir().join("platforms")
}

/// A Rust that has its library's source: the usual one, or else a copy with conda-forge's added.
fn rust_with_source() -> Result<PathBuf> {
    let ask = |what: &[&str]| shell::output(Command::new("rustc").args(what));
    let usual = PathBuf::from(ask(&["--print", "sysroot"])?);
    if usual.join(SOURCE).is_dir() {
        return Ok(usual);
    }
    let version = ask(&["--version"])?;
    let version = version.split(' ').nth(1).context("rustc has a version")?;
    let copy = install::cache().join(format!("rust-{version}"));
    if !copy.join(SOURCE).is_dir() {
        let source = install::conda(&["--no-deps", &format!("rust-src={version}")])
            .context("Rust's source is missing. Run `rustup component add rust-src`.")?;
        for folder in ["bin", "lib"] {
            shell::copy_folder(&usual.join(folder), &copy.join(folder))?;
        }
        let unfinished = copy.join("source");
        shell::run(
            Command::new("cp")
                .arg("-RL")
                .arg(source.join(SOURCE))
                .arg(&unfinished),
        )?;
        std::fs::rename(unfinished, copy.join(SOURCE))?;
    }
    Ok(copy)
}

/// The programs' folder of the Python environment that has Zig.
pub fn zig() -> Result<PathBuf> {
    install::python(&ZIG)
}

fn android_linker() -> Result<PathBuf> {
    let ndk = std::env::var_os("ANDROID_NDK_HOME")
        .context("it needs Android's NDK, named in $ANDROID_NDK_HOME")?;
    let (host, suffix) = match OS {
        "macos" => ("darwin", ""),
        "windows" => (OS, ".cmd"),
        _ => (OS, ""),
    };
    let linker = Path::new(&ndk).join(format!(
        "toolchains/llvm/prebuilt/{host}-x86_64/bin/aarch64-linux-android{ANDROID_API}-clang{suffix}"
    ));
    ensure!(linker.is_file(), "the NDK has no {}", linker.display());
    Ok(linker)
}

/// Fails with the reason, if this machine cannot link for a platform.
pub fn check_linker(platform: &Platform) -> Result<()> {
    match platform.system {
        System::Android => android_linker().map(drop),
        System::Ios if OS != "macos" => {
            bail!("it needs Apple's iOS SDK, which comes with Xcode on macOS")
        }
        System::Web { .. } if !shell::has_program("emcc") && !shell::has_program("micromamba") => {
            bail!("it needs Emscripten's `emcc` on the PATH, or micromamba to fetch it")
        }
        _ => Ok(()),
    }
}

fn flags(system: System) -> Vec<String> {
    let flags = match system {
        System::Web { threads } => &format!(
            // Godot's templates cannot unwind, and conda-forge's `wasm-opt` is too old for more than -O1.
            "-Clink-arg=-sSIDE_MODULE=2 -Clink-arg=-O1 -Zlink-native-libraries=no -Zdefault-visibility=hidden \
             -Cllvm-args=-enable-emscripten-cxx-exceptions=0 -Zlocation-detail=file \
             -Clink-arg=-Wl,--compress-relocations {}",
            if threads {
                "-Clink-arg=-pthread -Ctarget-feature=+atomics"
            } else {
                ""
            }
        ),
        System::Android => &format!("-Clink-arg=-Wl,-z,max-page-size={ANDROID_PAGE}"),
        // Godot renames the library as it makes a framework of it.
        System::Ios => "-Clink-arg=-headerpad_max_install_names",
        _ => "",
    };
    flags.split_whitespace().map(String::from).collect()
}

/// `cargo VERB` for one of a platform's targets.
pub fn cargo(verb: &str, platform: &Platform, target: &str) -> Result<Command> {
    let rust = rust_with_source()?.join("bin");
    let plain = rust.join(format!("cargo{EXE_SUFFIX}"));
    let is_web = matches!(platform.system, System::Web { .. });
    let mut cargo = shell::cargo_as(&plain);
    if platform.is_desktop() {
        // Zig links for every desktop from any of them, and against an old glibc.
        let zig = zig()?;
        cargo = shell::cargo_as(zig.join("cargo-zigbuild"));
        cargo.env("CARGO_ZIGBUILD_PYTHON_PATH", zig.join("python"));
    } else if is_web && !shell::has_program("emcc") && shell::has_program("micromamba") {
        cargo = shell::cargo_as("micromamba");
        cargo
            .args(["run", "--prefix"])
            .arg(install::conda(&[EMSCRIPTEN])?)
            .arg(&plain);
    } else if let (System::Android, Ok(linker)) = (platform.system, android_linker()) {
        cargo.env("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER", linker);
    }
    let target = match platform.system {
        System::Linux => &format!("{target}.{}.{}", OLDEST_GLIBC.0, OLDEST_GLIBC.1),
        _ => target,
    };
    cargo
        // rustup points this at its own compiler, which a copy would then take for its home.
        .env("LD_LIBRARY_PATH", rust.with_file_name("lib"))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO", plain)
        .env("RUSTC", rust.join(format!("rustc{EXE_SUFFIX}")))
        .env("CARGO_TARGET_DIR", target_dir())
        .env(
            "CARGO_ENCODED_RUSTFLAGS",
            flags(platform.system).join("\x1f"),
        )
        // If the parsers' C marks any export, Zig's linker for Windows leaves the entry point out.
        .env("CFLAGS", "-DTREE_SITTER_HIDE_SYMBOLS")
        .env("IPHONEOS_DEPLOYMENT_TARGET", "12.0")
        .args([verb, "--locked", "--target", target]);
    match is_web {
        true => cargo.args([
            "-Zbuild-std=std,panic_abort",
            "-Zbuild-std-features=optimize_for_size",
        ]),
        false => cargo.args(["-Zbuild-std", "-Zbuild-std-features=panic-unwind"]),
    };
    Ok(cargo)
}
