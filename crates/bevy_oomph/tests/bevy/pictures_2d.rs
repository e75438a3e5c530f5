//! What a 2D camera draws.

use bevy::camera::Viewport;
use bevy::prelude::*;
use bevy_oomph::Rules;
use bevy_oomph::prelude::*;

use crate::game::rules;
use crate::picture::{BACKGROUND, SIZE, Studio, WHITE, badge, near};

const RED: [u8; 3] = [255, 0, 0];

#[test]
fn sprites_and_meshes_flash_white_alone_and_are_left_as_they_were() {
    let mut studio = Studio::new(rules(&[
        ("flash", r#"{"type": "hit_flash", "duration_s": 0.08}"#),
        (
            "half",
            r#"{"type": "hit_flash", "amount": 0.5, "hold": true}"#,
        ),
        (
            "squash",
            r#"{"type": "squash", "height": 0.5, "width": 1.5, "pivot": "feet"}"#,
        ),
        ("blink", r#"{"type": "blink"}"#),
    ]));
    studio.camera(Camera2d);
    let (image, quad) = (
        studio.add(badge()),
        studio.add(Mesh::from(Rectangle::from_length(32.0))),
    );
    let material = studio.add(ColorMaterial::from(image.clone()));
    let at = |x, y| Transform::from_xyz(x, y, 0.0);
    let [sprite, _] =
        [0.0, 60.0].map(|x| studio.spawn((Sprite::from_image(image.clone()), at(x, 40.0))));
    let [mesh, _] = [0.0, 60.0].map(|x| {
        studio.spawn((
            Mesh2d(quad.clone()),
            MeshMaterial2d(material.clone()),
            at(x, -40.0),
        ))
    });
    studio.spawn((
        Sprite::from_image(image),
        at(-60.0, 0.0),
        OomphIgnore,
        ChildOf(sprite),
    ));
    let rest = studio.settle();

    for (target, y, kind) in [(sprite, 40, "sprite"), (mesh, -40, "mesh")] {
        let body = IRect::new(-12, y - 12, 12, y + 12);
        let peak = studio
            .shoot_hit("flash", target)
            .save(&format!("2d_flash_{kind}"));
        assert_eq!(
            (peak.changes(&rest), peak.count(|it| it == WHITE)),
            (Some(body), 24 * 24),
            "{kind}"
        );
        studio.frames(5);
        assert_eq!(studio.shoot().changes(&rest), None);

        let half = studio.shoot_hit("half", target);
        assert!(
            near(half.at(-6, y), [128; 3], 25) && near(half.at(6, y), [255, 128, 128], 25),
            "{:?}",
            half.at(6, y)
        );
        studio.reset();

        let squashed = studio
            .shoot_hit("squash", target)
            .save(&format!("2d_squash_{kind}"));
        assert_eq!(
            [squashed.at(16, y - 10), squashed.at(6, y + 6)],
            [RED, BACKGROUND]
        );
        studio.reset();

        studio.hit("blink", target);
        let turns: Vec<_> = (0..8).map(|_| studio.shoot().at(6, y)).collect();
        assert!(
            turns.contains(&BACKGROUND) && turns.ends_with(&[RED]),
            "{turns:?}"
        );
        studio.reset();
    }
    assert_eq!(studio.shoot().changes(&rest), None);
    assert_eq!(studio.get::<Sprite>(sprite).color, Color::WHITE);
    assert_eq!(
        studio.get::<MeshMaterial2d<ColorMaterial>>(mesh).0,
        material
    );
    assert_eq!(studio.get::<Visibility>(mesh), Visibility::Inherited);
}

#[test]
fn a_hit_on_the_first_frame_is_seen() {
    let effects = r##"{"type": "hit_flash"}, {"type": "particle_emit", "count": 30, "color": "#00ff00", "position": [-80, 0]},
        {"type": "popup", "text": "888", "color": "#ff00ff"}"##;
    let mut studio = Studio::new(rules(&[("hit", effects)]));
    studio.camera(Camera2d);
    let target = studio.spawn(Sprite::from_color(Color::BLACK, Vec2::splat(20.0)));
    studio.fire(Fire::new("hit").target(target));
    studio.wait_until_ready();
    let first = studio.shoot().save("2d_first_hit");
    assert!(first.at(0, -5)[2] > 200);
    assert!(
        first
            .bounds(|[r, g, b]| g > 200 && r < 150 && b < 150)
            .is_some_and(|burst| burst.contains(IVec2::new(-80, 0)))
    );
    assert!(
        first
            .bounds(|[r, g, b]| g < 100 && r > 150 && b > 150)
            .is_some_and(|popup| popup.center().y > 5)
    );
}

#[derive(Component, Reflect, Clone, PartialEq, Debug)]
#[reflect(Component, Default)]
#[type_path = "bevy_picking"]
struct Pickable {
    should_block_lower: bool,
    is_hoverable: bool,
}

impl Default for Pickable {
    fn default() -> Self {
        Self {
            should_block_lower: true,
            is_hoverable: true,
        }
    }
}

#[test]
fn a_flash_is_as_strong_as_written_and_a_fade_covers_the_ui() {
    let mut studio = Studio::new(rules(&[
        (
            "flash",
            r#"{"type": "flash_overlay", "color": "white", "alpha": 0.2}"#,
        ),
        ("pop", r#"{"type": "popup", "text": "1"}"#),
    ]));
    let camera = studio.camera(Camera2d);
    studio.spawn((
        Node {
            width: px(20),
            height: px(20),
            ..default()
        },
        BackgroundColor(Color::WHITE),
        UiTargetCamera(camera),
    ));
    let rest = studio.settle();
    studio.fire("flash");
    assert!(near(studio.shoot().at(0, 0), [83, 99, 123], 2));
    studio.reset();

    studio.register_type::<Pickable>();
    studio.hit("pop", camera);
    let ignoring: Vec<_> = studio
        .world_mut()
        .query::<&Pickable>()
        .iter(studio.world())
        .cloned()
        .collect();
    assert_eq!(
        ignoring,
        vec![
            Pickable {
                should_block_lower: false,
                is_hoverable: false
            };
            studio.count::<Node>() - 1
        ]
    );

    studio.run(|commands| commands.transition("level"));
    studio.set_frame_time(std::time::Duration::from_millis(100));
    studio.frames(7);
    assert_eq!(studio.shoot().bounds(|it| it != [0; 3]), None);
    studio.set_frame_time(std::time::Duration::from_millis(100));
    studio.frames(14);
    assert_eq!(
        (studio.shoot().changes(&rest), studio.count::<Node>()),
        (None, 1)
    );
}

#[test]
fn a_cover_holds_while_a_level_replaces_its_camera_and_its_nodes() {
    let mut studio = Studio::new(rules(&[]));
    let camera = studio.camera(Camera2d);
    studio.settle();
    studio.run(|commands| commands.transition("level"));
    studio.update();
    studio.oomph().keep_covered(true);
    studio.frames(100);
    assert_eq!(studio.shoot().bounds(|it| it != [0; 3]), None);

    studio.world_mut().despawn(camera);
    studio.camera(Camera2d);
    assert_eq!(studio.shoot().bounds(|it| it != [0; 3]), None);

    let mut nodes = studio.world_mut().query_filtered::<Entity, With<Node>>();
    for node in nodes.iter(studio.world()).collect::<Vec<_>>() {
        _ = studio.world_mut().try_despawn(node);
    }
    assert_eq!(studio.shoot().bounds(|it| it != [0; 3]), None);
}

#[test]
fn each_half_of_a_split_screen_shakes_by_its_own_distance() {
    let text = r#"[{"id": "a", "trigger": "blast", "range": 300, "effect": {"type": "camera_shake", "trauma": 1}},
        {"id": "b", "trigger": "flash", "effect": {"type": "flash_overlay", "color": "white", "alpha": 0.2}}]"#;
    let mut studio = Studio::new(OomphPlugin::with_rules(Rules::parse(text).unwrap()));
    studio.wait_until_ready();
    let half = UVec2::new(SIZE.x / 2, SIZE.y);
    let [near_mark, _] = [0, 1].map(|side| {
        let viewport = Some(Viewport {
            physical_position: UVec2::X * half * side,
            physical_size: half,
            ..default()
        });
        let place = Transform::from_xyz(side as f32 * 5000.0, 0.0, 0.0);
        studio.camera((
            Camera2d,
            Camera {
                viewport,
                order: side as isize,
                ..default()
            },
            place,
        ));
        studio.spawn((Sprite::from_color(Color::WHITE, Vec2::splat(20.0)), place))
    });
    let rest = studio.settle();
    studio.hit("blast", near_mark);
    let moved = studio.shoot().save("2d_split").changes(&rest);
    assert!(moved.is_some_and(|moved| moved.max.x < 0), "{moved:?}");
    studio.reset();
    studio.fire("flash");
    let flashed = studio.shoot().save("2d_split_flash");
    assert!(
        [-150, 150]
            .into_iter()
            .all(|x| near(flashed.at(x, 0), [83, 99, 123], 2))
    );
}

#[test]
fn an_unmarked_camera_is_pointed_out_and_a_level_may_despawn_all_in_mid_effect() {
    let effects = r#"{"type": "hit_flash"}, {"type": "trail"}, {"type": "popup", "text": "1"}, {"type": "banner", "text": "2"},
        {"type": "screen_fade"}, {"type": "camera_shake"}, {"type": "squash"}, {"type": "decal"}, {"type": "spawn", "scene": "a"}"#;
    let mut studio = Studio::new(rules(&[("hit", effects)]));
    let camera = studio.camera(Camera2d);
    let (quad, material) = (
        studio.add(Mesh::from(Rectangle::from_length(32.0))),
        studio.add(ColorMaterial::default()),
    );
    let target = studio.spawn((
        Mesh2d(quad),
        MeshMaterial2d(material),
        children![Sprite::sized(Vec2::ONE)],
    ));
    studio.wait_until_ready();
    studio
        .world_mut()
        .entity_mut(camera)
        .remove::<OomphCamera>();
    studio.hit("hit", target);
    assert!(matches!(&studio.complaints()[..], [only] if only.contains("Add `OomphCamera`")));

    studio.world_mut().entity_mut(camera).insert(OomphCamera);
    studio.frames(2);
    let mut placed = studio
        .world_mut()
        .query_filtered::<Entity, (Or<(With<Transform>, With<Node>)>, Without<Camera>)>();
    for entity in placed.iter(studio.world()).collect::<Vec<_>>() {
        _ = studio.world_mut().try_despawn(entity);
    }
    studio.frames(3);
    studio.reset();
    assert_eq!(studio.shoot().bounds(|it| it != BACKGROUND), None);
}
