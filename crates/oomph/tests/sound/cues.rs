//! Layers, variations, choices, combos, loops and time.

use std::collections::HashSet;

use oomph::Body;

use super::*;

const HIT: (&str, &str) = ("hit", r#"{"type": "play_sound", "cue": "hit_light"}"#);

#[test]
fn a_cue_is_one_command_with_all_its_layers() {
    let sounds = r#""sounds": {"hit_light": {
        "transient": "a.wav", "body": {"file": "b.ogg", "gain_db": -3},
        "sweetener": {"synth": {}}, "tail": {"file": "c.mp3", "offset_s": 0.05}, "bus": "UI"}},"#;
    let play = hear(&mut player(sounds, &[HIT]), "hit");
    let layers: Vec<_> = play.parts().map(|it| (it.gain_db, it.offset_s)).collect();
    assert_eq!(layers, [(0.0, 0.0), (-3.0, 0.0), (0.0, 0.0), (0.0, 0.05)]);
    assert_eq!((play.pitch, play.volume_db, &*play.bus), (1.0, 0.0, "UI"));
}

#[test]
fn variations_never_repeat_and_chance_keeps_to_its_range() {
    let sounds = r#""sounds": {"hit_light":
        {"body": ["a.wav", "b.wav", "c.wav"], "random_pitch": 0.1, "random_volume_db": 2}},"#;
    let mut player = player(sounds, &[HIT]);
    let heard: Vec<_> = (0..300).map(|_| hear(&mut player, "hit")).collect();
    let clips: Vec<_> = (heard.iter().flat_map(Play::parts))
        .map(|it| it.clip.key())
        .collect();
    let pairs: HashSet<_> = clips.windows(2).collect();
    assert!(pairs.iter().all(|pair| pair[0] != pair[1]));
    assert_eq!(pairs.len(), 6, "any variation may follow any other");
    let range = |of: fn(&Play) -> f64| {
        let values = || heard.iter().map(of);
        [values().fold(9.0, f64::min), values().fold(-9.0, f64::max)]
            .map(|it| (it * 10.0).round() / 10.0)
    };
    assert_eq!(range(|it| it.pitch), [0.9, 1.1]);
    assert_eq!(range(|it| it.volume_db), [-2.0, 0.0]);
}

