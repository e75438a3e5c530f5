//! The manual's clips, filmed in Godot from the snippets on its pages.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{addon, godot, shell};

const SIZE: &str = "384x216";
/// Lossy WebP leaves a smear behind all that moves, which would pass for a trail. So a clip is
/// lossless, and is kept small by a palette.
const FEW_COLORS: &str = "split[a][b];[a]palettegen=max_colors=96[p];[b][p]paletteuse=dither=none";

#[derive(clap::Args)]
pub struct Args {
    /// Only the clips whose name contains this, such as `tutorial` or `heavy-hit`.
    filter: Option<String>,
    /// Build nothing, and use the library that is in the addon.
    #[arg(long)]
    built: bool,
}

pub fn run(args: &Args) -> Result<()> {
    shell::need_programs(&[("ffmpeg", "ffmpeg")])?;
    if !args.built {
        addon::build_debug()?;
    }
    let project = godot::project();
    godot::import(&project)?;
    let frames = tempfile::tempdir()?;
    let mut film = godot::drawing(&project, godot::RENDERERS[0])?;
    film.args(["--resolution", SIZE, "--fixed-fps", "60"])
        .args(["--quit-after", "30000"])
        .args(["--script", "res://tests/manual/film.gd", "--"]);
    let log = godot::finish(film.arg(frames.path()).args(&args.filter))?;
    ensure!(!log.contains("Oomph:"), "{log}\na snippet drew a warning");
    let clips: Vec<_> = shell::files(frames.path()).collect();
    ensure!(
        !clips.is_empty(),
        "no clip has such a name: see docs/media/tutorial and docs/media/cookbook"
    );
    for raw in clips {
        let name = raw.strip_prefix(frames.path())?.with_extension("webp");
        let clip = shell::root().join("docs/media").join(&name);
        encode(&raw, &clip)?;
        println!("{}: {} kB", name.display(), clip.metadata()?.len() / 1000);
    }
    Ok(())
}

fn encode(raw: &Path, clip: &Path) -> Result<()> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args(["-loglevel", "error", "-y", "-f", "rawvideo"])
        .args(["-pixel_format", "rgb24", "-video_size", SIZE])
        .args(["-framerate", "30", "-i"])
        .arg(raw)
        .args([
            "-vf",
            FEW_COLORS,
            "-c:v",
            "libwebp_anim",
            "-pix_fmt",
            "bgra",
        ])
        .args(["-lossless", "1", "-quality", "90", "-loop", "0"]);
    shell::run(ffmpeg.arg(clip))
}
