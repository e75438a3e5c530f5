//! Files of version 1 mean what they meant.

use oomph::trace::{Recording, line};
use oomph::{Player, Rules};
use serde_json::json;

#[test]
fn the_version_1_samples_load_and_play_as_they_did() {
    let rules = Rules::parse(include_str!("version_1/rules.jsonc")).unwrap();
    assert!(rules.movement("hero").is_some() && rules.camera("side").is_some());
    let recording = Recording::parse("events", include_str!("version_1/events.jsonl")).unwrap();
    let (mut player, mut playback) = (Player::new(rules), recording.play(20.0));
    let mut step = || {
        let (t, frame) = (playback.time_s(), playback.step(&mut player));
        assert_eq!(frame.warnings, []);
        line(t, frame)
    };
    let trace: Vec<_> = (0..60).map(|_| step()).collect();
    for (frame, key, value) in [
        (0, "/time_scale", json!(0.0)),
        (0, "/camera/trauma", json!(0.9)),
        (0, "/targets/7/flash", json!(0.9)),
        (0, "/targets/3/time_scale", json!(0.0)),
        (0, "/targets/8/rotation_deg", json!(8.0)),
        (0, "/popups/0/text", json!("60!")),
        (0, "/popups/0/position", json!([40.0, -32.0, 0.0])),
        (0, "/commands/0/velocity", json!([120.0, -80.0, 0.0])),
        (4, "/time_scale", json!(0.3)),
        (4, "/camera/zoom", json!(1.2)),
        (
            14,
            "/targets/9/tint",
            json!({"color": "#4080ff", "alpha": 0.5}),
        ),
        (18, "/fade/alpha", json!(0.4)),
        (44, "/decals", json!(3)),
        (45, "/decals", json!(2)),
        (56, "/commands/0/type", json!("swap_scene")),
    ] {
        assert_eq!(
            trace[frame].pointer(key),
            Some(&value),
            "{key} in frame {frame}"
        );
    }
}
