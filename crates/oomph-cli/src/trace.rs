//! `oomph trace`.

use std::io::{BufWriter, Write};

use oomph::{Capacities, Player};

use crate::failure::{Failure, Outcome, load_recording, load_rules};

/// A held effect never ends by itself.
const LONGEST_TAIL_S: f64 = 10.0;

/// Play an events file, and print every frame as a line of JSON.
#[derive(clap::Args)]
pub struct Args {
    /// A rule file, a folder or a built-in profile.
    rules: String,
    /// The events to play, one to a line, such as {"t": 0.5, "signal": "enemy_hit", "target": 7}.
    #[arg(long, value_name = "FILE")]
    events: String,
    /// Frames a second.
    #[arg(long, default_value_t = 60.0)]
    fps: f64,
    /// How long to play. By default until all is at rest, but at most 10 s past the last event.
    #[arg(long, value_name = "S")]
    seconds: Option<f64>,
    /// The seed of every random choice.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args) -> Outcome {
    if !(0.01..=100_000.0).contains(&args.fps) {
        return Err(Failure::Usage(
            "--fps takes a number from 0.01 to 100000".into(),
        ));
    }
    if args
        .seconds
        .is_some_and(|seconds| !(0.0..=1e7).contains(&seconds))
    {
        return Err(Failure::Usage(
            "--seconds takes a number from 0 to 10000000".into(),
        ));
    }
    let mut player = Player::with(load_rules(&args.rules)?, args.seed, Capacities::default());
    let recording = load_recording(&args.events)?;
    player.set_cameras([recording.camera()]);
    let end_s = args
        .seconds
        .unwrap_or(recording.end_s() + LONGEST_TAIL_S + 1.0 / args.fps);
    let mut playback = recording.play(args.fps);
    let mut out = BufWriter::new(std::io::stdout().lock());
    while playback.time_s() <= end_s {
        let t = playback.time_s();
        let frame = playback.step(&mut player);
        writeln!(out, "{}", oomph::trace::line(t, frame))?;
        for warning in &frame.warnings {
            eprintln!("warning: at {t:.3} s, {warning}");
        }
        if args.seconds.is_none() && playback.is_done() && !player.is_playing() {
            break;
        }
    }
    Ok(out.flush()?)
}
