//! What a 3D camera draws.

use bevy::camera::Hdr;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy_oomph::prelude::*;

use crate::game::rules;
use crate::picture::{BACKGROUND, Studio, WHITE, badge, near};

fn studio(camera: impl Bundle) -> Studio {
    let mut studio = Studio::new(rules(&[
        ("flash", r#"{"type": "hit_flash"}"#),
        ("trail", r#"{"type": "trail"}"#),
        ("pop", r#"{"type": "popup", "text": "888"}"#),
        (
            "hit",
            r##"{"type": "hit_flash"}, {"type": "particle_emit", "count": 30, "color": "#00ff00", "position": [-2, 0, 0]}"##,
        ),
    ]));
    studio.camera((
        Camera3d::default(),
        Transform::from_xyz(0.0, 0.0, 6.0),
        camera,
    ));
    studio
}

#[test]
fn one_of_many_meshes_that_share_a_material_flashes_white() {
    let mut studio = studio(());
    let (cube, black) = (
        studio.add(Mesh::from(Cuboid::from_length(0.5))),
        studio.add(StandardMaterial::from(Color::BLACK)),
    );
    let at = |x, y| Transform::from_xyz(x, y, 0.0);
    let cubes = [-1.0, 0.0, 1.0].map(|x| {
        studio.spawn((
            Mesh3d(cube.clone()),
            MeshMaterial3d(black.clone()),
            at(x, 0.0),
        ))
    });

    let image = studio.add(badge());
    let cut_out = studio.add(StandardMaterial {
        alpha_mode: AlphaMode::Mask(0.5),
        ..image.into()
    });
    let quad = studio.add(Mesh::from(Rectangle::from_length(1.0)));
    let card = studio.spawn((Mesh3d(quad), MeshMaterial3d(cut_out), at(0.0, 1.5)));

    let weights = VertexAttributeValues::Float32x4(vec![[1.0, 0.0, 0.0, 0.0]; 4]);
    let limb = Mesh::from(Rectangle::from_length(0.5))
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(vec![[0; 4]; 4]),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights);
    let (limb, inverse_bindposes) = (
        studio.add(limb),
        studio.add(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY])),
    );
    let joint = studio.spawn(at(2.0, -1.5));
    let skinned = studio.spawn((
        Mesh3d(limb),
        MeshMaterial3d(black.clone()),
        SkinnedMesh {
            inverse_bindposes,
            joints: vec![joint],
        },
    ));
    let behind = studio.spawn(Transform::from_xyz(0.0, 0.0, 9.0));
    let rest = studio.settle();

    for (name, target, [x, y], width) in [
        ("cube", cubes[1], [0, 0], 19),
        ("card", card, [0, 54], 27),
        ("skinned", skinned, [72, -54], 18),
    ] {
        let peak = studio
            .shoot_hit("flash", target)
            .save(&format!("3d_flash_{name}"));
        let changed = peak.changes(&rest).unwrap_or_default();
        assert_eq!([peak.at(x - 5, y), peak.at(x + 5, y)], [WHITE; 2], "{name}");
        assert!((changed.width() - width).abs() <= 2, "{name}: {changed:?}");
        studio.reset();
    }
    assert_eq!(studio.shoot_hit("pop", behind).changes(&rest), None);
    assert_eq!(
        studio.get::<MeshMaterial3d<StandardMaterial>>(cubes[1]).0,
        black
    );

    studio.hit("trail", skinned);
    studio.edit::<Transform>(joint).translation.x = -2.0;
    assert!(
        !near(
            studio.shoot().save("3d_trail_skinned").at(70, -53),
            BACKGROUND,
            15
        ),
        "an after-image keeps its pose"
    );
}

#[test]
fn a_hit_on_the_first_frame_is_seen_through_an_hdr_camera() {
    let mut studio = studio(Hdr);
    let (ball, black) = (
        studio.add(Sphere::new(0.5).mesh().uv(16, 8)),
        studio.add(StandardMaterial::from(Color::BLACK)),
    );
    let target = studio.spawn((Mesh3d(ball), MeshMaterial3d(black)));
    studio.fire(Fire::new("hit").target(target));
    studio.wait_until_ready();
    let first = studio.shoot().save("3d_first_hit");
    assert!(
        first.at(0, 0).iter().all(|part| *part > 200),
        "{:?}",
        first.at(0, 0)
    );
    assert!(
        first
            .bounds(|[r, g, b]| g > 150 && r < 130 && b < 130)
            .is_some_and(|burst| burst.contains(IVec2::new(-72, 0)))
    );
}
