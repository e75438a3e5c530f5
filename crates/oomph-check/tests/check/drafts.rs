//! Drafts from signals, projects and design documents.

use oomph::Rules;
use oomph::model::Genre;
use oomph_check::{Draft, Project, Signals, draft};

use crate::{assert_no_warning, folder};

/// Names with their classes, model-labelled. `-` is a rule with no class, and nothing is no rule.
const NAMES: &str = "enemy_hit=enemy_hit EnemyDamaged=enemy_hit bossHurt=enemy_hit player_hit_enemy=enemy_hit \
    PLAYER_HIT=player_hit player-damaged=player_hit player_hit_by_enemy=player_hit tookDamage=player_hit \
    car_crashed=player_hit on_player_died=player_death GameOver=player_death Player2Death=player_death \
    enemy_killed=enemy_death player_killed_enemy=enemy_death asteroid_destroyed=enemy_death crate_broken=enemy_death \
    boss_defeated=boss_death miniboss_died=boss_death boss_spawned=boss_entrance boss_phase_changed=boss_entrance \
    game_won=ending credits_started=ending level_completed=level_clear WaveCleared=level_clear race_finished=level_clear \
    puzzle_solved=level_clear leveled_up=milestone achievement_unlocked=milestone lap_completed=milestone \
    barrel_exploded=explosion grenadeDetonated=explosion mine_blast=explosion weapon_fired=weapon_fire \
    sword_swung=weapon_fire coinCollected=pickup item_picked_up=pickup player_healed=pickup checkpoint_reached=pickup \
    box_on_goal=pickup jumped=movement player_landed=movement dash_started=movement box_pushed=movement \
    drift_started=movement boost=movement footstep=footstep piece_moved=footstep button_pressed=ui menu_opened=ui \
    game_saved=ui critical_hit=- spell_cast=- poisoned=- burning=- \
    tick= timer_timeout= health_changed= scoreUpdated= menu_changed= coin_spawned= white_noise= diet_chosen= slash_recovery= frobnicated=";

fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES
        .split_whitespace()
        .filter_map(|pair| pair.split_once('='))
}

fn listed(genre: Genre, names: &[&str], gdd: Option<&str>) -> Draft {
    let names: Vec<_> = names.iter().map(|name| name.to_string()).collect();
    draft(genre, Signals::Listed(&names), gdd).unwrap()
}

/// Each trigger, with its class.
fn classes(draft: &Draft) -> Vec<(String, &'static str)> {
    let rules = Rules::parse(&draft.rules).unwrap();
    let rules = rules.rule_set().rules.values();
    let mut all: Vec<_> = rules
        .map(|it| (it.trigger.to_string(), it.class.map_or("-", |it| it.name())))
        .collect();
    all.sort();
    all
}

#[test]
fn signals_are_sorted_by_their_words_in_any_case_style() {
    let draft = listed(
        Genre::Shooter,
        &names().map(|(name, _)| name).collect::<Vec<_>>(),
        None,
    );
    let found = classes(&draft);
    let class = |name| found.iter().find(|it| it.0 == name).map_or("", |it| it.1);
    let wrong: Vec<_> = names()
        .filter(|(name, right)| class(*name) != *right)
        .map(|(name, _)| (name, class(name)))
        .collect();
    assert_eq!(wrong, []);
    assert_eq!(
        found.len(),
        names().filter(|(_, class)| !class.is_empty()).count()
    );
    assert!(
        draft
            .report
            .contains("state: tick, timer_timeout, health_changed, scoreUpdated, menu_changed.\n")
    );
    assert!(
        draft.report.contains(
            "one: coin_spawned, white_noise, diet_chosen, slash_recovery, frobnicated.\n"
        )
    );
}

#[test]
fn every_draft_passes_the_checks() {
    let mut rng = fastrand::Rng::with_seed(6);
    let all: Vec<_> = names().map(|(name, _)| name).collect();
    for genre in Genre::ALL {
        assert_no_warning(&listed(*genre, &all, Some(GDD)).rules);
        for _ in 0..12 {
            let count = rng.usize(1..12);
            assert_no_warning(
                &listed(
                    *genre,
                    &rng.choose_multiple(all.iter().copied(), count),
                    None,
                )
                .rules,
            );
        }
        for kind in [
            "player_died",
            "boss_died",
            "ending",
            "level_clear",
            "crit",
            "player_hit",
        ] {
            let alike: Vec<_> = (0..12).map(|nth| format!("{kind}_{nth}")).collect();
            let names = alike
                .iter()
                .map(String::as_str)
                .chain(["enemy_hit", "boost", "coin"]);
            assert_no_warning(&listed(*genre, &names.collect::<Vec<_>>(), None).rules);
        }
    }
}

const GDD: &str = "# Game\n\n- Not a moment\n\n## 4. Signature moments\n\nThese must land.\n\n\
    1. **The dragon awakens** — fire fills the hall.\n   - a detail\n\
    2. The last stand: the player dies (`player_died`) as the sun rises.\n\
    3. The bridge collapses\n\n## Art\n\n- Nor this\n";

