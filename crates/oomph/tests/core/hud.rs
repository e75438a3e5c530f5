//! `count`, `reveal` and `fly`.

use oomph::trace::{Action, Recording};
use oomph::{Body, Datum, Event, Frame, Player, Rules};
use proptest::prelude::*;

use crate::support::*;

fn counted(frames: &[Frame]) -> Vec<i64> {
    frames
        .iter()
        .filter_map(|it| Some(it.counters.first()?.value))
        .collect()
}

fn between(from: i64, to: i64) -> Event {
    go(7)
        .with("from", Datum::exact(from))
        .with("to", Datum::exact(to))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_count_is_exact_at_both_ends_and_never_beyond_them(from: i64, way in prop_oneof![any::<i64>(), -9..9_i64]) {
        let to = from.wrapping_add(way);
        let mut player = player(r#"{"type": "count", "ease": "out_elastic", "hold": true}"#);
        player.fire(between(from, to));
        let values = counted(&frames(&mut player, 50));
        prop_assert_eq!((values[0], values[49]), (from, to));
        prop_assert!(values.iter().all(|it| (from.min(to)..=from.max(to)).contains(it)));
    }
}

#[test]
fn the_largest_numbers_stay_exact_in_rule_files_events_files_and_traces() {
    let mut player = player(r#"{"type": "count", "from": -9223372036854775807, "hold": true}"#);
    let line = Action::Fire(between(0, i64::MAX).saying("x").with_children([8])).line(0.0);
    let recording = Recording::parse("events", line.clone()).unwrap();
    let first = recording.play(60.0).step(&mut player).clone();
    assert_eq!(first.counters[0].text(""), "-9,223,372,036,854,775,807");
    let last = oomph::trace::line(0.0, player.step(1.0));
    assert_eq!(
        last["targets"]["7"]["count"].as_i64(),
        Some(i64::MAX),
        "{line}"
    );
}

#[test]
fn a_number_takes_the_place_and_the_style_of_the_labels_own() {
    for (keys, own, shown) in [
        ("", "", "12,345"),
        ("", "Level 2: 500 gold", "Level 2: 12,345 gold"),
        ("", "000500", "012345"),
        ("", "1.000.000 €", "12.345 €"),
        (
            "",
            "[font_size=20]7[/font_size]",
            "[font_size=20]12,345[/font_size]",
        ),
        ("", "HP -3", "HP 12,345"),
        ("", "x-3", "x-12,345"),
        (r#", "separator": " ""#, "9999", "12 345"),
        (r#", "format": "{who}: {count}!""#, "0", "Ann: 12,345!"),
    ] {
        let mut player = player(&format!(r#"{{"type": "count"{keys}}}"#));
        player.fire(between(12_345, 500).with("who", "Ann"));
        assert_eq!(player.step(0.0).counters[0].text(own), shown);
    }
    assert!(Rules::parse(rule("go", "", r#"{"type": "count", "format": "{score}"}"#)).is_err());
}

#[test]
fn a_second_count_goes_on_from_what_is_shown_and_a_later_one_from_where_that_ended() {
    let mut player = player(r#"{"type": "count", "duration_s": 1, "ease": "linear"}"#);
    player.fire(between(0, 600));
    assert_eq!(counted(&frames(&mut player, 30))[29], 290);
    player.fire(between(600, 900));
    let next = frames(&mut player, 70);
    assert_eq!(
        (next[0].counters.len(), &counted(&next)[..2]),
        (1, &[300, 310][..])
    );
    player.fire(go(7).saying("Gold: 1,500"));
    assert_eq!(counted(&frames(&mut player, 2)), [900, 910]);
}

#[test]
fn ticks_rise_alike_at_any_frame_rate_and_a_small_count_has_one_for_each_step() {
    let pitches = |fps: u32, to: i64| {
        let mut player = player(r#"{"type": "count"}"#);
        player.fire(between(0, to));
        let mut heard = Vec::new();
        for _ in 0..fps {
            heard.extend(
                voices(player.step(1.0 / f64::from(fps)))
                    .iter()
                    .map(|it| it.pitch),
            );
        }
        heard
    };
    let many = pitches(60, 1_000_000);
    assert!(
        many.len() == 14 && many.is_sorted() && many[13] > 1.4,
        "{many:?}"
    );
    assert_eq!(
        [pitches(30, 1_000_000), pitches(144, 1_000_000)],
        [many.clone(), many]
    );
    assert_eq!(pitches(60, 3).len(), 3);
}

/// The frame on which each letter shows, with how many code points show then.
fn typed(text: &str) -> Vec<(usize, u32)> {
    let mut player = player(r#"{"type": "reveal", "letters_per_s": 60, "pause_s": 0.2}"#);
    player.fire(go(7).saying(text));
    let all = frames(&mut player, 90).into_iter().enumerate();
    let mut shown =
        Vec::from_iter(all.filter_map(|(at, it)| Some((at, it.reveals.first()?.characters))));
    shown.dedup_by_key(|it| it.1);
    shown
}

#[test]
fn a_reveal_pauses_at_punctuation_in_any_script_and_never_parts_a_letter() {
    assert_eq!(
        typed("a, b. c"),
        [(0, 1), (1, 2), (8, 3), (9, 4), (10, 5), (23, 6), (24, 7)]
    );
    assert_eq!(typed("3.14").last(), Some(&(3, 4)));
    assert_eq!(
        typed("あ。い、う"),
        [(0, 1), (1, 2), (14, 3), (15, 4), (22, 5)]
    );
    assert_eq!(typed("مَن؟ أ"), [(0, 2), (1, 3), (2, 4), (15, 5), (16, 6)]);
    assert_eq!(typed("👨‍👩‍👧🇯🇵👍🏽e\u{301}"), [(0, 5), (1, 7), (2, 9), (3, 11)]);
    assert_eq!(typed(""), []);
}

#[test]
fn a_reveal_can_be_given_a_length_or_skipped_and_its_letters_are_no_buzz() {
    let mut player = player(r#"{"type": "reveal", "duration_s": 1}"#);
    let speech = go(7).saying("word ".repeat(200));
    player.fire(speech.clone());
    let all = frames(&mut player, 70);
    assert_eq!(when(&all, |it| !it.reveals.is_empty()), span(0..60));
    assert!((18..=20).contains(&all.iter().flat_map(voices).count()));
    let handle = player.fire(speech);
    player.step(FRAME);
    player.stop(handle);
    assert!(player.step(FRAME).reveals.is_empty() && !player.is_running(handle));
}

fn purse() -> Player {
    let arrive = rule(
        "arrive",
        "",
        r#"{"type": "emit", "name": "last", "when": {"last": true}}, {"type": "fly", "to": "@signal.no"}"#,
    );
    playing(&format!(
        "[{}, {arrive}]",
        rule("go", "", r#"{"type": "fly", "count": 4, "spacing_s": 0.1}"#)
    ))
}

fn loot(amount: i32, total: i32) -> Event {
    go(7)
        .with("to", Body::new(3).at([300.0, 0.0]))
        .with("amount", amount)
        .with("total", total)
}

#[test]
fn coins_arrive_one_by_one_and_the_counter_counts_what_has_come() {
    let mut player = purse();
    player.fire(loot(10, 110));
    let mut all = frames(&mut player, 30);
    player.fire(loot(2, 112));
    all.extend(frames(&mut player, 60));
    assert_eq!(
        when(&all, |it| emitted(it).contains(&"arrive")),
        [42, 48, 54, 60, 72, 78]
    );
    assert_eq!(when(&all, |it| emitted(it).contains(&"last")), [60, 78]);
    let mut shown = counted(&all);
    shown.dedup();
    assert_eq!(shown, [100, 102, 105, 107, 110, 111]);
    assert!(all[78].counters.is_empty() && all[78].flyers.is_empty());
}

#[test]
fn coins_follow_their_destination_on_a_curve_and_fade_if_it_goes() {
    let mut player = purse();
    player.fire(loot(1, 1));
    let places = Vec::from_iter((0..36).map(|frame| {
        player.follow_targets(|_| Some([300.0 + frame as f32, 0.0, 0.0]));
        let flyer = &player.step(FRAME).flyers[0];
        flyer.place([0.0; 2], [flyer.to.1[0], 0.0])
    }));
    assert!(
        places[0] == [0.0; 2] && places[35][0] > 190.0 && places[35][1].abs() > 20.0,
        "{places:?}"
    );
    player.remove_target(3);
    let rest = frames(&mut player, 20);
    assert!(
        rest[0].flyers[0].color.a == 1.0
            && rest[6].flyers[0].color.a < 0.6
            && rest[12].flyers.is_empty()
    );
    assert!(!rest.iter().any(emits));
}

#[test]
fn a_long_frame_loses_no_coin_and_a_stop_or_a_rollback_brings_none() {
    let mut player = purse();
    player.fire(loot(9, 9));
    player.step(FRAME);
    assert_eq!(
        emitted(player.step(5.0)),
        ["arrive", "arrive", "arrive", "arrive", "last"]
    );
    let handle = player.fire(loot(9, 9));
    player.fire(loot(9, 9).stamped(5, 0));
    player.step(FRAME);
    player.stop(handle);
    player.roll_back(5);
    assert!(!emits(player.step(5.0)));
}

#[test]
fn reduced_motion_shows_final_values_and_only_fades() {
    let mut player = player(
        r#"{"type": "count", "to": 99}, {"type": "reveal"}, {"type": "fly", "total": "@signal.none"}"#,
    );
    player.comfort_mut().reduced_motion = true;
    player.fire(loot(1, 1).saying("Well done"));
    let all = frames(&mut player, 50);
    assert!(counted(&all).iter().all(|it| *it == 99) && all.iter().all(|it| it.reveals.is_empty()));
    near(all[6].look(7).unwrap().opacity, 0.5);
    let place = |frame: usize| all[frame].flyers[0].place([0.0; 2], [300.0, 0.0]);
    assert_eq!((place(1), emitted(&all[42])), (place(40), vec!["arrive"]));
}
