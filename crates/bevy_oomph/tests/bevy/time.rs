//! Hit-pause and slow motion, beside the game's own use of time.

use bevy::prelude::*;
use bevy_oomph::prelude::*;

use crate::game::{Game, rules};

fn game() -> Game {
    Game::new(rules(&[
        ("pause", r#"{"type": "hit_pause", "duration_s": 0.1}"#),
        ("four", r#"{"type": "hit_pause", "frames": 4}"#),
        (
            "slow",
            r#"{"type": "time_scale", "scale": 0.5, "hold": true}"#,
        ),
        (
            "own",
            r#"{"type": "hit_pause", "frames": 3, "scope": "targets"}"#,
        ),
    ]))
}

fn speeds(game: &mut Game, frames: usize) -> Vec<f64> {
    let mut next = |_| {
        game.update();
        game.speed()
    };
    (0..frames).map(&mut next).collect()
}

#[test]
fn a_pause_of_four_frames_freezes_exactly_four() {
    let mut game = game();
    game.fire("four");
    assert_eq!(speeds(&mut game, 7), [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn two_pauses_overlap_and_give_the_games_own_speed_back() {
    let mut game = game();
    game.time().set_relative_speed(0.5);
    game.fire("pause");
    assert_eq!(speeds(&mut game, 3), [0.5, 0.0, 0.0]);
    game.fire("pause");
    assert_eq!(
        speeds(&mut game, 8),
        [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5]
    );
}

#[test]
fn the_game_reads_and_writes_only_its_own_speed() {
    let mut game = game();
    game.add_systems(Update, |time: Res<Time<Virtual>>| {
        assert!([1.0, 3.0].contains(&time.relative_speed()))
    });
    let slow = game.fire("slow");
    game.frames(30);
    assert_eq!(game.speed(), 0.5);
    game.time().set_relative_speed(3.0);
    assert_eq!(speeds(&mut game, 2), [1.5, 1.5]);
    game.run(|commands| commands.stop_playing(slow));
    game.frames(60);
    assert_eq!((game.speed(), game.time().relative_speed()), (3.0, 3.0));
}

#[test]
fn pausing_the_game_keeps_the_rest_of_a_hit_pause() {
    let mut game = game();
    game.fire("pause");
    game.frames(3);
    game.time().pause();
    game.frames(30);
    game.time().unpause();
    assert_eq!(speeds(&mut game, 5), [0.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn leaving_a_scene_ends_slow_motion_at_once() {
    let mut game = game();
    game.fire("slow");
    game.frames(30);
    game.oomph().leave_scene();
    assert_eq!(speeds(&mut game, 1), [1.0]);
}

#[test]
fn a_targets_own_pause_stops_it_its_children_and_the_source() {
    let mut game = game();
    let [target, source, other] = [(); 3].map(|()| game.spawn(OwnTimeScale::default()));
    let child = game.spawn((OwnTimeScale::default(), ChildOf(target)));
    game.fire(Fire::new("own").target(target).with("source", source));
    for frozen in [0.0, 0.0, 0.0, 1.0] {
        game.update();
        let scales = [target, child, source, other].map(|it| game.get::<OwnTimeScale>(it).get());
        assert_eq!((scales, game.speed()), ([frozen, frozen, frozen, 1.0], 1.0));
    }
}
