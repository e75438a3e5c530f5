//! Tests, demos, packages and benchmarks: `cargo xtask --help`.

mod addon;
mod arm;
mod audio;
mod bench;
mod bevy;
mod binary;
mod demo;
mod editor;
mod export;
mod godot;
mod install;
mod lint;
mod media;
mod package;
mod pictures;
mod platform;
mod projects;
mod shell;
mod shipped;
mod site;
mod soak;
mod suites;
mod toolchain;
mod wasm;
mod web;
mod windows;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the lints and every test. It installs what they need.
    Test {
        /// Only these parts. `web`, `site`, `windows` and `arm` run only when they are named.
        parts: Vec<String>,
    },
    /// Build the addon, and run those of its tests in Godot that FILTER picks: `part of a path`, or `part of a path:part of a name`.
    Godot {
        filter: Option<String>,
        /// Run the tests that look at pixels in this renderer only.
        #[arg(long, value_parser = godot::RENDERERS)]
        renderer: Option<String>,
        /// Build nothing, and run the headless tests alone, on the library that is in the addon.
        #[arg(long, conflicts_with = "renderer")]
        built: bool,
    },
    /// Build the addon and open a demo. With no display it plays itself, and writes frames and a WAV.
    Demo(demo::Args),
    /// Film the tutorial's and the cookbook's snippets in Godot, and write the clips to docs/media.
    Media(media::Args),
    /// Build the libraries that ship, and write dist/addons/oomph and a zip of it.
    Package(package::Args),
    /// Build the playground and the manual as a static site, in dist/site.
    Site(site::Args),
    /// Time each case beside its peer, and print the ratios.
    Bench {
        /// Only these parts: godot, shatter, hitches, web, core, genre or bevy.
        parts: Vec<String>,
    },
    /// Fire a million times in Godot, and see that nothing grows. Linux only.
    Soak,
}

type Part = (&'static str, fn() -> Result<()>);

/// The parts of `test`. Those that build the least come first.
const PARTS: &[Part] = &[
    ("lint", lint::run),
    ("rust", rust_tests),
    ("godot", || suites::run("", &godot::RENDERERS)),
    ("projects", projects::run),
    ("playground", site::test_playground),
    ("audio", audio::run),
    ("editor", editor::run),
    // This builds the lean library last, which the next then finds ready.
    ("shipped", shipped::run),
    ("export", export::run),
    ("wasm", wasm::run),
    ("cross", cross_builds),
    ("bevy", bevy::run),
    ("pictures", pictures::run),
];

/// The parts that run only when they are named, since they build an engine or emulate a processor.
const NAMED_PARTS: &[Part] = &[
    ("web", web::run),
    ("site", site::test),
    ("windows", windows::run),
    ("arm", arm::run),
];

fn cross_builds() -> Result<()> {
    [platform::WEB, platform::WINDOWS]
        .iter()
        .try_for_each(|it| addon::build(it, platform::Edition::Lean).map(drop))
}

fn rust_tests() -> Result<()> {
    // The command line's tests play the preview page and read videos.
    shell::need_programs(&[("chromium", "chromium"), ("ffmpeg", "ffmpeg")])?;
    shell::run(shell::cargo().args(["test", "--no-fail-fast"]))?;
    shell::run(shell::cargo().args(["test", "--package", "xtask"]))
}

fn run_parts(parts: &[Part], chosen: &[String]) -> Result<()> {
    let names: Vec<_> = parts.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = chosen.iter().find(|part| !names.contains(&part.as_str())) {
        anyhow::bail!(
            "there is no part `{unknown}`: choose among {}",
            names.join(", ")
        );
    }
    let mut failed = Vec::new();
    for (name, part) in parts
        .iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name))
    {
        println!("== {name}");
        let started = std::time::Instant::now();
        if let Err(error) = part() {
            eprintln!("{error:#}");
            failed.push(*name);
        }
        println!("== {name} took {} s", started.elapsed().as_secs());
    }
    anyhow::ensure!(
        failed.is_empty(),
        "these parts failed: {}",
        failed.join(", ")
    );
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{error:#}");
    ExitCode::FAILURE
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Test { parts } if parts.is_empty() => run_parts(PARTS, &[]),
        Task::Test { parts } => run_parts(&[PARTS, NAMED_PARTS].concat(), &parts),
        Task::Bench { parts } => run_parts(bench::PARTS, &parts),
        Task::Soak => soak::run(),
        Task::Godot {
            filter,
            renderer,
            built,
        } => {
            let filter = filter.unwrap_or_default();
            match renderer {
                _ if built => suites::run_built(&filter, &[]),
                Some(renderer) => suites::run(&filter, &[&renderer]),
                None => suites::run(&filter, &godot::RENDERERS),
            }
        }
        Task::Demo(args) => demo::run(&args),
        Task::Media(args) => media::run(&args),
        Task::Site(args) => site::run(&args),
        Task::Package(args) => {
            let zip = package::run(&args)?;
            if args.test {
                shipped::test(&zip)
            } else {
                Ok(())
            }
        }
    }
}

#[test]
fn the_readmes_tasks_exist() {
    let lines = include_str!("../../README.md").lines();
    let calls: Vec<_> = lines.filter(|it| it.starts_with("cargo xtask ")).collect();
    assert!(!calls.is_empty());
    for call in calls {
        let words = call.split_whitespace().take_while(|it| *it != "#");
        assert!(Task::try_parse_from(words.skip(1)).is_ok(), "{call}");
    }
}
