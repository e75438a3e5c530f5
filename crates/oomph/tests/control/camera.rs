//! The follow camera.

use oomph::camera::{Follow, FollowCamera, Shot, Track, View};
use proptest::prelude::*;

use crate::tunings::read;
use crate::world::{TICK, assert_near, seeded};

struct Scene {
    tuning: Follow,
    camera: FollowCamera,
    on_floor: Option<bool>,
    limits: Option<[[f64; 2]; 2]>,
}

impl Scene {
    /// A camera on a target at the origin.
    fn new(tuning: &str) -> Self {
        let mut scene = Self {
            tuning: read(tuning),
            camera: FollowCamera::default(),
            on_floor: None,
            limits: None,
        };
        scene.see(TICK, [0.0; 2]);
        scene
    }

    fn frame(&mut self, dt: f64, targets: &[[f64; 2]]) -> View {
        let mut shot = Shot::new(targets, [1000.0, 600.0]);
        shot.on_floor = self.on_floor;
        shot.limits = self.limits;
        self.camera.step(&self.tuning, dt, &shot).unwrap()
    }

    fn see(&mut self, dt: f64, target: [f64; 2]) -> [f64; 2] {
        self.frame(dt, &[target]).centre
    }

    fn settle_on(&mut self, targets: &[[f64; 2]]) -> View {
        (0..600)
            .map(|_| self.frame(TICK, targets))
            .fold(None, |_, view| Some(view))
            .unwrap()
    }

    fn settle(&mut self, target: [f64; 2]) -> [f64; 2] {
        self.settle_on(&[target]).centre.map(f64::round)
    }
}

const BARE: &str = r#"{"window": [0, 0], "look_ahead": 0, "smoothing": 0.1}"#;

#[test]
fn smoothing_closes_its_share_each_sixtieth_at_any_frame_rate() {
    for fps in [2, 30, 60, 144, 240] {
        let mut scene = Scene::new(BARE);
        let mut at = scene.see(0.0, [100.0, 0.0]);
        (0..fps / 2).for_each(|_| at = scene.see(1.0 / f64::from(fps), [100.0, 0.0]));
        assert_near(at[0], 100.0 * (1.0 - libm::pow(0.9, 30.0)), 1e-9);
    }
}

#[test]
fn a_60_hz_body_at_144_fps_or_on_uneven_frames_does_not_judder() {
    for frames in [&[1.0 / 144.0][..], &[0.004, 0.011, 0.03, 0.007]] {
        let (mut scene, mut track) = (Scene::new("{}"), Track::default());
        let (mut now, mut ticks) = (0.0, 0.0);
        for dt in frames.iter().cycle().take(2000) {
            now += dt;
            while (ticks + 1.0) * TICK <= now {
                ticks += 1.0;
                track.tick([ticks * 4.0, 0.0]);
            }
            let drawn = track.at(now / TICK - ticks);
            let ahead = scene.see(*dt, drawn)[0] - drawn[0];
            if now > 6.0 {
                // The lead, less half of the window and the lag at 4 px a tick.
                assert_near(ahead, 80.0 - 16.0 + 4.0 / libm::log(0.88), 1e-4);
            }
        }
    }
}

#[test]
fn a_half_second_frame_does_not_overshoot() {
    let mut scene = Scene::new(BARE);
    scene.see(TICK, [4.0, 0.0]);
    let first = scene.see(0.5, [124.0, 0.0])[0];
    let second = scene.see(0.5, [124.0, 0.0])[0];
    assert!(60.0 < first && first < second && second <= 124.0);
}

