//! The scenarios that the core and Godot play give the same trace here.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_oomph::Rules;
use bevy_oomph::oomph::trace::{self, Action, Recording};
use bevy_oomph::oomph::{self, Datum, Player, Space};
use bevy_oomph::prelude::*;
use serde_json::Value;

use crate::game::{FRAME, Game, ROOT};

#[test]
fn each_scenario_gives_the_cores_trace() {
    let files = std::fs::read_dir(format!("{ROOT}/scenarios"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let scenarios: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|it| it == "jsonl"))
        .collect();
    assert!(scenarios.len() >= 3);
    for events in scenarios {
        let rules = Rules::load(events.with_extension("jsonc").to_str().unwrap()).unwrap();
        play(
            rules,
            &Recording::parse("events", std::fs::read(&events).unwrap()).unwrap(),
        );
    }
}

fn play(rules: Rules, recording: &Recording) {
    let is_3d = |(_, action): &(f64, Action)| matches!(action, Action::Fire(event) if event.target.is_some_and(|it| it.space.is_3d()));
    let is_3d = recording.actions().iter().any(is_3d);
    let mut core = Player::new(rules.clone());
    core.set_cameras([oomph::Camera::new(
        0,
        if is_3d {
            Space::ThreeD(0)
        } else {
            Space::TwoD(0)
        },
        [0.0; 3],
    )]);
    let plugin = OomphPlugin::with_rules(rules);
    let mut cast = Cast {
        game: Game::new(if is_3d { plugin.three_d() } else { plugin }),
        targets: default(),
        started: default(),
    };
    let camera = cast.game.spawn(OomphCamera);

    let (mut playback, mut actions) = (
        recording.play(FRAME.as_secs_f64().recip()),
        recording.actions().iter().peekable(),
    );
    let mut last_scale = 1.0;
    while playback.time_s() < recording.end_s() + 1.5 {
        let t = playback.time_s();
        while let Some((_, action)) = actions.next_if(|(due, _)| *due <= t + 1e-6) {
            cast.act(action);
        }
        cast.game.update();
        let frame = playback.step(&mut core);
        let (wanted, got) = (trace::line(t, frame), cast.line(t));
        assert!(
            agree(&wanted, &got),
            "the core gave\n{wanted}\nand Bevy\n{got}"
        );

        // A trace is only what was asked for. This is what Bevy then did.
        if !cast.game.time().is_paused() {
            assert!(
                (cast.game.speed() - last_scale).abs() < 1e-4,
                "the speed at {t}"
            );
            last_scale = frame.time_scale;
        }
        let (view, drawn) = (
            frame.view(),
            cast.game.get::<GlobalTransform>(camera).compute_transform(),
        );
        let [x, y] = view.offset;
        let place = if is_3d {
            Vec3::from(view.pan) + Vec3::from(view.shift)
        } else {
            Vec3::new(x + view.pan[0], -y - view.pan[1], 0.0)
        };
        assert!(
            drawn.translation.abs_diff_eq(place, 1e-2),
            "the camera at {t}"
        );
        assert!(
            (drawn.scale.x * view.zoom * view.held_zoom - 1.0).abs() < 1e-3,
            "the zoom at {t}"
        );
        let pitch = drawn.rotation.to_euler(EulerRot::YXZ).1.to_degrees();
        assert!(
            (pitch - if is_3d { view.rotation_deg[0] } else { 0.0 }).abs() < 1e-2,
            "the pitch at {t}"
        );
        for (id, entity) in &cast.targets {
            let height = cast
                .game
                .get::<GlobalTransform>(*entity)
                .affine()
                .matrix3
                .y_axis
                .length();
            assert!(
                (height
                    - frame
                        .look(*id)
                        .map_or(1.0, |look| drawn_height(look, is_3d)))
                .abs()
                    < 1e-3,
                "target {id} at {t}"
            );
        }
    }
    // The scenarios name a property as Godot does.
    assert!(
        cast.game
            .complaints()
            .iter()
            .all(|it| it.contains("the property `scale:x`"))
    );
}

