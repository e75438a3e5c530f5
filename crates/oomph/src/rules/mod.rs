//! Rule files, loaded and compiled.

pub(crate) mod bound;
pub(crate) mod condition;
pub(crate) mod effect;
pub(crate) mod file;
pub(crate) mod files;
pub(crate) mod link;
mod load;
pub(crate) mod profiles;
pub(crate) mod rule;
pub(crate) mod settings;
pub(crate) mod transition;
pub(crate) mod trigger;
pub(crate) mod value;

use std::fmt;
use std::sync::Arc;

use oomph_format::{Diagnostic, Source};

use self::files::{Disk, Files, NoFiles};
use self::link::Book;
use self::load::Loader;
use crate::camera::Follow;
use crate::control::{Combo, Movement};

/// A loaded set of rules. Clones share it.
#[derive(Clone, Debug)]
pub struct Rules(pub(crate) Arc<Book>);

impl Rules {
    /// Loads a file, a folder of files or a built-in profile.
    pub fn load(path_or_profile: &str) -> Result<Self, LoadError> {
        Self::load_from(&Disk::around(path_or_profile), &[path_or_profile])
    }

    /// Loads files, folders or built-in profiles from any store. Later ones are laid over earlier ones.
    pub fn load_from(files: &dyn Files, paths: &[impl AsRef<str>]) -> Result<Self, LoadError> {
        let mut loader = Loader::new(files);
        for path in paths {
            loader.root(path.as_ref());
        }
        loader.finish()
    }

    /// Reads the text of a rule file. It can extend built-in profiles, but no other files.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let mut loader = Loader::new(&NoFiles);
        loader.source(Source::new("rules", text));
        loader.finish()
    }

    /// What is wrong but did not stop the load, such as a missing sound.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// An entry of the `movement` section, or a built-in one.
    pub fn movement(&self, name: &str) -> Option<&Movement> {
        self.0.movement.get(name).map(|placed| &placed.value)
    }

    /// An entry of the `combos` section, or a built-in one.
    pub fn combo(&self, name: &str) -> Option<&Combo> {
        self.0.combos.get(name).map(|placed| &placed.value)
    }

    /// An entry of the `cameras` section, or a built-in one.
    pub fn camera(&self, name: &str) -> Option<&Follow> {
        self.0.cameras.get(name).map(|placed| &placed.value)
    }

    /// Everything that was loaded, for Oomph's own tools.
    #[doc(hidden)]
    pub fn book(&self) -> &Book {
        &self.0
    }
}

/// No rules, but the built-in presets, sounds, tunings and transitions.
impl Default for Rules {
    fn default() -> Self {
        Loader::new(&NoFiles)
            .finish()
            .expect("the built-in files are tested to load")
    }
}

/// Why rules did not load: every error in every file.
#[derive(Clone)]
#[non_exhaustive]
pub struct LoadError {
    /// The errors, and any warnings among them.
    pub diagnostics: Vec<Diagnostic>,
    /// The files and folders that were tried. A change to any of them may mend it.
    pub paths: Vec<String>,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&shown.join("\n\n"))
    }
}

/// As readable as `Display`, since this is what `unwrap` and `?` in `main` print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for LoadError {}
