//! The user's own files. Each of the samples is a quarter of a second of 440 Hz at 32,000 Hz.

use oomph_audio::read_from_disk;

use super::*;

fn load(
    file: &str,
    read: impl FnMut(&oomph::sound::SoundFile) -> std::io::Result<Vec<u8>>,
) -> (Rig, Vec<String>) {
    let path = format!(
        "{}/../../godot/tests/sound/files/{file}",
        env!("CARGO_MANIFEST_DIR")
    );
    let text = oomph_format::json!({
        "sounds": {"mine": {"body": path, "tail": {"synth": {"hz": 1000, "hold_s": 0.2}, "gain_db": -6}}},
        "rules": [{"id": "go", "trigger": "go", "effect": {"type": "play_sound", "cue": "mine"}}],
    });
    let (rules, mut library) = (
        Rules::parse(text.to_string()).unwrap(),
        Library::new(RATE as u32),
    );
    let warnings = library.load(rules.bank(), read);
    (
        Rig::with(rules, library),
        warnings.into_iter().map(|it| it.message).collect(),
    )
}

#[test]
fn wav_ogg_and_mp3_play_on_time_at_their_own_pitch_and_level() {
    for file in ["tone.wav", "tone.ogg", "tone.mp3"] {
        let (mut rig, warnings) = load(file, read_from_disk);
        assert_eq!(warnings, [""; 0]);
        let heard = rig.fire("go", 12);
        assert!((amplitude(heard, 440.0) - 0.25).abs() < 0.02, "{file}");
        assert!(
            amplitude(&heard[..FRAME], 440.0) > 0.2,
            "{file} starts late"
        );
        rig.run(20);
        assert!(rig.player.is_idle(), "{file} holds a voice past its end");
    }
}

#[test]
fn a_missing_or_broken_file_is_reported_and_the_other_layers_play() {
    let broken = load("tone.wav", |_| Ok(b"version https://git-lfs".to_vec()));
    for (mut rig, warnings) in [load("gone.wav", read_from_disk), broken] {
        assert!(warnings[0].starts_with("cannot play"), "{warnings:?}");
        assert!(amplitude(rig.fire("go", 10), 1000.0) > 0.2);
    }
}

#[test]
fn a_damaged_file_never_panics() {
    let mut rng = fastrand::Rng::with_seed(1);
    for file in ["tone.wav", "tone.ogg", "tone.mp3"].repeat(30) {
        let (mut rig, _) = load(file, |file| {
            let mut bytes = read_from_disk(file)?;
            bytes[rng.usize(..64)] = rng.choice([0, 1, 255]).unwrap();
            bytes.truncate(rng.usize(..2 * bytes.len()));
            Ok(bytes)
        });
        assert!(peak(rig.fire("go", 2)) < 1.0);
    }
}
