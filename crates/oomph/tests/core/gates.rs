//! Which rules run, and the values that they take.

use oomph::{Body, Change, Event, Handle, Player};

use crate::support::*;

const EMIT: &str = r#"{"type": "emit", "name": "ran"}"#;

fn runs(player: &mut Player, event: impl Into<Event>) -> bool {
    player.fire(event);
    emits(player.step(FRAME))
}

/// A light's radius, 80 by default, shows what a value came to.
fn radius(value: &str, event: Event) -> (f32, usize) {
    let mut player = player(&format!(r#"{{"type": "light_flash", "radius": {value}}}"#));
    player.fire(event.clone());
    player.fire(event);
    let frame = player.step(FRAME);
    (frame.lights[0].radius, frame.warnings.len())
}

#[test]
fn every_part_of_a_condition_must_hold() {
    let when = r#""when": {"damage": {"at_least": 30, "below": 50}, "surface": ["metal", "ice"], "group": "enemies"},"#;
    let mut player = playing(&rule("go", when, EMIT));
    let hit = |damage: f64, surface, group| {
        go(7)
            .with("damage", damage)
            .with("surface", surface)
            .in_group(group)
    };
    assert!(runs(&mut player, hit(30.0, "ice", "enemies")));
    for miss in [
        hit(29.9, "ice", "enemies"),
        hit(50.0, "ice", "enemies"),
        hit(f64::NAN, "ice", "enemies"),
        hit(30.0, "wood", "enemies"),
        hit(30.0, "ice", "friends"),
        go(7),
    ] {
        assert!(!runs(&mut player, miss));
    }
}

#[test]
fn an_effect_has_a_condition_of_its_own_and_not_passes_a_missing_value() {
    let mut player =
        player(r#"{"type": "emit", "name": "ran", "when": {"blocked": {"not": true}}}"#);
    assert!(runs(&mut player, "go") && runs(&mut player, go(1).with("blocked", false)));
    assert!(!runs(&mut player, go(1).with("blocked", true)));
}

#[test]
fn chance_comes_up_as_often_as_it_says() {
    for (chance, expected) in [(0.0, 0..=0), (0.25, 210..=290), (1.0, 1000..=1000)] {
        let mut player = playing(&rule("go", &format!(r#""chance": {chance},"#), EMIT));
        assert!(expected.contains(&(0..1000).filter(|_| runs(&mut player, "go")).count()));
    }
}

#[test]
fn a_cooldown_counts_from_the_last_time_that_the_rule_ran() {
    let mut player = playing(&rule("go", r#""cooldown_s": 0.1,"#, EMIT));
    let ran: Vec<_> = (0..20).filter(|_| runs(&mut player, "go")).collect();
    assert_eq!(ran, [0, 6, 12, 18]);
}

#[test]
fn a_rule_out_of_range_does_nothing_and_range_follows_scale() {
    let file = format!(
        r#"{{"settings": {{"scale": 2}}}} {}"#,
        rule("go", r#""range": 100,"#, EMIT)
    );
    let mut player = playing(&file);
    let at = |x: f32| Event::new("go").with("position", [x, 0.0]);
    assert!(runs(&mut player, at(199.0)) && runs(&mut player, "go"));
    assert!(!runs(&mut player, at(200.0)));
}

#[test]
fn a_curve_is_straight_between_its_points_and_flat_beyond() {
    let curve = r#"{"from": "@signal.damage", "map": [[10, 20], [20, 40], [40, 10]]}"#;
    for (damage, wanted) in [
        (-1e300, 20.0),
        (10.0, 20.0),
        (15.0, 30.0),
        (30.0, 25.0),
        (1e300, 10.0),
    ] {
        assert_eq!(radius(curve, go(7).with("damage", damage)), (wanted, 0));
    }
}

#[test]
fn a_binding_is_held_to_its_limits_and_a_bad_one_gives_the_default_and_one_warning() {
    let bound = |event| radius(r#""@signal.r""#, event);
    assert_eq!(bound(go(7).with("r", 12)), (12.0, 0));
    assert_eq!(bound(go(7).with("r", -5)), (0.0, 0));
    for bad in [
        go(7),
        go(7).with("r", f64::INFINITY),
        go(7).with("r", "big"),
    ] {
        assert_eq!(bound(bad), (80.0, 1));
    }
}

#[test]
fn a_random_value_is_drawn_anew_over_its_whole_range() {
    let mut player = player(r#"{"type": "light_flash", "radius": {"random": [10, 20]}}"#);
    let mut drawn = [0; 30];
    for _ in 0..200 {
        player.fire("go");
        drawn[player.step(1.0).lights[0].radius as usize] += 1;
    }
    assert_eq!(
        (0..30).filter(|at| drawn[*at] > 0).collect::<Vec<_>>(),
        span(10..20)
    );
}

#[test]
fn an_unknown_signal_warns_once_with_the_nearest_name() {
    let mut player = playing(&rule("enemy_hit", "", EMIT));
    assert_eq!(
        [player.fire("enemy_hti"), player.fire("enemy_hti")],
        [Handle::NONE; 2]
    );
    let warnings: Vec<_> = player
        .step(FRAME)
        .warnings
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        warnings,
        ["the rules have no signal `enemy_hti`. Did you mean `enemy_hit`?"]
    );
}

#[test]
fn an_area_runs_its_own_rules_and_those_for_any_area() {
    let mut player = playing(
        r#"{"id": "any", "trigger": {"type": "overlap"}, "effect": {"type": "hit_flash"}}
           {"id": "pool", "trigger": {"type": "overlap", "name": "pool"}, "effect": {"type": "tint", "target": "@signal.source"}}"#,
    );
    let mut looks = |area: &str, change| {
        player.fire(
            Event::overlap(area, change)
                .target(1)
                .with("source", Body::new(2)),
        );
        let frame = player.step(1.0);
        assert!(frame.warnings.is_empty());
        [1, 2].map(|id| frame.look(id).is_some())
    };
    assert_eq!(looks("pool", Change::Enter), [true, true]);
    assert_eq!(looks("lava", Change::Enter), [true, false]);
    assert_eq!(looks("pool", Change::Exit), [false, false]);
}
