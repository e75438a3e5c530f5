//! Playing an export in the browser, and reading what came of it.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::{godot, install, shell};

const PLAYWRIGHT: &str = "playwright-core@1.64.1";

pub struct Game {
    pub folder: TempDir,
    pub out: PathBuf,
}

pub struct Played {
    pub log: String,
    folder: PathBuf,
}

/// Node on a script of tests/projects/web, with Playwright and Chromium as its first arguments.
pub fn browser(script: &str) -> Result<Command> {
    shell::need_programs(&[("chromium", "chromium"), ("node", "nodejs"), ("npm", "npm")])?;
    let mut node = Command::new("node");
    node.arg(godot::project().join("tests/projects/web").join(script))
        .arg(install::npm(PLAYWRIGHT)?.join("playwright-core"))
        .arg(shell::find_program("chromium").context("chromium is on the PATH")?);
    Ok(node)
}

impl Game {
    /// The last of `arguments` names the script that plays.
    pub fn play(&self, for_engine: &[&str], arguments: &[&str]) -> Result<Played> {
        let folder = self
            .out
            .join(arguments.last().context("a script is named")?);
        std::fs::create_dir_all(&folder)?;
        let mut node = browser("browser.mjs")?;
        node.args([self.folder.path(), &folder]);
        let log = godot::finish(node.args(for_engine).arg("--").args(arguments))?;
        std::fs::write(folder.join("log.txt"), &log)?;
        Ok(Played { log, folder })
    }
}

impl Played {
    /// The numbers that the game logged under this title.
    pub fn mark(&self, title: &str) -> Result<Vec<f64>> {
        let start = format!("mark {title} ");
        let line = self.log.lines().find_map(|line| line.strip_prefix(&start));
        let line =
            line.with_context(|| format!("{}\nthe game did not reach `{title}`", self.log))?;
        Ok(line
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<_, _>>()?)
    }

    /// Its pixels, row by row.
    pub fn screenshot(&self, title: &str) -> Result<Vec<[u8; 3]>> {
        crate::pictures::read(&self.folder.join(format!("{title}.png")))
    }

    /// The left side of all that the page played.
    pub fn samples(&self) -> Result<Vec<f32>> {
        let bytes = std::fs::read(self.folder.join("sound.f32"))?;
        Ok(bytes
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f32::from_le_bytes)
            .collect())
    }
}
