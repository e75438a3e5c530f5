//! Springs on targets and cameras.

use std::f64::consts::TAU;

use oomph::trace::{Recording, line};
use oomph::{Body, Camera, Event, Frame, Slider, Space, Spring};

use crate::support::*;

fn scale(frame: &Frame) -> f32 {
    frame.look(7).map_or(1.0, |look| look.scale[0])
}

fn offset(frame: &Frame) -> f32 {
    frame.look(7).map_or(0.0, |look| look.offset[0])
}

fn most(levels: impl Iterator<Item = f32>) -> f32 {
    levels.fold(f32::MIN, f32::max)
}

#[test]
fn the_closed_form_agrees_with_tiny_steps_of_the_law_of_motion() {
    for damping in [0.0, 0.4, 1.0 - 1e-7, 1.0, 1.0 + 1e-7, 3.0] {
        let (omega, mut position, mut velocity) = (TAU * 2.0, 1.0, -3.0);
        let exact = Spring::new(2.0, damping).advance(position, velocity, 5.0, 0.3);
        for _ in 0..300_000 {
            velocity += 1e-6 * omega * (omega * (5.0 - position) - 2.0 * damping * velocity);
            position += 1e-6 * velocity;
        }
        assert!(
            (exact.0 - position).abs() < 1e-4 && (exact.1 - velocity).abs() < 1e-3,
            "{damping}"
        );
    }
}

#[test]
fn a_bumps_first_peak_is_its_pose_at_any_damping_and_it_comes_to_rest() {
    for damping in [0.05, 0.4, 1.0, 2.5] {
        let mut player = player(&format!(
            r#"{{"type": "spring", "scale": 1.3, "offset": [8, 0], "rotation_deg": 5, "damping": {damping}}}"#
        ));
        player.fire(go(7));
        let all = Vec::from_iter((0..400).map(|_| player.step(0.0005).clone()));
        near(most(all.iter().map(scale)), 1.3);
        near(most(all.iter().map(offset)) / 8.0, 1.0);
        near(
            most(all.iter().map(|it| it.looks[0].rotation_deg)) / 5.0,
            1.0,
        );
        let rest = frames(&mut player, 500);
        let last = rest.iter().rfind(|it| !it.looks.is_empty()).unwrap();
        assert!(
            offset(last).abs() < 2e-3 && player.is_idle(),
            "{damping}: {}",
            offset(last)
        );
    }
}

#[test]
fn held_it_pulls_to_its_pose_and_springs_home_and_at_a_damping_of_1_never_overshoots() {
    for (damping, overshoots) in [(0.4, true), (1.0, false)] {
        let mut player = player(&format!(
            r#"{{"type": "spring", "scale": 1.5, "damping": {damping}, "hold": true}}"#
        ));
        let handle = player.fire(go(7));
        let there = frames(&mut player, 120);
        assert_eq!(scale(&there[0]), 1.0);
        near(scale(&there[119]), 1.5);
        assert_eq!(most(there.iter().map(scale)) > 1.5, overshoots);
        player.stop(handle);
        let back = frames(&mut player, 120);
        near(scale(&back[0]), 1.5);
        assert_eq!(back.iter().any(|it| scale(it) < 1.0), overshoots);
        assert!(at_rest(&back[119]) && !player.is_running(handle));
    }
}

