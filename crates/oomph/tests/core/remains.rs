//! Shards, corpses, dissolves and outlines, and the level that debris bounces in.

use oomph::frame::Piece;
use oomph::{Body, Event, Frame, Id, Player, Point, Slider, Space, Surroundings};

use crate::support::*;

/// Planes, each a point and a normal.
#[derive(Default)]
struct Room {
    planes: Vec<[Point; 2]>,
    is_top_down: bool,
    leaving: Vec<Id>,
    rays: usize,
}

fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Surroundings for Room {
    fn cast(&mut self, _: Space, from: Point, to: Point) -> Option<[Point; 2]> {
        self.rays += 1;
        let met = self.planes.iter().filter_map(|[point, normal]| {
            let [near, far] = [from, to].map(|it| dot(it, *normal) - dot(*point, *normal));
            (near >= 0.0 && far < 0.0).then_some((near / (near - far), *normal))
        });
        let (share, normal) = met.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some([
            [0, 1, 2].map(|at| from[at] + (to[at] - from[at]) * share),
            normal,
        ])
    }

    fn is_top_down(&mut self, _: Option<Id>) -> bool {
        self.is_top_down
    }

    fn is_leaving(&mut self, target: Id) -> bool {
        self.leaving.contains(&target)
    }
}

/// A floor 100 below the origin, and a wall 60 to its right.
fn room() -> Room {
    Room {
        planes: vec![
            [[0.0, 100.0, 0.0], [0.0, -1.0, 0.0]],
            [[60.0, 0.0, 0.0], [-1.0, 0.0, 0.0]],
        ],
        ..Room::default()
    }
}

fn kill(target: Id) -> Event {
    Event::new("go")
        .target(Body::new(target).reaching(16.0, 16.0).spanning(16.0, 16.0))
        .with("direction", [1.0, 0.0])
}

fn after(player: &mut Player, room: &mut Room, seconds: f64, fps: f64) -> Frame {
    player.step_in(0.0, room);
    for _ in 0..(seconds * fps).round() as usize {
        player.step_in(1.0 / fps, room);
    }
    player.frame().clone()
}

fn kept(piece: &Piece) -> Vec<[f32; 4]> {
    piece
        .clip(
            &[[-16.0, -16.0], [16.0, -16.0], [16.0, 16.0], [-16.0, 16.0]]
                .map(|[x, y]| [x, y, 0.0, 0.0]),
        )
        .to_vec()
}

/// Where the middle of each piece's corners is drawn.
fn middles(frame: &Frame) -> Vec<[f32; 2]> {
    let middle = |piece: &Piece| {
        let corners = kept(piece);
        let [x, y] = [0, 1]
            .map(|axis| corners.iter().map(|it| it[axis]).sum::<f32>() / corners.len() as f32);
        [0, 1].map(|axis| piece.position[axis] + piece.axes[0][axis] * x + piece.axes[1][axis] * y)
    };
    frame.pieces.iter().map(middle).collect()
}

