//! Drafts of small games, and the advice that `check` gives on them.

use std::path::Path;

use oomph::Rules;
use oomph::model::Genre;
use oomph_check::{Draft, Project, Wiring, draft_project};

use crate::{assert_no_warning, folder};

/// Files, each after a line `=== path`. A comment `#> name class target` marks where an event belongs.
const GAMES: [(&str, Genre); 6] = [
    (include_str!("games/one_life.txt"), Genre::Arcade),
    (include_str!("games/run_and_gun.txt"), Genre::Platformer),
    (include_str!("games/bricks.txt"), Genre::Arcade),
    (include_str!("games/corridors.txt"), Genre::Shooter),
    (include_str!("games/swords.txt"), Genre::Rpg),
    (include_str!("games/crates.txt"), Genre::Puzzle),
];

fn files(game: &str) -> Vec<(&str, &str)> {
    let files = game.split("=== ").skip(1);
    files
        .filter_map(|file| file.split_once('\n'))
        .map(|(path, text)| (path.trim(), text))
        .collect()
}

fn drafted(game: &str) -> Draft {
    draft_project(folder(&files(game)).path(), None).unwrap()
}

fn class<'a>(rules: &'a Rules, name: &str) -> &'a str {
    let mut all = rules.rule_set().rules.values();
    let rule = all.find(|it| it.trigger.name() == name).unwrap();
    rule.class.map_or("-", |it| it.name())
}

fn wires(draft: &Draft) -> Vec<String> {
    let rules = Rules::parse(&draft.rules).unwrap();
    let wires = draft.wires.iter();
    let mut wires: Vec<_> = wires
        .map(|it| {
            format!(
                "{}:{} {} {}",
                it.file,
                it.line,
                it.code,
                class(&rules, &it.name)
            )
        })
        .collect();
    wires.sort();
    wires
}

fn marks(game: &str) -> Vec<String> {
    let mut marks = Vec::new();
    for (path, text) in files(game) {
        for (at, line) in text.lines().enumerate() {
            let mark = line
                .split_once("#> ")
                .map(|(_, it)| it.split(' ').collect::<Vec<_>>());
            if let Some([name, class, target @ ..]) = mark.as_deref() {
                let target: String = target.iter().map(|it| format!(", {it}")).collect();
                marks.push(format!(
                    "res://{path}:{} Oomph.fire(\"{name}\"{target}) {class}",
                    at + 1
                ));
            }
        }
    }
    marks.sort();
    marks
}

#[test]
fn each_event_is_found_once_at_its_line_and_the_genre_is_guessed() {
    for (game, genre) in GAMES {
        let draft = drafted(game);
        assert_eq!((wires(&draft), draft.genre), (marks(game), genre));
        assert_no_warning(&draft.rules);
        let as_on_windows = game
            .replace('\n', "\r\n")
            .replace("\nextends", "\n\u{feff}extends");
        assert_eq!(drafted(&as_on_windows).rules, draft.rules);
    }
}

fn add_lines(draft: &Draft, root: &Path) {
    let mut wires: Vec<_> = draft
        .wires
        .iter()
        .filter(|it| it.wiring == Wiring::Before)
        .collect();
    wires.sort_by_key(|it| std::cmp::Reverse(it.line));
    for wire in wires {
        let path = root.join(wire.file.strip_prefix("res://").unwrap());
        let text = std::fs::read_to_string(&path).unwrap();
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        let below = &lines[wire.line - 1];
        let indent = &below[..below.len() - below.trim_start().len()];
        lines.insert(wire.line - 1, format!("{indent}{}", wire.code));
        std::fs::write(path, lines.join("\n") + "\n").unwrap();
    }
}

#[test]
fn once_its_lines_are_added_a_game_has_nothing_left_to_wire() {
    for (game, _) in GAMES {
        let folder = folder(&files(game));
        let first = draft_project(folder.path(), None).unwrap();
        add_lines(&first, folder.path());
        let second = draft_project(folder.path(), None).unwrap();
        let events = |draft: &Draft| {
            let rules = Rules::parse(&draft.rules).unwrap();
            let mut all: Vec<_> = draft
                .wires
                .iter()
                .map(|it| format!("{} {} {}", it.file, it.name, class(&rules, &it.name)))
                .collect();
            all.sort();
            all
        };
        assert_eq!(events(&second), events(&first));
        assert!(second.wires.iter().all(|it| it.wiring == Wiring::Done));
        let project = Project::read(folder.path()).unwrap();
        let mut found = project
            .check(&Rules::parse(&first.rules).unwrap(), &[])
            .findings;
        found.retain(|it| {
            it.name != "only-master-bus" && !it.message.contains("if that can happen")
        });
        assert!(found.is_empty(), "{found:#?}");
    }
}

