//! Crowds and limits.

use oomph::{Body, Capacities};

use super::*;

const SOUNDS: &str =
    r#""sounds": {"a": {"body": "a.wav", "max_voices": 2}, "b": "b.wav", "c": "c.wav"},"#;
const RULES: [(&str, &str); 5] = [
    (
        "a",
        r#"{"type": "play_sound", "cue": "a", "positional": true}"#,
    ),
    (
        "loud!10",
        r#"{"type": "play_sound", "cue": "a", "volume_db": 6}"#,
    ),
    ("low!10", r#"{"type": "play_sound", "cue": "b"}"#),
    ("high!90", r#"{"type": "play_sound", "cue": "c"}"#),
    (
        "held",
        r#"{"type": "play_sound", "cue": "b", "hold": true}"#,
    ),
];

#[test]
fn fifty_copies_are_one_voice_at_the_nearest_and_under_3_db_louder() {
    let mut player = player(SOUNDS, &RULES);
    for id in 0..49 {
        player.fire(Event::new("a").target(Body::new(id).at([300.0 - id as f32 * 10.0, 0.0])));
    }
    let play = hear(&mut player, Event::new("a").with("position", [900.0, 0.0]));
    assert!((2.5..3.0).contains(&play.volume_db), "{}", play.volume_db);
    assert_eq!(play.position.unwrap().point, [0.0; 3]);
    player.fire("a");
    assert_eq!(
        step(&mut player, 0.0),
        [],
        "a late copy is in the same frame"
    );
}

#[test]
fn the_loudest_copy_leads_whichever_rule_asked() {
    let mut player = player(SOUNDS, &RULES);
    player.fire("a");
    assert_eq!(hear(&mut player, "loud").volume_db, 7.5);
}

#[test]
fn past_a_cues_limit_its_oldest_fades_out() {
    let mut player = player(SOUNDS, &RULES);
    let (other, oldest) = (hear(&mut player, "low"), hear(&mut player, "a"));
    hear(&mut player, "a");
    let commands = fire(&mut player, "a");
    let [stop] = stops(&commands)[..] else {
        panic!("{commands:?}")
    };
    assert_eq!((stop.voice, plays(&commands).len()), (oldest.voice, 1));
    assert!(stop.voice != other.voice && stop.length_s >= 0.01);
    assert_eq!(
        fire(&mut player, "loud"),
        [],
        "a lower priority takes no voice"
    );
    run(&mut player, 200);
    assert_eq!(
        fire(&mut player, "loud").len(),
        1,
        "voices that have ended are free"
    );
}

#[test]
fn past_the_overall_limit_the_lowest_priority_then_the_oldest_goes() {
    let mut capacities = Capacities::default();
    capacities.voices = 4;
    let mut player = Player::with(
        Rules::parse(rule_file(SOUNDS, &RULES)).unwrap(),
        0,
        capacities,
    );
    let voices = ["high", "a", "low", "low"].map(|signal| hear(&mut player, signal).voice);
    let losers = [(); 3].map(|()| stops(&fire(&mut player, "high"))[0].voice);
    assert_eq!(losers, [voices[2], voices[3], voices[1]]);
    assert_eq!(fire(&mut player, "low"), []);
}

#[test]
fn a_crowd_of_loops_starts_only_as_many_as_may_play() {
    let mut player = player(SOUNDS, &RULES);
    (0..50).for_each(|_| _ = player.fire("held"));
    let commands = run(&mut player, 1);
    assert_eq!((plays(&commands).len(), commands.len()), (4, 4));
}

#[test]
fn whatever_a_game_does_the_limits_hold_and_every_loop_is_stopped() {
    let mut rules = RULES.to_vec();
    rules.push(("wild", r#"{"type": "play_sound", "cue": "skid", "pitch": "@signal.x", "volume_db": "@signal.x", "combo": true, "follow_time": true}"#));
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut player, mut handles, mut loops) = (player(SOUNDS, &rules), Vec::new(), Vec::new());
        for round in 0..=300 {
            let x = rng.choice([f64::NAN, -1e300, 0.0, 1.0, 1e300]).unwrap();
            let event = Event::new(rng.choice(["a", "low", "high", "held", "wild"]).unwrap());
            match rng.u8(..12) {
                _ if round == 300 => player.stop_all(),
                0 => player.leave_scene(),
                1 => player.set_paused(rng.bool()),
                2 => player.set_game_speed(x),
                3 => player.remove_target(rng.u64(..3)),
                4 => rng
                    .choice(&handles)
                    .into_iter()
                    .for_each(|handle| player.stop(*handle)),
                _ => handles.push(player.fire(event.target(rng.u64(..3)).with("x", x))),
            }
            let commands = step(&mut player, rng.choice([0.0, FRAME_S, 0.3]).unwrap());
            for play in plays(&commands) {
                assert!((0.06..=16.0).contains(&play.pitch) && play.volume_db.abs() < 99.0);
                loops.extend(play.parts().any(|part| part.looping).then_some(play.voice));
            }
            loops.retain(|voice| stops(&commands).iter().all(|stop| stop.voice != *voice));
            assert!(loops.len() <= 4 + 2, "seed {seed}");
        }
        assert_eq!(loops, [], "seed {seed}");
    }
}
