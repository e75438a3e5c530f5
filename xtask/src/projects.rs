//! Tests that copy the addon into a new project, as a user would.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::godot::{self, RENDERERS};
use crate::{addon, shell, suites};

const SETTINGS: &str = "config_version=5\n[display]\nwindow/size/viewport_width=640\nwindow/size/viewport_height=360\n";
const TEN_LINES: &str = r#"{
  "id": "enemy_hit",
  "trigger": "enemy_hit",
  "effect": [
    { "type": "hit_pause", "frames": 4 },
    { "type": "hit_flash" },
    { "type": "camera_shake", "trauma": 0.8 },
    { "type": "audio_duck", "amount": 0.5 }
  ]
}"#;

pub fn run() -> Result<()> {
    addon::build_debug()?;
    first_hit(godot::scratch_project(&first_game()?)?.path())?;
    warm()?;
    frees(&[])?;
    physics()?;
    controls_in_jolt()?;
    clock()?;
    stored_files()?;
    scenarios()
}

pub fn script(name: &str) -> Result<String> {
    Ok(std::fs::read_to_string(
        godot::project().join("tests/projects").join(name),
    )?)
}

/// The files of a new user's game.
pub fn first_game() -> Result<[(&'static str, String); 3]> {
    Ok([
        ("project.godot", SETTINGS.into()),
        ("juice.jsonc", TEN_LINES.into()),
        ("game.gd", script("first_hit.gd")?),
    ])
}

/// A project with the shared scenarios, and this script as `run.gd`.
pub fn with_scenarios(name: &str) -> Result<tempfile::TempDir> {
    let files = [("project.godot", SETTINGS), ("run.gd", &script(name)?)];
    let project = godot::scratch_project(&files)?;
    shell::copy_folder(&shell::root().join("scenarios"), project.path())?;
    Ok(project)
}

/// No effect compiles a shader when it first plays. Only Forward+ counts them.
fn warm() -> Result<()> {
    let project = with_scenarios("warm.gd")?;
    let log =
        godot::finish(godot::drawing(project.path(), "forward_plus")?.args(godot::RUN_SCRIPT))?;
    let compiled = |what: &str| {
        let count = log
            .lines()
            .find_map(|line| line.strip_prefix(&format!("compiled {what}: ")));
        count.and_then(|count| count.parse::<u32>().ok())
    };
    let is_warm =
        ["in 2D", "in 3D"].map(compiled) == [Some(0); 2] && compiled("for a new shader") > Some(0);
    ensure!(is_warm, "{log}");
    println!("the first of each effect compiles no shader");
    Ok(())
}

/// A hit-pause leaves chains, ropes, stacks and pushed bodies exactly as they would have been. Slow motion
/// takes shorter steps, and its end is sampled up to half a tick off, so it leaves them nearly so.
fn physics() -> Result<()> {
    for engine in ["GodotPhysics3D", "Jolt Physics"] {
        let settings = format!("{SETTINGS}[physics]\n3d/physics_engine=\"{engine}\"\n");
        let project = godot::scratch_project(&[
            ("project.godot", settings),
            ("run.gd", script("physics.gd")?),
        ])?;
        let log = godot::finish(godot::headless(project.path())?.args(godot::RUN_SCRIPT))?;
        let rows: Vec<_> = log
            .lines()
            .filter_map(|line| line.strip_prefix("rig "))
            .collect();
        ensure!(rows.len() == 20, "{log}");
        for row in rows {
            let numbers: Vec<f64> = row.split(' ').filter_map(|it| it.parse().ok()).collect();
            let most_m = if row.contains(" pause ") { 1e-5 } else { 0.15 };
            ensure!(
                matches!(numbers[..], [gap_m, calm, fastest] if gap_m < most_m && calm > 1.0 && fastest < calm * 1.02),
                "{engine}: the gap, the calm top speed and the top speed are {row}"
            );
        }
        println!("{engine}: hit-pauses and slow motions leave the physics whole");
    }
    Ok(())
}

/// The project's own run of these tests is in Godot's other physics engine.
fn controls_in_jolt() -> Result<()> {
    let settings = format!("{SETTINGS}[physics]\n3d/physics_engine=\"Jolt Physics\"\n");
    let project = godot::scratch_project(&[("project.godot", settings)])?;
    for folder in ["tests/harness", "tests/control"] {
        shell::copy_folder(&godot::project().join(folder), &project.path().join(folder))?;
    }
    godot::import(project.path())?;
    suites::run_in(
        "the 3D controls in Jolt",
        godot::headless(project.path())?,
        "test_",
        "_3d",
    )
}

/// It runs in real time.
fn clock() -> Result<()> {
    let project = with_scenarios("clock.gd")?;
    let log = godot::finish(godot::headless(project.path())?.args(["--script", "run.gd"]))?;
    for line in [
        "speed after a long frame 1.0",
        "speed while suspended is true: 0.0",
        "speed while suspended is false: 0.5",
        "the suspended game ended with 0",
    ] {
        ensure!(
            log.lines().any(|it| it == line),
            "{log}\nthe game did not print `{line}`"
        );
    }
    println!("a long frame and the Suspend button leave the game its speed, and it quits cleanly");
    Ok(())
}

/// Whatever node a game frees, the addon does not touch it again. Returns the log.
pub fn frees(arguments: &[&str]) -> Result<String> {
    let project = with_scenarios("frees.gd")?;
    let log = godot::finish(
        godot::headless(project.path())?
            .args(godot::RUN_SCRIPT)
            .args(arguments),
    )?;
    check_frees(&log)?;
    Ok(log)
}

pub fn check_frees(log: &str) -> Result<()> {
    ensure!(log.contains("survived") && !log.contains("panic"), "{log}");
    println!("nodes that are freed in mid-effect do no harm");
    Ok(())
}

/// One call shows the flash and the shake in its own frame, and ducks by the stated depth.
pub fn first_hit(project: &Path) -> Result<()> {
    for renderer in RENDERERS {
        let out = tempfile::tempdir()?;
        let mut command = godot::drawing(project, renderer)?;
        command.args([
            "--fixed-fps",
            "60",
            "--quit-after",
            "200",
            "--script",
            "game.gd",
            "--write-movie",
        ]);
        let log = godot::finish(command.arg(out.path().join("frame.png")))?;
        ensure!(
            !log.contains("Oomph:"),
            "{log}\nthe addon had something to say"
        );
        let seen: Vec<_> = log
            .lines()
            .filter_map(|line| line.strip_prefix("seen "))
            .collect();
        let moved = seen
            .get(1)
            .and_then(|hit| hit.strip_prefix("ffffff 1024 ")?.parse::<u32>().ok());
        // 0.8² × 20 px, of which the first swing is at least 0.8.
        let is_right = seen.len() == 3
            && [seen[0], seen[2]] == ["0000ff 1024 0"; 2]
            && moved.is_some_and(|px| (10..=13).contains(&px));
        ensure!(
            is_right,
            "{renderer}: before, at and after the hit, saw {seen:?}"
        );

        let samples: Vec<i32> = hound::WavReader::open(out.path().join("frame.wav"))?
            .samples()
            .collect::<Result<_, _>>()?;
        let peak = |frame: &[i32]| {
            frame
                .iter()
                .map(|sample| f64::from(*sample).abs())
                .fold(0.0, f64::max)
        };
        let peaks: Vec<f64> = samples.chunks(2 * 800).take(58).map(peak).collect();
        let decibels = |level: f64| 20.0 * (level / peaks[15]).log10();
        let (deepest, after) = (
            decibels(peaks[15..].iter().copied().fold(f64::MAX, f64::min)),
            decibels(peaks[57]),
        );
        // −24 dB × 0.5 × the music's weight of 0.9.
        ensure!(
            (deepest + 10.8).abs() < 0.2 && after.abs() < 0.01,
            "{renderer}: ducked by {deepest} dB, and {after} after"
        );
        println!(
            "{renderer}: the first hit flashes, moves {} px and ducks by {deepest:.1} dB",
            moved.unwrap_or(0)
        );
    }
    Ok(())
}

/// What users stored with version 1 still opens whole. The game quits at once, while the synth is
/// still rendering, which must be clean too.
fn stored_files() -> Result<()> {
    let project = godot::scratch_project(&[("project.godot", SETTINGS)])?;
    shell::copy_folder(
        &godot::project().join("tests/projects/version_1"),
        project.path(),
    )?;
    let log = godot::finish(godot::headless(project.path())?.args([
        "--quit-after",
        "10",
        "--script",
        "open.gd",
    ]))?;
    ensure!(log.contains("all is as it was stored"), "{log}");
    println!("version 1 comfort settings and scenes open whole");
    released_classes(project.path())
}

/// All that `classes.txt` says of the release's classes is still true.
fn released_classes(project: &Path) -> Result<()> {
    std::fs::write(project.join("run.gd"), script("describe_classes.gd")?)?;
    let log = godot::finish(godot::headless(project)?.args(godot::RUN_SCRIPT))?;
    let now: Vec<_> = log
        .lines()
        .filter_map(|line| line.strip_prefix("fact "))
        .collect();
    let released = script("version_1/classes.txt")?;
    let lost: Vec<_> = released.lines().filter(|it| !now.contains(it)).collect();
    ensure!(lost.is_empty(), "no longer true:\n{}", lost.join("\n"));
    println!("version 1 classes keep their methods, properties, signals and constants");
    Ok(())
}

/// The path to the first place where two traces differ by more than rounding.
fn difference(core: &Value, godot: &Value) -> Option<String> {
    match (core, godot) {
        (Value::Number(a), Value::Number(b)) if (a.as_f64()? - b.as_f64()?).abs() < 1e-4 => None,
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).find_map(|(a, b)| difference(a, b))
        }
        // A vector at rest is left out, and one that is a rounding away from it is not.
        (Value::Array(parts), Value::Null) | (Value::Null, Value::Array(parts))
            if parts.iter().all(|part| *part == 0.0) =>
        {
            None
        }
        (Value::Object(a), Value::Object(b)) => {
            let mut keys = a.keys().chain(b.keys()).filter(|key| *key != "t");
            keys.find_map(|key| Some(format!("{key}: {}", difference(&core[key], &godot[key])?)))
        }
        _ => (core != godot).then(|| format!("the core has {core}, and Godot {godot}")),
    }
}

