//! `oomph check`, `design`, `doc`, `schema`, `manifest` and `completions`, as a user calls them.

mod footage;
mod manual;
mod own_effects;
mod paths;
mod preview;
mod sizes;
mod trace;
mod watch;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

const QUAKE: &str = "{ \"id\": \"a\", \"trigger\": \"a\",\n\"effect\": { \"type\": \"camera_shake\", \"duration_s\": 2 } }";

/// The exit status and the standard output.
fn oomph(folder: &Path, call: &str) -> (i32, String) {
    oomph_with(folder, &call.split_whitespace().collect::<Vec<_>>())
}

fn oomph_with(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oomph"));
    let output = command
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

/// All that a call prints as it fails.
fn complaint(folder: &Path, call: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oomph"));
    command.current_dir(folder).args(call.split_whitespace());
    let output = command.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(1), "{call}: {said}");
    said
}

fn with_file(name: &str, bytes: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

fn json(folder: &Path, call: &str) -> Value {
    serde_json::from_str(&oomph(folder, call).1).unwrap()
}

#[test]
fn the_exit_status_tells_a_finding_from_a_wrong_call() {
    let folder = with_file("quake.jsonc", QUAKE);
    fs::write(folder.path().join("bad.jsonc"), "{ \"rules\": [").unwrap();
    for (call, status) in [
        (
            "check arcade impact platformer puzzle racing rpg shooter --deny-warnings",
            0,
        ),
        ("check quake.jsonc", 0),
        ("check quake.jsonc --deny-warnings", 1),
        ("check shooter bad.jsonc", 1),
        ("check absent.jsonc", 1),
        ("doc bad.jsonc", 1),
        ("design --genre rpg --signals hit --gdd absent.md", 1),
        ("check", 2),
        ("check shooter --format xml", 2),
        ("check shooter --project absent", 2),
        ("design --genre rpg", 2),
        ("design --genre rpg --signals ,", 2),
        ("design --genre golf --signals hit", 2),
        ("design --genre rpg --signals hit --project .", 2),
    ] {
        assert_eq!(oomph(folder.path(), call).0, status, "{call}");
    }
    assert!(!folder.path().join("juice.jsonc").exists());
}

#[test]
fn json_is_one_array_for_all_files_with_load_errors_in_it() {
    let folder = with_file("quake.jsonc", QUAKE);
    fs::write(folder.path().join("bad.jsonc"), "{\n\n\"rulez\": [] }").unwrap();
    let found = json(folder.path(), "check quake.jsonc bad.jsonc --format json");
    let found = found.as_array().unwrap().iter().map(|it| {
        assert!(it["message"].is_string());
        format!(
            "{} {} {} {}",
            it["severity"], it["name"], it["file"], it["line"]
        )
        .replace('"', "")
    });
    let found: Vec<_> = found.collect();
    assert_eq!(
        found[2..],
        [
            "warning long-shake quake.jsonc 2",
            "error unknown-key bad.jsonc 3"
        ]
    );
    assert_eq!(
        oomph(folder.path(), "check shooter --format json").1,
        "[]\n"
    );
}

#[test]
fn text_has_the_excerpt_and_the_fix_and_ends_with_the_tiers() {
    let folder = with_file("quake.jsonc", QUAKE);
    let (_, text) = oomph(folder.path(), "check quake.jsonc");
    for part in [
        "warning[long-shake]",
        "quake.jsonc:2:",
        "\"duration_s\": 2",
        "help: give it 0.2",
        "2 warnings, 1 note",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
    assert!(text.lines().last().unwrap().starts_with("  Tier 3 lacks"));
}

fn silence(seconds: u32) -> Vec<u8> {
    let size = 8000 * seconds;
    let format = [16, 0x1_0001, 8000, 8000, 0x8_0001]
        .map(u32::to_le_bytes)
        .concat();
    let parts: [&[u8]; 7] = [
        b"RIFF",
        &(size + 36).to_le_bytes(),
        b"WAVEfmt ",
        &format,
        b"data",
        &size.to_le_bytes(),
        &vec![128; size as usize],
    ];
    parts.concat()
}

#[test]
fn sound_files_are_measured_and_found_through_the_project() {
    let rules = r#"{ "sounds": { "roar": "res://roar.wav", "mix": "res://mix.tres" }, "rules": { "id": "a", "trigger": "a",
        "class": "boss_entrance", "effect": { "type": "play_sound", "cue": "roar" } } }"#;
    let (folder, project) = (
        with_file("juice.jsonc", rules),
        with_file("project.godot", ""),
    );
    fs::write(project.path().join("mix.tres"), "").unwrap();
    let call = format!(
        "check {} --project . --format json",
        folder.path().join("juice.jsonc").display()
    );
    let of_sound = || {
        let found = oomph(project.path(), &call).1;
        let names = ["missing-file", "unreadable-sound", "stinger-length"].into_iter();
        names
            .filter(|name| found.contains(name))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(of_sound(), "missing-file");
    for (bytes, found) in [
        (b"text".to_vec(), "unreadable-sound"),
        (silence(3), "stinger-length"),
        (silence(2), ""),
    ] {
        fs::write(project.path().join("roar.wav"), bytes).unwrap();
        assert_eq!(of_sound(), found);
    }
}

#[test]
fn a_design_file_is_checked_as_one() {
    let designs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../oomph-genre/designs");
    let (status, text) = oomph(&designs, "check world.jsonc");
    assert!(status == 0 && text.contains("It can be finished"), "{text}");
}

#[test]
fn design_needs_no_genre_and_says_where_each_line_goes() {
    let script = "extends CharacterBody2D\nfunc jump():\n\tvelocity.y = -300\n";
    let folder = with_file("player.gd", script);
    let (status, report) = oomph(folder.path(), "design --project .");
    assert!(
        status == 0 && report.contains("Genre: platformer"),
        "{report}"
    );
    assert!(report.contains("Oomph.fire(\"jump\", self)  # above player.gd:3"));
    let rules = fs::read_to_string(folder.path().join("juice.jsonc")).unwrap();
    assert!(rules.contains("at res://player.gd:3"), "{rules}");
    let (_, report) = oomph(folder.path(), "design --signals lap,drift --force");
    assert!(report.contains("Genre: racing"), "{report}");
}

#[test]
fn design_writes_files_that_pass_and_overwrites_nothing_unasked() {
    let folder = with_file("juice-design.md", "mine");
    let (here, call) = (
        folder.path(),
        "design --genre Shooter --signals enemy_hit,playerDied,tick,zork",
    );
    let document = || fs::read_to_string(here.join("juice-design.md")).unwrap();
    assert_eq!(oomph(here, call).0, 1);
    assert!(document() == "mine" && !here.join("juice.jsonc").exists());

    let (status, report) = oomph(here, &format!("{call} --force"));
    assert_eq!(status, 0);
    assert!(
        report.starts_with("Juiced 2 of 4 signals, in 2 rules. Profile: high juice."),
        "{report}"
    );
    assert!(report.contains("Oomph.fire(\"playerDied\", self)") && report.contains("zork"));
    assert_eq!(oomph(here, "check juice.jsonc --deny-warnings").0, 0);
    assert!(document().starts_with(&oomph(here, "doc juice.jsonc").1));

    assert_eq!(oomph(here, &format!("{call} --out new/feel")).0, 0);
    assert!(here.join("new/feel/juice.jsonc").exists());
}

#[test]
fn the_schemas_the_manifest_and_the_completions_print() {
    let here = Path::new(".");
    assert!(json(here, "schema")["definitions"]["Effect"].is_object());
    assert!(json(here, "schema --design")["definitions"]["Effect"].is_null());
    assert_eq!(json(here, "manifest")["effects"][0]["type"], "hit_pause");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            oomph(here, &format!("completions {shell}"))
                .1
                .contains("deny-warnings")
        );
    }
}

#[test]
fn only_a_folder_that_the_preview_makes_is_hidden_from_godot() {
    let folder = with_file("juice.jsonc", QUAKE);
    for (out, is_hidden) in [("new", true), (".", false)] {
        assert_eq!(oomph(folder.path(), &format!("preview --out {out}")).0, 0);
        assert_eq!(
            folder.path().join(out).join(".gdignore").exists(),
            is_hidden
        );
    }
}
