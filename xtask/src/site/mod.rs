//! The static site: the playground, whose page is in `site/`, and the manual.

mod card;
mod catalogue;
mod links;
mod manual;
mod reference;
mod stage;
mod wrap;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::platform::{Edition, WEB};
use crate::{addon, godot, shell, web};

/// It marks a folder as one that this command wrote, and may write again.
const MARK: &str = ".oomph-site";

#[derive(clap::Args, Default)]
pub struct Args {
    /// Where to write it, if not to dist/site. The folder must be new, empty, or an earlier site.
    #[arg(long)]
    out: Option<PathBuf>,
    /// The zip of a web export template with extensions and no threads. Without this, Godot's own if it is
    /// installed, or else a slow one that is built on Debian, for tests.
    #[arg(long)]
    template: Option<PathBuf>,
    /// Build no library, and use those that are in the addon: this machine's and the web's.
    #[arg(long)]
    built: bool,
    /// Then test it in Chromium, and leave screenshots in out/site.
    #[arg(long)]
    test: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let out = (args.out.clone()).unwrap_or_else(|| shell::root().join("dist/site"));
    ensure_ours(&out)?;
    let template = stage::template(args.template.as_deref())?;
    if !args.built {
        addon::build_debug()?;
        addon::build(&WEB, Edition::Lean)?;
    }
    // Made aside, so that a build that fails leaves the last site as it was.
    let made = tempfile::tempdir()?;
    shell::copy_folder(&shell::root().join("site"), made.path())?;
    let icon = addon::folder().join("icons/oomph.svg");
    shell::copy(&icon, &made.path().join("icon.svg"))?;
    write_catalogue(made.path())?;
    manual::write(&shell::root(), &made.path().join("manual"))?;
    stage::write(template, made.path())?;
    links::check(made.path())?;
    replace(&out, made.path())?;
    println!(
        "Wrote the site to {0}\nServe it with: python3 -m http.server --bind 127.0.0.1 --directory {0}",
        out.display()
    );
    if args.test {
        let pictures = shell::root().join("out/site");
        std::fs::create_dir_all(&pictures)?;
        check_playground()?;
        shell::run(web::browser("site.mjs")?.args([out, pictures]))?;
    }
    Ok(())
}

/// The part `site`.
pub fn test() -> Result<()> {
    run(&Args {
        test: true,
        ..Args::default()
    })
}

/// The part `playground`, which needs no template.
pub fn test_playground() -> Result<()> {
    addon::build_debug()?;
    check_playground()
}

/// The page's modules in Node, and every entry of the catalogue in headless Godot.
fn check_playground() -> Result<()> {
    shell::need_programs(&[("node", "nodejs")])?;
    let folder = tempfile::tempdir()?;
    let (catalogue, project) = (write_catalogue(folder.path())?, godot::project());
    let modules = project.join("tests/projects/web/site_modules.mjs");
    shell::run(Command::new("node").arg(modules).arg(&catalogue))?;
    godot::import(&project)?;
    let mut engine = godot::headless(&project)?;
    engine.env("OOMPH_CATALOGUE", catalogue);
    crate::suites::run_in("playground", engine, "playground_", "demos")
}

fn write_catalogue(folder: &Path) -> Result<PathBuf> {
    let file = folder.join("catalogue.json");
    std::fs::write(&file, catalogue::build()?.to_string())?;
    Ok(file)
}

fn ensure_ours(out: &Path) -> Result<()> {
    let is_empty = || out.read_dir().is_ok_and(|mut it| it.next().is_none());
    ensure!(
        !out.exists() || is_empty() || out.join(MARK).is_file(),
        "{} is there already, and is not a site that this command wrote. Name another folder with --out.",
        out.display()
    );
    Ok(())
}

/// Removes only what the mark lists, so that a `CNAME` or a `.git` of the user's stays.
fn replace(out: &Path, made: &Path) -> Result<()> {
    let earlier = std::fs::read_to_string(out.join(MARK)).unwrap_or_default();
    let is_listed = |file: &PathBuf| earlier.lines().any(|it| out.join(it) == *file);
    (shell::files(out).filter(is_listed)).try_for_each(std::fs::remove_file)?;
    let mut listed = String::new();
    for file in shell::files(made) {
        listed += &format!("{}\n", file.strip_prefix(made)?.display());
    }
    std::fs::create_dir_all(out)?;
    std::fs::write(out.join(MARK), listed)?;
    shell::copy_folder(made, out)
}

#[test]
fn only_its_own_files_are_replaced() -> Result<()> {
    let (out, made) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let (out, made) = (out.path(), made.path());
    ensure_ours(out)?;
    std::fs::write(out.join("CNAME"), "")?;
    assert!(ensure_ours(out).is_err());
    assert!(ensure_ours(&out.join("CNAME")).is_err());

    std::fs::write(made.join("old.html"), "")?;
    replace(out, made)?;
    ensure_ours(out)?;
    std::fs::rename(made.join("old.html"), made.join("new.html"))?;
    replace(out, made)?;
    let left: Vec<_> = shell::files(out).collect();
    assert_eq!(left, [out.join("CNAME"), out.join("new.html")]);
    Ok(())
}
