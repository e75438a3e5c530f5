//! Finding Godot, and running it.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use wait_timeout::ChildExt;

use crate::shell;

pub const RENDERERS: [&str; 2] = ["gl_compatibility", "forward_plus"];
/// Runs a project's `run.gd` at 60 frames a second. The script's own arguments may follow.
pub const RUN_SCRIPT: [&str; 7] = [
    "--fixed-fps",
    "60",
    "--quit-after",
    "100000",
    "--script",
    "run.gd",
    "--",
];
/// A script error leaves Godot running, so every run has an end.
const LONGEST_RUN: Duration = Duration::from_secs(900);
/// The test harness judges what is logged between these lines itself, since some tests expect errors.
const JUDGED: (&str, &str) = ("-- tests begin --", "-- tests end --");

/// The repository's own Godot project.
pub fn project() -> PathBuf {
    shell::root().join("godot")
}

/// `$GODOT`, or a Godot 4 on the PATH, or else on Debian one that it installs.
pub fn program() -> Result<&'static Path> {
    static FOUND: OnceLock<PathBuf> = OnceLock::new();
    if let Some(found) = FOUND.get() {
        return Ok(found);
    }
    let found = locate()?;
    Ok(FOUND.get_or_init(|| found))
}

fn locate() -> Result<PathBuf> {
    let is_godot_4 = |program: &Path| {
        shell::output(Command::new(program).args(["--headless", "--version"]))
            .is_ok_and(|version| version.starts_with("4."))
    };
    if let Some(named) = std::env::var_os("GODOT")
        .filter(|named| !named.is_empty())
        .map(PathBuf::from)
    {
        ensure!(
            is_godot_4(&named),
            "$GODOT is {}, which does not run as Godot 4",
            named.display()
        );
        return Ok(named);
    }
    if let Some(found) = ["godot", "godot4"]
        .map(PathBuf::from)
        .into_iter()
        .find(|it| is_godot_4(it))
    {
        return Ok(found);
    }
    if !shell::is_debian() {
        bail!(
            "Godot 4 was not found. Get it from https://godotengine.org/download, and put it on the PATH or name it in $GODOT."
        );
    }
    install()
}

/// Debian's Godot, which has its export templates beside it. It is unpacked once.
pub fn install() -> Result<PathBuf> {
    let folder = std::env::home_dir()
        .unwrap_or_default()
        .join(".cache/debian-godot");
    let program = folder.join("bin/godot");
    if shell::output(Command::new(&program).args(["--headless", "--version"])).is_err() {
        shell::run(shell::as_root(shell::root().join("tools/install-godot")).arg(&folder))?;
    }
    Ok(program)
}

/// An export template that Debian lacks. Each is built once, which takes up to an hour.
pub fn template(name: &str) -> Result<PathBuf> {
    let folder = std::env::home_dir()
        .unwrap_or_default()
        .join(".cache/godot-templates");
    let mut build = shell::as_root(shell::root().join("tools/build-godot-template"));
    Ok(shell::output(build.arg(name).arg(folder).stderr(Stdio::inherit()))?.into())
}

/// Godot on a project, with no window.
pub fn headless(project: &Path) -> Result<Command> {
    let mut godot = Command::new(program()?);
    godot.args(["--headless", "--path"]).arg(project);
    Ok(godot)
}

/// Godot on a project, drawing real frames. On Linux that is on a display of its own, in software.
pub fn drawing(project: &Path, renderer: &str) -> Result<Command> {
    let mut godot = Command::new(program()?);
    if cfg!(target_os = "linux") {
        shell::need_packages(&["xvfb", "xauth", "libvulkan1", "mesa-vulkan-drivers"])?;
        // Arabic, Japanese and emoji, for the tests of `reveal`.
        shell::need_packages(&[
            "fonts-dejavu-core",
            "fonts-vlgothic",
            "fonts-noto-color-emoji",
        ])?;
        godot = Command::new("xvfb-run");
        // Debian's Godot brings a Mesa of its own, and two versions that share a cache can crash.
        godot.env("MESA_SHADER_CACHE_DISABLE", "true");
        godot
            .args(["-a", "-s", "-screen 0 1920x1080x24"])
            .arg(program()?)
            .args(["--display-driver", "x11"]);
    }
    godot
        .args([
            "--rendering-method",
            renderer,
            "--audio-driver",
            "Dummy",
            "--path",
        ])
        .arg(project);
    Ok(godot)
}

/// Scans a project's files, as the editor does when it opens.
pub fn import(project: &Path) -> Result<()> {
    // Without this, the first import of a project with any extension aborts as it quits.
    std::fs::create_dir_all(project.join(".godot"))?;
    std::fs::write(
        project.join(".godot/extension_list.cfg"),
        "res://addons/oomph/oomph.gdextension\n",
    )?;
    finish(headless(project)?.args(["--import", "--quiet"])).map(drop)
}

/// A new project in a temporary folder, with the built addon copied in as a user would copy it.
pub fn scratch_project(files: &[(&str, impl AsRef<[u8]>)]) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    shell::copy_folder(&crate::addon::folder(), &folder.path().join("addons/oomph"))?;
    fill_project(folder, files)
}

/// Writes these files into a project that has the addon, and imports it.
pub fn fill_project(
    folder: tempfile::TempDir,
    files: &[(&str, impl AsRef<[u8]>)],
) -> Result<tempfile::TempDir> {
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text)?;
    }
    import(folder.path())?;
    Ok(folder)
}

/// Runs it to its end, and returns its log. Any error or leak in that fails the run.
pub fn finish(godot: &mut Command) -> Result<String> {
    let mut file = tempfile::tempfile()?;
    // Settings that a test saves must not reach the developer's own, nor theirs a test.
    let home = tempfile::tempdir()?;
    godot
        .env("XDG_DATA_HOME", home.path())
        .env("XDG_CONFIG_HOME", home.path());
    let mut child = godot
        .stdin(Stdio::null())
        .stdout(file.try_clone()?)
        .stderr(file.try_clone()?)
        .spawn()?;
    let status = child.wait_timeout(LONGEST_RUN)?;
    if status.is_none() {
        child.kill()?;
    }
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    let log = String::from_utf8_lossy(&bytes).into_owned();
    let (before, rest) = log.split_once(JUDGED.0).unwrap_or((&log, ""));
    let after = rest.split_once(JUDGED.1).map_or(rest, |(_, after)| after);
    let is_clean = !before
        .lines()
        .chain(after.lines())
        .any(|line| line.contains("ERROR") || line.contains("leaked"));
    ensure!(
        status.is_some_and(|status| status.success()) && is_clean,
        "{log}\n{godot:?} failed ({status:?})"
    );
    Ok(log)
}
