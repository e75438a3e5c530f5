//! The 3D follow camera, and the blends between zones.

use oomph::camera::{
    Follow, Follow3d, FollowCamera, FollowCamera3d, Interest, Shot, Shot3d, View3d, Zone,
};
use proptest::prelude::*;

use crate::tunings::built_in;
use crate::world::{TICK, assert_near, seeded};

fn step(camera: &mut FollowCamera3d, tuning: &Follow3d, dt: f64, at: [f64; 3]) -> View3d {
    camera
        .step(tuning, dt, &Shot3d::new(&[at]), |_, _, _| 1.0)
        .unwrap()
}

/// Where the camera is after its target has run to the right for this long.
fn after_a_run(tuning: &Follow3d, fps: u32, seconds: u32) -> View3d {
    let (mut camera, dt) = (FollowCamera3d::default(), 1.0 / f64::from(fps));
    let views = (0..=fps * seconds).map(|frame| {
        step(
            &mut camera,
            tuning,
            dt,
            [6.0 * f64::from(frame) * dt, 0.0, 0.0],
        )
    });
    views.fold(View3d::default(), |_, view| view)
}

#[test]
fn it_leads_a_run_by_the_same_at_any_frame_rate() {
    let leads =
        [30, 60, 144].map(|fps| after_a_run(&Follow3d::default(), fps, 3).position[0] - 18.0);
    assert!(leads[0] > 0.3, "{leads:?}");
    leads
        .iter()
        .for_each(|lead| assert_near(*lead, leads[0], 0.01));
}

#[test]
fn a_move_within_the_dead_zone_leaves_it_still() {
    let (mut camera, mut tuning) = (FollowCamera3d::default(), Follow3d::default());
    tuning.look_ahead_s = 0.0;
    let start = step(&mut camera, &tuning, TICK, [0.0; 3]);
    assert_eq!(step(&mut camera, &tuning, TICK, [0.2, 0.0, -0.2]), start);
    assert_ne!(step(&mut camera, &tuning, TICK, [0.4, 0.0, 0.0]), start);
}

#[test]
fn a_chase_camera_swings_round_behind_and_a_fixed_one_never_turns() {
    let tunings = built_in().cameras_3d;
    assert!(after_a_run(&tunings["chase"], 60, 6).forward()[0] > 0.9);
    let mut camera = FollowCamera3d::default();
    camera.turn([50.0, 20.0]);
    let view = step(&mut camera, &tunings["isometric"], TICK, [0.0; 3]);
    assert_eq!([view.yaw_deg, view.pitch_deg], [45.0, 35.26]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn however_the_target_dithers_between_rooms_the_view_keeps_its_pace(rooms in prop::collection::vec((0..3_u32, 1..30_u32), 12)) {
        let (mut camera, tuning) = (FollowCamera::default(), Follow::default());
        let mut path = Vec::new();
        for (room, frames) in rooms {
            let zones = [0, 1, 2].map(|index| {
                let mut zone = Zone::new(index.into(), index == room);
                zone.limits = Some([[f64::from(index) * 640.0, 0.0], [f64::from(index + 1) * 640.0, 360.0]]);
                zone
            });
            let mut shot = Shot::new(&[[640.0, 100.0]], [640.0, 360.0]);
            shot.zones = &zones;
            path.extend((0..frames).map(|_| camera.step(&tuning, TICK, &shot).unwrap().centre[0]));
        }
        for three in path.windows(3) {
            // A cut across both rooms would be 1280.
            prop_assert!((three[2] - 2.0 * three[1] + three[0]).abs() < 50.0);
            prop_assert!((319.9..1600.1).contains(&three[2]));
        }
    }

    #[test]
    fn no_input_makes_the_view_other_than_finite(values in prop::collection::vec(prop::num::f64::ANY, 60)) {
        let (mut camera, tuning) = (FollowCamera3d::default(), Follow3d::default());
        for &[a, b, c] in values.as_chunks().0 {
            let mut zone = Zone::new(1, a > 0.0);
            (zone.zoom, zone.blend_s, zone.limits) = (a, b, Some([[a, b, c], [c, a, b]]));
            let (targets, zones, interests) = ([[0.0; 3], [a, b, c]], [zone], [Interest::new([c, b, a], b)]);
            let mut shot = Shot3d::new(&targets);
            (shot.zones, shot.interests, shot.aim, shot.view_size) = (&zones, &interests, [a, c], [b, c]);
            camera.turn([a, b]);
            let view = camera.step(&tuning, c, &shot, |_, _, _| a).unwrap();
            prop_assert!(view.position.iter().chain(&[view.yaw_deg, view.pitch_deg, view.zoom]).all(|it| it.is_finite()), "{view:?}");
        }
    }
}
