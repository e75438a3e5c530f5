//! `oomph flashes`.

use std::io::Write;
use std::path::PathBuf;

use crate::failure::{Failure, Outcome};

/// Count the flashes in a video or a folder of frames. It certifies nothing.
#[derive(clap::Args)]
pub struct Args {
    /// A video, which needs ffmpeg, or a folder of numbered images.
    path: PathBuf,
    /// How many of a folder's frames make a second [default: 60].
    #[arg(long)]
    fps: Option<f64>,
}

pub fn run(args: Args) -> Outcome {
    if args.fps.is_some_and(|fps| !(1.0..=1000.0).contains(&fps)) {
        return Err(Failure::Usage("--fps takes a number from 1 to 1000".into()));
    }
    if args.fps.is_some() && args.path.is_file() {
        let message = "--fps is for a folder of frames; a video has its own rate";
        return Err(Failure::Usage(message.into()));
    }
    let report = oomph_preview::flashes::count(&args.path, args.fps).map_err(Failure::Message)?;
    let printed = writeln!(std::io::stdout(), "{report}");
    // A reader that has gone away must not turn a failure into a success.
    if report.verdict().fails() {
        return Err(Failure::Reported);
    }
    Ok(printed?)
}
