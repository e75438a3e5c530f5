//! The release's calls of the command end as they did, and print what programs read from them.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{lost, oomph, printed, stored, stored_text, write};

/// A copy of the files that the calls name, since some write beside them.
fn inputs() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../oomph/tests/core/version_1");
    for (from, to) in [
        (samples, "."),
        (stored("inputs"), "."),
        (stored("inputs/game"), "game"),
        (stored("designs"), "designs"),
    ] {
        for file in fs::read_dir(from).unwrap().flatten() {
            if file.path().is_file() {
                let name = format!("{to}/{}", file.file_name().display());
                write(folder.path(), &name, fs::read(file.path()).unwrap());
            }
        }
    }
    for frame in 0..10 {
        let shade = ["black.png", "white.png"][frame % 2];
        let picture = fs::read(folder.path().join(shade)).unwrap();
        write(folder.path(), &format!("strobe/{frame}.png"), picture);
    }
    folder
}

#[test]
fn each_call_ends_with_its_status_and_writes_its_files() {
    let folder = inputs();
    let calls = stored_text("calls.txt");
    for line in calls.lines().filter(|it| !it.starts_with('#')) {
        let (status, rest) = line.split_once(" oomph").unwrap();
        let (call, files) = rest.split_once(" => ").unwrap_or((rest, ""));
        let output = oomph(folder.path(), call);
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), status.parse().ok(), "{call}: {said}");
        for file in files.split_whitespace() {
            assert!(folder.path().join(file).is_file(), "{call}: no {file}");
        }
    }
}

/// A stored line has a call, and the values that it printed by their position.
#[test]
fn json_keeps_its_keys_and_values() {
    let folder = inputs();
    for line in stored_text("printed.jsonl").lines() {
        let old: Value = serde_json::from_str(line).unwrap();
        let call = old["call"].as_str().unwrap();
        let now = printed(folder.path(), call);
        assert_eq!(old["count"], now.len(), "{call}");
        for (at, old) in old["values"].as_object().unwrap() {
            let now = &now[at.parse::<usize>().unwrap()];
            assert_eq!(lost(at, old, now), [""; 0], "{call}");
        }
    }
}
