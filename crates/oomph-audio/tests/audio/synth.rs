//! Recipes.

use std::sync::Arc;

use oomph_audio::Samples;
use oomph_format::{Record, json};

use super::*;

fn variations(layer: &str, rate: usize) -> Vec<Arc<Samples>> {
    let rules = Rules::parse(format!(r#"{{"sounds": {{"mine": {{"body": {layer}}}}}}}"#)).unwrap();
    let mut library = Library::new(rate as u32);
    let clips = rules
        .bank()
        .clips()
        .skip(Rules::default().bank().clips().count());
    clips.map(|clip| library.samples(clip).unwrap()).collect()
}

fn render(layer: &str) -> Vec<Stereo> {
    variations(layer, RATE)[0].frames.clone()
}

#[test]
fn a_tune_plays_its_notes_in_tune_and_in_time() {
    let frames = render(
        r#"{"synth": {"notes": "A4 - . C#5+Eb5", "step_s": 0.1, "hold_s": 0.09, "decay_s": 0.005}}"#,
    );
    let heard = |step: usize| {
        [440.0, 554.37, 622.25].map(|hz| amplitude(&frames[step * 4800..][..4300], hz) > 0.2)
    };
    assert_eq!(
        [0, 1, 2, 3].map(heard),
        [
            [true, false, false],
            [true, false, false],
            [false; 3],
            [false, true, true]
        ]
    );
}

#[test]
fn filters_and_glides_shape_a_tone() {
    let saw = |more: &str| {
        render(&format!(
            r#"{{"synth": {{"wave": "saw", "hz": 200, "hold_s": 0.3, {more}}}}}"#
        ))
    };
    let brightness =
        |frames: &[Stereo]| amplitude(&frames[..2400], 4000.0) / amplitude(&frames[..2400], 200.0);
    assert!(
        (brightness(&saw("")) - 0.05).abs() < 0.005,
        "a saw's 20th harmonic"
    );
    assert!(brightness(&saw(r#""highpass_hz": 2000"#)) > 2.0);
    let closing = saw(r#""lowpass_hz": [16000, 400], "sweep_s": 0.25"#);
    assert!(brightness(&closing) > 0.04 && brightness(&closing[12_000..]) < 0.001);
}

#[test]
fn a_seed_decides_the_noise_and_variations_differ() {
    let noise = |seed| {
        variations(
            &format!(r#"{{"synth": {{"wave": "noise"}}, "seed": {seed}, "variations": 2}}"#),
            RATE,
        )
    };
    assert!(noise(1) == noise(1));
    assert!(noise(1)[0] != noise(2)[0] && noise(1)[0] != noise(1)[1]);
}

#[test]
fn a_loop_has_no_seam_and_no_dip() {
    let twice =
        render(r#"{"synth": {"hz": 220.4, "vibrato": 0.3, "vibrato_hz": 5.5}, "loop": true}"#)
            .repeat(2);
    assert!(sharpest(&twice) < 1e-3);
    assert!(twice.chunks(480).all(|stretch| peak(stretch) > 0.47));
}

#[test]
fn any_tone_within_its_limits_renders_finite_samples_that_do_not_clip() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..150 {
        let mut tone = json!({"wave": rng.choice(oomph::sound::Wave::ALL).unwrap().name()});
        for field in oomph::sound::Tone::fields() {
            let Some((least, most)) = field.limits.filter(|_| rng.bool()) else {
                continue;
            };
            let ends = [
                least,
                if field.name.ends_with("_s") {
                    0.05
                } else {
                    most
                },
            ];
            let [from, to] = [(); 2].map(|()| rng.choice(ends).unwrap());
            let glides = ["hz", "lowpass_hz", "highpass_hz"].contains(&field.name.as_str());
            tone[field.name.as_str()] = if glides {
                json!([from, to])
            } else {
                json!(from)
            };
        }
        let layer = json!({"synth": tone, "variations": 2, "loop": rng.u8(..8) == 0, "reverb": rng.u8(..2), "reverb_s": 0.05});
        for samples in variations(&layer.to_string(), rng.choice([8000, 44_100]).unwrap()) {
            assert!(
                samples
                    .frames
                    .as_flattened()
                    .iter()
                    .all(|it| it.abs() <= 0.501),
                "{layer}"
            );
        }
    }
}
