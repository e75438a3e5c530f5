//! The Bevy plugin: its lints, its tests, and its examples under Xvfb.

use anyhow::Result;

use crate::shell::{self, cargo};

const PACKAGES: &[&str] = &[
    "pkg-config",
    "libasound2-dev",
    "libudev-dev",
    // What a window needs.
    "libx11-xcb1",
    "libxcursor1",
    "libxi6",
    "libxkbcommon-x11-0",
    "xauth",
    // A Vulkan driver that needs no graphics card.
    "libvulkan1",
    "mesa-vulkan-drivers",
];

/// Each is a check of Bevy itself too, so these are only the two that differ most from the default.
const FEWER_FEATURES: [&str; 2] = ["", "2d"];

pub fn run() -> Result<()> {
    shell::need_packages(PACKAGES)?;
    shell::need_programs(&[("xvfb-run", "xvfb")])?;
    let clippy = |selection: &[&str]| {
        shell::run(
            cargo()
                .args(["clippy", "-p", "bevy_oomph"])
                .args(selection)
                .args(["--", "-D", "warnings"]),
        )
    };
    clippy(&["--all-targets"])?;
    for features in FEWER_FEATURES {
        clippy(&["--no-default-features", "--features", features])?;
    }
    shell::run(cargo().args(["test", "-p", "bevy_oomph", "--no-fail-fast"]))
}
