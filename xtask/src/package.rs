//! A release: the zip of the addon, and the command line.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::platform::{self, Edition, Platform, System};
use crate::{addon, binary, shell, toolchain};

const LICENSES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

#[derive(clap::Args, Default)]
pub struct Args {
    /// Build for these, and fail if one cannot be. With none, for this machine.
    #[arg(conflicts_with_all = ["all", "built"])]
    platforms: Vec<String>,
    /// Build every library that this machine can, and say which it cannot.
    #[arg(long, conflicts_with = "built")]
    all: bool,
    /// Build nothing, and take every library from godot/addons/oomph/bin, where they must be.
    #[arg(long)]
    built: bool,
    /// Also build the command line, for the desktops among the platforms.
    #[arg(long, conflicts_with = "built")]
    cli: bool,
    /// Then unzip the addon into an empty project, and run its tests on this machine's libraries.
    #[arg(long)]
    pub test: bool,
}

fn dist() -> PathBuf {
    shell::root().join("dist")
}

/// Returns the zip that unpacks into a project.
pub fn run(args: &Args) -> Result<PathBuf> {
    let chosen: Vec<_> = match &args.platforms[..] {
        _ if args.all || args.built => platform::ALL.iter().collect(),
        [] => vec![platform::host()?],
        names => names
            .iter()
            .map(|it| platform::named(it))
            .collect::<Result<_>>()?,
    };
    let (mut packed, mut left_out) = (Vec::new(), Vec::new());
    for platform in chosen {
        if let (true, Err(why)) = (args.all, toolchain::check_linker(platform)) {
            addon::compile(platform)?;
            left_out.push(format!(
                "{} compiles, but is not in the zip: {why}.",
                platform.name
            ));
            continue;
        }
        for edition in platform.editions() {
            match args.built {
                true => check_built(platform, *edition)?,
                false => drop(addon::build(platform, *edition)?),
            }
        }
        if args.cli && platform.is_desktop() {
            command_line(platform)?;
        }
        packed.push(platform);
    }
    let zip = write_addon(&packed)?;
    let names: Vec<_> = packed.iter().map(|it| it.name).collect();
    println!("It has the libraries for {}.", names.join(", "));
    left_out.iter().for_each(|line| println!("{line}"));
    Ok(zip)
}

fn check_built(platform: &Platform, edition: Edition) -> Result<()> {
    let library = addon::folder().join(platform.library(edition));
    ensure!(library.is_file(), "{} is missing", library.display());
    binary::check_library(platform, edition, &library)
}

/// Other libraries that lie in `bin` may be stale, or debug builds, so only these are taken.
fn write_addon(platforms: &[&Platform]) -> Result<PathBuf> {
    let (source, addon) = (addon::folder(), dist().join("addons/oomph"));
    if addon.exists() {
        std::fs::remove_dir_all(&addon)?;
    }
    let is_packed = |file: &Path| {
        let bin = Path::new("bin");
        !file.starts_with(bin)
            || platforms
                .iter()
                .any(|it| file.starts_with(bin.join(it.name)))
    };
    for file in shell::files(&source) {
        let inside = file.strip_prefix(&source)?;
        if is_packed(inside) {
            shell::copy(&file, &addon.join(inside))?;
        }
    }
    add_licenses(&addon)?;
    let name = format!("oomph-{}", env!("CARGO_PKG_VERSION"));
    // Godot drops the top folder of what it downloads from the Asset Library.
    zip(
        &addon,
        &format!("{name}/addons/oomph"),
        &format!("{name}-asset-library"),
    )?;
    zip(&addon, "addons/oomph", &name)
}

fn command_line(platform: &Platform) -> Result<()> {
    for target in platform.targets {
        let mut cargo = toolchain::cargo("build", platform, target)?;
        shell::run(cargo.args(["--release", "--package", "oomph-cli"]))?;
    }
    let name = if platform.system == System::Windows {
        "oomph.exe"
    } else {
        "oomph"
    };
    let folder = tempfile::tempdir()?;
    let program = folder.path().join(name);
    addon::gather(platform, &format!("release/{name}"), &program)?;
    binary::check(platform, &std::fs::read(program)?)?;
    add_licenses(folder.path())?;
    zip(folder.path(), "", &format!("oomph-cli-{}", platform.name)).map(drop)
}

fn add_licenses(folder: &Path) -> Result<()> {
    (LICENSES.iter()).try_for_each(|it| shell::copy(&shell::root().join(it), &folder.join(it)))
}

fn zip(folder: &Path, inside: &str, name: &str) -> Result<PathBuf> {
    std::fs::create_dir_all(dist())?;
    let archive = dist().join(format!("{name}.zip"));
    let mut zip = zip::ZipWriter::new(File::create(&archive)?);
    for file in shell::files(folder) {
        let mode = if file.ends_with("oomph") {
            0o755
        } else {
            0o644
        };
        zip.start_file_from_path(
            Path::new(inside).join(file.strip_prefix(folder)?),
            zip::write::SimpleFileOptions::default().unix_permissions(mode),
        )?;
        std::io::copy(&mut File::open(file)?, &mut zip)?;
    }
    zip.finish()?;
    println!("Wrote {}", archive.display());
    Ok(archive)
}
