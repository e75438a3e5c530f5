//! The `effects` section, `call`, `animate`, and the values of `spawn`.

use oomph::frame::{DrawnOn, UserEffect};
use oomph::{Color, Command, Datum, Event, Frame, Player, Rules, Slider};

use crate::support::*;

const EFFECTS: &str = r##"{"effects": {
    "burn": {"shader": "burn.gdshader", "params": {"edge": "#ff8000", "grain": {"default": 8, "range": [1, 64]}}},
    "wobble": {"script": "wobble.gd", "duration_s": 0.1, "comfort": "shake", "params": {"way": [1, 0], "label": "{n} hits"}},
    "blur": {"shader": "blur.gdshader", "on": "screen"},
    "grain": {"shader": "grain.gdshader", "on": "screen"}
}}"##;

/// The declarations come last, since a file may use what a later one declares.
fn file(effects: &str) -> String {
    rule("go", "", effects) + EFFECTS
}

fn run(effects: &str, event: Event, count: usize) -> Vec<Frame> {
    let mut player = playing(&file(effects));
    player.fire(event);
    frames(&mut player, count)
}

fn only(frame: &Frame) -> &UserEffect {
    assert_eq!(frame.user_effects.len(), 1);
    &frame.user_effects[0]
}

fn error(text: &str) -> String {
    let found = Rules::parse(text).unwrap_err().diagnostics;
    assert_eq!(found.len(), 1, "{found:?}");
    format!("{}: {}", found[0].message, found[0].fix)
}

#[test]
fn it_takes_the_shared_keys_and_ends_on_a_progress_of_1() {
    let burn = r#"{"type": "burn", "delay_s": 0.1, "frames": 4, "ease": "in_quad", "repeat": 2, "interval_s": 0.2}"#;
    let shown = run(burn, go(7), 30);
    assert_eq!(
        when(&shown, |it| !it.user_effects.is_empty()),
        [span(6..11), span(18..23)].concat()
    );
    assert_eq!(
        when(&shown, |it| it.look(7).is_some_and(|it| it.has_shader)),
        [span(6..10), span(18..22)].concat()
    );
    near(only(&shown[8]).progress, 0.25);
    assert_eq!(
        (only(&shown[10]).progress, only(&shown[10]).is_finished),
        (1.0, true)
    );
    assert_ne!(only(&shown[6]).id, only(&shown[18]).id);
    assert!(at_rest(&shown[29]));
}

