//! Stairs, a gap and a side view, with the tunings of the Godot demo `course`. Edit
//! `godot/demos/course/juice.jsonc` while it runs. Given a folder, it plays itself and saves screenshots there.

mod boxes;

use std::path::PathBuf;
use std::time::Duration;

use bevy::input::InputSystems;
use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::time::TimeUpdateStrategy;
use bevy_oomph::control::{CameraZone, FollowCamera3d, Interpolated, Platformer3d};
use bevy_oomph::prelude::*;

#[derive(Resource)]
struct Level(Vec<Aabb3d>);

#[derive(Resource)]
struct Shots(PathBuf);

fn main() -> AppExit {
    let assets = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../godot").into(),
        ..default()
    };
    let window = Window {
        title: "WASD runs, Space jumps, Shift dashes, and the arrows look".into(),
        resolution: (640, 360).into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(assets).set(WindowPlugin {
        primary_window: Some(window),
        ..default()
    }))
    .add_plugins(OomphPlugin::new("demos/course/juice.jsonc"))
    .insert_resource(ClearColor(Color::srgb_u8(205, 234, 255)))
    .add_systems(Startup, build_level)
    .add_systems(PreUpdate, steer.after(InputSystems))
    .add_systems(FixedUpdate, move_hero);
    if let Some(folder) = std::env::args_os().nth(1) {
        let plays = play_itself
            .after(InputSystems)
            .before(steer)
            .run_if(|oomph: Res<Oomph>| oomph.is_ready());
        app.insert_resource(Shots(folder.into()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(
                Duration::from_secs(1) / 30,
            ))
            .add_systems(PreUpdate, plays);
    }
    app.run()
}

fn build_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let block = |top: Vec3, half: Vec3| Aabb3d::new(top - Vec3::Y * half.y, half);
    let steps = (0..6_u8).map(f32::from).map(|n| {
        block(
            Vec3::new(0.0, 0.25 + n * 0.25, -3.2 - n * 0.45),
            Vec3::new(2.0, 0.75, 0.225),
        )
    });
    let islands = [(0.0, 0.0, 6.0), (1.5, -8.6, 3.0), (1.5, -17.0, 3.0)];
    let islands =
        islands.map(|(y, z, half)| block(Vec3::new(0.0, y, z), Vec3::new(half, 1.5, half)));
    let level: Vec<_> = islands.into_iter().chain(steps).collect();
    let colors =
        [Color::srgb_u8(143, 191, 106), Color::srgb_u8(196, 179, 145)].map(|it| materials.add(it));
    for (index, it) in level.iter().enumerate() {
        let mesh = Mesh3d(meshes.add(Cuboid::from_corners(it.min.into(), it.max.into())));
        let color = MeshMaterial3d(colors[usize::from(index >= islands.len())].clone());
        commands.spawn((
            OomphSolid::default(),
            mesh,
            color,
            Transform::from_translation(it.center().into()),
        ));
    }
    commands.insert_resource(Level(level));
    let sun = DirectionalLight {
        illuminance: 4000.0,
        ..default()
    };
    commands.spawn((
        sun,
        Transform::from_xyz(3.0, 6.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));

    let mut zone = CameraZone::new(Vec3::splat(8.0));
    zone.tuning = Some("side".into());
    commands.spawn((zone, Transform::from_xyz(0.0, 2.0, -18.0)));
    let figure = (
        Mesh3d(meshes.add(Capsule3d::new(0.3, 0.8))),
        MeshMaterial3d(materials.add(Color::srgb_u8(226, 84, 96))),
        Transform::from_xyz(0.0, 0.7, 0.0),
    );
    let start = Transform::from_xyz(0.0, 0.01, 0.0);
    let hero = (
        Platformer3d::new("knight"),
        Interpolated::default(),
        Visibility::default(),
        start,
        children![figure],
    );
    let hero = commands.spawn(hero).id();
    commands.spawn((
        Camera3d::default(),
        FollowCamera3d::new(hero).with_tuning("behind"),
    ));
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    mut motor: Single<&mut Platformer3d>,
    mut camera: Single<(&mut FollowCamera3d, &Transform)>,
) {
    use KeyCode::*;
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    motor.set_move(
        Vec2::new(axis(KeyA, KeyD), axis(KeyS, KeyW)),
        *camera.1.right(),
    );
    motor.read_jump(&keys, Space);
    if keys.just_pressed(ShiftLeft) {
        motor.press_dash();
    }
    camera.0.steer(
        Vec2::ZERO,
        Vec2::new(axis(ArrowLeft, ArrowRight), axis(ArrowDown, ArrowUp)),
    );
}

fn move_hero(level: Res<Level>, hero: Single<(&mut Platformer3d, &mut Transform)>) {
    let (mut motor, mut transform) = hero.into_inner();
    let mut body = boxes::Body {
        feet: transform.translation,
        level: &level.0,
    };
    let motion = motor.step(&mut body);
    let mut contacts = body.slide(motion);
    if let Some(depth) = motor.footing(&mut body).filter(|_| !contacts.floor) {
        (body.feet.y, contacts.floor) = (body.feet.y - depth, true);
    }
    motor.moved(contacts);
    transform.translation = if body.feet.y < -10.0 {
        Vec3::Y
    } else {
        body.feet
    };
}

fn play_itself(
    shots: Res<Shots>,
    hero: Single<(&Platformer3d, &Transform)>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut frame: Local<u32>,
    mut commands: Commands,
) {
    let (motor, at) = (hero.0, hero.1.translation);
    for (key, is_down) in [
        (KeyCode::KeyW, at.z > -16.5),
        (KeyCode::Space, (-15.0..-11.3).contains(&at.z)),
    ] {
        if is_down {
            keys.press(key)
        } else {
            keys.release(key)
        }
    }
    *frame += 1;
    if let Some(name) = [(22, "stairs.png"), (68, "jump.png"), (120, "end.png")]
        .iter()
        .find(|it| it.0 == *frame)
    {
        commands
            .spawn(Screenshot::primary_window())
            .observe(save_to_disk(shots.0.join(name.1)));
    }
    if *frame == 127 {
        commands.write_message(AppExit::from_code(u8::from(
            !motor.on_floor() || at.z > -16.0,
        )));
    }
}
