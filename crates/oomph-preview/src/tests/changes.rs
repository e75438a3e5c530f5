//! What a comparison says has changed.

use oomph::Rules;
use serde_json::{Value, json};

use super::clips;
use crate::changes::Comparison;

/// The words for the first clip, whose two sides do or do not differ.
fn words(old: Value, new: Value, differs: bool) -> Vec<String> {
    let [old, new] = [old, new].map(|it| Rules::parse(it.to_string()).unwrap());
    Comparison::new(&old, &new).words(&clips(&new)[0], differs)
}

#[test]
fn effects_are_matched_by_type_and_notes_are_passed_over() {
    let old = json!({"id": "a", "trigger": "hit", "note": "Old", "effect": [
        {"type": "blink"}, {"type": "hit_flash", "frames": 2}]});
    let new = json!([
        {"id": "a", "trigger": "hit", "cooldown_s": 1, "effect": [
            {"type": "hit_flash", "frames": 2}, {"type": "hit_flash", "delay_s": 0.5}]},
        {"id": "b", "trigger": "hit", "effect": {"type": "blink"}},
        {"id": "elsewhere", "trigger": "jump", "effect": {"type": "blink"}},
    ]);
    assert_eq!(
        words(old, new, true),
        [
            "a › cooldown_s: not set → 1",
            "a › hit_flash 2: added",
            "a › blink: removed",
            "b: added"
        ]
    );
}

#[test]
fn a_preset_or_a_setting_is_named_only_where_it_matters() {
    let file = |preset: &str, count: u32, scale: u32| {
        json!({
            "settings": {"scale": scale}, "particles": {"mine": {"count": count}},
            "rules": {"id": "a", "trigger": "hit", "effect": {"type": "particle_emit", "preset": preset}},
        })
    };
    assert_eq!(
        words(file("mine", 4, 1), file("mine", 9, 2), true),
        ["particles › mine › count: 4 → 9", "settings › scale: 1 → 2"]
    );
    assert!(words(file("impact", 4, 1), file("impact", 9, 2), false).is_empty());
}
