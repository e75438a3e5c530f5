//! Each case beside its peer, in one run; and the soak.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo};
use crate::{addon, godot};

const RULES: &str = r#"{
  "rules": [
    { "id": "hit", "trigger": "hit", "effect": [{ "type": "hit_flash" }, { "type": "squash", "duration_s": 0.15 }] },
    { "id": "fountain", "trigger": "fountain", "effect": { "type": "particle_emit", "preset": "drop", "rate": 20000, "hold": true } }
  ],
  "particles": { "drop": { "life_s": 1, "gravity": 980, "end_color": "black" } }
}"#;
const SETTINGS: (&str, &str) = ("project.godot", "config_version=5\n");
/// Other work on the machine only ever adds time, so the least of several runs is kept.
const RUNS: usize = 9;

pub const PARTS: &[crate::Part] = &[
    ("godot", in_godot),
    ("core", || {
        shell::run(cargo().args(["bench", "--package", "oomph"]))
    }),
    ("genre", || {
        shell::run(cargo().args(["bench", "--package", "oomph-genre"]))
    }),
    ("bevy", || {
        shell::run(cargo().args(["run", "--release", "--package", "bevy_oomph_bench"]))
    }),
];

fn run_script(project: &Path, arguments: &[&str]) -> Result<String> {
    godot::finish(
        godot::headless(project)?
            .args(godot::RUN_SCRIPT)
            .args(arguments),
    )
}

fn in_godot() -> Result<()> {
    addon::build_shipped()?;
    let script = crate::projects::script("bench.gd")?;
    let with = godot::scratch_project(&[SETTINGS, ("juice.jsonc", RULES), ("run.gd", &script)])?;
    let without = tempfile::tempdir()?;
    for (name, text) in [SETTINGS, ("run.gd", &script)] {
        std::fs::write(without.path().join(name), text)?;
    }
    let (with, without) = (with.path(), without.path());
    let cases = [
        (without, "idle"),
        (with, "idle"),
        (with, "oomph_hits"),
        (without, "tween_hits"),
        (with, "oomph_particles"),
        (without, "cpu_particles"),
    ];
    let mut least = [f64::MAX; 6];
    for _ in 0..RUNS {
        for (least, (project, case)) in least.iter_mut().zip(cases) {
            let log = run_script(project, &[case])?;
            let time = log
                .lines()
                .find_map(|line| line.strip_prefix("microseconds "));
            *least = least.min(time.with_context(|| log.clone())?.parse()?);
        }
    }
    let [idle, hits, tweens, particles, cpu_particles] =
        std::array::from_fn(|index| least[index + 1] - least[0]);
    println!("µs a frame, beyond an empty frame's {:.1}:", least[0]);
    println!("nothing running: {idle:.1} (target: at most 5)");
    println!(
        "50 hits a frame: {hits:.0}, Tweens {tweens:.0}: {:.2}× as fast (target: 2×)",
        tweens / hits
    );
    println!(
        "20,000 particles: {particles:.0}, CPUParticles2D {cpu_particles:.0}: {:.2}× as fast (target: 3×)",
        cpu_particles / particles
    );
    Ok(())
}

/// Pools fill in the first half. After that nothing may grow, but for the 3% by which the
/// allocator makes resident memory wander.
pub fn soak() -> Result<()> {
    addon::build_shipped()?;
    let project = crate::projects::with_scenarios("soak.gd")?;
    let log = run_script(project.path(), &[])?;
    let numbers = |line: &str| {
        line.split(' ')
            .map(str::parse)
            .collect::<Result<Vec<f64>, _>>()
    };
    let rows = log
        .lines()
        .filter_map(|line| line.strip_prefix("soak "))
        .map(numbers)
        .collect::<Result<Vec<_>, _>>()?;
    ensure!(rows.len() == 10, "{log}\nthe soak did not reach its end");
    let limits = [("KiB resident", 1.03), ("nodes", 1.02), ("objects", 1.02)];
    for (index, (what, limit)) in limits.into_iter().enumerate() {
        let column: Vec<_> = rows.iter().map(|row| row[index]).collect();
        println!("{what} after each 100,000 fires: {column:?}");
        let most = |samples: &[f64]| samples.iter().copied().fold(0.0, f64::max);
        ensure!(
            most(&column[5..]) <= most(&column[..5]) * limit,
            "{what} grew"
        );
    }
    Ok(())
}
