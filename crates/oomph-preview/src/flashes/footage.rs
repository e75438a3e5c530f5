//! Reads a folder of frames, or a video through ffmpeg.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tiny_skia::Pixmap;

use super::{Counter, GRID, Report};

const FOLDER_FPS: f64 = 60.0;
/// Screen recordings claim rates of 1,000 and more, which are only the resolution of their clocks.
const MOST_FPS: f64 = 240.0;
const IMAGES: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "tga", "ppm", "webp", "tiff"];

/// Counts the flashes in a folder of frames or a video. `fps` is the rate of a folder's frames, by
/// default 60; a video has its own.
pub fn count(path: &Path, fps: Option<f64>) -> Result<Report, String> {
    let unreadable = |cause: String| format!("cannot read `{}`: {cause}", path.display());
    let about = path.metadata().map_err(|it| unreadable(it.to_string()))?;
    let report = match about.is_dir() {
        true => count_folder(path, fps.unwrap_or(FOLDER_FPS)),
        false => count_video(path),
    };
    match report.map_err(unreadable)? {
        report if report.frames < 2 => Err(format!(
            "`{}` has fewer than two frames. Give a video, or a folder of numbered images.",
            path.display()
        )),
        report => Ok(report),
    }
}

fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// A name with its numbers padded, so that frame 10 comes after frame 9.
fn in_order(path: &Path) -> Vec<u8> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let runs = name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.flat_map(|run| {
        let width: usize = if run[0].is_ascii_digit() { 32 } else { 0 };
        std::iter::repeat_n(b'0', width.saturating_sub(run.len())).chain(run.iter().copied())
    })
    .collect()
}

fn count_folder(folder: &Path, fps: f64) -> Result<Report, String> {
    let entries = folder.read_dir().map_err(|cause| cause.to_string())?;
    let mut files: Vec<PathBuf> = entries
        .flatten()
        // macOS leaves a hidden `._name.png` beside each file on a foreign disk.
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|entry| entry.path())
        .filter(|path| path.is_file() && IMAGES.contains(&extension(path).as_str()))
        .collect();
    files.sort_by_cached_key(|path| in_order(path));
    let mut counter = Counter::new(fps);
    for file in files {
        let read = match extension(&file).as_str() {
            "png" => Pixmap::load_png(&file)
                .map(|image| counter.add(image.data(), image.width() as usize))
                .map_err(|cause| cause.to_string()),
            _ => decode(&file, "", &mut counter),
        };
        let name = file.file_name().unwrap_or_default().display();
        read.map_err(|cause| format!("its frame `{name}` is unreadable: {cause}"))?;
    }
    Ok(counter.finish())
}

/// A call of ffmpeg or ffprobe that reads one local file, whatever its name or contents say.
fn tool(program: &str, file: &Path) -> Command {
    let mut input = OsString::from("file:");
    input.push(file);
    let mut command = Command::new(program);
    command.args(["-v", "error", "-protocol_whitelist", "file", "-i"]);
    command.arg(input).stdin(Stdio::null());
    command
}

fn not_started(cause: io::Error) -> String {
    format!("ffmpeg did not start ({cause}). Install it, or give a folder of PNG frames.")
}

fn complaint(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    format!("ffmpeg says: {}", text.lines().last().unwrap_or("nothing"))
}

fn count_video(file: &Path) -> Result<Report, String> {
    let mut probe = tool("ffprobe", file);
    probe.args(["-select_streams", "v:0", "-of", "json"]);
    probe.args(["-show_entries", "stream=r_frame_rate"]);
    let answer = probe.output().map_err(not_started)?;
    if !answer.status.success() {
        return Err(complaint(&answer.stderr));
    }
    let about: serde_json::Value = serde_json::from_slice(&answer.stdout).unwrap_or_default();
    let rate = about["streams"][0]["r_frame_rate"].as_str();
    let fps = rate
        .and_then(|rate| rate.split_once('/'))
        .and_then(|(frames, seconds)| {
            Some(frames.parse::<f64>().ok()? / seconds.parse::<f64>().ok()?)
        })
        .filter(|fps| *fps > 0.0)
        .ok_or("it has no video in it")?
        .min(MOST_FPS);
    let mut counter = Counter::new(fps);
    // Where a recording's rate varies, this repeats frames, so that each is counted at its true time.
    decode(file, &format!("fps={fps},"), &mut counter)?;
    Ok(counter.finish())
}

fn decode(file: &Path, filters: &str, counter: &mut Counter) -> Result<(), String> {
    let [width, height] = GRID;
    let filters =
        format!("{filters}scale={width}:{height}:flags=area+accurate_rnd+full_chroma_int");
    let mut ffmpeg = tool("ffmpeg", file);
    ffmpeg.args(["-xerror", "-map", "0:v:0", "-vf", &filters]);
    ffmpeg.args(["-pix_fmt", "rgba", "-f", "rawvideo", "-"]);
    let piped = ffmpeg.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().map_err(not_started)?;
    let mut pixels = child.stdout.take().expect("it was piped");
    std::thread::scope(|scope| {
        // Both pipes are drained at once, or a damaged file's many complaints would stall ffmpeg.
        scope.spawn(move || {
            let mut frame = vec![0; 4 * width * height];
            while pixels.read_exact(&mut frame).is_ok() {
                counter.add(&frame, width);
            }
        });
        let ended = child.wait_with_output().map_err(|it| it.to_string())?;
        // A verdict on only a part of a damaged video would mislead.
        match ended.status.success() && ended.stderr.is_empty() {
            true => Ok(()),
            false => Err(complaint(&ended.stderr)),
        }
    })
}
