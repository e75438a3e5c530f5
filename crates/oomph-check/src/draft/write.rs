//! The text of a drafted rule file.

use indexmap::IndexMap;
use oomph::model::Class;
use serde_json::Value;

use crate::project::Nature;

/// A rule or a transition that is yet to be written out.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// Its trigger, or the transition's name.
    pub name: String,
    pub is_transition: bool,
    pub class: Option<Class>,
    pub comments: Vec<String>,
    /// Keys beside `id`, `trigger`, `class` and `effect`.
    pub keys: Vec<(&'static str, Value)>,
    /// Each as it is written.
    pub effects: Vec<String>,
}

impl Entry {
    fn text(&self) -> String {
        let name = Value::from(self.name.as_str());
        let class = self
            .class
            .map(|class| format!("\"class\": \"{}\",", class.name()));
        let (opening, names) = match self.is_transition {
            true => (format!("{name}: {{"), None),
            false => {
                let id = Value::from(format!("juice_{}", self.name));
                (
                    "{".into(),
                    Some(format!("\"id\": {id}, \"trigger\": {name},")),
                )
            }
        };
        let comments = self
            .comments
            .iter()
            .map(|it| format!("    // {}\n", crate::text::one_line(it)));
        let first: Vec<_> = names.into_iter().chain(class).collect();
        let keys = self
            .keys
            .iter()
            .map(|(key, value)| format!("      \"{key}\": {value},\n"));
        format!(
            "{}    {opening}\n      {}\n{}      \"effect\": [\n        {}\n      ]\n    }}",
            comments.collect::<String>(),
            first.join(" "),
            keys.collect::<String>(),
            self.effects.join(",\n        ")
        )
    }
}

pub(super) fn file(nature: &Nature, entries: &[Entry], presets: &IndexMap<String, &str>) -> String {
    let joined = |transitions: bool| {
        let own = entries
            .iter()
            .filter(|entry| entry.is_transition == transitions);
        own.map(Entry::text).collect::<Vec<_>>().join(",\n\n")
    };
    let presets: Vec<_> = presets
        .iter()
        .map(|(name, text)| format!("    \"{name}\": {text}"))
        .collect();
    let scale = nature.scale.map_or("auto".into(), Value::from);
    let style = nature
        .style
        .map(|(style, _)| format!(", \"style\": \"{style}\""));
    let mut sections = vec![
        "  \"version\": 1".to_owned(),
        format!("  \"genre\": \"{}\"", nature.genre.0.name()),
        format!(
            "  \"settings\": {{ \"scale\": {scale}{} }}",
            style.unwrap_or_default()
        ),
        format!("  \"rules\": [\n{}\n  ]", joined(false)),
    ];
    for (key, body) in [
        ("transitions", joined(true)),
        ("particles", presets.join(",\n")),
    ] {
        sections.extend((!body.is_empty()).then(|| format!("  \"{key}\": {{\n{body}\n  }}")));
    }
    format!(
        "// A first draft by `oomph design`, to be edited. The most important signals come first.\n\
         // See it with `oomph preview`, and run `oomph check juice.jsonc` after each change.\n{{\n{}\n}}\n",
        sections.join(",\n")
    )
}
