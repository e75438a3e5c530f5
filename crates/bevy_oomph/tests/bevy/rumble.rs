//! What a gamepad is asked to do.

use std::time::Duration;

use bevy::input::gamepad::GamepadRumbleRequest;
use bevy::prelude::*;

use crate::game::{FRAME, Game, rules};

/// A game with two pads, whose second keeps its requests as `bevy_gilrs` does.
struct Rig {
    game: Game,
    pad: Entity,
    running: Vec<(Duration, Vec2)>,
}

impl Rig {
    fn new(frame: Duration) -> Self {
        let mut game = Game::new(rules(&[
            (
                "hum",
                r#"{"type": "rumble", "pad": 1, "low": 0.4, "high": 0.1, "duration_s": 0.3}"#,
            ),
            (
                "thud",
                r#"{"type": "rumble", "pad": 1, "low": 0.8, "high": 0.2, "duration_s": 0.1}"#,
            ),
        ]));
        game.set_frame_time(frame);
        let [_, pad] = [(); 2].map(|()| game.spawn(Gamepad::default()));
        let running = Vec::new();
        Self { game, pad, running }
    }

    /// Runs a frame, and gives the strong motor and the weak one.
    fn step(&mut self) -> Vec2 {
        self.game.update();
        let world = self.game.world_mut();
        let now = world.resource::<Time<Real>>().elapsed();
        self.running.retain(|(until, _)| *until >= now);
        for request in world
            .resource_mut::<Messages<GamepadRumbleRequest>>()
            .drain()
        {
            let GamepadRumbleRequest::Add {
                duration,
                intensity,
                gamepad,
            } = request
            else {
                panic!("a `Stop` ends the game's own rumbles too");
            };
            assert_eq!(gamepad, self.pad);
            assert!(duration.as_millis() > 0, "gilrs would divide by zero");
            let motors = Vec2::new(intensity.strong_motor, intensity.weak_motor);
            self.running.push((now + duration, motors));
        }
        self.running.iter().map(|(_, motors)| *motors).sum()
    }
}

#[test]
fn a_rumble_dies_away_with_no_gap_no_doubling_and_no_stop() {
    for frame in [FRAME / 20, FRAME, Duration::from_millis(25), FRAME * 4] {
        let mut rig = Rig::new(frame);
        rig.game.fire("hum");
        let frames = |ms| Duration::from_millis(ms).div_duration_f64(frame) as usize;
        let felt = Vec::from_iter((0..frames(500)).map(|_| rig.step()));
        assert_eq!(felt[0], Vec2::new(0.4, 0.1), "low is the strong motor");
        assert!(felt.is_sorted_by(|a, b| a.cmpge(*b).all()), "{felt:?}");
        assert!(felt[frames(280)].x > 0.0, "{felt:?}");
        assert_eq!(felt[frames(420)], Vec2::ZERO);
    }
}

#[test]
fn a_stronger_rumble_is_felt_at_once_and_does_not_add_up() {
    let mut rig = Rig::new(FRAME);
    rig.game.fire("hum");
    rig.step();
    rig.game.fire("thud");
    assert!(rig.step().abs_diff_eq(Vec2::new(0.8, 0.2), 1e-6));
    rig.game.oomph().stop_all();
    let felt = [(); 3].map(|()| rig.step());
    assert_eq!(felt[2], Vec2::ZERO);
}
