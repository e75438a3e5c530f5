//! Rules held against a Godot project.

use oomph::{Diagnostic, Disk, Rules, Severity};
use oomph_check::Project;

use crate::folder;

const BUSES: (&str, &str) = (
    "default_bus_layout.tres",
    "[gd_resource type=\"AudioBusLayout\" format=3 uid=\"uid://b1\"]\n\n[resource]\nbus/0/volume_db = -1.5\n\
     bus/1/name = &\"Music\"\nbus/1/solo = false\nbus/1/send = &\"Master\"\nbus/2/name = &\"SFX\"\n",
);

fn check(rules: &str, files: &[(&str, &str)]) -> Vec<Diagnostic> {
    let folder = folder(
        &[
            &[
                ("project.godot", "config_version=5\n"),
                ("juice.jsonc", rules),
            ],
            files,
        ]
        .concat(),
    );
    let rules = Rules::load_from(&Disk::around(folder.path()), &["res://juice.jsonc"]).unwrap();
    Project::read(folder.path())
        .unwrap()
        .check(&rules, &[])
        .findings
}

fn severity(name: &str, rules: &str, files: &[(&str, &str)]) -> Option<Severity> {
    let named = check(rules, files).into_iter().filter(|it| it.name == name);
    named.map(|finding| finding.severity).max()
}

