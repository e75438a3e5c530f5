//! `oomph preview`.

mod inputs;
mod saves;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use oomph::trace::Recording;
use oomph::{Disk, Files, LoadError};
use oomph_format::Source;
use oomph_genre::Design;
use oomph_preview::flashes::{DISCLAIMER, Verdict};
use oomph_preview::{Folder, Live, Preview, Summary};

use self::inputs::named;
use self::saves::Saves;
use crate::failure::{Failure, Outcome, load_recording, report};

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
    /// Render again at each save, and keep the open page up to date.
    #[arg(long)]
    watch: bool,
    /// The folder to write to.
    #[arg(long, value_name = "DIR", default_value = "oomph-preview")]
    out: PathBuf,
    /// Replace files there that a preview did not make, or that have been changed since.
    #[arg(long)]
    force: bool,
}

impl Args {
    /// Adds to `paths` each file that it reads.
    fn load(&self, name: &str, paths: &mut Vec<PathBuf>) -> Result<Preview, LoadError> {
        let mut preview = Preview::new(named(name, paths)?);
        preview.against = self
            .against
            .as_ref()
            .map(|it| named(it, paths))
            .transpose()?;
        (preview.only, preview.flash_limiter) = (self.only.clone(), !self.no_flash_limiter);
        Ok(preview)
    }
}

fn report_warnings(preview: &Preview) {
    for named in std::iter::once(&preview.rules).chain(&preview.against) {
        report(named.rules.warnings());
    }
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
        if args.watch {
            return Err(Failure::Usage(format!(
                "`{name}` is a design file; --watch is for rules"
            )));
        }
        return draw(source, &folder);
    }
    let events = || {
        let recording = args.events.as_deref().map(load_recording).transpose();
        recording.map(|it| it.map(|recording| (recording, from_s)))
    };
    if args.watch {
        return watch(&args, name, events()?, Live::new(folder));
    }
    let mut preview = args.load(name, &mut Vec::new())?;
    report_warnings(&preview);
    preview.events = events()?;
    let summary = preview.write(&folder).map_err(Failure::Message)?;
    let printed = print(name, &summary).and_then(|()| invite(&summary.page));
    if summary
        .clips
        .iter()
        .any(|clip| clip.flashes.verdict().fails())
    {
        return Err(Failure::Reported);
    }
    printed
}

/// Renders at each save, until it is interrupted.
fn watch(args: &Args, name: &str, events: Option<(Recording, f64)>, mut live: Live) -> Outcome {
    let unwatchable = |cause| Failure::Message(format!("cannot watch `{name}`: {cause}"));
    let (mut saves, mut is_open) = (Saves::new().map_err(unwatchable)?, false);
    let mut is_first = true;
    loop {
        let mut paths = Vec::new();
        let loaded = args.load(name, &mut paths);
        if std::mem::take(&mut is_first) && !paths.iter().any(|it| it.exists()) {
            loaded?;
            return Err(Failure::Usage(format!(
                "`{name}` is built in, so there is nothing to watch. \
                 Write {{ \"extends\": \"{name}\" }} in {USUAL_FILE}, and watch that."
            )));
        }
        // A file may have been saved after it was read, and before it was followed.
        if saves.follow(&paths).map_err(unwatchable)? {
            continue;
        }
        let errors = match loaded {
            Ok(mut preview) => {
                report_warnings(&preview);
                preview.events = events.clone();
                let shown = live.show(&preview, &saves.is_stale, |page| {
                    if !std::mem::replace(&mut is_open, true) {
                        // If nobody reads the output, printing the summary ends the watch.
                        let _ = invite(page);
                    }
                });
                if let Ok(Some(summary)) = &shown {
                    print(name, summary)?;
                }
                shown.err().inspect(|message| eprintln!("error: {message}"))
            }
            Err(error) => {
                report(&error.diagnostics);
                Some(error.to_string())
            }
        };
        if let Some(errors) = errors {
            live.fail(&errors).map_err(Failure::Message)?;
        }
        if !saves.is_stale.load(Ordering::SeqCst) {
            writeln!(std::io::stdout(), "Watching {name}. Press Ctrl+C to stop.")?;
        }
        saves.wait();
    }
}

fn invite(page: &Path) -> Outcome {
    Ok(writeln!(
        std::io::stdout(),
        "Open {} in a browser.",
        page.display()
    )?)
}

fn print(name: &str, summary: &Summary) -> Outcome {
    for warning in &summary.warnings {
        eprintln!("warning: {warning}");
    }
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
        for finding in &clip.findings {
            writeln!(out, "  {}: {finding}", clip.name.escape_debug())?;
        }
    }
    Ok(())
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
    invite(&path)
}
