//! What differs between two sets of rules, in words.

use oomph::Rules;
use oomph::model::RuleSet;
use oomph_format::{Reader, Source};
use serde_json::{Map, Value};

use crate::script::Clip;
use crate::shortened;

/// The sections that are shared by all rules.
const SECTIONS: [&str; 7] = [
    "settings",
    "parameters",
    "effects",
    "particles",
    "sounds",
    "music",
    "transitions",
];
/// Keys that change nothing that plays.
const REMARKS: [&str; 3] = ["note", "allow", "signature"];
const MOST_LINES: usize = 20;
const MOST_LETTERS: usize = 80;

type Object = Map<String, Value>;

fn parsed(source: Source) -> impl Iterator<Item = Value> {
    let nodes = Reader::new(source).parse();
    nodes.into_iter().map(|node| node.to_json())
}

/// Effects by their type, so that adding one does not seem to change all that follow it.
fn by_type(value: &Value) -> Option<Object> {
    let effects = value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice);
    let mut named = Object::new();
    for effect in effects {
        let kind = effect.get("type")?.as_str()?;
        let numbered = (2..).map(|nth| format!("{kind} {nth}"));
        let mut names = std::iter::once(kind.to_owned()).chain(numbered);
        named.insert(names.find(|it| !named.contains_key(it))?, effect.clone());
    }
    Some(named)
}

fn keys<'a>(old: &'a Object, new: &'a Object) -> impl Iterator<Item = &'a String> {
    new.keys()
        .chain(old.keys().filter(|key| !new.contains_key(*key)))
}

fn shown(value: &Value) -> String {
    shortened(&value.to_string(), MOST_LETTERS)
}

fn compare(path: &str, old: Option<&Value>, new: Option<&Value>, lines: &mut Vec<String>) {
    match (old, new) {
        _ if old == new => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => compare_keys(path, old, new, lines),
        (Some(old), Some(new)) => lines.push(format!("{path}: {} → {}", shown(old), shown(new))),
        (None, Some(Value::Object(_))) => lines.push(format!("{path}: added")),
        (Some(Value::Object(_)), None) => lines.push(format!("{path}: removed")),
        (None, Some(new)) => lines.push(format!("{path}: not set → {}", shown(new))),
        (Some(old), _) => lines.push(format!("{path}: {} → not set", shown(old))),
        (None, None) => {}
    }
}

fn compare_keys(path: &str, old: &Object, new: &Object, lines: &mut Vec<String>) {
    for key in keys(old, new).filter(|it| !REMARKS.contains(&it.as_str())) {
        let (old, new) = (old.get(key), new.get(key));
        match (old.and_then(by_type), new.and_then(by_type)) {
            (Some(old), Some(new)) if key == "effect" => compare_keys(path, &old, &new, lines),
            _ => compare(&format!("{path} › {key}"), old, new, lines),
        }
    }
}

/// Each entry of a section, with every file's laid over those before.
fn section(files: &[Value], name: &str) -> Object {
    let mut entries = Object::new();
    let written = files.iter().filter_map(|file| file.get(name)?.as_object());
    for (key, value) in written.flatten() {
        match (entries.get_mut(key), value) {
            (Some(Value::Object(under)), Value::Object(over)) => under.extend(over.clone()),
            _ => drop(entries.insert(key.clone(), value.clone())),
        }
    }
    entries
}

/// A clip's rules by id, as they are written.
fn written(clip: &Clip, set: &RuleSet) -> Object {
    let placed = clip.rules(set).into_iter().filter_map(|rule| {
        let placed = set.rules.get(&rule.id)?;
        std::ptr::eq(&placed.value, rule).then_some(placed)
    });
    let values = placed.filter_map(|rule| {
        let value = parsed(Source::new("", rule.place.text())).next()?;
        Some((rule.id.to_string(), value))
    });
    values.collect()
}

/// A change outside the rules, such as to a preset.
struct Shared {
    /// The name of the preset, the cue or the like. A setting has none, as it holds for every rule.
    name: Option<String>,
    line: String,
}

pub struct Comparison<'a> {
    sets: [&'a RuleSet; 2],
    shared: Vec<Shared>,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Rules, new: &'a Rules) -> Self {
        let sets = [old, new].map(Rules::rule_set);
        let [old_files, new_files] = sets
            .map(|set| Vec::from_iter(set.files.iter().flat_map(|it| parsed(it.source.clone()))));
        let mut shared = Vec::new();
        for title in SECTIONS {
            let (old, new) = (section(&old_files, title), section(&new_files, title));
            for name in keys(&old, &new) {
                let mut lines = Vec::new();
                compare(
                    &format!("{title} › {name}"),
                    old.get(name),
                    new.get(name),
                    &mut lines,
                );
                let name = (title != "settings").then_some(name);
                shared.extend(lines.into_iter().map(|line| Shared {
                    name: name.cloned(),
                    line,
                }));
            }
        }
        Self { sets, shared }
    }

    /// The changes to a clip's own rules, and then those to what they name.
    fn direct(&self, clip: &Clip) -> Vec<String> {
        let [old, new] = self.sets.map(|set| written(clip, set));
        let mut lines = Vec::new();
        for id in keys(&old, &new) {
            compare(id, old.get(id), new.get(id), &mut lines);
        }
        let text = Value::Object(new).to_string();
        let is_named = |name: &str| {
            clip.transition() == Some(name)
                || ["\"", "@parameter."]
                    .iter()
                    .any(|it| text.contains(&format!("{it}{name}\"")))
        };
        let named = self
            .shared
            .iter()
            .filter(|it| it.name.as_deref().is_some_and(is_named));
        lines.extend(named.map(|it| it.line.clone()));
        lines
    }

    /// Whether a change is sure to be about this clip.
    pub fn touches(&self, clip: &Clip) -> bool {
        !self.direct(clip).is_empty()
    }

    /// What changed in a clip. `differs` is whether its sides look or sound different.
    pub fn words(&self, clip: &Clip, differs: bool) -> Vec<String> {
        let mut lines = self.direct(clip);
        let is_unexplained = lines.is_empty();
        let others = self.shared.iter().filter(|_| differs);
        let others = others.filter(|it| is_unexplained || it.name.is_none());
        lines.extend(others.map(|it| it.line.clone()));
        if differs && lines.is_empty() {
            lines.push(
                "Its rules say the same, but their order or a file that they use differs.".into(),
            );
        }
        if lines.len() > MOST_LINES {
            let more = lines.split_off(MOST_LINES).len();
            lines.push(format!("and {more} more"));
        }
        lines
    }
}
