//! Where rule files and their assets come from.

use std::io;
use std::io::Read;
use std::path::{Path, PathBuf};

use oomph_format::{Declared, Field, MAX_FILE_BYTES, Name, Node, Place, Reader, Shape};

/// A store of files, such as the disk or an engine's packed resources.
pub trait Files {
    /// The bytes of a file. Reading may stop once it is past 8 MiB, which is refused anyway.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The names of the files in a folder, or `None` if this is not a folder.
    fn list(&self, path: &str) -> Option<Vec<String>>;

    /// Whether a sound, texture or scene is missing. `false` if there is no telling.
    fn lacks(&self, path: &str) -> bool;
}

/// The file system. Paths that begin with `res://` start at a Godot project's folder.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    project: Option<PathBuf>,
}

impl Disk {
    /// The disk as seen from a path: `res://` is the nearest folder above it with a `project.godot`.
    pub fn around(path: impl AsRef<Path>) -> Self {
        let path = std::path::absolute(path).unwrap_or_default();
        let project = path
            .ancestors()
            .find(|folder| folder.join("project.godot").is_file());
        Self {
            project: project.map(Path::to_owned),
        }
    }

    /// Where a path is on the disk, unless only an engine can tell.
    pub fn locate(&self, path: &str) -> Option<PathBuf> {
        match path.split_once("://") {
            Some(("res", inside)) => Some(self.project.as_ref()?.join(inside)),
            Some(_) => None,
            None => Some(path.into()),
        }
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let outside = || io::Error::other("there is no Godot project around it");
        let file = std::fs::File::open(self.locate(path).ok_or_else(outside)?)?;
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        let entries = std::fs::read_dir(self.locate(path)?).ok()?.flatten();
        let files = entries.filter(|entry| entry.path().is_file());
        Some(
            files
                .map(|file| file.file_name().to_string_lossy().into_owned())
                .collect(),
        )
    }

    fn lacks(&self, path: &str) -> bool {
        self.locate(path).is_some_and(|path| !path.exists())
    }
}

/// For rules given as text: they can extend profiles, but no files.
pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::Error::other(
            "rules given as text can only extend built-in profiles",
        ))
    }

    fn list(&self, _: &str) -> Option<Vec<String>> {
        None
    }

    fn lacks(&self, _: &str) -> bool {
        false
    }
}

/// `path` as it is meant inside the file `from`. `Path` cannot do this: it knows no `res://`, and
/// a rule file must mean the same on every system.
pub(crate) fn beside(from: &str, path: &str) -> String {
    let (from, path) = (from.replace('\\', "/"), path.replace('\\', "/"));
    let joined = match from.rfind('/') {
        Some(end) if !path.starts_with('/') && !path.contains(":/") => {
            format!("{}{path}", &from[..=end])
        }
        _ => path,
    };
    let scheme = joined.find("://").map(|at| at + 3);
    let (root, rest) =
        joined.split_at(scheme.unwrap_or(joined.len() - joined.trim_start_matches('/').len()));
    let mut parts = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    match (root, parts.join("/")) {
        ("", rest) if rest.is_empty() => ".".into(),
        (root, rest) => format!("{root}{rest}"),
    }
}

/// The path of a sound, a texture or a scene. A relative one starts at its rule file's folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Asset {
    /// The path, ready to open.
    pub path: Name,
    /// Where it is written.
    pub place: Place,
}

impl Declared for Asset {
    fn shape() -> Shape {
        Shape::Named("Path", || Shape::Text)
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let written = Name::read(node, field, reader)?;
        Some(Self {
            path: beside(reader.source().name(), &written).into(),
            place: reader.place(node),
        })
    }
}
