//! The mixer.

use oomph::Event;
use oomph_audio::Listener;

use super::*;

const TONE: &str = r#""sounds": {"tone": {"body": {"synth": {"hz": 200}, "loop": true}, "bus": "Music", "max_voices": 1}},"#;
const HOLD: (&str, &str) = (
    "hold",
    r#"{"type": "play_sound", "cue": "tone", "hold": true}"#,
);
/// The sharpest corner of that tone is 0.00034. Cutting it off makes one of up to 0.5.
const SMOOTH: f32 = 0.004;

#[test]
fn a_pile_of_loud_sounds_is_limited_and_not_clipped() {
    let loud = |cue| format!(r#"{{"type": "play_sound", "cue": "{cue}", "volume_db": 18}},"#);
    let mut rig = Rig::new(
        "",
        &[(
            "go",
            &["explosion", "hit_heavy", "pain", "shot"]
                .map(loud)
                .concat(),
        )],
    );
    (0..20).for_each(|_| _ = rig.fire("go", 1));
    assert!(
        (0.68..0.71).contains(&peak(&rig.heard)),
        "{}",
        peak(&rig.heard)
    );
    let mut rig = Rig::new(TONE, &[("go", &loud("tone"))]);
    let limited = &rig.fire("go", 20)[4800..];
    assert!(
        amplitude(limited, 600.0) < 0.01 * amplitude(limited, 200.0),
        "it distorts"
    );
}

#[test]
fn a_stolen_voice_and_a_retriggered_duck_do_not_click() {
    let duck = (
        "duck",
        r#"{"type": "audio_duck", "amount": 1, "duration_s": 0.45}"#,
    );
    let mut rig = Rig::new(TONE, &[HOLD, duck]);
    for frames in [7, 11, 13] {
        rig.fire("hold", frames);
    }
    for frames in [3, 20, 5] {
        rig.fire("duck", frames);
    }
    assert!(peak(rig.run(2)) < 0.07, "it is ducked");
    rig.run(40);
    assert!(
        (peak(rig.run(2)) - 0.5).abs() < 0.01,
        "it is back, and alone"
    );
    rig.player.stop_all();
    rig.run(20);
    assert!(!rig.mixer.is_playing());
    assert!(sharpest(&rig.heard) < SMOOTH, "{}", sharpest(&rig.heard));
}

#[test]
fn a_duck_applies_on_top_of_the_players_volume() {
    let mut rig = Rig::new(TONE, &[HOLD]);
    rig.fire("hold", 1);
    rig.mixer.set_bus_volume("Music", 0.5);
    rig.mixer.set_ducks([("Music", -20.0)]);
    let mut out = vec![[0.0; 2]; 9600];
    rig.mixer.render(&mut out);
    assert!((peak(&out[4800..]) - 0.025).abs() < 1e-3);
}

#[test]
fn a_positional_cue_is_panned_and_falls_off() {
    let sides = |x: f32| {
        let mut rig = Rig::new(
            TONE,
            &[(
                "go",
                r#"{"type": "play_sound", "cue": "tone", "positional": true}"#,
            )],
        );
        rig.mixer.set_listener(Listener {
            position: [100.0, 0.0, 0.0],
            right: [1.0, 0.0, 0.0],
        });
        let heard = rig.fire(Event::new("go").with("position", [x, 0.0]), 10);
        [0, 1].map(|side| (heard.iter().map(|it| it[side]).fold(0.0, f32::max) * 100.0).round())
    };
    assert_eq!(
        [100.0, 1100.0, -900.0, 2200.0].map(sides),
        [[50.0, 50.0], [5.0, 25.0], [25.0, 5.0], [0.0, 0.0]]
    );
}

#[test]
fn stems_stay_in_step_to_the_sample_and_change_on_the_beat() {
    let stem = r#"{"synth": {"wave": "noise", "notes": "x o x x", "hold_s": 0.1}}"#;
    let music = format!(
        r#""music": {{"theme": {{"bpm": 350, "bars": 1, "stems": {{"a": {stem}, "b": {stem}}},
        "states": {{"a": ["a"], "b": ["b"], "soft": {{"a": -20}}}}}}}},"#
    );
    let to = |state| {
        format!(r#"{{"type": "music_state", "state": "{state}", "on": "beat", "fade_s": 0}}"#)
    };
    let (a, b, soft) = (to("a"), to("b"), to("soft"));
    let [mut changing, mut steady] =
        [(); 2].map(|()| Rig::new(&music, &[("a", &a), ("b", &b), ("soft", &soft)]));
    steady.fire("a", 220);
    for (state, frames) in [("a", 13), ("b", 41), ("a", 29), ("soft", 50), ("b", 40)] {
        changing.fire(state, frames);
    }
    changing.fire("soft", 30);
    let differs = |at: &usize| changing.heard[*at] != steady.heard[*at];
    let beat = 17.0 * 60.0 / 350.0 * RATE as f64;
    // The limiter delays all by 63 samples, and levels are set every 32.
    let late = (150 * FRAME..).find(differs).unwrap() as f64 - 63.0 - beat;
    assert!(late.abs() <= 32.0, "{late}");
}

#[test]
fn how_the_output_is_cut_up_makes_no_difference() {
    let render = |chunk| {
        let mut rig = Rig::new(
            "",
            &[("go", r#"{"type": "play_sound", "cue": "hit_heavy"}"#)],
        );
        rig.fire("go", 1);
        let mut out = vec![[0.0; 2]; 5000];
        out.chunks_mut(chunk)
            .for_each(|chunk| rig.mixer.render(chunk));
        out
    };
    assert!(render(7) == render(4096));
}
