//! Paths as each system's users type them: on Windows, with drives and backslashes.

use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path};

use crate::{oomph_with, silence};

const RULES: &str = r#"{ "extends": "..\\shared\\base.jsonc",
  "sounds": { "roar": "..\\sfx\\roar.wav", "purr": "res://sfx/roar.wav" },
  "rules": { "id": "b", "trigger": "a", "effect": { "type": "play_sound", "cue": "roar" } } }"#;
const BASE: &str = r#"{ "id": "a", "trigger": "a", "effect": { "type": "hit_flash" } }"#;
const GAME: &str = "Zoë's games/My Game";

fn native(path: &str) -> String {
    path.replace('/', MAIN_SEPARATOR_STR)
}

fn write_game(root: &Path) {
    let files: [(&str, &[u8]); 6] = [
        ("project.godot", b"config_version=5\r\n"),
        ("feel/juice.jsonc", RULES.as_bytes()),
        ("feel/play.jsonl", br#"{"t": 0, "signal": "a"}"#),
        ("shared/base.jsonc", BASE.as_bytes()),
        ("sfx/roar.wav", &silence(1)),
        (
            "actors/hero.gd",
            b"func hurt():\r\n\tOomph.fire(\"a\")\r\n\tOomph.fire(\"unknown\")\r\n",
        ),
    ];
    for (name, bytes) in files {
        let path = root.join(GAME).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

#[test]
fn every_way_to_name_a_game_gives_the_same_result() {
    let root = tempfile::tempdir().unwrap();
    write_game(root.path());
    let whole = root.path().join(native(GAME));
    let names = [
        whole.display().to_string(),
        // On Windows this begins with `\\?\`.
        whole.canonicalize().unwrap().display().to_string(),
        native(GAME),
        native(&format!("./{GAME}/../My Game/")),
    ];
    for (nth, game) in names.iter().enumerate() {
        let inside = |path: &str| Path::new(game).join(native(path)).display().to_string();
        let run = |arguments: &[&str]| {
            let (status, text) = oomph_with(root.path(), arguments);
            assert_eq!(status, 0, "{arguments:?}\n{text}");
            text
        };
        let (rules, out) = (
            inside("feel/juice.jsonc"),
            inside(&format!("out {nth}/here")),
        );
        let found = run(&["check", &rules, "--project", game, "--format", "json"]);
        assert!(
            found.contains("`unknown`") && found.contains("hero.gd"),
            "{found}"
        );
        assert!(
            !found.contains("missing-file") && !found.contains("unreadable"),
            "{found}"
        );
        let trace = run(&["trace", &rules, "--events", &inside("feel/play.jsonl")]);
        assert!(trace.contains("\"cue\":\"roar\""), "{trace}");
        run(&[
            "design",
            "--genre",
            "rpg",
            "--signals",
            "hit",
            "--out",
            &out,
        ]);
        run(&["preview", &rules, "--out", &out]);
        for written in ["juice.jsonc", "index.html", "a.wav"] {
            assert!(
                root.path().join(&out).join(written).is_file(),
                "{out} {written}"
            );
        }
    }
}
