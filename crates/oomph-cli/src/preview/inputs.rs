//! Loads what a preview shows, and notes each file that it comes from.

use std::path::PathBuf;

use oomph::sound::ClipSource;
use oomph::{Disk, LoadError, Rules};
use oomph_preview::Named;

/// Loads rules, and adds to `paths` the files that they are made of or name, even if they do not load.
pub fn named(name: &str, paths: &mut Vec<PathBuf>) -> Result<Named, LoadError> {
    let (loaded, disk) = (Rules::load(name), Disk::around(name));
    let mut note = |path: &str| paths.extend(disk.locate(path));
    let rules = loaded.inspect_err(|error| error.paths.iter().for_each(|it| note(it)))?;
    rules.paths().iter().for_each(|it| note(it));
    rules.rule_set().assets.iter().for_each(|it| note(&it.path));
    for clip in rules.bank().clips() {
        if let ClipSource::File(file) = clip.source() {
            note(file.path());
        }
    }
    Ok(Named {
        name: name.into(),
        rules,
    })
}
