//! The user's own art: sheets, ramps and curves for particles, and the style of text.

use oomph::{Color, Frame};

use crate::support::*;

fn emit(preset: &str, keys: &str) -> Vec<Frame> {
    let effect = format!(r#"{{"type": "particle_emit", "preset": "mine"{keys}}}"#);
    let presets = format!(
        r#"{{"particles": {{"mine": {{"life_s": 1, "size": 10, "fade_out": 0, {preset}}}}}}}"#
    );
    let mut player = playing(&(presets + &rule("go", "", &effect)));
    player.fire(go(7));
    frames(&mut player, 60)
}

#[test]
fn a_sheet_plays_over_a_life_or_gives_each_particle_a_frame() {
    let shown = emit(r#""texture": "a.png", "frames": [3, 2]"#, "");
    let frames = [5, 15, 25, 35, 59].map(|at| shown[at].particles[0].shown_frames[9]);
    assert_eq!(frames, [[0, 0], [1, 0], [2, 0], [0, 1], [2, 1]]);

    let shown = emit(
        r#""texture": "a.png", "frames": [3, 2], "frame_order": "random", "count": 99"#,
        "",
    );
    let [first, last] = [0, 59].map(|at| &shown[at].particles[0].shown_frames);
    assert_eq!((first, first.len()), (last, 99));
    assert_eq!(std::collections::BTreeSet::from_iter(first).len(), 6);
}

#[test]
fn an_image_keeps_its_shape_unless_the_preset_gives_one() {
    let stretch = |preset| emit(preset, "")[0].particles[0].stretch([96.0, 16.0]);
    assert_eq!(stretch(r#""texture": "a.png", "frames": [2, 1]"#), 3.0);
    assert_eq!(stretch(r#""texture": "a.png", "aspect": 2"#), 1.0);
    assert_eq!(stretch(r#""texture": "star""#), 1.0);
}

#[test]
fn a_ramp_and_a_curve_are_followed_over_a_life() {
    let preset = r##""color_ramp": ["#ff0000", "#00ff00", "#0000ff00"], "size_curve": [0, 2, 1], "z_index": -3"##;
    let shown = emit(preset, "");
    let at = |frame: usize| shown[frame].particles[0].particles[0];
    for (found, wanted) in [
        (at(15).width, 10.0),
        (at(30).width, 20.0),
        (at(45).width, 15.0),
        (at(15).color.r, 0.5),
        (at(30).color.g, 1.0),
        (at(45).color.a, 0.5),
    ] {
        near(found, wanted);
    }
    assert_eq!(shown[0].particles[0].z_index, Some(-3));

    let own = &emit(preset, r#", "color": "white", "z_index": 5"#)[30].particles[0];
    assert_eq!((own.particles[0].color.b, own.z_index), (1.0, Some(5)));
}

#[test]
fn popups_move_in_their_style_and_end_where_it_says() {
    let path = |motion| {
        let shown = played(
            &format!(
                r#"{{"type": "popup", "text": "a", "offset": [0, 0], "frames": 40, "motion": "{motion}"}}"#
            ),
            40,
        );
        Vec::from_iter(shown.iter().map(|it| {
            [
                it.popups[0].position[0] - 40.0,
                10.0 - it.popups[0].position[1],
            ]
        }))
    };
    assert_eq!(path("still"), [[0.0; 2]; 40]);
    let bounce = path("bounce");
    near(bounce[10][1], 24.0);
    near(bounce[20][1], 0.0);
    assert!(bounce[25][1] > 5.0 && bounce[39][0].abs() > 9.0 && bounce[39][1] == 0.0);
    let shake = path("shake");
    assert!(shake[0][0] > 2.0 && shake[2][0] < -2.0 && shake[39][0] == 0.0 && shake[39][1] > 23.0);
}

#[test]
fn banners_move_in_their_style_unless_motion_is_reduced() {
    let places = |motion, is_reduced| {
        let mut player = player(&format!(
            r#"{{"type": "banner", "text": "a", "y": 0.5, "motion": "{motion}"}}"#
        ));
        player.comfort_mut().reduced_motion = is_reduced;
        player.fire("go");
        let shown = frames(&mut player, 120);
        [0, 60, 119].map(|at| {
            shown[at]
                .screen
                .banner
                .as_ref()
                .map(|it| [it.x, it.y, it.scale])
                .unwrap()
        })
    };
    const STILL: [f32; 3] = [0.5, 0.5, 1.0];
    let (slide, drop) = (places("slide", false), places("drop", false));
    assert!(slide[0][0] < 0.01 && slide[1] == STILL && slide[2][0] > 0.9);
    assert!(drop[0][1] < 0.0 && drop[1] == STILL);
    for motion in ["land", "slide", "drop"] {
        assert_eq!(places(motion, true), [STILL; 3]);
    }
}

#[test]
fn text_is_translated_before_its_values_go_in() {
    let mut player = player(
        r#"{"type": "popup", "text": "+{n} gold", "font": "a.ttf", "outline_color": "red"}, {"type": "banner", "text": "@signal.name"}"#,
    );
    player.set_translator(|text| match text {
        "+{n} gold" => Some("Or : +{n}".into()),
        "BOSS" => Some("Le {roi}".into()),
        _ => None,
    });
    player.fire(go(7).with("n", 5).with("name", "BOSS"));
    let frame = player.step(0.0);
    let (popup, banner) = (&frame.popups[0], frame.screen.banner.as_ref().unwrap());
    assert_eq!([&popup.text, &banner.text], ["Or : +5", "Le {roi}"]);
    assert_eq!(
        (popup.style.font.as_deref(), Some(popup.style.outline_color)),
        (Some("a.ttf"), Color::parse("red"))
    );
}
