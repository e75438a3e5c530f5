//! What a Godot project fires, declares and mixes.

mod advice;
mod checks;
mod csharp;
mod events;
mod gdscript;
mod nature;
mod outline;
mod parameters;
mod resource;
mod scene;
mod sections;
mod signals;
mod syntax;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use oomph::{Diagnostic, Disk, Files, Name, Rules, Severity};
use oomph_format::{MAX_FILE_BYTES, Place, Source};
use walkdir::{DirEntry, WalkDir};

pub use self::events::Wiring;
pub(crate) use self::events::{Event, fire};
pub(crate) use self::nature::Nature;
use crate::Report;
use crate::words::Words;

/// How long a chain of scripts that extend each other may be. It also ends a cycle.
const MOST_ANCESTORS: usize = 16;

/// What is known of a name that a script passes to Oomph.
#[derive(Clone, Debug)]
enum Spelling {
    Exact(Name),
    /// The value of the constant of this name.
    Constant(Name),
    /// Made as the game runs, with this start and this end. Either may be empty.
    Made(Name, Name),
}

impl Spelling {
    const UNKNOWN: Self = Self::Made(Name::new_inline(""), Name::new_inline(""));
}

/// What a name is passed to Oomph for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Fire,
    /// One of Oomph's own nodes fires it, whether or not the game cares.
    FireByNode,
    /// The same, but only with some tunings or for few games, so that having no rule is not worth a word.
    MayFire,
    Area,
    Transition,
    /// The prefix of a watch on the script's own node.
    WatchSelf,
    /// The prefix of a watch on some other node.
    WatchOther,
    /// A path that `load_rules` or `add_rules` takes.
    LoadRules,
    /// A parameter that is set or bound.
    SetParameter,
    /// A script names a bus as the game runs.
    NameBus,
}

#[derive(Clone, Debug)]
struct Mention {
    purpose: Purpose,
    spelling: Spelling,
    place: Place,
}

/// A script's own signals, and its place among the others.
#[derive(Clone, Debug, Default)]
struct Script {
    file: String,
    class: Option<Name>,
    /// A class's name, or a script's path.
    extends: Option<Name>,
    signals: Vec<(Name, Place)>,
    constants: HashMap<Name, Name>,
    /// Only for GDScript in a file of its own.
    methods: Vec<outline::Method>,
    /// Where C# emits its signals.
    emits: Vec<(Name, Place)>,
}

impl Script {
    /// What its signals are about: its class, or else its file.
    fn subject(&self) -> &str {
        let stem = Path::new(&self.file)
            .file_stem()
            .and_then(|stem| stem.to_str());
        self.class.as_deref().or(stem).unwrap_or_default()
    }

    fn is_named(&self, name: &str) -> bool {
        let path = name.trim_start_matches("res://");
        self.class.as_deref() == Some(name) || Path::new(&self.file).ends_with(path)
    }
}

/// A Godot project's scripts, scenes and bus layout, as far as Oomph cares.
#[derive(Clone, Debug)]
pub struct Project {
    /// As it starts the names of its files.
    folder: PathBuf,
    settings: nature::Settings,
    scenes: Vec<scene::Scene>,
    has_toon_shading: bool,
    mentions: Vec<Mention>,
    scripts: Vec<Script>,
    /// Every short string anywhere, since any of them may reach a `fire` whose name is a variable.
    strings: HashSet<Name>,
    /// All its rule files, if it changes among them as it runs.
    rule_sets: Vec<Rules>,
    buses: Vec<Name>,
    /// The bus layout, or else the project's settings.
    bus_place: Place,
    unreadable: Vec<Diagnostic>,
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
}

fn is_left_out(entry: &DirEntry) -> bool {
    let is_addon = entry.path().ends_with("addons/oomph");
    let hidden = is_hidden(entry.path());
    // Godot itself passes over a folder with either file in it.
    let has = |file| entry.file_type().is_dir() && entry.path().join(file).exists();
    entry.depth() > 0 && (hidden || is_addon || has(".gdignore") || has("project.godot"))
}

