//! Each command takes a file with effects of the user's own.

use std::fs;

use serde_json::Value;

use crate::{complaint, json, oomph, with_file};

const RULES: &str = r#"{
  "effects": {
    "burn": { "shader": "burn.gdshader", "params": { "grain": { "default": 8, "range": [1, 64] } } }
  },
  "rules": [{ "id": "ignite", "trigger": "ignite", "effect": { "type": "burn", "grain": "@signal.damage" } }]
}"#;

#[test]
fn a_check_finds_a_missing_shader_and_a_misspelt_param() {
    let folder = with_file("juice.jsonc", RULES);
    let here = folder.path();
    let misses_it = || {
        let (_, said) = oomph(here, "check juice.jsonc");
        said.contains("missing-file") && said.contains("burn.gdshader")
    };
    assert!(misses_it());
    fs::write(here.join("burn.gdshader"), "shader_type canvas_item;").unwrap();
    assert!(!misses_it());

    let misspelt = RULES.replace("\"grain\": \"@", "\"grian\": \"@");
    fs::write(here.join("juice.jsonc"), misspelt).unwrap();
    let said = complaint(here, "check juice.jsonc");
    assert!(
        said.contains("juice.jsonc:5") && said.contains("`grain`"),
        "{said}"
    );
}

#[test]
fn the_schema_has_its_params() {
    let folder = with_file("juice.jsonc", RULES);
    let burn = |call| -> Option<Value> {
        let schema = json(folder.path(), call);
        let mut cases = schema["definitions"]["Effect"]["allOf"].as_array()?.iter();
        let case = cases.find(|it| it["if"]["properties"]["type"]["const"] == "burn")?;
        Some(case["then"]["properties"].clone())
    };
    let keys = burn("schema juice.jsonc").unwrap();
    assert!(keys["grain"].is_object() && keys["delay_s"].is_object());
    assert_eq!(burn("schema"), None);
}

#[test]
fn the_document_the_trace_and_the_preview_have_it() {
    let folder = with_file("juice.jsonc", RULES);
    let here = folder.path();
    let event = r#"{"t": 0, "signal": "ignite", "target": 7, "payload": {"damage": 500}}"#;
    fs::write(here.join("events.jsonl"), event).unwrap();
    assert!(oomph(here, "doc juice.jsonc").1.contains("burn"));
    let (_, trace) = oomph(here, "trace juice.jsonc --events events.jsonl");
    assert!(
        trace.contains("burn") && trace.contains("\"grain\":64"),
        "{trace}"
    );
    assert_eq!(oomph(here, "preview juice.jsonc --out page").0, 0);
    assert!(here.join("page/index.html").exists());
}
