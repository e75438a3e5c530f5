//! Run, jump and hit a dummy, with the Godot demo's rules. Edit `godot/juice.jsonc` while it runs.

mod stage;

use bevy::prelude::*;
use bevy_oomph::control::{Contacts, FollowCamera, Interpolated, Platformer};
use bevy_oomph::prelude::*;

const FLOOR: f32 = -80.0;
const WALL: f32 = 700.0;
const BODY: Vec2 = Vec2::new(32.0, 44.0);
const REACH: f32 = 120.0;

#[derive(Component)]
struct Enemy;

fn main() -> AppExit {
    stage::app("Arrows run, Space jumps. Z, X and C hit: lightly, hard, and very hard.")
        .add_systems(Startup, build_level)
        .add_systems(PreUpdate, steer.after(bevy::input::InputSystems))
        .add_systems(FixedUpdate, move_hero)
        .add_systems(Update, attack)
        .run()
}

fn build_level(mut commands: Commands) {
    let block = |color, size, at: Vec3| {
        (
            Sprite::from_color(color, size),
            Transform::from_translation(at),
        )
    };
    let figure = |color, x: f32, facing: f32| {
        let eye = |x: f32| {
            block(
                Color::BLACK,
                Vec2::new(4.0, 8.0),
                Vec3::new(x * facing, 8.0, 0.1),
            )
        };
        (
            block(color, BODY, Vec3::new(x, FLOOR + BODY.y / 2.0, 1.0)),
            children![eye(2.0), eye(10.0)],
        )
    };
    commands.spawn(block(
        Color::srgb_u8(58, 66, 96),
        Vec2::new(2.0 * WALL + 200.0, 300.0),
        Vec3::Y * (FLOOR - 150.0),
    ));
    for pillar in -6..=6 {
        let height = 140.0 + 40.0 * (pillar * pillar % 5) as f32;
        let at = Vec3::new(pillar as f32 * 130.0, FLOOR + height / 2.0, -1.0);
        commands.spawn(block(
            Color::srgb_u8(36, 41, 62),
            Vec2::new(56.0, height),
            at,
        ));
    }
    for x in [-400.0, 40.0, 420.0] {
        commands.spawn((Enemy, figure(Color::srgb_u8(226, 84, 96), x, -1.0)));
    }
    let hero = commands
        .spawn((
            Platformer::default(),
            Interpolated::default(),
            figure(Color::srgb_u8(92, 200, 236), -40.0, 1.0),
        ))
        .id();
    commands.spawn((
        Camera2d,
        FollowCamera::new(hero).with_limits(Rect::new(-WALL, FLOOR - 90.0, WALL, 400.0)),
    ));
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut motor: Single<&mut Platformer>) {
    motor.set_run(
        f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft)),
    );
    motor.read_jump(&keys, KeyCode::Space);
}

/// A physics crate's character controller would go here.
fn move_hero(hero: Single<(&mut Platformer, &mut Transform)>) {
    let (mut motor, mut transform) = hero.into_inner();
    let (low, high) = (
        Vec2::new(-WALL, FLOOR) + BODY / 2.0,
        Vec2::splat(WALL) - BODY / 2.0,
    );
    let at = (transform.translation.truncate() + motor.step(|_, _| false).by).clamp(low, high);
    transform.translation = at.extend(transform.translation.z);
    motor.moved(Contacts {
        floor: at.y == low.y,
        left: at.x == low.x,
        right: at.x == high.x,
        ..default()
    });
}

fn attack(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(Entity, &Transform), With<Platformer>>,
    enemies: Query<(Entity, &Transform), With<Enemy>>,
    mut commands: Commands,
) {
    let (hero, from) = *hero;
    for (_, damage) in stage::ATTACKS
        .into_iter()
        .filter(|(key, _)| keys.just_pressed(*key))
    {
        for (enemy, _) in enemies
            .iter()
            .filter(|(_, at)| at.translation.distance(from.translation) < REACH)
        {
            commands.fire(
                Fire::new("damaged")
                    .target(enemy)
                    .with("damage", damage)
                    .with("source", hero),
            );
        }
    }
}