#[test]
fn the_newest_held_pose_wins_and_the_older_comes_back_and_a_crowd_of_bumps_is_one() {
    let held = |scale| format!(r#"{{"type": "spring", "scale": {scale}, "hold": true}}"#);
    let mut player = pair(&held(1.1), &held(0.9));
    player.fire(Event::new("a").target(7));
    let press = player.fire(Event::new("b").target(7));
    near(scale(&frames(&mut player, 90)[89]), 0.9);
    player.stop(press);
    near(scale(&frames(&mut player, 90)[89]), 1.1);

    let mut crowd = crate::support::player(r#"{"type": "spring"}"#);
    (0..50).for_each(|_| _ = crowd.fire(go(7)));
    let one = played(r#"{"type": "spring"}"#, 30);
    assert!(
        frames(&mut crowd, 30)
            .iter()
            .map(scale)
            .eq(one.iter().map(scale))
    );
}

#[test]
fn interrupted_a_hundred_times_at_random_it_never_jumps_in_position_or_speed() {
    const STEP_S: f64 = 0.0005;
    for (kind, level) in [
        ("spring", offset as fn(&Frame) -> f32),
        ("camera_spring", |it| it.view().offset[0]),
    ] {
        let spring = |keys: &str| {
            format!(r#"{{"type": "{kind}", "offset": [10, 0], "amount": "@signal.x", {keys}}}"#)
        };
        let rules = [
            rule("0", "", &spring(r#""hold": true"#)),
            rule(
                "1",
                "",
                &spring(r#""hold": true, "frequency_hz": 2, "damping": 1"#),
            ),
            rule("2", "", &spring(r#""duration_s": 0.07, "damping": 0.2"#)),
            rule("3", "", &spring(r#""frequency_hz": 3"#)),
        ];
        let (mut player, mut rng) = (playing(&rules.concat()), fastrand::Rng::with_seed(16));
        let (mut handles, mut levels) = (Vec::new(), vec![0.0; 2]);
        for _ in 0..100 {
            match rng.bool() && !handles.is_empty() {
                true => player.stop(handles.swap_remove(rng.usize(..handles.len()))),
                false => {
                    let event = Event::new(rng.u8(..4).to_string()).target(7);
                    handles.push(player.fire(event.with("x", 2.0 * rng.f64() - 1.0)));
                }
            }
            levels.extend((0..rng.u32(1..300)).map(|_| f64::from(level(player.step(STEP_S)))));
        }
        let speeds = Vec::from_iter(levels.windows(2).map(|it| (it[1] - it[0]) / STEP_S));
        let fastest = speeds.iter().fold(0.0, |most: f64, it| most.max(it.abs()));
        let jolt = speeds
            .windows(2)
            .fold(0.0, |most: f64, it| most.max((it[1] - it[0]).abs()));
        // A spring of 4 Hz that is 40 px from its goal gains 13 px/s in one step. One that
        // lost its speed would jump by `fastest`, and one that moved by 0.01 px would by 20.
        assert!(fastest > 150.0 && jolt < 13.0, "{kind}: {fastest}, {jolt}");
    }
}

#[test]
fn it_is_the_same_at_any_frame_rate() {
    let rules = rule(
        "a",
        "",
        r#"{"type": "spring", "scale": 1.4, "lean_deg": 10, "stretch": 1.3, "hold": true}"#,
    ) + &rule(
        "b",
        "",
        r#"{"type": "spring", "offset": [5, 2], "delay_s": 0.013, "repeat": 3, "interval_s": 0.111},
                            {"type": "camera_spring", "zoom": 1.2, "roll_deg": 3, "duration_s": 0.257}"#,
    );
    let events = r#"{"t": 0, "signal": "a", "target": 7} {"t": 0.5, "signal": "b", "target": 7} {"t": 1, "stop": "a"}"#;
    let recording = Recording::parse("events", events).unwrap();
    let traced = |fps: usize| {
        let (mut player, mut playback) = (playing(&rules), recording.play(fps as f64));
        let lines = (0..2 * fps).map(|_| {
            let along = playback.time_s().min(0.5) as f32;
            player.follow_targets(|_| Some([100.0 * along, 60.0 * along, 0.0]));
            line(0.0, playback.step(&mut player))
        });
        Vec::from_iter(Vec::from_iter(lines).into_iter().step_by(fps / 6))
    };
    for fps in [30, 144, 240] {
        for (found, wanted) in traced(fps).iter().zip(&traced(60)) {
            assert!(is_near(found, wanted), "at {fps}:\n{found}\n{wanted}");
        }
    }
}

/// The slants of a target that moves at this velocity for two seconds, and then stands for two.
fn slants(keys: &str, space: Space, velocity: [f32; 3]) -> Vec<[[f32; 3]; 3]> {
    let mut player = player(&format!(r#"{{"type": "spring", {keys}, "hold": true}}"#));
    player.fire(Event::new("go").target(Body::new(7).placed(space, [0.0; 3])));
    let slant = |number: i32| {
        player.follow_targets(|_| Some(velocity.map(|it| it * number.min(120) as f32 / 60.0)));
        player.step(FRAME).looks[0]
            .slant
            .unwrap_or(glam::Mat3::IDENTITY.to_cols_array_2d())
    };
    (0..240).map(slant).collect()
}

#[test]
fn it_stretches_along_its_velocity_keeps_its_volume_and_squashes_as_it_stops() {
    for (space, velocity) in [
        (Space::TwoD(0), [300.0, -400.0, 0.0]),
        (Space::ThreeD(0), [6.0, 8.0, -12.0]),
    ] {
        let all = slants(r#""stretch": 1.4"#, space, velocity);
        let way = glam::Vec3::from(velocity).normalize();
        let length = |slant| (glam::Mat3::from_cols_array_2d(slant) * way).dot(way);
        near(length(&all[119]), 1.4);
        near(glam::Mat3::from_cols_array_2d(&all[119]).determinant(), 1.0);
        assert!(all[120..].iter().any(|it| length(it) < 0.97));
        near(length(&all[239]), 1.0);
    }
}

#[test]
fn its_top_leans_the_way_that_it_moves_by_its_share_of_full_speed() {
    let sine = |degrees: f64| libm::sin(degrees.to_radians());
    // In 2D its top is along −y.
    near(
        -slants(r#""lean_deg": 20"#, Space::TwoD(0), [120.0, 0.0, 0.0])[119][1][0],
        sine(10.0),
    );
    near(
        slants(r#""lean_deg": 20"#, Space::ThreeD(0), [50.0, 0.0, 0.0])[119][1][0],
        sine(20.0),
    );
    near(
        slants(r#""lean_deg": 20"#, Space::ThreeD(0), [0.0, 0.0, -50.0])[119][1][2],
        -sine(20.0),
    );
}

#[test]
fn a_body_that_moves_in_ticks_leans_steadily_and_a_teleport_is_not_a_speed() {
    let mut player = player(r#"{"type": "spring", "lean_deg": 20, "hold": true}"#);
    player.fire(Event::new("go").target(7));
    let mut lean = |x: f32| {
        player.follow_targets(|_| Some([x, 0.0, 0.0]));
        player.step(1.0 / 144.0).looks[0]
            .slant
            .map_or(0.0, |axes| -axes[1][0])
    };
    assert!((0..60).all(|number| lean(if number < 20 { 0.0 } else { -900.0 }) == 0.0));
    let leans =
        Vec::from_iter((0..400).map(|number| lean(2.0 * (number * 60 / 144) as f32 - 900.0)));
    assert!(
        leans[300..].iter().all(|it| (it - 0.1736).abs() < 0.004),
        "{leans:?}"
    );
}

#[test]
fn the_camera_springs_in_its_own_axes_and_by_the_comfort_settings() {
    let view = |space, shake, reduced| {
        let mut player = player(
            r#"{"type": "camera_spring", "offset": [24, 12], "roll_deg": 4, "zoom": 1.44, "hold": true}"#,
        );
        let mut camera = Camera::new(1, space, [0.0; 3]);
        camera.forward = [1.0, 0.0, 0.0];
        player.set_cameras([camera]);
        player.comfort_mut().set(Slider::Shake, shake);
        player.comfort_mut().reduced_motion = reduced;
        player.fire("go");
        player.step(0.0);
        *player.step(5.0).view()
    };
    let flat = view(Space::TwoD(0), 1.0, false);
    assert_eq!(
        (flat.offset, flat.roll_deg, flat.held_zoom),
        ([24.0, 12.0], 4.0, 1.0)
    );
    near(flat.zoom, 1.44);
    let deep = view(Space::ThreeD(0), 0.5, false);
    assert_eq!(
        (deep.shift, deep.rotation_deg),
        ([0.0, -0.25, 0.5], [0.0, 0.0, -2.0])
    );
    near(deep.zoom, 1.2);
    assert!(
        view(Space::TwoD(0), 0.0, false).is_still() && view(Space::ThreeD(0), 1.0, true).is_still()
    );
}
