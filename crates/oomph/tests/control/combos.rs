//! The action buffer, and chains of actions.

use oomph::control::{ActionBuffer, Combo, ComboPlayer, Phase};

use crate::tunings::{built_in, read};
use crate::world::TICK;

fn sword() -> Combo {
    built_in().combos["sword"].clone()
}

/// Each event of 120 ticks, as `TICK WHAT`. A press of `!` confirms a hit.
fn play(combo: &Combo, dt: f64, presses: &[(u32, &str)]) -> Vec<String> {
    let (mut player, mut log) = (ComboPlayer::default(), Vec::new());
    for tick in 0..120 {
        for (_, press) in presses.iter().filter(|(at, _)| *at == tick) {
            match *press {
                "!" => player.confirm_hit(),
                press => player.press(press),
            }
        }
        player.step(combo, dt);
        log.extend(player.take_events().map(|event| match event.phase {
            Some(phase) => format!("{tick} {}", phase.signal(&event.action)),
            None => format!("{tick} end"),
        }));
    }
    log
}

fn starts(combo: &Combo, dt: f64, presses: &[(u32, &str)]) -> Vec<String> {
    let log = play(combo, dt, presses);
    log.iter()
        .filter_map(|line| line.strip_suffix("_anticipation"))
        .map(String::from)
        .collect()
}

#[test]
fn phases_start_on_their_frames_at_any_tick_rate() {
    let at = |dt| play(&sword(), dt, &[(0, "attack")]).join(", ");
    assert_eq!(
        at(TICK),
        "0 slash_anticipation, 2 slash_active, 6 slash_recovery, 18 end"
    );
    assert_eq!(
        at(TICK / 4.0),
        "0 slash_anticipation, 8 slash_active, 24 slash_recovery, 72 end"
    );
    assert_eq!(
        at(1.0),
        "0 slash_anticipation, 1 slash_active, 1 slash_recovery, 1 end"
    );
}

#[test]
fn a_cancel_window_has_exact_edges() {
    let second = |tick| starts(&sword(), TICK, &[(0, "attack"), (tick, "attack")]).remove(1);
    assert_eq!(
        [8, 9, 10, 25, 26].map(second),
        [
            "9 backslash",
            "9 backslash",
            "10 backslash",
            "25 backslash",
            "26 slash"
        ]
    );
}

#[test]
fn a_press_waits_nine_frames_and_no_longer() {
    let after_roll = |tick| starts(&sword(), TICK, &[(0, "dodge"), (tick, "attack")]);
    assert_eq!(after_roll(12), ["0 roll", "21 slash"]);
    assert_eq!(after_roll(11), ["0 roll"]);
}

#[test]
fn a_chain_counts_its_actions() {
    let (combo, mut player) = (sword(), ComboPlayer::default());
    for _ in 0..50 {
        player.press("attack");
        player.step(&combo, TICK);
    }
    let begun = player
        .take_events()
        .filter(|event| event.phase == Some(Phase::Anticipation));
    let begun: Vec<_> = begun
        .map(|event| format!("{} {}", event.chain, event.action))
        .collect();
    assert_eq!(begun, ["1 slash", "2 backslash", "3 thrust", "1 slash"]);
}

#[test]
fn a_window_on_hit_needs_the_hit_and_a_short_one_is_never_stepped_over() {
    let combo = read(
        r#"{"start": {"a": "jab"}, "actions": {"hook": {}, "jab": {"cancels": [
            {"press": "b", "into": "hook", "from_frame": 5, "until_frame": 6, "on_hit": true}]}}}"#,
    );
    assert_eq!(starts(&combo, TICK, &[(0, "a"), (1, "b")]), ["0 jab"]);
    let confirmed = [(0, "a"), (1, "b"), (1, "!")];
    assert_eq!(starts(&combo, TICK, &confirmed), ["0 jab", "5 hook"]);
    assert_eq!(starts(&combo, 4.0 * TICK, &confirmed), ["0 jab", "2 hook"]);
}

#[test]
fn windows_and_presses_stand_still_in_a_hit_pause() {
    let (combo, mut player) = (sword(), ComboPlayer::default());
    assert!(player.start(&combo, "slash"));
    (0..3).for_each(|_| player.step(&combo, TICK));
    player.press("attack");
    (0..600).for_each(|_| player.step(&combo, 0.0));
    (0..5).for_each(|_| player.step(&combo, TICK));
    assert_eq!(player.action(), Some("slash"));
    player.step(&combo, TICK);
    assert_eq!(player.action(), Some("backslash"));
}

#[test]
fn an_interruption_or_a_reload_ends_the_action_once() {
    let ends: [fn(&mut ComboPlayer); 2] = [ComboPlayer::interrupt, |player| {
        player.step(&read("{}"), TICK)
    }];
    for end in ends {
        let mut player = ComboPlayer::default();
        assert!(!player.start(&sword(), "no such action") && player.start(&sword(), "slash"));
        end(&mut player);
        end(&mut player);
        let phases: Vec<_> = player.take_events().map(|event| event.phase).collect();
        assert_eq!(
            (phases, player.action()),
            (vec![Some(Phase::Anticipation), None], None)
        );
    }
}

#[test]
fn each_press_is_spent_once_and_a_flood_is_bounded() {
    let mut buffer = ActionBuffer::default();
    buffer.press("a");
    buffer.press("a");
    assert_eq!(
        ["b", "a", "a", "a"].map(|name| buffer.spend(name)),
        [false, true, true, false]
    );
    (0..1000).for_each(|n| buffer.press(&n.to_string()));
    assert_eq!((buffer.waiting().count(), buffer.spend("999")), (32, true));
}
