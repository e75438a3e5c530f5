//! Parameters: their values, and the levels that follow them.

use oomph::trace::{Recording, line};
use oomph::{Event, Frame, ParameterChange, Player, Rules};
use serde_json::Value;

use crate::support::*;

const VIGNETTE: &str =
    r#"{"type": "screen_effect", "kind": "vignette", "strength": "@parameter.x", "hold": true}"#;

/// A file with the parameter `x`, which has these keys, and these rules.
pub fn with_x(keys: &str, rules: &str) -> String {
    format!(r#"{{"parameters": {{"x": {{{keys}}}}}, "rules": [{rules}]}}"#)
}

fn following(keys: &str, effects: &str) -> Player {
    playing(&with_x(keys, &rule("go", "", effects)))
}

fn own(value: f64, target: u64) -> ParameterChange {
    ParameterChange::new("x", value).target(target)
}

fn tint_of(frame: &Frame, target: u64) -> f32 {
    frame.look(target).unwrap().tint.a
}

#[test]
fn a_value_starts_at_its_default_keeps_to_its_range_and_can_be_cleared() {
    let mut player = following(r#""default": 0.5, "range": [0.25, 0.75]"#, VIGNETTE);
    assert!(player.is_idle());
    player.fire("go");
    near(player.step(FRAME).screen.vignette.a, 0.5);
    assert_eq!(player.frame().parameters, []);
    player.set_parameter("x", 9);
    assert_eq!(player.parameter("x", None), Some(0.75));
    near(player.step(FRAME).screen.vignette.a, 0.75);
    assert_eq!(line(0.0, player.frame())["parameters"]["x"], 0.75);
    player.change_parameter(&ParameterChange::clear("x"));
    near(player.step(FRAME).screen.vignette.a, 0.5);
    assert_eq!(player.frame().parameters, []);
}

#[test]
fn smoothing_makes_95_percent_of_a_change_in_its_time_and_then_arrives() {
    let mut player = following(r#""smooth_s": 0.5"#, VIGNETTE);
    player.fire("go");
    player.set_parameter("x", 1);
    let levels = Vec::from_iter(
        frames(&mut player, 150)
            .iter()
            .map(|it| it.screen.vignette.a),
    );
    assert!(levels.is_sorted());
    assert_eq!([levels[0], levels[149]], [0.0, 1.0]);
    near(levels[30], 1.0 - 0.049_787);
}

#[test]
fn a_targets_own_value_wins_for_its_effects_until_it_is_cleared_or_gone() {
    let tint = r#"{"type": "tint", "amount": "@parameter.x", "hold": true}"#;
    let on_gun = r#"{"type": "tint", "amount": "@parameter.x", "hold": true, "target": "Gun"}"#;
    let mut player = following("", &format!("{tint}, {on_gun}"));
    player.fire(go(1).part("Gun", 11));
    player.fire(go(2).part("Gun", 12));
    player.set_parameter("x", 0.25);
    player.change_parameter(&own(0.75, 1));
    player.change_parameter(&own(0.5, 12));
    let frame = player.step(FRAME);
    assert_eq!(
        [1, 11, 2, 12].map(|id| tint_of(frame, id)),
        [0.75, 0.75, 0.25, 0.5]
    );
    assert_eq!(line(0.0, frame)["target_parameters"]["1"]["x"], 0.75);

    player.change_parameter(&ParameterChange::clear("x").target(1));
    player.remove_target(12);
    player.step(FRAME);
    player.set_parameter("x", 0.125);
    assert_eq!(tint_of(player.step(FRAME), 1), 0.125);
    assert_eq!(
        [1, 12].map(|id| player.parameter("x", Some(id))),
        [Some(0.125); 2]
    );
}

#[test]
fn the_values_of_a_crowd_that_has_gone_are_forgotten_though_it_has_no_effects() {
    let mut player = following("", VIGNETTE);
    (0..100).for_each(|target| player.change_parameter(&own(1.0, target)));
    for _ in 0..60 {
        player.follow_targets(|target| (target == 7).then_some([0.0; 3]));
        player.step(FRAME);
    }
    let left = player.frame().parameters.iter().map(|it| it.target);
    assert_eq!(Vec::from_iter(left), [Some(7)]);
}

#[test]
fn a_bad_value_or_name_warns_once_and_changes_nothing() {
    let mut player = playing(r#"{"parameters": {"health": {"default": 1}}}"#);
    for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        player.set_parameter("health", value);
        player.set_parameter("helth", 0.5);
    }
    let warnings = player.step(FRAME).warnings.iter().map(ToString::to_string);
    let [value, name] = &Vec::from_iter(warnings)[..] else {
        panic!("{:?}", player.frame().warnings);
    };
    assert!(value.contains("not finite") && name.contains("Did you mean `health`?"));
    assert_eq!(player.frame().parameters, []);
    assert_eq!(
        ["health", "helth"].map(|it| player.parameter(it, None)),
        [Some(1.0), None]
    );
}

#[test]
fn an_event_sees_what_was_set_before_it_was_fired_and_not_after() {
    let burst = r#"{"type": "particle_emit", "count": "@parameter.x"}"#;
    let popup = r#"{"type": "popup", "text": "{@parameter.x}!"}"#;
    let when = r#""when": {"@parameter.x": {"at_least": 5}},"#;
    let mut player = playing(&with_x(
        r#""smooth_s": 1"#,
        &rule("go", when, &format!("{burst}, {popup}")),
    ));
    player.fire(go(1));
    player.set_parameter("x", 8);
    player.fire(go(2));
    player.set_parameter("x", 0);
    player.fire(go(3));
    let frame = player.step(FRAME);
    assert_eq!((frame.particle_count(), frame.popups.len()), (8, 1));
    assert_eq!(frame.popups[0].text, "8!");
}

/// Each number of each kind, unless it is a length, a count or a choice.
#[test]
fn every_level_of_every_kind_follows_a_parameter_live() {
    const READ_AT_START: &[&str] = &[
        "camera_recoil.angle_deg",
        "ribbon.life_s",
        "dissolve.grain",
        "shatter.count",
        "shatter.speed",
        "shatter.lift",
        "corpse.speed",
        "corpse.lift",
        "slash.radius",
        "slash.width",
        "slash.arc_deg",
        "slash.forward",
        "reveal.letters_per_s",
        "fly.count",
        "fly.spread",
        "fly.curve",
        "blink.turn_frames",
        "trail.every_s",
        "trail.life_s",
        "particle_emit.count",
        "rumble.pad",
        "music_state.fade_s",
        "knockback.strength",
        "knockback.lift",
        "animate.speed",
    ];
    let timing = <oomph::model::Timing as oomph_format::Record>::fields();
    let mut followed = 0;
    for (variant, (kind, about)) in oomph::model::Effect::variants()
        .iter()
        .zip(oomph::model::EffectKind::ALL)
    {
        let own = &variant.fields[..variant.fields.len() - timing.len()];
        let takes_value =
            |it: &&oomph_format::Field| format!("{:?}", (it.shape)()).contains("\"Value\"");
        for field in own.iter().filter(takes_value) {
            let name = format!("{kind}.{}", field.name);
            if READ_AT_START.contains(&name.as_str())
                || ["call.args", "spawn.values"].contains(&name.as_str())
            {
                continue;
            }
            let (least, most) = field.good.or(field.limits).unwrap_or((1.0, 2.0));
            let mut effect: Value = serde_json::from_str(about.example).unwrap();
            effect["type"] = (*kind).into();
            effect["duration_s"] = 2.into();
            let map = [[0.0, least + 0.3 * (most - least)], [1.0, most]];
            effect[field.name.as_str()] = serde_json::json!({"from": "@parameter.x", "map": map});
            let rules = format!(
                r#"{{"parameters": {{"x": {{}}}},
                    "music": {{"m": {{"stems": {{"a": {{"synth": {{}}}}, "b": {{"synth": {{}}}}}}, "states": {{"on": ["a", "b"]}}}}}},
                    "rules": [{}]}}"#,
                rule(
                    "go",
                    "",
                    &format!(r#"{effect}, {{"type": "music_state", "state": "on"}}"#)
                )
            );
            let shown = |raised: bool| {
                let mut player = playing(&rules);
                player.fire(
                    go(7)
                        .with("damage", 3)
                        .with("source", oomph::Body::new(8))
                        .saying("Some words to type"),
                );
                let mut all = String::new();
                for number in 0..30 {
                    if raised && number == 5 {
                        player.set_parameter("x", 1);
                    }
                    player.follow_targets(|_| Some([40.0 + 3.0 * number as f32, 10.0, 0.0]));
                    let mut frame = player.step(FRAME).clone();
                    frame.parameters.clear();
                    all += &format!("{frame:?}");
                }
                all
            };
            assert!(shown(true) != shown(false), "{name} does not follow");
            followed += 1;
        }
    }
    assert!(followed > 50, "{followed}");
}

#[test]
fn the_params_of_a_users_effect_follow_too() {
    let mut player = playing(
        r#"{"parameters": {"x": {}}, "effects": {"glow": {"params": {"heat": 1, "size": "@parameter.x"}}},
            "rules": [{"id": "go", "trigger": "go", "effect": {"type": "glow", "hold": true,
                "heat": {"from": "@parameter.x", "map": [[0, 10], [1, 20]]}}}]}"#,
    );
    player.fire("go");
    for value in [0.0, 0.5, 1.0] {
        player.set_parameter("x", value);
        let params = &player.step(FRAME).user_effects[0].params;
        assert_eq!(
            ["heat", "size"].map(|it| params.number(it)),
            [Some(10.0 + 10.0 * value), Some(value)]
        );
    }
}

#[test]
fn a_live_rate_gives_as_many_particles_as_it_adds_up_to() {
    let mut player = playing(
        r#"{"parameters": {"x": {}}, "particles": {"slow": {"life_s": 9}},
            "rules": [{"id": "go", "trigger": "go", "effect":
                {"type": "particle_emit", "preset": "slow", "rate": "@parameter.x", "hold": true}}]}"#,
    );
    player.fire("go");
    let mut counts = Vec::new();
    for rate in [0, 100, 0, 20] {
        player.set_parameter("x", rate);
        counts.push(frames(&mut player, 60)[59].particle_count());
    }
    assert_eq!(counts, [0, 99, 101, 120]);
}

