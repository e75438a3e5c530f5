//! Counts a video or a folder of frames. What cannot be judged whole is refused.

use std::ops::Range;
use std::path::Path;

use super::probe::Video;
use super::{Counter, GRID, Report, SUSTAINED_WINDOW_S, animation, ffmpeg, images};

const FOLDER_FPS: f64 = 60.0;
/// No verdict looks further back than this, so a loop shows nothing new after it.
const LOOPED_S: f64 = SUSTAINED_WINDOW_S + 1.0;

/// Counts the flashes in a folder of frames or a video. `fps` is the rate of a folder's frames, by
/// default 60; a video has its own.
pub fn count(path: &Path, fps: Option<f64>) -> Result<Report, String> {
    let uncounted = |cause: String| format!("cannot count `{}`: {cause}", path.display());
    let about = path.metadata().map_err(|it| uncounted(it.to_string()))?;
    let report = match about.is_dir() {
        true => images::count(path, fps.unwrap_or(FOLDER_FPS)),
        false => count_video(path),
    };
    match report.map_err(uncounted)? {
        report if report.frames < 2 => Err(format!(
            "`{}` has fewer than two frames. Give a video, or a folder of numbered images.",
            path.display()
        )),
        report => Ok(report),
    }
}

fn count_video(file: &Path) -> Result<Report, String> {
    let video = Video::probe(file)?;
    let mut counter = Counter::new(video.fps);
    let [_, .., last] = &video.frames[..] else {
        return Ok(counter.finish());
    };
    let repeats = animation::repeats(file, &video)?;
    let (mut frames, mut opening) = (video.frames.iter(), Vec::new());
    let decoded = ffmpeg::decode(file, video.is_interlaced, |pixels| {
        let Some(shown_s) = frames.next() else {
            return;
        };
        counter.add_at(pixels, GRID[0], shown_s.clone());
        if repeats > 0 && shown_s.start < LOOPED_S {
            opening.push((pixels.to_vec(), shown_s));
        }
    })?;
    if decoded != video.frames.len() {
        return Err(ffmpeg::cut_short(decoded, video.frames.len()));
    }
    // Two frames that take turns for ever are a strobe, though the file holds one transition.
    let passes = (LOOPED_S / last.end).ceil() as usize;
    for pass in 1..=repeats.min(passes) {
        let later_s = pass as f64 * last.end;
        for (pixels, Range { start, end }) in &opening {
            counter.add_at(pixels, GRID[0], start + later_s..end + later_s);
        }
    }
    let mut report = counter.finish();
    (report.is_uneven, report.is_looped) = (video.is_uneven, repeats > 0);
    Ok(report)
}
