//! What the release promised of `save` and `restore`. A snapshot lives in memory, so none is stored.

use oomph::trace::line;
use oomph::{Event, Player, Rules, Slider};

#[test]
fn a_restore_gives_the_same_frames_again_and_leaves_the_comfort_settings() {
    let rules = include_str!("../../../oomph/tests/core/version_1/rules.jsonc");
    let mut player = Player::new(Rules::parse(rules).unwrap());
    let play = |player: &mut Player| {
        let frames = (0..20).map(|_| line(0.0, player.step(0.02)));
        Vec::from_iter(
            frames.map(|it| ["time_scale", "camera", "targets"].map(|key| it[key].clone())),
        )
    };
    player.fire(Event::new("hit").target(7).with("damage", 60));
    player.step(0.0);
    let saved = player.save();
    let first = play(&mut player);
    assert_ne!(first, play(&mut player));

    player.comfort_mut().set(Slider::Rumble, 0.25);
    player.restore(&saved);
    assert_eq!(first, play(&mut player));
    assert_eq!(player.comfort().get(Slider::Rumble), 0.25);
}
