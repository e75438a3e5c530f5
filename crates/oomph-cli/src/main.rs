//! The `oomph` command.

mod check;
mod design;
mod doc;
mod failure;
mod flashes;
mod jump;
mod preview;
mod schema;
mod trace;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::failure::Outcome;

/// Game feel as data: draft, check and preview Oomph's rule files.
#[derive(Parser)]
#[command(name = "oomph", version)]
#[command(
    after_help = "RULES is a file, a folder or a built-in profile: arcade, fps, impact, platformer, puzzle, racing, rpg, shooter or ui."
)]
enum Command {
    Preview(preview::Args),
    Check(check::Args),
    Design(design::Args),
    Doc(doc::Args),
    Trace(trace::Args),
    Jump(jump::Args),
    Flashes(flashes::Args),
    Schema(schema::Args),
    Manifest(schema::ManifestArgs),
    /// Print a shell's completion script.
    Completions {
        /// Which shell.
        shell: clap_complete::Shell,
    },
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "oomph", &mut script);
    Ok(std::io::Write::write_all(&mut std::io::stdout(), &script)?)
}

fn main() -> ExitCode {
    failure::exit_code(match Command::parse() {
        Command::Preview(args) => preview::run(args),
        Command::Check(args) => check::run(args),
        Command::Design(args) => design::run(args),
        Command::Doc(args) => doc::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Jump(args) => jump::run(args),
        Command::Flashes(args) => flashes::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Manifest(args) => schema::manifest(args),
        Command::Completions { shell } => completions(shell),
    })
}
