//! After warm-up, `fire` and `step` do not allocate.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use oomph::model::PROFILES;
use oomph::{Body, Event, ParameterChange, Player, Rules};

use crate::support::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// Fires every rule at a few targets, with stops and rollbacks, and lets it all come to rest.
fn play_a_round(player: &mut Player, rules: &Rules, targets: u64) {
    for (tick, rule) in (0..).zip(rules.rule_set().rules.values()) {
        let mut last = None;
        for target in 0..targets {
            let event = Event::from(rule.trigger.clone())
                .target(target)
                .part("Gun", 99);
            let event = event
                .with("source", Body::new(50).at([9.0, 0.0]))
                .in_group("enemies");
            let event = event
                .with("damage", 40)
                .with("score", 10)
                .with("wave", 2)
                .with("to", Body::new(51));
            last = Some(player.fire(event.stamped(tick + target / 2, target)));
        }
        for frame in 0..20 {
            for (name, target) in rules
                .parameters()
                .flat_map(|name| (0..targets).map(move |it| (name, it)))
            {
                let value = f64::from((tick as u32 + frame / 4) % 5) / 4.0;
                player.change_parameter(
                    &ParameterChange::new(name.clone(), value)
                        .target(target)
                        .stamped(tick),
                );
            }
            player.follow_targets(|_| Some([1.0; 3]));
            black_box(player.step(FRAME));
        }
        player.stop(last.unwrap());
        player.roll_back(tick + 1);
    }
    for _ in 0..3 {
        player.step(1.0);
    }
    // The next round counts its ticks from 0 again.
    player.roll_back(0);
    player.stop_all();
    for _ in 0..3 {
        player.step(5.0);
    }
    assert!(player.is_idle());
}

#[test]
fn no_profile_and_no_effect_allocates_after_warm_up() {
    assert_eq!(allocations(|| drop(black_box(vec![1]))), 1);
    let profiles = PROFILES.iter().map(|(name, _)| Rules::load(name).unwrap());
    let scenarios = crate::scenarios::all().into_iter().map(|(rules, _)| rules);
    let sample = Rules::parse(include_str!("version_1/rules.jsonc")).unwrap();
    for rules in profiles.chain(scenarios).chain([sample]) {
        let mut player = Player::new(rules.clone());
        // Memory is taken as it is first needed, so the warm-up is the busier.
        for _ in 0..2 {
            play_a_round(&mut player, &rules, 12);
        }
        let count = allocations(|| (0..3).for_each(|_| play_a_round(&mut player, &rules, 4)));
        assert_eq!(count, 0, "{:?}", rules.rule_set().files.last());
    }
}

#[test]
fn setting_a_thousand_parameters_a_frame_allocates_nothing() {
    let rules = r#"{"parameters": {"heat": {"smooth_s": 0.1}}, "rules": [{"id": "hot",
        "trigger": {"type": "parameter", "name": "heat", "above": 0.5},
        "effect": {"type": "tint", "amount": "@parameter.heat", "hold": true}}]}"#;
    let mut player = playing(rules);
    let mut sweep = || {
        for frame in 0..40 {
            for target in 0..1000 {
                player.change_parameter(
                    &ParameterChange::new("heat", f64::from(frame) / 40.0).target(target),
                );
            }
            player.follow_targets(|_| Some([1.0; 3]));
            player.step(FRAME);
        }
        assert_eq!(player.frame().looks.len(), 1000);
    };
    sweep();
    sweep();
    assert_eq!(allocations(sweep), 0);
}
