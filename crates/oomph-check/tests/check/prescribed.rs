//! What the craft's own tables prescribe draws no warning.

use oomph::model::{Genre, PROFILES};

use crate::assert_no_warning;

#[test]
fn the_profiles_and_the_starter_files() {
    PROFILES
        .iter()
        .for_each(|(_, text)| assert_no_warning(text));
    for genre in Genre::ALL {
        let starter = oomph_check::starter(*genre);
        assert_eq!(
            oomph::Rules::parse(&starter).unwrap().rule_set().genre,
            Some(*genre)
        );
        assert!(
            starter.contains(r#""settings": { "scale": "auto""#),
            "{starter}"
        );
        assert_no_warning(&starter);
    }
}

#[test]
fn the_built_in_library_as_a_users_own_file() {
    assert_no_warning(include_str!(
        "../../../oomph/profiles/library/transitions.jsonc"
    ));
    assert_no_warning(include_str!("../../../oomph/src/control/builtin.jsonc"));
    let presets = include_str!("../../../oomph/profiles/library/particles.jsonc");
    PROFILES
        .iter()
        .for_each(|(_, text)| assert_no_warning(&format!("{presets}{text}")));
}

#[test]
fn a_hit_in_every_channel_that_grows_with_its_damage() {
    let rule = r##"{
      "id": "juice_enemy_hit", "class": "enemy_hit", "trigger": "enemy_hit",
      "effect": [
        { "type": "hit_pause", "frames": 4 },
        { "type": "hit_flash", "color": "#ffffff", "duration_s": 0.08 },
        { "type": "camera_shake", "trauma": { "from": "@signal.damage", "map": [[3, 0.2], [60, 0.9]] } },
        { "type": "audio_duck", "amount": 0.5, "duration_s": 0.45 },
        { "type": "flash_overlay", "color": "#ffffff", "alpha": 0.1, "duration_s": 0.05 },
        { "type": "time_scale", "scale": 0.7, "duration_s": 0.1 },
        { "type": "particle_emit", "preset": "spark_burst", "position": "@signal.position", "count": 6 },
        { "type": "play_sound", "cue": "hit_light" }
      ]
    }"##;
    assert_no_warning(rule);
    for order in ["together", "staged"] {
        assert_no_warning(&format!(
            r#"{{ "extends": "shooter", "settings": {{ "hit_order": "{order}" }}, "rules": [{rule}] }}"#
        ));
    }
}

#[test]
fn the_impact_table_as_an_enemys_hit() {
    let impact = PROFILES
        .iter()
        .find(|(name, _)| *name == "impact")
        .unwrap()
        .1;
    assert_no_warning(&impact.replace(
        r#""trigger": "damaged""#,
        r#""trigger": "hit", "class": "enemy_hit""#,
    ));
}

#[test]
fn every_row_of_the_budget_in_one_file() {
    // Class, shake and its length, flash and its length, particles, time scale and its length, cue.
    #[rustfmt::skip]
    let rows = [
        ("boss_death", (1.0, 0.8), (0.4, 0.4), (60, "spark_burst"), (0.2, 0.8), "stinger_boss"),
        ("player_death", (0.8, 0.6), (0.3, 0.3), (30, "dust"), (0.3, 0.5), "stinger_defeat"),
        ("player_hit", (0.4, 0.4), (0.2, 0.1), (10, "dust"), (0.7, 0.1), "pain"),
        ("explosion", (0.8, 0.5), (0.0, 0.0), (50, "smoke"), (1.0, 0.0), "explosion"),
        ("enemy_death", (0.3, 0.3), (0.0, 0.0), (15, "dust"), (1.0, 0.0), "death"),
        ("enemy_hit", (0.15, 0.2), (0.1, 0.05), (6, "spark_burst"), (1.0, 0.0), "hit_light"),
        ("weapon_fire", (0.1, 0.1), (0.0, 0.0), (1, "shell"), (1.0, 0.0), "shot"),
        ("pickup", (0.05, 0.1), (0.0, 0.0), (8, "sparkles"), (1.0, 0.0), "ding"),
        ("level_clear", (0.0, 0.0), (0.3, 0.5), (100, "confetti"), (1.0, 0.0), "stinger_victory"),
        ("milestone", (0.0, 0.0), (0.3, 0.2), (100, "confetti"), (0.0, 0.3), "fanfare"),
        ("movement", (0.0, 0.0), (0.0, 0.0), (5, "dust"), (1.0, 0.0), "jump"),
        ("footstep", (0.0, 0.0), (0.0, 0.0), (2, "dust"), (1.0, 0.0), "step"),
    ];
    let rules = rows.map(|(class, shake, flash, (count, preset), time, cue)| {
        let effects = [
            (
                shake.1,
                format!(
                    r#""camera_shake", "magnitude": {}, "duration_s": {}"#,
                    shake.0, shake.1
                ),
            ),
            (
                flash.1,
                format!(
                    r#""flash_overlay", "alpha": {}, "duration_s": {}"#,
                    flash.0, flash.1
                ),
            ),
            (
                time.1,
                format!(
                    r#""time_scale", "scale": {}, "duration_s": {}"#,
                    time.0, time.1
                ),
            ),
            (
                1.0,
                format!(r#""particle_emit", "preset": "{preset}", "count": {count}"#),
            ),
            (1.0, format!(r#""play_sound", "cue": "{cue}""#)),
            (
                f64::from(class == "boss_death"),
                r#""banner", "text": "Won""#.into(),
            ),
        ];
        let effects = effects.iter().filter(|(length, _)| *length > 0.0);
        let effects: Vec<_> = effects
            .map(|(_, keys)| format!(r#"{{ "type": {keys} }}"#))
            .collect();
        format!(
            r#"{{ "id": "{class}", "class": "{class}", "trigger": "{class}", "effect": [{}] }}"#,
            effects.join(",")
        )
    });
    assert_no_warning(&rules.join("\n"));
    let dusty = rules.iter().filter(|rule| rule.contains("dust"));
    assert_no_warning(&dusty.cloned().collect::<String>());
}
