//! The core's committed hash, in a release build and in WebAssembly. `cargo test` checks the debug build.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::install;
use crate::shell::{self, cargo};

const TARGET: &str = "wasm32-unknown-unknown";
const EXAMPLE: [&str; 6] = [
    "--quiet",
    "--release",
    "-p",
    "oomph",
    "--example",
    "determinism",
];
const HOST: &str = "
    const module = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
    const hash = new WebAssembly.Instance(module).exports.scenario_hash();
    console.log(BigInt.asUintN(64, hash).toString(16).padStart(16, '0'));";

pub fn run() -> Result<()> {
    let committed = shell::root().join("crates/oomph/examples/determinism.txt");
    let committed = std::fs::read_to_string(committed)?;
    let release = shell::output(cargo().arg("run").args(EXAMPLE))?;
    for (build, hash) in [("release", release), ("WebAssembly", in_node()?)] {
        println!("{build}: {hash}");
        ensure!(
            hash == committed.trim(),
            "the committed hash is {committed}"
        );
    }
    Ok(())
}

fn in_node() -> Result<String> {
    shell::need_programs(&[("node", "nodejs")])?;
    // Another compiler must not make the main build start again.
    let folder = shell::target_dir().join("wasm");
    let mut build = cargo();
    build.arg("build").args(EXAMPLE).args(["--target", TARGET]);
    shell::run(
        build
            .env("RUSTC", rustc()?)
            .env("CARGO_TARGET_DIR", &folder),
    )?;
    let module = folder
        .join(TARGET)
        .join("release/examples/determinism.wasm");
    shell::output(Command::new("node").args(["-e", HOST]).arg(module))
}

/// A compiler that has the library for WebAssembly: the usual one, or else conda-forge's.
fn rustc() -> Result<PathBuf> {
    let has_target = |rustc: &PathBuf| {
        let ask = ["--print", "target-libdir", "--target", TARGET];
        shell::output(Command::new(rustc).args(ask)).is_ok_and(|it| PathBuf::from(it).is_dir())
    };
    if has_target(&"rustc".into()) {
        return Ok("rustc".into());
    }
    let environment = install::conda(&["rust=1.96", &format!("rust-std-{TARGET}=1.96")]);
    let advice =
        || format!("Rust's library for WebAssembly is missing. Run `rustup target add {TARGET}`.");
    Ok(environment.with_context(advice)?.join(if cfg!(windows) {
        "Library/bin/rustc"
    } else {
        "bin/rustc"
    }))
}
