//! Hit one of five dummies that share a material, with the Godot demo's rules. Edit
//! `godot/juice.jsonc` while it runs.

mod stage;

use bevy::prelude::*;
use bevy_oomph::prelude::*;

#[derive(Component)]
struct Enemy;

fn main() -> AppExit {
    stage::app("Z, X and C hit the next dummy: lightly, hard, and very hard.")
        .add_systems(Startup, build_level)
        .add_systems(Update, attack)
        .run()
}

fn build_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((
        Camera3d::default(),
        OomphCamera,
        Transform::from_xyz(0.0, 3.0, 7.0).looking_at(Vec3::Y * 0.6, Vec3::Y),
    ));
    let sun = DirectionalLight {
        illuminance: 4000.0,
        ..default()
    };
    commands.spawn((
        sun,
        Transform::from_xyz(3.0, 6.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let floor = (
        Mesh3d(meshes.add(Cylinder::new(5.0, 0.2))),
        MeshMaterial3d(materials.add(Color::srgb_u8(70, 80, 116))),
    );
    commands.spawn((floor, Transform::from_xyz(0.0, -0.1, 0.0)));

    let body = (
        Mesh3d(meshes.add(Capsule3d::new(0.4, 0.7))),
        MeshMaterial3d(materials.add(Color::srgb_u8(226, 84, 96))),
    );
    let eye = (
        Mesh3d(meshes.add(Sphere::new(0.07))),
        MeshMaterial3d(materials.add(Color::BLACK)),
    );
    for x in [0.0_f32, 1.6, 3.2, -3.2, -1.6] {
        let eyes = [-0.14, 0.14].map(|x| (eye.clone(), Transform::from_xyz(x, 0.35, 0.35)));
        commands.spawn((
            Enemy,
            body.clone(),
            Transform::from_xyz(x, 0.75, -x.abs() / 3.0),
            Children::spawn(SpawnIter(eyes.into_iter())),
        ));
    }
}

fn attack(
    keys: Res<ButtonInput<KeyCode>>,
    enemies: Query<Entity, With<Enemy>>,
    mut turn: Local<usize>,
    mut commands: Commands,
) {
    for (_, damage) in stage::ATTACKS
        .into_iter()
        .filter(|(key, _)| keys.just_pressed(*key))
    {
        if let Some(enemy) = enemies.iter().nth(*turn % enemies.count()) {
            commands.fire(
                Fire::new("damaged")
                    .target(enemy)
                    .with("damage", damage)
                    .with("direction", Vec3::NEG_Z),
            );
        }
        *turn += 1;
    }
}
