//! The safe space at six moments, and its size over time.

use super::Spec;
use super::grid::Grid;
use super::search::{Lane, Search, safe};
use crate::draw::*;

const MOMENTS: usize = 6;
const PANEL_WIDTH: f64 = 320.0;
const GAP: f64 = 12.0;
const SAFE: &str = "#1f6b52";
const BULLETS: [&str; 4] = [RED, GOLD, VIOLET, BLUE];

pub(super) fn draw(spec: &Spec, search: &Search, lane: &Result<Lane, usize>) -> Figure {
    let (radius, crisis, remark) = match lane {
        Ok(lane) => (lane.radius, lane.tick, "the narrowest lane"),
        Err(tick) => (spec.player.hitbox, Some(*tick), "no safe place is left"),
    };
    let path = search.path(&safe(search.reachable(radius)));
    let mut places = search.reachable(spec.player.hitbox);
    if lane.is_ok() {
        places = safe(places);
    }
    // The tail, in which the last bullets drift out, shows little.
    let firing = (spec.duration_s * 1.15 / search.tick_s) as usize;
    let last = match lane {
        Ok(_) => firing.max(crisis.unwrap_or(0)).min(search.ticks),
        Err(tick) => *tick,
    };
    let mut ticks: Vec<usize> = (1..=MOMENTS).map(|at| last * at / MOMENTS).collect();
    if let Some(crisis) = crisis
        && let Some(nearest) = ticks.iter_mut().min_by_key(|tick| tick.abs_diff(crisis))
    {
        *nearest = crisis;
    }
    let mut figure = Figure::default();
    let scale = PANEL_WIDTH / spec.arena[0].max(spec.arena[1] * 0.75);
    let [width, height] = spec.arena.map(|side| side * scale);
    for (at, &tick) in ticks.iter().enumerate() {
        let x = (at % 3) as f64 * (PANEL_WIDTH + GAP);
        let y = (at / 3) as f64 * (height + LINE + GAP * 1.5) + LINE;
        let time = format!("{:.2} s", tick as f64 * search.tick_s);
        let (colour, title) = match crisis {
            Some(crisis) if crisis == tick => (GOLD, format!("{time}: {remark}")),
            _ => (FAINT, time),
        };
        figure.text([x, y - 9.0], Align::Left, colour, &title);
        let mut panel = moment(spec, search, places.get(tick), tick);
        let trail = tick.saturating_sub((1.0 / search.tick_s) as usize)..path.len().min(tick + 1);
        if let Some(trail @ [.., now]) = path.get(trail) {
            panel.line(trail.iter().copied(), INK, 1.2 / scale);
            panel.dot(*now, spec.player.hitbox.max(2.5 / scale), INK);
        }
        panel.size = [width / scale, height / scale];
        figure.inset([x, y], scale, &panel);
    }
    chart(&mut figure, search, &places, crisis);
    let meaning = match lane {
        Ok(_) => "safe: can be reached, and survived from",
        Err(_) => "can be reached alive",
    };
    figure.legend(&[
        (SAFE, meaning),
        (INK, "the roomiest path, over the last second"),
    ]);
    figure
}

fn moment(spec: &Spec, search: &Search, places: Option<&Grid>, tick: usize) -> Figure {
    let mut panel = Figure::default();
    panel.rect([0.0, 0.0], spec.arena, PANEL, "none");
    if let Some(places) = places {
        let cell = search.cell;
        let runs = runs(places.size, |at| places.contains(at)).map(|(at, count)| {
            let [x, y] = search.point(at).map(|it| it - cell / 2.0);
            // Rows overlap a little, or seams would show between them.
            let (w, h) = (count as f64 * cell, cell * 1.3);
            format!("M{x:.1} {y:.1}h{w:.1}v{h:.1}h-{w:.1}z")
        });
        panel.area(&runs.collect::<String>(), SAFE);
    }
    let time_s = tick as f64 * search.tick_s;
    for flight in &search.flights {
        if (flight.fired_s..flight.gone_s).contains(&time_s) {
            let colour = BULLETS[flight.emitter % BULLETS.len()];
            panel.dot(flight.at(time_s), flight.radius, colour);
        }
    }
    panel
}

fn chart(figure: &mut Figure, search: &Search, places: &[Grid], crisis: Option<usize>) {
    let (width, height) = (3.0 * PANEL_WIDTH + 2.0 * GAP, 80.0);
    let top = figure.size[1] + LINE * 1.8;
    let title = "The share of the arena that is green, from 0 to 100%";
    figure.text([0.0, top - 9.0], Align::Left, FAINT, title);
    figure.rect([0.0, top], [width, height], PANEL, "none");
    let x = |tick: usize| width * tick as f64 / search.ticks.max(1) as f64;
    let bottom = top + height;
    let mut outline = format!("M0 {bottom:.1}");
    for (tick, grid) in places.iter().enumerate() {
        let share = grid.len() as f64 / (grid.size[0] * grid.size[1]) as f64;
        outline += &format!("L{:.1} {:.1}", x(tick), bottom - share * height);
    }
    figure.area(&format!("{outline}V{bottom:.1}z"), SAFE);
    if let Some(tick) = crisis {
        figure.line([[x(tick), top], [x(tick), bottom]], GOLD, 1.5);
    }
    let end = format!("{:.1} s", search.ticks as f64 * search.tick_s);
    figure.text([0.0, bottom + 10.0], Align::Left, FAINT, "0 s");
    figure.text([width, bottom + 10.0], Align::Right, FAINT, &end);
}
