//! Pixels and samples that follow a parameter, and springs.

use std::time::Duration;

use bevy::prelude::*;
use bevy_oomph::prelude::*;
use bevy_oomph::{BusPlayer, OomphAudio, Rules};

use crate::audio::peak;
use crate::game::{Game, headless, rules};
use crate::picture::{BACKGROUND, Studio, WHITE};

fn following(effect: &str) -> OomphPlugin {
    let text = format!(
        r#"{{"parameters": {{"x": {{"range": [0, 1]}}}}, "sounds": {{"hum": {{"body": {{"loop": true, "synth": {{"hz": 400}}}}}}}},
            "rules": {{"id": "it", "trigger": {{"type": "parameter", "name": "x"}}, "effect": [{effect}]}}}}"#
    );
    OomphPlugin::with_rules(Rules::parse(text).unwrap())
}

fn set(game: &mut Game, value: f64) {
    game.run(|commands| commands.set_parameter("x", value));
}

fn square(studio: &mut Studio, x: f32) -> Entity {
    let sprite = Sprite::from_color(Color::WHITE, Vec2::splat(20.0));
    studio.spawn((sprite, Transform::from_xyz(x, 0.0, 0.0)))
}

fn shape(studio: &mut Studio) -> IRect {
    studio.shoot().bounds(|it| it == WHITE).unwrap()
}

#[test]
fn the_picture_follows_a_swept_parameter_up_and_down() {
    let mut studio = Studio::new(following(
        r#"{"type": "camera_zoom", "zoom": {"from": "@parameter.x", "map": [[0, 1], [1, 3]]}, "in_s": 0, "hold": true}"#,
    ));
    studio.camera(Camera2d);
    square(&mut studio, 0.0);
    let rest = studio.settle();
    for (value, width) in [(0.0, 20), (0.5, 40), (1.0, 60), (0.25, 30)] {
        set(&mut studio, value);
        assert_eq!(shape(&mut studio).width(), width);
    }
    studio.run(|commands| commands.change_parameter(SetParameter::clear("x")));
    studio.frames(60);
    assert_eq!(studio.shoot().changes(&rest), None);
    assert_eq!(rest.at(50, 0), BACKGROUND);
}

