//! Rules that run while a parameter is within bounds.

use oomph::{ParameterChange, Player, Rules};

use crate::parameters::with_x;
use crate::support::*;

fn file(keys: &str, tests: &str, strength: f64) -> String {
    let rule = format!(
        r#"{{"id": "low", "trigger": {{"type": "parameter", "name": "x" {tests}}}, "effect": [
            {{"type": "emit", "name": "began"}},
            {{"type": "rumble", "low": {strength}, "hold": true}},
            {{"type": "emit", "name": "later", "delay_s": 0.2}},
            {{"type": "banner", "text": "Low", "duration_s": 1}}]}}"#
    );
    with_x(keys, &rule)
}

fn low_health() -> Player {
    playing(&file(
        r#""default": 1, "range": [0, 1]"#,
        r#", "below": 0.3"#,
        0.5,
    ))
}

/// Sets one value a frame. Returns the frames on which the rule fired, and those on which it held.
fn through(player: &mut Player, values: impl IntoIterator<Item = f64>) -> (Vec<usize>, Vec<usize>) {
    let step = |value| {
        player.set_parameter("x", value);
        player.step(FRAME).clone()
    };
    let all = Vec::from_iter(values.into_iter().map(step));
    (
        when(&all, |it| emitted(it).contains(&"began")),
        when(&all, |it| !it.rumble.is_empty()),
    )
}

#[test]
fn it_fires_as_its_tests_begin_to_hold_and_only_its_held_effects_end_with_them() {
    let mut player = low_health();
    assert_eq!(
        through(&mut player, [1.0, 0.3, 0.2, 0.1, 0.9]),
        (vec![2], vec![2, 3])
    );
    let after = frames(&mut player, 70);
    assert_eq!(when(&after, |it| emitted(it) == ["later"]), [9]);
    assert_eq!(when(&after, |it| it.screen.banner.is_some()), span(0..57));
    assert!(player.is_idle());
    assert_eq!(through(&mut player, [0.0]), (vec![0], vec![0]));
}

#[test]
fn a_value_that_hovers_at_the_threshold_does_not_chatter() {
    let mut rng = fastrand::Rng::with_seed(5);
    let noise = (0..600).map(|_| 0.28 + 0.04 * rng.f64());
    assert_eq!(
        through(&mut low_health(), [0.29].into_iter().chain(noise)),
        (vec![0], span(0..601))
    );
}

#[test]
fn a_value_that_stays_just_outside_ends_it_after_half_a_second() {
    let values = [0.2].into_iter().chain([0.31; 60]);
    assert_eq!(through(&mut low_health(), values), (vec![0], span(0..31)));
}

#[test]
fn the_end_of_the_range_ends_it_at_once_unless_the_value_only_hovers_there() {
    let charge = || playing(&file(r#""range": [0, 1]"#, r#", "above": 0"#, 0.5));
    assert_eq!(
        through(&mut charge(), [0.01, 0.8, 0.0, 0.0]),
        (vec![0], vec![0, 1])
    );
    assert_eq!(
        through(&mut charge(), [0.01, 0.0, 0.01, 0.0]),
        (vec![0], span(0..4))
    );
}

#[test]
fn a_default_counts_but_a_trigger_with_no_tests_waits_for_the_game() {
    assert_eq!(
        emitted(playing(&file("", r#", "at_most": 0"#, 0.5)).step(FRAME)),
        ["began"]
    );
    let mut player = playing(&file("", "", 0.5));
    assert!(player.is_idle() && at_rest(player.step(FRAME)));
    assert_eq!(through(&mut player, [0.0, 5.0]), (vec![0], vec![0, 1]));
    player.change_parameter(&ParameterChange::clear("x"));
    assert_eq!(player.step(FRAME).rumble, []);
}

#[test]
fn each_target_holds_for_itself_and_lets_go_when_it_is_gone() {
    let rule = r#"{"id": "hot", "trigger": {"type": "parameter", "name": "x", "above": 1},
        "effect": {"type": "tint", "hold": true, "out_s": 0, "when": {"global": false}}}"#;
    let mut player = playing(&with_x("", rule));
    let tinted =
        |player: &mut Player| Vec::from_iter(player.step(FRAME).looks.iter().map(|it| it.target));
    player.set_parameter("x", 2);
    for (target, value) in [(1, 2), (2, 0), (3, 2), (4, 2)] {
        player.change_parameter(&ParameterChange::new("x", value).target(target));
    }
    assert_eq!(tinted(&mut player), [1, 3, 4]);
    assert_eq!(player.frame().warnings, []);
    player.change_parameter(&ParameterChange::new("x", 0).target(1));
    player.remove_target(3);
    assert_eq!(tinted(&mut player), [4]);
    // As a pooled enemy comes back.
    player.change_parameter(&ParameterChange::new("x", 2).target(3));
    assert_eq!(tinted(&mut player), [4, 3]);
}

#[test]
fn after_a_change_of_scene_or_a_stop_it_waits_for_the_game_to_set_the_value_again() {
    for end in [Player::leave_scene, Player::stop_all] {
        let mut player = low_health();
        through(&mut player, [0.1]);
        end(&mut player);
        assert!(frames(&mut player, 30).iter().all(at_rest));
        assert_eq!(player.parameter("x", None), Some(0.1));
        assert_eq!(through(&mut player, [0.1, 0.1]), (vec![0], vec![0, 1]));
    }
}

#[test]
fn a_reload_starts_it_again_only_if_its_rule_has_changed() {
    let mut player = low_health();
    through(&mut player, [0.1]);
    let mut reloaded = |tests: &str, strength| {
        let file = file(r#""default": 1, "range": [0, 1]"#, tests, strength);
        player.set_rules(Rules::parse(file).unwrap());
        let frame = player.step(FRAME);
        (emits(frame), frame.rumble.first().map(|it| it.low))
    };
    assert_eq!(reloaded(r#", "below": 0.3"#, 0.5), (false, Some(0.5)));
    assert_eq!(reloaded(r#", "below": 0.3"#, 0.25), (true, Some(0.25)));
    assert_eq!(reloaded(r#", "below": 0.05"#, 0.25), (false, None));
}
