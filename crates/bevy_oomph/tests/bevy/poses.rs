//! Shake and squash reach the renderer, and never the game.

use bevy::prelude::*;
use bevy_oomph::prelude::*;

use crate::game::{Game, rules};

/// An entity's `GlobalTransform` as the game's systems saw it.
#[derive(Component, Clone, Default)]
#[require(Transform)]
struct InUpdate(GlobalTransform);

fn game() -> Game {
    let mut game = Game::new(rules(&[
        (
            "shake",
            r#"{"type": "camera_shake", "trauma": 1, "duration_s": 0.3}, {"type": "camera_zoom", "zoom": 1.2}"#,
        ),
        (
            "squash",
            r#"{"type": "squash", "height": 0.5, "width": 2}, {"type": "punch", "rotation_deg": 10}"#,
        ),
        (
            "look",
            r#"{"type": "camera_lerp", "amount": 1, "hold": true}"#,
        ),
    ]));
    game.add_systems(
        Update,
        |mut seen: Query<(&GlobalTransform, &mut InUpdate)>| {
            seen.iter_mut().for_each(|(pose, mut seen)| seen.0 = *pose);
        },
    );
    game
}

#[test]
fn the_game_sees_only_what_it_set_and_has_it_afterwards() {
    let mut game = game();
    let camera = game.spawn((OomphCamera, InUpdate::default()));
    let target = game.spawn(InUpdate::default());
    let child = game.spawn((InUpdate::default(), ChildOf(target)));
    game.hit("shake", target);
    game.hit("squash", target);
    game.hit("squash", child);
    let (mut placed, mut moved) = (Transform::IDENTITY, [false; 3]);
    for frame in 0..60 {
        game.update();
        for (entity, moved) in [camera, target, child].into_iter().zip(&mut moved) {
            assert_eq!(game.get::<InUpdate>(entity).0, placed.into());
            *moved |= frame < 3 && game.get::<GlobalTransform>(entity) != placed.into();
        }
        if frame == 3 {
            placed = Transform::from_xyz(7.0, 9.0, 1.0);
            [camera, target]
                .into_iter()
                .for_each(|entity| *game.edit(entity) = placed);
            game.update();
        }
    }
    assert_eq!(moved, [true; 3]);
    assert_eq!(
        [camera, target, child].map(|it| game.get::<GlobalTransform>(it)),
        [placed.into(); 3]
    );
    assert_eq!(
        [camera, target].map(|it| game.get::<Transform>(it)),
        [placed; 2]
    );
}

#[test]
fn a_physics_crate_may_propagate_transforms_too() {
    use bevy::transform::systems::{propagate_parent_transforms, sync_simple_transforms};
    let mut game = Game::build(|app| {
        let squash = rules(&[("squash", r#"{"type": "squash", "height": 0.5, "width": 2}"#)]);
        // As bevy_rapier does by default.
        let own = (sync_simple_transforms, propagate_parent_transforms).chain();
        crate::game::headless(app)
            .add_plugins(squash)
            .add_systems(PostUpdate, own.before(TransformSystems::Propagate))
    });
    game.spawn(OomphCamera);
    let target = game.spawn(Transform::default());
    game.hit("squash", target);
    assert_ne!(
        game.get::<GlobalTransform>(target),
        GlobalTransform::IDENTITY
    );
}

#[test]
fn a_squash_spares_a_camera_and_what_is_ignored() {
    let mut game = game();
    let target = game.spawn(Transform::default());
    let bar = game.spawn((Transform::default(), OomphIgnore, ChildOf(target)));
    let camera = game.spawn((OomphCamera, ChildOf(target)));
    game.hit("squash", target);
    let still = [target, bar, camera]
        .map(|it| game.get::<GlobalTransform>(it) == GlobalTransform::IDENTITY);
    assert_eq!(still, [false, true, true]);
}

#[test]
fn a_target_that_is_pooled_in_mid_squash_comes_back_in_shape() {
    use bevy::ecs::entity_disabling::Disabled;
    let mut game = game();
    game.spawn(OomphCamera);
    let target = game.spawn(Transform::default());
    game.hit("squash", target);
    // As by a command of a system late in `PostUpdate`, or in `Last`.
    game.world_mut().entity_mut(target).insert(Disabled);
    game.frames(90);
    game.world_mut().entity_mut(target).remove::<Disabled>();
    game.frames(2);
    assert_eq!(
        game.get::<GlobalTransform>(target),
        GlobalTransform::IDENTITY
    );
}

#[test]
fn what_hangs_on_a_camera_shakes_with_it() {
    let mut game = game();
    let camera = game.spawn(OomphCamera);
    let sky = game.spawn((Transform::default(), ChildOf(camera)));
    game.fire("shake");
    game.frames(3);
    assert_ne!(
        game.get::<GlobalTransform>(camera),
        GlobalTransform::IDENTITY
    );
    assert_eq!(game.get::<GlobalTransform>(sky), game.get(camera));
}

#[test]
fn aim_follows_a_lasting_move_of_the_view() {
    let mut game = game();
    let camera = game.spawn((OomphCamera, InUpdate::default()));
    let target = game.spawn(Transform::from_xyz(200.0, 80.0, 0.0));
    let look = game.hit("look", target);
    game.frames(90);
    assert!(
        game.get::<InUpdate>(camera)
            .0
            .translation()
            .abs_diff_eq(Vec3::new(200.0, 80.0, 0.0), 0.01)
    );
    assert_eq!(game.get::<Transform>(camera), Transform::IDENTITY);
    game.run(|commands| commands.stop_playing(look));
    game.frames(90);
    assert_eq!(game.get::<InUpdate>(camera).0, GlobalTransform::IDENTITY);
}

#[test]
fn comfort_can_turn_the_shake_off() {
    let mut game = game();
    let camera = game.spawn(OomphCamera);
    game.oomph().comfort_mut().set(Slider::Shake, 0.0);
    game.fire("shake");
    game.frames(3);
    assert_eq!(
        game.get::<GlobalTransform>(camera),
        GlobalTransform::IDENTITY
    );
}

#[test]
fn values_that_are_not_finite_do_no_harm() {
    let mut game = game();
    let camera = game.spawn(OomphCamera);
    game.spawn((OomphCamera, Transform::from_scale(Vec3::ZERO)));
    let target = game.spawn(Transform::from_translation(Vec3::NAN));
    for signal in ["shake", "squash", "look"] {
        game.fire(
            Fire::new(signal)
                .target(target)
                .with("position", Vec2::INFINITY)
                .with("source", Entity::PLACEHOLDER),
        );
        game.fire(Fire::new(signal).target(Entity::PLACEHOLDER));
    }
    game.frames(5);
    assert!(game.get::<GlobalTransform>(camera).affine().is_finite());
    game.complaints();
}
