//! `"scale": "auto"`, and the flash limiter's count of what is large on the screen.

use oomph::{Body, Camera, Command, Event, Frame, Space};

use crate::support::*;

const ALL: &str = r#"{"type": "decal", "size": 32}, {"type": "popup", "text": "1", "size": 10}, {"type": "knockback", "strength": 100},
    {"type": "camera_shake", "trauma": 1}"#;

fn body(height: f32) -> Body {
    Body::new(1)
        .reaching(height / 2.0, height / 2.0)
        .spanning(height / 2.0, height / 2.0)
}

fn shown(target: Body, camera: Camera) -> Frame {
    let mut player = playing(&format!(
        r#"{{"settings": {{"scale": "auto"}}, "rules": [{}]}}"#,
        rule("go", "", ALL)
    ));
    player.set_cameras([camera]);
    player.fire(
        Event::new("go")
            .target(target)
            .with("direction", [1.0, 0.0]),
    );
    player.step(0.0).clone()
}

fn seeing(height: f32) -> Camera {
    let mut camera = Camera::default();
    camera.size = [height * 16.0 / 9.0, height];
    camera
}

#[test]
fn world_effects_go_by_the_target_text_and_shake_by_the_view_and_the_game_by_neither() {
    let usual = shown(body(32.0), seeing(360.0));
    for (height, view, mark) in [
        (64.0, 360.0, 64.0),
        (16.0, 180.0, 16.0),
        (128.0, 1080.0, 128.0),
        (2.0, 360.0, 8.0),
        (3000.0, 720.0, 64.0),
        (0.0, 720.0, 64.0),
    ] {
        let frame = shown(body(height), seeing(view));
        near(frame.decals[0].size, mark);
        near(frame.popups[0].size, 10.0 * view / 360.0);
        near(
            length(frame.view().offset) / length(usual.view().offset),
            view / 360.0,
        );
        assert!(frame.commands.iter().any(|it| matches!(
            it,
            Command::Knockback {
                velocity: [100.0, ..],
                ..
            }
        )));
    }
}

#[test]
fn an_orthogonal_camera_gets_what_a_2d_one_of_the_same_view_does() {
    let flat = shown(body(32.0), seeing(360.0));
    let mut camera = Camera::new(0, Space::ThreeD(0), [0.0, 0.0, 500.0]);
    (camera.is_orthogonal, camera.size) = (true, [160.0, 90.0]);
    let frame = shown(body(8.0).placed(Space::ThreeD(0), [0.0; 3]), camera);
    near(frame.decals[0].size, 8.0);
    near(frame.popups[0].size, 2.5);
    let [x, y, _] = frame.view().shift;
    near(length([x, y]), length(flat.view().offset) / 4.0);
    assert_eq!(frame.view().rotation_deg, [0.0; 3]);
}

/// The strength on each of 20 hits, at ten a second.
fn strengths(
    effect: &str,
    targets: &[Body],
    limiter: bool,
    strength: fn(&Frame) -> f32,
) -> Vec<f32> {
    let mut player = player(effect);
    player.comfort_mut().flash_limiter = limiter;
    let hit = |_| {
        targets
            .iter()
            .for_each(|it| _ = player.fire(Event::new("go").target(*it)));
        strength(&frames(&mut player, 6)[0])
    };
    (0..20).map(hit).collect()
}

#[test]
fn target_flashes_and_lights_are_limited_once_they_cover_enough_of_the_screen() {
    let full = |strengths: Vec<f32>| strengths.iter().filter(|it| **it > 0.5).count();
    let (flash, weakest) = (r#"{"type": "hit_flash"}"#, |it: &Frame| {
        it.looks.iter().map(|it| it.flash.a).fold(1.0, f32::min)
    });
    let crowd =
        Vec::from_iter((0..60).map(|id| Body::new(id).reaching(16.0, 16.0).spanning(16.0, 16.0)));
    assert_eq!(full(strengths(flash, &[body(64.0)], true, weakest)), 20);
    assert_eq!(full(strengths(flash, &[body(300.0)], true, weakest)), 2);
    assert_eq!(full(strengths(flash, &crowd, true, weakest)), 2);
    assert_eq!(full(strengths(flash, &[body(300.0)], false, weakest)), 20);
    assert_eq!(
        full(strengths(
            flash,
            &[body(300.0).at([2000.0, 0.0])],
            true,
            weakest
        )),
        20
    );
    for (radius, wanted) in [(80, 20), (400, 2)] {
        let light = format!(r#"{{"type": "light_flash", "radius": {radius}, "duration_s": 0.05}}"#);
        assert_eq!(
            full(strengths(&light, &[body(32.0)], true, |it| it.lights[0].energy)),
            wanted
        );
    }
}

#[test]
fn the_screen_effects_that_can_flash_are_limited() {
    let effect =
        |kind| format!(r#"{{"type": "screen_effect", "kind": "{kind}", "duration_s": 0.05}}"#);
    let shown = |strengths: Vec<f32>| strengths.iter().filter(|it| **it > 0.0).count();
    assert_eq!(
        shown(strengths(
            &effect("impact_frame"),
            &[body(32.0)],
            true,
            |it| it.screen.impact.a
        )),
        2
    );
    assert_eq!(
        shown(strengths(&effect("glitch"), &[body(32.0)], true, |it| it
            .screen
            .glitch
            .strength)),
        2
    );
    // These stay up between two hits instead.
    for kind in ["bloom", "color_grade"] {
        let mut player = player(&effect(kind));
        let between = |_| {
            player.fire("go");
            let screen = &frames(&mut player, 6)[5].screen;
            screen.bloom + screen.grade.color.a
        };
        assert_eq!(shown((0..20).map(between).collect()), 19, "{kind}");
    }
    let lone = played(r#"{"type": "screen_effect", "kind": "impact_frame"}"#, 10);
    assert_eq!(when(&lone, |it| it.screen.impact.a == 0.6), span(0..3));
}
