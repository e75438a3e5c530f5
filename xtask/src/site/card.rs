//! One rule of the gallery, written out as a rule file that stands alone.

use serde_json::{Map, Value, json};

use super::wrap::WIDTH;

/// A value that is one thing or a list of them.
pub fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(list) => list,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

/// The rule, the rules that it plays, and what those need of the gallery's other sections.
pub fn text(gallery: &Value, rule: &Value) -> String {
    let is_played = |other: &&Value| {
        each(&rule["effect"])
            .iter()
            .any(|it| it["rule"] == other["id"])
    };
    let played = each(&gallery["rules"]).iter().filter(is_played);
    let rules = json!(Vec::from_iter([rule].into_iter().chain(played)));
    let written = rules.to_string();
    let mut file = Map::new();
    if written.contains("music_state") {
        file.insert("extends".into(), gallery["extends"].clone());
    }
    file.insert("settings".into(), gallery["settings"].clone());
    for (section, prefix) in [("parameters", "\"@parameter."), ("effects", "\"type\":\"")] {
        let mut used = gallery[section].as_object().cloned().unwrap_or_default();
        used.retain(|name, _| written.contains(&format!("{prefix}{name}\"")));
        if !used.is_empty() {
            file.insert(section.into(), used.into());
        }
    }
    file.insert("rules".into(), rules);
    laid_out(&file.into(), 0, 0) + "\n"
}

/// A value, after its key if it has one.
type Member<'a> = (String, &'a Value);

/// What is in a list or an object, and the brackets around that.
fn members(value: &Value) -> Option<(Vec<Member<'_>>, [&'static str; 2])> {
    match value {
        Value::Array(list) => Some((
            list.iter().map(|it| (String::new(), it)).collect(),
            ["[", "]"],
        )),
        Value::Object(map) => {
            let keyed = map
                .iter()
                .map(|(key, it)| (format!("{}: ", json!(key)), it));
            Some((keyed.collect(), ["{ ", " }"]))
        }
        _ => None,
    }
}

fn on_one_line(value: &Value) -> String {
    let Some((members, [open, close])) = members(value) else {
        return value.to_string();
    };
    let members = Vec::from_iter(members.into_iter().map(|(key, it)| key + &on_one_line(it)));
    format!("{open}{}{close}", members.join(", "))
}

/// On one line where that fits the editor, after so many columns of its key.
fn laid_out(value: &Value, indent: usize, key_width: usize) -> String {
    let line = on_one_line(value);
    let too_wide = members(value).filter(|_| indent + key_width + line.len() > WIDTH);
    let Some((members, brackets)) = too_wide else {
        return line;
    };
    let (margin, [open, close]) = (" ".repeat(indent), brackets.map(str::trim));
    let lines = members
        .into_iter()
        .map(|(key, it)| format!("{margin}  {key}{}", laid_out(it, indent + 2, key.len())));
    format!(
        "{open}\n{}\n{margin}{close}",
        Vec::from_iter(lines).join(",\n")
    )
}
