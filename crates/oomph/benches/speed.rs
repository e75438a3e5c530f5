//! The core's speed, each case as a ratio to a peer that takes turns with it. `cargo bench -p oomph`
#![expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::hint::black_box;
use std::process::{Command, ExitCode};
use std::time::Instant;

use oomph::frame::Particle;
use oomph::{Capacities, Event, Name, Player, Rules};

const FRAME: f64 = 1.0 / 60.0;

/// Work that says how many seconds its measured part took.
type Case = Box<dyn FnMut() -> f64>;

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn one_rule(sections: &str, effects: &str) -> Player {
    let rule = format!(r#"{{"id": "go", "trigger": "go", "effect": [{effects}]}}"#);
    let mut room = Capacities::default();
    (room.rules, room.effects, room.particles) = (1 << 20, 1 << 21, 1 << 20);
    Player::with(
        Rules::parse(format!("{{{sections}}} {rule}")).unwrap(),
        0,
        room,
    )
}

fn particles(preset: &str, count: usize) -> Case {
    let burst = count.min(100_000);
    let mut player = one_rule(
        &format!(r#""particles": {{"lasting": {{"extends": "{preset}", "life_s": 600}}}}"#),
        &format!(r#"{{"type": "particle_emit", "preset": "lasting", "count": {burst}}}"#),
    );
    for _ in 0..count / burst {
        player.fire("go");
    }
    Box::new(move || timed(|| assert_eq!(player.step(FRAME).particle_count(), count)))
}

fn copy(count: usize) -> Case {
    let mut particle = Particle::default();
    // Pages of zeroes would all be the same page.
    particle.width = 1.0;
    let (from, mut to) = (vec![particle; count], vec![particle; count]);
    Box::new(move || timed(|| black_box(&mut to).copy_from_slice(black_box(&from))))
}

fn rule_file(count: usize) -> String {
    let effects = r#"[{"type": "hit_flash"}, {"type": "squash"}]"#;
    let rule =
        |at| format!(r#"{{"id": "r{at}", "trigger": "signal_{at:05}", "effect": {effects}}}"#);
    (0..count).map(rule).collect()
}

/// A thousand calls, at random among `used` of the signals. `with_step` also counts starting them.
fn fire(loaded: usize, used: usize, with_step: bool) -> Case {
    let mut player = Player::new(Rules::parse(rule_file(loaded)).unwrap());
    let mut rng = fastrand::Rng::with_seed(1);
    Box::new(move || {
        let signal = |_| Name::from(format!("signal_{:05}", rng.usize(..used) * (loaded / used)));
        let signals: Vec<_> = (0..1000).map(signal).collect();
        let firing = timed(|| {
            for (target, signal) in (0..).zip(signals) {
                black_box(player.fire(Event::new(signal).target(target)));
            }
        });
        let stepping = timed(|| assert_eq!(player.step(0.0).looks.len(), 1000));
        player.step(1.0);
        player.step(1.0);
        firing + f64::from(with_step) * stepping
    })
}

/// Hits every target, and plays until all are at rest.
fn targets(count: usize) -> Case {
    let mut player = one_rule("", r#"{"type": "hit_flash"}, {"type": "squash"}"#);
    Box::new(move || {
        timed(|| {
            for target in 0..count as u64 {
                player.fire(Event::new("go").target(target));
            }
            while !player.is_idle() {
                black_box(player.step(FRAME));
            }
        })
    })
}

fn load(count: usize) -> Case {
    let text = rule_file(count);
    Box::new(move || timed(|| drop(black_box(Rules::parse(&text).unwrap()))))
}

/// The mean of several turns, so that a small case is as likely to be interrupted as a large one.
fn mean(turns: usize, mut case: Case) -> Case {
    Box::new(move || (0..turns).map(|_| case()).sum::<f64>() / turns as f64)
}

/// What should cost in proportion to its number, with the smaller number to try. Both sizes of each
/// are too large for a core's own cache: across that edge, even a plain copy grows far more than its size.
type Scaled = (&'static str, fn(usize) -> Case, usize);
const SCALED: [Scaled; 3] = [
    ("targets", targets, 100_000),
    ("particles", |count| particles("dust", count), 100_000),
    ("rules", load, 2000),
];

/// In kB, where the system tells.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    line.split_whitespace().nth(1)?.parse().ok()
}

/// In a fresh process: the seconds that a case takes, and what it adds to the peak memory.
fn fresh(name: &str, count: usize) -> (f64, Option<f64>) {
    let mut again = Command::new(std::env::current_exe().unwrap());
    let output = again.args(["--fresh", name, &count.to_string()]).output();
    serde_json::from_slice(&output.unwrap().stdout).unwrap()
}

fn run_fresh(name: &str, count: &str) {
    let (_, case, _) = SCALED.into_iter().find(|it| it.0 == name).unwrap();
    case(1)();
    let before = peak_memory();
    let seconds = case(count.parse().unwrap())();
    let memory = peak_memory()
        .zip(before)
        .map(|(after, before)| after - before);
    print!("{}", serde_json::json!([seconds, memory]));
}

/// Prints a row, and says whether it is within its limit.
fn row(name: &str, [own, peer]: [f64; 2], unit: &str, limit: Option<f64>) -> bool {
    let ratio = own / peer;
    let holds = limit.is_none_or(|limit| ratio <= limit);
    let verdict = limit.map(|limit| format!("{} {limit}×", if holds { "within" } else { "PAST" }));
    println!(
        "{name:<58}{own:>9.0} /{peer:>7.0} {unit} ={ratio:>6.2}×  {}",
        verdict.unwrap_or_default()
    );
    holds
}

/// The best of many turns each, which is the time least disturbed by other programs.
fn race(name: &str, mut cases: [Case; 2], limit: Option<f64>) -> bool {
    let (mut best, start) = ([f64::MAX; 2], Instant::now());
    while start.elapsed().as_secs() < 2 {
        for (case, best) in cases.iter_mut().zip(&mut best) {
            *best = (0..3).map(|_| case() * 1e6).fold(*best, f64::min);
        }
    }
    row(name, best, "µs", limit)
}

fn main() -> ExitCode {
    if let [_, flag, name, count] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--fresh"
    {
        run_fresh(name, count);
        return ExitCode::SUCCESS;
    }
    let mut holds = true;
    // One with an outline is drawn as two instances.
    for (preset, instances) in [("dust", 2), ("spark_burst", 2), ("confetti", 1)] {
        let name = format!("100,000 of {preset} / a copy of their instances");
        holds &= race(
            &name,
            [particles(preset, 100_000), copy(instances * 100_000)],
            Some(4.0),
        );
    }
    // With every signal in use there is no limit: those rows show what cache misses cost.
    for (name, used, with_step, limit) in [
        (
            "fire, 10 signals in use: 20,000 rules / 10",
            10,
            false,
            Some(1.5),
        ),
        (
            "fire, every signal in use: 20,000 rules / 10",
            20_000,
            false,
            None,
        ),
        (
            "fire and step, 10 signals in use: 20,000 rules / 10",
            10,
            true,
            Some(1.5),
        ),
        (
            "fire and step, every signal in use: 20,000 rules / 10",
            20_000,
            true,
            None,
        ),
    ] {
        holds &= race(
            name,
            [fire(20_000, used, with_step), fire(10, 10, with_step)],
            limit,
        );
    }
    for (name, case, few) in SCALED {
        let counts = [10 * few, few];
        let title = format!("{} {name} / {few}", counts[0]);
        let [many, few] = counts.map(|count| -> Case {
            match name {
                // A game loads once, into memory that it has not used before.
                "rules" => Box::new(move || fresh(name, count).0),
                _ => case(count),
            }
        });
        holds &= race(
            &format!("time: {title}"),
            [mean(1, many), mean(10, few)],
            Some(12.0),
        );
        if let [Some(many), Some(few)] = counts.map(|count| fresh(name, count).1) {
            holds &= row(&format!("memory: {title}"), [many, few], "kB", Some(12.0));
        }
    }
    race(
        "time: a copy of 1000000 particles / 100000",
        [copy(1_000_000), mean(10, copy(100_000))],
        None,
    );
    ExitCode::from(u8::from(!holds))
}
