//! Stopping, freed targets, changes of scene and reloads.

use oomph::{Command, Handle, Rules};

use crate::support::*;

#[test]
fn a_change_of_scene_ends_all_at_once_but_the_duck_ramps_out() {
    let mut player = player(
        r#"{"type": "time_scale", "duration_s": 2}, {"type": "camera_shake", "trauma": 1},
           {"type": "camera_zoom", "hold": true}, {"type": "audio_duck", "duration_s": 1},
           {"type": "decal"}, {"type": "particle_emit", "preset": "shell"},
           {"type": "emit", "name": "late", "delay_s": 0.3}"#,
    );
    player.fire(go(7));
    let before = frames(&mut player, 10)[9].duck_db("Music");
    player.leave_scene();
    let after = frames(&mut player, 30);
    let mut first = after[0].clone();
    first.ducks.clear();
    assert!(at_rest(&first) && at_rest(&after[12]) && !after.iter().any(emits));
    let levels: Vec<_> = after.iter().map(|frame| frame.duck_db("Music")).collect();
    assert!(levels.is_sorted() && (levels[0] - before).abs() < 0.1 && levels[6] < -3.0);
    assert!(player.is_idle());
}

#[test]
fn a_target_freed_in_the_frame_of_its_hit_still_has_its_burst_and_popup() {
    let mut player = player(
        r#"{"type": "hit_flash"}, {"type": "popup", "text": "x", "offset": [0, 0]},
           {"type": "particle_emit", "preset": "shell"}, {"type": "tint", "hold": true},
           {"type": "knockback", "direction": [1, 0]}, {"type": "property", "name": "a", "from": 0, "to": 1, "frames": 0}"#,
    );
    player.fire(go(7));
    player.remove_target(7);
    let frame = player.step(FRAME);
    assert_eq!(frame.popups[0].position, [40.0, 10.0, 0.0]);
    assert_eq!(frame.particles[0].particles[0].position, [40.0, 10.0, 0.0]);
    assert!(frame.looks.is_empty() && frame.warnings.is_empty() && frame.commands.is_empty());
}

#[test]
fn held_and_delayed_effects_end_with_their_target_however_the_game_says_it() {
    let held = r#"{"type": "tint", "hold": true}, {"type": "camera_shake", "hold": true},
        {"type": "particle_emit", "hold": true}, {"type": "decal", "hold": true, "out_s": 0.1},
        {"type": "emit", "name": "tick", "hold": true, "interval_s": 0.1}"#;
    let later =
        r#"{"type": "play", "rule": "held", "delay_s": 0.5}, {"type": "blink", "delay_s": 0.5}"#;
    for said_once in [true, false] {
        let mut player =
            playing(&(rule("go", "", &format!("{held}, {later}")) + &rule("held", "", held)));
        player.fire(go(7));
        frames(&mut player, 10);
        match said_once {
            true => player.remove_target(7),
            false => player.follow_targets(|_| None),
        }
        let after = frames(&mut player, 60);
        assert!(
            after
                .iter()
                .all(|frame| frame.looks.is_empty() && !emits(frame))
        );
        assert!(after[0].view().is_still() && player.is_idle());
    }
}

#[test]
fn a_delayed_effect_happens_where_its_target_is_by_then_and_a_new_one_where_it_was_fired() {
    let mut player =
        player(r#"{"type": "light_flash"}, {"type": "decal", "delay_s": 0.5}, {"type": "decal"}"#);
    player.fire(go(7));
    player.step(0.0);
    player.follow_targets(|_| Some([1.0, 2.0, 0.0]));
    player.fire(go(7));
    let decals = &player.step(0.5).decals;
    let xs: Vec<_> = decals.iter().map(|decal| decal.position[0]).collect();
    assert_eq!(xs, [40.0, 1.0, 40.0]);
}

#[test]
fn a_held_decal_stays_until_it_is_stopped() {
    let mut player = player(r#"{"type": "decal", "hold": true, "out_s": 0}"#);
    let handle = player.fire(go(7));
    assert_eq!(frames(&mut player, 5)[4].decals.len(), 1);
    player.stop(handle);
    assert!(at_rest(player.step(FRAME)));
}

#[test]
fn an_event_finishes_once_and_its_handle_then_does_nothing() {
    let mut player = player(r#"{"type": "hit_flash", "frames": 3}"#);
    let stale = player.fire(go(7).with("damage", 4));
    let all = frames(&mut player, 4);
    assert_eq!(
        when(&all, |frame| frame.commands == [Command::Finished(stale)]),
        [3]
    );
    assert!(!player.is_running(stale) && player.payload(stale).is_some());
    assert!(player.step(FRAME).commands.is_empty() && player.payload(stale).is_none());

    player.fire(go(7));
    for handle in [stale, Handle::NONE, Handle::from(1), Handle::from(u64::MAX)] {
        player.stop(handle);
        assert!(!player.is_running(handle));
    }
    assert!(player.step(FRAME).look(7).is_some());
}

#[test]
fn a_reload_lets_what_runs_play_on_and_keeps_cooldowns() {
    let file = |effect| rule("go", r#""cooldown_s": 1,"#, effect);
    let mut player = playing(&file(
        r#"{"type": "tint", "hold": true}, {"type": "emit", "name": "old", "delay_s": 0.1}"#,
    ));
    let held = player.fire(go(7));
    player.step(0.0);
    player.set_rules(Rules::parse(file(r#"{"type": "emit", "name": "new"}"#)).unwrap());
    player.fire(go(7));
    assert_eq!(emitted(player.step(0.5)), ["old"]);
    assert!(player.frame().look(7).is_some());
    player.stop(held);
    player.fire(go(7));
    assert_eq!(emitted(player.step(0.5)), ["new"]);
    assert!(at_rest(player.step(0.5)));
}
