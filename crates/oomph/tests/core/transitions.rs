//! Transitions.

use oomph::{Command, Event, Frame, Handle, Player, Rules};

use crate::support::*;

fn swaps(frame: &Frame) -> bool {
    frame
        .commands
        .iter()
        .any(|command| matches!(command, Command::SwapScene(_)))
}

fn started(name: &str) -> (Player, Handle) {
    let mut player = Player::new(Rules::default());
    let handle = player.transition(Event::new(name).target(7));
    (player, handle)
}

#[test]
fn level_covers_holds_uncovers_and_glides_even_in_a_pause() {
    for paused in [false, true] {
        let (mut player, handle) = started("level");
        player.set_paused(paused);
        let mut all = frames(&mut player, 37);
        player.leave_scene();
        all.extend(frames(&mut player, 70));
        assert_eq!(when(&all, swaps), [36]);
        assert_eq!(when(&all, |frame| frame.screen.fade.a == 1.0), span(36..49));
        assert_eq!(when(&all, |frame| frame.screen.fade.a > 1e-6), span(1..72));
        assert_eq!(
            when(&all, |frame| frame.view().has_travelled()),
            span(36..102)
        );
        assert!(at_rest(&all[102]) && all[102].commands == [Command::Finished(handle)]);
    }
}

#[test]
fn a_second_transition_takes_over_with_no_jump_in_view() {
    for interrupted_at in [20, 40, 60, 80] {
        let (mut player, first) = started("level");
        let mut all = frames(&mut player, interrupted_at);
        player.transition("level");
        all.extend(frames(&mut player, 110));
        for pair in all.windows(2) {
            assert!((pair[0].screen.fade.a - pair[1].screen.fade.a).abs() < 0.07);
            let moved = (pair[0].view().pan[1] - pair[1].view().pan[1]).abs();
            assert!(moved < 2.0 || pair[1].screen.fade.a == 1.0);
        }
        assert_eq!(when(&all, swaps).last(), Some(&(interrupted_at + 36)));
        assert!(!player.is_running(first) && at_rest(player.frame()));
    }
}

#[test]
fn the_cover_waits_for_a_slow_load_and_a_stall_does_not_swallow_the_way_in() {
    let (mut player, _) = started("level");
    frames(&mut player, 37);
    player.keep_covered(true);
    assert!(
        frames(&mut player, 200)
            .iter()
            .all(|frame| frame.screen.fade.a == 1.0)
    );
    player.keep_covered(false);
    assert_eq!(player.step(5.0).screen.fade.a, 1.0);
    assert_eq!(
        when(&frames(&mut player, 60), |frame| frame.screen.fade.a > 1e-6),
        span(0..29)
    );
}

#[test]
fn the_other_built_in_transitions_keep_their_times() {
    let run = |name| frames(&mut started(name).0, 160);
    let frozen = |all: &[Frame]| when(all, |frame| frame.time_scale == 0.0).len();
    assert_eq!(
        when(&run("modal_open"), |frame| frame.look(7).is_some()),
        span(0..9)
    );
    assert_eq!(
        when(&run("modal_close"), |frame| frame.look(7).is_some()),
        span(0..8)
    );

    let hit = run("combat_hit");
    assert!(frozen(&hit) == 3 && hit[0].view().trauma >= 0.3_f32.sqrt());
    let death = run("death");
    assert_eq!(
        (
            frozen(&death),
            when(&death, |frame| frame.screen.overlay.a > 0.0).len()
        ),
        (9, 6)
    );
    near(death[9 + 24].screen.desaturation, 1.0);
    let pickup = run("big_pickup");
    assert!(
        pickup[0].particle_count() > 0
            && when(&pickup, |frame| !frame.view().is_still()).len() == 6
    );
    let milestone = run("milestone");
    assert!(
        frozen(&milestone) == 18 && milestone[30].view().zoom > 1.1 && at_rest(&milestone[159])
    );
}

#[test]
fn an_unknown_transition_warns_with_the_nearest() {
    let (mut player, handle) = started("levle");
    assert_eq!(handle, Handle::NONE);
    assert!(
        player.step(FRAME).warnings[0]
            .to_string()
            .contains("Did you mean `level`?")
    );
}
