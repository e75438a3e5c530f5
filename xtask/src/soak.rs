//! Firing a million times in Godot, to see that nothing grows.

use anyhow::{Result, ensure};

use crate::{addon, godot};

const MOST_GROWTH: f64 = 0.02;

/// How much the straight line that fits these best rises from the first to the last, as a share of their mean.
fn growth(samples: &[f64]) -> f64 {
    let count = samples.len() as f64;
    let steps = || (0..samples.len()).map(|at| at as f64 - (count - 1.0) / 2.0);
    let slope =
        steps().zip(samples).map(|(x, y)| x * y).sum::<f64>() / steps().map(|x| x * x).sum::<f64>();
    slope * (count - 1.0) / (samples.iter().sum::<f64>() / count)
}

#[test]
fn a_slow_leak_shows_through_noise_and_one_spike_is_no_leak() {
    let noisy = |at: i32| 1000.0 + f64::from(at % 5) * 10.0;
    let leaky: Vec<_> = (0..30).map(|at| noisy(at) + f64::from(at)).collect();
    let spiky: Vec<_> = (0..30)
        .map(|at| noisy(at) + 80.0 * f64::from(at == 20))
        .collect();
    assert!(growth(&leaky) > MOST_GROWTH && growth(&spiky) < MOST_GROWTH);
}

/// Pools fill in the first 20 scenes. Over the other 30, nothing may have a slope.
pub fn run() -> Result<()> {
    addon::build_shipped()?;
    let project = crate::projects::with_scenarios("soak.gd")?;
    let log = godot::finish(godot::headless(project.path())?.args(godot::RUN_SCRIPT))?;
    let numbers = |line: &str| {
        line.split(' ')
            .map(str::parse)
            .collect::<Result<Vec<f64>, _>>()
    };
    let rows = log
        .lines()
        .filter_map(|line| line.strip_prefix("soak "))
        .map(numbers)
        .collect::<Result<Vec<_>, _>>()?;
    ensure!(rows.len() == 50, "{log}\nthe soak did not reach its end");
    for (index, what) in ["KiB resident", "nodes", "objects"].into_iter().enumerate() {
        let column: Vec<_> = rows.iter().map(|row| row[index]).collect();
        let growth = growth(&column[20..]);
        println!(
            "{what} after each 20,000 fires: {column:?}\n  {:+.2}% over the last 600,000",
            growth * 100.0
        );
        ensure!(growth <= MOST_GROWTH, "{what} grew");
    }
    Ok(())
}
