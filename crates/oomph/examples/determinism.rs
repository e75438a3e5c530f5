//! Plays five minutes of a made-up game, and prints a hash of every frame.
//!
//! Every machine and every build must print the hash in `determinism.txt`. `cargo xtask test wasm`
//! checks a release build and WebAssembly. Change that file only with a change that is meant to
//! alter what effects look like.

use oomph::{Body, Camera, Capacities, Change, Event, Frame, Handle, Player, Rules, Space};

const SECONDS: f64 = 300.0;

/// FNV-1a. The standard library's hashers may differ between releases.
struct Hash(u64);

impl Hash {
    fn add(&mut self, word: u32) {
        self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
    }

    /// The trace has every channel but rounds, so what is drawn also goes in bit for bit.
    fn add_frame(&mut self, frame: &Frame) {
        let line = oomph::trace::line(0.0, frame).to_string();
        line.bytes().for_each(|byte| self.add(byte.into()));
        // Adding 0 turns −0 into 0: which of them `max` returns is up to the platform.
        let mut add = |numbers: &[&[f32]]| {
            for number in numbers.iter().copied().flatten() {
                self.add((number + 0.0).to_bits());
            }
        };
        for it in &frame.views {
            add(&[&it.offset, &it.rotation_deg, &it.shift, &it.pan, &[it.zoom]]);
        }
        for it in &frame.looks {
            add(&[&it.scale, &it.offset, &[it.rotation_deg, it.flash.a]]);
        }
        for it in frame.particles.iter().flat_map(|batch| &batch.particles) {
            add(&[
                &it.position,
                &it.axis,
                &[it.length, it.width],
                &<[f32; 4]>::from(it.color),
            ]);
        }
    }
}

/// A body in 2D or 3D, with a gun and an attacker.
fn aimed(event: Event, rng: &mut fastrand::Rng) -> Event {
    let (space, depth) = [(Space::TwoD(0), 0.0), (Space::ThreeD(0), 1.0)][rng.u8(0..2) as usize];
    let mut body = |first_id| {
        let [x, y, z] = [(); 3].map(|()| rng.i16(-300..300) as f32 / 7.0);
        let body = Body::new(first_id + rng.u64(0..8));
        body.placed(space, [x, y, z * depth]).reaching(1.5, 1.0)
    };
    let event = event.target(body(0)).part("Gun", body(10));
    let event = event.with("source", body(20)).in_group("enemies");
    event
        .with("damage", rng.u32(1..40))
        .with("cold", rng.bool())
}

/// WebAssembly has nowhere to print, so its host calls this by name.
#[unsafe(no_mangle)]
extern "C" fn scenario_hash() -> u64 {
    let rules = Rules::parse(include_str!("../tests/core/version_1/rules.jsonc")).unwrap();
    let mut player = Player::with(rules, 7, Capacities::default());
    let eye = Camera::new(2, Space::ThreeD(0), [0.0, 2.0, 9.0]);
    player.set_cameras([Camera::default(), eye]);
    let (mut rng, mut hash) = (fastrand::Rng::with_seed(1), Hash(0xcbf2_9ce4_8422_2325));
    let (mut time, mut held) = (0.0, Handle::NONE);
    for tick in 0_u64.. {
        match rng.u32(0..200) {
            0..20 => drop(player.fire(aimed(Event::new("hit").stamped(tick, 0), &mut rng))),
            20..22 => {
                player.stop(held);
                held = player.fire(aimed(Event::overlap("pool", Change::Enter), &mut rng));
            }
            22 => drop(player.fire(aimed(Event::new("menu"), &mut rng))),
            23 => drop(player.transition("door")),
            24 => player.roll_back(tick.saturating_sub(5)),
            25 => player.remove_target(rng.u64(0..8)),
            26..32 => player.set_paused(rng.u8(0..8) == 0),
            _ => {}
        }
        let seconds = 1.0 / f64::from(rng.u32(20..60));
        hash.add_frame(player.step(seconds));
        time += seconds;
        if time > SECONDS {
            break;
        }
    }
    hash.0
}

fn main() {
    println!("{:016x}", scenario_hash());
}

#[test]
fn the_hash_is_the_committed_one() {
    let committed = include_str!("determinism.txt").trim();
    assert_eq!(format!("{:016x}", scenario_hash()), committed);
}
