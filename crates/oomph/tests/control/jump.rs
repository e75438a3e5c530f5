//! The shape of a jump and a run.

use oomph::control::{Aid, Contacts, Jump, JumpArc, Motor, Movement};
use proptest::prelude::*;

use crate::tunings::{built_in, read};
use crate::world::{FAR, TICK, World, assert_near, seeded};

fn jumping(tuning: Movement) -> World {
    let mut world = World::new(tuning);
    world.motor.set_jump(true);
    world
}

#[test]
fn every_built_in_jump_is_its_height_at_any_tick_rate_and_in_slow_motion() {
    for tuning in built_in().movement.values() {
        for dt in [1.0 / 30.0, 1.0 / 64.0, 1.0 / 240.0, 0.05 * TICK] {
            let mut world = jumping(tuning.clone());
            let air_s = f64::from(world.until_landed(dt)) * dt;
            assert_near(world.highest, tuning.jump_height, 1e-6);
            assert_near(
                air_s,
                JumpArc::full(tuning).air_time_s() + dt / 2.0,
                dt / 2.0,
            );
            assert_eq!((world.jumps.len(), world.landings.len()), (1, 1));
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_tuning_peaks_at_its_height_and_time(
        height in 8.0..600.0, apex_s in 0.1..1.0, sustain in 0.0..0.9,
        band in 0.0..=1.0, float in 0.05..=1.0, rate in 20.0..300.0,
    ) {
        let mut tuning = Movement::default();
        (tuning.jump_height, tuning.time_to_apex_s, tuning.sustain_s) = (height, apex_s, sustain * apex_s);
        (tuning.apex_band, tuning.apex_gravity) = (band, float);
        for arc in [JumpArc::full(&tuning), JumpArc::short(&tuning)] {
            assert_near(arc.height_at(arc.air_time_s()), 0.0, 1e-6);
        }
        let mut world = jumping(tuning);
        let rising = (0..).take_while(|_| {
            world.tick(1.0 / rate);
            world.motor.velocity()[1] < 0.0
        });
        assert_eq!(rising.count() as f64, f64::floor(apex_s * rate));
        assert_near(-world.at[1], height, 1e-6);
    }

    #[test]
    fn no_input_makes_the_motion_non_finite(
        calls in prop::collection::vec((0..6, prop::num::f64::ANY, prop::num::f64::ANY), 1..60),
    ) {
        let (mut motor, tuning) = (Motor::default(), Movement::default());
        for (call, a, b) in calls {
            match call {
                0 => motor.set_run(a),
                1 => motor.set_jump(a > b),
                2 => motor.knock([a, b]),
                3 => _ = motor.moved(Contacts { floor: a > b, floor_velocity: [a, b], ..Contacts::default() }),
                _ => {
                    let motion = motor.step(&tuning, a, |_, by| by[0] > b);
                    prop_assert!(motion.velocity.iter().all(|speed| speed.is_finite()), "{motion:?}");
                }
            }
        }
    }
}

#[test]
fn a_later_release_jumps_higher_and_pressing_again_restores_nothing() {
    let height_after = |ticks, again| {
        let mut world = jumping(Movement::default());
        world.ticks(ticks);
        world.motor.set_jump(false);
        world.ticks(1);
        world.motor.set_jump(again);
        world.until_landed(TICK);
        world.highest
    };
    let heights: Vec<_> = (0..22).map(|ticks| height_after(ticks, false)).collect();
    assert!(heights.is_sorted_by(|low, high| low < high), "{heights:?}");
    assert_near(
        heights[0],
        JumpArc::short(&Movement::default()).height(),
        1e-9,
    );
    assert_eq!(height_after(3, true), heights[3]);
}

#[test]
fn each_aid_changes_the_arc_but_not_the_full_height() {
    let with = Movement::default();
    let without = |aid| JumpArc::full(&with.clone().without(aid));
    for &aid in Aid::ALL {
        assert_near(without(aid).height(), 96.0, 1e-9);
    }
    let full = JumpArc::full(&with);
    assert!(without(Aid::FastFall).air_time_s() > full.air_time_s());
    assert!(without(Aid::ApexFloat).height_at(0.45) < full.height_at(0.45) - 3.0);
    assert!(without(Aid::CoyoteTime).widest_gap() < full.widest_gap() - 10.0);
    assert_near(
        JumpArc::short(&with.without(Aid::VariableHeight)).height(),
        96.0,
        1e-9,
    );
}

#[test]
fn the_widest_gap_is_what_the_motor_clears() {
    let tuning = Movement::default();
    let mut world = World::new(tuning.clone());
    world.motor.set_run(1.0);
    world.ticks(30);
    world.blocks.clear();
    let (edge, dt) = (world.at[0], 0.0005);
    (0..200).for_each(|_| world.tick(dt));
    world.motor.set_jump(true);
    world.tick(dt);
    while world.at[1] < 0.0 || world.motor.velocity()[1] < 0.0 {
        world.tick(dt);
    }
    assert_eq!(world.jumps, [Jump::Coyote]);
    assert_near(world.at[0] - edge, JumpArc::full(&tuning).widest_gap(), 0.3);
}

#[test]
fn a_long_fall_lands_at_the_top_speed_and_a_spawn_is_no_landing() {
    let mut world = World::new(Movement::default());
    assert!(world.landings.is_empty());
    world.at[1] = -2000.0;
    world.ticks(200);
    assert_eq!(world.landings.len(), 1);
    assert_near(world.landings[0], 900.0, 1e-6);
}

#[test]
fn a_run_covers_the_same_ground_at_any_tick_rate() {
    let covered = |rate: u32| {
        let mut world = World::new(Movement::default());
        [1.0, -1.0, 0.0].map(|run| {
            world.motor.set_run(run);
            (0..rate / 2).for_each(|_| world.tick(1.0 / f64::from(rate)));
            world.at[0]
        })
    };
    // Half a second at 260 px/s, less half of the 0.1 s spent in reaching that speed.
    assert_near(covered(30)[0], 117.0, 1e-9);
    for (slow, fast) in covered(30).into_iter().zip(covered(240)) {
        assert_near(slow, fast, 1e-9);
    }
}

#[test]
fn the_air_has_its_own_acceleration_and_friction() {
    let mut world = jumping(Movement::default());
    world.motor.set_run(1.0);
    world.ticks(6);
    assert_near(world.motor.velocity()[0], 180.0, 1e-9);
    world.motor.set_run(0.0);
    world.ticks(6);
    assert_near(world.motor.velocity()[0], 80.0, 1e-9);
}

#[test]
fn a_corner_is_forgiven_up_to_the_reach_and_no_further() {
    for side in [-1.0, 1.0] {
        let under = |overlap: f64| {
            let mut world = jumping(Movement::default());
            let (near, far) = (side * (10.0 - overlap), side * FAR);
            world
                .blocks
                .push([near.min(far), -200.0, near.max(far), -50.0]);
            world.until_landed(TICK);
            (world.highest.round(), world.at[0])
        };
        assert_eq!(under(1.0), (96.0, -side));
        assert_eq!(under(4.0), (96.0, -4.0 * side));
        assert_eq!(under(4.5), (30.0, 0.0));
    }
}

#[test]
fn a_wall_stops_the_run_and_leaves_the_jump_alone() {
    let mut world = jumping(Movement::default());
    world.blocks.push([12.0, -FAR, FAR, 0.0]);
    world.motor.set_run(1.0);
    world.until_landed(TICK);
    assert_eq!(
        (
            world.at[0],
            world.motor.velocity()[0],
            world.highest.round()
        ),
        (2.0, 0.0, 96.0)
    );
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let mut world = World::new(read(r#"{"air_jumps": 1}"#));
    for _ in 0..2 {
        for _ in 0..3 {
            world.tap();
            world.ticks(4);
        }
        world.until_landed(TICK);
    }
    assert_eq!(
        world.jumps,
        [Jump::Floor, Jump::Air, Jump::Floor, Jump::Air]
    );
}

#[test]
fn a_jump_keeps_a_moving_floors_speed_unless_it_sinks() {
    let from = |floor_velocity| {
        let mut world = World::new(Movement::default());
        world.floor_velocity = floor_velocity;
        world.ticks(1);
        world.motor.set_jump(true);
        let ticks = world.until_landed(TICK);
        (world.at[0] / f64::from(ticks - 1) / TICK, world.highest)
    };
    assert_near(from([120.0, 0.0]).0, 120.0, 1e-9);
    assert!(from([0.0, -100.0]).1 > 120.0);
    assert_near(from([0.0, 100.0]).1, 96.0, 1e-9);
}

#[test]
fn a_knockback_takes_control_for_its_stun_and_gives_no_coyote_jump() {
    let mut world = World::new(Movement::default());
    world.motor.set_run(1.0);
    world.motor.knock([-300.0, -400.0]);
    world.tap();
    world.ticks(9);
    assert_near(world.motor.velocity()[0], -150.0, 1e-9);
    world.ticks(1);
    assert_near(world.motor.velocity()[0], -120.0, 1e-9);
    assert!(world.jumps.is_empty() && world.highest > 30.0);
}

#[test]
fn a_knockback_along_the_ground_slides_as_if_in_the_air() {
    let mut world = World::new(Movement::default());
    world.motor.knock([200.0, 0.0]);
    world.ticks(9);
    assert_near(world.at[0], 18.75, 1e-9);
}

#[test]
fn a_clone_replays_exactly() {
    let mut world = jumping(Movement::default());
    world.motor.set_run(0.7);
    world.ticks(10);
    let mut replay = world.clone();
    world.ticks(50);
    replay.ticks(50);
    assert_eq!((world.at, world.motor), (replay.at, replay.motor));
}