#[test]
fn a_hit_is_a_death_only_if_it_cannot_be_survived() {
    for (body, expected) in [
        ("hit.emit()", "player_hit"),
        ("hit.emit()\n\tqueue_free()", "player_death"),
        ("hit.emit()\n\tqueue_free.call_deferred()", "player_death"),
        ("visible = false\n\temit_signal('hit')", "player_death"),
        ("hit.emit()\n\t_leave()", "player_death"),
        (
            "hit.emit()\n\tget_tree().reload_current_scene()",
            "player_death",
        ),
        ("hit.emit()\n\t$Shield.hide()", "player_hit"),
        (
            "hit.emit()\n\thide()\n\tawait $T.timeout\n\tshow()",
            "player_hit",
        ),
        ("hit.emit()\n\tif doomed:\n\t\tqueue_free()", "player_hit"),
        (
            "hit.emit()\n\tif lucky:\n\t\treturn\n\tqueue_free()",
            "player_hit",
        ),
        ("hit.emit()\n\t# queue_free()", "player_hit"),
    ] {
        let game = format!(
            "=== player.gd\nextends Area2D\nsignal hit\nfunc _leave():\n\thide()\nfunc touch():\n\t{body}\n"
        );
        let rules = Rules::parse(drafted(&game).rules).unwrap();
        assert_eq!(class(&rules, "hit"), expected, "{body}");
    }
    for (from, expected) in [("Player", "player_death"), ("Enemy", "player_hit")] {
        let game = format!(
            "=== player.gd\nextends Area2D\nsignal hit\nfunc touch():\n\thit.emit()\n\
             === main.gd\nextends Node\nfunc _ready():\n\t${from}.hit.connect(game_over)\nfunc game_over():\n\t$Music.stop()\n"
        );
        assert_eq!(
            class(&Rules::parse(drafted(&game).rules).unwrap(), "hit"),
            expected
        );
    }
}