#[test]
fn shards_are_the_whole_picture_with_no_gap_and_no_overlap() {
    for count in 2..=32 {
        let mut player = player(&format!(r#"{{"type": "shatter", "count": {count}}}"#));
        player.fire(kill(1));
        let pieces = &player.step(0.0).pieces;
        let area = |piece| {
            let corners = kept(piece);
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            sides.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f32>() / 2.0
        };
        assert_eq!(pieces.len(), count);
        assert!((pieces.iter().map(area).sum::<f32>() - 1024.0).abs() < 0.1);
        assert!(
            pieces
                .iter()
                .all(|it| area(it) > 1.0 && length([it.position[0], it.position[1]]) < 1e-3)
        );
    }
}

#[test]
fn shards_bounce_off_the_wall_and_rest_on_the_floor_the_same_at_any_frame_rate() {
    let rested = [30.0, 60.0, 144.0, 0.25].map(|fps| {
        let (mut player, mut room) = (player(r#"{"type": "shatter", "speed": 300}"#), room());
        player.fire(kill(1));
        let rested = middles(&after(&mut player, &mut room, 4.0, fps));
        assert!(room.rays < 9 * 20, "{} rays", room.rays);
        room.rays = 0;
        assert_eq!(
            middles(&after(&mut player, &mut room, 60.0, 1.0)),
            rested,
            "they stay"
        );
        assert_eq!(room.rays, 0);
        rested
    });
    assert!(
        rested[0]
            .iter()
            .all(|[x, y]| *x < 64.0 && (88.0..104.0).contains(y)),
        "{:?}",
        rested[0]
    );
    assert!(rested.iter().all(|it| *it == rested[0]));
}

#[test]
fn the_shards_of_a_crate_neither_sink_into_the_floor_nor_hover() {
    let mut player = player(r#"{"type": "shatter", "speed": 300}"#);
    let (mut highest, mut deepest) = (f32::MAX, 0.0_f32);
    for _ in 0..300 {
        player.fire(kill(1));
        for piece in &after(&mut player, &mut room(), 4.0, 1.0).pieces {
            let y = |[x, y, ..]: [f32; 4]| {
                piece.position[1] + piece.axes[0][1] * x + piece.axes[1][1] * y
            };
            let bottom = kept(piece).into_iter().map(y).fold(0.0, f32::max);
            (highest, deepest) = (highest.min(bottom), deepest.max(bottom));
        }
        player.stop_all();
    }
    assert!(highest > 97.0 && deepest < 105.0, "{highest} to {deepest}");
}

#[test]
fn seen_from_above_or_with_no_floor_they_land_around_the_feet_and_along_the_hit() {
    for mut room in [
        Room {
            is_top_down: true,
            ..room()
        },
        Room::default(),
    ] {
        let mut player = player(r#"{"type": "shatter"}"#);
        player.fire(kill(1));
        let rested = middles(&after(&mut player, &mut room, 3.0, 60.0));
        assert!(
            rested.iter().all(|[_, y]| (y - 16.0).abs() < 45.0),
            "{rested:?}"
        );
        assert!(
            rested.iter().map(|it| it[0]).sum::<f32>() > 9.0 * 20.0,
            "{rested:?}"
        );
        assert!(
            room.planes.is_empty() || rested.iter().all(|[x, _]| *x < 64.0),
            "{rested:?}"
        );
    }
}

#[test]
fn a_shell_bounces_before_it_lies_on_the_real_floor() {
    let (mut player, mut room) = (
        player(r#"{"type": "particle_emit", "preset": "shell"}"#),
        room(),
    );
    player.fire(kill(1));
    let heights = Vec::from_iter(
        (0..180).map(|_| player.step_in(FRAME, &mut room).particles[0].particles[0].position[1]),
    );
    let landed = heights.iter().position(|y| *y > 96.0).unwrap();
    assert!(
        heights[landed..].iter().any(|y| *y < 90.0),
        "it never came up again"
    );
    near(heights[179], 98.5);
}

#[test]
fn a_corpse_falls_over_along_the_hit_and_is_dimmed() {
    let (mut player, mut room) = (player(r#"{"type": "corpse"}"#), Room::default());
    player.fire(kill(1));
    let frame = after(&mut player, &mut room, 3.0, 60.0);
    let Piece { axes, position, .. } = frame.pieces[0];
    near(axes[0][1], 1.0);
    assert!(
        position[0] > 30.0 && position[1].abs() < 3.0 && frame.replicas[0].flash.a > 0.4,
        "{position:?}"
    );
}

#[test]
fn shards_keep_their_colour_in_flight_and_are_dimmed_later() {
    let (mut player, mut room) = (player(r#"{"type": "shatter"}"#), Room::default());
    player.fire(kill(1));
    let dimmed = [0.9, 1.5].map(|seconds| {
        after(&mut player, &mut room, seconds, 60.0).replicas[0]
            .flash
            .a
    });
    assert!(dimmed[0] == 0.0 && dimmed[1] > 0.4, "{dimmed:?}");
}

#[test]
fn a_flash_and_a_squash_show_on_the_copy_of_a_target_that_is_gone() {
    for kind in ["shatter", "corpse", "dissolve"] {
        let mut player = player(&format!(
            r#"{{"type": "hit_flash"}}, {{"type": "squash", "width": 1.5}}, {{"type": "{kind}"}}"#
        ));
        player.fire(kill(1));
        for _ in 0..2 {
            player.remove_target(1);
            let frame = player.step(FRAME);
            let [x, y, _] = frame.pieces[0].axes[0];
            assert!(
                frame.is_replaced(1) && frame.replicas[0].flash.a > 0.9 && length([x, y]) > 1.1,
                "{kind}"
            );
        }
    }
}

#[test]
fn a_target_stays_whole_until_its_delayed_shatter_starts() {
    let mut player = player(r#"{"type": "shatter", "delay_s": 0.05}"#);
    player.fire(kill(1));
    let counts = [0; 5].map(|_| {
        player.follow_targets(|_| None);
        player.remove_target(1);
        player.step(FRAME).pieces.len()
    });
    assert_eq!(counts, [1, 1, 1, 9, 9]);
}

#[test]
fn a_target_is_hidden_only_while_the_game_has_not_taken_it_away() {
    let (mut player, mut room) = (player(r#"{"type": "shatter"}"#), room());
    player.fire(kill(1));
    let mut is_hidden = |leaving: &[Id]| {
        room.leaving = leaving.into();
        player
            .step_in(FRAME, &mut room)
            .look(1)
            .is_some_and(|it| it.hidden)
    };
    // It goes back to its pool, and is used again at once.
    assert_eq!(
        [is_hidden(&[]), is_hidden(&[1]), is_hidden(&[])],
        [true, false, false]
    );
}

#[test]
fn the_profiles_leave_an_enemy_that_plays_its_own_death_alone() {
    for (leaving, pieces) in [(vec![], 0), (vec![1], 9)] {
        let mut player = Player::new(oomph::Rules::load("shooter").unwrap());
        player.fire(Event::new("enemy_killed").target(1));
        let frame = player.step_in(
            0.0,
            &mut Room {
                leaving,
                ..Room::default()
            },
        );
        assert_eq!(
            (frame.pieces.len(), frame.look(1).unwrap().hidden),
            (pieces, false)
        );
    }
}

#[test]
fn the_oldest_give_way_and_a_rollback_or_a_scene_change_clears_them() {
    let mut player = limited(&rule("go", "", r#"{"type": "shatter"}"#), |it| {
        it.shards = 20
    });
    for target in 1..=3 {
        player.fire(kill(target).stamped(target, 0));
        player.step(FRAME);
    }
    let targets = |player: &mut Player| {
        Vec::from_iter(player.step(FRAME).replicas.iter().map(|it| it.target))
    };
    assert_eq!(targets(&mut player), [2, 3]);
    player.roll_back(3);
    assert_eq!(
        (targets(&mut player), player.frame().pieces.len()),
        (vec![2], 9)
    );
    player.leave_scene();
    player.comfort_mut().set(Slider::Particles, 0.0);
    player.fire(kill(4));
    assert_eq!(targets(&mut player), [0; 0]);
}

#[test]
fn a_dissolve_eats_the_picture_steadily_and_backwards_brings_it_in() {
    for reverse in [false, true] {
        let mut player = player(&format!(
            r#"{{"type": "dissolve", "reverse": {reverse}, "duration_s": 0.5}}"#
        ));
        player.fire(kill(1));
        let left = |frame: &Frame| {
            assert!(frame.look(1).unwrap().hidden && frame.replicas[0].is_live == reverse);
            let points = (0..1024).map(|at| [(at % 32) as f32 - 15.5, (at / 32) as f32 - 15.5]);
            points
                .filter_map(|it| frame.replicas[0].dissolve.unwrap().glow(it))
                .count()
        };
        let mut left = Vec::from_iter(frames(&mut player, 30).iter().map(left));
        if !reverse {
            left.reverse();
        }
        assert!(
            left.is_sorted() && left[0] < 20 && left[29] == 1024 && (350..800).contains(&left[15]),
            "{left:?}"
        );
        assert!(at_rest(&frames(&mut player, 2)[1]));
    }
}

#[test]
fn a_decal_lies_on_the_slope_under_its_target() {
    let normal = [-0.6, 0.8, 0.0];
    let (mut player, mut room) = (
        player(r#"{"type": "decal"}"#),
        Room {
            planes: vec![[[0.0, -1.0, 0.0], normal]],
            ..Room::default()
        },
    );
    player.fire(Event::new("go").target(Body::new(1).placed(Space::ThreeD(0), [0.0; 3])));
    let decal = &player.step_in(0.0, &mut room).decals[0];
    near(decal.position[1], -1.0);
    near(dot(decal.normal, normal), 1.0);
}
