//! What a form offers.

use oomph::model::PROFILES;
use oomph_edit::{Kind, Subject};
use serde_json::{Value, json};

use crate::{Desk, HIT, rule};

#[test]
fn a_row_has_its_unit_and_good_range_and_a_useful_slider() {
    let desk = Desk::new(HIT);
    let form = desk
        .draft
        .form(&Subject::new("movement", "default"))
        .unwrap();
    let row = form.row("coyote_s").unwrap().to_json();
    assert_eq!(
        (&row["unit"], &row["good"]),
        (&json!("s"), &json!([0.08, 0.17]))
    );
    assert_eq!(
        (&row["range"], &row["step"]),
        (&json!([0.0, 0.4]), &json!(0.001))
    );
    let form = desk.draft.form(&rule("hit")).unwrap();
    assert!(form.row("effect/0/duration_s").is_none(), "it has `frames`");
    assert!(form.row("effect/0/delay_s").unwrap().minor);
}

#[test]
fn every_number_of_every_profile_has_a_row_within_its_slider() {
    fn numbers(value: &Value, path: &str, found: &mut Vec<String>) {
        match value {
            Value::Number(_) => found.push(path[1..].into()),
            Value::Array(items) => (items.iter().enumerate())
                .for_each(|(index, item)| numbers(item, &format!("{path}/{index}"), found)),
            Value::Object(entries) => (entries.iter())
                .for_each(|(key, item)| numbers(item, &format!("{path}/{key}"), found)),
            _ => {}
        }
    }
    let names: Vec<_> = PROFILES.iter().map(|(name, _)| *name).collect();
    let desk = Desk::new(json!({ "extends": names }).to_string());
    let mut count = 0;
    for subject in Subject::all(desk.draft.edited().rule_set()) {
        let form = desk.draft.form(&subject).unwrap();
        let mut paths = Vec::new();
        // Comments and trailing commas keep a few from being plain JSON.
        let text = subject
            .place(desk.draft.edited().rule_set())
            .map(|it| it.text());
        numbers(
            &serde_json::from_str(text.unwrap_or("")).unwrap_or_default(),
            "",
            &mut paths,
        );
        for path in paths {
            let row = form
                .row(&path)
                .unwrap_or_else(|| panic!("{subject:?} {path}"));
            let (least, most) = row.range();
            assert!(
                (least..=most).contains(&row.value.as_f64().unwrap()),
                "{row:?}"
            );
            count += 1;
        }
    }
    assert!(count > 300, "{count}");
}

#[test]
fn an_effect_written_as_text_can_gain_a_curve_whose_input_is_offered() {
    let mut desk = Desk::new(HIT);
    let text =
        r#"{"type": "hit_pause", "frames": {"from": "@signal.damage", "map": [[3, 2], [60, 9]]}}"#;
    desk.set(&rule("hit"), "effect/0", text);
    let form = desk.draft.form(&rule("hit")).unwrap();
    let row = form.row("effect/0/frames/map/1/1").unwrap();
    assert_eq!(
        (&*row.label, row.kind),
        ("frames at damage 60", Kind::Number)
    );
    assert_eq!(
        (&*form.inputs[0].key, form.inputs[0].range),
        ("damage", Some((0.0, 60.0)))
    );
}

#[test]
fn a_preset_shows_what_it_inherits() {
    let desk = Desk::new(r#"{ "particles": { "a": { "count": 77 }, "b": { "extends": "a" } } }"#);
    let form = desk.draft.form(&Subject::new("particles", "b")).unwrap();
    assert_eq!(form.row("count").unwrap().value, 77.0);
}

#[test]
fn an_effect_of_the_users_own_has_sliders() {
    let mut desk = Desk::new(
        r#"{"effects": {"burn": {"params": {"grain": {"default": 8, "range": [1, 64]}}}}, "rules": [{"id": "hit", "trigger": "hit", "effect": []}]}"#,
    );
    assert_eq!(
        desk.draft.add_effect(
            &desk.disk,
            &rule("hit"),
            serde_json::json!({ "type": "burn" })
        ),
        Ok(())
    );
    let form = desk.draft.form(&rule("hit")).unwrap();
    assert_eq!(form.row("effect/0/grain").unwrap().range(), (1.0, 64.0));
    desk.set(&rule("hit"), "effect/0/grain", 20);
    assert!(desk.saved().contains(r#""grain": 20"#));
}

#[test]
fn a_move_that_is_written_as_true_has_sliders_in_its_tunings_units() {
    let mut desk = Desk::new(r#"{"movement": {"hero": {"run_speed": 6, "dash": true}}}"#);
    let hero = Subject::new("movement", "hero");
    let row = desk
        .draft
        .form(&hero)
        .unwrap()
        .row("dash/distance")
        .unwrap()
        .to_json();
    assert_eq!((&row["unit"], &row["value"]), (&json!("m"), &json!(2.5)));
    desk.set(&hero, "dash/distance", 4);
    desk.set(&hero, "wall_jump/lock_s", 0.2);
    let tuning = desk.draft.edited().movement_3d("hero").unwrap();
    assert_eq!((tuning.dash.enabled, tuning.dash.distance), (true, 4.0));
    assert_eq!(
        (tuning.wall_jump.enabled, tuning.wall_jump.lock_s),
        (false, 0.2)
    );
    let camera = desk
        .draft
        .form(&Subject::new("cameras_3d", "default"))
        .unwrap();
    assert_eq!(camera.row("distance").unwrap().to_json()["value"], 5);
}

#[test]
fn a_new_rule_gets_an_id_of_its_own() {
    let mut desk = Desk::new(HIT);
    for id in ["juice_hit", "juice_hit_2"] {
        assert_eq!(desk.draft.add_rule(&desk.disk, "hit").unwrap().name, id);
    }
}
