//! Every effect type, alone, must change something in Bevy. A new type fails here until it does.

use std::collections::BTreeSet;
use std::time::Duration;

use bevy::input::gamepad::GamepadRumbleRequest;
use bevy::prelude::*;
use bevy_oomph::oomph::model::{Channel, EffectKind};
use bevy_oomph::prelude::*;
use bevy_oomph::{Animate, BusPlayer, Called, OomphAudio, Rules};

use crate::audio::peak;
use crate::game::ROOT;
use crate::picture::{Studio, badge};

/// The scenario's effects, each with a rule of its own, and the names and channels of those.
fn each_alone() -> (OomphPlugin, Vec<(String, Channel)>) {
    let path = format!("{ROOT}/scenarios/every_2d.jsonc");
    let scenario = Rules::load(&path).unwrap();
    let effects: Vec<_> = scenario
        .rule_set()
        .rules
        .values()
        .flat_map(|rule| rule.effect.iter())
        .filter(|effect| !matches!(effect.kind, EffectKind::Own(_)))
        .collect();
    let kinds: BTreeSet<_> = effects.iter().map(|effect| effect.kind.name()).collect();
    assert_eq!(
        kinds,
        EffectKind::ALL.iter().map(|(name, _)| *name).collect()
    );

    let (mut rules, mut names) = (Vec::new(), Vec::new());
    for (index, effect) in effects.iter().enumerate() {
        let name = format!("{index:02}_{}", effect.kind.name());
        let written = effect
            .place
            .text()
            .replace("@parameter.heat", "@signal.heat")
            .replace("scale:x", "Transform.scale.x")
            .replace("sheet.png", "res://sheet.png")
            .replace("marker.tscn", "res://marker");
        rules.push(format!(
            r#"{{"id": "{name}", "trigger": "{name}", "effect": {written}}}"#
        ));
        names.push((name, effect.kind.about().channel));
    }
    // Its own rule names the sheet by a path that is outside the assets.
    rules.push(r#"{"id": "world", "trigger": "world", "effect": []}"#.into());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        format!(r#"{{"extends": {path:?}, "rules": [{}]}}"#, rules.join(",")),
    )
    .unwrap();
    (
        OomphPlugin::with_rules(Rules::load(file.path().to_str().unwrap()).unwrap()),
        names,
    )
}

fn check(space: &str, stage: impl FnOnce(&mut Studio) -> Entity) {
    let (plugin, effects) = each_alone();
    let mut studio = Studio::new(plugin);
    let target = stage(&mut studio);
    let server = studio.world().resource::<AssetServer>().clone();
    let sheet = server.load::<Image>("sheet.png");
    studio.wait_for("the sheet", |_| server.is_loaded(&sheet));
    studio.add_observer(
        move |added: On<Add, SpawnedScene>, mut commands: Commands| {
            let copy = commands.entity(target).clone_and_spawn().id();
            commands.entity(copy).insert((
                Transform::from_scale(Vec3::splat(1.5)),
                ChildOf(added.entity),
            ));
        },
    );
    studio.spawn(Gamepad::default());
    let mut cameras = studio
        .world_mut()
        .query_filtered::<Entity, With<OomphCamera>>();
    let camera = cameras.single(studio.world()).unwrap();
    let label = studio.spawn((Text::new("Gold 1,250"), UiTargetCamera(camera)));
    let tone = studio.add(Pitch::new(2200.0, Duration::from_secs(1)));
    let music = studio.spawn((BusPlayer::new("Music", tone), PlaybackSettings::LOOP));
    let (pushes, emitted) = (studio.watch::<Knockback>(), studio.watch::<Emitted>());
    let (calls, clips) = (studio.watch::<Called>(), studio.watch::<Animate>());
    let turns = studio.watch::<bevy_oomph::Recoil>();
    let (rest, placed) = (studio.settle(), studio.get::<Transform>(target));
    let (entities, nodes) = (studio.count::<GlobalTransform>(), studio.count::<Node>());

    let mut idle = Vec::new();
    // That one only changes music that plays, so `parameters` measures it.
    for (name, channel) in effects
        .into_iter()
        .filter(|it| !it.0.ends_with("music_layers"))
    {
        let fire = Fire::new(name.as_str())
            .target(target)
            .with("direction", Vec3::X)
            .with("damage", 12)
            .with("wave", 3)
            .with("heat", 1)
            .with("global", false)
            .with("label", label);
        studio.fire(fire);
        if name.ends_with("trail") || name.ends_with("ribbon") {
            studio.update();
            studio.edit::<Transform>(target).translation.x *= -1.0;
            studio.frames(4);
            *studio.edit(target) = placed;
        }
        let shows = (0..40).any(|frame| match channel {
            Channel::Camera | Channel::Screen | Channel::Target | Channel::World => {
                // Skips the frames on which an effect has only begun to show.
                studio.frames(usize::from(frame > 0) + 2);
                studio
                    .shoot()
                    .save(&format!("{space}_{name}"))
                    .changes(&rest)
                    .is_some()
                    || !turns.take().is_empty()
            }
            _ => {
                studio.update();
                let rumbles = studio
                    .world_mut()
                    .resource_mut::<Messages<GamepadRumbleRequest>>()
                    .drain()
                    .count()
                    > 0;
                let sounds =
                    peak(studio.world().resource::<OomphAudio>().samples().take(1600)) > 0.01;
                let ducks = peak(
                    BusPlayer::samples(studio.world(), music)
                        .unwrap()
                        .skip(4000)
                        .take(800),
                ) < 0.9;
                let tells = pushes.take().len()
                    + emitted.take().len()
                    + calls.take().len()
                    + clips.take().len()
                    > 0
                    || studio.get::<Transform>(target) != placed;
                rumbles || sounds || ducks || tells || studio.speed() != 1.0
            }
        });
        idle.extend((!shows).then_some(name));

        studio.oomph().stop_all();
        // Sound ramps out.
        studio.set_frame_time(Duration::from_secs(5));
        studio.frames(2);
        studio
            .world()
            .resource::<OomphAudio>()
            .samples()
            .take(if channel == Channel::Sound {
                400_000
            } else {
                0
            })
            .count();
        studio
            .world_mut()
            .resource_mut::<Messages<GamepadRumbleRequest>>()
            .clear();
        studio.set_frame_time(crate::game::FRAME);
        *studio.edit(target) = placed;
    }
    assert!(idle.is_empty(), "{idle:?} do nothing in {space}");
    assert_eq!(studio.shoot().changes(&rest), None);
    assert_eq!(
        (studio.count::<GlobalTransform>(), studio.count::<Node>()),
        (entities, nodes)
    );
}

