//! Every `oomph` command that the manual shows succeeds.

use std::fs;
use std::path::Path;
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

#[test]
fn the_manuals_commands_succeed() {
    for page in ["cli", "checks", "preview", "genre", "controls"] {
        let path = format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let text = fs::read_to_string(path).unwrap();
        let blocks: Vec<_> = text.split("```").skip(1).step_by(2).collect();
        let mut ran = 0;
        for block in blocks {
            for line in block.lines() {
                let Some(call) = line.trim_start_matches("$ ").strip_prefix("oomph ") else {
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
        assert!(ran > 0, "{page} shows no command");
    }
}
