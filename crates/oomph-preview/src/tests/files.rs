//! The files beside the page, and the folder that takes them.

use std::fs;

use super::{clips, picture, preview, rules};
use crate::Folder;
use crate::folder::stems;

#[test]
fn the_gif_and_the_wav_show_the_hit_at_the_same_time() {
    let effects =
        r#"{"type": "flash_overlay", "alpha": 0.5}, {"type": "play_sound", "cue": "hit_light"}"#;
    let (rules, out) = (rules("hit", effects), tempfile::tempdir().unwrap());
    preview(rules.clone())
        .write(&Folder::new(out.path(), false))
        .unwrap();
    let beat = &clips(&rules)[0].beats[0];

    let mut wav = hound::WavReader::open(out.path().join("hit.wav")).unwrap();
    assert_eq!(wav.duration() as usize, beat.frames * 800);
    let onset = wav
        .samples::<i16>()
        .position(|it| it.unwrap().abs() > 300)
        .unwrap();
    assert_eq!(onset / 2 / 800, beat.lead);

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = fs::File::open(out.path().join("hit.gif")).unwrap();
    let frames: Vec<_> = options
        .read_info(file)
        .unwrap()
        .into_iter()
        .flatten()
        .collect();
    let hundredths: usize = frames.iter().map(|frame| usize::from(frame.delay)).sum();
    assert_eq!(hundredths, beat.frames * 100 / 60);
    let (shown, truth) = (
        &frames[beat.lead / 2].buffer,
        picture(Some(&rules), beat, 0),
    );
    let opaque = shown
        .chunks(4)
        .zip(truth.data().chunks(4))
        .filter(|(it, _)| it[3] > 0);
    let errors =
        Vec::from_iter(opaque.flat_map(|(a, b)| (0..3).map(|part| a[part].abs_diff(b[part]))));
    assert!(errors.len() > 3 * 640 * 350 && errors.iter().all(|error| *error < 20));

    let sheet = tiny_skia::Pixmap::load_png(out.path().join("hit.png")).unwrap();
    let sky = |cell: u32| sheet.pixel(20 + 488 * cell, 12).unwrap().red();
    assert!(
        sky(0) > 130 && sky(1) < sky(0) && sky(3) < sky(1),
        "the flash fades along the row"
    );
}

#[test]
fn only_a_previews_own_files_are_replaced() {
    let out = tempfile::tempdir().unwrap();
    let (folder, path) = (Folder::new(out.path(), false), out.path().join("a.gif"));
    folder.write("a.gif", b"first").unwrap();
    folder.write("a.gif", b"second").unwrap();
    fs::write(&path, "retouched").unwrap();
    assert!(
        folder
            .write("a.gif", b"third")
            .unwrap_err()
            .contains("--force")
    );
    assert_eq!(fs::read(&path).unwrap(), b"retouched");
    Folder::new(out.path(), true)
        .write("a.gif", b"third")
        .unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"third");
}

#[test]
fn a_file_in_the_way_stops_it_before_anything_is_written() {
    let out = tempfile::tempdir().unwrap();
    fs::write(out.path().join("index.html"), "my site").unwrap();
    let refused =
        preview(rules("hit", r#"{"type": "blink"}"#)).write(&Folder::new(out.path(), false));
    assert!(refused.unwrap_err().contains("index.html"));
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 1);
}

#[test]
fn any_signal_gets_a_safe_file_name_of_its_own() {
    let names = stems(["../../hit", "Hit", "hit", "NUL", "", "café (enter)"].into_iter());
    assert_eq!(
        names,
        ["hit", "Hit-2", "hit-3", "NUL-2", "signal", "café_enter"]
    );
}
