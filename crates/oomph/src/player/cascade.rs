//! Whose turn comes when, in an effect that runs on each child.

use fastrand::Rng;
use glam::Vec3;

use crate::effect::about::StaggerOrder;
use crate::event::{Datum, Event};
use crate::space::{Body, Id};

/// Fills `turns` with a body's children, each with how many staggers it waits.
pub(super) fn arrange(
    event: &Event,
    parent: Id,
    order: StaggerOrder,
    rng: &mut Rng,
    turns: &mut Vec<(Body, f64)>,
) {
    let children = event.children.iter().filter(|it| it.0 == parent);
    turns.clear();
    turns.extend(children.map(|it| (it.1.sanitized(), 0.0)));
    match order {
        StaggerOrder::Forward => {}
        StaggerOrder::Backward => turns.reverse(),
        // Not `shuffle`, which draws differently where `usize` is 32 bits.
        StaggerOrder::Random => {
            (1..turns.len() as u32).for_each(|at| turns.swap(at as usize, rng.u32(..=at) as usize))
        }
        StaggerOrder::Outward => return ripple(event, turns),
    }
    for (nth, turn) in (0_u32..).zip(turns) {
        turn.1 = nth.into();
    }
}

/// A ring that spreads by one child's spacing in each stagger.
fn ripple(event: &Event, turns: &mut [(Body, f64)]) {
    let points = || turns.iter().map(|it| Vec3::from(it.0.position));
    let given = event.payload.get("position");
    let given =
        given.and_then(|it| Datum::vector(it).or(it.body().map(|body| body.position.into())));
    let centre = given.unwrap_or_else(|| points().sum::<Vec3>() / turns.len() as f32);
    // Neighbours in order are mostly neighbours in place. The mean would count a grid's line breaks.
    let steps = points().zip(points().skip(1)).map(|(a, b)| a.distance(b));
    let spacing = steps.filter(|it| *it > 1e-3).fold(f32::INFINITY, f32::min);
    let nearest = points()
        .map(|it| it.distance(centre))
        .fold(f32::INFINITY, f32::min);
    let most = turns.len() as f32;
    for (body, turn) in turns {
        *turn = ((Vec3::from(body.position).distance(centre) - nearest) / spacing)
            .min(most)
            .into();
    }
}