fn rule(trigger: &str, effect: &str) -> String {
    format!(r#"{{ "id": "a", "trigger": {trigger}, "effect": [{effect}] }}"#)
}

fn gd(line: &str) -> String {
    format!(
        "extends Node\nsignal hit(damage: int)\nconst HIT := &\"enemy_hit\"\n\nfunc _ready() -> void:\n\t{line}\n"
    )
}

fn cs(line: &str) -> String {
    format!(
        "public partial class A : Node {{\n[Signal] public delegate void hitEventHandler();\nconst string Hit = \"enemy_hit\";\nvoid F() {{ {line}\n}} }}"
    )
}

fn scene(node: &str) -> String {
    format!(
        "[gd_scene format=3]\n\n[node name=\"Root\" type=\"Node2D\"]\nposition = Vector2(1e-05, -2)\nmetadata/a = Array[StringName]([&\"x\"])\nb = {{\n&\"k\": -inf\n}}\n\n[node {node}\n"
    )
}

#[test]
fn each_way_of_firing_is_found_and_its_near_miss_is_not() {
    #[rustfmt::skip]
    let cases = [
        ("a.gd", gd(r#"Oomph.fire("$", self, {"damage": 1})"#), "enemy_hit", "enemy_hurt"),
        ("a.gd", gd("var h := Oomph.fire(\n\t\t# why\n\t\t&'$')"), "enemy_hit", "x"),
        ("a.gd", gd(r#"pass $ Oomph.fire("enemy_hit")"#), ";", "#"),
        ("a.gd", gd(r#"$.fire("enemy_hit")"#), "Oomph", "gun"),
        ("a.gd", gd(r#"print($Oomph.fire('enemy_hit')$)"#), "", "\""),
        ("a.gd", gd("Oomph.fire($)"), "HIT", "\"HIT\""),
        ("a.gd", gd(r#"Oomph.fire("a" if up else "$")"#), "enemy_hit", "b"),
        ("a.gd", gd(r#"Oomph.fire("$" + what)"#), "enemy_", "player_"),
        ("a.gd", gd(r#"Oomph.fire("%s_$" % who)"#), "hit", "died"),
        ("a.gd", gd(r#"hit.connect(Oomph.fire.bind("$"))"#), "enemy_hit", "x"),
        ("a.gd", gd(r#"Engine.get_singleton("Oomph").call("$", "enemy_hit")"#), "fire", "stop"),
        ("a.gd", gd(r#"await Oomph.wait(Oomph.fire("$"))"#), "enemy_hit", "x"),
        ("a.gd", gd(r#"Oomph.watch(self, "$")"#), "enemy_", "boss_"),
        ("a.gd", gd(r#"Oomph.watch(get_node("Foe")$)"#), r#", "enemy_""#, ""),
        ("a.cs", cs(r#"Oomph.Call("fire", "$", this);"#), "enemy_hit", "x"),
        ("a.cs", cs(r#"$ _oomph.Call("fire", "enemy_hit");"#), "", "//"),
        ("a.cs", cs(r#"Engine.GetSingleton("Oomph").Call("fire", $);"#), "Hit", "\"Hit\""),
        ("a.gd", gd(r#"Oomph.fire_at(now(1, 2), ids["a"], "$", self)"#), "enemy_hit", "x"),
        ("a.gd", gd("Oomph.fire_at(tick, 0, $)"), "HIT", "\"HIT\""),
        ("a.gd", gd(r#"Oomph.call_deferred("fire_at", tick, 0, "$")"#), "enemy_hit", "x"),
        ("a.gd", gd(r#"Oomph.callv("fire_at", [tick, 0, "$"])"#), "enemy_hit", "x"),
        ("a.gd", gd(r#"stepped.connect(Oomph.fire_at.bind("$", self))"#), "enemy_hit", "x"),
        ("a.cs", cs(r#"Oomph.Call("fire_at", tick, 0, "$", this);"#), "enemy_hit", "x"),
        ("a.cs", cs(r#"Oomph.Call("fire_at", (long)Now(F(1, 2), ")"), Id<A, B>(a[1, 2]), /* , */ $);"#), "Hit", "\"Hit\""),
        ("a.cs", cs(r#"Oomph.CallDeferred("fire_at", tick, 0, "$" + what);"#), "enemy_", "boss_"),
        ("a.cs", cs(r#"Oomph.Call("watch", Find(Of(1), 2), "$");"#), "enemy_", "boss_"),
        ("A.CS", cs(r#"Oomph.Call("watch", this, "$");"#), "enemy_", "boss_"),
        ("a.tscn", scene("name=\"T\" type=\"$\" parent=\".\"]\nfires = &\"enemy_hit\""), "OomphTrigger", "Node"),
        ("a.tscn", "[sub_resource type=\"GDScript\" id=\"1\"]\nscript/source = \"func f():\n\tOomph.fire(\\\"$\\\")\n\"\n".into(), "enemy_hit", "x"),
    ];
    let rules = rule("\"enemy_hit\"", "");
    let mut wrong = Vec::new();
    for (file, text, fires, misses) in cases {
        for (value, expected) in [(fires, None), (misses, Some(Severity::Warning))] {
            let text = text.replace('$', value);
            if severity("unfired-rule", &rules, &[(file, &text)]) != expected {
                wrong.push(text);
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_watch_on_self_covers_the_scripts_that_extend_it_and_no_others() {
    let base = (
        "base.gd",
        "class_name Base extends Node\nfunc _ready():\n\tOomph.watch(self)\n",
    );
    let unfired = |parent| {
        let child = format!("extends {parent}\nsignal died\n");
        severity(
            "unfired-rule",
            &rule("\"died\"", ""),
            &[base, ("child.gd", &child)],
        )
        .is_some()
    };
    assert_eq!(
        ["Base", "\"res://base.gd\"", "Node"].map(unfired),
        [false, false, true]
    );
}

#[test]
fn nodes_and_combos_fire_their_own_signals() {
    let unfired = |trigger, node| {
        severity(
            "unfired-rule",
            &rule(trigger, ""),
            &[("a.tscn", &scene(node))],
        )
        .is_some()
    };
    assert!(!unfired(
        "\"land\"",
        r#"name="P" type="OomphPlatformer2D"]"#
    ));
    assert!(unfired("\"land\"", r#"name="P" type="CharacterBody2D"]"#));
    assert!(!unfired(
        "\"slash_active\"",
        r#"name="C" type="OomphCombo"]"#
    ));
    let water = r#"{ "type": "overlap", "name": "water" }"#;
    assert!(!unfired(water, r#"name="water" type="OomphArea2D"]"#));
    assert!(!unfired(
        water,
        "name=\"Pool\" type=\"OomphArea3D\"]\narea_name = \"water\""
    ));
    assert!(unfired(
        water,
        "name=\"water\" type=\"OomphArea3D\"]\narea_name = \"lava\""
    ));
    assert!(unfired(water, r#"name="water" type="Area2D"]"#));
}

#[test]
fn what_may_be_fired_after_all_is_a_note() {
    let by_variable = gd("Oomph.fire(what)");
    let unfired = |rules: &str| severity("unfired-rule", rules, &[("a.gd", &by_variable)]);
    assert_eq!(unfired(&rule("\"other\"", "")), Some(Severity::Note));
    assert_eq!(unfired(&rule("\"enemy_hit\"", "")), None);
    let mut found = check(
        r#"{ "extends": "shooter" }"#,
        &[("a.gd", &gd("Oomph.fire(HIT)"))],
    );
    found.retain(|it| it.name == "unfired-rule");
    assert_eq!((found.len(), found[0].severity), (1, Severity::Note));
    assert!(found[0].message.contains("`pickup`") && !found[0].message.contains("enemy_hit"));
}

#[test]
fn a_signal_with_no_rule_is_reported_in_its_script() {
    let script = gd(r#"Oomph.fire("enemy_hti")"#);
    let found = check(
        &rule("\"enemy_hit\"", ""),
        &[
            ("src/a.gd", &script),
            ("addons/oomph/b.gd", &gd("Oomph.fire('x')")),
        ],
    );
    let found: Vec<_> = found
        .iter()
        .filter(|it| it.name == "signal-without-rule")
        .collect();
    assert_eq!((found.len(), found[0].place.line()), (1, 6));
    assert!(found[0].place.file().ends_with("a.gd") && found[0].fix.contains("`enemy_hit`"));
    assert_eq!(
        severity(
            "signal-without-rule",
            &rule("\"enemy_hti\"", ""),
            &[("a.gd", &script)]
        ),
        None
    );
    assert_eq!(
        severity(
            "signal-without-rule",
            r#"{ "allow": ["signal-without-rule"] }"#,
            &[("a.gd", &script)]
        ),
        None
    );
}

#[test]
fn a_rule_may_be_in_another_file_that_the_game_loads() {
    let boss = rule("\"roar\"", "");
    let lacking = |call| {
        let script = gd(&format!("Oomph.fire('roar'); {call}('res://boss.jsonc')"));
        severity(
            "signal-without-rule",
            "{}",
            &[("a.gd", &script), ("boss.jsonc", &boss)],
        )
    };
    assert_eq!(
        ["Oomph.add_rules", "print"].map(lacking),
        [None, Some(Severity::Warning)]
    );
}

#[test]
fn transitions_files_and_scripts_must_be_there() {
    let transition = |name| {
        severity(
            "unknown-transition",
            "{}",
            &[(
                "a.gd",
                &gd(&format!("await Oomph.transition('{name}', path)")),
            )],
        )
    };
    assert_eq!(
        ["levle", "level"].map(transition),
        [Some(Severity::Warning), None]
    );
    let spawn = rule(
        "\"a\"",
        r#"{ "type": "spawn", "scene": "res://fx/a.tscn" }"#,
    );
    let missing = |file| severity("missing-file", &spawn, &[(file, "")]);
    assert_eq!(
        ["a.tscn", "fx/a.tscn"].map(missing),
        [Some(Severity::Warning), None]
    );
    let unreadable = |size| severity("unreadable-script", "{}", &[("a.cs", &" ".repeat(size))]);
    assert_eq!(
        [9 << 20, 100].map(unreadable),
        [Some(Severity::Warning), None]
    );
}

#[test]
fn buses_must_exist() {
    let duck = rule("\"a\"", r#"{ "type": "audio_duck" }"#);
    let (warning, note) = (Some(Severity::Warning), Some(Severity::Note));
    assert_eq!(severity("only-master-bus", &duck, &[]), warning);
    assert_eq!(severity("only-master-bus", "{}", &[]), note);
    assert_eq!(severity("only-master-bus", &duck, &[BUSES]), None);
    for layout in ["res://mix/a.tres", "uid://b1"] {
        let settings = format!(
            "config_version=5\n\n[application]\n\nconfig/features=PackedStringArray(\"4.6\")\nconfig/name.web=\"x\"\n\n[audio]\n\nbuses/default_bus_layout=\"{layout}\"\n"
        );
        let files = [
            ("project.godot", settings.as_str()),
            ("mix/a.tres", BUSES.1),
        ];
        assert_eq!(severity("only-master-bus", &duck, &files), None, "{layout}");
    }
    for text in [
        rule("\"a\"", r#"{ "type": "audio_duck", "buses": { "$": 1 } }"#),
        rule(
            "\"a\"",
            r#"{ "type": "play_sound", "cue": "ding", "bus": "$" }"#,
        ),
        r#"{ "settings": { "duck_weights": { "$": 1 } } }"#.into(),
        format!(
            r#"{{ "sounds": {{ "a": {{ "body": {{ "synth": {{}} }}, "bus": "$" }} }} }} {}"#,
            rule("\"a\"", r#"{ "type": "play_sound", "cue": "a" }"#)
        ),
    ] {
        let missing = |bus| severity("missing-bus", &text.replace('$', bus), &[BUSES]);
        assert_eq!(["Musik", "Music"].map(missing), [warning, None], "{text}");
    }
    let renamed = BUSES.1.replace("Music", "BGM");
    assert_eq!(
        severity("missing-bus", &duck, &[(BUSES.0, &renamed)]),
        warning
    );
    assert_eq!(severity("missing-bus", &duck, &[BUSES]), None);
}

#[test]
fn a_parameter_that_is_used_and_never_set_or_set_and_never_used_is_found() {
    let rules = |value: &str| {
        let rule = rule(
            r#""hit""#,
            &format!(r#"{{ "type": "tint", "amount": {value} }}"#),
        );
        format!(r#"{{ "parameters": {{ "heat": {{}} }}, "rules": [{rule}] }}"#)
    };
    let (used, unused) = (rules(r#""@parameter.heat""#), rules("1"));
    let node = "name=\"Heat\" type=\"OomphParameter\" parent=\".\"]\nparameter_name = \"heat\"";
    for (path, text) in [
        ("a.gd", gd(r#"Oomph.set_parameter(&"heat", 1)"#)),
        ("a.gd", gd(r#"Oomph.set_parameter_at(3, "heat", 1, self)"#)),
        (
            "a.gd",
            gd(r#"Oomph.bind_parameter("heat", self, "warmth")"#),
        ),
        ("a.cs", cs(r#"oomph.Call("set_parameter", "heat", 1);"#)),
        ("a.tscn", scene(node)),
    ] {
        assert_eq!(
            severity("unset-parameter", &used, &[(path, &text)]),
            None,
            "{text}"
        );
        assert_eq!(
            severity("unused-parameter", &used, &[(path, &text)]),
            None,
            "{text}"
        );
        let found = check(&unused, &[(path, &text)]);
        assert!(
            found
                .iter()
                .any(|it| it.name == "unused-parameter" && it.place.file().ends_with(path))
        );
    }
    let slip = gd(r#"Oomph.set_parameter("haet", material.set_parameter("heat", 1))"#);
    let found = check(&used, &[("a.gd", &slip)]);
    let fix = |name| &found.iter().find(|it| it.name == name).unwrap().fix;
    assert!(
        fix("unset-parameter").contains("`haet`") && fix("undeclared-parameter").contains("`heat`")
    );
    assert_eq!(
        severity("unset-parameter", &used, &[]),
        Some(Severity::Warning)
    );
    assert_eq!(
        severity("unset-parameter", r#"{"extends": "racing"}"#, &[]),
        Some(Severity::Note)
    );
    let silenced = r#"{"extends": "puzzle", "rules": [{"id": "juice_intensity", "trigger": "a", "effect": []}]}"#;
    assert_eq!(severity("unset-parameter", silenced, &[]), None);
}

#[test]
fn a_watched_menu_fires_its_signals_and_a_fly_its_arrival() {
    let fly = r#"{ "type": "fly", "arrive": "landed" }"#;
    let rules = format!(
        r#"[{{ "id": "a", "trigger": "ui_press", "effect": {fly} }}, {{ "id": "b", "trigger": "landed", "effect": {fly} }}]"#
    );
    for (path, text) in [
        ("a.gd", gd("Oomph.watch_ui(self)")),
        ("a.cs", cs(r#"oomph.Call("watch_ui", this);"#)),
        ("a.tscn", scene(r#"name="Feel" type="OomphUI" parent="."]"#)),
    ] {
        assert_eq!(
            severity("unfired-rule", &rules, &[(path, &text)]),
            None,
            "{text}"
        );
    }
    assert_eq!(
        severity("unfired-rule", &rules, &[]),
        Some(Severity::Warning)
    );
}
