//! The styles `pixel` and `toon`.

use oomph::frame::{Mask, Particle, Texture};
use oomph::{Body, Event, Frame, Rules};

use crate::support::*;

fn styled(settings: &str, effects: &str, texel: f32) -> Vec<Frame> {
    let mut player = playing(&format!(
        r#"{{"settings": {{{settings}}}, "rules": [{}]}}"#,
        rule("go", "", effects)
    ));
    let mut body = Body::new(1)
        .at([10.3, -7.6])
        .reaching(16.0, 16.0)
        .spanning(16.0, 16.0);
    body.texel = texel;
    player.fire(
        Event::new("go")
            .target(body)
            .with("damage", 120)
            .with("direction", [0.8, 0.6]),
    );
    frames(&mut player, 40)
}

fn quads(frames: &[Frame]) -> impl Iterator<Item = &Particle> {
    frames
        .iter()
        .flat_map(|it| &it.particles)
        .flat_map(|it| it.outlines.iter().chain(&it.particles))
}

fn is_whole(length: f32, pixel: f32) -> bool {
    (length / pixel - (length / pixel).round()).abs() < 1e-3
}

#[test]
fn everything_keeps_to_the_grid_and_the_palette() {
    let presets = Vec::from_iter(
        Rules::default()
            .rule_set()
            .particles
            .keys()
            .map(|it| format!(r#"{{"type": "particle_emit", "preset": "{it}"}}"#)),
    );
    for effect in presets
        .iter()
        .map(String::as_str)
        .chain([r#"{"type": "slash"}"#, r#"{"type": "popup"}"#])
        .filter(|it| !it.contains("glow"))
    {
        // The grid is that of the target's own sprite.
        let frames = styled(
            r##""style": "pixel", "palette": ["#102030", "#ff8000", "#ffffff"]"##,
            effect,
            3.0,
        );
        assert!(
            quads(&frames).next().is_some() && frames.iter().all(|it| it.triangles.is_empty()),
            "{effect}"
        );
        for it in quads(&frames) {
            let edges = [
                it.position[0] - it.length / 2.0,
                it.position[1] - it.width / 2.0,
                it.length,
                it.width,
            ];
            assert!(
                edges.iter().all(|it| is_whole(*it, 3.0)) && it.axis == [1.0, 0.0, 0.0],
                "{effect}: {it:?}"
            );
            assert!(
                it.color.a == 1.0
                    && ["#102030", "#ff8000", "#ffffff"].contains(&&*it.color.to_string()),
                "{effect}: {it:?}"
            );
        }
    }
}

#[test]
fn shake_and_shards_move_by_whole_pixels_and_turn_by_quarters() {
    let frames = styled(
        r#""style": "pixel", "pixel_size": 2"#,
        r#"{"type": "camera_shake", "trauma": 1}, {"type": "shatter"}"#,
        0.0,
    );
    assert!(frames.iter().any(|it| length(it.view().offset) > 4.0));
    for frame in &frames {
        assert!(frame.view().offset.iter().all(|it| is_whole(*it, 2.0)));
        for piece in &frame.pieces {
            assert!(
                piece
                    .axes
                    .as_flattened()
                    .iter()
                    .all(|it| is_whole(*it, 1.0)),
                "{piece:?}"
            );
            assert!(
                (0..2).all(|axis| is_whole(
                    frame.replicas[0].origin[axis] + piece.position[axis],
                    2.0
                )),
                "{piece:?}"
            );
            assert!(
                piece
                    .cuts
                    .iter()
                    .all(|it| it[..3] == [0.0; 3] || is_whole(it[3], 2.0))
            );
        }
    }
}

#[test]
fn a_popup_that_the_pixel_letters_cannot_write_is_left_to_the_engine() {
    let is_drawn = |text| {
        styled(
            r#""style": "pixel""#,
            &format!(r#"{{"type": "popup", "text": "{text}"}}"#),
            1.0,
        )[0]
        .popups[0]
            .is_drawn
    };
    assert_eq!(
        ["+120 gold!", "Größe", "会心"].map(is_drawn),
        [true, false, false]
    );
}

#[test]
fn a_style_changes_the_look_and_not_the_count() {
    let effect = r#"{"type": "particle_emit", "preset": "smoke"}"#;
    let [soft, pixel, toon] = ["soft", "pixel", "toon"]
        .map(|style| styled(&format!(r#""style": "{style}""#), effect, 1.0));
    assert_eq!(
        [&soft, &pixel, &toon].map(|it| it[20].particle_count()),
        [8; 3]
    );
    let batch = &toon[20].particles[0];
    assert!(
        soft[20].particles[0].outlines.is_empty() && batch.texture == Texture::Mask(Mask::Cloud)
    );
    assert!(quads(&toon).all(|it| it.color.a == 1.0) && quads(&soft).all(|it| it.color.a < 1.0));
    assert!(
        batch
            .outlines
            .iter()
            .zip(&batch.particles)
            .filter(|(line, fill)| line.width > fill.width + 2.0 && line.color.r < 0.2)
            .count()
            == 8
    );
}
