//! `oomph preview` and `oomph flashes`, as a user calls them.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{oomph, with_file};

const STROBE: &str = r#"{ "id": "a", "trigger": "zap", "effect":
    { "type": "flash_overlay", "alpha": 0.8, "frames": 2, "repeat": 5, "interval_s": 0.1 } }"#;

/// Writes two seconds at 20 frames a second, which turn from black to white every `every` frames.
fn film(folder: &Path, every: u32, name: &str) {
    let source =
        format!("color=s=32x18:r=20:d=2,format=gray,geq=lum='255*mod(floor(N/{every}),2)'");
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-f", "lavfi", "-i", &source]);
    let status = ffmpeg.arg(folder.join(name)).status();
    assert!(status.expect("these tests need ffmpeg").success());
}

#[test]
fn flashes_reads_a_video_at_its_own_rate() {
    let folder = with_file("notes.mkv", "not a video");
    for (every, status, verdict) in [(2, 1, "failure"), (4, 0, "warning"), (10, 0, "pass")] {
        film(folder.path(), every, &format!("{verdict}.avi"));
        let (exit, text) = oomph(folder.path(), &format!("flashes {verdict}.avi"));
        assert_eq!(exit, status);
        assert!(
            text.starts_with(&format!("Verdict: {verdict} (40 frames at 20 a")),
            "{text}"
        );
        assert!(text.contains("certifies nothing"));
    }
    for (call, status) in [
        ("notes.mkv", 1),
        ("absent", 1),
        (".", 1),
        ("pass.avi --fps 30", 2),
        (". --fps 0", 2),
    ] {
        assert_eq!(
            oomph(folder.path(), &format!("flashes {call}")),
            (status, String::new()),
            "{call}"
        );
    }
}

#[test]
fn flashes_reads_frames_in_the_order_of_their_numbers() {
    let folder = with_file("sound.wav", "what Godot leaves beside its frames");
    film(folder.path(), 2, "frame%d.png");
    let (status, text) = oomph(folder.path(), "flashes . --fps 20");
    assert!(
        status == 1 && text.contains("failure from 0.70 s (frame 15)"),
        "{text}"
    );
    assert_eq!(oomph(folder.path(), "flashes . --fps 6").0, 0);
}

#[test]
fn preview_finds_juice_jsonc_and_counts_its_own_flashes() {
    let folder = with_file("juice.jsonc", STROBE);
    let (status, text) = oomph(folder.path(), "preview");
    assert!(
        status == 0 && text.starts_with("Rendered juice.jsonc: zap.\nFlashes: pass."),
        "{text}"
    );
    for name in ["index.html", "zap.png", "zap.gif", "zap.wav"] {
        assert!(folder.path().join("oomph-preview").join(name).is_file());
    }
    fs::write(
        folder.path().join("e.jsonl"),
        r#"{"t": 0.1, "signal": "zap"}"#,
    )
    .unwrap();
    let (status, text) = oomph(folder.path(), "preview --events e.jsonl --no-flash-limiter");
    assert!(
        status == 1 && text.contains("events: failure from 0.40 s (frame +18)"),
        "{text}"
    );
}

#[test]
fn preview_falls_back_to_the_shooter_and_writes_nothing_for_a_bad_call() {
    let folder = with_file("empty.jsonc", "{}");
    for (call, status) in [
        ("empty.jsonc", 1),
        ("absent.jsonc", 1),
        ("--only pickups", 1),
        ("--against absent.jsonc", 1),
        ("--out empty.jsonc", 1),
        ("--from 3", 2),
        ("--watch", 2),
        ("absent.jsonc --watch", 1),
    ] {
        assert_eq!(
            oomph(folder.path(), &format!("preview {call}")).0,
            status,
            "{call}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let (_, text) = oomph(folder.path(), "preview --only pickup");
    assert!(text.starts_with("Rendered shooter: pickup."), "{text}");
}

#[test]
fn preview_draws_a_design_file() {
    let folder = with_file(
        "world.jsonc",
        include_str!("../../../oomph-genre/designs/world.jsonc"),
    );
    assert_eq!(oomph(folder.path(), "preview world.jsonc --out here").0, 0);
    let drawn = fs::read_to_string(folder.path().join("here/world.svg")).unwrap();
    assert!(drawn.contains("<svg") && drawn.contains("It can be finished"));
}

#[test]
#[cfg(target_os = "linux")]
fn preview_shows_progress_only_on_a_terminal() {
    let folder = with_file("juice.jsonc", STROBE);
    let program = env!("CARGO_BIN_EXE_oomph");
    let mut piped = Command::new(program);
    let piped = piped.current_dir(&folder).arg("preview").output().unwrap();
    assert!(piped.status.success() && piped.stderr.is_empty());

    // `script` gives it a terminal, and prints what is written there.
    let mut script = Command::new("script");
    script.args(["-qec", "\"$OOMPH\" preview > out.txt", "/dev/null"]);
    script.envs([("OOMPH", program), ("TERM", "xterm"), ("SHELL", "/bin/sh")]);
    let shown = script.current_dir(&folder).output().unwrap().stdout;
    let shown = String::from_utf8_lossy(&shown);
    assert!(
        shown.contains("Rendering") && shown.contains('%'),
        "{shown}"
    );
    assert_eq!(
        fs::read(folder.path().join("out.txt")).unwrap(),
        piped.stdout
    );
}