#[test]
fn the_look_of_a_project_sets_the_style_and_the_scale() {
    let sprite = "=== a.tscn\n[node name=\"A\" type=\"Sprite2D\"]\n";
    let painter = "=== a.gd\nextends Node2D\nfunc _draw():\n\tpass\n";
    let crisp =
        "=== project.godot\n[rendering]\ntextures/canvas_textures/default_texture_filter=0\n";
    let tall = "=== project.godot\n[display]\nwindow/size/viewport_height=1080\n";
    let toon = "=== skin.tres\n[resource]\ndiffuse_mode = 3\n";
    let mesh = "=== b.tscn\n[node name=\"B\" type=\"MeshInstance3D\"]\n";
    for (game, settings) in [
        ([sprite, tall], r#""auto" }"#),
        ([sprite, painter], r#""auto" }"#),
        ([painter, tall], "3.0 }"),
        ([painter, "=== b.gd\nextends Area2D\n"], r#""auto" }"#),
        ([sprite, crisp], r#""auto", "style": "pixel" }"#),
        ([mesh, crisp], r#""auto" }"#),
        ([mesh, toon], r#""auto", "style": "toon" }"#),
    ] {
        let rules = drafted(&game.concat()).rules;
        assert!(
            rules.contains(&format!(r#""settings": {{ "scale": {settings}"#)),
            "{game:?}\n{rules}"
        );
    }
}

#[test]
fn only_a_camera_in_the_head_makes_a_first_person_draft() {
    let (game, _) = GAMES[3];
    let recoils = |game: &str| drafted(game).rules.matches("camera_recoil").count();
    assert_eq!(recoils(game), 1);
    assert_eq!(recoils(&game.replace("1.6, 0)", "1.6, 4)")), 0);
    assert_eq!(recoils(&game.replace("\"Node3D\"", "\"SpringArm3D\"")), 0);
    let motor =
        "[node name=\"Motor\" type=\"OomphPlatformer3D\" parent=\".\"]\n[node name=\"Head\"";
    let draft = drafted(&game.replace("[node name=\"Head\"", motor));
    let by_motor = draft
        .wires
        .iter()
        .filter(|it| ["jump", "land", "walk", "footstep"].contains(&&*it.name));
    assert_eq!(
        by_motor.map(|it| it.wiring).collect::<Vec<_>>(),
        [Wiring::Done; 4]
    );
    assert!(draft.rules.contains("camera_bob"));
    assert_no_warning(&draft.rules);
}

#[test]
fn a_genre_that_is_given_is_kept() {
    let draft = draft_project(folder(&files(GAMES[0].0)).path(), Some(Genre::Rpg)).unwrap();
    assert!(draft.rules.contains(r#""genre": "rpg""#) && !draft.report.contains("Genre:"));
    assert!(draft_project(Path::new("absent"), None).is_err());
}

#[test]
fn a_statement_that_shares_its_line_and_an_emit_in_csharp_are_placed() {
    let draft = drafted(
        "=== hero.gd\nextends CharacterBody2D\nfunc _input(event):\n\tif event.is_action_pressed('dash'): boost = 2\n\
         === Boss.cs\nclass Boss : Area2D {\n[Signal] delegate void DiedEventHandler();\nvoid End() {\nEmitSignal(SignalName.Died);\n} }",
    );
    let found: Vec<_> = draft
        .wires
        .iter()
        .map(|it| (&*it.code, it.line, it.shares_line))
        .collect();
    assert_eq!(
        found,
        [
            (r#"Oomph.Call("fire", "Died", this);"#, 4, false),
            (r#"Oomph.fire("dash", self)"#, 3, true)
        ]
    );
    assert!(draft.report.contains("just before `boost = 2`"));
}

#[test]
fn a_csharp_if_keeps_its_statement() {
    let report = drafted(
        "=== Boss.cs\nclass Boss : Area2D {\n[Signal] delegate void DiedEventHandler(int by);\n\
         void Hurt() {\nif (_health <= 0) EmitSignal(SignalName.Died, 2);\n} }",
    )
    .report;
    let advice = "just before `EmitSignal(SignalName.Died, 2)`, with braces round both";
    assert!(report.contains(advice), "{report}");
}

#[test]
fn what_a_game_fires_in_its_own_way_is_not_drafted_again() {
    for game in [
        "=== hero.gd\nextends Area2D\nsignal jumped\nfunc _ready():\n\tjumped.connect(Oomph.fire.bind('hop', self))\n\
         func spring():\n\tvelocity.y = JUMP\n\tjumped.emit()\n",
        "=== ship.gd\nextends Area2D\nsignal died\nfunc sink():\n\tOomph.fire('player_died', self)\n\tdied.emit()\n",
        "=== boss.gd\nextends Area2D\nfunc die():\n\thide()\n\
         === lair.gd\nextends Node2D\nfunc run():\n\tOomph.fire('boss_killed', boss)\n",
    ] {
        let wires = drafted(game).wires;
        assert!(
            !wires.is_empty() && wires.iter().all(|it| it.wiring == Wiring::Done),
            "{wires:?}"
        );
    }
}

/// The fixes of one kind of finding, for rules with these triggers.
fn advice(finding: &str, triggers: &[&str], game: &str) -> Vec<String> {
    let rule = |name| {
        format!(
            r#"{{ "id": "{name}", "trigger": "{name}", "effect": {{ "type": "play_sound", "cue": "ding" }} }}"#
        )
    };
    let rules = Rules::parse(triggers.iter().map(rule).collect::<String>()).unwrap();
    let folder = folder(&files(game));
    let found = Project::read(folder.path())
        .unwrap()
        .check(&rules, &[])
        .findings;
    let root = format!("{}/", folder.path().display()).replace('\\', "/");
    let named = found.iter().filter(|it| it.name == finding);
    named.map(|it| it.fix.replace(&root, "")).collect()
}

#[test]
fn no_advice_would_play_an_event_twice() {
    let mob = |ready: &str, more: &str| {
        format!(
            "=== mob.gd\nextends Area2D\nsignal died\nsignal squashed\nfunc _ready():\n\t{ready}\n\
             func flatten():\n\t{more}\n\tdied.emit()\n\tsquashed.emit()\n\tqueue_free()\n"
        )
    };
    let unfired = |triggers, game: String| advice("unfired-rule", triggers, &game);
    assert_eq!(
        unfired(&["died", "squashed"], mob("pass", "pass")),
        [
            "add `Oomph.fire(\"died\", self)` before mob.gd:8",
            "`died` is the same event, at mob.gd:8: keep one rule, with that trigger"
        ]
    );
    let fired = "Oomph.fire('enemy_killed', self)";
    assert_eq!(
        unfired(&["died", "enemy_killed"], mob("pass", fired)),
        ["`enemy_killed` is the same event, at mob.gd:7: keep one rule, with that trigger"]
    );
    assert_eq!(
        unfired(&["died"], mob("Oomph.watch(self, 'mob_')", "pass")),
        ["Oomph hears that signal as `mob_died`: make that the rule's trigger"]
    );
    assert!(
        unfired(&["foe_slain", "enemy_killed"], mob("pass", fired))[0]
            .starts_with("if `enemy_killed` is the same event")
    );
    assert!(
        unfired(&["player_died", "game_over"], String::new())[1]
            .starts_with("if `player_died` is the same event")
    );

    let lacking = |triggers, game: String| advice("signal-without-rule", triggers, &game);
    assert_eq!(
        lacking(&["other"], mob("Oomph.watch(self)", "pass")).len(),
        1
    );
    assert!(lacking(&["enemy_killed"], mob("Oomph.watch(self)", fired)).is_empty());
    assert_eq!(
        lacking(
            &["enemy_killed"],
            mob("pass", &format!("{fired}; Oomph.fire('pop')"))
        ),
        ["`enemy_killed` plays for the same event, so stop firing this one"]
    );
}

#[test]
fn a_game_of_one_life_is_not_asked_for_a_hurt() {
    let asked = |game| advice("no-hurt-feedback", &["player_died"], game).len();
    assert_eq!([asked(GAMES[0].0), asked(GAMES[1].0)], [0, 1]);
}

#[test]
fn a_watch_is_advised_only_where_nothing_else_fires_the_scripts_signals() {
    let chest = "=== chest.gd\nextends Area2D\nsignal looted\nsignal unlocked\n";
    let watches = |game: &str| advice("unfired-rule", &["looted"], game)[0].contains("Oomph.watch");
    assert!(watches(chest));
    assert!(!watches(&format!(
        "{chest}func open():\n\tOomph.fire('unlocked', self)\n"
    )));
}
