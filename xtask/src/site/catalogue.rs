//! What the playground lists: the demos, the profiles and the gallery's cards, each with its rule text.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};

use super::card::{self, each};
use super::reference;
use super::wrap::wrapped;
use crate::{godot, shell};

pub fn build() -> Result<Value> {
    let kinds = reference::kinds()?;
    let entries = [demos()?, profiles()?, cards(&kinds)?].concat();
    // The juice switch empties rules and transitions by name, so it needs all that a text can inherit.
    let (mut ids, mut transitions) = (BTreeSet::new(), BTreeSet::new());
    let demos = shell::files(&godot::project().join("demos"));
    for file in demos
        .chain(shell::files(&profiles_folder()))
        .filter(is_jsonc)
    {
        let file = parse(&read(&file)?)?;
        ids.extend(
            each(&file["rules"])
                .iter()
                .filter_map(|it| it["id"].as_str().map(String::from)),
        );
        transitions.extend(
            file["transitions"]
                .as_object()
                .into_iter()
                .flat_map(Map::keys)
                .cloned(),
        );
    }
    Ok(json!({ "entries": entries, "kinds": kinds, "ids": ids, "transitions": transitions }))
}

fn profiles_folder() -> PathBuf {
    shell::root().join("crates/oomph/profiles")
}

#[expect(clippy::ptr_arg, reason = "it is given to `filter`")]
fn is_jsonc(file: &PathBuf) -> bool {
    file.extension().is_some_and(|it| it == "jsonc")
}

fn read(file: &Path) -> Result<String> {
    let text = std::fs::read_to_string(file);
    Ok(text
        .with_context(|| format!("cannot read {}", file.display()))?
        .replace("\r\n", "\n"))
}

fn parse(text: &str) -> Result<Value> {
    Ok(jsonc_parser::parse_to_serde_value(
        text,
        &Default::default(),
    )?)
}

/// An edited text is loaded from another folder than its own, so its paths must start at `res://`.
fn with_whole_paths(text: &str, of_file: &str) -> String {
    let whole = |written: &str| {
        let (mut parts, mut rest) = (Vec::from_iter(of_file.split('/')), written);
        parts.pop();
        while let Some(inner) = rest.strip_prefix("../") {
            parts.pop();
            rest = inner;
        }
        parts.push(rest);
        let path = parts.join("/");
        (godot::project().join(&path).is_file()).then(|| format!("res://{path}"))
    };
    let pieces = text.split('"').map(|it| whole(it).unwrap_or(it.into()));
    Vec::from_iter(pieces).join("\"")
}

fn demos() -> Result<Vec<Value>> {
    let listed = parse(include_str!("demos.jsonc"))?;
    let entry = |demo: &Value| {
        let [name, rules] = ["name", "rules"].map(|key| demo[key].as_str().unwrap_or_default());
        let text = with_whole_paths(&read(&godot::project().join(rules))?, rules);
        Ok(json!({
            "id": format!("demo/{name}"), "group": "Demos", "name": name, "demo": name, "text": wrapped(&text),
            "about": demo["about"], "keys": demo["keys"], "touch": demo["touch"],
        }))
    };
    each(&listed).iter().map(entry).collect()
}

fn profiles() -> Result<Vec<Value>> {
    let folder = profiles_folder();
    let files = shell::files(&folder).filter(|it| is_jsonc(it) && it.parent() == Some(&folder));
    let entry = |file: PathBuf| {
        let (name, text) = (
            file.file_stem().unwrap_or_default().to_string_lossy(),
            read(&file)?,
        );
        let comment = text.lines().map_while(|it| it.strip_prefix("// "));
        let about = reference::plain(&Vec::from_iter(comment).join(" "));
        Ok(json!({
            "id": format!("profile/{name}"), "group": "Profiles", "name": name, "text": wrapped(&text),
            "about": about, "is3d": name == "fps",
        }))
    };
    files.map(entry).collect()
}

fn cards(kinds: &Map<String, Value>) -> Result<Vec<Value>> {
    const GALLERY: &str = "demos/gallery/gallery.jsonc";
    let gallery = parse(&with_whole_paths(
        &read(&godot::project().join(GALLERY))?,
        GALLERY,
    ))?;
    let entry = |rule: &Value| {
        let name = rule["id"].as_str().unwrap_or_default();
        let effects = each(&rule["effect"]).iter();
        let mut types = Vec::from_iter(effects.filter_map(|it| it["type"].as_str()));
        types.retain(|it| *it != "play" || name == "play");
        types.dedup();
        let kind = match types[..] {
            [only] => kinds.get_key_value(only),
            _ => None,
        };
        let (group, about) = match kind {
            Some((name, kind)) => (group(name, kind), kind["about"].clone()),
            None if types.iter().all(|it| kinds.contains_key(*it)) => (
                "Together".into(),
                format!("One rule plays {}.", types.join(", ")).into(),
            ),
            None => (
                "Your own".into(),
                "An effect of the game's own, which the section \"effects\" declares.".into(),
            ),
        };
        json!({
            "id": format!("effect/{name}"), "group": group, "name": name, "about": about,
            "kind": kind.map(|it| it.0), "text": card::text(&gallery, rule),
        })
    };
    Ok(each(&gallery["rules"]).iter().map(entry).collect())
}

fn group(name: &str, kind: &Value) -> String {
    match name {
        "particle_emit" => "Particles".into(),
        _ => {
            let (first, rest) = kind["channel"].as_str().unwrap_or(name).split_at(1);
            first.to_uppercase() + rest
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values of `key` among the entries whose id has this prefix.
    fn listed(prefix: &str, key: &str) -> BTreeSet<String> {
        let catalogue = build().unwrap();
        let entries = each(&catalogue["entries"]).iter();
        let chosen = entries.filter(|it| it["id"].as_str().unwrap().starts_with(prefix));
        chosen
            .filter_map(|it| Some(it[key].as_str()?.into()))
            .collect()
    }

    /// The names in the second cell of the reference's rows that begin with one of these.
    fn in_reference(section: &str, is_wanted: impl Fn(&[String]) -> bool) -> BTreeSet<String> {
        let page = reference::page().unwrap();
        let section = page.split("\n## ").find(|it| it.starts_with(section));
        let rows = reference::rows(section.unwrap()).into_iter().skip(1);
        let cells = rows.filter(|row| is_wanted(row)).map(|row| row[1].clone());
        cells
            .flat_map(|it| Vec::from_iter(it.split(", ").map(String::from)))
            .collect()
    }

    #[test]
    fn every_kind_has_an_entry_of_its_own() {
        let kinds = in_reference("Effects", |row| row.len() == 2);
        assert!(kinds.len() > 50, "{kinds:?}");
        assert_eq!(listed("effect/", "kind"), kinds);
    }

    #[test]
    fn every_profile_has_an_entry() {
        let profiles = in_reference("Built in", |row| row[0] == "extends");
        assert!(profiles.contains("shooter"));
        assert_eq!(listed("profile/", "name"), profiles);
    }

    #[test]
    fn every_demo_has_an_entry() {
        let folders = godot::project().join("demos").read_dir().unwrap().flatten();
        let demos = folders.filter_map(|folder| {
            let name = folder.file_name().into_string().unwrap();
            let is_demo = folder.path().join(format!("{name}.tscn")).exists();
            (is_demo && name != "gallery" && name != "playground").then_some(name)
        });
        assert_eq!(listed("demo/", "name"), demos.collect());
    }
}
