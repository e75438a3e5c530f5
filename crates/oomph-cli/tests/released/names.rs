//! The names that rule files and scripts used still mean something, and the user's own still mean theirs.

use std::path::Path;

use oomph::{Name, Rules};
use serde_json::{Value, json};

use crate::support::{lost, oomph, printed, stored_text, write};

fn stored_json(name: &str) -> Value {
    serde_json::from_str(&stored_text(name)).unwrap()
}

#[test]
fn the_manifest_has_the_releases_keys_presets_cues_and_findings() {
    let now = &printed(Path::new("."), "manifest")[0];
    assert_eq!(lost("", &stored_json("manifest.json"), now), [""; 0]);
}

/// A file that extends a profile replaces its rules by their ids.
#[test]
fn each_profile_keeps_its_rules_ids_and_their_signals() {
    for (profile, old) in stored_json("profiles.json").as_object().unwrap() {
        let rules = Rules::load(profile).unwrap();
        let signals = (rules.rule_set().rules.iter())
            .map(|(id, rule)| (id.as_str(), rule.trigger.name().as_str()));
        assert_eq!(lost(profile, old, &signals.collect()), [""; 0]);
    }
}

/// The rules' ids in a file that extends `name`, where a folder of that name holds this file.
fn ids_beside(name: &str, file: &str, text: &str) -> Vec<Name> {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &format!("{name}/{file}"), text);
    write(
        folder.path(),
        "a.jsonc",
        json!({ "extends": name }).to_string(),
    );
    let rules = Rules::load(folder.path().join("a.jsonc").to_str().unwrap()).unwrap();
    rules.rule_set().rules.keys().cloned().collect()
}

const OWN_RULE: &str = r#"{ "id": "own", "trigger": "own", "effect": { "type": "hit_flash" } }"#;

#[test]
fn a_folder_of_rules_keeps_a_name_that_a_newer_profile_has() {
    let (old, now) = (stored_json("profiles.json"), oomph::model::PROFILES);
    for (name, _) in now {
        for file in ["rules.jsonc", "rules.json"] {
            let is_folder = ids_beside(name, file, OWN_RULE) == ["own"];
            assert_eq!(is_folder, old.get(name).is_none(), "{name}/{file}");
        }
    }
}

#[test]
fn a_folder_of_other_things_hides_no_profile() {
    let profile = Rules::parse(r#"{ "extends": "ui" }"#).unwrap();
    let wanted: Vec<_> = profile.rule_set().rules.keys().cloned().collect();
    for file in ["menu.tscn", "strings.json"] {
        assert_eq!(ids_beside("ui", file, r#"{ "music": "Music" }"#), wanted);
    }
}

#[test]
fn a_draft_takes_no_folder_for_a_profile() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "arcade/broken.jsonc", "{");
    let call = "design --genre arcade --signals enemy_hit";
    assert!(oomph(folder.path(), call).status.success());
}
