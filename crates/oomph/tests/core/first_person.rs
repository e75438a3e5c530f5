//! The bob, the lean, the sway and the recoil, through a camera in 3D.

use oomph::{Body, Camera, Command, Event, Frame, Player, Space};

use crate::support::{at_rest, emits, player};

const WORLD: Space = Space::ThreeD(0);
const ALL: &str = r#"{"type": "camera_bob", "hold": true}, {"type": "camera_roll", "hold": true},
    {"type": "sway", "hold": true}, {"type": "camera_recoil"}, {"type": "camera_recoil", "aim": true}"#;

fn looking(effects: &str) -> Player {
    let mut player = player(effects);
    player.set_cameras([Camera::new(1, WORLD, [0.0; 3])]);
    player
}

fn shoot(player: &mut Player) {
    player.fire(Event::new("go").target(Body::new(7).placed(WORLD, [0.0; 3])));
}

/// Three seconds of a target that goes to the right at this speed.
fn strafe(player: &mut Player, speed: f32, fps: u16) -> Vec<Frame> {
    shoot(player);
    let step = |frame| {
        player.follow_targets(|_| Some([speed * f32::from(frame) / f32::from(fps), 0.0, 0.0]));
        player.step(1.0 / f64::from(fps)).clone()
    };
    (0..3 * fps).map(step).collect()
}

#[test]
fn a_step_comes_with_each_stride_as_the_view_is_lowest_at_any_frame_rate() {
    for (speed, fps, count) in [(5.5, 30, 8), (5.5, 144, 8), (2.75, 60, 4), (0.0, 60, 0)] {
        let frames = strafe(
            &mut looking(r#"{"type": "camera_bob", "hold": true}"#),
            speed,
            fps,
        );
        let steps: Vec<_> = frames
            .iter()
            .filter(|it| emits(it))
            .map(|it| it.views[0].shift[1])
            .collect();
        assert_eq!(steps.len(), count, "at {speed} m/s and {fps} fps");
        let lowest = -0.035 * speed / 5.5;
        assert!(
            steps
                .iter()
                .skip(1)
                .all(|it| (it / lowest - 1.0).abs() < 0.3),
            "{steps:?}"
        );
    }
}

#[test]
fn the_view_leans_the_way_of_a_strafe() {
    for (speed, roll) in [(5.5, -1.5), (-2.75, 0.75), (50.0, -1.5)] {
        let frames = strafe(
            &mut looking(r#"{"type": "camera_roll", "hold": true}"#),
            speed,
            60,
        );
        let found = frames[170].views[0].rotation_deg[2];
        assert!((found - roll).abs() < 0.01, "{found} at {speed}");
    }
}

#[test]
fn a_burst_climbs_by_its_pattern_and_starts_again_after_a_rest() {
    let mut player = looking(
        r#"{"type": "camera_recoil", "angle_deg": 2, "spread_deg": 0, "pattern": [[0, 1], [1, 0.5]]}"#,
    );
    let mut shot = |frames| {
        shoot(&mut player);
        (0..frames)
            .map(|_| player.step(1.0 / 60.0).views[0].rotation_deg)
            .fold([0.0; 3], |_, it| it)
    };
    let wanted = [
        [2.0, 0.0, 0.0],
        [3.0, -2.0, 0.0],
        [4.0, -4.0, 0.0],
        [0.0; 3],
        [2.0, 0.0, 0.0],
    ];
    assert_eq!([5, 5, 5, 60, 5].map(&mut shot), wanted);
}

#[test]
fn a_recoil_for_the_aim_moves_no_picture_and_leaves_what_it_does_not_recover() {
    for fps in [30, 144] {
        let frames = strafe(
            &mut looking(
                r#"{"type": "camera_recoil", "angle_deg": 4, "aim": true, "recovery": 0.75}"#,
            ),
            0.0,
            fps,
        );
        let turns = frames
            .iter()
            .flat_map(|it| &it.commands)
            .filter_map(|it| match it {
                Command::Recoil { turn_deg, .. } => Some(turn_deg[1]),
                _ => None,
            });
        assert!((turns.sum::<f32>() - 1.0).abs() < 1e-4);
        assert!(frames.iter().all(|it| it.views[0].is_still()));
    }
}

#[test]
fn reduced_motion_turns_all_of_it_off_but_the_steps() {
    let mut player = looking(ALL);
    assert!(!at_rest(&strafe(&mut player, 5.5, 60)[100]));
    let mut player = looking(ALL);
    player.comfort_mut().reduced_motion = true;
    let frames = strafe(&mut player, 5.5, 60);
    for frame in &frames {
        assert!(frame.views[0].is_still() && frame.looks.iter().all(|it| !it.is_deformed()));
        assert!(
            !frame
                .commands
                .iter()
                .any(|it| matches!(it, Command::Recoil { .. }))
        );
    }
    assert_eq!(frames.iter().filter(|it| emits(it)).count(), 8);
}

#[test]
fn the_fps_profile_dips_deeper_for_a_harder_landing() {
    let depths = [2, 8, 20].map(|speed| {
        let mut player = Player::new(oomph::Rules::load("fps").unwrap());
        player.set_cameras([Camera::new(1, WORLD, [0.0; 3])]);
        player.fire(Event::new("land").with("speed", speed));
        let dips = (0..40).map(|_| -player.step(1.0 / 60.0).views[0].shift[1]);
        (dips.fold(0.0, f32::max) * 100.0).round()
    });
    assert_eq!(depths, [5.0, 12.0, 21.0], "in centimetres");
}
