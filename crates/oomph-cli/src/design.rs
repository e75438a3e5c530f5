//! `oomph design`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use oomph::model::Genre;
use oomph_check::{Project, Signals};
use oomph_format::{MAX_FILE_BYTES, Source};

use crate::failure::{Failure, Outcome, load_project, print, read, report};

/// Draft juice.jsonc and juice-design.md from a game's project or signals.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["project", "signals"]))]
pub struct Args {
    /// The kind of game. By default it is guessed.
    #[arg(long, value_parser = genres(), ignore_case = true)]
    genre: Option<Genre>,
    /// A Godot project, whose scripts and scenes show what happens in the game.
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// The signals' names.
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    signals: Vec<String>,
    /// A Markdown design document. Each signature moment that it lists gets a sequence.
    #[arg(long, value_name = "FILE")]
    gdd: Option<String>,
    /// Where to write. By default the project's folder, or else the current one.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the two files if they exist.
    #[arg(long)]
    force: bool,
}

fn genres() -> impl TypedValueParser<Value = Genre> {
    PossibleValuesParser::new(Genre::ALL.iter().map(|genre| genre.name()))
        .try_map(|name| Genre::from_name(&name.to_lowercase()).ok_or("it is not a genre"))
}

pub fn run(args: Args) -> Outcome {
    let project = args.project.as_deref().map(load_project).transpose()?;
    if project.is_none() && args.signals.iter().all(|name| name.trim().is_empty()) {
        return Err(Failure::Usage(
            "--signals takes names parted by commas, such as enemy_hit,player_died".into(),
        ));
    }
    report(project.as_ref().map_or(&[], Project::unreadable));
    let signals = project
        .as_ref()
        .map_or(Signals::Listed(&args.signals), Signals::Of);
    let gdd = args.gdd.as_deref().map(read_document).transpose()?;
    let draft = oomph_check::draft(args.genre, signals, gdd.as_ref().map(Source::text))?;

    let folder = args.out.or(args.project).unwrap_or_default();
    let files = [
        ("juice.jsonc", draft.rules),
        ("juice-design.md", draft.document),
    ];
    let files = files.map(|(name, text)| (folder.join(name), text));
    // A link that leads nowhere is the user's file too.
    let mut existing = files
        .iter()
        .filter(|(path, _)| path.symlink_metadata().is_ok());
    if let Some((path, _)) = existing.next().filter(|_| !args.force) {
        return Err(Failure::Message(format!(
            "`{}` exists, so nothing was written; pass --force to replace it, or choose another folder with --out",
            path.display()
        )));
    }
    for (path, text) in &files {
        std::fs::create_dir_all(&folder)
            .and_then(|()| std::fs::write(path, text))
            .map_err(|cause| {
                Failure::Message(format!("cannot write `{}`: {cause}", path.display()))
            })?;
    }
    let [rules, document] = files.map(|(path, _)| path.display().to_string());
    print(format_args!(
        "{}\n\nWrote {rules} and {document}.\n",
        draft.report
    ))
}

fn read_document(path: &str) -> Outcome<Source> {
    let bytes = read(path)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Failure::Message(format!(
            "`{path}` is past the limit of 8 MiB; give --gdd a copy that has only its signature moments"
        )));
    }
    Ok(Source::new(path, bytes))
}
