//! Every `oomph` command that the manual shows succeeds, and its recipes pass the design checks.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{oomph, with_file};

const RULES: &str = r#"{ "id": "hit", "trigger": "player_hit", "effect": [
    { "type": "hit_flash" }, { "type": "play_sound", "cue": "pain" } ] }"#;
const SCRIPT: &str = "signal jumped\nfunc hurt():\n\tOomph.fire(\"player_hit\", self)\n";

/// A small game, with each file that the examples name.
fn game(has_rules: bool) -> tempfile::TempDir {
    let folder = with_file("project.godot", "config_version=5\n");
    let files = [
        ("player.gd", SCRIPT),
        ("old.jsonc", RULES),
        ("design.md", "# Key moments\n- The bridge falls\n"),
        ("recorded.jsonl", r#"{"t": 42.1, "signal": "player_hit"}"#),
        (
            "world.jsonc",
            include_str!("../../../oomph-genre/designs/world.jsonc"),
        ),
    ];
    for (name, text) in files
        .into_iter()
        .chain(has_rules.then_some(("juice.jsonc", RULES)))
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn film(folder: &Path) {
    let grey = "-loglevel error -f lavfi -i color=gray:size=64x36:duration=1 gameplay.mp4";
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.current_dir(folder).args(grey.split(' '));
    assert!(ffmpeg.status().unwrap().success());
}

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")
}

fn blocks(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let inside = text.split("```").skip(1).step_by(2);
    inside.map(String::from).collect()
}

fn rule_files(page: &str) -> Vec<String> {
    let blocks = blocks(&docs().join(page));
    let found = blocks.iter().filter_map(|it| it.strip_prefix("jsonc\n"));
    found.map(String::from).collect()
}

#[test]
fn the_manuals_commands_succeed() {
    let files = fs::read_dir(docs()).unwrap().map(|it| it.unwrap().path());
    let pages = files.filter(|it| it.extension().is_some_and(|it| it == "md"));
    let mut ran = 0;
    for block in (pages.chain([docs().join("../README.md")])).flat_map(|it| blocks(&it)) {
        for line in block.lines() {
            let programs = ["oomph ", "$ oomph ", "cargo run --release -- "];
            let Some(call) = programs.iter().find_map(|it| line.strip_prefix(it)) else {
                continue;
            };
            let call = call.split(['#', '>']).next().unwrap();
            let folder = game(!call.starts_with("design"));
            if call.starts_with("flashes") {
                film(folder.path());
            }
            let (status, output) = oomph(folder.path(), call);
            assert_eq!(status, 0, "{line}\n{output}");
            // After a prompt comes what the command prints.
            if line.starts_with('$') {
                let shown = block.split_once(line).unwrap().1.trim();
                assert!(output.contains(shown), "{line}\n{output}");
            }
            ran += 1;
        }
    }
    assert!(ran > 15, "only {ran} commands were found");
}

/// Each recipe passes alone, and pasted at the end of a file, as the cookbook tells its reader to.
#[test]
fn the_recipes_draw_no_warning() {
    let recipes = rule_files("cookbook.md");
    assert!(recipes.len() > 20);
    let folder = game(false);
    for name in ["poof.png", "halo.tscn"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let starts = ["", r#"{ "extends": ["shooter", "ui"] }"#];
    let pasted = (recipes.iter()).flat_map(|it| starts.map(|start| format!("{start}\n{it}")));
    for text in pasted.chain(rule_files("../README.md")) {
        fs::write(folder.path().join("juice.jsonc"), &text).unwrap();
        let (status, output) = oomph(folder.path(), "check juice.jsonc --deny-warnings");
        assert_eq!(status, 0, "{text}\n{output}");
    }
}
