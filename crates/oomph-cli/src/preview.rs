//! `oomph preview`.

use std::io::Write;
use std::path::{Path, PathBuf};

use oomph::{Disk, Files};
use oomph_format::Source;
use oomph_genre::Design;
use oomph_preview::flashes::{DISCLAIMER, Verdict};
use oomph_preview::{Folder, Named, Preview, Summary};

use crate::failure::{Failure, Outcome, load_recording, load_rules, report};

const USUAL_FILE: &str = "juice.jsonc";
const USUAL_PROFILE: &str = "shooter";

/// Render rules on a built-in stage, as a page with a GIF, a contact sheet and a WAV for each signal.
#[derive(clap::Args)]
pub struct Args {
    /// A rule file, a folder, a built-in profile or a design file [default: juice.jsonc if there is
    /// one, or else shooter].
    rules: Option<String>,
    /// Play this recording, in place of each signal in turn.
    #[arg(long, value_name = "FILE")]
    events: Option<String>,
    /// Start this many seconds into the recording.
    #[arg(long, value_name = "S", requires = "events")]
    from: Option<f64>,
    /// Show these rules on the left, in place of the juice off.
    #[arg(long, value_name = "OLD")]
    against: Option<String>,
    /// Show only these signals or transitions.
    #[arg(
        long,
        value_name = "a,b,c",
        value_delimiter = ',',
        conflicts_with = "events"
    )]
    only: Vec<String>,
    /// Show every screen flash, as a player who turns the limiter off would see it.
    #[arg(long)]
    no_flash_limiter: bool,
    /// The folder to write to.
    #[arg(long, value_name = "DIR", default_value = "oomph-preview")]
    out: PathBuf,
    /// Replace files there that a preview did not make, or that have been changed since.
    #[arg(long)]
    force: bool,
}

fn named(name: &str) -> Outcome<Named> {
    Ok(Named {
        name: name.into(),
        rules: load_rules(name)?,
    })
}

pub fn run(args: Args) -> Outcome {
    let from_s = args.from.unwrap_or(0.0);
    if !(0.0..=1e7).contains(&from_s) {
        return Err(Failure::Usage(
            "--from takes a number from 0 to 10000000".into(),
        ));
    }
    let usual = if Path::new(USUAL_FILE).exists() {
        USUAL_FILE
    } else {
        USUAL_PROFILE
    };
    let (name, folder) = (
        args.rules.as_deref().unwrap_or(usual),
        Folder::new(&args.out, args.force),
    );
    // A pipe can be read only once, so it is taken to hold rules.
    let bytes = Path::new(name)
        .is_file()
        .then(|| Disk::default().read(name));
    let source = bytes.and_then(Result::ok).map(|it| Source::new(name, it));
    if let Some(source) = source.filter(oomph_genre::is_design) {
        if args.events.is_some() || args.against.is_some() || !args.only.is_empty() {
            let message =
                format!("`{name}` is a design file; --events, --against and --only are for rules");
            return Err(Failure::Usage(message));
        }
        return draw(source, &folder);
    }
    let mut preview = Preview::new(named(name)?);
    preview.against = args.against.as_deref().map(named).transpose()?;
    let recording = args.events.as_deref().map(load_recording).transpose()?;
    preview.events = recording.map(|recording| (recording, from_s));
    (preview.only, preview.flash_limiter) = (args.only, !args.no_flash_limiter);
    let summary = preview.write(&folder).map_err(Failure::Message)?;
    for warning in &summary.warnings {
        eprintln!("warning: {warning}");
    }
    let printed = print(name, &summary);
    if summary
        .clips
        .iter()
        .any(|clip| clip.flashes.verdict().fails())
    {
        return Err(Failure::Reported);
    }
    printed
}

fn print(name: &str, summary: &Summary) -> Outcome {
    let mut out = std::io::stdout().lock();
    let names = summary
        .clips
        .iter()
        .map(|clip| clip.name.escape_debug().to_string());
    writeln!(
        out,
        "Rendered {name}: {}.",
        Vec::from_iter(names).join(", ")
    )?;
    let verdicts = summary.clips.iter().map(|clip| clip.flashes.verdict());
    writeln!(
        out,
        "Flashes: {}. {DISCLAIMER}",
        verdicts.max().unwrap_or(Verdict::Pass).name()
    )?;
    for clip in &summary.clips {
        for finding in clip.flashes.findings() {
            writeln!(out, "  {}: {finding}", clip.name.escape_debug())?;
        }
    }
    Ok(writeln!(
        out,
        "Open {} in a browser.",
        summary.page.display()
    )?)
}

/// A design with faults is drawn all the same: the picture is how to understand them.
fn draw(source: Source, folder: &Folder) -> Outcome {
    let stem = Path::new(source.name()).file_stem().unwrap_or_default();
    let name = format!("{}.svg", stem.display());
    let design = Design::load(source).map_err(|diagnostics| {
        report(&diagnostics);
        Failure::Reported
    })?;
    let path = folder
        .write(&name, design.draw().as_bytes())
        .map_err(Failure::Message)?;
    Ok(writeln!(
        std::io::stdout(),
        "Open {} in a browser.",
        path.display()
    )?)
}
