//! Walls, dashes and rolls.

use oomph::control::{Contacts3d, Jump, Motor3d, Movement, TopDown};
use proptest::prelude::*;

use crate::tunings::{built_in, read};
use crate::world::{FAR, TICK, World, assert_near, seeded};

/// Falling beside a wall on its right, and pushing into that.
fn on_a_wall() -> World {
    let mut world = World::new(built_in().movement["agile"].clone());
    world.blocks = vec![[10.0, -FAR, FAR, FAR]];
    world.motor.set_run(1.0);
    world.ticks(30);
    world
}

#[test]
fn a_wall_jump_works_for_six_ticks_after_the_wall_and_no_longer() {
    let jumps_after = |ticks| {
        let mut world = on_a_wall();
        assert_eq!(
            (world.motor.is_wall_sliding(), world.motor.velocity()[1]),
            (true, 110.0)
        );
        world.blocks.clear();
        world.ticks(ticks);
        world.tap();
        world.ticks(10);
        world.jumps
    };
    assert_eq!([jumps_after(6), jumps_after(7)], [vec![Jump::Wall], vec![]]);
}

#[test]
fn a_press_just_before_the_wall_is_kept_for_it() {
    let jumps_before = |ticks| {
        let mut world = on_a_wall();
        let wall = std::mem::take(&mut world.blocks);
        world.motor.set_run(0.0);
        world.ticks(30);
        world.tap();
        world.ticks(ticks);
        world.blocks = wall;
        world.ticks(3);
        world.jumps.len()
    };
    assert_eq!([6, 7].map(jumps_before), [1, 0]);
}

#[test]
fn each_move_says_once_that_it_starts_and_once_that_it_ends() {
    let mut world = on_a_wall();
    let mut said = Vec::new();
    for tick in 0..30 {
        world.motor.set_run(-1.0);
        match tick {
            1 => world.tap(),
            5 => world.motor.press_dash(),
            _ => {}
        }
        world.tick(TICK);
        said.extend(world.motor.take_events().map(|it| it.signal));
    }
    assert_eq!(
        said,
        ["wall_slide_end", "jump", "wall_jump", "dash", "dash_end"]
    );
}

#[test]
fn a_dash_pressed_in_its_cooldown_waits_for_that() {
    let mut world = World::new(built_in().movement["agile"].clone());
    for wait in [14, 40] {
        world.motor.press_dash();
        world.ticks(wait);
    }
    assert_near(world.at[0], 240.0, 1e-9);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_dash_or_roll_is_its_length_at_any_rate(distance in 5.0..500.0, length_s in 0.01..1.0, rate in 20.0..1200.0) {
        let rush = format!(r#"{{"distance": {distance}, "duration_s": {length_s}}}"#);
        let tuning: Movement = read(&format!(r#"{{"dash": {rush}, "roll": {rush}}}"#));
        let (dt, ticks) = (1.0 / rate, (1.2 * rate) as u32);
        let (mut world, mut above, mut solid) = (World::new(tuning.clone()), TopDown::default(), Motor3d::default());
        let mut on_floor = Contacts3d::default();
        on_floor.floor = true;
        world.motor.press_dash();
        above.press_roll();
        solid.press_dash();
        let mut gone = [0.0; 2];
        for _ in 0..ticks {
            world.tick(dt);
            gone[0] += above.step(&tuning, dt, |_, _| false).velocity[0] * dt;
            gone[1] -= solid.step(&tuning, dt, &mut ()).velocity[2] * dt;
            solid.moved(on_floor);
        }
        for found in [world.at[0], gone[0], gone[1]] {
            assert_near(found, distance, 1e-6);
        }
    }

    #[test]
    fn no_input_makes_a_motor_give_what_is_not_finite(values in prop::collection::vec(prop::num::f64::ANY, 60)) {
        let tuning = &built_in().movement["agile"];
        let (mut world, mut above, mut solid) = (World::new(tuning.clone()), TopDown::default(), Motor3d::default());
        for &[a, b, c] in values.as_chunks().0 {
            world.motor.set_up([a, b], c > 0.0);
            world.motor.set_vertical(c);
            world.motor.knock([b, c]);
            world.motor.press_dash();
            above.set_move(tuning.stick([a, b]));
            above.moved(Some([b, c]));
            solid.set_move([a, b], [c, b, a]);
            solid.set_velocity([a, b, c]);
            let flat = [world.motor.step(tuning, TICK, |_, _| false), above.step(tuning, TICK, |_, _| false)];
            let deep = solid.step(tuning, TICK, &mut ()).velocity;
            prop_assert!(flat.iter().flat_map(|it| it.velocity).chain(deep).all(f64::is_finite));
        }
    }
}
