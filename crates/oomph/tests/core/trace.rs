//! Events files, traces, and sameness at every frame rate.

use oomph::trace::{Action, Recording, line};
use oomph::{Body, Change, Color, Event, Frame, Player, Rules, Space};
use serde_json::json;

use crate::support::*;

#[test]
fn a_line_has_its_fixed_keys_at_rest_and_in_a_hit() {
    let camera =
        json!({"trauma": 0.0, "offset": [0.0, 0.0], "rotation_deg": [0.0, 0.0, 0.0], "zoom": 1.0});
    assert_eq!(
        line(0.5, &Frame::default()),
        json!({"t": 0.5, "time_scale": 1.0, "camera": camera, "overlay": {"color": "#000000", "alpha": 0.0},
               "duck_db": {}, "targets": {}, "particles": 0, "commands": []})
    );
    let hit = r#"{"type": "hit_flash"}, {"type": "flash_overlay", "alpha": 0.1}, {"type": "audio_duck"},
        {"type": "particle_emit", "count": 6}, {"type": "play_sound", "cue": "hit_light"}"#;
    let hit = line(0.0, &played(hit, 1)[0]);
    assert_eq!(
        hit["targets"],
        json!({"7": {"flash": 1.0, "scale": [1.0, 1.0]}})
    );
    assert_eq!(hit["overlay"], json!({"color": "#ffffff", "alpha": 0.1}));
    assert_eq!(
        (&hit["duck_db"]["Music"], &hit["particles"]),
        (&json!(0.0), &json!(6))
    );
    let sound = &hit["commands"][0];
    assert!(sound["type"] == "play_sound" && sound["cue"] == "hit_light");
    assert!(sound["pitch"].is_f64() && sound["volume_db"].is_f64());
}

#[test]
fn an_event_comes_on_the_first_frame_at_or_after_its_time() {
    let events =
        r#"{"t": 0.51, "signal": "go"} {"t": 0, "signal": "go"} {"t": 0.1, "signal": "go"}"#;
    let recording = Recording::parse("events", events).unwrap();
    let (mut player, mut playback) = (
        player(r#"{"type": "emit", "name": "now"}"#),
        recording.play(60.0),
    );
    let all: Vec<_> = (0..40)
        .map(|_| playback.step(&mut player).clone())
        .collect();
    assert_eq!(when(&all, emits), [0, 6, 31]);
}

#[test]
fn every_level_is_the_same_at_the_instants_that_frame_rates_share() {
    let effects = r#"{"type": "camera_shake", "trauma": 0.9, "duration_s": 0.8}, {"type": "camera_shake", "delay_s": 0.61, "trauma": 1},
        {"type": "camera_kick", "delay_s": 0.07}, {"type": "squash", "repeat": 4}, {"type": "audio_duck", "duration_s": 1},
        {"type": "particle_emit", "preset": "smoke", "count": 30, "duration_s": 0.7}, {"type": "popup", "text": "x"},
        {"type": "play", "rule": "inner", "delay_s": 0.11, "repeat": 2}"#;
    let rules = Rules::parse(
        rule("go", "", effects) + &rule("inner", "", r#"{"type": "punch", "distance": 9}"#),
    )
    .unwrap();
    let sampled = |fps: u32| {
        let mut player = Player::new(rules.clone());
        player.fire(go(7));
        let mut levels = Vec::new();
        for at in 0..=fps {
            let frame = player.step(1.0 / f64::from(fps));
            if at % (fps / 6) == 0 {
                let look = frame
                    .look(7)
                    .map(|it| it.scale.into_iter().chain(it.offset));
                levels.extend(
                    frame
                        .view()
                        .offset
                        .into_iter()
                        .chain(look.into_iter().flatten()),
                );
                levels.extend(
                    frame.particles[0]
                        .particles
                        .iter()
                        .flat_map(|it| it.position),
                );
                levels.extend(
                    frame
                        .popups
                        .iter()
                        .map(|it| it.position[1])
                        .chain([frame.duck_db("Music")]),
                );
            }
        }
        levels
    };
    let usual = sampled(60);
    for other in [30, 144, 240].map(sampled) {
        assert_eq!(other.len(), usual.len());
        usual
            .iter()
            .zip(other)
            .for_each(|(usual, other)| near(*usual, other));
    }
}

#[test]
fn what_a_game_records_reads_back_the_same() {
    let body = |id| {
        Body::new(id)
            .placed(Space::ThreeD(0), [1.0, 2.5, id as f32])
            .reaching(1.5, 0.5)
    };
    let event = Event::new("a \"hit\"\n")
        .target(body(7))
        .in_group("enemies")
        .part("Gun", body(8))
        .stamped(98, 3);
    let event = event
        .with("source", body(9))
        .with("n", 0.1)
        .with("on", true)
        .with("name", "é");
    let actions = [
        Action::Fire(event.with("v", [1.0, 2.0]).with("c", Color::WHITE)),
        Action::Fire(Event::overlap("pool", Change::Exit).target(Body::new(1).at([3.0, 4.0]))),
        Action::Transition("level".into()),
        Action::Stop("a".into()),
        Action::Pause(true),
        Action::RollBack(98),
    ];
    let text: String = actions
        .iter()
        .map(|action| action.line(0.25) + "\n")
        .collect();
    let recording = Recording::parse("events", text).unwrap();
    assert_eq!(recording.actions(), actions.map(|action| (0.25, action)));
    assert_eq!(recording.camera().space, Space::ThreeD(0));
}

#[test]
fn a_bad_events_file_names_each_line() {
    let text = "{\"t\": 0, \"signl\": \"a\"}\n{\"t\": -1, \"signal\": \"a\"}\n{\"signal\": \"a\"}\n{\"t\": 1}";
    let error = Recording::parse("events.jsonl", text).unwrap_err();
    let mut lines: Vec<_> = error.diagnostics.iter().map(|it| it.place.line()).collect();
    lines.dedup();
    assert_eq!(lines, [1, 2, 3, 4]);
    assert!(error.to_string().contains("did you mean `signal`?"));
}
