//! Popups, decals, lights and spawned scenes.

use oomph::{Body, Camera, Event, Space};

use crate::support::*;

#[test]
fn popups_never_overlap_however_they_arrive() {
    let mut player = player(r#"{"type": "popup", "size": {"random": [10, 28]}}"#);
    let mut rng = fastrand::Rng::with_seed(1);
    for at in 0..120 {
        for _ in 0..rng.u8(0..3) + 3 * u8::from(at == 0) {
            let target = Body::new(7).at([rng.f32() * 40.0, rng.f32() * 40.0]);
            player.fire(
                Event::new("go")
                    .target(target)
                    .with("damage", rng.u32(1..2000)),
            );
        }
        let popups = &player.step(FRAME).popups;
        assert!(popups.len() >= 3);
        for (index, a) in popups.iter().enumerate() {
            for b in &popups[..index] {
                let [wide, high] = [0, 1].map(|axis| (a.position[axis] - b.position[axis]).abs());
                let [a_size, b_size] = [a, b].map(|it| it.size * it.scale / 2.0);
                let letters = a.text.len() as f32 * a_size + b.text.len() as f32 * b_size;
                assert!(wide > 0.6 * letters || high > a_size + b_size);
            }
        }
    }
}

#[test]
fn popups_part_on_the_screen_under_a_camera_that_looks_straight_down() {
    let mut player = player(r#"{"type": "popup", "text": "x", "size": 24}"#);
    let mut camera = Camera::new(0, Space::ThreeD(0), [0.0, 10.0, 0.0]);
    camera.forward = [0.0, -1.0, 0.0];
    player.set_cameras([camera]);
    for _ in 0..2 {
        player.fire(Event::new("go").with("position", [0.0; 3]));
    }
    let popups = &player.step(FRAME).popups;
    assert!((popups[0].position[2] - popups[1].position[2]).abs() > 1.0);
}

#[test]
fn merged_popups_sum_for_each_target() {
    let mut player = player(r#"{"type": "popup", "text": "+{score}", "merge": true}"#);
    let mut texts = |hits: &[(u64, f64)], seconds: f64| {
        for (target, score) in hits {
            player.fire(go(*target).with("score", *score));
        }
        player
            .step(seconds)
            .popups
            .iter()
            .map(|it| it.text.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        texts(&[(1, 0.1), (1, 0.2), (2, 5.0), (1, 3.0)], 0.0),
        ["+5", "+3.3"]
    );
    assert_eq!(texts(&[(2, 5.0)], 0.5), ["+3.3", "+10"]);
    assert_eq!(texts(&[(2, 1.0)], 0.9), ["+1"]);
}

#[test]
fn a_popup_rises_from_the_head_and_one_with_no_value_is_left_out() {
    let mut player = player(r#"{"type": "popup"}"#);
    player.fire(
        Event::new("go")
            .target(Body::new(7).reaching(20.0, 0.0))
            .with("damage", 12),
    );
    player.fire(go(8));
    let all = frames(&mut player, 49);
    assert_eq!((all[0].popups.len(), all[0].warnings.len()), (1, 1));
    assert_eq!(all[0].popups[0].position, [0.0, -28.0, 0.0]);
    let last = &all[47].popups[0];
    assert!(last.position[1] < -51.9 && last.color.a < 0.1 && at_rest(&all[48]));
}

#[test]
fn a_decal_outlasts_its_event_and_fades_at_the_end() {
    let mut player = player(r#"{"type": "decal", "color": "red"}"#);
    player.fire(go(7).with("normal", [2.0, 0.0, 0.0]));
    assert_eq!(player.step(0.0).decals[0].normal, [1.0, 0.0, 0.0]);
    assert!(!player.is_playing());
    assert_eq!(player.step(19.0).decals[0].color.a, 0.5);
    assert!(at_rest(player.step(1.0)));
}

#[test]
fn a_light_follows_its_target_and_a_spawned_scene_only_if_it_says() {
    let mut player = player(
        r#"{"type": "light_flash", "energy": 2, "duration_s": 1}, {"type": "spawn", "scene": "a.tscn"},
           {"type": "spawn", "scene": "b.tscn", "follow": true, "offset": [0, -4], "direction": [0, 3]}"#,
    );
    player.fire(go(7));
    player.step(0.0);
    player.follow_targets(|_| Some([1.0, 2.0, 0.0]));
    let frame = player.step(0.5);
    assert_eq!(
        (frame.lights[0].position, frame.lights[0].energy),
        ([1.0, 2.0, 0.0], 0.5)
    );
    let spawns: Vec<_> = frame
        .spawns
        .iter()
        .map(|it| (it.scene.as_str(), it.position, it.direction))
        .collect();
    assert_eq!(
        spawns,
        [
            ("a.tscn", [40.0, 10.0, 0.0], None),
            ("b.tscn", [1.0, -2.0, 0.0], Some([0.0, 1.0, 0.0]))
        ]
    );
    assert!(at_rest(player.step(1.5)));
}
