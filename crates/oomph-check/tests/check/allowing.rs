//! `allow`, on a rule and on a file.

use oomph::Rules;

use crate::{findings, folder, warnings};

const SHAKE: &str = r#"{ "type": "camera_shake", "duration_s": 2 }"#;

fn quake(id: &str, allow: &str) -> String {
    format!(r#"{{ "id": "{id}", "trigger": "{id}", "allow": [{allow}], "effect": {SHAKE} }}"#)
}

#[test]
fn a_rule_allows_only_its_own_finding_of_that_name() {
    let found = findings(
        &[
            quake("a", r#""long-shake""#),
            quake("b", r#""silent-rule""#),
        ]
        .join("\n"),
    );
    let found = found.iter().filter(|it| it.name != "no-hurt-feedback");
    let found: Vec<_> = found.map(|it| (it.name, it.place.line())).collect();
    assert_eq!(found, [("silent-rule", 1), ("long-shake", 2)]);
}

#[test]
fn a_rule_allows_a_warning_of_the_load() {
    let text = r#"{ "id": "a", "trigger": "a", "allow": ["unknown-cue"], "effect": { "type": "play_sound", "cue": "later" } }"#;
    assert!(warnings(&findings(text)).is_empty());
}

#[test]
fn a_file_allows_for_itself_and_what_it_extends_but_not_for_its_neighbours() {
    let allowing = |keys| {
        let rule = quake("own", "");
        format!(
            "// A comment.\n{{ {keys} \"allow\": [\"long-shake\", \"silent-rule\"], \"rules\": [{rule}] }}\n"
        )
    };
    let folder = folder(&[
        ("set/a.jsonc", &quake("a", "")),
        ("set/b.jsonc", &allowing("")),
        ("top.jsonc", &allowing(r#""extends": "set/a.jsonc","#)),
    ]);
    let check = |name| {
        let rules = Rules::load(folder.path().join(name).to_str().unwrap()).unwrap();
        warnings(&oomph_check::check(&rules).findings)
    };
    assert_eq!(check("set"), ["silent-rule", "long-shake"]);
    assert!(check("top.jsonc").is_empty());
}
