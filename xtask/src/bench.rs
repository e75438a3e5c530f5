//! Each case beside its peer, in one run.

use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::platform::{self, Edition};
use crate::shell::{self, cargo};
use crate::{addon, godot, projects, web};

const RULES: &str = r#"{
  "extends": ["arcade", "fps", "impact", "platformer", "puzzle", "racing", "rpg", "shooter", "ui"],
  "settings": { "max_popups": 1000 },
  "parameters": { "heat": { "smooth_s": 0.1 }, "wind": {} },
  "rules": [
    { "id": "hit", "trigger": "hit", "effect": [{ "type": "hit_flash" }, { "type": "squash", "duration_s": 0.15 }] },
    { "id": "flash", "trigger": "flash", "effect": { "type": "hit_flash" } },
    { "id": "full_hit", "trigger": "full_hit", "effect": [
      { "type": "hit_flash" }, { "type": "squash", "duration_s": 0.15 }, { "type": "particle_emit", "preset": "spark_burst", "count": 8 },
      { "type": "popup" }, { "type": "play_sound", "cue": "hit_light" } ] },
    { "id": "kill", "trigger": "kill", "effect": { "type": "shatter" } },
    { "id": "fountain", "trigger": "fountain", "effect": { "type": "particle_emit", "preset": "drop", "rate": 20000, "hold": true } }
  ],
  "particles": { "drop": { "life_s": 1, "gravity": 980, "end_color": "black" } }
}"#;
const SHOOTER: &str = r#"{ "extends": "shooter", "settings": { "scale": "auto" } }"#;
/// With no profile, whose sounds a page would still be making during the first seconds of a run.
const HIT_ALONE: &str = r#"{ "settings": { "scale": "auto" }, "rules": [
  { "id": "hit", "trigger": "hit", "effect": [{ "type": "hit_flash" }, { "type": "squash", "duration_s": 0.15 }] } ] }"#;
const LIGHT: &str = r#"{ "id": "hit", "trigger": "hit", "effect": { "type": "light_flash" } }"#;
const SETTINGS: (&str, &str) = ("project.godot", "config_version=5\n");
/// Other work on the machine only ever adds time, so the least of several runs is kept.
const RUNS: usize = 9;

/// What is timed, Oomph's case, its peer's, and how many times as fast Oomph should be.
const RACES: [(&str, &str, &str, f64); 6] = [
    (
        "500 sprites, 50 hits a frame / Tweens",
        "oomph_hits",
        "tween_hits",
        3.0,
    ),
    (
        "the same / the bare calls from Rust",
        "oomph_hits",
        "bare_hits",
        1.0 / 1.5,
    ),
    (
        "20 full hits a frame / pooled nodes",
        "oomph_full_hits",
        "pooled_full_hits",
        5.0,
    ),
    (
        "500 meshes, 50 hits a frame / Tweens",
        "oomph_meshes",
        "tween_meshes",
        2.0,
    ),
    (
        "20,000 particles / CPUParticles2D",
        "oomph_particles",
        "cpu_particles",
        3.0,
    ),
    (
        "1,000 parameters set / properties written",
        "oomph_parameters",
        "property_writes",
        1.0,
    ),
];

pub const PARTS: &[crate::Part] = &[
    ("godot", in_godot),
    ("shatter", shatter),
    ("hitches", hitches),
    ("web", in_chromium),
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

/// A project with the optimised library that games ship with. The editor's binary loads it in place of the full one.
fn project(script: &str, rules: &str) -> Result<TempDir> {
    let host = platform::host()?;
    let lean = addon::build(host, Edition::Lean)?;
    let folder = tempfile::tempdir()?;
    let own = folder.path().join("addons/oomph");
    shell::copy(
        &addon::folder().join("oomph.gdextension"),
        &own.join("oomph.gdextension"),
    )?;
    shell::copy(&lean, &own.join(host.library(Edition::Full)))?;
    fill(
        folder,
        script,
        &[("juice.jsonc", rules)],
        "addons/oomph/oomph.gdextension",
    )
}

/// One without the addon. Its only extension is the peer that makes the bare calls, if that is wanted.
fn peer_project(with_bare_calls: bool) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    if !with_bare_calls {
        return fill(folder, "bench.gd", &[], "");
    }
    shell::copy(
        &addon::build_example("bare_hits")?,
        &folder.path().join("bare.library"),
    )?;
    let extension = "[configuration]\nentry_symbol=\"gdext_rust_init\"\ncompatibility_minimum=4.4\n[libraries]\ndebug=\"res://bare.library\"\n";
    fill(
        folder,
        "bench.gd",
        &[("bare.gdextension", extension)],
        "bare.gdextension",
    )
}

fn fill(folder: TempDir, script: &str, files: &[(&str, &str)], extension: &str) -> Result<TempDir> {
    let (script, listed) = (projects::script(script)?, format!("res://{extension}\n"));
    let list = (!extension.is_empty()).then_some((".godot/extension_list.cfg", &*listed));
    std::fs::create_dir(folder.path().join(".godot"))?;
    for (name, text) in [SETTINGS, ("run.gd", &script)]
        .iter()
        .chain(files)
        .chain(&list)
    {
        std::fs::write(folder.path().join(name), text)?;
    }
    Ok(folder)
}

/// Runs the cases in turns, and gives the least of each number that each prints.
fn least(cases: &[(&Path, &str)]) -> Result<Vec<Vec<f64>>> {
    least_of(RUNS, cases, |(project, case)| {
        godot::finish(godot::headless(project)?.args(godot::RUN_SCRIPT).arg(case))
    })
}

