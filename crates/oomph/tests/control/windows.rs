//! Coyote time and the jump buffer, one tick inside and one outside.

use oomph::control::{Aid, Jump, JumpArc, JumpGrace, Movement};

use crate::world::{TICK, World, assert_near};

/// The body has just found that the floor has gone, so the next tick is its first in the air.
fn off_a_ledge(tuning: Movement, dt: f64) -> World {
    let mut world = World::new(tuning);
    world.blocks[0][1] = 5000.0;
    world.tick(dt);
    world
}

/// Falling, with this many ticks to go before the first on which it can jump.
fn before_landing(tuning: Movement, dt: f64, ticks: u32) -> World {
    let mut world = off_a_ledge(tuning, dt);
    for _ in ticks..world.clone().until_landed(dt) {
        world.tick(dt);
    }
    world
}

/// Tick lengths, each with how many of them fit in 0.1 s. Engines often give them as `f32`.
const RATES: [(f64, u32); 5] = [
    (1.0 / 30.0, 3),
    (TICK, 6),
    (TICK as f32 as f64, 6),
    (1.0 / 64.0, 6),
    (1.0 / 240.0, 24),
];

#[test]
fn coyote_time_ends_on_its_last_tick() {
    let jumps_on = |tuning, dt, tick| {
        let mut world = off_a_ledge(tuning, dt);
        (1..tick).for_each(|_| world.tick(dt));
        world.tap();
        world.tick(dt);
        world.jumps
    };
    for (dt, last) in RATES {
        assert_eq!(jumps_on(Movement::default(), dt, last), [Jump::Coyote]);
        assert_eq!(jumps_on(Movement::default(), dt, last + 1), []);
    }
    assert_eq!(
        jumps_on(Movement::default().without(Aid::CoyoteTime), TICK, 1),
        []
    );
}

#[test]
fn the_buffer_ends_on_its_last_tick() {
    let jumps = |tuning, dt, early| {
        let mut world = before_landing(tuning, dt, early);
        world.tap();
        (0..early + 5).for_each(|_| world.tick(dt));
        world.jumps.len()
    };
    for (dt, last) in RATES {
        assert_eq!(jumps(Movement::default(), dt, last), 1);
        assert_eq!(jumps(Movement::default(), dt, last + 1), 0);
    }
    let strict = Movement::default().without(Aid::JumpBuffer);
    assert_eq!(
        (jumps(strict.clone(), TICK, 0), jumps(strict, TICK, 1)),
        (1, 0)
    );
}

#[test]
fn two_presses_in_the_coyote_time_are_one_jump_of_normal_height() {
    let mut world = off_a_ledge(Movement::default(), TICK);
    let start = world.at[1];
    world.motor.set_jump(true);
    world.ticks(2);
    world.motor.set_jump(false);
    world.motor.set_jump(true);
    world.until_landed(TICK);
    assert_eq!(world.jumps, [Jump::Coyote]);
    assert_near(world.highest + start, 96.0, 1e-9);
}

#[test]
fn a_tap_released_before_landing_is_a_short_hop() {
    let mut world = before_landing(Movement::default(), TICK, 4);
    world.tap();
    world.until_landed(TICK);
    world.highest = f64::MIN;
    world.until_landed(TICK);
    assert_near(
        world.highest + 5000.0,
        JumpArc::short(&world.tuning).height(),
        1e-9,
    );
}

#[test]
fn a_tap_between_steps_or_in_a_hit_pause_is_exactly_one_jump() {
    for frozen_ticks in [0, 60] {
        let mut world = World::new(Movement::default());
        world.tap();
        (0..frozen_ticks).for_each(|_| world.tick(0.0));
        assert!(world.jumps.is_empty());
        world.ticks(120);
        assert_eq!(world.jumps, [Jump::Floor]);
    }
}

#[test]
fn a_held_button_does_not_jump_again() {
    let mut world = World::new(Movement::default());
    for _ in 0..120 {
        world.motor.set_jump(true);
        world.ticks(1);
    }
    assert_eq!(world.jumps.len(), 1);
}

#[test]
fn a_floor_check_that_lingers_after_a_jump_gives_no_second_one() {
    let mut grace = JumpGrace::default();
    let mut press_with = |on_floor| {
        grace.press();
        grace.step(TICK, on_floor, 0.1, 0.1)
    };
    let floors = [true, true, true, false, false, true];
    assert_eq!(
        floors.map(&mut press_with),
        [true, false, false, false, false, true]
    );
    // Under a low roof the body never leaves the floor, and can jump again all the same.
    assert_eq!((1..20).find(|_| press_with(true)), Some(6));
}