fn read(path: &Path) -> io::Result<Source> {
    let name = path.to_string_lossy();
    let bytes = Disk::default().read(&name)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            "it is past the limit of 8 MiB",
        ));
    }
    // Scenes name their scripts with `/` on every system.
    let name = name.replace(std::path::MAIN_SEPARATOR, "/");
    let source = Source::new(name.strip_prefix("./").unwrap_or(&name), bytes);
    match source.text().contains('\0') {
        true => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "it is not UTF-8 text",
        )),
        false => Ok(source),
    }
}

/// The start of a file that has not been read.
fn start_of(path: &Path) -> Place {
    Source::new(path.to_string_lossy(), "").place(0..0)
}

impl Project {
    /// Reads the project in a folder. A script or scene that cannot be read becomes a finding.
    pub fn read(folder: &Path) -> io::Result<Self> {
        folder.read_dir()?;
        let settings = folder.join("project.godot");
        let mut project = Self {
            folder: folder.strip_prefix(".").unwrap_or(folder).into(),
            settings: nature::Settings::default(),
            scenes: Vec::new(),
            has_toon_shading: false,
            mentions: Vec::new(),
            scripts: Vec::new(),
            strings: HashSet::new(),
            rule_sets: Vec::new(),
            buses: vec!["Master".into()],
            bus_place: start_of(&settings),
            unreadable: Vec::new(),
        };
        let settings = read(&settings).unwrap_or_else(|cause| {
            if cause.kind() != io::ErrorKind::NotFound {
                project.cannot_open(&settings, &cause);
            }
            Source::new(settings.to_string_lossy(), "")
        });
        project.bus_place = settings.place(0..0);
        let layout = resource::read_settings(&settings, &mut project);
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| !is_left_out(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    project.read_file(entry.path(), folder, &layout);
                }
                Ok(_) => {}
                // A link back to a folder above has no cause, and hides nothing.
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), _) if is_hidden(path) => {}
                    // A link to nothing matters only if it stands for a file that would be read.
                    (Some(path), Some(cause)) if cause.kind() == io::ErrorKind::NotFound => {
                        project.read_file(path, folder, &layout);
                    }
                    (path, Some(cause)) => project.cannot_open(path.unwrap_or(folder), cause),
                    (_, None) => {}
                },
            }
        }
        project.resolve_constants();
        project.rule_sets = project.load_rule_sets(&Disk::around(folder));
        Ok(project)
    }

    /// As [`check_with`](crate::check_with), and holds the rules against this project too.
    pub fn check(&self, rules: &Rules, warnings: &[Diagnostic]) -> Report {
        crate::report(rules, warnings, |study, found| {
            checks::all(self, study, found)
        })
    }

    /// A finding for each file or folder that was not read whole.
    pub fn unreadable(&self) -> &[Diagnostic] {
        &self.unreadable
    }

    /// `layout` is the path or the uid of the bus layout.
    fn read_file(&mut self, path: &Path, folder: &Path, layout: &str) {
        let is_layout = path == folder.join(layout.trim_start_matches("res://"));
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        self.has_toon_shading |= ending == "gdshader" && Words::of(&stem).has("toon cel");
        if ending == "scn" {
            let message = "cannot read a binary scene";
            let fix = "if it has Oomph's nodes in it, save it as a `.tscn`";
            self.cannot_read(Severity::Note, start_of(path), message.into(), fix);
        }
        let Some(ending @ ("gd" | "cs" | "tscn" | "tres")) = ending.to_str() else {
            return;
        };
        match (read(path), ending) {
            (Ok(source), "gd") => gdscript::read(&source, self),
            (Ok(source), "cs") => csharp::read(&source, self),
            (Ok(source), "tscn") => resource::read_scene(&source, self),
            (Ok(source), _) if is_layout || resource::has_uid(&source, layout) => {
                resource::read_buses(&source, self);
            }
            (Ok(source), _) => self.has_toon_shading |= resource::has_toon_material(&source),
            (Err(_), "tres") if !is_layout => {}
            (Err(cause), _) => self.cannot_open(path, &cause),
        }
    }

    fn cannot_open(&mut self, path: &Path, cause: &io::Error) {
        let fix = match cause.kind() {
            io::ErrorKind::FileTooLarge => {
                "move its bulk, such as meshes and tile data, into files of their own"
            }
            io::ErrorKind::InvalidData => "save it as UTF-8",
            _ => "restore it, or allow it to be read",
        };
        let message = format!("cannot read this, so what it fires is not known: {cause}");
        self.cannot_read(Severity::Warning, start_of(path), message, fix);
    }

    fn cannot_read(&mut self, severity: Severity, place: Place, message: String, fix: &str) {
        let finding = Diagnostic::new(severity, "unreadable-script", place, message, fix);
        self.unreadable.push(finding);
    }

    fn mention(&mut self, purpose: Purpose, spelling: Spelling, place: Place) {
        self.mentions.push(Mention {
            purpose,
            spelling,
            place,
        });
    }

    /// Notes a use of one of Oomph's node classes that fires signals of its own.
    fn node_class(&mut self, class: &str, place: &Place) {
        let (usual, rare) = match class {
            "OomphPlatformer2D" => (
                "jump land",
                "wall_jump wall_slide wall_slide_end dash dash_end dash_refill drop",
            ),
            "OomphPlatformer3D" => ("jump land", "walk walk_end dash dash_end dash_refill"),
            "OomphTopDown2D" => ("", "walk walk_end roll roll_end"),
            "OomphUI" => (
                "ui_hover ui_focus ui_press ui_release ui_toggle ui_change ui_denied",
                "",
            ),
            _ => ("", ""),
        };
        for (purpose, signals) in [(Purpose::FireByNode, usual), (Purpose::MayFire, rare)] {
            for signal in signals.split_whitespace() {
                self.mention(purpose, Spelling::Exact(signal.into()), place.clone());
            }
        }
    }

    fn load_rule_sets(&self, disk: &Disk) -> Vec<Rules> {
        if !self
            .mentions
            .iter()
            .any(|it| it.purpose == Purpose::LoadRules)
        {
            return Vec::new();
        }
        let named = self.named(&[Purpose::LoadRules]).map(|(path, _)| path);
        let likely = self
            .strings
            .iter()
            .filter(|it| it.starts_with("res://") && it.ends_with(".jsonc"));
        let paths = named
            .chain(likely)
            .map(Name::as_str)
            .chain(["res://juice.jsonc"]);
        let paths: HashSet<_> = paths.collect();
        paths
            .iter()
            .filter_map(|path| Rules::load_from(disk, &[path]).ok())
            .collect()
    }

    fn resolve_constants(&mut self) {
        for mention in &mut self.mentions {
            if let Spelling::Constant(name) = &mention.spelling {
                let (holder, name) = name.rsplit_once('.').unwrap_or(("", name));
                let holds = |script: &&Script| match holder {
                    "" => script.file == mention.place.file(),
                    _ => true,
                };
                let value = self
                    .scripts
                    .iter()
                    .filter(holds)
                    .find_map(|it| it.constants.get(name));
                mention.spelling = value.cloned().map_or(Spelling::UNKNOWN, Spelling::Exact);
            }
        }
    }

    fn named(&self, purposes: &[Purpose]) -> impl Iterator<Item = (&Name, &Mention)> {
        self.mentions
            .iter()
            .filter_map(move |mention| match &mention.spelling {
                Spelling::Exact(name) if purposes.contains(&mention.purpose) => {
                    Some((name, mention))
                }
                _ => None,
            })
    }

    fn lineage<'a>(&'a self, script: &'a Script) -> impl Iterator<Item = &'a Script> {
        let parent = |script: &&Script| {
            let name = script.extends.as_ref()?;
            self.scripts.iter().find(|other| other.is_named(name))
        };
        std::iter::successors(Some(script), parent).take(MOST_ANCESTORS)
    }

    /// A file's path within the project.
    pub(crate) fn inside<'a>(&self, file: &'a str) -> &'a str {
        let inside = Path::new(file).strip_prefix(&self.folder).ok();
        inside.and_then(Path::to_str).unwrap_or(file)
    }

    /// What happens in the game, and where.
    pub(crate) fn events(&self) -> Vec<Event> {
        events::all(self)
    }

    /// Whether one of Oomph's nodes may fire a signal, and where that node is.
    pub(crate) fn may_fire(&self, signal: &str) -> Option<&Place> {
        let mut named = self.named(&[Purpose::MayFire]);
        Some(&named.find(|(name, _)| *name == signal)?.1.place)
    }
}
