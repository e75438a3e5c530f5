//! The flash count at each of its thresholds, and the flash limiter judged by it.

use oomph::trace::{Action, Recording};
use oomph::{Event, Rules};

use crate::flashes::{Counter, Kind, Report, Verdict};
use crate::paint::{Painter, Textures, WIDTH};
use crate::script::restaged;
use crate::take;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];

/// Counts footage of 20 columns at 20 frames a second, given the colour of each by frame and column.
fn count(frames: usize, color: impl Fn(usize, usize) -> [u8; 3]) -> Report {
    let mut counter = Counter::new(20.0);
    for frame in 0..frames {
        let pixels = (0..20).map(|column| color(frame, column));
        counter.add(
            &Vec::from_iter(pixels.flat_map(|[r, g, b]| [r, g, b, 255])),
            20,
        );
    }
    counter.finish()
}

fn strobe(colors: [[u8; 3]; 2], columns: usize) -> Report {
    count(12, |frame, column| {
        colors[if column < columns { frame % 2 } else { 0 }]
    })
}

#[test]
fn three_flashes_in_a_second_warn_and_half_a_flash_more_fails() {
    let with = |transitions: usize| {
        count(30, |frame, _| {
            [BLACK, WHITE][(frame / 2).min(transitions) % 2]
        })
    };
    let verdicts = [3, 4, 6, 7].map(|transitions| with(transitions).verdict());
    assert_eq!(
        verdicts,
        [
            Verdict::Pass,
            Verdict::Warning,
            Verdict::Warning,
            Verdict::Failure
        ]
    );
    assert_eq!(
        with(8).findings(),
        ["failure from 0.70 s (frame 15) to 1.15 s (frame 24): \
          8 luminance transitions in a second (4 flashes), 2 over the limit of 6"]
    );
}

#[test]
fn two_flashes_a_second_fail_once_they_last_four_seconds() {
    let with = |frames| count(frames, |frame, _| [BLACK, WHITE][frame / 5 % 2]).verdict();
    assert_eq!(
        [with(99), with(100)],
        [Verdict::Warning, Verdict::ExtendedFailure]
    );
}

#[test]
fn each_threshold_has_a_near_miss() {
    let fails = |colors, columns| strobe(colors, columns).verdict().fails();
    assert!(
        fails([BLACK, WHITE], 5) && !fails([BLACK, WHITE], 4),
        "a quarter of the screen"
    );
    assert!(
        fails([BLACK, [90; 3]], 20) && !fails([BLACK, [88; 3]], 20),
        "a change of 0.1"
    );
    assert!(
        fails([[230; 3], WHITE], 20) && !fails([[232; 3], WHITE], 20),
        "a darker side of 0.8"
    );
    assert!(
        fails([BLACK, [72, 0, 0]], 20) && !fails([BLACK, [70, 0, 0]], 20),
        "a red change of 20"
    );
}

#[test]
fn red_counts_even_where_luminance_does_not_change() {
    let report = strobe([[127; 3], [255, 0, 0]], 20);
    assert_eq!(
        [report.most(Kind::Luminance), report.most(Kind::Red)],
        [0, 11]
    );
}

#[test]
fn gradual_flashes_and_halves_that_take_turns_count() {
    let gradual = count(40, |frame, _| [[0, 70, 95, 70][frame % 4]; 3]);
    assert_eq!(gradual.most(Kind::Luminance), 10);
    let in_turns = count(12, |frame, column| {
        [BLACK, WHITE][(frame + column / 10) % 2]
    });
    assert_eq!(in_turns.verdict(), Verdict::Failure);
}

#[test]
fn a_small_moving_thing_is_no_flash() {
    let moving = count(
        60,
        |frame, column| if frame % 20 == column { WHITE } else { BLACK },
    );
    assert_eq!(moving.most(Kind::Luminance), 0);
}

#[test]
fn a_wipe_is_one_flash_and_quarters_that_flash_in_turn_are_one_each() {
    let lit = |is_lit| if is_lit { WHITE } else { BLACK };
    let wipe = count(20, |frame, column| {
        lit((column + 1..column + 9).contains(&(2 * frame)))
    });
    assert_eq!(wipe.most(Kind::Luminance), 2);
    let quarters = count(20, |frame, column| lit(frame == 1 + column / 5 * 4));
    assert_eq!(quarters.most(Kind::Luminance), 8);
}

/// Seven seconds of flashes, so many a second, whose strengths `alpha` gives in turn.
fn burst(rate: f64, mut alpha: impl FnMut(usize) -> f64, flash_limiter: bool) -> Report {
    let effect = r#"{"type": "flash_overlay", "alpha": "@signal.alpha", "color": "@signal.color", "duration_s": 0.08}"#;
    let rules: Rules = super::rules("flash", effect);
    let recording = Recording::from_iter((0..(7.0 * rate) as usize).map(|index| {
        let color = ["white", "red", "gold", "white", "black"][index % 5];
        let event = Event::new("flash")
            .with("alpha", alpha(index))
            .with("color", color);
        (0.1 + index as f64 / rate, Action::Fire(event))
    }));
    let mut beat = restaged(&recording, 0.0, &[&rules]).beats.remove(0);
    beat.flash_limiter = flash_limiter;
    let textures = Textures::load(&rules, drop);
    let (mut painter, mut counter) = (Painter::new(&textures, 1.0), Counter::new(60.0));
    take::play(Some(&rules), &beat, |moment| {
        counter.add(painter.paint(moment.frame, None).data(), WIDTH);
        true
    });
    counter.finish()
}

#[test]
fn a_long_burst_passes_with_the_limiter_and_fails_without() {
    let mixed = |limiter| {
        let mut rng = fastrand::Rng::with_seed(1);
        burst(10.0, move |_| 0.1 + 0.9 * rng.f64(), limiter)
    };
    let limited = mixed(true);
    assert!(!limited.verdict().fails(), "{limited}");
    assert!(limited.most(Kind::Luminance) >= 2, "flashes still show");
    assert_eq!(mixed(false).verdict(), Verdict::Failure);
}

#[test]
fn a_burst_in_which_each_flash_outdoes_the_last_passes() {
    for rate in [3.0, 10.0] {
        let report = burst(rate, |index| [0.3, 0.45, 0.68, 1.0][index % 4], true);
        assert!(!report.verdict().fails(), "{report}");
    }
}