#[test]
fn a_parameter_cannot_strobe_the_screen() {
    for kind in [
        r#""flash_overlay", "alpha""#,
        r#""screen_fade", "in_s": 0, "alpha""#,
        r#""screen_effect", "kind": "vignette", "strength""#,
    ] {
        let swings = |limited: bool| {
            let mut player = following(
                "",
                &format!(r#"{{"type": {kind}: "@parameter.x", "hold": true}}"#),
            );
            player.comfort_mut().flash_limiter = limited;
            player.fire("go");
            let mut is_on = Vec::new();
            for number in 0..240 {
                player.set_parameter("x", number / 3 % 2);
                let screen = &player.step(FRAME).screen;
                is_on.push(screen.overlay.a + screen.fade.a + screen.vignette.a > 0.5);
            }
            is_on.dedup();
            is_on.len() / 2
        };
        assert_eq!(swings(false), 40, "{kind}");
        assert!(swings(true) <= 3, "{kind}: {}", swings(true));
    }
}

#[test]
fn the_same_events_give_the_same_trace_at_any_frame_rate() {
    let rules = r#"{"extends": ["racing", "shooter"], "rules": [{
        "id": "more", "trigger": {"type": "parameter", "name": "speed", "above": 0.5}, "effect": [
            {"type": "vibrate", "hold": true, "frequency_hz": {"from": "@parameter.speed", "map": [[0, 5], [1, 20]]}},
            {"type": "spring", "hold": true, "scale": {"from": "@parameter.charge", "map": [[0, 1.1], [1, 2]]}}]}]}"#;
    let events = r#"
        {"t": 0.5, "parameter": "health", "value": 0.2} {"t": 0.5, "parameter": "speed", "value": 0.9, "target": 7}
        {"t": 1, "parameter": "charge", "value": 0.8, "target": 7} {"t": 1, "parameter": "intensity", "value": 0.3}
        {"t": 1.5, "parameter": "speed", "value": 0.6, "target": 7} {"t": 1.5, "parameter": "health", "value": 0.36}
        {"t": 2, "parameter": "charge", "value": 0, "target": 7} {"t": 2.5, "parameter": "speed", "value": null, "target": 7}"#;
    let recording = Recording::parse("events", events).unwrap();
    let traced = |fps: usize| {
        let (mut player, mut playback) = (playing(rules), recording.play(fps as f64));
        let lines = (0..4 * fps).map(|_| line(0.0, playback.step(&mut player)));
        let mut lines = Vec::from_iter(Vec::from_iter(lines).into_iter().step_by(fps / 6));
        lines.iter_mut().for_each(|it| it["commands"] = Value::Null);
        lines
    };
    let wanted = traced(60);
    assert!(
        wanted[8]["particles"].as_u64() > Some(3)
            && wanted[8]["camera"]["zoom"].as_f64() < Some(0.9)
    );
    for fps in [30, 144, 240] {
        for (found, wanted) in traced(fps).iter().zip(&wanted) {
            assert!(is_near(found, wanted), "at {fps}:\n{found}\n{wanted}");
        }
    }
}

