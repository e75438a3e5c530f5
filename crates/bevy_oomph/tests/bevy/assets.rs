//! Rule files as assets.

use std::path::Path;

use bevy::prelude::*;
use bevy_oomph::prelude::*;

use crate::game::{Game, headless};

pub fn game_in(folder: &Path, watch: bool) -> Game {
    let assets = AssetPlugin {
        file_path: folder.to_str().unwrap().into(),
        watch_for_changes_override: Some(watch),
        ..default()
    };
    Game::build(|app| {
        headless(app).add_plugins((
            assets,
            bevy::audio::AudioPlugin::default(),
            OomphPlugin::default(),
        ))
    })
}

fn emitting(name: &str) -> String {
    format!(r#"{{"id": "a", "trigger": "hit", "effect": {{"type": "emit", "name": "{name}"}}}}"#)
}

fn answer(game: &mut Game) -> String {
    let emitted = game.watch::<Emitted>();
    game.fire("hit");
    game.update();
    emitted.take().iter().map(|it| it.name.as_str()).collect()
}

#[test]
fn edits_reload_and_a_broken_one_keeps_the_last_good_rules() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("rules")).unwrap();
    write(
        "juice.jsonc",
        r#"{"extends": ["impact", "rules/middle.jsonc"]}"#,
    );
    write(
        "rules/middle.jsonc",
        r#"{"extends": "res://rules/base.jsonc"}"#,
    );
    write("rules/base.jsonc", &emitting("first"));
    let mut game = game_in(folder.path(), true);
    game.wait_until_ready();
    assert_eq!(answer(&mut game), "first");

    write("rules/base.jsonc", "\n{\"id\": \"a\", \"triger\": 1}");
    game.wait_for("the error", |game| {
        game.complaints()
            .iter()
            .any(|it| it.contains("rules/base.jsonc:2"))
    });
    assert_eq!(answer(&mut game), "first");

    write("rules/base.jsonc", &emitting("second"));
    game.wait_for("the file that is extended", |game| answer(game) == "second");
    write("juice.jsonc", &emitting("third"));
    game.wait_for("the main file", |game| answer(game) == "third");
    game.complaints();
}

#[test]
fn what_is_fired_while_rules_load_waits_for_them() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("juice.jsonc"), emitting("first")).unwrap();
    std::fs::write(folder.path().join("boss.jsonc"), emitting("boss")).unwrap();
    let mut game = game_in(folder.path(), false);
    game.wait_until_ready();
    let emitted = game.watch::<Emitted>();
    let boss = game.world().load_asset("boss.jsonc");
    game.oomph().use_rules(boss);
    let [_, stopped] = [game.fire("hit"), game.fire("hit")];
    game.run(|commands| commands.stop_playing(stopped));
    game.wait_until_ready();
    assert!(matches!(&emitted.take()[..], [only] if only.name == "boss"));
}

#[test]
fn a_file_that_cannot_load_says_why_and_the_game_goes_on() {
    let too_big = " ".repeat((8 << 20) + 1);
    let cases = [
        (r#"{"extends": "juice.jsonc"}"#, "cycle"),
        (r#"{"extends": "gone.jsonc"}"#, "cannot read `gone.jsonc`"),
        (r#"{"extends": "../up.jsonc"}"#, "outside the assets folder"),
        (r#"{"extends": "://#"}"#, "cannot read"),
        (&too_big, "8 MiB"),
    ];
    for (text, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("juice.jsonc"), text).unwrap();
        let mut game = game_in(folder.path(), false);
        game.wait_until_ready();
        assert!(
            matches!(&game.complaints()[..], [only] if only.contains(cause)),
            "{cause}"
        );
    }
    let empty = tempfile::tempdir().unwrap();
    let mut game = game_in(empty.path(), false);
    game.wait_until_ready();
    game.complaints();
}
