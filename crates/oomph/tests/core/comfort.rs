//! The player's own settings.

use oomph::{Comfort, Frame, Slider};

use crate::support::*;

const ALL: &str = r#"{"type": "camera_shake", "trauma": 1}, {"type": "camera_kick"}, {"type": "camera_zoom", "in_s": 0},
    {"type": "hit_pause", "frames": 8}, {"type": "flash_overlay"}, {"type": "hit_flash"}, {"type": "light_flash"},
    {"type": "blink"}, {"type": "particle_emit", "count": 10}, {"type": "rumble"}, {"type": "vibrate", "frames": 9},
    {"type": "screen_effect", "kind": "radial_blur"}, {"type": "screen_effect", "kind": "vignette"}"#;

fn with(effects: &str, change: impl FnOnce(&mut Comfort)) -> Vec<Frame> {
    let mut player = player(effects);
    change(player.comfort_mut());
    player.fire(go(7));
    frames(&mut player, 12)
}

fn levels(all: &[Frame]) -> [(Slider, f32); 9] {
    let first = &all[0];
    [
        (Slider::Shake, length(first.view().offset)),
        (Slider::Shake, first.view().rotation_deg[0]),
        (Slider::Flash, first.screen.overlay.a),
        (Slider::Flash, first.looks[0].flash.a),
        (Slider::Flash, first.lights[0].energy),
        (
            Slider::HitPause,
            when(all, |frame| frame.time_scale == 0.0).len() as f32,
        ),
        (
            Slider::ScreenEffects,
            first.screen.radial_blur + first.screen.vignette.a,
        ),
        (Slider::Particles, first.particle_count() as f32),
        (
            Slider::Rumble,
            first.rumble.first().map_or(0.0, |motors| motors.low),
        ),
    ]
}

#[test]
fn each_slider_scales_its_own_effects_and_no_others() {
    let full = levels(&with(ALL, |_| {}));
    for (slider, share) in Slider::ALL.iter().flat_map(|it| [(*it, 0.5), (*it, 0.0)]) {
        let turned = levels(&with(ALL, |comfort| comfort.set(slider, share.into())));
        for ((owner, full), (_, turned)) in full.into_iter().zip(turned) {
            assert_ne!(full, 0.0);
            near(turned, if owner == slider { full * share } else { full });
        }
    }
}

#[test]
fn at_zero_nothing_shakes_kicks_zooms_or_blinks() {
    assert!(
        with(ALL, |it| it.set(Slider::Shake, 0.0))
            .iter()
            .all(|frame| frame.view().is_still())
    );
    assert!(
        with(ALL, |it| it.set(Slider::Flash, 0.0))
            .iter()
            .all(|frame| !frame.looks[0].hidden)
    );
}

#[test]
fn reduced_motion_keeps_what_is_still() {
    let all = with(&format!(r#"{ALL}, {{"type": "camera_lerp"}}"#), |it| {
        it.reduced_motion = true
    });
    for frame in &all {
        assert!(
            frame.view().is_still() && !frame.screen.distorts() && !frame.looks[0].is_deformed()
        );
    }
    assert_eq!(
        (all[0].screen.vignette.a, all[0].looks[0].flash.a),
        (0.6, 1.0)
    );
}

#[test]
fn a_slider_stays_within_its_range() {
    let mut comfort = Comfort::default();
    for (value, kept) in [(-1.0, 0.0), (f64::NAN, 0.0), (7.0, 1.0)] {
        comfort.set(Slider::Shake, value);
        assert_eq!(comfort.get(Slider::Shake), kept);
    }
}
