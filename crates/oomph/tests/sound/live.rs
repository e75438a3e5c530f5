//! Sound that follows parameters, slow motion and the beat.

use oomph::frame::BusFilter;

use super::*;

/// A beat is 0.48 s, which is not a whole number of frames.
const SECTIONS: &str = r#""parameters": {"x": {"range": [0, 1]}},
    "music": {"theme": {"bpm": 125, "follow_time": true,
        "stems": {"pad": "pad.ogg", "bass": "bass.ogg", "drums": "drums.ogg"},
        "states": {"all": ["pad", "bass", "drums"],
                   "live": {"pad": 0, "drums": {"from": "@parameter.x", "map": [[0, -80], [1, 0]]}}}}},"#;
const ALL: (&str, &str) = ("all", r#"{"type": "music_state", "state": "all"}"#);

fn levels(commands: &[SoundCommand]) -> Vec<f64> {
    fades(commands)
        .iter()
        .map(|fade| (fade.level * 1e3).round() / 1e3)
        .collect()
}

fn pitches(commands: &[SoundCommand]) -> Vec<f64> {
    let pitch = |command: &SoundCommand| match command {
        SoundCommand::Adjust { pitch, .. } => Some(*pitch),
        _ => None,
    };
    commands.iter().filter_map(pitch).collect()
}

#[test]
fn a_loops_volume_and_pitch_follow_and_it_is_told_only_of_changes() {
    let engine = r#"{"type": "play_sound", "cue": "engine", "hold": true,
        "volume_db": {"from": "@parameter.x", "map": [[0, -80], [0.5, -20], [1, 0]]},
        "pitch": {"from": "@parameter.x", "map": [[0, 1], [1, 2]]}}"#;
    let mut player = player(SECTIONS, &[("go", engine)]);
    assert_eq!(hear(&mut player, "go").level, 0.0);
    assert_eq!(run(&mut player, 5), []);
    player.set_parameter("x", 0.5);
    let told = run(&mut player, 5);
    assert_eq!((levels(&told), pitches(&told)), (vec![0.1], vec![1.5]));
    for (paused, level) in [(true, 0.0), (false, 0.1)] {
        player.set_paused(paused);
        assert_eq!(levels(&run(&mut player, 5)), [level]);
    }
}

#[test]
fn a_cue_can_fade_in() {
    let wind = r#"{"type": "play_sound", "cue": "wind", "hold": true, "in_s": 0.2}"#;
    let mut player = player("", &[("go", wind)]);
    assert_eq!(hear(&mut player, "go").level, 0.0);
    let rising = levels(&run(&mut player, 30));
    assert!(rising.is_sorted() && rising[0] < 0.3 && rising[10..].iter().all(|it| *it == 1.0));
}

#[test]
fn a_stem_follows_a_parameter_even_in_mid_crossfade() {
    let live = r#"{"type": "music_state", "state": "live", "fade_s": 1}"#;
    let mut player = player(SECTIONS, &[ALL, ("live", live)]);
    fire(&mut player, "all");
    assert_eq!(levels(&fire(&mut player, "live")), [1.0, 0.0, 0.0]);
    assert_eq!(run(&mut player, 28), []);
    player.set_parameter("x", 0.75);
    let steered = levels(&run(&mut player, 60));
    assert_eq!((steered[0], steered[steered.len() - 1]), (0.711, 0.1));
    assert!(
        steered
            .windows(2)
            .all(|it| (0.0..0.04).contains(&(it[0] - it[1])))
    );
    player.set_parameter("x", 1);
    assert_eq!(levels(&run(&mut player, 5)), [1.0]);
}

#[test]
fn layers_come_in_one_by_one() {
    let layers = r#"{"type": "music_layers", "amount": "@parameter.x", "in_s": 0, "hold": true}"#;
    let mut player = player(SECTIONS, &[ALL, ("thin", layers)]);
    player.fire("thin");
    let stems = plays(&fire(&mut player, "all"));
    assert_eq!(
        Vec::from_iter(stems.iter().map(|it| it.level)),
        [1.0, 0.0, 0.0]
    );
    for (value, changed) in [(0.25, &[0.5][..]), (0.75, &[1.0, 0.5]), (1.0, &[1.0])] {
        player.set_parameter("x", value);
        assert_eq!(levels(&run(&mut player, 2)), changed);
    }
}

#[test]
fn slow_motion_can_bend_every_cue_but_a_menus() {
    let hold =
        |bus| format!(r#"{{"type": "play_sound", "cue": "hum", "bus": "{bus}", "hold": true}}"#);
    let slow = r#"{"type": "time_scale", "scale": 0.2, "pitch": 0.7}"#;
    let mut player = player(
        "",
        &[("a", &hold("SFX")), ("b", &hold("UI")), ("slow", slow)],
    );
    fire(&mut player, "a");
    fire(&mut player, "b");
    assert_eq!(pitches(&fire(&mut player, "slow")), [0.7]);
    assert_eq!(pitches(&run(&mut player, 20)), [1.0]);
}

fn beat_player(trigger: &str, effects: &str) -> Player {
    let rules = format!(
        r#"{{{SECTIONS} "rules": [{{"id": "all", "trigger": "all", "effect": {}}},
            {{"id": "slow", "trigger": "slow", "effect": {{"type": "time_scale", "scale": 0.5, "hold": true}}}},
            {{"id": "go", "trigger": {trigger}, "effect": [{effects}]}}]}}"#,
        ALL.1
    );
    Player::new(Rules::parse(rules).unwrap())
}

