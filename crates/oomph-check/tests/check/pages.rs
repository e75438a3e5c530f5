//! The schema, the manifest, the reference page and the design document.

use oomph::Rules;
use oomph::model::{EffectKind, PROFILES};
use serde_json::Value;

#[test]
fn the_reference_page_is_current() {
    let page = include_str!("../../../../docs/reference.md").replace("\r\n", "\n");
    assert!(
        page == oomph_check::reference(),
        "run: cargo run -- manifest --markdown > docs/reference.md"
    );
}

fn verdicts(texts: &[&str]) -> Vec<Result<(), String>> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler
        .add_resource("urn:rules", oomph_check::schema())
        .unwrap();
    let schema = compiler.compile("urn:rules", &mut schemas).unwrap();
    let verdict = |text: &&str| {
        let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default());
        let value = Value::from(parsed.unwrap().value.unwrap());
        schemas
            .validate(&value, schema)
            .map_err(|error| format!("{error:#}"))
    };
    texts.iter().map(verdict).collect()
}

#[test]
fn a_validator_accepts_what_loads() {
    let sounds = format!(
        "{{ \"sounds\":\n{} }}",
        include_str!("../../../oomph/src/sound/builtin.jsonc")
    );
    let mut texts: Vec<_> = PROFILES.iter().map(|(_, text)| *text).collect();
    texts.extend([
        include_str!("../../../oomph/profiles/library/particles.jsonc"),
        include_str!("../../../oomph/profiles/library/transitions.jsonc"),
        include_str!("../../../oomph/src/control/builtin.jsonc"),
        &sounds,
        r#"[{ "id": "a", "_why": 1, "trigger": { "type": "overlap" }, "effect": { "type": "play_sound", "cue": "ding", "combo": { "window_s": 2 } } }]"#,
    ]);
    for (text, verdict) in texts.iter().zip(verdicts(&texts)) {
        Rules::parse(text).unwrap();
        verdict.unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn a_validator_rejects_what_does_not_load() {
    let effects = [
        r#"{ "type": "camera_shaek" }"#,
        r#"{ "type": "camera_shake", "truama": 1 }"#,
        r#"{ "type": "camera_shake", "trauma": 2 }"#,
        r#"{ "type": "camera_shake", "trauma": "much" }"#,
        r#"{ "type": "hit_flash", "ease": "wobbly" }"#,
        r#"{ "type": "play_sound" }"#,
    ];
    let rules = effects
        .map(|it| format!(r#"{{ "rules": [{{ "id": "a", "trigger": "a", "effect": [{it}] }}] }}"#));
    let mut texts: Vec<_> = rules.iter().map(String::as_str).collect();
    texts.extend([
        r#"{ "rule": [] }"#,
        r#"{ "id": "a", "effect": [] }"#,
        r#"{ "combos": { "a": { "window_s": 1 } } }"#,
    ]);
    for (text, verdict) in texts.iter().zip(verdicts(&texts)) {
        assert!(Rules::parse(text).is_err() && verdict.is_err(), "{text}");
    }
}

#[test]
fn the_manifest_has_every_effect_with_its_fields_and_the_presets() {
    let manifest = oomph_check::manifest();
    let effects = manifest["effects"].as_array().unwrap();
    assert!(
        effects
            .iter()
            .map(|it| it["type"].as_str().unwrap())
            .eq(EffectKind::ALL.iter().map(|it| it.0))
    );
    let flash = effects.iter().find(|it| it["type"] == "hit_flash").unwrap();
    let length = flash["fields"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == "duration_s")
        .unwrap();
    assert_eq!(
        (&length["default"], &length["unit"], &length["type"]),
        (&0.08.into(), &"s".into(), &"Value".into())
    );
    assert!(manifest["types"]["Value"].is_object());
    assert!(
        manifest["presets"]["particles"]
            .as_array()
            .unwrap()
            .contains(&"confetti".into())
    );
}

#[test]
fn the_document_has_a_row_for_each_signal_and_each_sequence_in_order() {
    let rules = Rules::parse(
        r#"{ "id": "end", "trigger": "end", "signature": "Last | light", "note": "It is over.", "effect": [
             { "type": "banner", "text": "Fin", "delay_s": 1 },
             { "type": "play", "rule": "bell", "delay_s": 0.5 },
             { "type": "camera_shake", "magnitude": 0.3, "duration_s": 0.2 }] }
           { "id": "bell", "trigger": "bell", "class": "pickup", "effect": { "type": "play_sound", "cue": "ding" } }"#,
    );
    let document = oomph_check::document(&rules.unwrap());
    for part in [
        "| Signal | Class | Time | Camera | Screen | Target | World | Sound | Pad | Game |",
        "| `end` |  |  | shake 0.3, 0.2 s | banner “Fin”, 2 s |  |  | `ding` |  | play `bell` |",
        "As `pickup`: a small reward",
        "| `level` | `#000000` | 0.6 s | 0.2 s | 0.4 s | 0.5 s |",
        "| `iris` | `#000000` | 0.7 s |",
        "### Last \\| light\n\nOn `end`. It is over.",
        "| 0 s | Camera | shake 0.3, 0.2 s |\n| 0.5 s | Effect | play `bell` |\n| 0.5 s | Sound | `ding` |\n| 1 s | Text |",
    ] {
        assert!(document.contains(part), "{part}\n{document}");
    }
}
