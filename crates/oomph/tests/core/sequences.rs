//! Delays, repeats, `play`, the order of a hit, and what is handed to the game.

use oomph::frame::PropertyValue;
use oomph::{Body, Color, Command, Frame};

use crate::support::*;

const BEAT: &str = r#"{"type": "emit", "name": "beat"}"#;

fn beats(play: &str, inner: &str) -> Vec<usize> {
    let outer = rule(
        "go",
        "",
        &format!(r#"{{"type": "play", "rule": "inner", {play}}}"#),
    );
    let mut player = playing(&(outer + &rule("inner", "", &format!("{BEAT}, {inner}"))));
    player.fire(go(7));
    when(&frames(&mut player, 70), emits)
}

fn written(frame: &Frame) -> Vec<PropertyValue> {
    let values = frame.commands.iter().filter_map(|command| match command {
        Command::SetProperty { value, .. } => Some(*value),
        _ => None,
    });
    values.collect()
}

#[test]
fn repeats_are_back_to_back_unless_there_is_an_interval() {
    let peaks = |keys: &str| {
        let all = played(
            &format!(r#"{{"type": "hit_flash", "frames": 4, "repeat": 3, {keys}}}"#),
            40,
        );
        when(&all, |frame| {
            frame.look(7).is_some_and(|look| look.flash.a == 1.0)
        })
    };
    assert_eq!(peaks(r#""delay_s": 0.05"#), [3, 7, 11]);
    assert_eq!(peaks(r#""interval_s": 0.25"#), [0, 15, 30]);
}

#[test]
fn what_has_no_length_repeats_at_once() {
    let all = played(r#"{"type": "emit", "name": "beat", "repeat": 3}"#, 2);
    assert_eq!((emitted(&all[0]).len(), emits(&all[1])), (3, false));
}

#[test]
fn a_repeated_play_waits_for_the_whole_of_its_rule() {
    let thrice = |inner| beats(r#""repeat": 3"#, inner);
    assert_eq!(
        thrice(r#"{"type": "hit_flash", "delay_s": 0.1, "frames": 2, "repeat": 2}"#),
        [0, 10, 20]
    );
    assert_eq!(
        thrice(r#"{"type": "hit_pause", "frames": 4}, {"type": "time_scale", "frames": 5}"#),
        [0, 9, 18]
    );
    assert_eq!(
        thrice(r#"{"type": "camera_shake", "trauma": 0.6}, {"type": "decal"}"#),
        [0, 12, 24]
    );
    assert_eq!(thrice(r#"{"type": "tint", "hold": true}"#), [0]);
    assert_eq!(
        beats(r#""repeat": 2, "interval_s": 0.05"#, r#"{"type": "tint"}"#),
        [0, 3]
    );
    assert_eq!(
        beats(r#""hold": true"#, r#"{"type": "tint", "duration_s": 0.5}"#),
        [0, 30, 60]
    );
}

#[test]
fn a_spread_emitter_repeats_with_no_gap() {
    let emitter =
        r#"{"type": "particle_emit", "preset": "smoke", "count": 10, "frames": 10, "repeat": 2}"#;
    let counts: Vec<_> = played(emitter, 20)
        .iter()
        .map(Frame::particle_count)
        .collect();
    assert_eq!(counts, span(1..21));
}

#[test]
fn a_held_interval_goes_on_until_stopped_and_does_not_make_up_for_a_long_stall() {
    let mut player = player(r#"{"type": "emit", "name": "beat", "hold": true, "interval_s": 0.1}"#);
    let handle = player.fire("go");
    assert_eq!(when(&frames(&mut player, 20), emits), [0, 6, 12, 18]);
    assert!(emitted(player.step(600.0)).len() <= 10);
    player.stop(handle);
    assert_eq!(player.step(1.0).commands, [Command::Finished(handle)]);
}

#[test]
fn a_played_rule_has_its_own_gates_and_the_plays_target() {
    let outer = rule(
        "go",
        "",
        r#"{"type": "play", "rule": "inner", "target": "Gun"}"#,
    );
    let mut player = playing(
        &(outer
            + &rule(
                "inner",
                r#""when": {"armed": true},"#,
                r#"{"type": "hit_flash"}"#,
            )),
    );
    player.fire(go(1).part("Gun", 11).with("armed", true));
    player.fire(go(2).part("Gun", 12));
    let looks = &player.step(FRAME).looks;
    assert_eq!((looks.len(), looks[0].target), (1, 11));
}

#[test]
fn a_staged_hit_keeps_shake_and_particles_for_the_end_of_its_pause() {
    let hit = r#"{"type": "hit_pause", "frames": 5}, {"type": "hit_flash"}, {"type": "flash_overlay"},
        {"type": "play_sound", "cue": "hit_light"}, {"type": "camera_shake"}, {"type": "particle_emit"}"#;
    for (order, resumes) in [("together", 0), ("staged", 5)] {
        let mut player = playing(&rule("go", &format!(r#""hit_order": "{order}","#), hit));
        player.fire(go(7));
        let all = frames(&mut player, 8);
        assert!(
            all[0].look(7).is_some() && !all[0].screen.is_clear() && voices(&all[0]).len() == 1
        );
        assert_eq!(
            when(&all, |frame| !frame.view().is_still()),
            span(resumes..8)
        );
        assert_eq!(
            when(&all, |frame| frame.particle_count() > 0),
            span(resumes..8)
        );
    }
}

#[test]
fn commands_come_in_the_order_written() {
    let mut player = player(
        r#"{"type": "emit", "name": "first"}, {"type": "knockback", "strength": 100, "lift": 30}"#,
    );
    let fired = player.fire(go(7).with("source", Body::new(1).at([90.0, 10.0])));
    match &player.step(FRAME).commands[..] {
        [
            Command::Emit {
                target: Some(7),
                handle,
                ..
            },
            Command::Knockback {
                target: 7,
                velocity,
                ..
            },
            _,
        ] => {
            assert_eq!((*handle, *velocity), (fired, [-100.0, -30.0, 0.0]));
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_newest_property_wins_and_lands_exactly() {
    let mut player = player(
        r#"{"type": "property", "name": "glow", "from": "@signal.from", "to": 0.1, "frames": 2, "ease": "linear"}"#,
    );
    player.fire(go(7).with("from", 5));
    player.fire(go(8).with("from", 2));
    player.step(FRAME);
    player.remove_target(8);
    player.fire(go(7).with("from", 9));
    player.fire(go(7).with("from", 1));
    let all = frames(&mut player, 4);
    assert_eq!(written(&all[0]), [PropertyValue::Number(1.0)]);
    assert!(matches!(
        written(&all[1])[..],
        [PropertyValue::Number(0.549..0.551)]
    ));
    assert_eq!(
        (written(&all[2]), written(&all[3])),
        (vec![PropertyValue::Number(0.1)], vec![])
    );
}

#[test]
fn a_property_can_be_a_colour() {
    let all = played(
        r#"{"type": "property", "name": "modulate", "from": "red", "to": "white", "frames": 2, "ease": "linear"}"#,
        2,
    );
    assert_eq!(
        written(&all[1]),
        [PropertyValue::Color(Color::new(1.0, 0.5, 0.5, 1.0))]
    );
}

#[test]
fn the_strongest_rumble_wins_on_each_motor_of_each_pad() {
    let all = played(
        r#"{"type": "rumble", "low": 0.8, "high": 0.1}, {"type": "rumble", "low": 0.2, "high": 0.6, "pad": 1}"#,
        13,
    );
    let motors: Vec<_> = all[0]
        .rumble
        .iter()
        .map(|it| (it.pad, it.low, it.high))
        .collect();
    assert_eq!(motors, [(None, 0.8, 0.1), (Some(1), 0.8, 0.6)]);
    assert!(at_rest(&all[12]));
}
