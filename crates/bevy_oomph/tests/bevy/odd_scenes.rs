//! Meshes and cameras that are unlike the examples'.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::{RenderLayers, VisibilityRange};
use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::prepass::NormalPrepass;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::mesh::{PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;

use crate::game::rules;
use crate::picture::{BACKGROUND, Studio, WHITE, near};

const RED: Color = Color::srgb(1.0, 0.0, 0.0);

fn studio(camera: impl Bundle) -> Studio {
    let mut studio = Studio::new(rules(&[
        ("flash", r#"{"type": "hit_flash", "hold": true}"#),
        ("faint", r#"{"type": "hit_flash", "amount": 0.3}"#),
        ("kill", r#"{"type": "corpse"}"#),
        (
            "outline",
            r##"{"type": "outline", "color": "#00ff00", "hold": true}"##,
        ),
        (
            "boom",
            r#"{"type": "light_flash"}, {"type": "particle_emit", "preset": "debris"}"#,
        ),
    ]));
    studio.camera(camera);
    studio
}

fn in_3d(camera: impl Bundle) -> Studio {
    let place = Transform::from_xyz(0.0, 0.0, 6.0);
    studio((Camera3d::default(), place, camera))
}

fn red(studio: &mut Studio, mesh: impl Into<Mesh>, more: impl Bundle) -> Entity {
    let material = StandardMaterial {
        unlit: true,
        cull_mode: None,
        ..RED.into()
    };
    let (mesh, material) = (studio.add(mesh.into()), studio.add(material));
    studio.spawn((Mesh3d(mesh), MeshMaterial3d(material), more))
}

fn is_red([r, g, b]: [u8; 3]) -> bool {
    r > 120 && g < 70 && b < 70
}

#[test]
fn lines_and_the_back_of_a_two_sided_mesh_flash() {
    let mut studio = in_3d(());
    let line = Mesh::new(PrimitiveTopology::LineList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            vec![[-2.0, 1.5, 0.0], [2.0, 1.5, 0.0]],
        );
    let laser = red(&mut studio, line, ());
    let turned = Transform::from_rotation(Quat::from_rotation_y(3.0));
    let cape = red(&mut studio, Rectangle::from_length(1.0), turned);
    studio.settle();
    assert_eq!(studio.shoot_hit("faint", cape).count(|it| it == WHITE), 0);
    let before = studio.shoot_hit("flash", cape);
    assert_eq!(before.at(0, 0), WHITE);
    let changed = studio.shoot_hit("flash", laser).changes(&before);
    assert!(changed.is_some_and(|it| it.width() > 100), "{changed:?}");
}

#[test]
fn a_flash_goes_on_when_a_skinned_mesh_is_swapped_for_a_plain_one() {
    let mut studio = in_3d(());
    let plain = Mesh::from(Rectangle::from_length(1.0));
    let limb = (plain.clone())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(vec![[0; 4]; 4]),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![[1.0, 0.0, 0.0, 0.0]; 4]);
    let skin = SkinnedMesh {
        inverse_bindposes: studio.add(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY])),
        joints: vec![studio.spawn(Transform::from_xyz(2.0, 0.0, 0.0))],
    };
    let (enemy, plain) = (red(&mut studio, limb, skin), studio.add(plain));
    studio.settle();
    assert_eq!(studio.shoot_hit("flash", enemy).at(72, 0), WHITE);
    let mut enemy = studio.world_mut().entity_mut(enemy);
    enemy.remove::<SkinnedMesh>().insert(Mesh3d(plain));
    let swapped = studio.settle();
    assert_eq!(swapped.at(0, 0), WHITE);
    assert!(near(swapped.at(72, 0), BACKGROUND, 12));
}

#[test]
fn a_faint_flash_blends_under_order_independent_transparency() {
    let mut studio = in_3d((OrderIndependentTransparencySettings::default(), Msaa::Off));
    let cube = red(&mut studio, Cuboid::from_length(1.0), ());
    studio.settle();
    let [r, g, _] = studio.shoot_hit("faint", cube).at(0, 0);
    assert!(r > 200 && (60..180).contains(&g), "{r} {g}");
}

#[test]
fn a_corpse_is_lit_as_its_body_was_under_a_normal_prepass() {
    let mut studio = in_3d((NormalPrepass, Msaa::Off));
    studio.spawn(DirectionalLight::default());
    let (mesh, material) = (
        studio.add(Mesh::from(Cuboid::from_length(1.0))),
        studio.add(StandardMaterial::from(RED)),
    );
    let enemy = studio.spawn((Mesh3d(mesh), MeshMaterial3d(material)));
    let alive = studio.settle().at(0, 0);
    studio.world_mut().despawn(enemy);
    let dead = studio.shoot_hit("kill", enemy).at(0, 0);
    assert!(near(alive, dead, 20), "{alive:?} {dead:?}");
}

#[test]
fn hidden_parts_and_other_levels_of_detail_are_not_copied() {
    let mut studio = in_3d(());
    let (cube, at) = (Cuboid::from_length(0.5), Transform::from_xyz);
    let enemy = red(&mut studio, cube, VisibilityRange::abrupt(0.0, 20.0));
    let far = VisibilityRange::abrupt(20.0, 100.0);
    red(&mut studio, cube, (ChildOf(enemy), at(-2.0, 0.0, 0.0), far));
    let holster = studio.spawn((ChildOf(enemy), at(2.0, 0.0, 0.0), Visibility::Hidden));
    red(&mut studio, cube, ChildOf(holster));
    let body = studio.settle().bounds(is_red);
    assert!(body.is_some_and(|it| it.width() < 25), "{body:?}");
    let flashed = studio.shoot_hit("flash", enemy);
    assert_eq!(
        [flashed.at(0, 0), flashed.at(-72, 0)].map(|it| it == WHITE),
        [true, false]
    );
    studio.reset();
    studio.world_mut().despawn(enemy);
    assert_eq!(studio.shoot_hit("kill", enemy).bounds(is_red), body);
}

#[test]
fn rubble_and_lights_are_on_the_layers_of_the_camera() {
    let layer = RenderLayers::layer(3);
    let mut studio = in_3d(layer.clone());
    let target = studio.spawn(Transform::default());
    studio.settle();
    studio.hit("boom", target);
    let world = studio.world_mut();
    let mut lights = world.query_filtered::<&RenderLayers, With<PointLight>>();
    assert_eq!(lights.single(world).ok(), Some(&layer));
    let mut rubble =
        world.query_filtered::<&RenderLayers, With<MeshMaterial3d<StandardMaterial>>>();
    assert!(rubble.iter(world).filter(|it| **it == layer).count() > 2);
}

#[test]
fn an_outline_stays_behind_a_sprite_whose_z_changes() {
    let mut studio = studio(Camera2d);
    let sprite = Sprite::from_color(RED, Vec2::splat(30.0));
    let hero = studio.spawn((sprite, Transform::from_xyz(0.0, 0.0, 5.0)));
    studio.settle();
    assert!(is_red(studio.shoot_hit("outline", hero).at(0, 0)));
    studio.edit::<Transform>(hero).translation.z = 1.0;
    let moved = studio.shoot();
    assert!(is_red(moved.at(0, 0)) && moved.count(|it| it == [0, 255, 0]) > 50);
}

#[test]
fn a_2d_mesh_keeps_its_vertex_colours_and_one_with_no_positions_does_no_harm() {
    let mut studio = studio(Camera2d);
    let square = Mesh::from(Rectangle::from_length(30.0));
    let colors = vec![RED.to_linear().to_f32_array(); 4];
    let (packed, colored, white) = (
        studio.add(
            square
                .clone()
                .with_removed_attribute(Mesh::ATTRIBUTE_POSITION),
        ),
        studio.add(square.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)),
        studio.add(ColorMaterial::default()),
    );
    studio.spawn(Mesh2d(packed));
    let enemy = studio.spawn((Mesh2d(colored), MeshMaterial2d(white)));
    studio.settle();
    studio.world_mut().despawn(enemy);
    assert!(is_red(studio.shoot_hit("kill", enemy).at(0, 0)));
}
