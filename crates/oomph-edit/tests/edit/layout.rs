//! Each change leaves the rest of the file as it was.

use oomph_edit::Subject;
use serde_json::Value;

use crate::{Desk, HIT, rule};

#[test]
fn a_number_changes_alone() {
    let mut desk = Desk::new(HIT);
    desk.set(&rule("hit"), "effect/0/frames", 6.0);
    desk.set(&rule("hit"), "effect/1/trauma", 0.1 + 0.35);
    assert_eq!(
        desk.saved(),
        HIT.replace(": 4 ", ": 6 ").replace("0.30", "0.45")
    );
}

#[test]
fn a_new_key_follows_the_layout_around_it_and_goes_without_trace() {
    let mut desk = Desk::new(HIT);
    desk.set(&rule("hit"), "effect/1/duration_s", 0.2);
    desk.set(&rule("hit"), "cooldown_s", 1);
    let wanted = HIT
        .replace(r#""soft" }"#, r#""soft", "duration_s": 0.2 }"#)
        .replace("      ]\n", "      ],\n      \"cooldown_s\": 1\n");
    assert_eq!(desk.saved(), wanted);
    desk.set(&rule("hit"), "effect/1/duration_s", Value::Null);
    desk.set(&rule("hit"), "cooldown_s", Value::Null);
    assert_eq!(desk.saved(), HIT);
}

#[test]
fn effects_come_and_go_and_comments_stay() {
    let mut desk = Desk::new(HIT);
    desk.draft
        .add_effect(
            &desk.disk,
            &rule("hit"),
            serde_json::json!({ "type": "blink" }),
        )
        .unwrap();
    let added = HIT.replace(
        "} // last\n",
        "}, // last\n        { \"type\": \"blink\" }\n",
    );
    assert_eq!(desk.saved(), added);
    desk.set(&rule("hit"), "effect/0", Value::Null);
    assert_eq!(
        desk.saved(),
        added.replace(r#"{ "type": "hit_pause", "frames": 4 }, "#, "")
    );
}

#[test]
fn an_override_takes_the_files_indentation_line_ends_and_trailing_commas() {
    let mut desk = Desk::new("{\r\n\t\"extends\": \"impact\",\r\n}\r\n");
    desk.set(&rule("impact_damaged"), "effect/0/duration_s", 0.5);
    desk.set(&Subject::new("cameras", "default"), "window/1", 8);
    let text = desk.saved();
    let start = "{\r\n\t\"extends\": \"impact\",\r\n\t\"rules\": [\r\n\t\t{\r\n\t\t\t\"id\": \"impact_damaged\",";
    assert!(text.starts_with(start), "{text}");
    assert!(
        text.contains("\r\n\t\t\t\t{ \"type\": \"hit_flash\", \"duration_s\": 0.5 },\r\n"),
        "{text}"
    );
    let end = "\t\"cameras\": {\r\n\t\t\"default\": { \"window\": [32, 8] }\r\n\t},\r\n}\r\n";
    assert!(text.ends_with(end), "{text}");
    assert!(!text.replace("\r\n", "").contains('\n'));
}

#[test]
fn every_form_of_file_takes_rules_tunings_and_settings() {
    let one = r#"{ "id": "a", "trigger": "a", "effect": { "type": "blink" } }"#;
    let forms = [
        "{}".into(),
        "{ /* none */ }".into(),
        "[] // none".into(),
        format!("{one} // no line end"),
        format!("[{one},]"),
        format!("{one}\n{}", one.replace("\"a\"", "\"b\"")),
        format!(r#"{{ "rules": {one}, "settings": null, "movement": {{}} }}"#),
    ];
    for form in forms {
        let mut desk = Desk::new(&form);
        let new = desk.draft.add_rule(&desk.disk, "say \"hi\"").unwrap();
        desk.draft
            .add_effect(&desk.disk, &new, serde_json::json!({ "type": "rumble" }))
            .unwrap();
        desk.set(&Subject::new("movement", "tight"), "coyote_s", 0.2);
        desk.set(&Subject::new("settings", ""), "duck_weights/Music", 0.25);
        desk.set(&Subject::new("settings", ""), "shake_px", 7);
        if form.contains(one) {
            desk.draft
                .add_effect(
                    &desk.disk,
                    &rule("a"),
                    serde_json::json!({ "type": "vibrate" }),
                )
                .unwrap();
            assert_eq!(desk.draft.edited().rule_set().rules["a"].effect.len(), 2);
            desk.draft.remove(&desk.disk, &rule("a")).unwrap();
        }
        let rules = oomph::Rules::parse(desk.saved()).unwrap();
        assert_eq!(rules.rule_set().rules[&*new.name].effect.len(), 2, "{form}");
        assert!(!rules.rule_set().rules.contains_key("a"));
        let tight = rules.movement("tight").unwrap();
        assert_eq!((tight.coyote_s, tight.jump_height), (0.2, 88.0));
        let settings = &rules.rule_set().settings;
        assert_eq!(
            (settings.shake_px, settings.duck_weights["Music"]),
            (7.0, 0.25)
        );
    }
}

#[test]
fn an_extended_file_is_overridden_and_its_paths_still_lead_home() {
    let base =
        br#"{ "id": "a", "trigger": "a", "effect": { "type": "spawn", "scene": "dust.tscn" } }"#;
    let files: [(_, &[u8]); _] = [
        ("fx/base.jsonc", base),
        ("fx/dust.tscn", b""),
        ("juice.jsonc", br#"{ "extends": "fx/base.jsonc" }"#),
    ];
    let mut desk = Desk::with(&files, "res://juice.jsonc");
    desk.set(&rule("a"), "chance", 0.5);
    assert!(
        desk.saved()
            .contains(r#""scene": "res://fx/dust.tscn" }, "chance": 0.5 }"#)
    );
    assert_eq!(
        std::fs::read(desk.folder.path().join("fx/base.jsonc")).unwrap(),
        base
    );
    desk.draft.remove(&desk.disk, &rule("a")).unwrap();
    assert!(desk.draft.inherits(&rule("a")));
    desk.draft.remove(&desk.disk, &rule("a")).unwrap();
    assert!(desk.draft.edited().rule_set().rules["a"].effect.is_empty());
}

#[test]
fn a_folders_rule_is_changed_in_its_own_file() {
    let files: [(_, &[u8]); _] = [("fx/a.jsonc", HIT.as_bytes()), ("fx/b.jsonc", b"{}")];
    let mut desk = Desk::with(&files, "res://fx/");
    desk.set(&rule("hit"), "effect/0/frames", 2);
    assert_eq!(
        desk.draft.unsaved().collect::<Vec<_>>(),
        ["res://fx/a.jsonc"]
    );
}

#[test]
fn no_run_of_changes_breaks_a_file_or_loses_a_comment() {
    let cramped = HIT
        .replace("{ \"type", "/*a*/{/*b*/\"type")
        .replace("4 },", "4/*c*/,}/*d*/,");
    for (seed, text) in [HIT, &cramped].into_iter().cycle().take(8).enumerate() {
        let (mut desk, mut rng) = (Desk::new(text), fastrand::Rng::with_seed(seed as u64));
        for _ in 0..12 {
            let mut rows = desk.draft.form(&rule("hit")).unwrap().rows;
            rows.retain(|row| row.value.is_number() && row.default.is_some());
            let row = &rows[rng.usize(..rows.len())];
            match rng.u8(..5) {
                0 => desk
                    .draft
                    .add_effect(
                        &desk.disk,
                        &rule("hit"),
                        serde_json::json!({ "type": "punch" }),
                    )
                    .unwrap(),
                1 | 2 => desk.set(&rule("hit"), &row.path, Value::Null),
                _ => desk.set(&rule("hit"), &row.path, row.range().1),
            }
        }
        let saved = desk.saved();
        for mark in ["//", "/*", "_note"] {
            assert_eq!(
                saved.matches(mark).count(),
                text.matches(mark).count(),
                "{saved}"
            );
        }
    }
}