fn drawn_height(look: &oomph::frame::Look, is_3d: bool) -> f32 {
    let slanted = look.flattened().slant.map_or(Vec3::Y, |it| it[1].into());
    look.scale[1] * slanted.with_z(if is_3d { slanted.z } else { 0.0 }).length()
}

struct Cast {
    game: Game,
    targets: BTreeMap<u64, Entity>,
    started: Vec<(String, Playing)>,
}

impl Cast {
    fn act(&mut self, action: &Action) {
        match action {
            Action::Fire(event) => {
                let fire = self.translate(event);
                self.started
                    .push((event.trigger.name().to_string(), self.game.fire(fire)));
            }
            Action::Transition(event) => {
                let fire = self.translate(event);
                self.game.run(|commands| commands.transition(fire));
            }
            Action::Stop(signal) => {
                for (_, playing) in self
                    .started
                    .iter()
                    .filter(|(name, _)| name == signal.as_str())
                {
                    self.game.run(|commands| commands.stop_playing(*playing));
                }
            }
            Action::SetParameter(change) => {
                let name = change.name.clone();
                let mut set = change
                    .value
                    .map_or(SetParameter::clear(name.clone()), |it| {
                        SetParameter::new(name, it)
                    });
                if let Some(body) = change.target {
                    set = set.target(self.targets[&body.id]);
                }
                self.game.run(|commands| commands.change_parameter(set));
            }
            Action::Pause(true) => self.game.time().pause(),
            Action::Pause(false) => self.game.time().unpause(),
            other => panic!("{other:?} needs playing here"),
        }
    }

    fn translate(&mut self, event: &oomph::Event) -> Fire {
        let mut fire = Fire::new(event.trigger.name().clone());
        if let Some(body) = event.target {
            let entity = *self
                .targets
                .entry(body.id)
                .or_insert_with(|| self.game.spawn(Transform::default()));
            let up = if body.space.is_3d() { 1.0 } else { -1.0 };
            self.game.edit::<Transform>(entity).translation =
                Vec3::from(body.position) * Vec3::new(1.0, up, 1.0);
            fire = fire.target(entity);
        }
        event
            .payload
            .iter()
            .fold(fire, |fire, (key, datum)| match datum {
                Datum::Number(number) => fire.with(key, *number),
                Datum::Text(text) => fire.with(key, text.as_str()),
                Datum::Vector2([x, y]) => fire.with(key, Vec2::new(*x, -y)),
                Datum::Vector3(vector) => fire.with(key, Vec3::from(*vector)),
                Datum::Body(body) => {
                    let said = event.texts.iter().find(|it| it.0 == body.id).unwrap();
                    let label = self
                        .game
                        .spawn((Text2d::new(said.1.as_str()), Transform::default()));
                    self.targets.insert(body.id, label);
                    fire.with(key, label)
                }
                other => panic!("{other:?} needs passing here"),
            })
    }

    /// The frame as a line of a trace, with the scenario's numbers for entities.
    fn line(&mut self, t: f64) -> Value {
        let line = trace::line(t, self.game.oomph().frame()).to_string();
        let rename = |line: String, (id, entity): (&u64, &Entity)| {
            line.replace(&entity.to_bits().to_string(), &id.to_string())
        };
        serde_json::from_str(&self.targets.iter().fold(line, rename)).unwrap()
    }
}

/// To the last digit but one that a trace has.
fn agree(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => {
            (one.as_f64().unwrap() - other.as_f64().unwrap()).abs() < 1e-5
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| agree(one, other))
        }
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len()
                && one
                    .iter()
                    .all(|(key, one)| other.get(key).is_some_and(|other| agree(one, other)))
        }
        _ => one == other,
    }
}