#[test]
fn the_target_moves_freely_until_it_pushes_the_window() {
    let mut scene = Scene::new(r#"{"window": [100, 60], "look_ahead": 0}"#);
    assert_eq!(scene.settle([50.0, -30.0]), [0.0, 0.0]);
    assert_eq!(scene.settle([51.0, -32.0]), [1.0, -2.0]);
    assert_eq!(scene.settle([-49.0, 28.0]), [1.0, -2.0]);
}

#[test]
fn platform_snapping_waits_for_a_landing_or_a_plunge() {
    let mut scene = Scene::new("{}");
    let mut height = |on_floor, y| {
        scene.on_floor = Some(on_floor);
        scene.settle([0.0, y])[1]
    };
    assert_eq!(
        height(false, -100.0),
        -84.0,
        "with no floor yet, only the window counts"
    );
    assert_eq!(height(true, 0.0), 0.0);
    assert_eq!(height(false, -140.0), 0.0);
    assert_eq!(height(true, -70.0), -70.0);
    assert_eq!(height(false, 69.0), -70.0);
    assert_eq!(height(false, 71.0), 71.0);
    assert_eq!(height(true, 300.0), 300.0);
    assert_eq!(height(false, 150.0), 290.0);
}

#[test]
fn the_lead_changes_side_only_past_the_threshold() {
    let mut scene = Scene::new(r#"{"window": [0, 0]}"#);
    let mut lead = |x: f64| scene.settle([x, 0.0])[0] - x;
    assert_eq!(
        [40.0, 200.0, 160.0, 159.0, 199.0, 200.0].map(&mut lead),
        [0.0, 80.0, 80.0, -80.0, -80.0, 80.0]
    );
}

#[test]
fn the_view_stays_in_the_level_and_centres_on_one_too_small() {
    let mut scene = Scene::new("{}");
    scene.limits = Some([[0.0, 0.0], [3000.0, 400.0]]);
    assert_eq!(scene.see(TICK, [0.0, 0.0]), [500.0, 200.0]);
    assert_eq!(scene.settle([9000.0, 9000.0]), [2500.0, 200.0]);
}

#[test]
fn several_targets_are_framed_as_far_as_the_tuning_and_the_level_allow() {
    let mut scene = Scene::new(BARE);
    let view = scene.settle_on(&[[0.0, 0.0], [1010.0, 100.0], [300.0, 20.0]]);
    assert_eq!(view.centre.map(f64::round), [505.0, 50.0]);
    assert_near(view.zoom, 0.8, 1e-9);
    let apart = [[0.0, 0.0], [5000.0, 0.0]];
    assert_near(scene.settle_on(&apart).zoom, 0.5, 1e-9);
    scene.limits = Some([[0.0, 0.0], [6000.0, 1000.0]]);
    assert_near(scene.settle_on(&apart).zoom, 0.6, 1e-9);
    assert_near(scene.settle_on(&apart[..1]).zoom, 1.0, 1e-9);
}

#[test]
fn a_teleport_cuts_when_asked_or_when_far_enough() {
    let mut scene = Scene::new(r#"{"teleport_distance": 500}"#);
    assert!(scene.see(TICK, [499.0, 0.0])[0] < 50.0);
    assert_eq!(scene.see(TICK, [999.0, 0.0]), [999.0, 0.0]);
    scene.camera.snap();
    assert_eq!(scene.see(TICK, [900.0, 7.0]), [900.0, 7.0]);
    assert!(scene.frame(TICK, &[[900.0, 7.0], [5000.0, 7.0]]).centre[0] < 1200.0);
}

#[test]
fn on_whole_pixels_the_target_keeps_its_place_and_scenery_never_steps_back() {
    for (speed, fps) in [
        (37.3, 60),
        (37.3, 144),
        (-37.3, 60),
        (90.0, 60),
        (211.7, 144),
    ] {
        let mut scene = Scene::new(r#"{"pixel_snap": true}"#);
        let (mut before, mut places) = (0.0, Vec::new());
        for frame in 0..10 * fps {
            let x = speed * f64::from(frame) / f64::from(fps);
            let shown = scene.see(1.0 / f64::from(fps), [x, 0.0])[0];
            assert!(
                shown.fract() == 0.0 && (shown - before) * speed >= 0.0,
                "{before} to {shown}"
            );
            before = shown;
            places.extend((frame > 5 * fps).then_some((x + 0.5).floor() - shown));
        }
        places.dedup();
        assert_eq!(places.len(), 1, "{places:?} at {speed} px/s");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nothing_that_a_game_passes_in_makes_the_view_non_finite(
        frames in prop::collection::vec(prop::array::uniform9(prop_oneof![prop::num::f64::ANY, -1e3..1e3]), 1..40),
    ) {
        let Scene { tuning, mut camera, .. } = Scene::new(r#"{"pixel_snap": true}"#);
        for [dt, x, y, width, height, left, top, right, bottom] in frames {
            let targets = [[x, y], [y, x], [left, top]];
let mut shot = Shot::new(&targets, [width, height]);
shot.on_floor = Some(x > y);
shot.limits = Some([[left, top], [right, bottom]]);
            let view = camera.step(&tuning, dt, &shot).unwrap();
            prop_assert!(view.centre.iter().all(|at| at.is_finite()) && view.zoom > 0.0, "{view:?}");
        }
    }
}