#[test]
fn every_effect_type_does_something_in_2d() {
    check("2d", |studio| {
        studio.camera((Camera2d, Msaa::Off));
        let image = studio.add(badge());
        // Only what is bright blooms.
        studio.spawn((
            Sprite::sized(Vec2::splat(20.0)),
            Transform::from_xyz(-90.0, -50.0, -1.0),
        ));
        for (x, y) in [(-120.0, 50.0), (120.0, -50.0), (-40.0, -20.0), (70.0, 20.0)] {
            studio.spawn((
                Sprite::from_color(Color::srgb(0.3, 0.7, 0.4), Vec2::splat(20.0)),
                Transform::from_xyz(x, y, -1.0),
            ));
        }
        studio.spawn((
            Sprite::from_image(image),
            Transform::from_xyz(40.0, 0.0, 0.0),
        ))
    });
}

#[test]
fn every_effect_type_does_something_in_3d() {
    check("3d", |studio| {
        studio.camera((
            Camera3d::default(),
            Msaa::Off,
            Transform::from_xyz(0.0, 3.0, 7.0).looking_at(Vec3::ZERO, Vec3::Y),
        ));
        studio.spawn((
            DirectionalLight {
                illuminance: 2000.0,
                ..default()
            },
            Transform::default().looking_to(Vec3::new(-1.0, -3.0, -2.0), Vec3::Y),
        ));
        let [floor, ball] = [
            Plane3d::new(Vec3::Y, Vec2::splat(4.0)).into(),
            Sphere::new(0.4).mesh().uv(16, 8),
        ]
        .map(|it: Mesh| studio.add(it));
        let [green, red] = [Color::srgb(0.3, 0.5, 0.3), Color::srgb(0.8, 0.1, 0.1)]
            .map(|it| studio.add(StandardMaterial::from(it)));
        studio.spawn((
            Mesh3d(floor),
            MeshMaterial3d(green),
            Transform::from_xyz(0.0, -0.5, 0.0),
        ));
        // Only what is bright blooms.
        let lamp = studio.add(StandardMaterial {
            emissive: LinearRgba::WHITE * 20.0,
            ..default()
        });
        studio.spawn((
            Mesh3d(ball.clone()),
            MeshMaterial3d(lamp),
            Transform::from_xyz(-3.0, 1.0, 0.0),
        ));
        studio.spawn((
            Mesh3d(ball),
            MeshMaterial3d(red),
            Transform::from_xyz(1.0, 0.0, 0.0),
        ))
    });
}
