//! The library for Linux on ARM64, in Debian's Godot under qemu-user.

use std::process::Command;

use anyhow::Result;

use crate::platform::LINUX_ARM;
use crate::{addon, godot, install, shell, suites};

pub fn run() -> Result<()> {
    shell::need_programs(&[("qemu-aarch64", "qemu-user")])?;
    addon::build_debug()?;
    for edition in LINUX_ARM.editions() {
        addon::build(&LINUX_ARM, *edition)?;
    }
    let folder = install::cache().join("godot-arm64");
    shell::run(
        shell::as_root(shell::root().join("tools/install-godot"))
            .arg(&folder)
            .arg("arm64"),
    )?;
    let (root, project) = (folder.join("root"), godot::project());
    godot::import(&project)?;
    let mut qemu = Command::new("qemu-aarch64");
    qemu.env("QEMU_LD_PREFIX", &root)
        .env("OOMPH_EMULATOR", "qemu-aarch64");
    qemu.arg(root.join("usr/bin/godot"));
    qemu.args(["--headless", "--path"]).arg(project);
    suites::run_in("arm64", qemu, "test_", "")
}
