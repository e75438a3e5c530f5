//! What covers the picture, and the flash limiter.

use oomph::{Color, Ease, Event, Frame};

use crate::support::*;

const FLASH: &str = r#"{"type": "flash_overlay", "alpha": "@signal.alpha", "duration_s": 0.05}"#;

/// The frames in which the overlay rises, when these strengths are fired.
fn shown(limiter: bool, count: usize, mut alpha: impl FnMut(usize) -> Option<f64>) -> Vec<usize> {
    let mut player = player(FLASH);
    player.comfort_mut().flash_limiter = limiter;
    let mut last = 0.0;
    let rises = |at: &usize| {
        if let Some(alpha) = alpha(*at) {
            player.fire(Event::new("go").with("alpha", alpha));
        }
        let level = player.step(FRAME).screen.overlay.a;
        level > std::mem::replace(&mut last, level)
    };
    (0..count).filter(rises).collect()
}

fn turns(all: &[Frame], level: impl Fn(&Frame) -> f32) -> usize {
    let changes = all.windows(2).map(|it| level(&it[1]) - level(&it[0]));
    let mut rising: Vec<_> = changes
        .filter(|by| by.abs() > 1e-6)
        .map(|by| by > 0.0)
        .collect();
    rising.dedup();
    rising.len()
}

#[test]
fn a_strong_flash_shows_on_time_among_weak_ones() {
    let alpha = |at| match at {
        93 => Some(0.4),
        _ => (at % 6 == 0).then_some(0.1),
    };
    assert_eq!(shown(true, 200, alpha), [0, 66, 93, 186]);
    assert_eq!(shown(false, 60, alpha).len(), 10);
}

#[test]
fn no_stream_shows_a_fourth_flash_in_a_second_or_two_a_second_for_long() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let every = rng.usize(1..25);
        let climbing = |at: usize| 0.004 * f64::from(1 << (at / every % 9));
        let shown = shown(true, 900, |at| {
            (at % every == 0).then(|| {
                if seed % 2 == 0 {
                    rng.f64()
                } else {
                    climbing(at)
                }
            })
        });
        assert!(
            shown.len() > 5 && shown.windows(4).all(|it| it[3] - it[0] > 60),
            "{shown:?}"
        );
        let in_last_second = |at: usize| {
            shown
                .iter()
                .filter(|it| (**it..**it + 60).contains(&at))
                .count()
        };
        let busy: Vec<_> = (0..900).filter(|at| in_last_second(*at) >= 2).collect();
        assert!(
            busy.windows(240).all(|it| it[239] - it[0] > 300),
            "{shown:?}"
        );
    }
}

#[test]
fn neither_a_repeat_nor_a_curve_gets_round_the_limiter() {
    let all = played(
        r#"{"type": "flash_overlay", "alpha": 1, "frames": 3, "repeat": 20, "interval_s": 0.1}"#,
        60,
    );
    assert_eq!(turns(&all, |frame| frame.screen.overlay.a), 1);
    for ease in Ease::ALL {
        let keys = format!(r#""alpha": 1, "frames": 40, "ease": "{}""#, ease.name());
        let all = played(
            &format!(r#"{{"type": "flash_overlay", {keys}}}, {{"type": "screen_fade", {keys}}}"#),
            45,
        );
        assert_eq!(turns(&all, |frame| frame.screen.overlay.a), 1, "{ease:?}");
        assert_eq!(turns(&all, |frame| frame.screen.fade.a), 2, "{ease:?}");
    }
}

#[test]
fn quick_fades_stay_up_and_then_let_go() {
    let all = played(
        r#"{"type": "screen_fade", "duration_s": 0.1, "repeat": 20}"#,
        220,
    );
    assert_eq!(turns(&all, |frame| frame.screen.fade.a), 4);
    assert!(at_rest(&all[219]));
}

#[test]
fn the_strongest_flash_shows_and_a_wipe_crosses_at_full_strength() {
    let all = played(
        r#"{"type": "flash_overlay", "color": "red", "alpha": 0.4, "frames": 8}, {"type": "flash_overlay"}"#,
        9,
    );
    assert_eq!(all[0].screen.overlay, Color::new(1.0, 0.0, 0.0, 0.4));
    near(all[4].screen.overlay.a, 0.2);
    assert!(at_rest(&all[8]));
    let all = played(r#"{"type": "flash_overlay", "wipe": true, "frames": 8}"#, 3);
    assert_eq!(
        (all[2].screen.overlay.a, all[2].screen.wipe),
        (0.2, Some(0.25))
    );
}

#[test]
fn a_fade_covers_holds_and_uncovers() {
    let all = played(r#"{"type": "screen_fade"}"#, 61);
    for (at, alpha) in [
        (0, 0.0),
        (12, 0.5),
        (24, 1.0),
        (36, 1.0),
        (48, 0.5),
        (60, 0.0),
    ] {
        near(all[at].screen.fade.a, alpha);
    }
}

#[test]
fn each_screen_effect_shows_its_strongest_and_no_other() {
    for kind in oomph::model::Filter::ALL.iter().map(|kind| kind.name()) {
        let effect = |strength| {
            format!(
                r#"{{"type": "screen_effect", "kind": "{kind}", "in_s": 0, "strength": {strength}}}"#
            )
        };
        let all = played(&[0.25, 0.5, 0.1].map(effect).join(","), 31);
        let level = if kind == "letterbox" { 0.1 } else { 0.5 };
        assert_eq!(
            oomph::trace::line(0.0, &all[0])["screen_effects"],
            serde_json::json!({ kind: level })
        );
        assert!(at_rest(&all[30]));
    }
}

#[test]
fn the_banner_of_highest_priority_shows_and_then_the_newest() {
    let banner = r#"{"type": "banner", "text": "Wave {n}"}"#;
    let mut player = playing(&(rule("a", "", banner) + &rule("b", r#""priority": 10,"#, banner)));
    for (signal, n, shown) in [("a", 1, "Wave 1"), ("b", 2, "Wave 1"), ("a", 3, "Wave 3")] {
        player.fire(Event::new(signal).with("n", n));
        assert_eq!(player.step(0.1).screen.banner.as_ref().unwrap().text, shown);
    }
}
