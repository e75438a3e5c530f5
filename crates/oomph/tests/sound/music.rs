//! States, beats and bars.

use super::*;

/// A beat is 0.48 s and a bar 1.92 s: neither is a whole number of frames.
const MUSIC: &str = r#""music": {
    "theme": {"bpm": 125, "stems": {"pad": "pad.ogg", "drums": "drums.ogg"},
              "states": {"explore": ["pad"], "combat": {"pad": -20, "drums": 0}}},
    "lair": {"stems": {"choir": "choir.ogg"}, "states": {"boss": ["choir"]}}},"#;
const RULES: [(&str, &str); 7] = [
    ("explore", r#"{"type": "music_state", "state": "explore"}"#),
    (
        "now",
        r#"{"type": "music_state", "state": "combat", "fade_s": 2}"#,
    ),
    (
        "beat",
        r#"{"type": "music_state", "state": "combat", "on": "beat"}"#,
    ),
    (
        "bar",
        r#"{"type": "music_state", "state": "combat", "on": "bar", "stinger": "stinger_lap"}"#,
    ),
    (
        "held",
        r#"{"type": "music_state", "state": "combat", "hold": true}"#,
    ),
    (
        "boss",
        r#"{"type": "music_state", "state": "boss", "on": "bar"}"#,
    ),
    ("off", r#"{"type": "music_state", "state": "off"}"#),
];

fn exploring() -> Player {
    let mut player = player(MUSIC, &RULES);
    let levels: Vec<_> = plays(&fire(&mut player, "explore"))
        .iter()
        .map(|stem| stem.level)
        .collect();
    assert_eq!(levels, [1.0, 0.0], "every stem starts, heard or not");
    player
}

fn levels(commands: &[SoundCommand]) -> Vec<f64> {
    fades(commands).iter().map(|fade| fade.level).collect()
}

/// Fires a signal one second into the music. Returns what follows, and when.
fn change(player: &mut Player, signal: &str, fps: u32) -> (f64, Vec<SoundCommand>) {
    (1..fps).for_each(|_| assert_eq!(step(player, 1.0 / f64::from(fps)), []));
    player.fire(signal);
    let frames = (fps..4 * fps).map(|frame| {
        (
            f64::from(frame) / f64::from(fps),
            step(player, 1.0 / f64::from(fps)),
        )
    });
    frames
        .into_iter()
        .find(|(_, commands)| !commands.is_empty())
        .unwrap()
}

#[test]
fn a_crossfade_begins_at_once_or_exactly_on_the_beat_or_bar_at_any_frame_rate() {
    for fps in [30, 60, 144] {
        for (signal, due_s, length_s) in
            [("now", 1.0, 2.0), ("beat", 1.44, 0.48), ("bar", 1.92, 0.48)]
        {
            let (sent_s, commands) = change(&mut exploring(), signal, fps);
            assert_eq!(levels(&commands), [0.1, 1.0]);
            for fade in fades(&commands) {
                assert!(
                    (sent_s + fade.delay_s - due_s).abs() < 1e-6,
                    "{signal} at {fps}: {sent_s} {fade:?}"
                );
                assert_eq!(fade.length_s, length_s);
            }
        }
    }
}

#[test]
fn a_stinger_and_a_new_track_begin_on_the_bar_too() {
    for (signal, cue, stopped) in [("bar", "stinger_lap", 0), ("boss", "choir", 2)] {
        let (sent_s, commands) = change(&mut exploring(), signal, 60);
        let play = &plays(&commands)[0];
        assert_eq!((&*play.cue, stops(&commands).len()), (cue, stopped));
        assert!((sent_s + play.parts().next().unwrap().offset_s - 1.92).abs() < 1e-6);
    }
}

#[test]
fn bars_follow_the_audio_clock_after_a_hitch() {
    let mut player = exploring();
    step(&mut player, 0.1);
    player.sync_music(f64::NAN);
    player.sync_music(3.0 * 1.92 + 0.5);
    let (sent_s, commands) = change(&mut player, "bar", 60);
    assert!((0.5 + sent_s + fades(&commands)[0].delay_s - 1.92).abs() < 1e-6);
}

#[test]
fn the_same_state_again_changes_nothing_and_a_newer_one_cancels_a_waiting_one() {
    let mut player = exploring();
    assert_eq!(fire(&mut player, "explore"), []);
    assert_eq!(fire(&mut player, "bar"), []);
    assert_eq!(levels(&fire(&mut player, "explore")), [1.0, 0.0]);
    assert_eq!(run(&mut player, 200), []);
}

#[test]
fn a_held_state_gives_way_to_the_one_before() {
    let mut player = exploring();
    let held = player.fire("held");
    assert_eq!(levels(&run(&mut player, 100)), [0.1, 1.0]);
    player.stop(held);
    assert_eq!(levels(&run(&mut player, 1)), [1.0, 0.0]);
}

#[test]
fn music_plays_on_through_a_new_scene_and_a_reload_until_it_is_turned_off() {
    let mut player = exploring();
    player.leave_scene();
    player.set_rules(Rules::parse(rule_file(MUSIC, &RULES)).unwrap());
    assert_eq!(
        fire(&mut player, "now").len(),
        2,
        "two fades, and no restart"
    );
    assert_eq!(stops(&fire(&mut player, "off")).len(), 2);
    assert_eq!(plays(&fire(&mut player, "explore")).len(), 2);
}
