//! A small world of boxes for a motor to move in.

use oomph::control::{Contacts, Jump, Motor, Movement};

pub const TICK: f64 = 1.0 / 60.0;
pub const FAR: f64 = 1e9;

/// Left, top, right and bottom.
pub type Block = [f64; 4];

/// A body 20 px square. `at` is the middle of its feet.
#[derive(Clone)]
pub struct World {
    pub tuning: Movement,
    pub motor: Motor,
    pub blocks: Vec<Block>,
    pub floor_velocity: [f64; 2],
    pub at: [f64; 2],
    pub highest: f64,
    pub jumps: Vec<Jump>,
    pub landings: Vec<f64>,
}

impl World {
    /// Standing on endless ground.
    pub fn new(tuning: Movement) -> Self {
        let mut world = Self {
            tuning,
            motor: Motor::default(),
            blocks: vec![[-FAR, 0.0, FAR, FAR]],
            floor_velocity: [0.0; 2],
            at: [0.0; 2],
            highest: 0.0,
            jumps: Vec::new(),
            landings: Vec::new(),
        };
        world.tick(TICK);
        world
    }

    pub fn tick(&mut self, dt: f64) {
        let (at, blocks) = (self.at, &self.blocks);
        let motion = self.motor.step(&self.tuning, dt, |from, by| {
            overlap(blocks, [0, 1].map(|axis| at[axis] + from[axis] + by[axis])).is_some()
        });
        if dt == 0.0 {
            return;
        }
        self.jumps.extend(motion.jump);
        assert_eq!(motion.sidestep, motion.shift[0]);
        self.at = [0, 1].map(|axis| self.at[axis] + motion.shift[axis]);
        let [vx, vy] = motion.velocity;
        let mut contacts = Contacts {
            floor_velocity: self.floor_velocity,
            ..Contacts::default()
        };
        self.at[0] += vx * dt;
        if let Some([left, _, right, _]) = overlap(blocks, self.at) {
            self.at[0] = if vx > 0.0 { left - 10.0 } else { right + 10.0 };
            (contacts.left, contacts.right) = (vx < 0.0, vx > 0.0);
        }
        self.at[1] += vy * dt;
        if let Some([_, top, _, bottom]) = overlap(blocks, self.at) {
            self.at[1] = if vy > 0.0 { top } else { bottom + 20.0 };
            (contacts.floor, contacts.ceiling) = (vy > 0.0, vy < 0.0);
        }
        self.landings.extend(self.motor.moved(contacts));
        self.highest = self.highest.max(-self.at[1]);
    }

    pub fn ticks(&mut self, count: u32) {
        (0..count).for_each(|_| self.tick(TICK));
    }

    /// Steps until the body is on a floor, and returns how many steps that took.
    pub fn until_landed(&mut self, dt: f64) -> u32 {
        let landed = |_: &u32| {
            self.tick(dt);
            self.motor.on_floor()
        };
        (1..1_000_000).find(landed).expect("it never landed")
    }

    pub fn tap(&mut self) {
        self.motor.set_jump(true);
        self.motor.set_jump(false);
    }
}

fn overlap(blocks: &[Block], [x, y]: [f64; 2]) -> Option<Block> {
    let hits = |[left, top, right, bottom]: &Block| {
        x + 10.0 > *left && x - 10.0 < *right && y > *top && y - 20.0 < *bottom
    };
    blocks.iter().copied().find(hits)
}

#[track_caller]
pub fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!(
        (found - wanted).abs() <= within,
        "{found} is not {wanted} ± {within}"
    );
}

/// A quick property test that runs the same cases every time.
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    }
}
