//! The events that are made up, and recordings moved onto the stage.

use oomph::model::{Entry, PROFILES};
use oomph::trace::Recording;
use oomph::{Datum, Rules};

use super::{clips, rules};
use crate::script::{Clip, event_of, restaged};
use crate::stage::{Act, HERO, LINEUP};
use crate::take;

fn captions(clip: &Clip) -> Vec<String> {
    clip.signals().into_iter().map(|it| it.caption).collect()
}

fn assert_all_play_without_warnings(rules: &Rules) {
    let mut started = Vec::new();
    for beat in clips(rules).iter().flat_map(|clip| &clip.beats) {
        assert!(!beat.is_cut, "{:?}", beat.actions);
        take::play(Some(rules), beat, |moment| {
            assert_eq!(moment.frame.warnings, []);
            started.extend(moment.journal.iter().filter_map(|entry| match entry {
                Entry::Started { rule, effect, .. } => Some((rule.id.clone(), *effect)),
                _ => None,
            }));
            true
        });
    }
    for (id, rule) in &rules.rule_set().rules {
        for effect in 0..rule.effect.len() {
            assert!(
                started.contains(&(id.clone(), effect)),
                "effect {effect} of {id} never starts"
            );
        }
    }
}

#[test]
fn every_effect_of_every_profile_plays() {
    for (name, _) in PROFILES {
        assert_all_play_without_warnings(&Rules::load(name).unwrap());
    }
}

#[test]
fn bindings_conditions_chance_and_holds_are_all_served() {
    let text = r#"[
      {"id": "a", "trigger": "zap", "chance": 0.1, "when": {"group": "robots", "power": {"above": 0.2, "below": 0.4}},
       "effect": [
        {"type": "tint", "color": "@signal.hue", "target": "@signal.victim", "hold": true},
        {"type": "camera_shake", "trauma": "@signal.power", "duration_s": "@signal.length"},
        {"type": "particle_emit", "position": "@signal.where", "direction": "@signal.way", "target": "Gun"},
        {"type": "popup", "when": {"surface": "metal"}},
        {"type": "banner", "text": "{name} {wave}", "when": {"surface": ["wood", "ice"], "crit": true}},
        {"type": "play", "rule": "b"}]},
      {"id": "b", "trigger": "echo", "effect": {"type": "popup", "text": "{gain}", "when": {"gain": {"not": 12, "at_least": 12}}}},
      {"id": "c", "trigger": {"type": "overlap", "change": "exit"}, "effect": {"type": "blink"}}]"#;
    assert_all_play_without_warnings(&Rules::parse(text).unwrap());
}

#[test]
fn a_curve_is_shown_at_its_ends_and_its_middle() {
    let clips = clips(&Rules::load("impact").unwrap());
    assert_eq!(
        captions(&clips[0]),
        ["damage: 3", "damage: 25", "damage: 60"]
    );
}

#[test]
fn rules_that_exclude_each_other_get_a_beat_each() {
    let clips = clips(&Rules::load("rpg").unwrap());
    let status = clips.iter().find(|clip| clip.name == "status").unwrap();
    assert_eq!(captions(status), ["status: poison", "status: burning"]);
}

#[test]
fn a_signal_without_a_class_is_staged_by_its_words() {
    for (name, act) in [
        ("PlayerDied", Act::Death),
        ("player-hit", Act::Hurt),
        ("ENEMY_HIT", Act::Strike),
        ("bossDefeated", Act::BossKill),
        ("coin_collected", Act::Pickup),
        ("double_jump", Act::Jump),
        ("white", Act::Stand),
    ] {
        assert_eq!(Act::of(name, None, None), act, "{name}");
    }
}

#[test]
fn an_endless_effect_is_cut_off() {
    let clips = clips(&rules("hit", r#"{"type": "tint", "duration_s": 3600}"#));
    assert!(clips[0].beats[0].is_cut);
    assert_eq!(clips[0].frames(), 624);
}

#[test]
fn a_recording_from_anywhere_in_a_level_plays_in_view() {
    let lines = r#"
      {"t": 0.1, "signal": "enemy_hit", "target": 1}
      {"t": 5.5, "signal": "enemy_hit", "target": 70, "at": [9000, 400], "payload": {"position": [9004, 398]}}
      {"t": 5.6, "signal": "player_hit", "target": 71, "at": [3, 1, -8], "payload": {"direction": [0, 1, 0]}}
      {"t": 5.7, "signal": "enemy_hit", "target": 72}
      {"t": 5.8, "signal": "enemy_killed", "target": 70}"#;
    let (rules, recording) = (
        Rules::load("shooter").unwrap(),
        Recording::parse("e", lines).unwrap(),
    );
    let clip = restaged(&recording, 5.0, &[&rules]);
    let frames = Vec::from_iter(clip.signals().iter().map(|it| it.frame));
    assert_eq!(frames, [30, 36, 42, 48]);
    assert_eq!(captions(&clip)[2].trim(), "enemy_hit at 0.70 s");
    let events = Vec::from_iter(
        clip.beats[0]
            .actions
            .iter()
            .filter_map(|it| event_of(&it.1)),
    );
    let targets = Vec::from_iter(events.iter().map(|it| it.target.unwrap().id));
    assert_eq!(targets, [LINEUP[0], HERO, LINEUP[1], LINEUP[0]]);
    assert_eq!(
        events[0].payload.get("position"),
        Some(&Datum::Vector2([68.0, 44.0]))
    );
    assert_eq!(
        events[1].payload.get("direction"),
        Some(&Datum::Vector2([0.0, -24.0]))
    );
}

#[test]
fn a_frame_is_counted_from_its_own_event() {
    let events = "{\"t\": 0.5, \"signal\": \"hit\"}\n{\"t\": 1, \"signal\": \"hit\"}";
    let recording = oomph::trace::Recording::parse("events", events).unwrap();
    let rules = super::rules("hit", r#"{"type": "blink"}"#);
    let clip = restaged(&recording, 0.0, &[&rules]);
    assert_eq!(clip.clock(59), "frame +29 of event 1");
    assert_eq!(clip.clock(60), "frame +0 of event 2");
    assert_eq!(clips(&rules)[0].clock(20), "frame -4");
}
