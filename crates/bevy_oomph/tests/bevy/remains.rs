//! Shards, corpses, dissolves and outlines, as Bevy draws them.

use bevy::prelude::*;
use bevy_oomph::prelude::*;

use crate::game::rules;
use crate::picture::{BACKGROUND, Picture, Studio, WHITE, badge, near};

fn is_red([r, g, b]: [u8; 3]) -> bool {
    r > 120 && g < 70 && b < 70
}

fn kill(studio: &mut Studio, signal: &str, target: Entity) -> Picture {
    studio.world_mut().despawn(target);
    studio.shoot_hit(signal, target)
}

fn play(is_3d: bool) {
    let mut studio = Studio::new(rules(&[
        (
            "shatter",
            r#"{"type": "shatter", "speed": 60, "lift": 60, "color": "transparent"}"#,
        ),
        ("flash", r#"{"type": "hit_flash"}, {"type": "corpse"}"#),
        (
            "dissolve",
            r##"{"type": "dissolve", "color": "#00ff00", "duration_s": 0.2}"##,
        ),
        (
            "outline",
            r##"{"type": "outline", "color": "#00ff00", "width": 3}"##,
        ),
        (
            "boom",
            r#"{"type": "particle_emit", "preset": "explosion"}, {"type": "slash"}"#,
        ),
    ]));
    let (image, cube) = (
        studio.add(badge()),
        studio.add(Mesh::from(Cuboid::from_length(1.0))),
    );
    let red = studio.add(StandardMaterial {
        unlit: true,
        ..Color::srgb(1.0, 0.0, 0.0).into()
    });
    let enemy = |studio: &mut Studio| {
        let enemy = match is_3d {
            true => studio.spawn((Mesh3d(cube.clone()), MeshMaterial3d(red.clone()))),
            false => studio.spawn(Sprite {
                flip_x: true,
                ..image.clone().into()
            }),
        };
        studio.reset();
        (enemy, studio.settle())
    };
    let (floor, size) = if is_3d {
        (-2.0, Vec3::new(40.0, 1.0, 40.0))
    } else {
        (-70.0, Vec3::new(900.0, 20.0, 0.0))
    };
    studio.spawn((
        OomphSolid::sized(size),
        Transform::from_xyz(0.0, floor, 0.0),
    ));
    match is_3d {
        true => studio.camera((Camera3d::default(), Transform::from_xyz(0.0, 0.0, 6.0))),
        false => studio.camera(Camera2d),
    };
    let is_green = |[r, g, _]: [u8; 3]| g > 200 && r < 60;

    let (target, before) = enemy(&mut studio);
    let whole = before.bounds(is_red).unwrap();
    let outlined = studio
        .shoot_hit("outline", target)
        .save(&format!("outline_{is_3d}"));
    let line = outlined.bounds(is_green).unwrap();
    assert!(
        line.min.y < whole.min.y && line.max.y > whole.max.y && is_red(outlined.at(-6, 0)),
        "{line:?}"
    );
    studio.reset();
    assert_eq!(
        kill(&mut studio, "shatter", target).bounds(is_red),
        Some(whole)
    );
    (0..90).for_each(|_| studio.update());
    let rested = studio
        .shoot()
        .save(&format!("shards_{is_3d}"))
        .bounds(is_red)
        .unwrap();
    assert!(
        (25..75).contains(&(rested.center().y - whole.center().y).abs()),
        "{rested:?}"
    );

    let (target, _) = enemy(&mut studio);
    assert!(near(kill(&mut studio, "flash", target).at(0, 0), WHITE, 6));

    let (target, _) = enemy(&mut studio);
    kill(&mut studio, "dissolve", target);
    (0..5).for_each(|_| studio.update());
    let half = studio.shoot().save(&format!("dissolve_{is_3d}"));
    assert!(half.count(is_green) > 20 && half.count(is_red) < before.count(is_red) * 3 / 4);

    let (target, _) = enemy(&mut studio);
    kill(&mut studio, "boom", target);
    (0..7).for_each(|_| studio.update());
    assert!(
        studio
            .shoot()
            .save(&format!("boom_{is_3d}"))
            .count(|it| !near(it, BACKGROUND, 40))
            > 3000
    );
}

#[test]
fn a_despawned_sprite_leaves_its_own_picture() {
    play(false);
}

#[test]
fn a_despawned_mesh_leaves_its_own_picture() {
    play(true);
}

#[test]
fn every_copy_of_a_mesh_with_morph_targets_has_weights() {
    use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
    let effects = r#"{"type": "hit_flash"}, {"type": "trail"}, {"type": "outline"}"#;
    let mut studio = Studio::new(rules(&[("hit", effects)]));
    studio.camera((Camera3d::default(), Transform::from_xyz(0.0, 0.0, 6.0)));
    let cube = Mesh::from(Cuboid::from_length(1.0));
    let shape = vec![MorphAttributes::default(); cube.count_vertices()];
    let (mesh, material) = (
        studio.add(cube.with_morph_targets(shape)),
        studio.add(StandardMaterial::default()),
    );
    let weights = MeshMorphWeights::Value { weights: vec![1.0] };
    let target = studio.spawn((Mesh3d(mesh), MeshMaterial3d(material), weights));
    studio.settle();
    studio.hit("hit", target);
    for _ in 0..4 {
        studio.edit::<Transform>(target).translation.x += 0.5;
        studio.update();
    }
    assert!(studio.count::<Mesh3d>() > 2);
    assert_eq!(studio.count::<MeshMorphWeights>(), studio.count::<Mesh3d>());
}
