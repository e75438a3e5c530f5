//! Bars, and what dragging them writes.

use oomph::model::EffectKind;
use oomph::{Body, Rules};
use oomph_audio::Library;
use oomph_edit::{Sounds, Subject, Timeline, Trial};
use serde_json::json;

use crate::{Desk, HIT, rule};

fn timeline(rules: &Rules, subject: &Subject, muted: &[usize]) -> Timeline {
    let mut trial = Trial::new(rules, subject).unwrap();
    let label = Body::new(2).at([50.0, 0.0]);
    trial.event = trial
        .event
        .target(Body::new(1))
        .with("label", label)
        .with("damage", 60);
    trial.event.texts.push((2, "Gold: 1,250".into()));
    trial.muted = muted.into();
    let library = &mut Library::new(8040);
    Timeline::of(
        &mut trial,
        &mut Sounds {
            library,
            decode: &|_| Vec::new(),
        },
    )
}

fn of(effects: &str) -> Timeline {
    let text = format!(r#"{{ "id": "hit", "trigger": "hit", "effect": [{effects}] }}"#);
    timeline(&Rules::parse(text).unwrap(), &rule("hit"), &[])
}

fn runs(timeline: &Timeline) -> Vec<Vec<[i64; 2]>> {
    let bars = timeline.bars.iter();
    bars.map(|bar| {
        bar.runs
            .iter()
            .map(|run| run.map(|it| it.round() as i64))
            .collect()
    })
    .collect()
}

#[test]
fn bars_are_where_the_player_puts_the_effects() {
    let shown = of(r#"{ "type": "hit_pause", "frames": 6 },
        { "type": "time_scale", "scale": 0.5, "duration_s": 0.2 },
        { "type": "hit_flash", "frames": 2, "repeat": 3, "interval_s": 0.1, "delay_s": 0.05 },
        { "type": "blink", "when": { "damage": { "below": 5 } } },
        { "type": "tint", "hold": true }"#);
    let flashes = vec![[3, 2], [9, 2], [15, 2]];
    assert_eq!(
        runs(&shown),
        [vec![[0, 6]], vec![[6, 12]], flashes, vec![], vec![[0, 93]]]
    );
    assert_eq!(shown.slowness[5..7], [1.0, 0.5]);
    assert_eq!(shown.bars[1].levels[5..7], [0.0, 1.0]);
    assert!(
        shown.bars[4].levels.len() < shown.frames,
        "what is held is let go"
    );
}

#[test]
fn a_curve_is_the_effects_own() {
    let shown =
        of(r#"{ "type": "camera_shake", "trauma": 1, "frames": 10 }, { "type": "light_flash" }"#);
    for (frame, level) in shown.bars[0].levels.iter().enumerate() {
        assert!(
            (level - (1.0 - frame as f32 / 10.0).powi(2)).abs() < 1e-3,
            "{frame}"
        );
    }
}

#[test]
fn what_never_ends_is_cut_off() {
    let shown =
        of(r#"{ "type": "tint", "duration_s": 3600 }, { "type": "blink", "delay_s": 3600 }"#);
    assert_eq!(shown.frames, 1800);
    assert!(of(r#"{ "type": "shatter" }, { "type": "decal" }"#).frames < 100);
}

#[test]
fn a_muted_cue_keeps_its_bar_and_is_not_heard() {
    let rules = Rules::parse(
        r#"{ "id": "hit", "trigger": "hit", "effect": { "type": "play_sound", "cue": "death" } }"#,
    )
    .unwrap();
    let [heard, muted] = [&[][..], &[0]].map(|it| timeline(&rules, &rule("hit"), it));
    let is_heard = |it: &Timeline| it.soundtrack.frames.iter().any(|it| it[0].abs() > 0.1);
    assert!(is_heard(&heard) && !is_heard(&muted));
    assert_eq!(heard.bars[0].levels, muted.bars[0].levels);
}

#[test]
fn every_sample_has_a_curve_and_can_be_added_moved_and_stretched() {
    // `play` needs a rule to play.
    let mut desk = Desk::new(format!(
        r#"{HIT} {{ "id": "other", "trigger": "other", "effect": [] }}"#
    ));
    let samples = desk.draft.samples(&desk.disk).unwrap();
    for (kind, _) in EffectKind::ALL {
        assert!(
            samples.all.iter().any(|it| it.effect["type"] == *kind),
            "{kind}"
        );
    }
    let (mut flat, mut tried) = (Vec::new(), Vec::new());
    for sample in &samples.all {
        let shown = timeline(&samples.rules, &sample.subject, &[]);
        if shown
            .bars
            .iter()
            .any(|it| it.levels.is_empty() && !it.needs_game)
        {
            flat.push(sample.name.as_str());
        }
        if tried.contains(&&sample.effect["type"]) {
            continue;
        }
        tried.push(&sample.effect["type"]);
        let (hit, path) = (rule("hit"), "effect/2");
        desk.draft
            .add_effect(&desk.disk, &hit, sample.effect.clone())
            .unwrap();
        let bar = |desk: &Desk| timeline(desk.draft.edited(), &hit, &[]).bars.remove(2);
        let before = bar(&desk).runs[0][0];
        desk.draft
            .move_effect(&desk.disk, &hit, path, 11.0)
            .unwrap();
        let [start, length] = bar(&desk).runs[0];
        assert_eq!((start - before).ceil(), 11.0, "{}", sample.name);
        if bar(&desk).stretches() {
            desk.draft
                .stretch_effect(&desk.disk, &hit, path, [length, 7.0])
                .unwrap();
            assert_eq!(bar(&desk).runs[0][1].round(), 7.0, "{}", sample.name);
        }
        desk.draft.revert(&desk.disk);
    }
    assert_eq!(
        flat,
        ["music_state", "music_layers"],
        "only these need a track"
    );
}

#[test]
fn a_drag_keeps_a_random_or_mapped_time_and_refuses_a_bound_one() {
    let effects = r#"{ "id": "hit", "trigger": "hit", "effect": [
        { "type": "hit_pause", "frames": { "from": "@signal.damage", "map": [[1, 2], /* big */ [60, 8]] } },
        { "type": "blink", "delay_s": { "random": [0, 0.1] }, "duration_s": "@signal.time" } ] }"#;
    let (mut desk, hit) = (Desk::new(effects), rule("hit"));
    desk.draft
        .stretch_effect(&desk.disk, &hit, "effect/0", [8.0, 12.0])
        .unwrap();
    desk.draft
        .move_effect(&desk.disk, &hit, "effect/1", 6.0)
        .unwrap();
    let refusal = desk
        .draft
        .stretch_effect(&desk.disk, &hit, "effect/1", [6.0, 9.0]);
    assert!(
        refusal
            .unwrap_err()
            .0
            .contains("`duration_s` comes from the game")
    );
    let wanted = effects
        .replace("[1, 2]", "[1, 3]")
        .replace("60, 8", "60, 12")
        .replace("[0, 0.1]", "[0.1, 0.2]");
    assert_eq!(desk.saved(), wanted);
}

#[test]
fn a_copy_goes_after_its_effect_in_any_layout() {
    let blink = r#"{ "type": "blink" }"#;
    let cases = [
        ("B", "[\n  B,\n  B\n]"),
        ("[B]", "[B, B]"),
        ("[B, T]", "[B, B, T]"),
        (
            "[\r\n  B, // mine\r\n  // next\r\n  T\r\n]",
            "[\r\n  B, // mine\r\n  B,\r\n  // next\r\n  T\r\n]",
        ),
        (
            "[\n  B, /* a\n b */\n  T,\n]",
            "[\n  B, /* a\n b */\n  B,\n  T,\n]",
        ),
        ("[\n  B\n  , T\n]", "[\n  B\n  , B, T\n]"),
    ];
    for (before, after) in cases {
        let file = |effects: &str| {
            let effects = effects
                .replace('B', blink)
                .replace('T', r#"{ "type": "tint" }"#);
            format!(r#"{{ "id": "hit", "trigger": "hit", "effect": {effects} }}"#)
        };
        let mut desk = Desk::new(file(before));
        let path = if before == "B" { "effect" } else { "effect/0" };
        desk.draft
            .duplicate_effect(&desk.disk, &rule("hit"), path)
            .unwrap();
        assert_eq!(desk.saved(), file(after));
    }
}

#[test]
fn only_the_points_that_differ_are_written_again() {
    let file = |map: &str| {
        let trauma = format!(r#"{{ "from": "@signal.damage", "map": {map} }}"#);
        format!(
            r#"{{ "id": "hit", "trigger": "hit", "effect": {{ "type": "camera_shake", "trauma": {trauma} }} }}"#
        )
    };
    let mut desk = Desk::new(file("[[1, 0.10] /* soft */, [9, 0.90]]"));
    let path = desk.draft.form(&rule("hit")).unwrap().curves.remove(0).path;
    for (points, written) in [
        (
            json!([[1, 0.1], [5, 0.2], [9, 0.9]]),
            "[[1, 0.10] /* soft */, [5, 0.2], [9, 0.90]]",
        ),
        (
            json!([[1, 0.1], [6, 0.3], [9, 0.9]]),
            "[[1, 0.10] /* soft */, [6, 0.3], [9, 0.90]]",
        ),
        (
            json!([[1, 0.1], [9, 0.9]]),
            "[[1, 0.10] /* soft */, [9, 0.90]]",
        ),
    ] {
        desk.draft
            .put(&desk.disk, &rule("hit"), &path, &points)
            .unwrap();
        assert_eq!(desk.saved(), file(written));
    }
}

#[test]
fn a_css_colour_is_given_to_the_controls_as_hex() {
    let mut desk = Desk::new(HIT);
    let tint = json!({ "type": "tint", "color": "green" });
    desk.draft
        .add_effect(&desk.disk, &rule("hit"), tint)
        .unwrap();
    let form = desk.draft.form(&rule("hit")).unwrap();
    assert_eq!(
        form.row("effect/2/color").unwrap().to_json()["value"],
        "#008000"
    );
}
