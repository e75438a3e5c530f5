//! The page, driven in headless Chromium.

use std::fs;
use std::process::Command;

use oomph::Rules;
use serde_json::{Value, json};

use super::{preview, rules};
use crate::{Folder, Named, Preview};

const DRIVER: &str = include_str!("driver.js");
const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

/// Opens the page with no other file beside it, and returns what the driver saw.
fn drive(preview: &Preview) -> Value {
    let [out, alone] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let summary = preview.write(&Folder::new(out.path(), false)).unwrap();
    let (page, path) = (
        fs::read_to_string(summary.page).unwrap(),
        alone.path().join("page.html"),
    );
    fs::write(
        &path,
        page.replace("</head>", &format!("<script>{DRIVER}</script></head>")),
    )
    .unwrap();
    let run = |browser| {
        let mut command = Command::new(browser);
        command.args([
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
        ]);
        command.args([
            "--virtual-time-budget=20000",
            "--timeout=120000",
            "--dump-dom",
        ]);
        command.arg(format!(
            "--user-data-dir={}",
            alone.path().join("profile").display()
        ));
        command.arg(&path).output().ok()
    };
    let output = BROWSERS
        .into_iter()
        .find_map(run)
        .expect("these tests need Chromium");
    let dom = String::from_utf8_lossy(&output.stdout);
    let seen = dom
        .split_once("<pre id=\"seen\">")
        .and_then(|(_, rest)| rest.split_once("</pre>"));
    let seen = seen.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    let seen: Value = serde_json::from_str(seen.0).unwrap();
    assert_eq!(seen["errors"], json!([]));
    seen
}

#[test]
fn the_page_plays_steps_and_keeps_text_as_text() {
    let awkward = "</script><img src=x onerror=alert(1)> & /*DATA*/";
    let rules = json!([
        {"id": "a", "trigger": "hit", "note": awkward, "effect": [
            {"type": "hit_flash", "frames": 3}, {"type": "play_sound", "cue": "hit_light"}]},
        {"id": "b", "trigger": awkward, "effect": {"type": "emit", "name": awkward}},
    ]);
    let seen = drive(&preview(Rules::parse(rules.to_string()).unwrap()));
    assert_eq!(seen["labels"], json!(["Juice off", "Juice on"]));
    assert_eq!(seen["playsByItself"], true);
    assert_eq!(
        seen["isWhite"],
        json!({"before": [false, false], "hit": [false, true], "after": [false, false]})
    );
    assert_eq!(seen["clock"], "frame +1 · +17 ms");
    assert_eq!(
        seen["lanes"],
        json!([
            "time", "camera", "screen", "target", "world", "sound", "pad", "game"
        ])
    );
    assert_eq!(
        seen["running"],
        json!(["hit_flash", "play_sound: hit_light"])
    );
    assert_eq!(seen["soundStartsOnFrame"], 24);
    assert_eq!(seen["remarks"], json!([awkward]));
    assert_eq!(seen["signals"], json!(["hit", awkward]));
    assert_eq!(seen["lastClipsBars"], json!([format!("emit: {awkward}")]));
    assert_eq!(seen["images"], 0);
}

#[test]
fn a_comparison_shows_both_rules_and_a_strobe_waits_to_be_played() {
    let strobe = r#"{"type": "flash_overlay", "alpha": 0.8, "frames": 2, "delay_s": 0.2, "repeat": 5, "interval_s": 0.1}"#;
    let mut preview = preview(rules("hit", strobe));
    preview.flash_limiter = false;
    preview.against = Some(Named {
        name: "old.jsonc".into(),
        rules: rules("hit", r#"{"type": "hit_flash", "frames": 3}"#),
    });
    let seen = drive(&preview);
    assert_eq!(
        seen["labels"],
        json!(["Before: old.jsonc", "After: juice.jsonc"])
    );
    assert_eq!(seen["isWhite"]["hit"], json!([true, false]));
    assert_eq!(seen["playsByItself"], false);
}
