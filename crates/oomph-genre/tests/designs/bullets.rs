use oomph_genre::bullets::{Pattern, Touch};

use super::*;

fn pattern(emitter: Value) -> Pattern {
    let design = json!({ "kind": "bullets", "duration_s": 1, "emitters": [emitter] });
    load(&design).bullets().unwrap()
}

/// A row of bullets of radius 4 that falls across an arena, with one gap around `x`.
fn wall(x: f64, gap: f64) -> Value {
    let sides = (0..20)
        .flat_map(|at| [-1.0, 1.0].map(|side| x + side * (gap / 2.0 + 4.0 + 8.0 * f64::from(at))));
    let bullet = |x| json!({ "type": "fixed", "at": [x, 0], "speed": 100, "volleys": 1 });
    json!({
        "kind": "bullets", "arena": [160, 100], "emitters": sides.map(bullet).collect::<Vec<_>>(),
        "player": { "start": [20, 100], "hitbox": 3, "speed": 100 },
    })
}

fn number_after(text: &str, before: &str) -> f64 {
    let rest = text
        .split(before)
        .nth(1)
        .unwrap_or_else(|| panic!("{text}"));
    rest.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_lane_through_a_wall_is_its_gap() {
    for gap in [9.0, 14.0, 30.0] {
        let summary = check(&wall(40.3, gap)).summary;
        let lane = number_after(&summary, "narrowest lane is ");
        assert!((gap - 2.5..=gap).contains(&lane), "{summary}");
        assert!(
            (number_after(&summary, "wide, at ") - 0.95).abs() < 0.15,
            "{summary}"
        );
    }
}

#[test]
fn a_gap_narrower_than_the_hitbox_leaves_no_path() {
    let message = &found(&wall(40.0, 5.9), "no-safe-path")[0];
    assert!(
        (number_after(message, "left at ") - 0.97).abs() < 0.05,
        "{message}"
    );
    assert!(found(&wall(40.0, 8.5), "no-safe-path").is_empty());
}

#[test]
fn a_gap_too_far_to_reach_leaves_no_path() {
    // The wall arrives after 1 s, in which the player covers 100 px.
    assert_eq!(found(&wall(130.0, 14.0), "no-safe-path").len(), 1);
    assert!(found(&wall(115.0, 14.0), "no-safe-path").is_empty());
}

#[test]
fn a_lane_with_little_to_spare_is_narrow() {
    assert_eq!(found(&wall(40.0, 9.5), "narrow-lane").len(), 1);
    assert!(check(&wall(40.0, 12.5)).findings.is_empty());
}

#[test]
fn the_check_says_where_it_took_aimed_fire_to_aim() {
    let fan = json!({ "kind": "bullets", "arena": [100, 80], "duration_s": 1, "emitters": [{ "type": "fan" }] });
    let aimed = with(&fan, "/emitters/0/aimed", json!(true));
    let message =
        "aimed fire is assumed to aim at [50, 70] throughout; in play it follows the player";
    trips("aim-assumed", message, &aimed, &fan);
    let elsewhere = with(&aimed, "/player", json!({ "aimed_at": [5, 6] }));
    assert!(found(&elsewhere, "aim-assumed")[0].contains("[5, 6]"));
}

#[test]
fn each_emitter_fires_at_its_angles() {
    let cases = [
        (json!({ "type": "aimed", "offset_deg": 5 }), vec![50, 50]),
        (json!({ "type": "fixed", "angle_deg": 10 }), vec![10, 10]),
        (
            json!({ "type": "fan", "count": 3, "spread_deg": 40 }),
            vec![70, 90, 110, 70, 90, 110],
        ),
        (
            json!({ "type": "fan", "count": 2, "aimed": true }),
            vec![15, 75, 15, 75],
        ),
        (
            json!({ "type": "spiral", "arms": 2, "turn_deg_per_s": 40, "every_s": 0.5 }),
            vec![90, -90, 110, -70],
        ),
        (
            json!({ "type": "ring", "count": 3, "turn_deg": 7 }),
            vec![90, -150, -30, 97, -143, -23],
        ),
    ];
    for (emitter, expected) in cases {
        let mut pattern = pattern(emitter);
        pattern.step(0.6, Some([192.0 + 150.0, 84.0 + 150.0]));
        let degrees = |[x, y]: [f32; 2]| libm::atan2f(y, x).to_degrees().round() as i32;
        let angles: Vec<_> = pattern.bullets().map(|it| degrees(it.velocity)).collect();
        assert_eq!(angles, expected);
    }
}

#[test]
fn the_frame_rate_changes_nothing() {
    let play = |fps: u32| {
        let mut pattern = pattern(
            json!({ "type": "fan", "aimed": true, "count": 21, "every_s": 0.07, "jitter_deg": 5, "speed": 300 }),
        );
        let mut touches = [0, 0];
        for frame in 0..=fps * 3 / 2 {
            let player = [100.0 + 90.0 * frame as f32 / fps as f32, 300.0];
            let delta_s = if frame == 0 {
                0.0
            } else {
                1.0 / f64::from(fps)
            };
            for contact in pattern.step(delta_s, Some(player)) {
                touches[usize::from(contact.touch == Touch::Graze)] += 1;
            }
        }
        (
            touches,
            Vec::from_iter(pattern.bullets().flat_map(|it| it.position)),
        )
    };
    let (touches, positions) = play(60);
    assert!(
        touches[0] > 3 && touches[1] > 10 && positions.len() > 50,
        "{touches:?}"
    );
    for (other_touches, others) in [2, 30, 144, 240].map(play) {
        assert_eq!((other_touches, others.len()), (touches, positions.len()));
        assert!(
            positions
                .iter()
                .zip(others)
                .all(|(a, b)| (a - b).abs() < 1e-3)
        );
    }
}

#[test]
fn a_bullet_hits_or_grazes_once_by_its_distance() {
    // The hitbox and the bullet reach 7 px together, and a graze 14 px more.
    let cases = [
        (6.9, vec![Touch::Hit]),
        (7.1, vec![Touch::Graze]),
        (20.9, vec![Touch::Graze]),
        (21.1, vec![]),
    ];
    for (aside, expected) in cases {
        for speed in [100, 4000] {
            let mut pattern = pattern(json!({ "type": "fixed", "volleys": 1, "speed": speed }));
            let mut touches = Vec::new();
            while !pattern.is_finished() {
                touches.extend(
                    pattern
                        .step(1.0 / 60.0, Some([192.0 + aside, 300.0]))
                        .iter()
                        .map(|it| it.touch),
                );
            }
            assert_eq!(touches, expected, "{aside} px aside at {speed} px/s");
        }
    }
}

#[test]
fn a_teleport_passes_no_bullets() {
    let cross = |teleport: bool| {
        let mut pattern = pattern(json!({ "type": "fixed", "volleys": 1 }));
        pattern.step(1.0, Some([0.0, 204.0]));
        assert_eq!(
            [4.1, 3.9].map(|radius| pattern.touching([200.0, 204.0], radius)),
            [1, 0]
        );
        if teleport {
            pattern.teleport();
        }
        pattern.step(0.001, Some([384.0, 204.0])).len()
    };
    assert_eq!([cross(false), cross(true)], [1, 0]);
}

#[test]
fn a_seed_decides_the_jitter() {
    let mut pattern = pattern(json!({ "type": "ring", "jitter_deg": 20 }));
    let [first, second, again] = [1, 2, 1].map(|seed| {
        pattern.restart(Some(seed));
        pattern.step(0.3, Some([0.0, 0.0]));
        Vec::from_iter(pattern.bullets())
    });
    assert!(first == again && first != second);
}

#[test]
fn wild_numbers_leave_the_bullets_finite() {
    let mut pattern = pattern(json!({ "type": "aimed" }));
    for delta_s in [f64::NAN, -1.0, 0.3, f64::INFINITY, 0.3] {
        for x in [f32::NAN, f32::MAX, f32::NEG_INFINITY] {
            pattern.step(delta_s / 3.0, Some([x, -x]));
        }
    }
    assert_eq!(
        pattern
            .bullets()
            .filter(|it| it.position.iter().all(|at| at.is_finite()))
            .count(),
        2
    );
    pattern.step(f64::MAX, Some([0.0, 0.0]));
    assert!(pattern.is_finished());
}

#[test]
fn too_much_is_refused() {
    let rings = json!({ "kind": "bullets", "duration_s": 25, "emitters": [{ "type": "ring", "count": 1000, "speed": 10 }] });
    assert_eq!(found(&rings, "too-complex").len(), 1);
    let more = with(&rings, "/duration_s", json!(25.1));
    assert_eq!(
        refusal(&more),
        "too-large: 51000 bullets are more than the limit of 50000"
    );
    let late = with(&rings, "/emitters/0/start_s", json!(25));
    assert_eq!(
        refusal(&late),
        "out-of-range: this starts after the pattern's 25 s"
    );
    let outside = with(&rings, "/player", json!({ "start": [385, 0] }));
    assert_eq!(
        refusal(&outside),
        "out-of-range: the player starts outside the arena"
    );
}
