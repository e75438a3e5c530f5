//! Counts a folder of numbered images.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use tiny_skia::Pixmap;

use super::{Counter, GRID, Report, ffmpeg, hdr};

const IMAGES: &str = "png jpg jpeg bmp tga ppm webp tif tiff";
const ANIMATED: &str = "it is not one still picture. Count it by itself.";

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

pub(super) fn count(folder: &Path, fps: f64) -> Result<Report, String> {
    let entries = folder
        .read_dir()
        .and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut files: Vec<PathBuf> = (entries.map_err(|cause| cause.to_string())?.iter())
        // macOS leaves a hidden `._name.png` beside each file on a foreign disk.
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|entry| entry.path())
        .filter(|path| !path.is_dir() && IMAGES.split(' ').any(|it| it == extension(path)))
        .collect();
    files.sort_by_cached_key(|path| in_order(path));
    let mut counter = Counter::new(fps);
    for file in files {
        let added = match extension(&file).as_str() {
            "png" => add_png(&file, &mut counter),
            _ => add_other(&file, &mut counter),
        };
        let name = file.file_name().unwrap_or_default().display();
        added.map_err(|cause| format!("its frame `{name}`: {cause}"))?;
    }
    Ok(counter.finish())
}

fn unreadable(cause: impl std::fmt::Display) -> String {
    format!("it is unreadable ({cause}). {}", ffmpeg::EXPORT_AGAIN)
}

fn add_png(file: &Path, counter: &mut Counter) -> Result<(), String> {
    let bytes = std::fs::read(file).map_err(unreadable)?;
    let header = png::Decoder::new(Cursor::new(&bytes)).read_info();
    let header = header.map_err(unreadable)?;
    hdr::check_png(header.info())?;
    if (header.info().animation_control).is_some_and(|it| it.num_frames > 1) {
        return Err(ANIMATED.into());
    }
    let image = Pixmap::decode_png(&bytes).map_err(unreadable)?;
    counter.add(image.data(), image.width() as usize);
    Ok(())
}

fn add_other(file: &Path, counter: &mut Counter) -> Result<(), String> {
    match ffmpeg::decode(file, false, |pixels| counter.add(pixels, GRID[0]))? {
        1 => Ok(()),
        _ => Err(ANIMATED.into()),
    }
}
