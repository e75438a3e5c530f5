//! The things that can be edited, and where each is written.

use oomph::model::{RuleSet, file_fields};
use oomph_format::{Place, Shape};
use serde_json::{Map, Value};

use crate::json;

pub(crate) const RULES: &str = "rules";
pub(crate) const SETTINGS: &str = "settings";

/// One rule, tuning, transition or particle preset; or the settings, whose name is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    /// The top-level key that holds it, such as `rules` or `movement`.
    pub section: String,
    /// Its id, or its key in that section.
    pub name: String,
}

impl Subject {
    /// The subject of this name in a section.
    pub fn new(section: &str, name: &str) -> Self {
        Self {
            section: section.into(),
            name: name.into(),
        }
    }

    /// Every subject, the rules first.
    pub fn all(set: &RuleSet) -> Vec<Self> {
        let sections: [(_, Vec<_>); _] = [
            (RULES, set.rules.keys().collect()),
            ("movement", set.movement.keys().collect()),
            ("cameras", set.cameras.keys().collect()),
            ("cameras_3d", set.cameras_3d.keys().collect()),
            ("combos", set.combos.keys().collect()),
            ("transitions", set.transitions.keys().collect()),
            ("particles", set.particles.keys().collect()),
        ];
        let named = sections.into_iter().flat_map(|(section, names)| {
            names.into_iter().map(move |name| Self::new(section, name))
        });
        named.chain([Self::new(SETTINGS, "")]).collect()
    }

    /// Where the version that wins is written.
    pub fn place<'a>(&self, set: &'a RuleSet) -> Option<&'a Place> {
        let name = self.name.as_str();
        Some(match self.section.as_str() {
            RULES => &set.rules.get(name)?.place,
            "movement" => &set.movement.get(name)?.place,
            "cameras" => &set.cameras.get(name)?.place,
            "cameras_3d" => &set.cameras_3d.get(name)?.place,
            "combos" => &set.combos.get(name)?.place,
            "transitions" => &set.transitions.get(name)?.1.place,
            "particles" => &set.particles.get(name)?.place,
            SETTINGS => set.settings_places.last()?,
            _ => return None,
        })
    }

    /// What is written for it. Settings are laid over one another, and may be written nowhere.
    pub(crate) fn value(&self, set: &RuleSet) -> Option<Value> {
        if self.section == SETTINGS {
            return Some(merged(set.settings_places.iter().map(json::value_at)));
        }
        self.place(set).map(json::value_at)
    }

    /// The path of each of its effects. One alone may be written with no list around it.
    pub(crate) fn effect_paths(&self, set: &RuleSet) -> Vec<String> {
        match &self.value(set).unwrap_or_default()["effect"] {
            Value::Array(all) => (0..all.len()).map(|it| json::join("effect", it)).collect(),
            Value::Null => Vec::new(),
            _ => vec!["effect".into()],
        }
    }

    /// What a particle preset takes from those that it extends.
    pub(crate) fn inherited(&self, set: &RuleSet, value: &Value) -> Value {
        let mut wanted = value["extends"].clone();
        let mut chain = Vec::new();
        let place = self.place(set).filter(|_| wanted.is_string());
        if let Some(place) = place {
            let mut earlier = Vec::new();
            for file in set.files.iter().map(|file| &file.source) {
                let top = json::parse(file.text());
                let sections = top.iter().filter_map(|node| node.get(&self.section));
                earlier.extend(sections.flat_map(|it| it.entries()).map(|entry| {
                    let is_it = file.name() == place.file() && entry.value.range == place.range();
                    (is_it, entry.clone())
                }));
            }
            for (_, entry) in earlier.iter().rev().skip_while(|(is_it, _)| !is_it).skip(1) {
                if wanted == entry.key.as_str() {
                    let parent = json::value(&entry.value);
                    wanted = parent["extends"].clone();
                    chain.push(parent);
                }
            }
        }
        merged(chain.into_iter().rev())
    }

    pub(crate) fn shape(&self) -> Option<Shape> {
        let mut fields = file_fields().into_iter();
        Some(match (fields.find(|it| it.name == self.section)?.shape)() {
            Shape::Map(inner) => *inner,
            whole => whole,
        })
    }
}

fn merged(objects: impl Iterator<Item = Value>) -> Value {
    let entries = objects.filter_map(|object| object.as_object().cloned());
    entries.flatten().collect::<Map<_, _>>().into()
}
