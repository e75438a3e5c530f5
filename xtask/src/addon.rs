//! Building and packaging the Godot addon.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::shell::{self, cargo};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Dev,
    Shipped,
}

pub fn folder() -> PathBuf {
    crate::godot::project().join("addons/oomph")
}

/// Builds the library, and puts it where `oomph.gdextension` looks for it.
pub fn build(profile: Profile) -> Result<()> {
    let (flag, built_in) = match profile {
        Profile::Dev => ("dev", "debug"),
        Profile::Shipped => ("addon", "addon"),
    };
    shell::run(cargo().args(["build", "--package", "oomph-godot", "--profile", flag]))?;
    let library = format!("{DLL_PREFIX}oomph_godot{DLL_SUFFIX}");
    let platform = if OS == "macos" {
        OS.into()
    } else {
        format!("{OS}-{ARCH}")
    };
    shell::copy(
        &shell::target_dir().join(built_in).join(&library),
        &folder().join("bin").join(platform).join(&library),
    )
}

/// Returns the zip that unpacks into a project.
pub fn package() -> Result<PathBuf> {
    build(Profile::Shipped)?;
    let dist = shell::root().join("dist");
    let addon = dist.join("addons/oomph");
    if addon.exists() {
        std::fs::remove_dir_all(&addon)?;
    }
    shell::copy_folder(&folder(), &addon)?;
    for license in ["LICENSE-APACHE", "LICENSE-MIT"] {
        shell::copy(&shell::root().join(license), &addon.join(license))?;
    }
    let name = format!("oomph-{}", env!("CARGO_PKG_VERSION"));
    let plain = dist.join(format!("{name}.zip"));
    zip(&addon, "addons/oomph", &plain)?;
    // Godot drops the top folder of what it downloads from the Asset Library.
    zip(
        &addon,
        &format!("{name}/addons/oomph"),
        &dist.join(format!("{name}-asset-library.zip")),
    )?;
    Ok(plain)
}

fn zip(folder: &Path, inside: &str, archive: &Path) -> Result<()> {
    let mut zip = zip::ZipWriter::new(File::create(archive)?);
    for file in shell::files(folder) {
        zip.start_file_from_path(
            Path::new(inside).join(file.strip_prefix(folder)?),
            zip::write::SimpleFileOptions::default(),
        )?;
        std::io::copy(&mut File::open(file)?, &mut zip)?;
    }
    zip.finish()?;
    println!("Wrote {}", archive.display());
    Ok(())
}