/// Over two seconds: when each cue is heard, and when each `emit` comes.
fn times(player: &mut Player, fps: u32) -> [Vec<f64>; 2] {
    let (mut heard, mut emitted) = (Vec::new(), Vec::new());
    for number in 0..2 * fps {
        let now_s = f64::from(number) / f64::from(fps);
        for command in &player.step(1.0 / f64::from(fps)).commands {
            match command {
                Command::Sound(SoundCommand::Play(play)) => {
                    let offset_s = play.parts().next().unwrap().offset_s / play.pitch;
                    heard.push(((now_s + offset_s) * 1e4).round() / 1e4);
                }
                Command::Emit { .. } => emitted.push(now_s),
                _ => {}
            }
        }
    }
    [heard, emitted]
}

const TICK: &str = r#"{"type": "play_sound", "cue": "click"}, {"type": "emit", "name": "tick"}"#;

#[test]
fn a_beats_cue_lands_on_it_and_its_other_effects_on_the_next_frame_at_any_frame_rate() {
    for fps in [30, 60, 144] {
        let mut player = beat_player(r#"{"type": "beat"}"#, TICK);
        player.fire("all");
        let [heard, emitted] = times(&mut player, fps);
        assert_eq!(heard[1..], [0.48, 0.96, 1.44, 1.92]);
        let is_in_time = |(emitted, heard): (&f64, &f64)| {
            (-1e-4..1.0 / f64::from(fps)).contains(&(emitted - heard))
        };
        assert!(emitted.len() == 5 && emitted.iter().zip(&heard).all(is_in_time));
        assert!(!player.is_idle());
    }
}

#[test]
fn bars_and_chosen_beats_trigger_and_slow_music_has_slow_beats() {
    for (trigger, slowed, wanted) in [
        (r#"{"type": "bar"}"#, false, &[1.92][..]),
        (
            r#"{"type": "beat"}, "when": {"beat": [1, 2, 4], "bar": 1}"#,
            false,
            &[0.48, 1.44],
        ),
        (r#"{"type": "beat"}"#, true, &[0.96, 1.92]),
    ] {
        let mut player = beat_player(trigger, TICK);
        player.fire("all");
        slowed.then(|| player.fire("slow"));
        assert_eq!(times(&mut player, 60)[0][1..], *wanted, "{trigger}");
    }
}

#[test]
fn beats_do_not_pile_up_in_a_pause_or_a_long_frame() {
    let mut player = beat_player(r#"{"type": "beat"}"#, TICK);
    fire(&mut player, "all");
    run(&mut player, 2);
    player.set_paused(true);
    assert!(times(&mut player, 60).iter().all(Vec::is_empty));
    player.set_paused(false);
    assert_eq!(plays(&step(&mut player, 9.3)).len(), 0);
    assert_eq!(times(&mut player, 60)[0].len(), 4);
}

#[test]
fn an_effect_waits_for_the_next_beat_before_each_repeat_and_with_no_music_does_not_wait() {
    let cue = r#"{"type": "play_sound", "cue": "click", "wait_for": "beat", "delay_s": 0.5, "repeat": 3, "interval_s": 0}"#;
    let bar = r#"{"type": "emit", "name": "bar", "wait_for": "bar", "delay_s": 0.1}"#;
    let mut player = beat_player(r#""go""#, &format!("{cue}, {bar}"));
    player.fire("go");
    assert_eq!(times(&mut player, 50)[1], [0.1]);
    player.fire("all");
    player.fire("go");
    assert_eq!(times(&mut player, 50), [vec![0.96, 1.44, 1.92], vec![1.92]]);
}

#[test]
fn the_strongest_filter_of_each_kind_wins_and_a_pause_lifts_them() {
    let filter = |keys: &str| format!(r#"{{"type": "audio_filter", {keys}, "hold": true}}"#);
    let all = [
        r#""cutoff_hz": 500"#,
        r#""cutoff_hz": 2000, "bus": ["Master", "Music"]"#,
        r#""kind": "high_pass", "cutoff_hz": 2000, "amount": 0.5"#,
        r#""kind": "reverb", "reverb_s": 3"#,
    ];
    let mut player = player("", &[("go", &all.map(filter).join(","))]);
    fire(&mut player, "go");
    assert_eq!(player.frame().filters[0], BusFilter::at_rest("Master"));
    run(&mut player, 10);
    let [master, music] = &player.frame().filters[..] else {
        panic!()
    };
    assert_eq!(
        [
            master.low_pass_hz,
            master.high_pass_hz,
            master.reverb,
            master.reverb_s
        ],
        [500.0, 200.0, 0.4, 3.0]
    );
    assert_eq!([music.low_pass_hz, music.reverb], [2000.0, 0.0]);
    player.set_paused(true);
    assert_eq!(player.step(FRAME_S).filters, []);
    player.set_paused(false);
    player.stop_all();
    run(&mut player, 12);
    assert!((1000.0..10_000.0).contains(&player.frame().filters[0].low_pass_hz));
    run(&mut player, 14);
    assert_eq!(player.frame().filters, []);
}
