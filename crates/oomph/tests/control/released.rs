//! The tunings of format version 1 move as they did at its release.

use oomph::Rules;

use crate::world::{FAR, TICK, World};

/// Every bit of every position, through a minute of mashed buttons among walls and ledges.
fn fingerprint(name: &str) -> u64 {
    let mut world = World::new(Rules::parse("{}").unwrap().movement(name).unwrap().clone());
    world.blocks.extend([
        [-FAR, -FAR, -200.0, 0.0],
        [200.0, -FAR, FAR, 0.0],
        [-60.0, -50.0, 20.0, -40.0],
        [90.0, -24.0, 130.0, 0.0],
    ]);
    let (mut dice, mut hash) = (fastrand::Rng::with_seed(3), 0_u64);
    for _ in 0..3600 {
        match dice.u32(..100) {
            0..6 => world.motor.set_run(f64::from(dice.i32(-2..=2)) / 2.0),
            6..16 => world.motor.set_jump(dice.bool()),
            16 => world
                .motor
                .knock([dice.f64() * 600.0 - 300.0, dice.f64() * -300.0]),
            17 => world.motor.set_velocity([0.0, -200.0]),
            18 => {
                world.floor_velocity =
                    [dice.i32(-1..=1), dice.i32(-1..=1)].map(|it| f64::from(it * 50))
            }
            _ => {}
        }
        world.tick(TICK);
        hash = world
            .at
            .iter()
            .fold(hash, |hash, it| hash.rotate_left(7) ^ (it + 0.0).to_bits());
    }
    hash
}

#[test]
fn each_gives_the_path_that_the_release_gave() {
    let found = ["default", "celeste", "tight", "floaty", "heavy"].map(fingerprint);
    assert_eq!(
        found,
        [
            4255561990820164077,
            8835507403662923182,
            6080926003641801147,
            13388928409629301370,
            9411063115841797500
        ]
    );
}
