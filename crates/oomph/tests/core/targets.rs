//! What changes one target's look.

use oomph::frame::Look;
use oomph::{Body, Color, Ease, Event, Space};

use crate::support::*;

fn looks(effects: &str, count: usize) -> Vec<Look> {
    let all = played(effects, count);
    all.iter()
        .map(|frame| frame.look(7).copied().unwrap_or(Look::at_rest(7)))
        .collect()
}

#[test]
fn a_flash_is_white_for_80_ms_and_a_new_hit_restarts_it() {
    let mut player = player(r#"{"type": "hit_flash"}"#);
    player.fire(go(7));
    let look = *player.step(0.0).look(7).unwrap();
    assert_eq!((look.flash, look.emission), (Color::WHITE, 2.0));
    near(player.step(0.04).look(7).unwrap().flash.a, 0.75);
    player.fire(go(7));
    assert_eq!(player.step(0.0).look(7).unwrap().flash.a, 1.0);
    assert!(player.step(0.079).look(7).is_some() && at_rest(player.step(0.001)));
}

#[test]
fn the_strongest_flash_and_tint_show_with_their_own_colours() {
    let look = looks(
        r#"{"type": "hit_flash", "color": "red", "amount": 0.9}, {"type": "hit_flash", "amount": 0.5},
           {"type": "tint", "color": "lime", "amount": 0.2}, {"type": "tint", "color": "blue"}"#,
        1,
    )[0];
    assert_eq!(
        (look.flash, look.tint),
        (
            Color::new(1.0, 0.0, 0.0, 0.9),
            Color::new(0.0, 0.0, 1.0, 0.6)
        )
    );
}

#[test]
fn a_squash_keeps_its_volume_all_the_way_in_2d_and_3d() {
    for space in [Space::TwoD(0), Space::ThreeD(0)] {
        let mut player = player(r#"{"type": "squash", "height": 0.75, "pivot": "feet"}"#);
        player.fire(Event::new("go").target(Body::new(7).placed(space, [0.0; 3])));
        let all = frames(&mut player, 15);
        for look in all.iter().filter_map(|frame| frame.look(7)) {
            near(look.scale.iter().product::<f32>(), 1.0);
            assert_eq!(look.pivot, 1.0);
        }
        near(all[3].looks[0].scale[1], 0.75);
        assert!(all[4].looks[0].scale[1] > 0.76 && at_rest(&all[14]));
    }
}

#[test]
fn deformations_combine_within_a_cap() {
    let punch =
        r#"{"type": "punch", "scale": 2, "distance": 4, "direction": [1, 0], "rotation_deg": 10}"#;
    let look = looks(&[punch; 20].join(","), 1)[0];
    near(look.scale[0], 8.0_f32.sqrt());
    assert_eq!((look.offset, look.rotation_deg), ([6.0, 0.0, 0.0], 15.0));
    let look = looks(
        r#"{"type": "punch", "scale": 2}, {"type": "squash", "height": 0.5, "width": 1}"#,
        1,
    )[0];
    assert_eq!(look.scale[..2], [2.0, 1.0]);
}

#[test]
fn a_punch_swings_past_its_rest_as_often_as_it_says() {
    let all = looks(
        r#"{"type": "punch", "rotation_deg": 20, "swings": 3, "frames": 60}"#,
        60,
    );
    assert_eq!(
        all.windows(2)
            .filter(|it| it[0].rotation_deg * it[1].rotation_deg < 0.0)
            .count(),
        3
    );
    assert!(all[59].rotation_deg.abs() < 0.2);
}

#[test]
fn a_victim_vibrates_sideways_for_its_rules_pause() {
    let all = played(
        r#"{"type": "vibrate"}, {"type": "hit_pause", "frames": 9}"#,
        12,
    );
    assert_eq!(when(&all, |frame| frame.look(7).is_some()), span(0..9));
    assert_eq!(all[0].looks[0].offset, [2.0, 0.0, 0.0]);
    assert!(all[1].looks[0].offset[0] < -1.0);
}

#[test]
fn a_blink_takes_turns_and_ends_shown() {
    let all = played(r#"{"type": "blink", "turn_frames": 2, "frames": 11}"#, 14);
    assert_eq!(
        when(&all, |frame| frame.look(7).is_some_and(|look| look.hidden)),
        [2, 3, 6, 7, 10]
    );
}

#[test]
fn a_resize_never_reaches_zero_and_a_held_one_stays() {
    let all = looks(r#"{"type": "resize", "to": 2, "hold": true}"#, 60);
    assert_eq!((all[0].scale, all[59].scale), ([0.001; 3], [2.0; 3]));
}

#[test]
fn a_trail_leaves_images_that_fade() {
    let all = played(
        r#"{"type": "trail", "every_s": 0.05, "life_s": 0.1, "frames": 9}"#,
        13,
    );
    let counts: Vec<_> = all.iter().map(|frame| frame.ghosts.len()).collect();
    assert_eq!(counts, [1, 1, 1, 2, 2, 2, 2, 2, 2, 1, 1, 1, 0]);
    near(all[3].ghosts[0].color.a, 0.25);
    assert!(
        all[3].ghosts[0].id == all[0].ghosts[0].id && all[3].ghosts[1].id != all[0].ghosts[0].id
    );
}

#[test]
fn a_missing_target_or_child_warns_once() {
    let mut player = player(r#"{"type": "hit_flash"}, {"type": "punch", "target": "Gun"}"#);
    player.fire("go");
    player.fire("go");
    let frame = player.step(FRAME);
    let said = |words| {
        frame
            .warnings
            .iter()
            .any(|it| it.to_string().contains(words))
    };
    assert!(frame.warnings.len() == 2 && said("no target") && said("`Gun`") && at_rest(frame));
}

#[test]
fn every_curve_goes_from_zero_to_one_with_no_jump() {
    for ease in Ease::ALL {
        assert_eq!(
            [-1.0, f64::NAN, 0.0, 1.0, 9.0].map(|t| ease.at(t)),
            [0.0, 0.0, 0.0, 1.0, 1.0]
        );
        let at = |step: i32| ease.at(f64::from(step) / 2000.0);
        assert!(
            (0..2000).all(|step| (at(step + 1) - at(step)).abs() < 0.01),
            "{ease:?}"
        );
    }
    assert_eq!(
        [Ease::InQuad.at(0.25), Ease::OutQuad.at(0.25)],
        [0.0625, 0.4375]
    );
}

#[test]
fn what_is_to_grow_stays_small_through_its_delay() {
    let size = |frame: &oomph::Frame| frame.look(7).map_or(1.0, |look| look.scale[0]);
    let grown = played(
        r#"{"type": "resize", "from": {"random": [0.2, 0.6]}, "delay_s": 0.1}"#,
        30,
    );
    assert!((0.2..0.6).contains(&size(&grown[0])));
    (grown[..6].iter()).for_each(|frame| near(size(frame), size(&grown[6])));
    assert!(at_rest(&grown[29]));
    let popped = played(r#"{"type": "resize", "from": 1.5, "delay_s": 0.1}"#, 7);
    assert_eq!([size(&popped[5]), size(&popped[6])], [1.0, 1.5]);
}

#[test]
fn a_dying_target_keeps_its_timed_looks_and_loses_its_held_ones() {
    let mut player = player(
        r#"{"type": "tint", "hold": true}, {"type": "squash", "duration_s": 0.1},
        {"type": "hit_flash", "hold": true, "interval_s": 0.05, "duration_s": 0.02}"#,
    );
    let handle = player.fire(go(7));
    let mut step = |_| {
        player.mark_dying(7);
        player.step(FRAME).clone()
    };
    let frames: Vec<_> = (0..12).map(&mut step).collect();
    assert_eq!(when(&frames, |it| !it.looks.is_empty()), span(0..6));
    assert!(frames[0].looks[0].tint.a == 0.0 && !player.is_running(handle));
}
