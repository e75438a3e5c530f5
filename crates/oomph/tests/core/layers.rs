//! Particle presets that are made of layers, and those that fill the view.

use oomph::frame::ParticleBatch;
use oomph::{Color, Frame, Rules};

use crate::support::*;

const BOOM: &str = r#""boom": {"layers": [
    {"count": 1, "color": "white"}, {"count": 6, "color": "red"}, {"count": 3, "color": "gray", "keeps_color": true, "delay_s": 0.05}
]}, "blue": {"extends": "boom", "color": "blue"}"#;

fn emitting(keys: &str) -> Vec<Frame> {
    let rule = rule("go", "", &format!(r#"{{"type": "particle_emit", {keys}}}"#));
    let mut player = playing(&format!(
        r#"{{"particles": {{{BOOM}}}, "rules": [{rule}]}}"#
    ));
    player.fire(go(1));
    frames(&mut player, 6)
}

fn layers(frame: &Frame) -> Vec<(u8, usize, String)> {
    let layer = |it: &ParticleBatch| {
        Some((
            it.order,
            it.particles.len(),
            Color {
                a: 1.0,
                ..it.particles.first()?.color
            }
            .to_string(),
        ))
    };
    frame.particles.iter().filter_map(layer).collect()
}

#[test]
fn one_name_emits_each_layer_in_its_turn() {
    let frames = emitting(r#""preset": "boom""#);
    assert_eq!(
        frames.iter().map(Frame::particle_count).collect::<Vec<_>>(),
        [7, 7, 7, 10, 10, 10]
    );
    assert_eq!(
        layers(&frames[5]),
        [
            (0, 1, "#ffffff".into()),
            (1, 6, "#ff0000".into()),
            (2, 3, "#808080".into())
        ]
    );
}

#[test]
fn a_count_and_a_colour_are_shared_among_the_layers() {
    let wanted = [
        (0, 1, "#0000ff".into()),
        (1, 13, "#0000ff".into()),
        (2, 6, "#808080".to_owned()),
    ];
    assert_eq!(
        layers(&emitting(r#""preset": "boom", "count": 20, "color": "blue""#)[5]),
        wanted
    );
    assert_eq!(
        layers(&emitting(r#""preset": "blue", "count": 20"#)[5]),
        wanted
    );
}

#[test]
fn a_wrong_layer_is_reported_with_its_line() {
    let many = vec![r#""dust""#; 17].join(",");
    for (layers, name) in [
        (r#""dsut""#, "dust"),
        (r#"{"colour": "red"}"#, "color"),
        (&many, "16 layers"),
        ("3", "a layer"),
    ] {
        let error = Rules::parse(format!(
            "{{\"particles\": {{\"mine\":\n{{\"layers\": [{layers}]}}}}}}"
        ))
        .unwrap_err()
        .to_string();
        assert!(error.contains(name) && error.contains("rules:2"), "{error}");
    }
}

#[test]
fn weather_fills_every_quarter_of_the_view() {
    for preset in ["motes", "rain", "snow", "leaves"] {
        let mut player = player(&format!(
            r#"{{"type": "particle_emit", "preset": "{preset}", "hold": true}}"#
        ));
        player.fire("go");
        let mut quarters = [0; 4];
        for frame in frames(&mut player, 1800).iter().skip(300).step_by(100) {
            for [x, y, _] in frame.particles[0]
                .particles
                .iter()
                .map(|it| it.position)
                .filter(|[x, y, _]| x.abs() < 320.0 && y.abs() < 180.0)
            {
                quarters[usize::from(x > 0.0) + 2 * usize::from(y > 0.0)] += 1;
            }
        }
        let (least, most) = (
            quarters.iter().min().unwrap(),
            quarters.iter().max().unwrap(),
        );
        assert!(*least > 40 && *most < 2 * least, "{preset}: {quarters:?}");
    }
}
