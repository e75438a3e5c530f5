//! Runs ffmpeg and ffprobe.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use super::GRID;

pub(super) const EXPORT_AGAIN: &str = "Record or export it again.";

/// A call that reads one local file, whatever its name or contents say.
fn tool(program: &str, options: &[&str], file: &Path) -> Command {
    let mut input = OsString::from("file:");
    input.push(file);
    let mut command = Command::new(program);
    command.args(["-v", "error", "-protocol_whitelist", "file"]);
    command.args(options).arg("-i").arg(input);
    command.stdin(Stdio::null());
    command
}

fn not_started(cause: io::Error) -> String {
    format!("ffmpeg did not start ({cause}). Install it, or give a folder of PNG frames.")
}

/// A verdict on only a part of a damaged video would mislead, so any complaint is a refusal.
fn without_complaint(ended: Output) -> Result<Vec<u8>, String> {
    if ended.status.success() && ended.stderr.is_empty() {
        return Ok(ended.stdout);
    }
    let text = String::from_utf8_lossy(&ended.stderr);
    let complaint = text.lines().rfind(|line| !line.starts_with(' '));
    Err(format!(
        "it is damaged, or of a kind that ffmpeg does not read ({}). {EXPORT_AGAIN}",
        complaint.map_or_else(|| ended.status.to_string(), Into::into)
    ))
}

pub(super) fn cut_short(decoded: usize, expected: usize) -> String {
    format!("it gives {decoded} frames where it should give {expected}. {EXPORT_AGAIN}")
}

/// What ffprobe prints of these entries. `V` leaves out cover pictures.
pub(super) fn probe(file: &Path, entries: &str, format: &str) -> Result<Vec<u8>, String> {
    let mut ffprobe = tool("ffprobe", &["-threads", "0"], file);
    ffprobe.args(["-select_streams", "V", "-show_entries", entries]);
    ffprobe.args(["-of", format]);
    without_complaint(ffprobe.output().map_err(not_started)?)
}

/// Gives each frame, or each field, once, as RGBA of the size of the grid. Returns how many there were.
pub(super) fn decode(
    file: &Path,
    as_fields: bool,
    mut take: impl FnMut(&[u8]) + Send,
) -> Result<usize, String> {
    let [width, height] = GRID;
    // The last field would get a time from the file's own clock, and be repeated up to it.
    let fields = if as_fields {
        "separatefields,setpts=N/50/TB,"
    } else {
        ""
    };
    let filters = format!("{fields}scale={width}:{height}:flags=area+accurate_rnd+full_chroma_int");
    // A steady rate in place of the file's own times leaves ffmpeg no reason to drop or repeat a frame.
    let mut ffmpeg = tool("ffmpeg", &["-r", "25"], file);
    ffmpeg.args(["-xerror", "-map", "0:V:0", "-vf", &filters]);
    ffmpeg.args(["-pix_fmt", "rgba", "-f", "rawvideo", "-"]);
    let piped = ffmpeg.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().map_err(not_started)?;
    let mut pixels = child.stdout.take().expect("it was piped");
    let mut decoded = 0;
    let ended = std::thread::scope(|scope| {
        let decoded = &mut decoded;
        // Both pipes are drained at once, or a damaged file's many complaints would stall ffmpeg.
        scope.spawn(move || {
            let mut frame = vec![0; 4 * width * height];
            while pixels.read_exact(&mut frame).is_ok() {
                take(&frame);
                *decoded += 1;
            }
        });
        child.wait_with_output()
    });
    without_complaint(ended.map_err(|cause| cause.to_string())?)?;
    Ok(decoded)
}
