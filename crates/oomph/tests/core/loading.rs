//! Rule files: their forms, `extends`, folders, limits and errors.

use oomph::{LoadError, Player, Rules};

use crate::support::*;

fn emit(id: &str, name: &str) -> String {
    format!(r#"{{"id": "{id}", "trigger": "go", "effect": {{"type": "emit", "name": "{name}"}}}}"#)
}

fn names(rules: Rules) -> String {
    let mut player = Player::new(rules);
    player.fire("go");
    emitted(player.step(FRAME)).join(" ")
}

fn on_disk(files: &[(&str, &str)], root: &str) -> Result<Rules, LoadError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    Rules::load(folder.path().join(root).to_str().unwrap())
}

fn findings(loaded: Result<Rules, LoadError>) -> Vec<&'static str> {
    loaded
        .unwrap_err()
        .diagnostics
        .iter()
        .map(|it| it.name)
        .collect()
}

#[test]
fn every_form_of_a_file_means_the_same() {
    let (a, b) = (emit("a", "one"), emit("b", "two"));
    let file = format!("// Hello\r\n{{\"_note\": [1], \"rules\": [{a}, /* next */ {b},],}}");
    for text in [
        format!("[{a}, {b}]"),
        format!("{a}\n{b}"),
        format!("\u{feff}{file}"),
    ] {
        assert_eq!(names(Rules::parse(&text).unwrap()), "one two");
    }
    let utf16 = "\u{feff}".encode_utf16().chain(file.encode_utf16());
    assert_eq!(
        names(Rules::parse(utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap()),
        "one two"
    );
}

#[test]
fn a_rule_replaces_the_inherited_one_and_a_shared_parent_is_laid_down_once() {
    let base = format!(
        r#"{{"settings": {{"scale": 2, "shake_px": 10}}, "rules": [{}, {}]}}"#,
        emit("a", "base"),
        emit("b", "base")
    );
    let left = format!(
        r#"{{"extends": "../base.jsonc", "settings": {{"scale": 3}}, "rules": [{}]}}"#,
        emit("a", "left")
    );
    let top = r#"{"extends": ["sub/left.jsonc", "sub\\right.jsonc", "shooter"]}"#;
    let right = r#"{"extends": "./../base.jsonc"}"#;
    let files = [
        ("base.jsonc", &*base),
        ("sub/left.jsonc", &left),
        ("sub/right.jsonc", right),
        ("top.jsonc", top),
    ];
    let rules = on_disk(&files, "top.jsonc").unwrap();
    assert_eq!(
        (
            rules.rule_set().settings.scale.fixed(),
            rules.rule_set().settings.shake_px
        ),
        (3.0, 10.0)
    );
    assert!(rules.rule_set().rules.contains_key("juice_enemy_hit"));
    assert_eq!(names(rules), "left base");
}

#[test]
fn a_folder_loads_its_rule_files_in_name_order() {
    let (first, second) = (emit("a", "early") + &emit("b", "kept"), emit("a", "late"));
    let files = [
        ("j/2.json", &*second),
        ("j/1.jsonc", &first),
        ("j/notes.txt", "?"),
        ("j/.1.jsonc", "?"),
        ("j/juice.schema.json", "?"),
    ];
    assert_eq!(names(on_disk(&files, "j").unwrap()), "late kept");
    assert_eq!(
        findings(on_disk(&[("j/notes.txt", "")], "j")),
        ["unreadable-file"]
    );
}

#[test]
fn a_godot_path_starts_at_the_project_and_a_missing_asset_only_warns() {
    let spawn = rule("go", "", r#"{"type": "spawn", "scene": "res://gone.tscn"}"#);
    let files = [
        ("project.godot", ""),
        ("base.jsonc", &*spawn),
        ("feel/juice.jsonc", r#"{"extends": "res://base.jsonc"}"#),
    ];
    let rules = on_disk(&files, "feel/juice.jsonc").unwrap();
    assert_eq!(
        rules
            .warnings()
            .iter()
            .map(|it| it.name)
            .collect::<Vec<_>>(),
        ["missing-file"]
    );
}

#[test]
fn cycles_are_named() {
    let files = [
        ("a.jsonc", r#"{"extends": "b.jsonc"}"#),
        ("b.jsonc", r#"{"extends": "./a.jsonc"}"#),
    ];
    assert_eq!(findings(on_disk(&files, "a.jsonc")), ["extends-cycle"]);
    assert_eq!(
        findings(on_disk(&[("j/a.jsonc", r#"{"extends": "."}"#)], "j")),
        ["extends-cycle"]
    );
    let play = |id| format!(r#"{{"type": "play", "rule": "{id}"}}"#);
    let error = Rules::parse(rule("a", "", &play("b")) + &rule("b", "", &play("a"))).unwrap_err();
    assert!(error.to_string().contains("a → b → a"), "{error}");
}

#[test]
fn each_limit_holds_at_its_edge_and_is_named_past_it() {
    let many = |count: usize| {
        (0..count)
            .map(|id| rule(&id.to_string(), "", ""))
            .collect::<String>()
    };
    let nested = |depth: usize| {
        format!(
            r#"{{"_": {}{}}}"#,
            "[".repeat(depth - 1),
            "]".repeat(depth - 1)
        )
    };
    let large = |bytes: usize| " ".repeat(bytes);
    for (within, past, name) in [
        (many(20_000), many(20_001), "too-many-rules"),
        (nested(64), nested(65), "nesting-too-deep"),
        (large(8 << 20), large((8 << 20) + 1), "file-too-large"),
    ] {
        assert!(Rules::parse(within).is_ok());
        assert_eq!(findings(Rules::parse(past)), [name]);
    }
    assert_eq!(
        findings(Rules::parse("[".repeat(1 << 20))),
        ["nesting-too-deep"]
    );
}

#[test]
fn play_can_neither_go_too_deep_nor_multiply_without_end() {
    let chain = |length: usize, keys: &str| {
        let link = |at: usize| {
            rule(
                &format!("r{at}"),
                "",
                &format!(r#"{{"type": "play", "rule": "r{}", {keys}}}"#, at + 1),
            )
        };
        Rules::parse(
            (0..length).map(link).collect::<String>() + &rule(&format!("r{length}"), "", ""),
        )
    };
    assert!(chain(16, "").is_ok());
    assert!(
        findings(chain(2000, ""))
            .iter()
            .all(|name| *name == "play-too-deep")
    );
    assert_eq!(
        findings(chain(3, r#""repeat": 1000"#)),
        ["too-many-effects"]
    );
}

#[test]
fn a_tangle_of_missing_files_stops_early() {
    let names: Vec<_> = (0..5000).map(|at| format!("\"{at}\"")).collect();
    assert!(
        findings(Rules::parse(format!(
            r#"{{"extends": [{}]}}"#,
            names.join(",")
        )))
        .len()
            < 1010
    );
}

#[test]
fn all_errors_come_at_once_with_line_excerpt_and_fix() {
    let error = Rules::parse(
        r#"{"rules": [{"id": "a", "trigger": "a", "effect": [
            {"type": "camera_shak"},
            {"type": "hit_flash", "duraton_s": 1},
            {"type": "tint", "amount": 7},
            {"type": "particle_emit", "preset": "sparks"}]}]}"#,
    )
    .unwrap_err();
    let found: Vec<_> = error
        .diagnostics
        .iter()
        .map(|it| (it.place.line(), it.fix.as_str()))
        .collect();
    assert_eq!(
        found,
        [
            (2, "did you mean `camera_shake`?"),
            (3, "did you mean `duration_s`?"),
            (4, "use a number from 0 to 1"),
            (5, "did you mean `sparkles`?")
        ]
    );
    let shown = error.to_string();
    assert!(
        shown.contains("rules:3:") && shown.contains(r#"{"type": "hit_flash", "duraton_s": 1}"#),
        "{shown}"
    );
}

#[test]
fn each_mistake_has_its_own_finding() {
    let effects = [
        (r#"{"type": "tint", "color": "blurple"}"#, "bad-color"),
        (
            r#"{"type": "tint", "amount": "@signal.a * 2"}"#,
            "bad-binding",
        ),
        (
            r#"{"type": "tint", "amount": {"from": "@signal.a", "map": [[2, 0], [1, 1]]}}"#,
            "bad-curve",
        ),
        (
            r#"{"type": "tint", "amount": {"from": "@signal.a", "map": [[1, 0], [2, 9]]}}"#,
            "out-of-range",
        ),
        (r#"{"type": "tint", "amount": 1e999}"#, "out-of-range"),
        (
            r#"{"type": "tint", "amount": 1, "amount": 0}"#,
            "duplicate-key",
        ),
        (
            r#"{"type": "tint", "frames": 1, "duration_s": 1}"#,
            "conflicting-keys",
        ),
        (
            r#"{"type": "camera_shake", "trauma": 1, "magnitude": 1}"#,
            "conflicting-keys",
        ),
        (r#"{"type": "hit_pause", "clock": "game"}"#, "frozen-clock"),
        (
            r#"{"type": "property", "name": "a", "from": 0, "to": "red"}"#,
            "wrong-type",
        ),
        (r#"{"type": "play", "rule": "nothing"}"#, "unknown-rule"),
        (r#"{"type": "emit"}"#, "missing-key"),
        (r#"{"type": "tint" "amount": 1}"#, "syntax"),
    ];
    let in_area = |effect: &str| {
        format!(r#"{{"id": "area", "trigger": {{"type": "overlap"}}, "effect": {effect}}}"#)
    };
    let files = [
        (emit("a", "x").repeat(2), "duplicate-id"),
        (r#"{"version": 2}"#.into(), "newer-version"),
        (r#"{"extends": "shoter"}"#.into(), "unreadable-file"),
        (in_area(r#"{"type": "knockback"}"#), "overlap-changes-game"),
        (
            in_area(r#"{"type": "play", "rule": "a"}"#) + &emit("a", "x"),
            "overlap-changes-game",
        ),
    ];
    for (file, name) in effects
        .map(|(effect, name)| (rule("go", "", effect), name))
        .into_iter()
        .chain(files)
    {
        assert_eq!(findings(Rules::parse(&file)), [name], "{file}");
    }
}

#[test]
fn an_empty_file_warns_and_another_encoding_is_refused_where_it_would_show() {
    assert_eq!(Rules::parse("").unwrap().warnings()[0].name, "empty-file");
    let latin_1 = |text: String| Rules::parse(text.chars().map(|it| it as u8).collect::<Vec<_>>());
    assert_eq!(findings(latin_1(emit("a", "café"))), ["bad-encoding"]);
    assert!(latin_1(emit("a", "x") + "// café").is_ok());
}
