//! When each frame of a video is shown, by ffprobe.

use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use super::{ffmpeg, hdr};

const STREAM: &str = "format=format_name:stream_side_data=side_data_type:stream=r_frame_rate,\
    time_base,duration,nb_frames,pix_fmt,color_transfer,color_primaries,color_space";
/// Versions of ffprobe differ in their name for a frame's length.
const FRAME: &str = "frame=best_effort_timestamp_time,duration_time,pkt_duration_time,\
    interlaced_frame,color_transfer";
/// The rate that ffmpeg makes up for a file that gives none.
const GUESSED_FPS: f64 = 25.0;
/// Some containers round times to a millisecond.
const ROUNDING_S: f64 = 0.002;
/// A header's length may be off by a few frames with nothing missing.
const LEEWAY_S: f64 = 0.25;

pub(super) struct Video {
    /// ffprobe's name for the container.
    pub format: String,
    /// When each frame is on the screen, from 0. Each field of interlaced footage is one.
    pub frames: Vec<Range<f64>>,
    pub is_interlaced: bool,
    /// Whether its rate varies, so that `fps` is an average.
    pub is_uneven: bool,
    pub fps: f64,
}

/// What the file says of one frame.
struct Stamp {
    time_s: Option<f64>,
    length_s: Option<f64>,
    is_interlaced: bool,
}

/// A number or a ratio over 0.
fn positive(text: Option<&str>) -> Option<f64> {
    let (over, under) = text?.split_once('/').unwrap_or((text?, "1"));
    let number = over.parse::<f64>().ok()? / under.parse::<f64>().ok()?;
    (number.is_finite() && number > 0.0).then_some(number)
}

impl Video {
    pub fn probe(file: &Path) -> Result<Self, String> {
        let about = ffmpeg::probe(file, STREAM, "json")?;
        let about: Value = serde_json::from_slice(&about).map_err(|it| it.to_string())?;
        let stream = only_stream(&about)?;
        hdr::check_stream(stream)?;
        let format = about["format"]["format_name"].as_str().unwrap_or_default();
        let rate = positive(stream["r_frame_rate"].as_str()).unwrap_or(GUESSED_FPS);
        let stamps = stamps(file)?;
        let is_bare = format.ends_with("_pipe")
            || ["mjpeg", "image2", "h264", "hevc"].contains(&format)
            || stamps.iter().all(|it| it.time_s.is_none());
        if is_bare && rate == GUESSED_FPS && stamps.len() > 1 {
            return Err("its frames have no times. Give it its true rate: \
                ffmpeg -r RATE -i FILE timed.mkv"
                .into());
        }
        let mut frames = times(&stamps, rate);
        check_whole(stream, &frames)?;
        let is_uneven = (frames.iter().zip(0..))
            .any(|(it, nth)| (it.start - f64::from(nth) / rate).abs() > ROUNDING_S);
        let mut fps = match frames.last() {
            Some(last) if is_uneven => frames.len() as f64 / last.end,
            _ => rate,
        };
        // Two fields are shown in turn. Taken as one picture, a flash between them would blur away.
        let is_interlaced = stamps.len() > 1 && stamps.iter().any(|it| it.is_interlaced);
        if is_interlaced {
            let halves = |Range { start, end }: Range<f64>| {
                [start..start.midpoint(end), start.midpoint(end)..end]
            };
            (frames, fps) = (frames.into_iter().flat_map(halves).collect(), 2.0 * fps);
        }
        Ok(Self {
            format: format.into(),
            frames,
            is_interlaced,
            is_uneven,
            fps,
        })
    }
}

fn only_stream(about: &Value) -> Result<&Value, String> {
    match about["streams"].as_array().map_or(&[][..], Vec::as_slice) {
        [stream] => Ok(stream),
        [] => Err("it has no video in it. Give a video, or a folder of numbered images.".into()),
        streams => Err(format!(
            "it has {} video tracks. Copy each to a file of its own, and count those: \
             ffmpeg -i FILE -map 0:V:0 -c copy first.mkv",
            streams.len()
        )),
    }
}

fn stamps(file: &Path) -> Result<Vec<Stamp>, String> {
    let printed = ffmpeg::probe(file, FRAME, "compact")?;
    let printed = String::from_utf8_lossy(&printed);
    let lines = printed.lines().filter_map(|it| it.strip_prefix("frame|"));
    let stamp = |line: &str| {
        let get = |key| {
            let mut entries = line.split('|').filter_map(|entry| entry.split_once('='));
            entries.find(|entry| entry.0 == key).map(|entry| entry.1)
        };
        // A recording may turn to HDR part of the way through.
        hdr::check_curve(get("color_transfer"))?;
        Ok(Stamp {
            time_s: get("best_effort_timestamp_time").and_then(|it| it.parse().ok()),
            length_s: positive(get("duration_time").or(get("pkt_duration_time"))),
            is_interlaced: get("interlaced_frame") == Some("1"),
        })
    };
    lines.map(stamp).collect()
}

fn times(stamps: &[Stamp], rate: f64) -> Vec<Range<f64>> {
    let mut now_s = 0.0;
    let shown = |(nth, stamp): (usize, &Stamp)| {
        let next_s = stamps.get(nth + 1).and_then(|next| next.time_s);
        let gap_s = next_s.zip(stamp.time_s).map(|(next, this)| next - this);
        // Where recordings are joined, the clock starts again.
        let length_s = gap_s.filter(|gap| *gap >= 0.0).or(stamp.length_s);
        let start_s = now_s;
        now_s += length_s.unwrap_or(1.0 / rate);
        start_s..now_s
    };
    stamps.iter().enumerate().map(shown).collect()
}

/// A file that is cut between two frames decodes with no complaint, but its header tells.
fn check_whole(stream: &Value, frames: &[Range<f64>]) -> Result<(), String> {
    let number = |key: &str| positive(stream[key].as_str()).unwrap_or(0.0);
    let declared = number("nb_frames");
    let declared_s = number("duration").max(declared * number("time_base"));
    let end_s = frames.last().map_or(0.0, |last| last.end);
    // A trimmed video has more frames than it shows, so the count alone proves nothing.
    match declared as usize > frames.len() && declared_s > end_s + LEEWAY_S {
        true => Err(ffmpeg::cut_short(frames.len(), declared as usize)),
        false => Ok(()),
    }
}
