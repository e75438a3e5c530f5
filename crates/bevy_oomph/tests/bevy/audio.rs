//! The samples that an audio device would take.

use std::time::Duration;

use bevy::prelude::*;
use bevy_oomph::prelude::*;
use bevy_oomph::{BusPlayer, OomphAudio};

use crate::game::{Game, ROOT};

const RULES: &str = r#"{
    "sounds": {"file": {"body": "tone.ogg"}, "placed": {"body": "tone.ogg", "positional": true}},
    "rules": [
        {"id": "a", "trigger": "hit", "effect": {"type": "play_sound", "cue": "hit_light"}},
        {"id": "b", "trigger": "file", "effect": {"type": "play_sound", "cue": "file"}},
        {"id": "c", "trigger": "placed", "effect": {"type": "play_sound", "cue": "placed"}},
        {"id": "d", "trigger": "duck", "effect": {"type": "audio_duck", "amount": 0.5, "hold": true}}
    ]
}"#;

fn game() -> Game {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("juice.jsonc"), RULES).unwrap();
    std::fs::copy(
        format!("{ROOT}/godot/tests/sound/files/tone.ogg"),
        folder.path().join("tone.ogg"),
    )
    .unwrap();
    let mut game = crate::assets::game_in(folder.path(), false);

    game.wait_until_ready();
    game
}

pub fn peak(samples: impl Iterator<Item = f32>) -> f32 {
    samples.fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn next_second(game: &Game) -> Vec<f32> {
    game.world()
        .resource::<OomphAudio>()
        .samples()
        .take(96_000)
        .collect()
}

#[test]
fn recipes_and_files_play_at_their_buss_volume() {
    let mut game = game();
    assert_eq!(peak(next_second(&game).into_iter()), 0.0);
    for signal in ["hit", "file"] {
        for (volume, heard) in [(1.0, true), (0.0, false)] {
            game.world_mut()
                .resource_mut::<OomphAudio>()
                .set_bus_volume("SFX", volume);
            next_second(&game);
            game.fire(signal);
            game.frames(60);
            assert_eq!(
                peak(next_second(&game).into_iter()) > 0.02,
                heard,
                "{signal} at {volume}"
            );
        }
    }
}

#[test]
fn a_cue_on_the_cameras_left_is_louder_on_the_left() {
    let mut game = game();
    game.spawn((OomphCamera, Transform::from_xyz(500.0, 0.0, 0.0)));
    let target = game.spawn(Transform::from_xyz(200.0, 0.0, 0.0));
    game.hit("placed", target);
    let samples = next_second(&game);
    let [left, right] = [0, 1].map(|side| peak(samples.iter().skip(side).step_by(2).copied()));
    assert!(left > 1.3 * right && right > 0.0, "{left} and {right}");
}

#[test]
fn the_games_own_looping_music_is_ducked_on_top_of_the_players_volume() {
    let mut game = game();
    let tone = game.add(Pitch::new(440.0, Duration::from_millis(50)));
    let music = game.spawn((BusPlayer::new("Music", tone), PlaybackSettings::LOOP));
    game.update();
    let mut samples = BusPlayer::samples(game.world(), music).unwrap();
    let mut level_db = || 20.0 * peak(samples.by_ref().skip(9_600).take(4_800)).log10();
    assert!(level_db().abs() < 0.1);

    let duck = game.fire("duck");
    game.frames(30);
    assert!((level_db() + 24.0 * 0.5 * 0.9).abs() < 0.1);
    game.world_mut()
        .resource_mut::<OomphAudio>()
        .set_bus_volume("Music", 0.5);
    game.update();
    assert!((level_db() + 24.0 * 0.5 * 0.9 + 6.02).abs() < 0.1);
    game.run(|commands| commands.stop_playing(duck));
    game.frames(60);
    assert!((level_db() + 6.02).abs() < 0.1);
    assert_eq!(
        game.world().resource::<OomphAudio>().bus_volume("Music"),
        0.5
    );
    assert_eq!(game.get::<PlaybackSettings>(music).volume, default());
}
