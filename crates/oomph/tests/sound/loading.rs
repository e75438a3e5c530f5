//! Mistakes in the `sounds` and `music` sections.

use super::*;

#[test]
fn what_is_missing_is_reported_by_line_and_the_rest_of_the_rule_plays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("juice.jsonc");
    std::fs::write(folder.path().join("here.wav"), "").unwrap();
    let text = r#"{"sounds": {"coin": ["here.wav",
        "gone.wav"], "pick": {"by": "@signal.kind", "cases": {
        "a": "dnig"}}}, "rules": [{"id": "hit", "trigger": "hit", "effect": [
        {"type": "play_sound", "cue": "hit_lihgt"},
        {"type": "music_state", "state": "of"},
        {"type": "play_sound", "cue": "ding"}]}]}"#;
    std::fs::write(&path, text).unwrap();
    let rules = Rules::load(path.to_str().unwrap()).unwrap();
    let mut found: Vec<_> = rules
        .warnings()
        .iter()
        .map(|it| (it.place.line(), it.name))
        .collect();
    found.sort();
    assert_eq!(
        found,
        [
            (2, "missing-file"),
            (3, "unknown-cue"),
            (4, "unknown-cue"),
            (5, "unknown-music")
        ]
    );
    assert!(
        rules
            .warnings()
            .iter()
            .any(|it| it.fix == "did you mean `hit_light`?")
    );
    assert_eq!(hear(&mut Player::new(rules), "hit").cue, "ding");
}

#[test]
fn each_mistake_has_an_error_of_its_own() {
    let cue = |cue: &str| format!(r#"{{"sounds": {{"a": {cue}}}}}"#);
    let tone = |tone: &str| cue(&format!(r#"{{"body": {{"synth": {tone}}}}}"#));
    let track = |stem: &str, rest: &str| {
        format!(r#"{{"music": {{"a": {{"stems": {{"pad": {stem}}}, {rest}}}}}}}"#)
    };
    let chords = "C3+E3+G3+C4+E4+G4 ".repeat(1000);
    for (text, name) in [
        (cue("{}"), "empty-cue"),
        (cue("7"), "wrong-type"),
        (cue(r#"{"body": {"gain_db": 1}}"#), "bad-layer"),
        (
            cue(r#"{"body": {"file": "a.wav", "synth": {}}}"#),
            "bad-layer",
        ),
        (
            cue(r#"{"body": "a.wav", "by": "@signal.surface"}"#),
            "bad-choice",
        ),
        (tone(r#"{"notes": "C4 H4"}"#), "bad-notes"),
        (tone(r#"{"notes": "é4"}"#), "bad-notes"),
        (tone(r#"{"notes": " | "}"#), "bad-notes"),
        (tone(r#"{"hz": [0, 440]}"#), "out-of-range"),
        (tone(&format!("[{}]", "{},".repeat(9))), "out-of-range"),
        (tone(r#"{"delay_s": 10, "hold_s": 10}"#), "recipe-too-long"),
        (
            tone(&format!(
                r#"{{"notes": "{chords}", "step_s": 0.005, "decay_s": 9}}"#
            )),
            "recipe-too-long",
        ),
        (
            track(
                &format!(r#"{{"synth": {{"notes": "{}"}}}}"#, ". ".repeat(1000)),
                r#""bars": 9, "states": {"x": []}"#,
            ),
            "recipe-too-long",
        ),
        (track(r#""a.ogg""#, r#""states": {}"#), "bad-track"),
        (track(r#""a.ogg""#, r#""states": {"off": []}"#), "bad-track"),
        (
            track(r#"["a.ogg", "b.ogg"]"#, r#""states": {"x": []}"#),
            "bad-track",
        ),
        (
            track(r#""a.ogg""#, r#""states": {"x": ["pda"]}"#),
            "unknown-name",
        ),
        (
            track(r#"{"synth": {}}"#, r#""bars": 100, "states": {"x": []}"#),
            "recipe-too-long",
        ),
    ] {
        let errors = Rules::parse(&text).expect_err(&text).diagnostics;
        assert_eq!(errors[0].name, name, "{text:.200}");
    }
}

#[test]
fn only_the_built_in_cues_that_rules_can_reach_are_prepared() {
    let clips = |cue| {
        let rules = rule_file(
            "",
            &[("a", &format!(r#"{{"type": "play_sound", "cue": "{cue}"}}"#))],
        );
        Rules::parse(rules).unwrap().bank().clips().count()
            - Rules::default().bank().clips().count()
    };
    assert_eq!((clips("step_wood"), clips("step")), (6, 32));
}

#[test]
fn a_path_in_place_of_a_cue_is_told_where_it_goes() {
    let text = r#"{"id": "a", "trigger": "a", "effect": {"type": "play_sound", "cue": "hit.wav"}}"#;
    let rules = oomph::Rules::parse(text).unwrap();
    assert!(
        rules.warnings()[0]
            .fix
            .contains(r#""sounds": { "mine": "hit.wav" }"#)
    );
}