#[test]
fn the_payload_chooses_a_cue() {
    let sounds = r#""sounds": {"pick": {"by": "@signal.kind", "cases": {"2": "ding", "true": "chime", "again": "pick"}}},"#;
    let step = ("step", r#"{"type": "play_sound", "cue": "step"}"#);
    let mut player = player(
        sounds,
        &[step, ("pick", r#"{"type": "play_sound", "cue": "pick"}"#)],
    );
    for (event, cue) in [
        (Event::new("step").with("surface", "metal"), "step_metal"),
        (Event::new("step").with("surface", "lava"), "step"),
        (Event::new("step"), "step"),
        (Event::new("pick").with("kind", 2), "ding"),
        (Event::new("pick").with("kind", true), "chime"),
    ] {
        assert_eq!(hear(&mut player, event).cue, cue);
    }
    assert_eq!(
        fire(&mut player, Event::new("pick").with("kind", "again")),
        []
    );
}

#[test]
fn a_combo_climbs_to_its_cap_and_resets() {
    let combo = r#"{"type": "play_sound", "cue": "hit_light", "combo": {"window_s": 0.5, "max_steps": 3, "reset_by": "pain"}}"#;
    let mut player = player(
        "",
        &[
            ("hit", combo),
            ("hurt", r#"{"type": "play_sound", "cue": "pain"}"#),
        ],
    );
    let semitones =
        |player: &mut Player| (12e3 * libm::log2(hear(player, "hit").pitch)).round() / 1e3;
    assert_eq!(
        [(); 5].map(|()| semitones(&mut player)),
        [0.0, 1.0, 2.0, 3.0, 3.0]
    );
    run(&mut player, 29);
    assert_eq!(semitones(&mut player), 3.0, "on the window's last frame");
    run(&mut player, 30);
    assert_eq!(semitones(&mut player), 0.0, "one frame after it");
    player.set_paused(true);
    run(&mut player, 100);
    player.set_paused(false);
    player.fire("hit");
    assert_eq!(
        semitones(&mut player),
        1.0,
        "a pause keeps it, and two copies are one step"
    );
    hear(&mut player, "hurt");
    assert_eq!(semitones(&mut player), 0.0);
}

#[test]
fn a_held_cue_loops_until_its_own_event_stops_or_its_target_goes() {
    let mut player = player(
        r#""sounds": {"hum": "hum.ogg"},"#,
        &[(
            "hum",
            r#"{"type": "play_sound", "cue": "hum", "hold": true}"#,
        )],
    );
    let first = player.fire("hum");
    let both = plays(&fire(&mut player, Event::new("hum").target(7)));
    assert!(both.iter().flat_map(Play::parts).all(|part| part.looping));
    assert_eq!(run(&mut player, 600), []);
    player.stop(first);
    assert_eq!(stops(&run(&mut player, 1))[0].voice, both[0].voice);
    player.remove_target(7);
    assert_eq!(stops(&run(&mut player, 1))[0].voice, both[1].voice);
    run(&mut player, 2);
    assert!(player.is_idle());
}

#[test]
fn a_pause_silences_loops_and_a_loop_that_is_not_held_ends() {
    let mut player = player("", &[("skid", r#"{"type": "play_sound", "cue": "skid"}"#)]);
    hear(&mut player, "skid");
    for (paused, level) in [(true, 0.0), (false, 1.0)] {
        player.set_paused(paused);
        assert_eq!(fades(&run(&mut player, 1))[0].level, level);
    }
    assert_eq!(stops(&run(&mut player, 30)).len(), 1);
}

#[test]
fn sound_plays_through_a_pause_and_follows_slow_motion_only_if_asked() {
    let effects = r#"{"type": "hit_pause", "frames": 4}, {"type": "time_scale", "scale": 0.5, "duration_s": 0.3},
        {"type": "play_sound", "cue": "stinger_lap"}, {"type": "play_sound", "cue": "fanfare", "follow_time": true}"#;
    let mut player = player("", &[("hit", effects)]);
    let started = plays(&fire(&mut player, "hit"));
    assert_eq!((started.len(), player.frame().time_scale), (2, 0.0));
    assert_eq!(run(&mut player, 3), []);
    let pitch = |command| match command {
        SoundCommand::Adjust { voice, pitch, .. } if voice == started[1].voice => pitch,
        other => panic!("{other:?}"),
    };
    let pitches: Vec<_> = run(&mut player, 60).into_iter().map(pitch).collect();
    assert!(
        pitches.contains(&0.5) && pitches.ends_with(&[1.0]),
        "{pitches:?}"
    );
}

#[test]
fn a_positional_cue_follows_its_target() {
    let mut player = player(
        "",
        &[(
            "hit",
            r#"{"type": "play_sound", "cue": "explosion", "positional": true}"#,
        )],
    );
    let play = hear(
        &mut player,
        Event::new("hit").target(Body::new(1).at([40.0, 0.0])),
    );
    assert_eq!(play.position.unwrap().point, [40.0, 0.0, 0.0]);
    player.follow_targets(|_| Some([90.0, 5.0, 0.0]));
    let [SoundCommand::Adjust { position, .. }] = run(&mut player, 1)[..] else {
        panic!("it did not move");
    };
    assert_eq!(position.unwrap().point, [90.0, 5.0, 0.0]);
    player.remove_target(1);
    assert_eq!(run(&mut player, 5), []);
}

#[test]
fn a_stinger_ducks_and_cuts_the_other_buses_while_it_plays() {
    let mut player = player(
        "",
        &[("die", r#"{"type": "play_sound", "cue": "stinger_defeat"}"#)],
    );
    hear(&mut player, "die");
    run(&mut player, 30);
    let ducks = ["Music", "Ambient", "SFX"].map(|bus| player.frame().duck_db(bus));
    assert_eq!(ducks, [-17.28, -60.0, 0.0]);
    run(&mut player, 120);
    assert_eq!(player.frame().ducks, []);
}

#[test]
fn a_new_scene_stops_only_loops() {
    let effects = r#"{"type": "play_sound", "cue": "fanfare"}, {"type": "play_sound", "cue": "skid", "hold": true}"#;
    let mut player = player("", &[("go", effects)]);
    let started = plays(&fire(&mut player, "go"));
    let stopped = |player: &mut Player| {
        stops(&run(player, 5))
            .iter()
            .map(|it| it.voice)
            .collect::<Vec<_>>()
    };
    player.leave_scene();
    assert_eq!(stopped(&mut player), [started[1].voice]);
    player.stop_all();
    assert_eq!(stopped(&mut player), [started[0].voice]);
}
