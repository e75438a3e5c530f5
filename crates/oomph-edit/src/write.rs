//! Writing files without ever leaving half of one, or losing someone else's change.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use oomph_format::Source;

use crate::Refusal;

fn failed(name: &str, cause: &io::Error) -> Refusal {
    Refusal(format!("cannot write {name}: {cause}"))
}

/// The text in the encoding of these bytes, with their byte order mark.
fn encoded(text: &str, like: &[u8]) -> Vec<u8> {
    let wide = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match like {
        [0xEF, 0xBB, 0xBF, ..] => ["\u{feff}", text].concat().into(),
        [0xFF, 0xFE, ..] => wide().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => wide().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

/// A file's next contents, written beside it. Dropping this removes them.
pub(crate) struct Staged {
    name: String,
    path: PathBuf,
    beside: PathBuf,
}

impl Staged {
    /// Refuses unless the file still holds `was`.
    pub fn new(name: &str, path: &Path, was: &str, text: &str) -> Result<Self, Refusal> {
        let failed = |cause| failed(name, &cause);
        // A link stays a link: the file at its end is the one to replace.
        let path = path.canonicalize().map_err(failed)?;
        let bytes = fs::read(&path).map_err(failed)?;
        if Source::new(name, &bytes).text() != was {
            return Err(Refusal(format!(
                "{name} has changed on disk, so it was not saved. Revert loads it as it is now."
            )));
        }
        if encoded(was, &bytes) != bytes {
            return Err(Refusal(format!(
                "{name} is not valid UTF-8, so saving would damage it. Save it as UTF-8 in a text editor."
            )));
        }
        let permissions = fs::metadata(&path).map_err(failed)?.permissions();
        if permissions.readonly() {
            return Err(Refusal(format!(
                "{name} is read-only, so it was not saved."
            )));
        }
        let beside = path.with_file_name(format!(
            ".{}.{}.tmp",
            path.file_name().unwrap_or_default().display(),
            std::process::id()
        ));
        let mut file = File::create_new(&beside).map_err(failed)?;
        let name = name.to_owned();
        let staged = Self { name, path, beside };
        (file.write_all(&encoded(text, &bytes)))
            .and_then(|()| file.set_permissions(permissions))
            .and_then(|()| file.sync_all())
            .map_err(failed)?;
        Ok(staged)
    }

    pub fn commit(self) -> Result<(), Refusal> {
        fs::rename(&self.beside, &self.path).map_err(|cause| failed(&self.name, &cause))
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.beside);
    }
}

/// Writes a new file, and its folder. It refuses if there is one already.
pub fn create(path: &Path, text: &str) -> Result<(), Refusal> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()))
        .map_err(|cause| failed(&path.display().to_string(), &cause))
}
