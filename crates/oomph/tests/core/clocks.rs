//! Hit-pause, slow motion, the three clocks, and ducks.

use oomph::{Body, Event};

use crate::support::*;

const PAUSE: &str = r#"{"type": "hit_pause", "duration_s": 0.1}"#;

#[test]
fn a_pause_of_four_frames_freezes_exactly_four() {
    for (fps, frozen) in [(30.0_f32, 2), (60.0, 4), (120.0, 8), (240.0, 16)] {
        for start_s in [0.0, 0.123, 3600.0] {
            let mut player = player(r#"{"type": "hit_pause", "frames": 4}"#);
            player.step(start_s);
            player.fire("go");
            let scales = (0..40).map(|_| player.step(1.0 / fps).time_scale);
            assert_eq!(scales.filter(|scale| *scale == 0.0).count(), frozen);
        }
    }
}

#[test]
fn two_pauses_overlap_and_give_back_the_games_speed() {
    let mut player = player(PAUSE);
    player.set_game_speed(0.5);
    player.fire("go");
    let mut all = frames(&mut player, 3);
    player.fire("go");
    all.extend(frames(&mut player, 9));
    assert_eq!(when(&all, |frame| frame.time_scale == 0.0), span(0..9));
    assert_eq!(when(&all, |frame| frame.time_scale == 0.5), span(9..12));
}

#[test]
fn the_slowest_wins_and_the_games_new_speed_stays() {
    let mut player = pair(
        r#"{"type": "time_scale", "scale": 0.5, "frames": 4}"#,
        r#"{"type": "time_scale", "scale": 0.25, "frames": 2}"#,
    );
    player.fire("a");
    player.fire("b");
    assert_eq!(player.step(FRAME).time_scale, 0.25);
    player.set_game_speed(2.0);
    player.set_game_speed(f64::NAN);
    let scales: Vec<_> = (0..4).map(|_| player.step(FRAME).time_scale).collect();
    assert_eq!(scales, [0.5, 1.0, 1.0, 2.0]);
}

#[test]
fn slow_motion_starts_when_its_own_pause_ends() {
    let slow = r#"{"type": "time_scale", "scale": 0.7, "duration_s": 0.1}"#;
    let all = played(&format!("{slow}, {PAUSE}"), 20);
    assert_eq!(when(&all, |frame| frame.time_scale == 0.0), span(0..6));
    assert_eq!(when(&all, |frame| frame.time_scale == 0.7), span(6..12));
}

#[test]
fn feel_plays_through_a_pause_and_game_waits_for_it() {
    let all = played(
        r#"{"type": "hit_pause", "duration_s": 0.2}, {"type": "hit_flash", "duration_s": 0.08},
           {"type": "camera_shake", "duration_s": 0.3}, {"type": "particle_emit"},
           {"type": "emit", "name": "late", "clock": "game", "delay_s": 0.1}"#,
        30,
    );
    assert_eq!(when(&all, |frame| frame.look(7).is_some()), span(0..5));
    assert_ne!(all[2].view().offset, all[3].view().offset);
    let first = |at: usize| all[at].particles[0].particles[0].position;
    assert_ne!(first(2), first(3));
    assert_eq!(when(&all, emits), [12 + 6]);
}

#[test]
fn a_pause_of_the_game_keeps_the_rest_of_a_hit_pause() {
    let mut player = playing(
        &[
            rule(
                "go",
                "",
                &format!(r#"{PAUSE}, {{"type": "camera_shake", "duration_s": 1}}"#),
            ),
            rule(
                "menu",
                r#""class": "ui","#,
                r#"{"type": "punch", "duration_s": 0.1}"#,
            ),
        ]
        .concat(),
    );
    player.fire("go");
    player.step(0.0);
    player.step(0.04);
    player.set_paused(true);
    player.fire(Event::new("menu").target(1));
    let paused = frames(&mut player, 60);
    assert!(
        paused
            .iter()
            .all(|it| it.time_scale == 1.0 && it.view().is_still())
    );
    assert_eq!(when(&paused, |frame| frame.look(1).is_some()), span(0..6));
    player.set_paused(false);
    assert_eq!(player.step(0.0599).time_scale, 0.0);
    assert_eq!(player.step(0.0001).time_scale, 1.0);
}

#[test]
fn a_rule_fired_in_a_menu_says_once_why_it_waits() {
    let mut player = player(r#"{"type": "hit_flash"}"#);
    player.set_paused(true);
    player.fire(go(1));
    player.fire(go(2));
    let warnings = &player.step(FRAME).warnings;
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].to_string().contains(r#""class": "ui""#));
}

#[test]
fn a_pause_of_the_targets_freezes_only_the_two_fighters() {
    let mut player = player(r#"{"type": "hit_pause", "scope": "targets", "frames": 3}"#);
    player.fire(go(7).with("source", Body::new(3)));
    let all = frames(&mut player, 4);
    assert_eq!(
        [3, 7, 8].map(|id| all[2].time_scale_of(id)),
        [0.0, 0.0, 1.0]
    );
    assert!(all[0].time_scale == 1.0 && at_rest(&all[3]));
}

#[test]
fn a_long_frame_still_draws_a_short_effect_once() {
    let mut player = player(r#"{"type": "hit_flash"}, {"type": "flash_overlay", "delay_s": 0.1}"#);
    player.fire(go(7));
    assert_eq!(player.step(0.3).look(7).unwrap().flash.a, 1.0);
    assert_eq!(player.step(0.3).screen.overlay.a, 0.2);
    assert!(at_rest(player.step(0.3)));
}

#[test]
fn a_duck_has_its_depth_weights_and_shape() {
    let mut player = player(r#"{"type": "audio_duck", "amount": 0.5, "duration_s": 1}"#);
    player.fire("go");
    assert_eq!(player.step(0.0).duck_db("Music"), 0.0);
    near(player.step(0.075).duck_db("Music"), -10.8 * 0.75);
    let deepest = player.step(0.075);
    for (bus, db) in [
        ("Music", -10.8),
        ("Ambient", -8.4),
        ("Announcer", -6.0),
        ("SFX", 0.0),
    ] {
        near(deepest.duck_db(bus), db);
    }
    near(player.step(0.425).duck_db("Music"), -10.8 * 0.75);
    assert!(at_rest(player.step(0.425)));
}

#[test]
fn a_weak_duck_leaves_a_strong_one_alone() {
    let levels = |interrupted: bool| {
        let mut player = pair(
            r#"{"type": "audio_duck", "amount": 1, "duration_s": 1}"#,
            r#"{"type": "audio_duck", "amount": 0.3, "duration_s": 0.4}"#,
        );
        player.fire("a");
        frames(&mut player, 10);
        if interrupted {
            player.fire("b");
        }
        (0..60)
            .map(|_| player.step(FRAME).duck_db("Music"))
            .collect::<Vec<_>>()
    };
    assert_eq!(levels(true), levels(false));
}

#[test]
fn duck_weights_are_laid_over_the_defaults() {
    let settings = r#"{"settings": {"duck_weights": {"Crowd": 1, "Music": 0}}}"#;
    let duck = rule(
        "go",
        "",
        r#"{"type": "audio_duck", "amount": 1, "hold": true}"#,
    );
    let mut player = playing(&format!("{settings}{duck}"));
    player.fire("go");
    player.step(0.0);
    let frame = player.step(5.0);
    assert_eq!(
        ["Crowd", "Music", "Announcer"].map(|bus| frame.duck_db(bus)),
        [-24.0, 0.0, -12.0]
    );
}