/// The shared scenarios give the same trace in Godot as in the core.
fn scenarios() -> Result<()> {
    let folder = shell::root().join("scenarios");
    let project = with_scenarios("scenario.gd")?;
    // This builds the command as the tests do. `cargo build` would build it again, with other features.
    shell::run(shell::cargo().args(["test", "--quiet", "--no-run"]))?;
    for events in
        shell::files(&folder).filter(|file| file.extension().is_some_and(|it| it == "jsonl"))
    {
        let name = events
            .file_stem()
            .context("a file has a name")?
            .to_string_lossy();
        let mut trace = std::process::Command::new(shell::target_dir().join("debug/oomph"));
        let wanted = shell::output(
            trace
                .arg("trace")
                .arg(events.with_extension("jsonc"))
                .arg("--events")
                .arg(&events),
        )?;
        let frames = wanted.lines().count();
        let mut play = godot::headless(project.path())?;
        play.args(godot::RUN_SCRIPT)
            .args([&*name, &frames.to_string()]);
        let log = godot::finish(&mut play)?;
        let played: Vec<_> = log
            .lines()
            .filter_map(|line| line.strip_prefix("trace "))
            .collect();
        ensure!(
            played.len() == frames,
            "{log}\n{name}: Godot played {} of {frames} frames",
            played.len()
        );
        for (frame, (wanted, played)) in wanted.lines().zip(played).enumerate() {
            if let Some(difference) = difference(
                &serde_json::from_str(wanted)?,
                &serde_json::from_str(played)?,
            ) {
                anyhow::bail!("{name}, frame {frame}: {difference}");
            }
        }
        println!("{name}: {frames} frames are the same in Godot as in the core");
    }
    Ok(())
}
