//! Any bytes load or are refused with a message, and what loads plays and can be written again.
#![no_main]

use std::sync::LazyLock;

use oomph::trace::Recording;
use oomph::{Player, Rules};

static RULES: LazyLock<Rules> =
    LazyLock::new(|| Rules::parse(include_str!("../../scenarios/every_2d.jsonc")).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Recording::parse("events", bytes) {
    Err(error) => assert!(!error.to_string().is_empty()),
    Ok(recording) => {
        let (mut player, mut playback) = (Player::new(RULES.clone()), recording.play(1.0));
        for _ in 0..5 {
            oomph::trace::line(0.0, playback.step(&mut player));
        }
        for (t, action) in recording.actions() {
            Recording::parse("written", action.line(*t)).unwrap();
        }
    }
});
