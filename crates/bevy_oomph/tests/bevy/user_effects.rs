//! Effects of the user's own, as data for the game's systems.

use bevy::prelude::*;
use bevy_oomph::Rules;
use bevy_oomph::prelude::*;

use crate::game::Game;

#[test]
fn a_system_of_the_games_runs_a_declared_effect() {
    let text = r#"{"effects": {"hop": {"duration_s": 0.1, "params": {"height": 8}}},
        "rules": {"id": "hit", "trigger": "hit", "effect": {"type": "hop", "height": "@signal.damage"}}}"#;
    let mut game = Game::new(OomphPlugin::with_rules(Rules::parse(text).unwrap()));
    game.add_systems(
        PostUpdate,
        |oomph: Res<Oomph>, mut transforms: Query<&mut Transform>| {
            for (target, hop) in oomph.running("hop") {
                let height = hop.params.number("height").unwrap() as f32;
                transforms.get_mut(target.unwrap()).unwrap().translation.y = height * hop.progress;
            }
        },
    );
    let target = game.spawn(Transform::default());
    game.fire(Fire::new("hit").target(target).with("damage", 30));
    game.frames(4);
    assert!((game.get::<Transform>(target).translation.y - 15.0).abs() < 1e-3);
    game.frames(9);
    assert_eq!(game.get::<Transform>(target).translation.y, 30.0);
}
