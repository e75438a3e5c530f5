//! The search against a plain one, and its paths against the game's own hit test.

use std::collections::BTreeSet;

use oomph_format::{Reader, Source, json};

use super::*;
use crate::bullets::{Pattern, Touch};

fn random_spec(seed: u64) -> Spec {
    let mut random = fastrand::Rng::with_seed(seed);
    let emitters: Vec<_> = (0..random.u32(1..4))
        .map(|_| {
            let speed = [40, 70, 150, 700][random.usize(..4)];
            json!({
                "type": "fan", "at": [random.i32(-10..100), random.i32(-20..5)],
                "count": random.u32(2..12), "spread_deg": random.u32(40..170), "jitter_deg": 8,
                "speed": speed, "radius": random.u32(3..6), "every_s": 0.17,
            })
        })
        .collect();
    // Wider than one word of the grid, so that moves cross between words.
    let text = json!({
        "arena": [90, 16], "duration_s": 0.5, "seed": seed, "emitters": emitters,
        "player": { "start": [random.u32(0..90), 14], "speed": random.u32(20..90), "graze": 0 },
    });
    let mut reader = Reader::new(Source::new("random", text.to_string()));
    reader.read_document().unwrap()
}

/// Tries every move from every place, one at a time.
fn brute_force(search: &Search, hitbox: f64) -> Vec<BTreeSet<[usize; 2]>> {
    let mut all = Vec::new();
    let mut places = BTreeSet::from([search.start]);
    for tick in 0..=search.ticks {
        for flight in &search.flights {
            search.dangers(flight, tick, hitbox, |centre, radius| {
                places.retain(|&at| {
                    let [x, y] = search.point(at);
                    length([x - centre[0], y - centre[1]]) > radius
                });
            });
        }
        if places.is_empty() {
            break;
        }
        let near = |at: &[usize; 2]| {
            let gap = |other: &[usize; 2], axis: usize| at[axis].abs_diff(other[axis]).pow(2);
            let columns = [at[0].saturating_sub(STRIDE), 0]..[at[0] + STRIDE + 1, 0];
            (places.range(columns)).any(|other| gap(other, 0) + gap(other, 1) <= STRIDE * STRIDE)
        };
        let next = every_point(search).filter(near).collect();
        all.push(std::mem::replace(&mut places, next));
    }
    all
}

fn every_point(search: &Search) -> impl Iterator<Item = [usize; 2]> {
    (0..search.size[0]).flat_map(|x| (0..search.size[1]).map(move |y| [x, y]))
}

#[test]
fn the_search_reaches_what_brute_force_reaches() {
    for seed in 0..20 {
        let search = Search::new(&random_spec(seed)).unwrap();
        let found: Vec<BTreeSet<_>> = (search.reachable(3.0).iter())
            .map(|grid| {
                every_point(&search)
                    .filter(|&at| grid.contains(at))
                    .collect()
            })
            .collect();
        assert!(found == brute_force(&search, 3.0), "seed {seed}");
    }
}

#[test]
fn the_widest_path_survives_in_the_game_with_the_widest_hitbox() {
    let (mut survived, mut died) = (0, 0);
    for seed in 0..150 {
        let mut spec = random_spec(seed);
        let search = Search::new(&spec).unwrap();
        let Ok(lane) = search.lane(spec.player.hitbox) else {
            died += 1;
            continue;
        };
        survived += 1;
        let path = search.path(&safe(search.reachable(lane.radius)));
        assert_eq!(path.len(), search.ticks + 1);
        // Bullets leave by a margin of hitbox and graze, which has to stay as it was searched.
        (spec.player.hitbox, spec.player.graze) = (lane.radius, spec.player.hitbox - lane.radius);
        let mut pattern = Pattern::new(&spec);
        pattern.step(0.0, Some(path[0].map(|it| it as f32)));
        for pair in path.windows(2) {
            let stride = length([pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]]);
            assert!(stride <= spec.player.speed * search.tick_s + 1e-9);
            let contacts = pattern.step(search.tick_s, Some(pair[1].map(|it| it as f32)));
            assert!(
                contacts.iter().all(|it| it.touch != Touch::Hit),
                "seed {seed}"
            );
        }
        assert!(pattern.is_finished());
    }
    assert!(survived > 20 && died > 20, "{survived} and {died}");
}