#[test]
fn a_snapshot_holds_the_values_and_what_they_hold() {
    let mut player = Player::new(Rules::load("shooter").unwrap());
    player.set_parameter("health", 0.1);
    frames(&mut player, 5);
    let saved = player.save();
    let levels = |player: &mut Player| {
        Vec::from_iter(frames(player, 60).iter().map(|it| it.screen.vignette.a))
    };
    let first = levels(&mut player);
    player.set_parameter("health", 1);
    assert_eq!(levels(&mut player)[59], 0.0);
    player.restore(&saved);
    assert_eq!(player.parameter("health", None), Some(0.1));
    assert_eq!(levels(&mut player), first);
}

#[test]
fn a_rollback_undoes_stamped_changes_and_one_that_happens_again_is_seamless() {
    let mut player = Player::new(Rules::load("shooter").unwrap());
    let health = |value: f64, tick| ParameterChange::new("health", value).stamped(tick);
    player.change_parameter(&health(0.8, 90));
    player.change_parameter(&health(0.2, 100));
    frames(&mut player, 5);
    let mut untouched = player.clone();
    player.roll_back(98);
    assert_eq!(player.parameter("health", None), Some(0.8));
    player.change_parameter(&health(0.2, 100));
    for _ in 0..30 {
        assert_eq!(
            line(0.0, player.step(FRAME)),
            line(0.0, untouched.step(FRAME))
        );
    }
    player.roll_back(98);
    assert!(at_rest(&frames(&mut player, 60)[59]));
}

