use std::fs;

use oomph_genre::{Severity, is_design, schema};

use super::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn examples() -> Vec<Source> {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        Source::new(path.to_string_lossy(), fs::read(&path).unwrap())
    };
    fs::read_dir(format!("{ROOT}/designs"))
        .unwrap()
        .map(read)
        .collect()
}

#[test]
fn every_example_passes_and_draws() {
    for source in examples() {
        assert!(is_design(&source));
        let design = Design::load(source.clone()).unwrap();
        let findings = design.check().findings;
        assert!(
            findings.iter().all(|it| it.severity == Severity::Note),
            "{findings:#?}"
        );
        let svg = design.draw();
        assert!(
            svg.len() > 2000 && !svg.contains("NaN") && !svg.contains("inf\""),
            "{source:?}"
        );
    }
}

#[test]
fn a_rule_file_is_no_design_and_a_broken_design_is_one() {
    let cases = [
        (r#"{ "kind": "wrold" }"#, true),
        (r#"{ "kind" : "world" "rooms": {} }"#, true),
        (r#"{ "rules": [{ "when": { "kind": "world" } }] }"#, false),
        (r#"{ "rules": [{ "when": { "kind": "metal" } ] }"#, false),
        ("", false),
    ];
    for (text, expected) in cases {
        assert_eq!(is_design(&Source::new("file", text)), expected, "{text}");
    }
}

#[test]
fn a_wrong_name_gets_its_line_and_the_nearest_right_one() {
    let text =
        include_str!("../../designs/world.jsonc").replace("\"to\": \"loft\"", "\"to\": \"lfot\"");
    let errors = Design::load(Source::new("world.jsonc", &text)).unwrap_err();
    let line = text.lines().position(|line| line.contains("lfot")).unwrap() + 1;
    let found = Vec::from_iter(
        errors
            .iter()
            .map(|it| (it.place.line(), &*it.message, &*it.fix)),
    );
    assert_eq!(
        found,
        [(line, "unknown room `lfot`", "did you mean `loft`?")]
    );
}

#[test]
fn a_users_text_stays_text() {
    let name = "<script>&\u{1b}[2J";
    let story = json!({ "kind": "story", "start": name, "scenes": { name: {} } });
    let world = json!({ "kind": "world", "start": name, "goal": name, "rooms": { name: {} } });
    for design in [story, world] {
        let design = Design::load(Source::new(name, design.to_string())).unwrap();
        let svg = design.draw();
        assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"));
        assert!(!(svg + &design.check().summary).contains('\u{1b}'));
    }
}

#[test]
fn the_schema_covers_every_kind_and_a_file_may_name_it() {
    let kinds = json!(["bullets", "layout", "world", "sequence", "roster", "story"]);
    assert_eq!(schema()["allOf"][0]["properties"]["kind"]["enum"], kinds);
    let design = json!({ "$schema": "design.schema.json", "kind": "layout", "generator": { "type": "caves" } });
    assert_eq!(load(&design).kind(), "layout");
}

/// Replaces single words and numbers of the examples with others that people might write.
#[test]
fn no_slip_in_an_example_panics() {
    const SLIPS: [&str; 8] = ["0", "1", "-1", "1e999", "null", "[]", "{}", "\"\""];
    let mut random = fastrand::Rng::with_seed(1);
    let mut loaded = 0;
    for source in examples() {
        let text = source.text();
        let values = text.split([' ', ',', '[', ']', '\n']).filter(|it| {
            it.parse::<f64>().is_ok() || (it.len() > 1 && it.starts_with('"') && it.ends_with('"'))
        });
        let values: Vec<&str> = values.collect();
        let slow = text.contains("\"bullets\"");
        for _ in 0..if slow { 6 } else { 150 } {
            let value = values[random.usize(..values.len())];
            let at = value.as_ptr() as usize - text.as_ptr() as usize;
            let slip = match random.bool() {
                true => SLIPS[random.usize(..SLIPS.len())],
                false => values[random.usize(..values.len())],
            };
            let slipped = format!("{}{slip}{}", &text[..at], &text[at + value.len()..]);
            match Design::load(Source::new("slip", &slipped)) {
                Ok(design) => {
                    assert!(!design.draw().contains("NaN"), "{slipped}");
                    loaded += 1;
                }
                Err(errors) => assert!(!errors.is_empty(), "{slipped}"),
            }
        }
    }
    assert!(loaded > 100, "{loaded}");
}

#[test]
fn every_design_in_the_manual_passes() {
    let manual = fs::read_to_string(format!("{ROOT}/../../docs/genre.md")).unwrap();
    let mut kinds = Vec::new();
    for block in manual.split("```jsonc").skip(1) {
        let text = block.split("```").next().unwrap();
        let design = Design::load(Source::new("genre.md", text)).unwrap();
        let report = design.check();
        assert!(
            report
                .findings
                .iter()
                .all(|it| it.severity == Severity::Note),
            "{report:#?}"
        );
        let first = report.summary.lines().next().unwrap();
        let shown = report.summary.lines().all(|line| manual.contains(line));
        assert!(shown || !manual.contains(first), "{}", report.summary);
        kinds.push(design.kind());
    }
    kinds.dedup();
    assert_eq!(
        json!(kinds),
        schema()["allOf"][0]["properties"]["kind"]["enum"]
    );
}

/// Definitions are named after their types, so two types of one name would hide each other's keys.
#[test]
fn the_schema_keeps_the_keys_of_each_kind_apart() {
    let definitions = &schema()["definitions"];
    for (name, key) in [("Choice", "to"), ("Unit", "beats"), ("Room", "gives")] {
        assert!(definitions[name]["properties"][key].is_object(), "{name}");
    }
}
