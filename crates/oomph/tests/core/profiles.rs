//! The built-in profiles, against the figures of the craft.

use oomph::model::PROFILES;
use oomph::{Body, Event, Frame, ParameterChange, Player, Rules};

use crate::support::*;

fn fired(profile: &str, event: impl Into<Event>) -> Vec<Frame> {
    let mut player = Player::new(Rules::load(profile).unwrap());
    player.fire(
        event
            .into()
            .target(7)
            .with("source", Body::new(1).at([-9.0, 0.0])),
    );
    frames(&mut player, 130)
}

#[test]
fn every_rule_of_every_profile_plays_with_no_warning_and_comes_to_rest() {
    for (name, _) in PROFILES {
        let rules = Rules::load(name).unwrap();
        assert!(rules.warnings().is_empty(), "{:?}", rules.warnings());
        let mut all = rules.rule_set().rules.values();
        assert!(
            ["impact", "ui"].contains(name) || all.clone().any(|rule| rule.signature.0.is_some())
        );
        for rule in &mut all {
            let mut player = Player::new(rules.clone());
            let handle = player.audition(for_any_profile(&rule.id));
            let played = frames(&mut player, 30);
            assert!(
                played.iter().all(|frame| frame.warnings.is_empty()),
                "{}",
                rule.id
            );
            assert!(
                !rule.trigger.is_fired_by_game()
                    || rule.id == "juice_ui_hover"
                    || played.iter().any(|frame| !voices(frame).is_empty()),
                "{} is silent",
                rule.id
            );
            player.stop(handle);
            player.step(0.0);
            player.step(5.0);
            assert!(!player.is_playing(), "{}", rule.id);
        }
    }
}

#[test]
fn impact_grows_with_damage() {
    let table = [
        (1, 3, 0.2, 0.3),
        (5, 10, 0.35, 0.5),
        (15, 25, 0.55, 0.7),
        (30, 50, 0.75, 0.85),
        (60, 999, 0.9, 1.0),
    ];
    for (least, most, trauma, amount) in table {
        for damage in [least, most] {
            let all = fired("impact", Event::new("damaged").with("damage", damage));
            near(all[0].view().trauma, trauma);
            let deepest = all
                .iter()
                .map(|frame| frame.duck_db("Music"))
                .fold(0.0, f32::min);
            assert!((f64::from(deepest) + 24.0 * 0.9 * amount).abs() < 0.01);
            assert_eq!(when(&all, |frame| !frame.ducks.is_empty()), span(0..27));
            assert!((3..=13).contains(&when(&all, |frame| frame.time_scale == 0.0).len()));
        }
    }
}

#[test]
fn the_shooter_keeps_to_the_budget() {
    // Shake and its frames; overlay; the least particles; time scale and its frames.
    let table = [
        ("boss_killed", (1.0, 48), 0.4, 60, (0.2, 48)),
        ("player_died", (0.8, 36), 0.3, 30, (0.3, 30)),
        ("player_hit", (0.4, 24), 0.2, 10, (0.7, 6)),
        ("enemy_killed", (0.3, 18), 0.0, 15, (1.0, 0)),
        ("enemy_hit", (0.15, 12), 0.1, 6, (1.0, 0)),
        ("weapon_fired", (0.1, 6), 0.0, 1, (1.0, 0)),
        ("pickup", (0.05, 6), 0.0, 8, (1.0, 0)),
        ("level_clear", (0.0, 0), 0.3, 100, (1.0, 0)),
    ];
    for (signal, (magnitude, shaken), overlay, particles, (scale, slowed)) in table {
        let all = fired("shooter", signal);
        near(all[0].view().trauma * all[0].view().trauma, magnitude);
        assert_eq!(
            when(&all, |frame| frame.view().trauma > 0.0).len(),
            shaken,
            "{signal}"
        );
        assert_eq!(
            (all[0].screen.overlay.a, all[0].time_scale),
            (overlay, scale),
            "{signal}"
        );
        assert_eq!(
            when(&all, |frame| frame.time_scale != 1.0).len(),
            slowed,
            "{signal}"
        );
        assert!(all[0].particle_count() >= particles, "{signal}");
    }
    assert!(fired("shooter", "boss_killed")[1].screen.wipe.is_some());
    assert_eq!(fired("shooter", "weapon_fired")[129].particle_count(), 1);
}

