//! UI nodes as targets.

use bevy::prelude::*;
use bevy::ui::InteractionDisabled;
use bevy_oomph::prelude::*;
use bevy_oomph::{OomphUi, Rules};

use crate::game::rules;
use crate::picture::{BACKGROUND, Studio, WHITE, near};

fn root(studio: &mut Studio) -> Entity {
    let camera = studio.camera(Camera2d);
    let whole = Node {
        width: percent(100),
        height: percent(100),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    studio.spawn((whole, UiTargetCamera(camera), OomphUi))
}

fn button(studio: &mut Studio, root: Entity) -> Entity {
    let size = Node {
        width: px(120),
        height: px(40),
        ..default()
    };
    studio.spawn((
        size,
        BackgroundColor(Color::WHITE),
        Interaction::None,
        ChildOf(root),
    ))
}

#[test]
fn a_watched_button_grows_shrinks_and_refuses_with_its_layout_untouched() {
    let mut studio = Studio::new(OomphPlugin::with_rules(Rules::load("ui").unwrap()));
    let root = root(&mut studio);
    let button = button(&mut studio, root);
    #[derive(Resource)]
    struct Pointer(Interaction);
    studio
        .insert_resource(Pointer(Interaction::None))
        .add_systems(
            Update,
            |pointer: Res<Pointer>, mut it: Single<&mut Interaction>| {
                it.set_if_neq(pointer.0);
            },
        );
    let rest = studio.settle();
    let placed = studio.get::<UiGlobalTransform>(button);
    for (interaction, width) in [
        (Interaction::Hovered, 127),
        (Interaction::Pressed, 113),
        (Interaction::None, 120),
    ] {
        studio.insert_resource(Pointer(interaction));
        studio.frames(60);
        let shown = studio.shoot().bounds(|it| near(it, WHITE, 60)).unwrap();
        assert!(
            shown.width().abs_diff(width) <= 1 && shown.center().abs().max_element() <= 1,
            "{shown:?}"
        );
    }
    assert_eq!(
        (
            studio.shoot().changes(&rest),
            studio.get::<UiGlobalTransform>(button)
        ),
        (None, placed)
    );
    studio
        .world_mut()
        .entity_mut(button)
        .insert(InteractionDisabled);
    studio.insert_resource(Pointer(Interaction::Pressed));
    let [red, green, _] = studio.shoot().at(0, 0);
    assert!(red == 255 && green < 210);
}

#[test]
fn what_the_game_sets_at_the_end_of_a_frame_outlasts_a_fade() {
    let mut studio = Studio::new(rules(&[("appear", r#"{"type": "fade"}"#)]));
    studio.camera(Camera2d);
    let target = studio.spawn(Sprite::sized(Vec2::splat(32.0)));
    studio.settle();
    studio.hit("appear", target);
    // Between two frames, as by a command of a system in `Last`.
    studio.edit::<Sprite>(target).flip_x = true;
    studio.frames(120);
    let sprite = studio.get::<Sprite>(target);
    assert_eq!((sprite.flip_x, sprite.color), (true, Color::WHITE));
}

#[test]
fn children_fade_in_by_turns() {
    let mut studio = Studio::new(rules(&[(
        "open",
        r#"{"type": "fade", "each": "children", "stagger_s": 1}"#,
    )]));
    let root = root(&mut studio);
    let [first, _] = [(); 2].map(|()| button(&mut studio, root));
    let rest = studio.settle();
    studio.hit("open", root);
    studio.frames(20);
    let half = studio.shoot();
    assert_eq!([half.at(-60, 0), half.at(60, 0)], [WHITE, BACKGROUND]);
    studio.frames(60);
    assert_eq!(
        (
            studio.shoot().changes(&rest),
            studio.get::<BackgroundColor>(first).0
        ),
        (None, Color::WHITE)
    );
}

#[test]
fn a_checked_box_that_is_despawned_is_not_toggled() {
    let mut game = crate::game::Game::new(rules(&[(
        "ui_toggle",
        r#"{"type": "emit", "name": "toggled"}"#,
    )]));
    let checked = game.spawn((Node::default(), OomphUi, bevy::ui::Checked));
    game.world_mut()
        .entity_mut(checked)
        .insert(Interaction::Hovered);
    game.frames(2);
    let toggles = game.watch::<Emitted>();
    game.world_mut().despawn(checked);
    game.frames(2);
    assert!(toggles.take().is_empty());
}

#[test]
fn a_label_counts_types_and_takes_coins_and_keeps_its_text() {
    let mut studio = Studio::new(rules(&[
        ("count", r#"{"type": "count"}"#),
        ("type", r#"{"type": "reveal", "duration_s": 1}"#),
        (
            "pay",
            r##"{"type": "fly", "to": "Purse", "count": 1, "spread": 0, "color": "#00ff00", "duration_s": 0.5}"##,
        ),
    ]));
    let root = root(&mut studio);
    let label = studio.spawn((
        Text::new("Gold 9,007,199,254,740,993"),
        Name::new("Purse"),
        ChildOf(root),
    ));
    let large = studio.settle();
    studio.edit::<Text>(label).0 = "Gold 1,250".into();
    let rest = studio.settle();
    studio.fire(
        Fire::new("count")
            .target(label)
            .with("from", 9_007_199_254_740_993_i64),
    );
    assert_eq!(studio.shoot().changes(&large), None);
    assert_eq!(studio.get::<Text>(label).0, "Gold 1,250");
    studio.reset();

    studio.hit("type", label);
    studio.frames(30);
    let untyped = studio.shoot().changes(&rest).unwrap();
    assert!(untyped.min.x > -20 && untyped.max.x > 40, "{untyped:?}");
    studio.reset();

    let (chest, arrivals) = (
        studio.spawn(Transform::from_xyz(-120.0, 60.0, 0.0)),
        studio.watch::<Emitted>(),
    );
    let coin = |studio: &mut Studio| {
        studio
            .shoot()
            .save("2d_fly")
            .bounds(|[red, green, _]| red < 90 && green > 200)
            .unwrap()
            .center()
    };
    studio.hit("pay", chest);
    assert!(coin(&mut studio).distance_squared(IVec2::new(-120, 60)) <= 2);
    studio.frames(27);
    assert!(coin(&mut studio).length_squared() < 400);
    studio.frames(2);
    assert_eq!(
        (arrivals.take().len(), studio.shoot().changes(&rest)),
        (1, None)
    );
}

#[test]
fn an_iris_closes_on_its_target() {
    let mut studio = Studio::new(rules(&[]));
    studio.camera(Camera2d);
    let hero = studio.spawn(Transform::from_xyz(-80.0, 30.0, 0.0));
    studio.settle();
    studio.run(|commands| commands.transition(Fire::new("iris").target(hero)));
    studio.frames(32);
    let hole = studio
        .shoot()
        .save("2d_iris")
        .bounds(|it| it == BACKGROUND)
        .unwrap();
    assert!(
        hole.center().distance_squared(IVec2::new(-80, 30)) <= 2
            && hole.width().abs_diff(hole.height()) <= 1,
        "{hole:?}"
    );
}
