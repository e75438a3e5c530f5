//! Each finding has a file that trips it, and a near miss that does not.

use oomph::Severity;

use crate::findings;

/// The finding, a file with `$` in it, what trips it in that place, and what just does not.
type Case = (&'static str, String, &'static str, &'static str);

fn rule(trigger: &str, keys: &str, effects: &str) -> String {
    format!(r#"{{ "id": "{trigger}", "trigger": "{trigger}", {keys} "effect": [{effects}] }}"#)
}

fn one(effects: &str) -> String {
    rule("thing", "", effects)
}

fn classed(class: &str, effects: &str) -> String {
    rule("thing", &format!(r#""class": "{class}","#), effects)
}

fn file(keys: &str, rules: &[String]) -> String {
    format!(r#"{{ {keys} "rules": [{}] }}"#, rules.join(","))
}

const SOUND: &str = r#"{ "type": "play_sound", "cue": "hit_light" }"#;

#[rustfmt::skip]
fn lengths() -> Vec<Case> {
    let shakes = rule("part", "", r#"{ "type": "camera_shake", "duration_s": 0.5 }"#);
    let preset = |keys| file(&format!(r#""particles": {{ {keys} }},"#), &[one(r#"{ "type": "particle_emit", "preset": "bits" }"#)]);
    let combo = |keys| format!(r#"{{ "combos": {{ "sword": {{ {keys} }} }} }}"#);
    vec![
        ("long-shake", one(r#"{ "type": "camera_shake", "duration_s": $ }"#), "1.05", "1"),
        ("long-shake", one(r#"{ "type": "camera_shake", "frames": $ }"#), "61", "60"),
        ("long-shake", one(r#"{ "type": "camera_shake", "duration_s": 0.3, "repeat": $ }"#), "4", "3"),
        ("long-shake", one(r#"{ "type": "camera_shake", "duration_s": 0.3, "repeat": 9, "interval_s": $ }"#), "0.3", "0.6"),
        ("long-shake", one(r#"{ "type": "camera_shake", "duration_s": { "random": [0.2, $] } }"#), "1.01", "1"),
        ("long-shake", one(r#"{ "type": "camera_shake", "duration_s": { "from": "@signal.x", "map": [[0, 0.2], [5, $], [9, 0.3]] } }"#), "2", "1"),
        ("long-shake", one(r#"{ "type": "camera_shake", "duration_s": $, "delay_s": 900, "when": { "x": { "above": 7 }, "group": "big" } }"#), "2", "1"),
        ("long-shake", rule("thing", r#""chance": 0.001, "when": { "surface": "ice" },"#, r#"{ "type": "camera_shake", "duration_s": $ }"#), "2", "1"),
        ("long-shake", file("", &[shakes, one(r#"{ "type": "play", "rule": "part", "repeat": $, "interval_s": 0.5 }"#)]), "3", "2"),
        ("long-shake", file(r#""settings": { "trauma_decay": $ },"#, &[one(r#"{ "type": "camera_shake", "trauma": 0.9 }"#)]), "0.5", "1"),
        ("long-slow-motion", one(r#"{ "type": "time_scale", "duration_s": $ }"#), "1.1", "1"),
        ("long-slow-motion", one(r#"{ "type": "time_scale", "scale": $, "duration_s": 2 }"#), "0.9", "1.5"),
        ("long-slow-motion", one(r#"{ "type": "hit_pause", "frames": $ }, { "type": "time_scale", "duration_s": 0.9 }"#), "30", "13"),
        ("long-duck", one(r#"{ "type": "audio_duck", "duration_s": $ }"#), "1.5", "1.45"),
        ("long-duck", one(r#"{ "type": "audio_duck", "repeat": $ }"#), "4", "3"),
        ("flash-length", one(r#"{ "type": "flash_overlay", "duration_s": $ }"#), "0.35", "0.3"),
        ("flash-length", one(r#"{ "type": "flash_overlay", "frames": $ }"#), "2", "3"),
        ("flash-length", classed("level_clear", r#"{ "type": "flash_overlay", "duration_s": $ }"#), "0.6", "0.5"),
        ("flash-length", one(r#"{ "type": "hit_flash", "duration_s": $ }"#), "0.15", "0.12"),
        ("pause-length", one(r#"{ "type": "hit_pause", "frames": $ }"#), "14", "13"),
        ("pause-length", one(r#"{ "type": "hit_pause", "frames": $ }"#), "2", "3"),
        ("pause-length", classed("boss_death", r#"{ "type": "hit_pause", "duration_s": $ }"#), "0.9", "0.8"),
        ("particle-life", preset(r#""bits": { "life_s": [0.5, $] }"#), "1.2", "1"),
        ("particle-life", preset(r#""bits": { "life_s": $ }"#), "0.2", "0.3"),
        ("particle-life", preset(r#""bits": { "extends": "$", "life_s": 2 }"#), "dust", "smoke"),
        ("popup-length", one(r#"{ "type": "popup", "duration_s": $ }"#), "1.2", "1"),
        ("popup-length", one(r#"{ "type": "popup", "duration_s": $ }"#), "0.5", "0.6"),
        ("slow-anticipation", r#"{ "combos": { "player": { "actions": { "cut": { "anticipation_frames": $ } } } } }"#.into(), "4", "3"),
        ("slow-anticipation", r#"{ "combos": { "$": { "actions": { "cut": { "anticipation_frames": 12 } } } } }"#.into(), "hero", "EnemyKnight"),
        ("slow-anticipation", rule("jump", "", r#"{ "type": "squash", "delay_s": $ }"#), "0.07", "0.05"),
        ("tight-window", r#"{ "movement": { "hero": { "coyote_s": $ } } }"#.into(), "0.034", "0.05"),
        ("tight-window", r#"{ "movement": { "hero": { "buffer_s": $ } } }"#.into(), "0.016", "0.05"),
        ("tight-window", combo(r#""buffer_frames": $"#), "2", "3"),
        ("tight-window", combo(r#""actions": { "a": { "cancels": [{ "press": "x", "into": "a", "from_frame": 8, "until_frame": $ }] } }"#), "10", "11"),
    ]
}

#[rustfmt::skip]
fn hierarchy() -> Vec<Case> {
    let shake = |size: &str| format!(r#"{{ "type": "camera_shake", "magnitude": {size}, "duration_s": 0.3 }}"#);
    let loud = ["a", "b", "c", "d", "e", "f", "g"].map(|name| rule(name, "", &shake("0.6")));
    let burst = |name, preset: &str| rule(name, "", &format!(r#"{{ "type": "particle_emit", "preset": "{preset}" }}"#));
    let dip = |keys, effect| rule("enemy_hit", keys, effect);
    vec![
        ("too-much-juice", file("", &[loud.join(","), one(&shake("$"))]), "0.6", "0.3"),
        ("outdoes-death", file("", &[rule("coinCollected", "", &shake("$")), rule("player_died", "", &shake("0.4"))]), "0.7", "0.4"),
        ("outdoes-death", file("", &[rule("hit", "", &shake("0.2")), rule("$", "", SOUND)]), "enemy_destroyed", "bullet_destroyed"),
        ("dip-on-common-hit", dip("", r#"{ "type": "time_scale", "scale": 0.7, "duration_s": $ }"#), "0.2", "0.1"),
        ("dip-on-common-hit", dip(r#""when": { $ },"#, r#"{ "type": "time_scale", "scale": 0.2 }"#), "", r#""damage": { "at_least": 30 }"#),
        ("generic-particles", file("", &[burst("jump", "sparkles"), burst("hit", "sparkles"), burst("coin", "sparkles"), burst("died", "$")]), "sparkles", "blood"),
        ("over-budget", classed("pickup", &shake("$")), "0.25", "0.2"),
        ("over-budget", classed("enemy_hit", r#"{ "type": "flash_overlay", "alpha": $ }"#), "0.4", "0.3"),
        ("over-budget", classed("footstep", r#"{ "type": "particle_emit", "count": 5, "repeat": $ }"#), "4", "3"),
        ("over-budget", classed("ui", r#"{ "type": "hit_pause", "frames": $ }"#), "8", "5"),
        ("over-budget", classed("enemy_hit", r#"{ "type": "camera_shake", "trauma": 0.3, "repeat": 3, "interval_s": $ }"#), "0.02", "0.2"),
        ("over-budget", one(r#"{ "type": "particle_emit", "count": $ }"#), "500", "400"),
    ]
}

#[rustfmt::skip]
fn gaps() -> Vec<Case> {
    let beep = |keys| file(&format!(r#""sounds": {{ "beep": {{ {keys} }} }},"#), &[classed("footstep", r#"{ "type": "play_sound", "cue": "beep" }, { "type": "squash" }"#)]);
    let sequence = |text| format!(r#"{{ "type": "play_sound", "cue": "stinger_ending" }}, {{ "type": "camera_zoom" }}, {{ "type": "banner", "text": "{text}" }}"#);
    let ending = |name, text| rule(name, r#""class": "ending","#, &sequence(text));
    vec![
        ("no-hurt-feedback", rule("player_hurt", "", "$"), "", r#"{ "type": "hit_flash" }"#),
        ("silent-rule", one(r#"{ "type": "hit_flash" }, $"#), r#"{ "type": "audio_duck" }"#, SOUND),
        ("silent-rule", file("", &[one(r#"{ "type": "hit_flash" }"#), format!(r#"{{ "id": "other", "trigger": "$", "effect": {SOUND} }}"#)]), "other", "thing"),
        ("silent-rule", file("", &[one(r#"{ "type": "hit_flash" }, { "type": "play", "rule": "part" }"#), rule("part", "", "$")]), "", SOUND),
        ("silent-rule", rule("$", r#""class": "ui","#, r#"{ "type": "spring" }"#), "play_pressed", "panel_opened"),
        ("silent-rule", one(r#"{ "type": "count", "to": 5, "cue": $ }"#), "null", r#""tick""#),
        ("out-of-sync", one(r#"{ "type": "hit_flash" }, { "type": "play_sound", "cue": "ding", "delay_s": $ }"#), "0.0333", "0.02"),
        ("out-of-sync", one(&format!(r#"{{ "type": "hit_flash", "delay_s": $ }}, {SOUND}"#)), "0.05", "0.016"),
        ("out-of-sync", beep(r#""body": { "synth": {}, "offset_s": $ }"#), "0.05", "0.01"),
        ("no-variation", beep(r#""body": { "synth": {} }, "random_pitch": $"#), "0", "0.05"),
        ("no-variation", beep(r#""body": $"#), r#""a.wav""#, r#"["a.wav", "b.wav"]"#),
        ("frozen-burst", one(r#"{ "type": "hit_pause" }, { "type": "particle_emit", "clock": "$" }"#), "game", "feel"),
        ("frozen-burst", one(r#"{ "type": "hit_pause", "scope": "$" }, { "type": "particle_emit", "clock": "game" }"#), "global", "targets"),
        ("camera-snap", r##"{ "transitions": { "level": { "color": "#000", "out_s": 0.5, "glide_s": $ } } }"##.into(), "0", "0.4"),
        ("camera-snap", one(r#"{ "type": "camera_lerp", "in_s": $ }"#), "0", "0.4"),
        ("missing-signature", classed("boss_entrance", r#"{ "type": "play_sound", "cue": "stinger_boss" }, { "type": "camera_zoom" }, $"#), "", r#"{ "type": "banner", "text": "Ox" }"#),
        ("missing-signature", file("", &[ending("good", "Fin"), ending("bad", "$")]), "Fin", "Alas"),
        ("stinger-length", classed("boss_entrance", r#"{ "type": "play_sound", "cue": "$" }"#), "click", "stinger_boss"),
        ("stinger-length", classed("boss_death", r#"{ "type": "play_sound", "cue": "stinger_boss", "pitch": $ }"#), "0.5", "1"),
    ]
}

#[rustfmt::skip]
fn comfort() -> Vec<Case> {
    let genre = |name, trigger, effect| file(&format!(r#""genre": "{name}","#), &[rule(trigger, "", effect)]);
    let shake = r#"{ "type": "camera_shake" }"#;
    vec![
        ("genre-mismatch", genre("$", "solved", r#"{ "type": "hit_pause" }"#), "puzzle", "rpg"),
        ("genre-mismatch", genre("puzzle", "solved", r#"{ "type": "$" }"#), "time_scale", "camera_zoom"),
        ("genre-mismatch", genre("puzzle", "$", shake), "PieceMoved", "BombExploded"),
        ("genre-mismatch", genre("racing", "$", shake), "drift", "wall_hit"),
        ("too-much-yaw", r#"{ "settings": { "shake_yaw": $ } }"#.into(), "0.6", "0.5"),
        ("ducks-own-bus", one(&format!(r#"{{ "type": "audio_duck", "buses": {{ "$": 1 }} }}, {SOUND}"#)), "SFX", "Music"),
        ("ducks-own-bus", one(r#"{ "type": "audio_duck" }, { "type": "play_sound", "cue": "ding", "bus": "$" }"#), "Music", "UI"),
        ("ducks-own-bus", file(r#""settings": { "duck_weights": { "SFX": $ } },"#, &[one(r#"{ "type": "audio_duck" }"#)]), "0.5", "0"),
        ("fast-flashes", one(r#"{ "type": "flash_overlay", "repeat": 4, "interval_s": $ }"#), "1", "1.05"),
        ("fast-flashes", one(r#"{ "type": "flash_overlay", "hold": true, "interval_s": $ }"#), "0.2", "1.2"),
        ("fast-flashes", one(r#"{ "type": "flash_overlay", "repeat": $ }"#), "2", "1"),
        ("fast-flashes", one(r#"{ "type": "flash_overlay" }, { "type": "flash_overlay", "delay_s": $ }"#), "0.3", "0"),
        ("unused-parameter", file(r#""parameters": { "heat": {} },"#, &[one(r#"{ "type": "tint", "amount": $ }"#)]), "1", r#""@parameter.heat""#),
        ("unknown-finding", r#"{ "allow": ["$"] }"#.into(), "long_shake", "long-shake"),
        ("unknown-cue", one(r#"{ "type": "play_sound", "cue": "$" }"#), "dong", "ding"),
        ("unknown-music", one(r#"{ "type": "music_state", "state": "$" }"#), "of", "off"),
    ]
}

fn severity(name: &str, text: &str) -> Option<Severity> {
    let named = findings(text).into_iter().filter(|it| it.name == name);
    named.map(|finding| finding.severity).max()
}

fn cases() -> Vec<Case> {
    [lengths(), hierarchy(), gaps(), comfort()].concat()
}

#[test]
fn each_finding_has_a_trip_and_a_near_miss() {
    let mut wrong = Vec::new();
    for (name, text, trip, miss) in cases() {
        for (value, warns) in [(trip, true), (miss, false)] {
            let text = text.replace('$', value);
            let found = severity(name, &text);
            // A mild dip is worth a note. Any other near miss is not mentioned at all.
            let quiet =
                found.is_none() || (name == "dip-on-common-hit" && found == Some(Severity::Note));
            if (warns && found != Some(Severity::Warning)) || (!warns && !quiet) {
                wrong.push(format!("{name} is {found:?} for {text}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_finding_is_without_a_case_or_a_row_in_the_manual() {
    let elsewhere = ["doubled-rule", "unreadable-sound", "too-much-to-check"];
    let (cases, manual) = (cases(), include_str!("../../../../docs/checks.md"));
    for name in oomph_check::FINDINGS {
        let of_project = include_str!("projects.rs").contains(&format!("\"{name}\""));
        assert!(
            cases.iter().any(|it| it.0 == *name) || of_project || elsewhere.contains(name),
            "{name}"
        );
        assert!(manual.contains(&format!("| `{name}` |")), "{name}");
    }
}

#[test]
fn a_rule_that_plays_beside_the_one_that_it_should_replace_is_a_note() {
    let both = format!(r#"{{ "type": "hit_flash" }}, {SOUND}"#);
    let doubled = |keys, effects: &str, id| {
        let text = file(
            r#""extends": "shooter","#,
            &[rule("enemy_hit", keys, effects)],
        );
        severity("doubled-rule", &text.replacen("enemy_hit", id, 1))
    };
    assert_eq!(doubled("", &both, "mine"), Some(Severity::Note));
    assert_eq!(doubled("", &both, "juice_enemy_hit"), None);
    assert_eq!(doubled("", SOUND, "mine"), None);
    assert_eq!(
        doubled(r#""when": { "group": "big" },"#, &both, "mine"),
        None
    );
}

#[test]
fn what_a_game_may_well_mean_is_a_note() {
    let note = Some(Severity::Note);
    assert_eq!(severity("no-hurt-feedback", &one(SOUND)), note);
    assert_eq!(
        severity("no-hurt-feedback", r#"{ "genre": "puzzle" }"#),
        None
    );
    for held in [
        r#""hold": true"#,
        r#""hold": true, "interval_s": 0.1, "duration_s": 0.2"#,
    ] {
        let text = one(&format!(r#"{{ "type": "camera_shake", {held} }}"#));
        assert_eq!(severity("long-shake", &text), note);
    }
    assert_eq!(
        severity(
            "tight-window",
            r#"{ "movement": { "a": { "coyote_s": 0 } } }"#
        ),
        note
    );
    assert_eq!(
        severity("missing-signature", &rule("boss_died", "", SOUND)),
        note
    );
}

#[test]
fn a_finding_points_at_its_value_and_gives_the_total() {
    let text = one("{ \"type\": \"camera_shake\",\n\"duration_s\": 0.4,\n\"repeat\": 3 }");
    let found = findings(&text);
    let shake = found.iter().find(|it| it.name == "long-shake").unwrap();
    assert_eq!((shake.place.line(), shake.place.text()), (3, "3"));
    assert!(
        shake.message.contains("for 1.2 s over 3 effects"),
        "{shake}"
    );
}

#[test]
fn the_work_of_a_check_has_a_limit() {
    let rules = |count| {
        let flood = r#"{ "type": "emit", "name": "a", "repeat": 1000, "interval_s": 0 }"#;
        let inner = rule("flood", "", &[flood; 30].join(","));
        let plays = (0..count).map(|nth| {
            rule(
                &format!("r{nth}"),
                "",
                r#"{ "type": "play", "rule": "flood" }"#,
            )
        });
        file("", &plays.chain([inner]).collect::<Vec<_>>())
    };
    assert!(severity("too-much-to-check", &rules(2)).is_some());
    assert!(severity("too-much-to-check", &rules(0)).is_none());
}

#[test]
fn a_flood_of_one_finding_is_cut_short_and_counted() {
    let silent = (0..203).map(|nth| rule(&format!("r{nth}"), "", r#"{ "type": "squash" }"#));
    let report = oomph_check::check(&oomph::Rules::parse(silent.collect::<String>()).unwrap());
    assert_eq!(crate::warnings(&report.findings).len(), 200);
    assert!(report.summary.starts_with("3 more of the same names"));
}

#[test]
fn the_report_ends_with_the_profile_and_the_tiers() {
    let summary = |name| oomph_check::check(&oomph::Rules::load(name).unwrap()).summary;
    for (name, juice) in [("puzzle", "low"), ("rpg", "medium"), ("shooter", "high")] {
        assert!(summary(name).starts_with(&format!("Profile: {juice} juice.")));
    }
    let bare = oomph::Rules::parse(rule("hit", "", r#"{ "type": "squash" }"#)).unwrap();
    let bare = oomph_check::check(&bare).summary;
    assert!(
        bare.contains(
            "Tier 1 lacks sound on core actions, shake, hit-pause.\nTier 2 lacks hit flash,"
        ),
        "{bare}"
    );
}
