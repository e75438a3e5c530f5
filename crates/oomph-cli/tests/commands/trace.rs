//! `oomph trace`.

use serde_json::Value;

use crate::{oomph, with_file};

const HIT: &str = r#"{"t": 0.5, "signal": "damaged", "target": 7, "payload": {"damage": 8}}"#;

fn trace(flags: &str) -> Vec<Value> {
    let folder = with_file("hit.jsonl", HIT);
    let call = format!("trace impact --events hit.jsonl {flags}");
    let (status, text) = oomph(folder.path(), &call);
    assert_eq!(status, 0);
    let parsed = text.lines().map(serde_json::from_str);
    parsed.collect::<Result<_, _>>().unwrap()
}

#[test]
fn a_trace_has_a_line_for_each_frame_until_all_is_at_rest() {
    let lines = trace("");
    let frozen = lines.iter().filter(|line| line["time_scale"] == 0.0);
    assert_eq!(frozen.count(), 4);
    let (hit, last) = (&lines[30], lines.last().unwrap());
    assert!(hit["t"] == 0.5 && hit["camera"]["trauma"] == 0.35);
    assert!(last["duck_db"]["Music"].is_null() && lines.len() < 120);
    assert_eq!(trace("--fps 10 --seconds 3").len(), 31);
}

#[test]
fn the_seed_alone_decides_the_noise() {
    let offset = |flags| trace(flags)[30]["camera"]["offset"].clone();
    assert_eq!(offset("--seed 1"), offset("--seed 1"));
    assert_ne!(offset("--seed 1"), offset("--seed 2"));
}

#[test]
fn a_file_that_does_not_load_is_told_from_a_wrong_call() {
    let folder = with_file("hit.jsonl", HIT);
    std::fs::write(folder.path().join("bad.jsonl"), "{\"t\": 0}").unwrap();
    for (call, status) in [
        ("trace impact --events bad.jsonl", 1),
        ("trace impact --events absent.jsonl", 1),
        ("trace absent.jsonc --events hit.jsonl", 1),
        ("trace impact", 2),
        ("trace impact --events hit.jsonl --fps 0", 2),
        ("trace impact --events hit.jsonl --seconds NaN", 2),
    ] {
        assert_eq!(
            oomph(folder.path(), call),
            (status, String::new()),
            "{call}"
        );
    }
}
