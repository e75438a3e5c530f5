//! Rule files and design files may still hold every key, type and choice that they could, with the
//! same defaults.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;

use crate::support::{printed, stored_text};

/// What a schema says of each key, by a path such as `Effect<squash>.height`.
type Facts = BTreeMap<String, BTreeSet<String>>;

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn gather(path: &str, schema: &Value, facts: &mut Facts) {
    let plain = |value: &Value| value.to_string().replace('"', "");
    let own = facts.entry(path.into()).or_default();
    for key in ["type", "$ref"] {
        own.extend((schema.get(key)).map(|it| plain(it).replace("#/definitions/", "")));
    }
    for key in ["default", "minimum", "maximum", "minItems", "maxItems"] {
        own.extend(schema.get(key).map(|it| format!("{key} {}", plain(it))));
    }
    own.extend(items(&schema["enum"]).map(Value::to_string));
    own.extend(items(&schema["required"]).map(|it| format!("requires {}", plain(it))));

    for part in items(&schema["anyOf"]).chain(items(&schema["allOf"])) {
        gather(path, part, facts);
    }
    for (key, property) in entries(&schema["properties"]) {
        gather(&format!("{path}.{key}"), property, facts);
    }
    // A condition is on a tag, or else on a section that version 1 lacked.
    let tag = entries(&schema["if"]["properties"]).find_map(|(_, it)| it["const"].as_str());
    let branch = tag.map_or(("else", String::new()), |tag| ("then", format!("<{tag}>")));
    let inner = [("items", "[]"), ("additionalProperties", ".*")];
    for (key, step) in inner.into_iter().chain([(branch.0, &*branch.1)]) {
        if schema[key].is_object() {
            gather(&format!("{path}{step}"), &schema[key], facts);
        }
    }
}

fn facts_of(call: &str) -> Facts {
    let (schema, mut facts) = (&printed(Path::new("."), call)[0], Facts::new());
    gather("file", schema, &mut facts);
    for (name, definition) in entries(&schema["definitions"]) {
        gather(name, definition, &mut facts);
    }
    facts
}

/// A limit may widen or go, and a key need no longer be required.
fn still_holds(fact: &str, now: &BTreeSet<String>) -> bool {
    let (key, value) = fact.split_once(' ').unwrap_or_default();
    let number = |text: &str| text.trim().parse::<f64>().unwrap();
    let mut limits = (now.iter().filter_map(|it| it.strip_prefix(key))).peekable();
    match key {
        "requires" => true,
        "minimum" | "maximum" if limits.peek().is_none() => true,
        "minimum" => limits.any(|it| number(it) <= number(value)),
        "maximum" => limits.any(|it| number(it) >= number(value)),
        _ => now.contains(fact),
    }
}

/// Whether it is a new demand: a required key, or a limit where there was none.
fn narrows(fact: &str, old: &[&str]) -> bool {
    match fact.split_once(' ').unwrap_or_default().0 {
        "requires" => !old.contains(&fact),
        key @ ("minimum" | "maximum") => !old.iter().any(|it| it.starts_with(key)),
        _ => false,
    }
}

/// A key also takes the plain types that its named types take, as `Value` takes a number.
fn takes(kind: &str, now: &BTreeSet<String>, all: &Facts) -> bool {
    let mut named = now.iter().filter_map(|it| all.get(it));
    !kind.contains(' ') && named.any(|it| it.contains(kind))
}

fn breaks(stored: &str, all: &Facts) -> Vec<String> {
    let mut found = Vec::new();
    for line in stored_text(stored).lines() {
        let (paths, facts) = line.split_once(": ").unwrap();
        let facts: Vec<_> = facts.split(" | ").collect();
        for path in paths.split(' ') {
            let Some(now) = all.get(path) else {
                found.push(format!("{path} is gone"));
                continue;
            };
            let lost = (facts.iter()).filter(|it| !still_holds(it, now) && !takes(it, now, all));
            found.extend(lost.map(|it| format!("{path} lost `{it}`")));
            let gained = now.iter().filter(|it| narrows(it, &facts));
            found.extend(gained.map(|it| format!("{path} gained `{it}`")));
        }
    }
    found
}

#[test]
fn rule_files_take_all_that_they_took() {
    // A corrected result, which the changelog gives: that default squashed an image into a square.
    let corrected = ["Preset.aspect lost `default 1`"];
    assert_eq!(breaks("rule_keys.txt", &facts_of("schema")), corrected);
}

#[test]
fn design_files_take_all_that_they_took() {
    let now = facts_of("schema --design");
    assert_eq!(breaks("design_keys.txt", &now), [""; 0]);
}
