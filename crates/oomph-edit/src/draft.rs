//! Unsaved changes over a set of rule files.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use oomph::model::is_built_in;
use oomph::{Diagnostic, Files, Rules};
use oomph_format::Source;

use crate::write::Staged;
use crate::{Form, Refusal, Subject, json};

#[derive(Clone)]
struct Edit {
    /// What the file held when it was first changed.
    was: String,
    text: String,
}

type Edits = BTreeMap<String, Edit>;

struct Overlay<'a>(&'a dyn Files, &'a Edits);

impl Files for Overlay<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let edited = self.1.get(path).map(|edit| Ok(edit.text.clone().into()));
        edited.unwrap_or_else(|| self.0.read(path))
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        self.0.list(path)
    }

    fn lacks(&self, path: &str) -> bool {
        !self.1.contains_key(path) && self.0.lacks(path)
    }
}

/// The text of a draft's own files at one time, for undo.
#[derive(Clone, Debug)]
pub struct Snapshot {
    era: u64,
    sources: Vec<Source>,
}

/// Rule files, and the changes to them that are not yet saved. A change that would not load is
/// refused, so a draft always has rules to run.
#[derive(Default)]
pub struct Draft {
    roots: Vec<String>,
    saved: Rules,
    edited: Rules,
    edits: Edits,
    errors: Vec<Diagnostic>,
    /// What each file or folder held when it was last looked at.
    seen: BTreeMap<String, String>,
    /// Counts changes from outside, which an undo must not overwrite.
    era: u64,
}

fn contents(files: &dyn Files, path: &str) -> String {
    match files.list(path) {
        Some(mut names) => {
            names.sort();
            names.join("\n")
        }
        None => {
            (files.read(path).ok()).map_or("\0".into(), |it| Source::new(path, it).text().into())
        }
    }
}

fn load(files: &dyn Files, edits: &Edits, roots: &[String]) -> Result<Rules, Refusal> {
    Rules::load_from(&Overlay(files, edits), roots).map_err(|error| {
        let first = error.diagnostics.iter().find(|it| it.is_error());
        Refusal(first.map_or_else(String::new, |it| format!("{}: {}", it.message, it.fix)))
    })
}

impl Draft {
    /// Opens files, folders or profiles, each laid over those before.
    pub fn open(files: &dyn Files, roots: &[String]) -> Self {
        let mut draft = Self::default();
        draft.follow(files, roots);
        draft
    }

    /// Takes in what others have changed, and says whether there was anything. Unsaved changes stay.
    pub fn follow(&mut self, files: &dyn Files, roots: &[String]) -> bool {
        let mut seen = self.seen.iter();
        if self.roots == roots && seen.all(|(path, then)| contents(files, path) == *then) {
            return false;
        }
        self.roots = roots.to_vec();
        self.era += 1;
        self.load(files);
        true
    }

    fn load(&mut self, files: &dyn Files) {
        let paths = match Rules::load_from(files, &self.roots) {
            Ok(rules) => {
                self.errors.clear();
                self.saved = rules;
                self.saved.rule_set().paths.clone()
            }
            Err(error) => {
                self.errors = error.diagnostics;
                error.paths
            }
        };
        let look = |path: String| (path.clone(), contents(files, &path));
        self.seen = paths.into_iter().map(look).collect();
        if self.edits.is_empty() {
            self.edited = self.saved.clone();
        } else if let Ok(rules) = Rules::load_from(&Overlay(files, &self.edits), &self.roots) {
            self.edited = rules;
        }
    }

    /// The rules with every change.
    pub fn edited(&self) -> &Rules {
        &self.edited
    }

    /// The rules as they are on disk, or were when they last loaded.
    pub fn saved(&self) -> &Rules {
        &self.saved
    }

    /// Why the files on disk do not load. Empty if they do.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// The files that have unsaved changes.
    pub fn unsaved(&self) -> impl Iterator<Item = &str> {
        self.edits.keys().map(String::as_str)
    }

    /// Whether a file is one of those that were opened, and not one that they extend.
    pub(crate) fn owns(&self, file: &str) -> bool {
        let plain = |path: &str| PathBuf::from(path.replace('\\', "/").trim_start_matches("./"));
        let path = plain(file);
        let is_root = |root: &String| [Some(&*path), path.parent()].contains(&Some(&plain(root)));
        let last = self.edited.rule_set().files.last();
        !is_built_in(file)
            && (self.roots.iter().any(is_root) || last.is_some_and(|it| it.source.name() == file))
    }

    /// Whether changing it would add an override.
    pub fn inherits(&self, subject: &Subject) -> bool {
        (subject.place(self.edited.rule_set())).is_none_or(|place| !self.owns(place.file()))
    }