#[test]
fn a_moving_sprite_stretches_and_leans_and_the_camera_rolls_clockwise() {
    let stiff = r#""frequency_hz": 20, "damping": 1, "hold": true"#;
    let spring = |kind, keys| format!(r#"{{"type": "{kind}", {keys}, {stiff}}}"#);
    let mut studio = Studio::new(rules(&[
        (
            "stretch",
            &spring("spring", r#""stretch": 2, "full_speed": 60"#),
        ),
        (
            "lean",
            &spring("spring", r#""lean_deg": 20, "full_speed": 60"#),
        ),
        ("roll", &spring("camera_spring", r#""roll_deg": 30"#)),
    ]));
    studio.camera(Camera2d);
    let body = square(&mut studio, 0.0);
    studio.settle();
    let mut run = |signal| {
        studio.reset();
        studio.hit(signal, body);
        for frame in 0..16 {
            studio.edit::<Transform>(body).translation.x = 4.0 * frame as f32;
            studio.frames(usize::from(frame < 15));
        }
        studio.shoot().save(&format!("2d_spring_{signal}"))
    };
    let long = run("stretch").bounds(|it| it == WHITE).unwrap();
    assert_eq!(long.size(), IVec2::new(40, 10));
    // Turned clockwise, a square's highest corner is its left one.
    let leaning = run("lean");
    assert_eq!(
        [leaning.at(54, 10), leaning.at(66, 10)],
        [WHITE, BACKGROUND]
    );
    let rolled = run("roll").bounds(|it| it == WHITE).unwrap();
    assert!(
        rolled.center().distance_squared(IVec2::new(52, 30)) <= 2,
        "{rolled:?}"
    );
}

#[test]
fn a_loop_and_a_filter_on_the_games_own_sound_follow_a_swept_parameter() {
    let oomph = following(
        r#"{"type": "play_sound", "cue": "hum", "volume_db": {"from": "@parameter.x", "map": [[0, -24], [1, 0]]}, "hold": true},
           {"type": "audio_filter", "bus": "Music", "cutoff_hz": {"from": "@parameter.x", "map": [[0, 110], [1, 440]]}, "in_s": 0, "hold": true}"#,
    );
    let mut game = Game::build(|app| {
        headless(app).add_plugins((
            AssetPlugin::default(),
            bevy::audio::AudioPlugin::default(),
            oomph,
        ))
    });
    game.wait_until_ready();
    let tone = game.add(Pitch::new(440.0, Duration::from_millis(50)));
    let music = game.spawn((BusPlayer::new("Music", tone), PlaybackSettings::LOOP));
    game.update();
    let mut own = BusPlayer::samples(game.world(), music).unwrap();
    let mut cues = game.world().resource::<OomphAudio>().samples();
    let level_db = |samples: &mut dyn Iterator<Item = f32>| {
        20.0 * peak(samples.skip(19_200).take(4_800)).log10()
    };
    let levels = [1.0, 0.0, 0.5].map(|value| {
        set(&mut game, value);
        game.update();
        [level_db(&mut cues), level_db(&mut own)]
    });
    for ([cue, own], wanted) in levels
        .into_iter()
        .zip([[0.0, -3.0], [-24.0, -24.1], [-12.0, -8.8]])
    {
        let found = Vec2::new(cue - levels[0][0], own);
        assert!(found.abs_diff_eq(wanted.into(), 0.2), "{levels:?}");
    }
}

#[test]
fn a_stem_of_the_music_comes_in_with_a_parameter() {
    let text = r#"{"parameters": {"x": {"range": [0, 1]}},
        "music": {"song": {"bpm": 60, "bars": 4, "states": {"all": ["quiet", "loud"]},
            "stems": {"quiet": {"synth": {"hz": 200}, "gain_db": -30}, "loud": {"synth": {"hz": 500}}}}},
        "rules": {"id": "it", "trigger": {"type": "parameter", "name": "x"}, "effect": [
            {"type": "music_state", "state": "all"},
            {"type": "music_layers", "amount": "@parameter.x", "in_s": 0, "hold": true}]}}"#;
    let mut game = Game::build(|app| {
        headless(app).add_plugins((
            AssetPlugin::default(),
            bevy::audio::AudioPlugin::default(),
            OomphPlugin::with_rules(Rules::parse(text).unwrap()),
        ))
    });
    game.wait_until_ready();
    let mut samples = game.world().resource::<OomphAudio>().samples();
    let [thin, full] = [0.0, 1.0].map(|value| {
        set(&mut game, value);
        game.frames(2);
        peak(samples.by_ref().skip(48_000).take(4_800))
    });
    assert!(
        thin > 0.0 && (20.0..45.0).contains(&(full / thin)),
        "{thin} {full}"
    );
}

#[test]
fn an_entitys_own_value_goes_with_it_and_what_is_wrong_warns_once() {
    let mut game = Game::new(following(
        r#"{"type": "tint", "amount": "@parameter.x", "hold": true}"#,
    ));
    let body = game.spawn(Transform::default());
    let own = SetParameter::new("x", 0.5).target(body);
    game.run(|commands| commands.change_parameter(own.clone()));
    game.frames(20);
    assert_eq!(game.oomph().parameter("x", Some(body)), Some(0.5));
    assert_eq!(game.oomph().frame().looks.len(), 1);
    game.world_mut().despawn(body);
    for _ in 0..3 {
        game.run(|commands| {
            commands.change_parameter(own.clone());
            commands.set_parameter("x", f64::NAN);
            commands.set_parameter("y", 1.0);
        });
        game.frames(20);
    }
    assert_eq!(game.oomph().parameter("x", Some(body)), Some(0.0));
    assert!(game.oomph().frame().parameters.is_empty());
    assert_eq!(game.complaints().len(), 3, "{:?}", game.complaints());
}