#[test]
fn params_take_every_form_of_value_within_their_range() {
    let grain = |written: &str| {
        let shown = run(
            &format!(r#"{{"type": "burn"{written}}}"#),
            go(7).with("damage", 100),
            1,
        );
        only(&shown[0]).params.number("grain").unwrap()
    };
    assert_eq!(grain(""), 8.0);
    assert_eq!(grain(r#", "grain": "@signal.damage""#), 64.0);
    assert_eq!(grain(r#", "grain": "@signal.other""#), 8.0);
    assert_eq!(
        grain(r#", "grain": {"from": "@signal.damage", "map": [[0, 2], [200, 4]]}"#),
        3.0
    );
    assert!((2.0..3.0).contains(&grain(r#", "grain": {"random": [2, 3]}"#)));

    let dyed = |event| run(r#"{"type": "burn", "edge": "@signal.dye"}"#, event, 1).remove(0);
    assert_eq!(
        only(&dyed(go(7).with("dye", "red"))).params.color("edge"),
        Color::parse("red")
    );
    let wrong = dyed(go(7).with("dye", 3));
    assert_eq!(
        (only(&wrong).params.color("edge"), wrong.warnings.len()),
        (Color::parse("#ff8000"), 1)
    );

    let shown = run(r#"{"type": "wobble"}"#, go(7).with("n", 3), 1);
    assert_eq!(
        only(&shown[0]).params.value("label"),
        Some(&"3 hits".into())
    );
    assert_eq!(only(&shown[0]).position, [40.0, 10.0, 0.0]);
}

#[test]
fn mistakes_get_the_messages_of_built_in_kinds() {
    assert_eq!(
        error(&file(r#"{"type": "burm"}"#)),
        "unknown type `burm`: did you mean `burn`?"
    );
    assert_eq!(
        error(&file(r#"{"type": "burn", "grian": 2}"#)),
        "unknown key `grian`: did you mean `grain`?"
    );
    assert_eq!(
        error(&file(r#"{"type": "burn", "grain": 99}"#)),
        "`grain` is out of range: use a number from 1 to 64"
    );
    assert!(
        error(&file(r#"{"type": "burn", "edge": 1}"#)).starts_with("`edge` cannot be a number")
    );
    let declaring = |params| {
        error(&format!(
            r#"{{"effects": {{"a": {{"params": {params}}}}}}}"#
        ))
    };
    assert!(declaring(r#"{"hold": 1}"#).starts_with("every effect has a `hold` already"));
    assert!(
        declaring(r#"{"x": {"default": 5, "range": [0, 1]}}"#)
            .starts_with("`default` is out of range")
    );
    assert!(declaring(r#"{"x": {"default": true, "range": [0, 1]}}"#).starts_with("a `range` is"));
}

#[test]
fn a_users_name_wins_in_their_files_and_not_in_a_profile() {
    let own = r#"{"extends": "shooter", "effects": {"hit_flash": {"params": {"mine": 1}}}}"#;
    let mut player =
        playing(&(own.to_owned() + &rule("go", "", r#"{"type": "hit_flash", "mine": 2}"#)));
    player.fire(go(7));
    player.fire(Event::new("enemy_hit").target(8));
    let frame = player.step(FRAME);
    assert_eq!(only(frame).params.number("mine"), Some(2.0));
    assert!(frame.look(7).is_none() && frame.look(8).unwrap().flash.a > 0.0);
}

#[test]
fn shaders_stack_as_they_are_declared_and_the_newest_of_each_is_drawn() {
    let shown = run(
        r#"{"type": "grain"}, {"type": "blur"}, {"type": "grain", "delay_s": 0.1}"#,
        "go".into(),
        8,
    );
    let drawn = shown[7]
        .user_effects
        .iter()
        .map(|it| (it.name.as_str(), it.shader.is_some(), it.on));
    let on = DrawnOn::Screen;
    assert_eq!(
        Vec::from_iter(drawn),
        [
            ("blur", true, on),
            ("grain", false, on),
            ("grain", true, on)
        ]
    );
}

#[test]
fn a_run_that_is_cut_short_never_finishes() {
    let ways: [fn(&mut Player, oomph::Handle); 5] = [
        Player::stop,
        |player, _| player.leave_scene(),
        |player, _| player.remove_target(7),
        |player, _| player.set_rules(player.rules().clone()),
        |player, _| player.roll_back(0),
    ];
    for cut in ways {
        let mut player = playing(&file(r#"{"type": "wobble", "hold": true, "label": ""}"#));
        let handle = player.fire(go(7).stamped(1, 1));
        assert_eq!(only(&frames(&mut player, 20)[19]).progress, 1.0);
        cut(&mut player, handle);
        assert!(at_rest(player.step(FRAME)) && !player.is_running(handle));
    }
}

#[test]
fn it_is_saved_restored_and_traced() {
    let mut player = playing(&file(r#"{"type": "burn", "grain": {"random": [1, 64]}}"#));
    player.fire(go(7));
    player.step(0.0);
    let saved = player.save();
    let line = oomph::trace::line(0.0, player.step(0.25));
    player.step(9.0);
    player.restore(&saved);
    assert_eq!(oomph::trace::line(0.0, player.step(0.25)), line);
    let traced = &line["user_effects"][0];
    assert_eq!(
        [&traced["type"], &traced["params"]["edge"]],
        ["burn", "#ff8000"]
    );
    assert_eq!(traced["progress"], 0.5);
}

#[test]
fn comfort_settings_scale_it() {
    let strengths = |set: fn(&mut oomph::Comfort)| {
        let mut player = playing(&file(r#"{"type": "wobble"}, {"type": "blur"}"#));
        set(player.comfort_mut());
        player.fire(go(7));
        Vec::from_iter(player.step(0.0).user_effects.iter().map(|it| it.strength))
    };
    assert_eq!(strengths(|it| it.set(Slider::Shake, 0.5)), [0.5, 1.0]);
    assert_eq!(
        strengths(|it| it.set(Slider::ScreenEffects, 0.25)),
        [1.0, 0.25]
    );
    assert_eq!(strengths(|it| it.reduced_motion = true), [1.0]);
}

#[test]
fn call_animate_and_spawn_hand_their_values_over() {
    let effects = r##"{"type": "call", "method": "hurt", "args": ["@signal.damage", "#ff0000", [1, 2], true, "@signal.none"]},
        {"type": "animate", "clip": "flinch", "speed": 2},
        {"type": "spawn", "scene": "a.tscn", "values": {"power": {"from": "@signal.damage", "map": [[0, 0], [24, 1]]}, "icon": "b.png"}}"##;
    let frame = run(effects, go(7).with("damage", 12), 1).remove(0);
    let [
        Command::Call {
            target: 7,
            method,
            args,
            ..
        },
        Command::Animate {
            target: 7,
            clip,
            speed: 2.0,
            ..
        },
    ] = &frame.commands[..]
    else {
        panic!("{:?}", frame.commands)
    };
    assert_eq!([method, clip], ["hurt", "flinch"]);
    let wanted = [
        Some(Datum::from(12)),
        Color::parse("red").map(Datum::from),
        Some([1.0, 2.0].into()),
        Some(true.into()),
        None,
    ];
    assert_eq!(
        Vec::from_iter(args.iter().map(|it| it.value.clone())),
        wanted
    );
    let values = &frame.spawns[0].values;
    assert_eq!(
        (values.number("power"), values[1].is_file),
        (Some(0.5), true)
    );
}

#[test]
fn a_run_that_restarts_ends_the_older_one_on_its_target_alone() {
    for (restart, left) in [(true, [8, 7].as_slice()), (false, &[7, 8, 7])] {
        let effects =
            format!(r#"{{"effects": {{"hop": {{"script": "hop.gd", "restart": {restart}}}}}}}"#);
        let mut player = playing(&(rule("go", "", r#"{"type": "hop"}"#) + &effects));
        for target in [7, 8, 7] {
            player.fire(go(target));
            player.step(0.05);
        }
        let targets = player
            .frame()
            .user_effects
            .iter()
            .filter_map(|it| it.target);
        assert_eq!(Vec::from_iter(targets), left);
    }
}

#[test]
fn a_bound_file_has_its_default_and_not_all_that_starts_with_a_hash_is_a_colour() {
    let effects =
        r##"{"effects": {"card": {"params": {"art": "a.png", "rank": "#1", "fan": "#100 fan"}}}}"##;
    let mut player =
        playing(&(rule("go", "", r#"{"type": "card", "art": "@signal.art"}"#) + effects));
    player.fire(go(7));
    let params = &only(player.step(0.0)).params;
    for (name, text) in [("art", "a.png"), ("rank", "#1"), ("fan", "#100 fan")] {
        assert_eq!(params.value(name), Some(&Datum::Text(text.into())));
    }
    assert!(error(&effects.replace("#1\"", "#ff800\"")).contains("colour"));
    assert!(error(&effects.replace("\"#1\"", "[1, 0, 0, 1]")).contains("#rrggbb"));
}
