//! The output folder, in which only the preview's own files are ever replaced.

use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Lists each file that a preview wrote, with a checksum, so that one changed since is known.
const LEDGER: &str = ".oomph-preview";

/// A folder to write a preview into.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    force: bool,
}

fn entry(name: &str, bytes: &[u8]) -> String {
    format!("{:08x} {name}", crc32fast::hash(bytes))
}

impl Folder {
    /// With `force`, it replaces any file that is in the way.
    pub fn new(path: impl Into<PathBuf>, force: bool) -> Self {
        let path = path.into();
        Self { path, force }
    }

    /// Refuses if any of these names is taken by a file that is not as a preview left it.
    pub(crate) fn claim(&self, names: &[String]) -> Result<(), String> {
        let ledger = fs::read_to_string(self.path.join(LEDGER)).unwrap_or_default();
        let ours: HashSet<_> = ledger.lines().collect();
        for name in names.iter().map(String::as_str).chain([LEDGER]) {
            let path = self.path.join(name);
            let is_free = match path.symlink_metadata() {
                Err(cause) if cause.kind() == ErrorKind::NotFound => true,
                Err(cause) => return Err(unwritable(&path, &cause)),
                Ok(about) if !about.is_file() => false,
                Ok(_) if name == LEDGER => true,
                Ok(_) => fs::read(&path).is_ok_and(|it| ours.contains(entry(name, &it).as_str())),
            };
            if !is_free && !self.force {
                return Err(format!(
                    "`{}` is in the way, and is not as a preview left it. \
                     Choose another folder with --out, or replace it with --force.",
                    path.display()
                ));
            }
        }
        if self.path.is_dir() {
            return Ok(());
        }
        // Godot would import the pictures and sounds as the game's. A folder that was there is the user's.
        let made = fs::create_dir_all(&self.path)
            .and_then(|()| fs::write(self.path.join(".gdignore"), ""));
        made.map_err(|cause| unwritable(&self.path, &cause))
    }

    /// Writes a file, unless one of the user's own has its name. Returns its path.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, String> {
        self.claim(&[name.into()])?;
        let (path, ledger) = (self.path.join(name), self.path.join(LEDGER));
        let known = fs::read_to_string(&ledger).unwrap_or_default();
        // The old entry stays, in case this is cut short. Older ones go, or a watch would add for ever.
        let old = fs::read(&path).map(|it| entry(name, &it)).ok();
        let is_other = |line: &&str| line.split_once(' ').is_none_or(|it| it.1 != name);
        let others = known.lines().filter(is_other).map(String::from);
        let lines = others
            .chain(old.filter(|it| known.contains(it)))
            .chain([entry(name, bytes)]);
        self.replace(
            &ledger,
            String::from_iter(lines.map(|it| it + "\n")).as_bytes(),
        )?;
        self.replace(&path, bytes)?;
        Ok(path)
    }

    /// An open page never reads half a file, and a link's target is never changed.
    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        let draft = self.path.join(format!(
            "{LEDGER}-{:016x}",
            RandomState::new().hash_one(path)
        ));
        let mut file = fs::File::create_new(&draft).map_err(|cause| unwritable(path, &cause))?;
        let written = file.write_all(bytes);
        drop(file);
        written
            .and_then(|()| fs::rename(&draft, path))
            .map_err(|cause| {
                let _ = fs::remove_file(&draft);
                unwritable(path, &cause)
            })
    }
}

fn unwritable(path: &Path, cause: &std::io::Error) -> String {
    format!("cannot write `{}`: {cause}", path.display())
}

/// A file name for each title that is safe, and its own, on every system.
pub(crate) fn stems<'a>(titles: impl Iterator<Item = &'a str>) -> Vec<String> {
    const LONGEST: usize = 48;
    // Windows keeps these for devices, whatever their extension.
    let numbered = (1..10).flat_map(|digit| [format!("com{digit}"), format!("lpt{digit}")]);
    let mut taken: HashSet<_> = numbered
        .chain(["con", "prn", "aux", "nul"].map(String::from))
        .collect();
    let stem = |title: &str| {
        let words = title
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|it| !it.is_empty());
        let plain: String = Vec::from_iter(words)
            .join("_")
            .chars()
            .take(LONGEST)
            .collect();
        let plain = if plain.is_empty() {
            "signal".into()
        } else {
            plain
        };
        let numbered = (2_u32..).map(|number| format!("{plain}-{number}"));
        let mut tried = std::iter::once(plain.clone()).chain(numbered);
        tried
            .find(|it| taken.insert(it.to_lowercase()))
            .unwrap_or_default()
    };
    titles.map(stem).collect()
}
