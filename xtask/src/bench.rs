//! Each case beside its peer, in one run; and the soak.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo};
use crate::{addon, godot};

const RULES: &str = r#"{
  "extends": "ui",
  "parameters": { "heat": { "smooth_s": 0.1 }, "speed": {} },
  "rules": [
    { "id": "hit", "trigger": "hit", "effect": [{ "type": "hit_flash" }, { "type": "squash", "duration_s": 0.15 }] },
    { "id": "kill", "trigger": "kill", "effect": { "type": "shatter" } },
    { "id": "fountain", "trigger": "fountain", "effect": { "type": "particle_emit", "preset": "drop", "rate": 20000, "hold": true } }
  ],
  "particles": { "drop": { "life_s": 1, "gravity": 980, "end_color": "black" } }
}"#;
const SETTINGS: (&str, &str) = ("project.godot", "config_version=5\n");
/// Other work on the machine only ever adds time, so the least of several runs is kept.
const RUNS: usize = 9;
const MOST_GROWTH: f64 = 0.02;

pub const PARTS: &[crate::Part] = &[
    ("godot", in_godot),
    ("shatter", shatter),
    ("core", || {
        shell::run(cargo().args(["bench", "--package", "oomph"]))
    }),
    ("genre", || {
        shell::run(cargo().args(["bench", "--package", "oomph-genre"]))
    }),
    ("bevy", || {
        shell::run(cargo().args(["run", "--profile=bench", "--package", "bevy_oomph_bench"]))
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
        (with, "oomph_parameters"),
        (without, "property_writes"),
        (with, "menu"),
        (without, "menu"),
    ];
    let mut least = [f64::MAX; 10];
    for _ in 0..RUNS {
        for (least, (project, case)) in least.iter_mut().zip(cases) {
            let log = run_script(project, &[case])?;
            let time = log
                .lines()
                .find_map(|line| line.strip_prefix("microseconds "));
            *least = least.min(time.with_context(|| log.clone())?.parse()?);
        }
    }
    let [
        idle,
        hits,
        tweens,
        particles,
        cpu_particles,
        parameters,
        writes,
        watched,
        unwatched,
    ] = std::array::from_fn(|index| least[index + 1] - least[0]);
    println!("µs a frame, beyond an empty frame's {:.1}:", least[0]);
    println!("nothing running: {idle:.1} (target: at most 5)");
    println!(
        "500 watched buttons at rest: {:.1} (target: at most 5)",
        watched - unwatched
    );
    println!(
        "50 hits a frame: {hits:.0}, Tweens {tweens:.0}: {:.2}× as fast (target: 2×)",
        tweens / hits
    );
    println!(
        "20,000 particles: {particles:.0}, CPUParticles2D {cpu_particles:.0}: {:.2}× as fast (target: 3×)",
        cpu_particles / particles
    );
    println!(
        "1,000 parameters set: {parameters:.0}, as many properties written {writes:.0}: {:.2}× as fast (target: 1×)",
        writes / parameters
    );
    Ok(())
}

fn shatter() -> Result<()> {
    addon::build_shipped()?;
    let script = crate::projects::script("bench_shatter.gd")?;
    let project = godot::scratch_project(&[SETTINGS, ("juice.jsonc", RULES), ("run.gd", &script)])?;
    let mut least = [[f64::MAX; 2]; 2];
    for _ in 0..RUNS {
        for (least, case) in least.iter_mut().zip(["shatter", "by_hand"]) {
            let log = run_script(project.path(), &[case])?;
            let times = log
                .lines()
                .find_map(|line| line.strip_prefix("microseconds "));
            for (least, time) in least
                .iter_mut()
                .zip(times.with_context(|| log.clone())?.split(' '))
            {
                *least = least.min(time.parse()?);
            }
        }
    }
    let [own, by_hand] = least;
    for (at, what) in ["on their frame", "until they lie still"]
        .into_iter()
        .enumerate()
    {
        let (own, by_hand) = (own[at], by_hand[at]);
        println!(
            "50 shatters, µs {what}: {own:.0}, rigid bodies {by_hand:.0}: {:.1}× as fast (target: 10×)",
            by_hand / own
        );
    }
    Ok(())
}

/// How much the straight line that fits these best rises from the first to the last, as a share of their mean.
fn growth(samples: &[f64]) -> f64 {
    let count = samples.len() as f64;
    let steps = || (0..samples.len()).map(|at| at as f64 - (count - 1.0) / 2.0);
    let slope =
        steps().zip(samples).map(|(x, y)| x * y).sum::<f64>() / steps().map(|x| x * x).sum::<f64>();
    slope * (count - 1.0) / (samples.iter().sum::<f64>() / count)
}

#[test]
fn a_slow_leak_shows_through_noise_and_one_spike_is_no_leak() {
    let noisy = |at: i32| 1000.0 + f64::from(at % 5) * 10.0;
    let leaky: Vec<_> = (0..30).map(|at| noisy(at) + f64::from(at)).collect();
    let spiky: Vec<_> = (0..30)
        .map(|at| noisy(at) + 80.0 * f64::from(at == 20))
        .collect();
    assert!(growth(&leaky) > MOST_GROWTH && growth(&spiky) < MOST_GROWTH);
}

/// Pools fill in the first 20 scenes. Over the other 30, nothing may have a slope.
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
    ensure!(rows.len() == 50, "{log}\nthe soak did not reach its end");
    for (index, what) in ["KiB resident", "nodes", "objects"].into_iter().enumerate() {
        let column: Vec<_> = rows.iter().map(|row| row[index]).collect();
        let growth = growth(&column[20..]);
        println!(
            "{what} after each 20,000 fires: {column:?}\n  {:+.2}% over the last 600,000",
            growth * 100.0
        );
        ensure!(growth <= MOST_GROWTH, "{what} grew");
    }
    Ok(())
}
