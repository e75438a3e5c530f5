//! The motor, the buffers and the follow camera, in Bevy's fixed steps.

use std::time::Duration;

use bevy::prelude::*;
use bevy_oomph::Rules;
use bevy_oomph::control::*;
use bevy_oomph::prelude::*;

use crate::game::{Game, rules};

/// A floor at y = 0, which is all the physics that these need.
fn physics(mut bodies: Query<(&mut Platformer, &mut Transform)>) {
    for (mut motor, mut transform) in &mut bodies {
        let moved = transform.translation.truncate() + motor.step(|_, _| false).by;
        transform.translation = moved.max(Vec2::new(f32::MIN, 0.0)).extend(0.0);
        motor.moved(Contacts {
            floor: moved.y <= 0.0,
            ..default()
        });
    }
}

fn platformer(fps: u32, fixed_hz: f64) -> (Game, Entity) {
    let mut game = Game::new(rules(&[
        ("jump", r#"{"type": "emit", "name": "jump"}"#),
        ("land", r#"{"type": "emit", "name": "land"}"#),
        ("freeze", r#"{"type": "hit_pause", "duration_s": 0.4}"#),
        (
            "hurt",
            r#"{"type": "knockback", "strength": 100, "lift": 200}"#,
        ),
    ]));
    game.insert_resource(Time::<Fixed>::from_hz(fixed_hz))
        .add_systems(FixedUpdate, physics);
    let hero = game.spawn((Platformer::default(), Interpolated::default()));
    game.set_frame_time(Duration::from_secs(1) / fps);
    game.frames(fps as usize / 4);
    (game, hero)
}

#[test]
fn a_held_jump_peaks_at_its_height_at_any_rate() {
    for (fps, fixed_hz) in [(60, 30.0), (144, 64.0), (240, 240.0)] {
        let (mut game, hero) = platformer(fps, fixed_hz);
        game.edit::<Platformer>(hero).set_jump(true);
        let mut height = |_| {
            game.update();
            game.get::<Transform>(hero).translation.y
        };
        let peak = (0..fps / 2).map(&mut height).fold(0.0, f32::max);
        assert!((peak - 96.0).abs() < 0.5, "{peak} at {fixed_hz} Hz");
    }
}

#[test]
fn a_tap_within_one_frame_is_exactly_one_jump() {
    for (fps, fixed_hz, frozen) in [(240, 30.0, false), (20, 240.0, false), (60, 64.0, true)] {
        let (mut game, hero) = platformer(fps, fixed_hz);
        let emitted = game.watch::<Emitted>();
        if frozen {
            game.fire("freeze");
            game.frames(2);
        }
        let mut keys = ButtonInput::default();
        keys.press(KeyCode::Space);
        keys.release(KeyCode::Space);
        for _ in 0..fps * 3 / 2 {
            game.edit::<Platformer>(hero)
                .read_jump(&keys, KeyCode::Space);
            keys.clear();
            game.update();
        }
        let signals: Vec<_> = emitted.take().into_iter().map(|it| it.name).collect();
        assert_eq!(signals, ["jump", "land"], "at {fps} fps");
    }
}

#[test]
fn the_motor_takes_a_knockback() {
    let (mut game, hero) = platformer(60, 64.0);
    game.fire(
        Fire::new("hurt")
            .target(hero)
            .with("direction", Vec2::NEG_X),
    );
    game.update();
    assert_eq!(
        game.get::<Platformer>(hero).velocity(),
        Vec2::new(-100.0, 200.0)
    );
}

#[test]
fn a_buffered_press_waits_out_a_hit_pause_is_spent_once_and_expires() {
    let (mut game, _) = platformer(60, 64.0);
    let hero = game.spawn(ActionBuffer::new(0.1));
    game.fire("freeze");
    game.edit::<ActionBuffer>(hero).press("dash");
    game.frames(26);
    assert_eq!(
        [(); 2].map(|()| game.edit::<ActionBuffer>(hero).spend("dash")),
        [true, false]
    );
    game.edit::<ActionBuffer>(hero).press("dash");
    game.frames(10);
    assert!(!game.edit::<ActionBuffer>(hero).spend("dash"));
}

#[test]
fn a_combo_chains_and_fires_the_signals_that_have_rules() {
    let text = r#"{
        "combos": {"fists": {"start": {"hit": "jab"}, "actions": {"jab": {"cancels": [{"press": "hit", "into": "hook"}]}, "hook": {}}}},
        "rules": [{"id": "a", "trigger": "hook_active", "effect": {"type": "emit", "name": "whoosh"}}]
    }"#;
    let mut game = Game::new(OomphPlugin::with_rules(Rules::parse(text).unwrap()));
    let (phases, emitted) = (game.watch::<ComboPhase>(), game.watch::<Emitted>());
    let hero = game.spawn(ComboPlayer::new("fists"));
    for wait in [3, 60] {
        game.edit::<ComboPlayer>(hero).press("hit");
        game.frames(wait);
    }
    let ended: Vec<_> = phases
        .take()
        .into_iter()
        .filter(|it| it.phase.is_none())
        .map(|it| (it.action, it.chain))
        .collect();
    assert_eq!(ended, [("jab".into(), 1), ("hook".into(), 2)]);
    assert!(matches!(&emitted.take()[..], [only] if only.target == Some(hero)));
}

#[test]
fn a_camera_at_144_fps_follows_a_60_hz_body_without_judder() {
    let (mut game, hero) = platformer(144, 60.0);
    let camera = game.spawn((FollowCamera::new(hero), Transform::from_xyz(0.0, 0.0, 5.0)));
    game.edit::<Platformer>(hero).set_run(1.0);
    game.frames(500);
    let mut on_screen = |_| {
        game.update();
        game.get::<GlobalTransform>(hero).translation().x
            - game.get::<GlobalTransform>(camera).translation().x
    };
    let places: Vec<_> = (0..50).map(&mut on_screen).collect();
    assert!(
        places
            .windows(2)
            .all(|pair| (pair[0] - pair[1]).abs() < 0.02),
        "{places:?}"
    );
    let at = game.get::<Transform>(camera).translation;
    assert!(at.x > 800.0 && at.z == 5.0);
}

#[test]
fn a_camera_stays_inside_its_limits_and_outlives_its_target() {
    let mut game = Game::new(rules(&[]));
    let target = game.spawn(Transform::from_xyz(0.0, 900.0, 0.0));
    let camera =
        game.spawn(FollowCamera::new(target).with_limits(Rect::new(0.0, 0.0, 2000.0, 1000.0)));
    game.update();
    game.world_mut().despawn(target);
    game.frames(2);
    assert_eq!(
        game.get::<Transform>(camera).translation,
        Vec3::new(320.0, 820.0, 0.0)
    );
}

#[test]
fn shake_in_a_corner_can_be_kept_inside_the_level() {
    let text = r#"{"settings": {"shake_at_limits": "stay_inside"},
        "rules": [{"id": "a", "trigger": "boom", "effect": {"type": "camera_shake", "trauma": 1}}]}"#;
    let mut game = Game::new(OomphPlugin::with_rules(Rules::parse(text).unwrap()));
    let target = game.spawn(Transform::from_xyz(0.0, 1000.0, 0.0));
    let camera =
        game.spawn(FollowCamera::new(target).with_limits(Rect::new(0.0, 0.0, 2000.0, 1000.0)));
    game.fire("boom");
    let mut reach = Rect::EMPTY;
    for _ in 0..20 {
        game.update();
        reach = reach.union_point(game.get::<GlobalTransform>(camera).translation().truncate());
    }
    assert!(
        reach.min.x >= 320.0 && reach.max.y <= 820.0 && reach.size().min_element() > 3.0,
        "{reach:?}"
    );
}

#[test]
fn a_tuning_that_is_missing_warns_once() {
    let mut game = Game::new(rules(&[]));
    let hero = game.spawn((Platformer::new("wobbly"), ComboPlayer::new("kicks")));
    game.spawn(FollowCamera::new(hero).with_tuning("lazy"));
    game.frames(5);
    assert_eq!(game.complaints().len(), 3);
}

#[test]
fn a_dash_and_a_roll_are_their_lengths_and_hold_their_rules_only_while_they_last() {
    let held = r#"{"type": "tint", "hold": true, "out_s": 0}"#;
    for fixed_hz in [30.0, 240.0] {
        let mut game = Game::new(rules(&[("dash", held), ("roll", held)]));
        let walk = |mut body: Single<(&mut TopDown, &mut Transform)>| {
            let by = body.0.step(|_, _| false).by;
            body.1.translation += by.extend(0.0);
        };
        game.insert_resource(Time::<Fixed>::from_hz(fixed_hz))
            .add_systems(FixedUpdate, (physics, walk));
        let (dasher, roller) = (
            game.spawn(Platformer::new("agile")),
            game.spawn(TopDown::default()),
        );
        game.edit::<Platformer>(dasher).press_dash();
        game.edit::<TopDown>(roller).press_roll();
        game.frames(6);
        assert_eq!(game.oomph().frame().looks.len(), 2);
        game.frames(24);
        assert_eq!(game.oomph().frame().looks.len(), 0);
        for (body, length) in [(dasher, 120.0), (roller, 140.0)] {
            assert!((game.get::<Transform>(body).translation.x - length).abs() < 0.01);
        }
    }
}

#[test]
fn a_room_holds_the_view_and_a_point_of_interest_draws_it() {
    let (mut game, hero) = platformer(60, 64.0);
    let camera = game.spawn(FollowCamera::new(hero).with_tuning("top_down"));
    game.spawn((
        CameraInterest::new(400.0),
        Transform::from_xyz(0.0, 100.0, 0.0),
    ));
    game.frames(120);
    assert!(
        game.get::<Transform>(camera)
            .translation
            .distance(Vec3::Y * 50.0)
            < 0.1
    );
    let room = game.spawn((
        CameraZone::room(Vec2::splat(200.0)),
        Transform::from_xyz(80.0, -60.0, 0.0),
    ));
    game.frames(120);
    assert_eq!(
        game.get::<Transform>(camera).translation,
        Vec3::new(80.0, -60.0, 0.0)
    );
    assert_eq!(game.get::<FollowCamera>(camera).zone(), Some(room));
}