#[test]
fn each_listed_moment_gets_its_own_sequence_and_no_signal_is_invented() {
    let signals = ["dragon_awoken", "dragon_awakened", "player_died", "jump"];
    let draft = listed(Genre::Rpg, &signals[1..], Some(GDD));
    let rules = Rules::parse(&draft.rules).unwrap();
    let set = rules.rule_set();
    let signed = set
        .rules
        .values()
        .filter_map(|it| Some((it.trigger.name().as_str(), it.signature.0.as_deref()?)));
    assert_eq!(
        signed.collect::<Vec<_>>(),
        [
            ("player_died", "The last stand"),
            ("dragon_awakened", "The dragon awakens")
        ]
    );
    assert!(
        set.rules
            .values()
            .all(|rule| signals.contains(&rule.trigger.name().as_str()))
    );
    assert!(set.transitions.contains_key("moment_the_bridge_collapses"));
    for color in ["#ff7a2e", "#ffd24a", "#e4dccd"] {
        assert_eq!(
            draft
                .rules
                .matches(&format!(r#""flash_overlay", "color": "{color}""#))
                .count(),
            1
        );
    }
    assert!(
        draft.document.contains("### The dragon awakens")
            && draft.document.contains("“THE BRIDGE COLLAPSES”")
    );
}

#[test]
fn the_players_death_is_not_the_gold_of_a_victory() {
    let gdd = "## Signature moments\n\n1. The last stand (`player_died`)\n";
    let rules = listed(Genre::Rpg, &["player_died"], Some(gdd)).rules;
    assert!(
        rules.contains(r##""flash_overlay", "color": "#ff4f5e""##),
        "{rules}"
    );
}

#[test]
fn moments_are_found_however_they_are_laid_out() {
    for gdd in [
        "## Set pieces\n### Dawn\nText.\n- a\n- b\n### Dusk\n## Next\n### No",
        "**Signature moments:**\n\n* Dawn - it gets light\n*\u{a0}Dusk. It gets dark\n\nAfter.\n\n* No",
        "Key Moments\n---\n| # | Moment | Feel |\n|---|---|---|\n| 1 | Dawn | warm |\n| 2 | Dusk | cold |",
        "# Signature Moments\r\n\r\n**Dawn.** Light.\r\n\r\n**Dusk:** dark.\r\n```\r\n- No\r\n```\r\n",
        "### Signature moment: Dawn\n- warm\n### Signature moment 2: Dusk\n",
    ] {
        let rules = Rules::parse(listed(Genre::Rpg, &["jump"], Some(gdd)).rules).unwrap();
        let own = rules
            .rule_set()
            .transitions
            .keys()
            .filter(|name| name.starts_with("moment"));
        assert_eq!(
            own.collect::<Vec<_>>(),
            ["moment_dawn", "moment_dusk"],
            "{gdd}"
        );
    }
}

#[test]
fn a_projects_scripts_say_whose_signal_it_is() {
    let folder = folder(&[
        (
            "player.gd",
            "extends Node\nsignal died\nsignal hit(by)\n# signal secret_death\n",
        ),
        (
            "slime.gd",
            "class_name SlimeEnemy\nsignal died\nfunc f():\n\tOomph.fire(\"coin_collected\")\n",
        ),
        (
            "boss.gd",
            "signal hurt\nfunc _ready():\n\tOomph.watch(self, \"boss_\")\n",
        ),
        (
            "Level.cs",
            "class Level { [Signal] public delegate void CompletedEventHandler(); }",
        ),
    ]);
    let project = Project::read(folder.path()).unwrap();
    let draft = draft(Genre::Shooter, Signals::Of(&project), None).unwrap();
    let found: Vec<_> = classes(&draft)
        .iter()
        .map(|(name, class)| format!("{name}={class}"))
        .collect();
    assert_eq!(
        found.join(" "),
        "Completed=level_clear boss_hurt=enemy_hit coin_collected=pickup hit=player_hit \
         player_died=player_death slime_enemy_died=enemy_death"
    );
    assert!(
        draft
            .report
            .contains(r#"Oomph.Call("fire", "Completed", this);"#)
    );
    assert_eq!(draft.report.matches("wired already").count(), 2);
}

#[test]
fn names_stay_text() {
    let names = ["hit\"\n}|<b>`", "boss_died\u{1b}[2J\\", "boss_died 2"];
    let draft = listed(
        Genre::Shooter,
        &names,
        Some("# Signature moments\n- \"Fin\" {x} \\<i> | `<u>`"),
    );
    let found = classes(&draft);
    assert!(
        names
            .iter()
            .all(|name| found.iter().any(|it| it.0 == *name))
    );
    assert!(!draft.report.contains('\u{1b}'));
    let bare = |mark: &str| {
        draft.document.matches(mark).count() - draft.document.matches(&format!("\\{mark}")).count()
    };
    assert_eq!(bare("<"), 0, "{}", draft.document);
}
