//! What ffprobe does not tell of a GIF or an animated PNG: whether it loops, and whether it is whole.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::ffmpeg::{EXPORT_AGAIN, cut_short};
use super::probe::Video;

const FOR_EVER: usize = usize::MAX;

struct Animation {
    frames: usize,
    repeats: usize,
}

/// How many times it plays again after the first.
pub(super) fn repeats(file: &Path, video: &Video) -> Result<usize, String> {
    let animation = match video.format.as_str() {
        "gif" => read_gif(file),
        "apng" => read_png(file),
        _ => return Ok(0),
    };
    match animation.map_err(|cause| format!("it is damaged ({cause}). {EXPORT_AGAIN}"))? {
        it if it.frames > video.frames.len() => Err(cut_short(video.frames.len(), it.frames)),
        it => Ok(it.repeats),
    }
}

fn read_gif(file: &Path) -> Result<Animation, Box<dyn Error>> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(File::open(file)?)?;
    let mut frames = 0;
    while decoder.read_next_frame()?.is_some() {
        frames += 1;
    }
    let repeats = match decoder.repeat() {
        gif::Repeat::Finite(repeats) => repeats.into(),
        gif::Repeat::Infinite => FOR_EVER,
    };
    Ok(Animation { frames, repeats })
}

fn read_png(file: &Path) -> Result<Animation, Box<dyn Error>> {
    let reader = png::Decoder::new(BufReader::new(File::open(file)?)).read_info()?;
    let control = reader.info().animation_control;
    let control = control.ok_or("it does not say how it plays")?;
    let repeats = (control.num_plays as usize).checked_sub(1);
    Ok(Animation {
        frames: control.num_frames as usize,
        repeats: repeats.unwrap_or(FOR_EVER),
    })
}
