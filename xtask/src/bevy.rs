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

pub fn install() -> Result<()> {
    shell::need_packages(PACKAGES)?;
    shell::need_programs(&[("xvfb-run", "xvfb")])
}

pub fn run() -> Result<()> {
    install()?;
    let clippy = |selection: &[&str]| {
        shell::run(
            cargo()
                .args(["clippy", "-p", "bevy_oomph"])
                .args(selection)
                .args(["--", "-D", "warnings"]),
        )
    };
    clippy(&["--all-targets"])?;
    for feature in ["2d", "3d", "audio"] {
        clippy(&[
            "--lib",
            "--profile=test",
            "--no-default-features",
            "--features",
            feature,
        ])?;
    }
    // The benchmark takes the plugin with no features, as a server does.
    shell::run(cargo().args(["clippy", "-p", "bevy_oomph_bench", "--", "-D", "warnings"]))?;
    shell::run(cargo().args(["test", "-p", "bevy_oomph", "--no-fail-fast"]))
}