#[test]
fn the_platformer_stretches_on_a_jump_and_squashes_on_landing() {
    for (signal, width, height) in [("jump", 0.85, 1.2), ("land", 1.25, 0.75)] {
        let all = fired("platformer", signal);
        near(all[2].looks[0].scale[0], width);
        near(all[2].looks[0].scale[1], height);
        assert!((3..=5).contains(&all[0].particle_count()));
    }
}

#[test]
fn a_puzzle_never_shakes_or_changes_time_and_a_drift_does_not_shake() {
    let puzzle = ["move", "push", "on_goal", "level_complete"].map(|signal| ("puzzle", signal));
    for (profile, signal) in puzzle.into_iter().chain([("racing", "drift")]) {
        let all = fired(profile, signal);
        assert!(!voices(&all[0]).is_empty());
        assert!(
            all.iter()
                .all(|frame| frame.view().offset == [0.0; 2] && frame.time_scale == 1.0)
        );
    }
}

#[test]
fn a_boost_streams_and_a_critical_slows_time_for_a_tenth_of_a_second() {
    let boost = &fired("racing", "boost")[10];
    assert!(
        boost.screen.chromatic_aberration > 0.0
            && boost.screen.speed_lines.a > 0.0
            && boost.view().zoom < 1.0
    );
    let critical = fired("rpg", Event::new("critical").with("damage", 40));
    assert_eq!(when(&critical, |frame| frame.time_scale < 1.0), span(0..6));
}

/// The last frame of three seconds with a parameter set, and the cues that began.
fn with_parameter(profile: &str, name: &str, value: f64) -> (Frame, Vec<String>) {
    let mut player = Player::new(Rules::load(profile).unwrap());
    player.change_parameter(&ParameterChange::new(name, value).target(7));
    let mut all = frames(&mut player, 180);
    assert!(all.iter().all(|frame| frame.warnings.is_empty()));
    let cues = all
        .iter()
        .flat_map(voices)
        .map(|it| it.cue.to_string())
        .collect();
    (all.pop().unwrap(), cues)
}

#[test]
fn a_game_that_sets_no_parameter_is_left_alone() {
    for (name, _) in PROFILES {
        let mut player = Player::new(Rules::load(name).unwrap());
        assert!(player.is_idle(), "{name}");
        let is_untouched =
            |it: &Frame| at_rest(it) && it.commands.is_empty() && it.parameters.is_empty();
        assert!(frames(&mut player, 5).iter().all(is_untouched), "{name}");
    }
}

#[test]
fn as_health_falls_the_view_narrows_the_sound_dulls_and_the_heart_beats_until_death() {
    for profile in ["shooter", "rpg"] {
        let [well, hurt, dying, dead] =
            [0.5, 0.3, 0.05, 0.0].map(|it| with_parameter(profile, "health", it));
        assert!(at_rest(&well.0) && well.1.is_empty() && dead.1.is_empty());
        assert_eq!([&hurt.1[..], &dying.1], [["heartbeat"]; 2]);
        assert!(hurt.0.screen.vignette.a > 0.3 && dying.0.screen.vignette.a > 0.8);
        let cutoff = |frame: &Frame| frame.filter("Master").unwrap().low_pass_hz;
        assert!(cutoff(&hurt.0) < 5000.0 && cutoff(&dying.0) < 1200.0);
    }
}

#[test]
fn speed_charge_and_intensity_each_need_only_their_parameter() {
    let [idle, fast] = [0.0, 1.0].map(|it| with_parameter("racing", "speed", it));
    assert!(at_rest(&idle.0) && idle.1 == ["engine"] && fast.1 == ["engine", "wind"]);
    near(fast.0.view().zoom, 0.8);
    near(fast.0.screen.speed_lines.a, 0.35);
    let (charged, cues) = with_parameter("shooter", "charge", 1.0);
    assert!(cues == ["hum"] && charged.particle_count() > 5 && charged.looks[0].offset != [0.0; 3]);
    for (name, _) in PROFILES
        .iter()
        .filter(|(name, _)| !["impact", "ui"].contains(name))
    {
        let cutoff = |value| with_parameter(name, "intensity", value).0.filters[0].low_pass_hz;
        assert_eq!([0.0, 1.0].map(cutoff), [1400.0, 20_000.0]);
    }
}
