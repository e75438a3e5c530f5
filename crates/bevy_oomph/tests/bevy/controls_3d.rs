//! The 3D motor and the 3D camera, in Bevy's fixed steps.

use std::time::Duration;

use bevy::prelude::*;
use bevy_oomph::control::*;
use bevy_oomph::prelude::*;

use crate::game::{Game, rules};

fn physics(mut body: Single<(&mut Platformer3d, &mut Transform)>) {
    let moved = body.1.translation + body.0.step(&mut ()).by;
    body.1.translation = moved.with_y(moved.y.max(0.0));
    let mut contacts = Contacts3d::default();
    contacts.floor = moved.y <= 0.0;
    body.0.moved(contacts);
}

/// A hero and its camera, at 144 frames a second.
fn world(fixed_hz: f64) -> (Game, Entity, Entity) {
    let recoil = r#"{"type": "camera_recoil", "angle_deg": 4, "spread_deg": 0, "aim": true, "recovery": 0.5}"#;
    let mut game = Game::new(rules(&[("shot", recoil)]).three_d());
    game.insert_resource(Time::<Fixed>::from_hz(fixed_hz))
        .add_systems(FixedUpdate, physics);
    let hero = game.spawn((Platformer3d::default(), Interpolated::default()));
    let camera = game.spawn(FollowCamera3d::new(hero));
    game.set_frame_time(Duration::from_secs(1) / 144);
    game.frames(30);
    (game, hero, camera)
}

fn path(game: &mut Game, of: Entity, frames: usize) -> Vec<Vec3> {
    let next = |_| {
        game.update();
        game.get::<Transform>(of).translation
    };
    (0..frames).map(next).collect()
}

#[test]
fn a_jump_is_its_height_in_metres_at_any_rate() {
    for fixed_hz in [30.0, 60.0, 240.0] {
        let (mut game, hero, _) = world(fixed_hz);
        game.edit::<Platformer3d>(hero).set_jump(true);
        let peak = path(&mut game, hero, 100)
            .iter()
            .map(|it| it.y)
            .fold(0.0, f32::max);
        assert!((peak - 1.5).abs() < 0.002, "{peak} at {fixed_hz} Hz");
    }
}

#[test]
fn the_camera_does_not_judder_at_144_frames_over_60_steps() {
    let (mut game, hero, camera) = world(60.0);
    game.edit::<Platformer3d>(hero).set_move(Vec2::Y, Vec3::X);
    for pair in path(&mut game, camera, 600)[550..].windows(2) {
        assert!(
            ((pair[0].z - pair[1].z) * 144.0 - 6.0).abs() < 0.02,
            "{pair:?}"
        );
    }
}

#[test]
fn the_camera_keeps_out_of_a_solid_and_of_what_the_game_finds() {
    let (mut game, _, camera) = world(60.0);
    let wall = Transform::from_xyz(0.0, 0.0, 3.5).with_scale(Vec3::new(20.0, 20.0, 0.5));
    game.spawn((OomphSolid::sized(Vec3::splat(2.0)), wall));
    assert!((path(&mut game, camera, 1)[0].z - 2.75).abs() < 1e-3);
    game.edit::<FollowCamera3d>(camera).free = 0.2;
    assert!((path(&mut game, camera, 1)[0].z - 0.951).abs() < 1e-3);
}

#[test]
fn the_camera_takes_up_its_own_targets_recoil() {
    let (mut game, hero, camera) = world(60.0);
    let other = game.spawn(Transform::default());
    for shooter in [hero, other] {
        game.hit("shot", shooter);
        game.frames(100);
        let pitch = game
            .get::<Transform>(camera)
            .forward()
            .y
            .asin()
            .to_degrees();
        assert!((pitch + 16.0).abs() < 0.01, "{pitch}");
    }
}
