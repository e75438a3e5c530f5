//! Tunings as files give them.

use oomph::camera::{Follow, Follow3d};
use oomph::control::{Aid, Combo, JumpArc, Movement};
use oomph_format::{Declared, Diagnostic, Map, Reader, Source, declare};

use crate::world::assert_near;

declare! {
    /// The sections that hold tunings.
    pub struct Tunings {
        /// Runs and jumps.
        movement: Map<Movement>;
        /// Follow cameras.
        cameras: Map<Follow>;
        /// Follow cameras in 3D.
        cameras_3d: Map<Follow3d>;
        /// Combos.
        combos: Map<Combo>;
    }
}

fn try_read<T: Declared>(text: &str) -> (Option<T>, Vec<Diagnostic>) {
    let mut reader = Reader::new(Source::new("tuning.jsonc", text));
    (reader.read_document(), reader.finish())
}

pub fn read<T: Declared>(text: &str) -> T {
    let (value, problems) = try_read(text);
    assert!(problems.is_empty(), "{problems:?}");
    value.unwrap()
}

pub fn built_in() -> Tunings {
    read(include_str!("../../src/control/builtin.jsonc"))
}

#[test]
fn celeste_gives_back_its_published_constants() {
    let celeste = &built_in().movement["celeste"];
    assert_near(celeste.gravity(), 900.0, 0.01);
    assert_near(celeste.launch_speed(), 105.0, 0.001);
    assert_near(celeste.launch_speed() * celeste.apex_band, 40.0, 0.001);
}

#[test]
fn without_float_the_jump_is_the_textbook_parabola() {
    let plain =
        read::<Movement>(r#"{"jump_height": 100, "time_to_apex_s": 0.5}"#).without(Aid::ApexFloat);
    assert_eq!((plain.gravity(), plain.launch_speed()), (800.0, 400.0));
    assert_near(JumpArc::short(&plain).height(), 40.0, 1e-9);
    assert_near(
        JumpArc::full(&plain).air_time_s(),
        0.5 + 0.125_f64.sqrt(),
        1e-9,
    );
}

#[test]
fn the_default_camera_sits_out_every_full_sized_jump() {
    let tunings = built_in();
    for movement in tunings.movement.values() {
        assert!(movement.jump_height < tunings.cameras["default"].air_reach);
    }
}

#[test]
fn a_sustain_as_long_as_the_rise_is_an_error() {
    let (_, problems) = try_read::<Movement>("{\"time_to_apex_s\": 0.3,\n\"sustain_s\": 0.3}");
    assert_eq!((problems.len(), problems[0].place.line()), (1, 2));
    read::<Movement>(r#"{"time_to_apex_s": 0.3, "sustain_s": 0.29}"#);
}

#[test]
fn a_combo_reports_unknown_actions_and_empty_windows() {
    let (_, problems) = try_read::<Combo>(
        r#"{"start": {"a": "jabb"},
            "actions": {"jab": {"cancels": [
              {"press": "a", "into": "jap"},
              {"press": "b", "into": "jab", "until_frame": 6}]}}}"#,
    );
    let found: Vec<_> = problems
        .iter()
        .map(|p| (p.place.line(), p.fix.as_str()))
        .collect();
    assert_eq!(
        found,
        [
            (1, "did you mean `jab`?"),
            (3, "did you mean `jab`?"),
            (
                4,
                "make `until_frame` more than 6, or give an earlier `from_frame`"
            ),
        ]
    );
}

#[test]
fn scale_multiplies_every_length_and_no_time() {
    let rules = oomph::Rules::parse(r#"{"settings": {"scale": 3}}"#).unwrap();
    let plain = built_in();
    let [small, large] = [
        &plain.movement["celeste"],
        rules.movement("celeste").unwrap(),
    ]
    .map(JumpArc::full);
    assert_near(large.widest_gap(), 3.0 * small.widest_gap(), 1e-9);
    assert_near(large.air_time_s(), small.air_time_s(), 1e-9);
    let camera = rules.camera("default").unwrap();
    assert_eq!(
        (camera.window, camera.look_ahead, camera.smoothing),
        ([96.0; 2], 240.0, 0.12)
    );
}

#[test]
fn a_tuning_is_in_metres_in_3d_and_its_defaults_are_converted() {
    let text = r#"{"movement": {
        "bare": {"jump_height": 2, "dash": {"distance": 4}},
        "metres": {"units": "metres", "jump_height": 2},
        "pixels": {"units": "pixels", "jump_height": 72}}}"#;
    let rules = oomph::Rules::parse(text).unwrap();
    let heights = ["bare", "metres", "pixels"].map(|name| {
        [rules.movement(name), rules.movement_3d(name)].map(|it| it.unwrap().jump_height)
    });
    assert_eq!(heights, [[2.0, 2.0], [96.0, 2.0], [72.0, 1.5]]);
    let bare = rules.movement_3d("bare").unwrap();
    assert_near(bare.run_speed, 260.0 / 48.0, 1e-9);
    assert_eq!((bare.dash.enabled, bare.dash.distance), (true, 4.0));
}