    /// Whether it says anything else than on disk.
    pub fn has_changed(&self, subject: &Subject) -> bool {
        let (saved, edited) = (self.saved.rule_set(), self.edited.rule_set());
        let text = |set| subject.place(set).map(|place| place.text());
        text(saved) != text(edited) && subject.value(saved) != subject.value(edited)
    }

    /// What can be changed in a subject.
    pub fn form(&self, subject: &Subject) -> Option<Form> {
        let mut form = Form::of(subject, self.edited.rule_set())?;
        if let Some(saved) = Form::of(subject, self.saved.rule_set()) {
            form.compare(&saved);
        }
        Some(form)
    }

    /// Gives files new texts, if the rules then load.
    pub(crate) fn commit(
        &mut self,
        files: &dyn Files,
        texts: impl IntoIterator<Item = (String, String)>,
    ) -> Result<(), Refusal> {
        let mut edits = self.edits.clone();
        for (name, text) in texts {
            let mut loaded = self.edited.rule_set().files.iter().map(|file| &file.source);
            let now = loaded.find(|it| it.name() == name).map(Source::text);
            let was = edits.remove(&name).map(|edit| edit.was);
            let was = was.unwrap_or_else(|| now.unwrap_or_default().into());
            if was != text {
                edits.insert(name, Edit { was, text });
            }
        }
        self.edited = load(files, &edits, &self.roots)?;
        self.edits = edits;
        Ok(())
    }

    /// The rules with every change, and one more file over them that is on no disk.
    pub(crate) fn extended(&self, files: &dyn Files, text: String) -> Result<Rules, Refusal> {
        const NAME: &str = "oomph-samples.jsonc";
        let (mut edits, mut roots) = (self.edits.clone(), self.roots.clone());
        edits.insert(
            NAME.into(),
            Edit {
                was: String::new(),
                text,
            },
        );
        roots.push(NAME.into());
        load(files, &edits, &roots)
    }

    /// Drops every unsaved change, and reads the files again.
    pub fn revert(&mut self, files: &dyn Files) {
        self.edits.clear();
        self.load(files);
    }

    /// The state to which [`restore`](Self::restore) goes back.
    pub fn snapshot(&self) -> Snapshot {
        let sources = self.edited.rule_set().files.iter().map(|file| &file.source);
        Snapshot {
            era: self.era,
            sources: sources.filter(|it| self.owns(it.name())).cloned().collect(),
        }
    }

    /// Goes back to a snapshot, across any saves, unless the files were changed from outside since.
    pub fn restore(&mut self, files: &dyn Files, snapshot: &Snapshot) -> Result<(), Refusal> {
        self.follow(files, &self.roots.clone());
        if snapshot.era != self.era {
            let cause =
                "the rules have been changed elsewhere since, and this would overwrite that";
            return Err(Refusal(cause.into()));
        }
        let sources = snapshot.sources.iter();
        self.commit(
            files,
            sources.map(|it| (it.name().into(), it.text().into())),
        )
    }

    /// Writes the changed files, each in one step. If any has changed on disk, none is written.
    /// `locate` says where a file of a given name is.
    pub fn save(&mut self, locate: impl Fn(&str) -> Option<PathBuf>) -> Result<(), Refusal> {
        let stage = |(name, edit): (&String, &Edit)| {
            let path = locate(name)
                .filter(|path| Path::exists(path))
                .ok_or_else(|| {
                    Refusal(format!(
                        "{name} is not a file on this machine's disk, so it was not saved."
                    ))
                })?;
            Staged::new(name, &path, &edit.was, &edit.text)
        };
        let staged: Result<Vec<_>, _> = self.edits.iter().map(stage).collect();
        for staged in staged? {
            staged.commit()?;
            let written = self.edits.pop_first();
            self.seen
                .extend(written.map(|(name, edit)| (name, edit.text)));
        }
        self.saved = self.edited.clone();
        Ok(())
    }

    /// The file that takes new entries: the first of its own that is laid over `under`, or the last.
    pub(crate) fn home(&self, under: Option<&str>) -> Result<Source, Refusal> {
        let files = self.edited.rule_set().files.iter().map(|file| &file.source);
        let later = files.skip_while(|it| under.is_some_and(|under| it.name() != under));
        let mut own = later.filter(|it| self.owns(it.name()));
        let home = if under.is_some() {
            own.next()
        } else {
            own.last()
        };
        home.cloned().ok_or_else(|| {
            let advice = match (self.errors.first(), self.roots.last()) {
                (Some(error), _) => error.message.clone(),
                (None, root) => format!(
                    "a built-in profile cannot be changed. Load a file with {{ {} }} instead.",
                    json::pair("extends", &format!("{:?}", root.map_or("", |it| it)))
                ),
            };
            Refusal(advice)
        })
    }
}
