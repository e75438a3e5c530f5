//! Filters, and sound that follows a parameter.

use super::*;

const TONES: &str = r#""parameters": {"x": {"range": [0, 1]}}, "sounds": {
    "low": {"volume_db": -6, "body": {"loop": true, "synth": {"hz": 120}}},
    "high": {"volume_db": -6, "bus": "Music", "body": {"loop": true, "synth": {"hz": 4800}}},
    "pip": {"body": {"synth": {"hz": 600, "decay_s": 0.05}}}},"#;
const LOW: &str = r#"{"type": "play_sound", "cue": "low", "hold": true}"#;
const HIGH: &str = r#"{"type": "play_sound", "cue": "high", "hold": true}"#;

fn filter(keys: &str) -> String {
    format!(r#"{{"type": "audio_filter", {keys}, "in_s": 0, "out_s": 0, "duration_s": 0.5}}"#)
}

fn decibels(frames: &[Stereo], hz: f64) -> f64 {
    20.0 * (amplitude(frames, hz) / 0.25).log10()
}

#[test]
fn a_filter_cuts_12_db_an_octave_on_its_bus_alone_and_leaves_no_trace() {
    for (keys, wanted) in [
        (r#""cutoff_hz": 600"#, [0.0, -36.7]),
        (r#""cutoff_hz": 4800"#, [0.0, -3.0]),
        (r#""kind": "high_pass", "cutoff_hz": 480"#, [-24.1, 0.0]),
        (r#""cutoff_hz": 600, "bus": "SFX""#, [0.0, 0.0]),
        (r#""cutoff_hz": 600, "bus": "Music""#, [0.0, -36.7]),
    ] {
        let rules = [
            ("tones", &*format!("{LOW}, {HIGH}")),
            ("filter", &filter(keys)),
        ];
        let (mut rig, mut plain) = (Rig::new(TONES, &rules), Rig::new(TONES, &rules));
        rig.fire("tones", 5);
        let heard = &rig.fire("filter", 30)[16 * FRAME..28 * FRAME];
        let plain = plain.fire("tones", 65);
        for (hz, wanted) in [120.0, 4800.0].into_iter().zip(wanted) {
            let found = decibels(heard, hz) - decibels(&plain[21 * FRAME..33 * FRAME], hz);
            assert!((found - wanted).abs() < 0.1, "{keys}: {found}");
        }
        assert_eq!(rig.run(30)[20 * FRAME..], plain[55 * FRAME..]);
    }
}

#[test]
fn no_filter_clicks_however_abruptly_it_comes_goes_or_moves() {
    let live = r#""cutoff_hz": {"from": "@parameter.x", "map": [[0, 100], [1, 20000]]}"#;
    for keys in [
        live,
        &format!(r#""kind": "high_pass", {live}"#),
        r#""kind": "reverb", "amount": "@parameter.x""#,
    ] {
        let mut rig = Rig::new(TONES, &[("tone", LOW), ("filter", &filter(keys))]);
        rig.fire("tone", 5);
        rig.heard.clear();
        for number in 0..12 {
            rig.player.set_parameter("x", number % 2);
            rig.fire("filter", 7);
        }
        rig.run(60);
        // A jump of a hundredth of this tone would make 0.0025.
        assert!(
            sharpest(&rig.heard) < 0.002,
            "{keys}: {}",
            sharpest(&rig.heard)
        );
    }
}

#[test]
fn a_reverb_rings_on_for_its_length_and_is_no_louder_for_being_long() {
    for ring_s in [0.5, 4.0] {
        let reverb = format!(
            r#"{{"type": "audio_filter", "kind": "reverb", "amount": 1, "reverb_s": {ring_s}, "hold": true}}"#
        );
        let mut rig = Rig::new(
            TONES,
            &[
                ("room", &reverb),
                ("pip", r#"{"type": "play_sound", "cue": "pip"}"#),
            ],
        );
        rig.fire("room", 20);
        let heard = rig.fire("pip", 150);
        let at = |seconds: f64| {
            20.0 * peak(&heard[(seconds * RATE as f64) as usize..][..6 * FRAME]).log10()
        };
        let fall = at(0.15) - at(0.15 + ring_s / 2.0);
        assert!(
            (24.0..40.0).contains(&fall) && at(0.15) > -45.0 && at(0.0) < -6.0,
            "{fall} from {}",
            at(0.15)
        );
    }
}

#[test]
fn a_loop_follows_a_swept_parameter_in_volume_and_pitch_with_no_click() {
    let steered = r#"{"type": "play_sound", "cue": "low", "hold": true,
        "volume_db": {"from": "@parameter.x", "map": [[0, -24], [1, 0]]},
        "pitch": {"from": "@parameter.x", "map": [[0, 1], [1, 2]]}}"#;
    let mut rig = Rig::new(TONES, &[("go", steered)]);
    let handle = rig.player.fire("go");
    for value in [0.0, 0.5, 1.0, 0.0] {
        rig.player.set_parameter("x", value);
        let found = decibels(&rig.run(22)[2 * FRAME..], 120.0 * (1.0 + value));
        assert!(
            (found + 24.0 * (1.0 - value)).abs() < 0.1,
            "{value}: {found}"
        );
    }
    rig.player.stop(handle);
    assert_eq!(peak(&rig.run(20)[15 * FRAME..]), 0.0);
    assert!(sharpest(&rig.heard) < 0.005, "{}", sharpest(&rig.heard));
}

#[test]
fn a_crossfade_starts_on_its_bar_by_the_audios_own_count_however_the_frames_fall() {
    let music = r#""music": {"m": {"bpm": 250, "bars": 1, "stems": {"a": {"synth": {"hz": 500}}}, "states": {"quiet": [], "loud": ["a"]}}},"#;
    let state = |name| {
        format!(r#"{{"type": "music_state", "state": "{name}", "on": "bar", "fade_s": 0.01}}"#)
    };
    let mut rig = Rig::new(
        music,
        &[("quiet", &state("quiet")), ("loud", &state("loud"))],
    );
    rig.fire("quiet", 1);
    rig.player.fire("loud");
    let mut rng = fastrand::Rng::with_seed(3);
    // The game's frames are uneven, and its clock runs 3% fast.
    while rig.heard.len() < RATE + RATE / 4 {
        let mut out = vec![[0.0; 2]; rng.usize(200..6000)];
        rig.mixer.render(&mut out);
        rig.player.step(1.03 * out.len() as f64 / RATE as f64);
        rig.mixer.play(rig.player.frame());
        rig.player.sync_music(rig.mixer.music_position_s().unwrap());
        rig.heard.extend(out);
    }
    let onset = rig
        .heard
        .iter()
        .position(|frame| frame[0].abs() > 1e-4)
        .unwrap();
    // The limiter delays all by 64 samples.
    assert!(onset.abs_diff(RATE * 96 / 100 + 64) <= 32, "{onset}");
}
