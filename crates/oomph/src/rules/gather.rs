//! Finding and parsing the files that make up a set of rules: profiles, `extends` and folders.

use std::collections::HashSet;

use oomph_format::{
    Diagnostic, Name, Node, OneOrMany, Place, Placed, Reader, Severity, Source, nearest,
};

use crate::files::{Files, beside};
use crate::rules::file::File;
use crate::rules::profiles::{self, PROFILES};

/// Also ends a cycle through links, which no comparison of paths would see.
const MAX_EXTENDS_DEPTH: usize = 32;
/// Past this many, no further file is read: a tangle of `extends` could go on for ever.
pub(super) const MOST_DIAGNOSTICS: usize = 1000;
/// The profiles of version 1. A later one gives way to the user's folder of its name, which came first.
const FIRST_PROFILES: [&str; 6] = ["impact", "platformer", "puzzle", "racing", "rpg", "shooter"];

fn is_loaded_from_folder(name: &str) -> bool {
    let name = name.to_lowercase();
    let of_rules = name.ends_with(".jsonc") || name.ends_with(".json");
    of_rules && !name.starts_with('.') && !name.ends_with(".schema.json")
}

pub(super) enum Step {
    /// Lay down a top-level value of the file with this reader.
    Value(usize, Node),
    /// That file has no more.
    End(usize),
}

/// All is parsed before any rule is read, since a rule may use an effect that a later file declares.
pub(super) struct Gathered<'a> {
    pub files: &'a dyn Files,
    pub readers: Vec<Reader>,
    pub steps: Vec<Step>,
    pub found: Vec<Diagnostic>,
    pub paths: Vec<String>,
    /// The chain of files that led here.
    open: Vec<String>,
    done: HashSet<String>,
}

impl<'a> Gathered<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            readers: Vec::new(),
            steps: Vec::new(),
            found: Vec::new(),
            paths: Vec::new(),
            open: Vec::new(),
            done: HashSet::new(),
        }
    }

    pub fn root(&mut self, path: &str) {
        self.include("", path, Source::new(path, "").place(0..0));
    }

    fn error(&mut self, name: &'static str, place: Place, message: String, fix: impl Into<String>) {
        self.found
            .push(Diagnostic::new(Severity::Error, name, place, message, fix));
    }

    fn include(&mut self, from: &str, written: &str, asked_at: Place) {
        if self.found.len() > MOST_DIAGNOSTICS {
            return;
        }
        let path = beside(from, written);
        if let Some((name, text)) = PROFILES.iter().find(|(name, _)| *name == written)
            && (FIRST_PROFILES.contains(name) || !self.holds_rules(&path))
        {
            let source = profiles::source(name, text);
            if !self.done.contains(source.name()) {
                self.source(source);
            }
            return;
        }
        if self.open.contains(&path) || self.open.len() > MAX_EXTENDS_DEPTH {
            let chain = format!("{} → {path}", self.open.join(" → "));
            let message = match self.open.contains(&path) {
                true => format!("`extends` goes round in a cycle: {chain}"),
                false => {
                    format!("`extends` goes deeper than the limit of {MAX_EXTENDS_DEPTH} files")
                }
            };
            return self.error(
                "extends-cycle",
                asked_at,
                message,
                "remove one of the `extends`",
            );
        }
        // A file that two others extend is laid down once, so that it undoes neither's changes.
        if self.done.contains(&path) {
            return;
        }
        self.paths.push(path.clone());
        if let Some(names) = self.files.list(&path) {
            return self.folder(&path, names, asked_at);
        }
        match self.files.read(&path) {
            Ok(bytes) => self.source(Source::new(path, bytes)),
            Err(cause) => {
                let names = PROFILES.iter().map(|(name, _)| *name);
                let fix = match nearest(written, names.clone()) {
                    Some(near) => format!("did you mean the built-in profile `{near}`?"),
                    None => format!(
                        "check the path, or name a profile: {}",
                        names.collect::<Vec<_>>().join(", ")
                    ),
                };
                self.error(
                    "unreadable-file",
                    asked_at,
                    format!("cannot read `{path}`: {cause}"),
                    fix,
                );
            }
        }
    }

    /// Many games have a folder `ui`, and its `.json` files may be anything.
    fn holds_rules(&self, folder: &str) -> bool {
        let has_rules = |name: &str| {
            let bytes = self.files.read(&format!("{folder}/{name}"));
            let source = Source::new(name, bytes.unwrap_or_default());
            let keys = ["\"trigger\"", "\"extends\""];
            keys.iter().any(|key| source.text().contains(key))
        };
        let mut names = self.files.list(folder).unwrap_or_default();
        names.retain(|name| is_loaded_from_folder(name));
        (names.iter()).any(|name| name.to_lowercase().ends_with(".jsonc") || has_rules(name))
    }

    fn folder(&mut self, path: &str, mut names: Vec<String>, asked_at: Place) {
        names.retain(|name| is_loaded_from_folder(name));
        names.sort();
        if names.is_empty() {
            let message = format!("the folder `{path}` holds no rule files");
            self.error(
                "unreadable-file",
                asked_at.clone(),
                message,
                "give them the ending .jsonc",
            );
        }
        for name in names {
            self.include(&format!("{path}/"), &name, asked_at.clone());
        }
    }

    pub fn source(&mut self, source: Source) {
        self.open.push(source.name().into());
        if source.text().is_empty() {
            let (place, fix) = (source.place(0..0), "write rules in it, or `{}` for none");
            self.found.push(Diagnostic::new(
                Severity::Warning,
                "empty-file",
                place,
                "the file is empty",
                fix,
            ));
        }
        let (file, mut reader) = (self.readers.len(), Reader::new(source.clone()));
        let nodes = reader.parse();
        self.readers.push(reader);
        for node in nodes {
            // What is wrong with it is reported when the whole value is read.
            let parents = node.get("extends").filter(|_| !File::is_only_rules(&node));
            let parents: Option<OneOrMany<Placed<Name>>> =
                parents.and_then(|it| Reader::new(source.clone()).read(it, "extends"));
            for parent in parents.iter().flat_map(|it| it.iter()) {
                self.include(source.name(), parent, parent.place.clone());
            }
            self.steps.push(Step::Value(file, node));
        }
        self.steps.push(Step::End(file));
        self.done.extend(self.open.pop());
    }
}
