//! Ribbons, slashes and flipbooks.

use oomph::{Frame, Id, Point, Surroundings};

use crate::support::*;

fn corners(frame: &Frame) -> impl Iterator<Item = Point> {
    frame.triangles.iter().flat_map(|it| it.corners)
}

#[test]
fn a_ribbon_is_as_long_as_its_life_at_any_frame_rate_and_does_not_span_a_jump() {
    for fps in [30.0, 60.0, 480.0] {
        let mut player = player(r#"{"type": "ribbon", "life_s": 0.2, "hold": true}"#);
        player.fire(go(1));
        for frame in 0..=fps as u32 {
            player.follow_targets(|_| Some([500.0 * frame as f32 / fps, 0.0, 0.0]));
            player.step(1.0 / fps);
        }
        let tail = corners(player.frame())
            .map(|it| it[0])
            .fold(f32::MAX, f32::min);
        assert!(
            (390.0..402.0).contains(&tail) && corners(player.frame()).all(|it| it[1].abs() < 5.3),
            "{fps}: {tail}"
        );
        player.follow_targets(|_| Some([5000.0, 0.0, 0.0]));
        assert!(player.step(1.0 / fps).triangles.is_empty());
    }
}

#[test]
fn a_blade_that_only_turns_sweeps_a_round_band() {
    struct Sword(f32);
    impl Surroundings for Sword {
        fn ends(&mut self, _: Id) -> Option<[Point; 2]> {
            Some([
                [0.0; 3],
                [40.0 * libm::cosf(self.0), 40.0 * libm::sinf(self.0), 0.0],
            ])
        }
    }
    let mut player = player(r#"{"type": "ribbon", "shape": "blade"}"#);
    player.fire(go(1));
    for frame in 0..5 {
        player.step_in(FRAME, &mut Sword(0.5 * frame as f32));
    }
    let reach = Vec::from_iter(corners(player.frame()).map(|[x, y, _]| length([x, y])));
    assert!(
        reach.len() > 100 && reach.iter().all(|it| (11.5..42.0).contains(it)),
        "{reach:?}"
    );
}

#[test]
fn a_slash_shows_at_once_and_swings_down_on_either_side() {
    for side in [1.0, -1.0] {
        let mut player = player(r#"{"type": "slash"}"#);
        player.fire(
            oomph::Event::new("go")
                .target(1)
                .with("direction", [side, 0.0]),
        );
        let frames = frames(&mut player, 14);
        let height =
            |frame| corners(frame).map(|it| it[1]).sum::<f32>() / corners(frame).count() as f32;
        assert!(height(&frames[0]) < -5.0 && height(&frames[10]) > 5.0);
        assert!(
            frames.iter().flat_map(corners).all(|it| it[0] * side > 0.0)
                && frames[13].triangles.is_empty()
        );
    }
}

#[test]
fn a_flipbook_shows_each_frame_once_and_loops_if_it_is_held() {
    let shown = |keys: &str| {
        let frames = played(
            &format!(
                r#"{{"type": "flipbook", "texture": "a.png", "columns": 2, "rows": 2, "count": 3, "fps": 30{keys}}}"#
            ),
            8,
        );
        assert_eq!(frames[0].particles[0].scale([64.0, 48.0]), [32.0, 24.0]);
        Vec::from_iter(frames.iter().filter_map(|it| {
            it.particles[0]
                .shown_frames
                .first()
                .map(|[column, row]| column + 2 * row)
        }))
    };
    assert_eq!(shown(""), [0, 0, 1, 1, 2, 2]);
    assert_eq!(shown(r#", "hold": true"#), [0, 0, 1, 1, 2, 2, 0, 0]);
    assert_eq!(shown(r#", "frames": 3"#), [0, 1, 2]);
}
