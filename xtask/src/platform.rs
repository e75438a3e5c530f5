//! The platforms that the addon has a library for.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;

use anyhow::{Context, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Linux,
    Windows,
    MacOs,
    Web { threads: bool },
    Android,
    Ios,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Edition {
    /// For the editor and for debug exports.
    Full,
    /// For games: it has no dock, tuning panel or export step.
    Lean,
}

pub struct Platform {
    /// Its folder under `bin`.
    pub name: &'static str,
    pub system: System,
    /// Rust's names for it. Several make one universal file.
    pub targets: &'static [&'static str],
}

const fn platform(name: &'static str, system: System, targets: &'static [&str]) -> Platform {
    Platform {
        name,
        system,
        targets,
    }
}

const WASM: &[&str] = &["wasm32-unknown-emscripten"];
pub const LINUX: Platform = platform("linux-x86_64", System::Linux, &["x86_64-unknown-linux-gnu"]);
pub const LINUX_ARM: Platform = platform(
    "linux-aarch64",
    System::Linux,
    &["aarch64-unknown-linux-gnu"],
);
pub const WINDOWS: Platform = platform(
    "windows-x86_64",
    System::Windows,
    &["x86_64-pc-windows-gnu"],
);
pub const WEB: Platform = platform("web", System::Web { threads: false }, WASM);
pub const WEB_THREADS: Platform = platform("web-threads", System::Web { threads: true }, WASM);

pub const ALL: &[Platform] = &[
    LINUX,
    WINDOWS,
    WEB,
    WEB_THREADS,
    LINUX_ARM,
    platform(
        "macos",
        System::MacOs,
        &["aarch64-apple-darwin", "x86_64-apple-darwin"],
    ),
    platform("android-arm64", System::Android, &["aarch64-linux-android"]),
    platform("ios", System::Ios, &["aarch64-apple-ios"]),
];

pub fn named(name: &str) -> Result<&'static Platform> {
    let names: Vec<_> = ALL.iter().map(|it| it.name).collect();
    let found = ALL.iter().find(|it| it.name == name);
    found.with_context(|| {
        format!(
            "there is no platform `{name}`: choose among {}",
            names.join(", ")
        )
    })
}

pub fn host() -> Result<&'static Platform> {
    named(OS).or_else(|_| named(&format!("{OS}-{ARCH}")))
}

impl Platform {
    pub fn is_desktop(&self) -> bool {
        matches!(self.system, System::Linux | System::Windows | System::MacOs)
    }

    pub fn editions(&self) -> &'static [Edition] {
        match self.is_desktop() {
            true => &[Edition::Full, Edition::Lean],
            false => &[Edition::Lean],
        }
    }

    pub fn file_name(&self) -> &'static str {
        match self.system {
            System::Linux | System::Android => "liboomph_godot.so",
            System::Windows => "oomph_godot.dll",
            System::MacOs | System::Ios => "liboomph_godot.dylib",
            System::Web { .. } => "oomph_godot.wasm",
        }
    }

    /// Where in the addon `oomph.gdextension` looks for a library.
    pub fn library(&self, edition: Edition) -> PathBuf {
        let folder = if edition == Edition::Lean {
            "lean/"
        } else {
            ""
        };
        format!("bin/{}/{folder}{}", self.name, self.file_name()).into()
    }
}

#[test]
fn the_extension_lists_just_these_libraries() {
    let listed = include_str!("../../godot/addons/oomph/oomph.gdextension");
    let mut listed: Vec<PathBuf> = (listed.split('"').filter(|it| it.starts_with("bin/")))
        .map(PathBuf::from)
        .collect();
    let libraries =
        |it: &'static Platform| it.editions().iter().map(|edition| it.library(*edition));
    let mut built: Vec<_> = ALL.iter().flat_map(libraries).collect();
    listed.sort();
    built.sort();
    assert_eq!(listed, built);
}
