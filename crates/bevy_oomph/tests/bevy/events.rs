//! What the game tells Oomph, and what Oomph tells the game.

use bevy::prelude::*;
use bevy_oomph::Rules;
use bevy_oomph::oomph::Datum;
use bevy_oomph::prelude::*;

use crate::game::{Game, rules};

const POPUP: &str = r#"{"type": "popup", "text": "ow", "anchor": "center"}"#;

#[test]
fn an_event_is_fired_by_command_or_by_trigger() {
    let mut game = Game::new(rules(&[("hit", r#"{"type": "emit", "name": "ouch"}"#)]));
    let (emitted, finished) = (game.watch::<Emitted>(), game.watch::<Finished>());
    let target = game.spawn(());
    let playing = game.fire(Fire::new("hit").target(target).with("damage", 12));
    game.world_mut().trigger(Fire::new("hit"));
    assert!(game.oomph().is_playing(playing));
    game.frames(2);
    let told: Vec<_> = emitted
        .take()
        .into_iter()
        .map(|it| (it.name, it.target, it.payload.get("damage").cloned()))
        .collect();
    assert_eq!(
        told,
        [
            ("ouch".into(), Some(target), Some(Datum::Number(12.0))),
            ("ouch".into(), None, None)
        ]
    );
    assert!(matches!(finished.take()[..], [Finished { playing: it, .. }] if it == playing));
    assert!(!game.oomph().is_playing(playing));
}

#[test]
fn a_rolled_back_event_plays_once_and_only_if_it_happens_again() {
    let mut game = Game::new(rules(&[(
        "hit",
        r#"{"type": "emit", "name": "ouch"}, {"type": "tint"}"#,
    )]));
    let (emitted, finished) = (game.watch::<Emitted>(), game.watch::<Finished>());
    let [real, mispredicted] = [(); 2].map(|()| game.spawn(()));
    game.fire(Fire::new("hit").target(real).stamped(99, 0));
    game.fire(Fire::new("hit").target(mispredicted).stamped(100, 0));
    for _ in 0..3 {
        game.update();
        game.run(|commands| commands.roll_back_effects(98));
        game.fire(Fire::new("hit").target(real).stamped(99, 0));
    }
    game.update();
    let tinted = [real, mispredicted].map(|it| game.oomph().frame().look(it.to_bits()).is_some());
    assert_eq!((tinted, emitted.take().len()), ([true, false], 2));
    game.frames(60);
    assert_eq!(
        finished.take().len(),
        5,
        "whoever waits for any of them hears of it"
    );
    let late = game.fire(Fire::new("hit").target(real).stamped(99, 0));
    assert!(!game.oomph().is_playing(late));
}

#[test]
fn an_unknown_signal_warns_once() {
    let mut game = Game::new(rules(&[("enemy_hit", POPUP)]));
    for _ in 0..3 {
        let playing = game.fire("enemy_hti");
        assert!(!game.oomph().is_playing(playing));
        game.update();
    }
    assert!(matches!(&game.complaints()[..], [only] if only.contains("Did you mean `enemy_hit`")));
}

#[test]
fn a_target_may_be_despawned_before_or_after_its_hit_is_fired() {
    let effects = format!(
        r#"{POPUP}, {{"type": "particle_emit", "when": {{"group": "foes"}}}}, {{"type": "tint", "hold": true}},
        {{"type": "squash"}}, {{"type": "knockback"}}, {{"type": "property", "name": "Transform.scale", "from": 1, "to": 2}}"#
    );
    for despawn_first in [false, true] {
        let mut game = Game::new(rules(&[("hit", &effects)]));
        game.spawn(OomphCamera);
        let parent = game.spawn(Transform::from_xyz(100.0, 0.0, 0.0));
        let target = game.spawn((
            Transform::from_xyz(20.0, 50.0, 0.0),
            ChildOf(parent),
            OomphGroups::new(["foes"]),
        ));
        game.update();
        let hit = move |mut commands: Commands| {
            _ = commands.fire(Fire::new("hit").target(target).with("direction", Vec2::X))
        };
        let despawn = move |mut commands: Commands| commands.entity(parent).despawn();
        let systems = if despawn_first {
            (despawn, hit).chain()
        } else {
            (hit, despawn).chain()
        };
        game.add_systems(Update, systems.distributive_run_if(run_once))
            .update();

        let frame = game.oomph().frame().clone();
        assert!(
            Vec3::from(frame.popups[0].position).distance(Vec3::new(120.0, -50.0, 0.0)) < 10.0,
            "{:?}",
            frame.popups
        );
        assert!(frame.particle_count() > 0 && frame.looks.is_empty());
    }
}

#[test]
fn effects_find_a_named_child_and_vectors_are_bevys() {
    let mut game = Game::new(rules(&[(
        "shot",
        r#"{"type": "knockback", "strength": 100, "target": "Gun"}"#,
    )]));
    let pushes = game.watch::<Knockback>();
    let hero = game.spawn(Transform::default());
    let arm = game.spawn((Transform::default(), ChildOf(hero)));
    let gun = game.spawn((Transform::default(), Name::new("Gun"), ChildOf(arm)));
    game.fire(
        Fire::new("shot")
            .target(hero)
            .with("direction", Vec3::new(0.0, 2.0, 7.0)),
    );
    game.update();
    assert!(
        matches!(pushes.take()[..], [it] if it.entity == gun && it.velocity.abs_diff_eq(Vec3::Y * 100.0, 1e-3))
    );
}

#[test]
fn overlap_rules_take_a_collisions_entities_in_either_order() {
    let text = r#"{"id": "a", "trigger": {"type": "overlap", "name": "pond"}, "effect": [{"type": "hit_flash"}, {"type": "tint", "target": "@signal.source"}]}"#;
    let mut game = Game::new(OomphPlugin::with_rules(Rules::parse(text).unwrap()));
    let [pond, lava] =
        ["pond", "lava"].map(|name| game.spawn((OomphArea::new(name), Transform::default())));
    let [frog, toad, newt, rock] = [(); 4].map(|()| game.spawn(Transform::default()));
    game.run(|commands| {
        commands.overlap(pond, frog, Change::Enter);
        commands.overlap(toad, pond, Change::Enter);
        commands.overlap(newt, pond, Change::Exit);
        commands.overlap(newt, lava, Change::Enter);
        commands.overlap(newt, rock, Change::Enter);
    });
    game.update();
    let frame = game.oomph().frame().clone();
    let touched = [frog, toad, pond, newt, lava, rock].map(|it| frame.look(it.to_bits()).is_some());
    assert_eq!(touched, [true, true, true, false, false, false]);

    game.world_mut().despawn(pond);
    game.run(|commands| commands.overlap(rock, pond, Change::Enter));
    game.update();
    assert!(game.oomph().frame().look(rock.to_bits()).is_some());
}

#[test]
fn a_transition_says_when_to_swap_even_while_paused() {
    let mut game = Game::new(rules(&[]));
    let (swaps, finished) = (game.watch::<SwapScene>(), game.watch::<Finished>());
    game.time().pause();
    let playing = game.run(|commands| commands.transition("level"));
    game.frames(36);
    assert!(swaps.take().is_empty());
    game.update();
    assert!(matches!(swaps.take()[..], [it] if it.playing == playing));
    game.oomph().keep_covered(true);
    game.oomph().leave_scene();
    game.frames(100);
    assert_eq!(game.oomph().frame().screen.fade.a, 1.0);
    game.oomph().keep_covered(false);
    game.frames(70);
    assert_eq!(
        (finished.take().len(), game.oomph().frame().screen.fade.a),
        (1, 0.0)
    );
}

#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component)]
struct Lamp {
    watts: f32,
    color: Color,
}

#[derive(Component, Reflect)]
#[component(immutable)]
#[reflect(Component)]
struct Serial(f32);

#[test]
fn property_writes_reflected_fields_and_explains_the_rest() {
    let set = |name: &str| {
        format!(
            r#"{{"type": "property", "name": "{name}", "from": 1, "to": 5, "duration_s": 0.1}}"#
        )
    };
    let paint = r#"{"type": "property", "name": "Lamp.color", "from": "black", "to": "red", "duration_s": 0.1}"#;
    let wrong = [
        "scale:x",
        "Lamp.volts",
        "Lamp.color",
        "Transform.scale",
        "Serial.0",
        "Lamp",
        "Lamp.[",
    ]
    .map(set);
    let mut game = Game::new(rules(&[
        ("good", &format!("{}, {paint}", set("Lamp.watts"))),
        ("bad", &wrong.join(",")),
    ]));
    game.register_type::<Lamp>()
        .register_type::<Serial>()
        .register_type::<Transform>();
    let lamp = game.spawn((Lamp::default(), Serial(0.0)));
    game.hit("good", lamp);
    assert_eq!(game.get::<Lamp>(lamp).watts, 1.0);
    game.frames(10);
    assert_eq!(
        (game.get::<Lamp>(lamp).watts, game.get::<Lamp>(lamp).color),
        (5.0, Color::srgb(1.0, 0.0, 0.0))
    );
    game.hit("bad", lamp);
    game.frames(10);
    assert_eq!(game.complaints().len(), wrong.len());
}

#[test]
fn property_refuses_an_immutable_component_that_nothing_has_had() {
    let set = r#"{"type": "property", "name": "Serial.0", "from": 1, "to": 5}"#;
    let mut game = Game::new(rules(&[("bad", set)]));
    game.register_type::<Serial>();
    let target = game.spawn(Transform::default());
    game.hit("bad", target);
    assert!(matches!(&game.complaints()[..], [only] if only.contains("immutable")));
}

#[test]
fn spawn_makes_an_entity_for_the_game_to_fill() {
    let mut game = Game::new(rules(&[(
        "boom",
        r#"{"type": "spawn", "scene": "res://fx/boom.glb", "direction": "@signal.direction", "duration_s": 0.1}"#,
    )]));
    let target = game.spawn(Transform::from_xyz(30.0, 40.0, 0.0));
    game.fire(Fire::new("boom").target(target).with("direction", Vec2::Y));
    game.update();
    let mut spawned = game
        .world_mut()
        .query::<(&SpawnedScene, &GlobalTransform)>();
    let (scene, pose) = spawned.single(game.world()).unwrap();
    assert_eq!(
        (scene.path.as_str(), pose.translation()),
        ("fx/boom.glb", Vec3::new(30.0, 40.0, 0.0))
    );
    assert!(pose.right().abs_diff_eq(Vec3::Y, 1e-5));
    game.frames(7);
    assert_eq!(game.count::<SpawnedScene>(), 0);
}
