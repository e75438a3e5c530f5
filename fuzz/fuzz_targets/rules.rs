//! Any bytes load or are refused with a message, and what loads plays.
#![no_main]

use oomph::{Capacities, Event, Player, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Rules::parse(bytes) {
    Err(error) => assert!(!error.to_string().is_empty()),
    Ok(rules) => {
        let mut capacities = Capacities::default();
        (capacities.particles, capacities.effects) = (256, 64);
        let mut player = Player::with(rules.clone(), 0, capacities);
        for rule in rules.rule_set().rules.values().take(8) {
            player.fire(
                Event::from(rule.trigger.clone())
                    .target(1)
                    .with("damage", 12),
            );
        }
        for seconds in [0.0, 0.1, 10.0] {
            assert!(player.step(seconds).time_scale.is_finite());
        }
    }
});
