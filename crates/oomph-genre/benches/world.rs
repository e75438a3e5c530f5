//! How long it takes to load and check a world of 500 rooms and 20 abilities.

use std::time::Instant;

use oomph_genre::{Design, Source};
use serde_json::{Map, Value, json};

const ROOMS: usize = 500;
const ABILITIES: usize = 20;
const AREA: usize = ROOMS / ABILITIES;
const SEEDS: u64 = 20;

/// Twenty areas with an ability in each, 100 more doors between any rooms, and perhaps 8 locks. Each area
/// is gated by an earlier ability with the chance `gated`: at 0 they can be had in any order.
fn world(seed: u64, gated: f64, locks: bool) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let ability = |at: usize| format!("a{at}");
    let mut rooms = vec![json!({}); ROOMS];
    let mut doors = Vec::new();
    let mut door = |from: usize, to: usize, mut door: Value| {
        (door["from"], door["to"]) = (from.to_string().into(), to.to_string().into());
        doors.push(door);
    };
    for area in 0..ABILITIES {
        let first = area * AREA;
        let locked = locks && area % 5 < 2;
        rooms[first + AREA - 2] = json!({ "gives": [ability(area)], "combat": [ability(area)] });
        rooms[first + 5] = json!({ "gives": Vec::from_iter(locked.then_some("key")) });
        rooms[first + 9] = json!({ "reward": "coin" });
        if area > 0 {
            let needs = (f64::from(random.u32(..100)) < gated * 100.0)
                .then(|| ability(random.usize(..area)));
            door(
                random.usize(..first),
                first,
                json!({ "needs": Vec::from_iter(needs) }),
            );
        }
        for room in first + 1..first + AREA {
            let key = (locked && room == first + 12).then_some("key");
            door(
                random.usize(room.saturating_sub(4).max(first)..room),
                room,
                json!({ "key": key }),
            );
        }
    }
    for extra in 0..100 {
        let needs = [ability(random.usize(..ABILITIES))];
        let gate = if extra % 10 == 0 { "soft" } else { "hard" };
        let from = random.usize(..ROOMS);
        match extra % 2 {
            0 => door(
                from,
                random.usize(..ROOMS),
                json!({ "needs": needs, "gate": gate }),
            ),
            _ => door(
                from,
                (from + random.usize(1..AREA)) % ROOMS,
                json!({ "one_way": true }),
            ),
        }
    }
    let abilities: Vec<_> = (0..ABILITIES).map(ability).collect();
    rooms[ROOMS - 1] = json!({ "boss": abilities });
    let rooms: Map<_, _> = (0..ROOMS).map(|at| at.to_string()).zip(rooms).collect();
    let goal = (ROOMS - 1).to_string();
    let world = json!({
        "kind": "world", "start": "0", "goal": goal, "abilities": abilities,
        "keys": { "key": {} }, "rooms": rooms, "doors": doors,
    });
    format!("{world:#}")
}

fn main() {
    println!("{ROOMS} rooms, {ABILITIES} abilities and 599 doors; {SEEDS} random worlds a row");
    let sorts = [("all gated", 1.0), ("half gated", 0.5), ("any order", 0.0)];
    for (locks, (sort, gated)) in [false, true]
        .into_iter()
        .flat_map(|locks| sorts.map(|sort| (locks, sort)))
    {
        let sort = format!("{sort}, {} locks", if locks { 8 } else { 0 });
        let (mut times, mut trapped, mut cut_short) = (Vec::new(), 0, 0);
        for seed in 0..SEEDS {
            let source = Source::new("world.jsonc", world(seed, gated, locks));
            let start = Instant::now();
            let report = Design::load(source).expect("the world loads").check();
            times.push(start.elapsed().as_millis());
            let has = |name| report.findings.iter().any(|found| found.name == name);
            assert!(!has("too-complex"), "{sort}, seed {seed}");
            cut_short += usize::from(has("search-cut-short"));
            trapped += usize::from(has("can-get-stuck"));
        }
        times.sort();
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!(
            "{sort:>19}: median {median} ms, slowest {slowest} ms; {trapped} have traps, {cut_short} cut short"
        );
    }
}
