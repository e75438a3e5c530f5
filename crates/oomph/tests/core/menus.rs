//! Cascades, entrances, tilts, wipes and bars.

use oomph::control::BarTrail;
use oomph::frame::WipeShape;
use oomph::{Body, Event, Frame};

use crate::support::*;

/// A grid of three by three, numbered from 10.
fn grid() -> Event {
    go(7).with_children(
        (0..9)
            .map(|nth| Body::new(10 + nth).at([(nth % 3) as f32 * 50.0, (nth / 3) as f32 * 50.0])),
    )
}

fn opacity(frame: &Frame, target: u64) -> f32 {
    frame.look(target).map_or(1.0, |it| it.opacity)
}

fn turns(order: &str, event: Event) -> Vec<usize> {
    let mut player = player(&format!(
        r#"{{"type": "hit_flash", "each": "children", "stagger_s": 0.1, "stagger_order": "{order}"}}"#
    ));
    player.fire(event);
    let all = frames(&mut player, 60);
    assert!(all.iter().all(|it| it.look(7).is_none()));
    (10..19)
        .map(|id| when(&all, |it| it.look(id).is_some())[0])
        .collect()
}

#[test]
fn children_take_turns_in_order_or_outward_from_a_point() {
    let forward = Vec::from_iter((0..54).step_by(6));
    assert_eq!(turns("forward", grid()), forward);
    assert!(turns("backward", grid()).iter().eq(forward.iter().rev()));
    assert_eq!(turns("outward", grid()), [9, 6, 9, 6, 0, 6, 9, 6, 9]);
    assert_eq!(
        turns("outward", grid().with("position", [0.0, 0.0]))[..4],
        [0, 6, 12, 6]
    );
    let mut shuffled = turns("random", grid());
    assert_ne!(shuffled, forward);
    shuffled.sort_unstable();
    assert_eq!(shuffled, forward);
}

#[test]
fn children_wait_unseen_for_their_entrance_and_stay_away_until_the_last_has_left() {
    let mut player = pair(
        r#"{"type": "fade", "each": "children"}, {"type": "slide", "each": "children"}"#,
        r#"{"type": "fade", "from": 1, "to": 0, "each": "children"}"#,
    );
    let event = |name| {
        let mut event = grid();
        event.trigger = Event::new(name).trigger;
        event
    };
    player.fire(event("a"));
    let opening = frames(&mut player, 50);
    assert_eq!(
        (
            opacity(&opening[10], 18),
            opening[10].look(18).unwrap().offset
        ),
        (0.0, [0.0, 24.0, 0.0])
    );
    assert!(at_rest(&opening[49]));
    let handle = player.fire(event("b"));
    while player.is_running(handle) {
        player.step(FRAME);
    }
    assert!((10..19).all(|id| opacity(player.frame(), id) == 0.0));
    assert!(at_rest(player.step(FRAME)));
}

#[test]
fn a_panel_that_is_reopened_as_it_closes_does_not_jump() {
    let mut player = pair(
        r#"{"type": "fade"}, {"type": "slide"}"#,
        r#"{"type": "fade", "from": 1, "to": 0}, {"type": "slide", "to": [0, 24]}"#,
    );
    player.fire(Event::new("b").target(7));
    let closing = *frames(&mut player, 5)[4].look(7).unwrap();
    player.fire(Event::new("a").target(7));
    assert_eq!(player.step(FRAME).look(7), Some(&closing));
    assert!(at_rest(&frames(&mut player, 30)[29]));
}

#[test]
fn a_tilt_follows_the_pointer_smoothly_and_reduced_motion_leaves_only_its_shine() {
    let mut player = player(r#"{"type": "tilt", "angle_deg": 10, "hold": true}"#);
    player.fire(go(7));
    let mut degrees = |pointer, count| {
        player.follow_pointer(|_| Some(pointer));
        frames(&mut player, count)
            .pop()
            .unwrap()
            .look(7)
            .unwrap()
            .tilt
            .unwrap()
            .degrees()
    };
    degrees([0.0; 2], 10);
    assert_eq!(degrees([-9.0, 0.5], 1), [-10.0, 5.0]);
    assert!((-5.0..0.0).contains(&degrees([1.0, 0.5], 1)[0]));
    near(degrees([f32::NAN; 2], 60)[0], 10.0);
    player.comfort_mut().reduced_motion = true;
    let tilt = player.step(FRAME).look(7).unwrap().tilt.unwrap();
    assert!(tilt.angle_deg == 0.0 && tilt.shine > 0.0);
}

#[test]
fn every_wipe_grows_from_nothing_to_all_and_is_a_plain_fade_with_reduced_motion() {
    for shape in WipeShape::ALL.iter().map(|it| it.name()) {
        let mut player = playing(&format!(
            r#"{{"transitions": {{"go": {{"wipe": "{shape}", "out_s": 1, "in_s": 1}}}}}}"#
        ));
        player.transition(go(7));
        let all = frames(&mut player, 125);
        let covered = |frame: &Frame| {
            let points = (0..900).map(|at| [at % 30, at / 30].map(|it| (it as f32 + 0.5) / 30.0));
            let of_wipe = frame.screen.cover.as_ref().map(|wipe| {
                points
                    .map(|it| wipe.alpha(it, [0.2, 0.3], 1.8, 0.0))
                    .sum::<f32>()
                    / 900.0
            });
            of_wipe.unwrap_or(frame.screen.fade.a)
        };
        let shares = Vec::from_iter(all.iter().map(covered));
        assert!(
            shares[..61].is_sorted() && shares[60..].iter().rev().is_sorted(),
            "{shape}"
        );
        assert!(
            shares[1] < 0.01 && shares[59] > 0.99 && shares[124] == 0.0,
            "{shape}: {shares:?}"
        );
        player.comfort_mut().reduced_motion = true;
        player.transition(go(7));
        let screen = &frames(&mut player, 31)[30].screen;
        assert!(screen.cover.is_none() && (screen.fade.a - 0.5).abs() < 0.01);
    }
}

#[test]
fn a_bars_chunk_shows_a_whole_combo_and_a_trickle_does_not_hold_it() {
    let mut bar = BarTrail::new(100.0);
    for value in [90.0, 75.0, 60.0] {
        bar.set(value);
        assert_eq!(bar.advance(0.4), 100.0);
    }
    near(bar.advance(0.3), 80.0);
    bar.set(70.0);
    assert_eq!(bar.advance(0.1), 60.0, "healing has a chunk of its own");
    for step in 0..60 {
        bar.set(70.0 + 0.01 * f64::from(step));
        bar.advance(FRAME);
    }
    bar.set(f64::NAN);
    assert!(bar.end() > 70.0, "{bar:?}");
}
