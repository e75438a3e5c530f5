//! Ticks that are simulated again, and snapshots.

use oomph::sound::SoundCommand;
use oomph::trace::line;
use oomph::{Command, Event, Frame, Player, Rules};

use crate::support::*;

const HIT: &str = r#"{"type": "camera_shake", "trauma": 0.9}, {"type": "tint"}, {"type": "decal"},
    {"type": "particle_emit", "count": 5}, {"type": "popup", "text": "x"}, {"type": "play_sound", "cue": "explosion"}"#;

fn sounds(frame: &Frame) -> Vec<(&'static str, u64)> {
    let sounds = frame.commands.iter().filter_map(|command| match command {
        Command::Sound(SoundCommand::Play(play)) => Some(("play", play.voice.0)),
        Command::Sound(SoundCommand::Stop(fade)) => Some(("stop", fade.voice.0)),
        _ => None,
    });
    sounds.collect()
}

#[test]
fn ticks_replayed_three_times_are_seen_and_heard_once() {
    let trace = |replays: usize| {
        let mut player = player(HIT);
        let simulate = |player: &mut Player, tick: u64| {
            for victim in [1, 2].into_iter().filter(|_| [99, 102].contains(&tick)) {
                player.fire(go(victim).stamped(tick, victim));
            }
        };
        let mut lines = Vec::new();
        for tick in 95..130 {
            simulate(&mut player, tick);
            if (103..103 + replays as u64).contains(&tick) {
                player.roll_back(98);
                (98..=tick).for_each(|tick| simulate(&mut player, tick));
            }
            lines.push(line(0.0, player.step(FRAME)));
        }
        lines
    };
    assert_eq!(trace(3), trace(0));
    assert_eq!(trace(3)[8]["particles"], 20);
}

#[test]
fn an_event_that_did_not_happen_again_is_cancelled_with_all_it_left() {
    let mut player = player(HIT);
    player.fire(go(1).stamped(90, 1));
    player.step(FRAME);
    let wrong = player.fire(go(2).stamped(100, 2));
    let voice = sounds(player.step(FRAME))[0].1;
    player.roll_back(98);
    assert!(!player.is_idle());
    let frame = player.step(FRAME);
    assert!(frame.look(1).is_some() && frame.look(2).is_none());
    assert_eq!(
        (
            frame.particle_count(),
            frame.decals.len(),
            frame.popups.len()
        ),
        (5, 1, 1)
    );
    assert!(
        sounds(frame) == [("stop", voice)] && frame.commands.contains(&Command::Finished(wrong))
    );

    player.roll_back(0);
    assert!(at_rest(player.step(FRAME)));
    player.fire(go(2).stamped(100, 2));
    assert!(player.step(FRAME).look(2).is_some());
}

#[test]
fn debris_of_a_finished_event_is_cancelled_too() {
    let mut player = player(r#"{"type": "particle_emit", "preset": "shell"}"#);
    for tick in [1, 2] {
        player.fire(go(7).stamped(tick, 0));
    }
    frames(&mut player, 60);
    player.roll_back(2);
    assert_eq!(player.step(FRAME).particle_count(), 1);
}

#[test]
fn a_hit_that_moves_a_tick_does_not_wait_for_its_own_cooldown() {
    let mut player = playing(&rule(
        "go",
        r#""cooldown_s": 1,"#,
        r#"{"type": "emit", "name": "hit"}"#,
    ));
    player.fire(go(7).stamped(100, 7));
    player.step(FRAME);
    player.roll_back(100);
    player.fire(go(7).stamped(101, 7));
    assert!(emits(player.step(FRAME)));
}

#[test]
fn a_stamp_is_remembered_for_600_ticks_for_each_signal_and_until_the_scene_ends() {
    let mut player = pair("", "");
    let hit = |signal, tick| Event::new(signal).stamped(tick, 0);
    let handles: Vec<_> = (0..3000).map(|tick| player.fire(hit("a", tick))).collect();
    assert_eq!(player.fire(hit("a", 2400)), handles[2400]);
    assert_ne!(player.fire(hit("b", 2400)), handles[2400]);
    player.leave_scene();
    assert_ne!(player.fire(hit("a", 2999)), handles[2999]);
}

#[test]
fn a_stamped_event_looks_the_same_whatever_was_mispredicted() {
    let sparks = |mispredicted: u64| {
        let mut player = player(r#"{"type": "particle_emit"}"#);
        for id in 0..mispredicted {
            player.fire(go(1).stamped(5, id));
        }
        player.roll_back(5);
        player.fire(go(7).stamped(6, 7));
        frames(&mut player, 5)[4].particles[0].particles.clone()
    };
    assert_eq!(sparks(3), sparks(0));
}

#[test]
fn after_a_restore_the_same_calls_give_the_same_frames() {
    for (rules, _) in crate::scenarios::all() {
        let signals: Vec<_> = rules
            .rule_set()
            .rules
            .values()
            .map(|rule| rule.trigger.clone())
            .collect();
        let mut player = Player::new(rules);
        let run = |player: &mut Player, count: usize| {
            let step = |at: usize| {
                if at.is_multiple_of(3) {
                    player.fire(
                        Event::from(signals[at / 3 % signals.len()].clone())
                            .target(7)
                            .with("damage", 40),
                    );
                }
                let frame = player.step(FRAME);
                let particles: Vec<_> = frame
                    .particles
                    .iter()
                    .flat_map(|it| it.particles.clone())
                    .collect();
                let mut line = line(0.0, frame);
                line["commands"] = voices(frame).iter().map(|play| play.pitch).collect();
                (line, particles)
            };
            (0..count).map(step).collect::<Vec<_>>()
        };
        run(&mut player, 25);
        let saved = player.save();
        let first = run(&mut player, 60);
        for _ in 0..2 {
            player.restore(&saved);
            assert!(run(&mut player, 60) == first);
        }
    }
}

#[test]
fn a_restore_finishes_the_abandoned_future_and_reuses_none_of_its_numbers() {
    let mut player = player(HIT);
    let saved = player.save();
    let abandoned = player.fire(go(7));
    let before = player.step(FRAME).clone();
    player.restore(&saved);
    player.restore(&saved);
    let fresh = player.fire(go(7));
    player.stop(abandoned);
    let after = player.step(FRAME).clone();
    assert!(after.commands.contains(&Command::Finished(abandoned)) && player.is_running(fresh));
    assert!(after.popups[0].id > before.popups[0].id && sounds(&after)[0].1 > sounds(&before)[0].1);
}

#[test]
fn a_restore_swaps_the_loops_and_keeps_the_games_settings() {
    let held = |cue| format!(r#"{{"type": "play_sound", "cue": "{cue}", "hold": true}}"#);
    let mut player = pair(&held("skid"), &held("boost"));
    let skid = player.fire("a");
    assert_eq!(sounds(player.step(FRAME)), [("play", 1)]);
    let saved = player.save();
    player.stop(skid);
    player.fire("b");
    assert_eq!(sounds(player.step(FRAME)), [("stop", 1), ("play", 2)]);
    player.set_game_speed(0.5);
    player.set_rules(Rules::default());
    player.restore(&saved);
    assert_eq!(sounds(player.step(FRAME)), [("stop", 2), ("play", 1)]);
    assert!(player.frame().time_scale == 0.5 && player.rules().rule_set().rules.is_empty());
    player.stop(skid);
    assert_eq!(sounds(player.step(FRAME)), [("stop", 1)]);
}