fn least_of<T>(
    runs: usize,
    cases: &[T],
    run: impl Fn(&T) -> Result<String>,
) -> Result<Vec<Vec<f64>>> {
    let mut all = vec![Vec::new(); cases.len()];
    for _ in 0..runs {
        for (least, case) in all.iter_mut().zip(cases) {
            let log = run(case)?;
            let line = log
                .lines()
                .find_map(|line| line.strip_prefix("microseconds "));
            let times = line
                .with_context(|| log.clone())?
                .split(' ')
                .map(str::parse);
            let times: Vec<f64> = times.collect::<Result<_, _>>()?;
            least.resize(times.len(), f64::MAX);
            least
                .iter_mut()
                .zip(times)
                .for_each(|(least, time)| *least = least.min(time));
        }
    }
    Ok(all)
}

fn verdict(holds: bool) -> &'static str {
    if holds { "met" } else { "MISSED" }
}

fn in_godot() -> Result<()> {
    let (with, without, bare) = (
        project("bench.gd", RULES)?,
        peer_project(false)?,
        peer_project(true)?,
    );
    let (with, without) = (with.path(), without.path());
    let mut cases = vec![
        (without, "idle"),
        (with, "idle"),
        (without, "menu"),
        (with, "menu"),
        (with, "few_flashes"),
        (with, "many_flashes"),
    ];
    for (_, own, peer, _) in RACES {
        let peer = (
            if peer == "bare_hits" {
                bare.path()
            } else {
                without
            },
            peer,
        );
        cases.extend(
            [(with, own), peer]
                .into_iter()
                .filter(|it| !cases.contains(it))
                .collect::<Vec<_>>(),
        );
    }
    let times = least(&cases)?;
    let of = |case: &str| {
        cases
            .iter()
            .rposition(|it| it.1 == case)
            .map_or(&times[0], |at| &times[at])
    };
    let beyond_empty = |case: &str| of(case)[0] - times[0][0];
    println!("µs a frame, beyond an empty frame's {:.1}:", times[0][0]);
    for (what, time) in [
        (
            "nothing running, every profile loaded",
            beyond_empty("idle"),
        ),
        ("500 watched buttons at rest", times[3][0] - times[2][0]),
    ] {
        println!("{what}: {time:.1} (at most 5: {})", verdict(time <= 5.0));
    }
    for (what, own, peer, target) in RACES {
        let ratio = beyond_empty(peer) / beyond_empty(own);
        println!(
            "{what}: {:.0} / {:.0}, at worst {:.0} / {:.0}: {ratio:.2}× as fast ({target:.2}×: {})",
            beyond_empty(own),
            beyond_empty(peer),
            of(own)[1],
            of(peer)[1],
            verdict(ratio >= target)
        );
    }
    let [few, many] = ["few_flashes", "many_flashes"].map(beyond_empty);
    println!(
        "2,000 flashes / 200: {many:.0} / {few:.0}: {:.1}× the time (at most 12×: {})",
        many / few,
        verdict(many <= 12.0 * few)
    );
    Ok(())
}

/// A page runs at the display's pace, so there are fewer runs.
fn in_chromium() -> Result<()> {
    let game = web::game_of("bench.gd", HIT_ALONE)?;
    let times = least_of(3, &["idle", "oomph_hits", "tween_hits"], |case| {
        Ok(game.play(&web::UNSEEN, &[case, "bench"])?.log)
    })?;
    let [own, peer] = [1, 2].map(|at| times[at][0] - times[0][0]);
    println!(
        "in Chromium, µs beyond an empty frame's {:.0}: 500 sprites, 50 hits a frame / Tweens: \
         {own:.0} / {peer:.0}, at worst {:.0} / {:.0}: {:.2}× as fast (3×: {})",
        times[0][0],
        times[1][1],
        times[2][1],
        peer / own,
        verdict(peer >= 3.0 * own)
    );
    Ok(())
}

fn shatter() -> Result<()> {
    let project = project("bench_shatter.gd", RULES)?;
    let times = least(&[(project.path(), "shatter"), (project.path(), "by_hand")])?;
    for (at, what) in ["on their frame", "until they lie still"]
        .into_iter()
        .enumerate()
    {
        let (own, by_hand) = (times[0][at], times[1][at]);
        println!(
            "50 shatters, µs {what}: {own:.0}, rigid bodies {by_hand:.0}: {:.1}× as fast (10×: {})",
            by_hand / own,
            verdict(by_hand >= 10.0 * own)
        );
    }
    Ok(())
}

fn hitches() -> Result<()> {
    let (first, with, without) = (
        project("bench_first.gd", SHOOTER)?,
        project("bench.gd", SHOOTER)?,
        peer_project(false)?,
    );
    let times = least(&[
        (first.path(), ""),
        (with.path(), "start"),
        (without.path(), "start"),
    ])?;
    let moments = [
        "the first hit",
        "the first kill",
        "a boss's death",
        "a change of scene",
    ];
    for (what, time) in moments.iter().zip(&times[0]) {
        println!("the worst frame of {what}: {:.1} ms", time / 1e3);
    }
    let (with, without) = (times[1][0] / 1e3, times[2][0] / 1e3);
    println!(
        "start-up with a profile: {with:.0} ms, with no addon {without:.0} ms (at most 30 more: {})",
        verdict(with - without <= 30.0)
    );
    let lit = project("bench_light.gd", LIGHT)?;
    let times = &least_of(3, &[lit.path()], |project| {
        godot::finish(godot::drawing(project, "gl_compatibility")?.args(godot::RUN_SCRIPT))
    })?[0];
    println!(
        "the worst frame of the first 3D light, drawn in Compatibility: {:.1} ms, and of the second: {:.1} ms",
        times[0] / 1e3,
        times[1] / 1e3
    );
    Ok(())
}