#[test]
fn a_reload_keeps_the_values_within_their_new_range() {
    let mut player = following("", VIGNETTE);
    player.fire(Event::new("go"));
    player.set_parameter("x", 0.9);
    player.step(FRAME);
    player.set_rules(Rules::parse(with_x(r#""range": [0, 0.5]"#, "")).unwrap());
    near(player.step(FRAME).screen.vignette.a, 0.5);
    player.set_rules(Rules::default());
    player.step(FRAME);
    assert_eq!(
        (player.parameter("x", None), player.frame().parameters.len()),
        (None, 0)
    );
}

#[test]
fn mistakes_are_errors_at_load_with_their_fix() {
    let effect = |keys: &str| {
        with_x(
            "",
            &rule("go", "", &format!(r#"{{"type": "popup", {keys}}}"#)),
        )
    };
    for (file, said) in [
        (effect(r#""size": "@parameter.heat""#), r#""parameters": { "heat""#),
        (effect(r#""text": "{@parameter.heat}""#), "unknown parameter `heat`"),
        (effect(r#""when": {"@parameter.heat": 1}"#), "unknown parameter `heat`"),
        (effect(r#""size": "@param.x""#), r#"write "@parameter.x""#),
        (effect(r#""color": "@parameter.x""#), "a parameter is a number"),
        (with_x(r#""range": [1, 0]"#, ""), "the least and then the most"),
        (with_x(r#""range": [0, 1], "default": 2"#, ""), "outside the `range`"),
        (
            r#"{"extends": "rpg", "rules": [{"id": "a", "trigger": {"type": "parameter", "name": "helth"}, "effect": []}]}"#.into(),
            "did you mean `health`?",
        ),
    ] {
        let error = Rules::parse(&file).unwrap_err().to_string();
        assert!(error.contains(said), "{error}");
    }
    let error = Recording::parse("events", r#"{"t": 0, "parameter": "x"}"#).unwrap_err();
    assert!(error.to_string().contains("both `parameter` and `value`"));
}
