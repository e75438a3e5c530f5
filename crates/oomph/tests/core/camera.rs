//! Shake, kick, zoom and lerp.

use oomph::{Body, Camera, Capacities, Event, Player, Rules, Space};

use crate::support::*;

const SHAKE: &str = r#"{"type": "camera_shake", "trauma": 0.8, "duration_s": 0.5}"#;

#[test]
fn a_timed_shake_falls_in_a_straight_line_and_magnitude_is_trauma_squared() {
    let all = played(
        r#"{"type": "camera_shake", "magnitude": 0.25, "frames": 20}"#,
        21,
    );
    for (at, frame) in all.iter().enumerate() {
        let (view, trauma) = (frame.view(), 0.5 * (1.0 - at as f32 / 20.0));
        near(view.trauma, trauma);
        assert!(length(view.offset) <= 20.0 * trauma * trauma + 1e-4);
        let [pitch, yaw, roll] = view.rotation_deg;
        near(pitch, view.offset[1] / 20.0 * 2.5);
        near(yaw, view.offset[0] / 20.0 * 1.25);
        assert_eq!(roll, 0.0);
    }
    assert!(at_rest(&all[20]));
}

#[test]
fn the_pool_adds_up_to_one_and_drains_at_three_a_second() {
    let mut player = player(r#"{"type": "camera_shake", "trauma": 0.4}"#);
    for trauma in [0.4, 0.75, 1.0] {
        player.fire("go");
        near(player.step(FRAME).view().trauma, trauma);
    }
    near(player.step(0.2).view().trauma, 0.4);
    assert!(at_rest(player.step(0.14)));
}

#[test]
fn a_rule_adds_nothing_to_the_pool_under_a_higher_priority() {
    let pooled = r#"{"type": "camera_shake", "trauma": 0.9}"#;
    let mut player =
        playing(&(rule("a", r#""class": "player_hit","#, SHAKE) + &rule("b", "", pooled)));
    player.fire("a");
    player.step(0.0);
    player.fire("b");
    near(player.step(0.25).view().trauma, 0.4);
    player.step(0.25);
    player.fire("b");
    near(player.step(0.0).view().trauma, 0.9);
}

#[test]
fn a_twelve_pixel_shake_reaches_six_for_any_seed() {
    let shake = r#"{"type": "camera_shake", "magnitude": 0.6, "duration_s": 0.2}"#;
    let rules = Rules::parse(rule("go", "", shake)).unwrap();
    for seed in 0..500 {
        let mut player = Player::with(rules.clone(), seed, Capacities::default());
        player.fire("go");
        let sizes = (0..12).flat_map(|_| player.step(FRAME).view().offset);
        let most = sizes.map(f32::abs).fold(0.0, f32::max);
        assert!((6.0..=12.0).contains(&most), "{most} px with seed {seed}");
    }
}

#[test]
fn a_weak_shake_leaves_a_strong_one_alone() {
    let offsets = |weak: Option<&str>| {
        let mut player = pair(SHAKE, weak.unwrap_or_default());
        player.fire("a");
        frames(&mut player, 5);
        player.fire("b");
        (0..30)
            .map(|_| player.step(FRAME).view().offset)
            .collect::<Vec<_>>()
    };
    for weak in [r#""duration_s": 0.1"#, r#""delay_s": 0"#] {
        let weak = format!(r#"{{"type": "camera_shake", "trauma": 0.2, {weak}}}"#);
        assert_eq!(offsets(Some(&weak)), offsets(None));
    }
}

#[test]
fn shake_is_still_smooth_after_a_hundred_hours() {
    let mut player = player(r#"{"type": "camera_shake", "trauma": 1, "hold": true}"#);
    player.fire("go");
    for _ in 0..=100 {
        player.step(3600.0);
    }
    let path: Vec<_> = (0..2000)
        .map(|_| player.step(0.0005).view().offset)
        .collect();
    let moves = path
        .windows(2)
        .map(|it| length([it[1][0] - it[0][0], it[1][1] - it[0][1]]));
    // 40 px across in a 24th of a second, at most half as fast again in the middle.
    assert!(
        moves
            .clone()
            .all(|px| px > 0.0 && px <= 40.0 * 24.0 * 1.5 * 0.0005)
    );
    assert!(moves.sum::<f32>() > 24.0 * 20.0);
}

#[test]
fn each_camera_shakes_by_its_own_distance_even_one_made_late() {
    let mut player = playing(&rule("go", r#""range": [100, 500],"#, SHAKE));
    player.step(1.0);
    let at = |id, x| Camera::new(id, Space::TwoD(0), [x, 10.0, 0.0]);
    let elsewhere = Camera::new(4, Space::TwoD(1), [40.0, 10.0, 0.0]);
    player.set_cameras([at(1, 0.0), at(2, 340.0), at(3, 900.0), elsewhere]);
    player.fire(go(7));
    let views = &player.step(FRAME).views;
    near(length(views[1].offset), length(views[0].offset) / 2.0);
    assert!(!views[0].is_still() && views[2].is_still() && views[3].is_still());
}

#[test]
fn the_pool_follows_its_camera_through_a_reorder_and_a_cut() {
    let pooled = r#"{"type": "camera_shake", "trauma": 0.9}"#;
    let mut player = playing(&rule("go", r#""range": [100, 200],"#, pooled));
    let at = |id, x| Camera::new(id, Space::TwoD(0), [x, 0.0, 0.0]);
    player.set_cameras([at(1, 0.0), at(2, 900.0)]);
    player.fire(go(7));
    player.step(0.0);
    for cameras in [[at(2, 900.0), at(1, 0.0)], [at(2, 900.0), at(5, 0.0)]] {
        player.set_cameras(cameras);
        let views = &player.step(0.0).views;
        assert_eq!([views[0].trauma, views[1].trauma], [0.0, 0.9]);
    }
    player.stop_all();
    player.fire(go(7));
    assert_eq!(player.step(0.0).views[1].trauma, 0.9);
}

#[test]
fn shake_in_a_corner_is_visible_whether_or_not_it_stays_inside() {
    for (setting, overshoots) in [("overshoot", true), ("stay_inside", false)] {
        let settings = format!(r#"{{"settings": {{"shake_at_limits": "{setting}"}}}}"#);
        let mut player = playing(&(settings + &rule("go", "", SHAKE)));
        let mut camera = Camera::default();
        camera.room = [0.0, 0.0, 500.0, 500.0];
        player.set_cameras([camera]);
        player.fire("go");
        let offsets: Vec<_> = (0..30)
            .flat_map(|_| player.step(FRAME).view().offset)
            .collect();
        assert_eq!(offsets.iter().any(|px| *px < 0.0), overshoots);
        assert!(offsets.iter().any(|px| px.abs() > 6.0));
    }
}

#[test]
fn scale_multiplies_a_shake_and_whole_pixels_round_it() {
    let offset = |settings: &str| {
        let mut player =
            playing(&(format!(r#"{{"settings": {{{settings}}}}}"#) + &rule("go", "", SHAKE)));
        player.fire("go");
        player.step(0.0).view().offset
    };
    near(offset(r#""scale": 3"#)[0], 3.0 * offset("")[0]);
    assert_eq!(
        offset(r#""whole_pixels": true"#),
        offset("").map(f32::round)
    );
}

#[test]
fn a_kick_goes_from_the_source_to_the_target_and_swings_back() {
    let mut player = player(r#"{"type": "camera_kick", "distance": 10}"#);
    player.fire(go(7).with("source", Body::new(1).at([10.0, -30.0])));
    let all = frames(&mut player, 16);
    near(all[0].view().offset[0], 6.0);
    near(all[0].view().offset[1], 8.0);
    assert!(all[8].view().offset[0] < 0.0 && at_rest(&all[15]));

    player.set_cameras([Camera::new(0, Space::ThreeD(0), [0.0; 3])]);
    player.fire(Event::new("go").with("direction", [0.0, 0.0, 2.0]));
    near(player.step(0.0).view().shift[2], 10.0 / 24.0);
}

#[test]
fn the_strongest_zoom_shows_and_a_held_one_eases_out_when_stopped() {
    let mut player = pair(
        r#"{"type": "camera_zoom", "zoom": 1.5, "in_s": 0}, {"type": "camera_zoom", "zoom": 1.2, "in_s": 0}"#,
        r#"{"type": "camera_zoom", "zoom": 4, "out_s": 0.2, "hold": true}"#,
    );
    player.fire("a");
    let held = player.fire("b");
    near(player.step(0.0).view().zoom, 1.5);
    let view = *player.step(9.0).view();
    assert_eq!((view.zoom, view.held_zoom), (1.0, 4.0));
    player.stop(held);
    assert_eq!(player.step(0.0).view().held_zoom, 4.0);
    near(player.step(0.1).view().held_zoom, 2.0);
    assert!(at_rest(player.step(0.1)));
}

#[test]
fn a_lerp_follows_its_target_within_the_limits_and_comes_back() {
    let mut player = player(r#"{"type": "camera_lerp"}"#);
    player.fire(go(7));
    assert_eq!(player.step(0.0).view().pan, [0.0; 3]);
    assert_eq!(player.step(0.5).view().pan, [40.0, 10.0, 0.0]);
    player.follow_targets(|_| Some([100.0, 50.0, 0.0]));
    let mut camera = Camera::default();
    camera.room[3] = 20.0;
    player.set_cameras([camera]);
    assert_eq!(player.step(0.1).view().pan, [100.0, 20.0, 0.0]);
    assert!(at_rest(player.step(0.9)));
}

#[test]
fn a_lerp_and_a_range_reach_into_an_inset() {
    let (layer, world) = (oomph::Space::TwoD(5), oomph::Space::TwoD(0));
    let lerp = r#"{"type": "camera_lerp", "in_s": 0}"#;
    for (range, pan) in [(900, [180.0, 20.0, 0.0]), (150, [0.0; 3])] {
        let mut player = playing(&rule("go", &format!(r#""range": [100, {range}],"#), lerp));
        player.set_insets([oomph::Inset::new(
            layer,
            world,
            [[2.0, 0.0], [0.0, 2.0], [100.0, 0.0]],
        )]);
        player.fire(
            oomph::Event::new("go").target(oomph::Body::new(1).placed(layer, [40.0, 10.0, 0.0])),
        );
        assert_eq!(player.step(FRAME).view().pan, pan);
    }
}
