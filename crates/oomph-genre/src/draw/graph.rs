//! Cards and arrows in layers, from the top down.

use super::*;

const BEND: f64 = 32.0;
const GAP: f64 = 14.0;
const SWEEPS: usize = 12;
/// A longer arrow gets no lane of its own, which keeps the work in proportion to the graph.
const LONGEST_LANE: usize = 60;

pub(crate) struct Card {
    /// Each line, with its colour.
    pub lines: Vec<(String, &'static str)>,
    pub border: &'static str,
}

pub(crate) struct Arrow {
    pub ends: [usize; 2],
    /// Its lines.
    pub label: Vec<String>,
    pub colour: &'static str,
    pub dashed: bool,
    pub headed: bool,
}

/// A card, or a point on an arrow.
#[derive(Default)]
struct Spot {
    layer: usize,
    size: [f64; 2],
    centre: [f64; 2],
    above: Vec<usize>,
    below: Vec<usize>,
}

/// `order` lists every card once. Of two that an arrow joins, the earlier is drawn higher.
pub(crate) fn draw(cards: &[Card], arrows: &[Arrow], order: &[usize]) -> Figure {
    let (mut spots, routes) = layer(cards, arrows, order);
    arrange(&mut spots, order);
    let mut figure = Figure::default();
    for (arrow, route) in arrows.iter().zip(&routes) {
        draw_arrow(&mut figure, arrow, route, &spots);
    }
    for (arrow, route) in arrows
        .iter()
        .zip(&routes)
        .filter(|it| !it.0.label.is_empty())
    {
        let lines: Vec<_> = arrow
            .label
            .iter()
            .map(|line| (line.clone(), arrow.colour))
            .collect();
        plate(&mut figure, &spots[route[1]], &lines, [PAPER, "none"]);
    }
    for (card, spot) in cards.iter().zip(&spots) {
        plate(&mut figure, spot, &card.lines, [PANEL, card.border]);
    }
    let right = spots.iter().map(|spot| spot.centre[0] + spot.size[0] / 2.0);
    figure.size[0] = right.fold(figure.size[0], f64::max);
    figure
}

fn plate(figure: &mut Figure, spot: &Spot, lines: &[(String, &str)], [fill, border]: [&str; 2]) {
    let ([x, y], [w, h]) = (spot.centre, spot.size);
    figure.rect([x - w / 2.0, y - h / 2.0], spot.size, fill, border);
    for (row, (line, colour)) in lines.iter().enumerate() {
        let y = y + LINE * (row as f64 - (lines.len() - 1) as f64 / 2.0);
        figure.text([x, y], Align::Centre, colour, &short(line));
    }
}

/// The spots, cards first, and the spots that each arrow passes from the top down. Cards take the
/// even layers, so every arrow has a spot for its label.
fn layer(cards: &[Card], arrows: &[Arrow], order: &[usize]) -> (Vec<Spot>, Vec<Vec<usize>>) {
    let mut turn = vec![0; cards.len()];
    order.iter().enumerate().for_each(|(at, &it)| turn[it] = at);
    let downwards = |arrow: &Arrow| match arrow.ends {
        [a, b] if turn[a] <= turn[b] => [a, b],
        [a, b] => [b, a],
    };
    let spot = |it: &Card| Spot {
        size: [
            widest(it.lines.iter().map(|line| &line.0)) + 18.0,
            LINE * it.lines.len() as f64 + 10.0,
        ],
        ..Spot::default()
    };
    let mut spots: Vec<_> = cards.iter().map(spot).collect();
    let mut sorted: Vec<_> = arrows
        .iter()
        .map(downwards)
        .filter(|[a, b]| a != b)
        .collect();
    sorted.sort_by_key(|[upper, _]| turn[*upper]);
    for [upper, lower] in sorted {
        spots[lower].layer = spots[lower].layer.max(spots[upper].layer + 2);
    }
    let route = |arrow: &Arrow| {
        let [upper, lower] = downwards(arrow);
        let (top, bottom) = (spots[upper].layer, spots[lower].layer);
        let lane = if (2..=LONGEST_LANE).contains(&(bottom - top)) {
            bottom
        } else {
            top + 2
        };
        let mut route = vec![upper];
        for layer in top + 1..lane {
            let label = if layer == top + 1 {
                &arrow.label[..]
            } else {
                &[]
            };
            route.push(spots.len());
            spots.push(Spot {
                layer,
                size: [widest(label) + 4.0, LINE * label.len() as f64],
                ..Spot::default()
            });
        }
        route.push(lower);
        for pair in route.windows(2) {
            if spots[pair[0]].layer + 1 == spots[pair[1]].layer {
                spots[pair[0]].below.push(pair[1]);
                spots[pair[1]].above.push(pair[0]);
            }
        }
        route
    };
    let routes = arrows.iter().map(route).collect();
    (spots, routes)
}

/// Sweeps down and up, each time pulling spots towards their neighbours in the layer before.
fn arrange(spots: &mut [Spot], order: &[usize]) {
    let depth = spots.iter().map(|spot| spot.layer + 1).max().unwrap_or(0);
    let mut layers = vec![Vec::new(); depth];
    for at in order.iter().copied().chain(order.len()..spots.len()) {
        layers[spots[at].layer].push(at);
    }
    for sweep in 0..=SWEEPS {
        let down = sweep % 2 == 0;
        for at in 0..depth {
            let layer = &mut layers[if down { at } else { depth - 1 - at }];
            let wish = |&at: &usize| {
                let pulls = if down {
                    &spots[at].above
                } else {
                    &spots[at].below
                };
                match pulls.iter().map(|&it| spots[it].centre[0]).sum::<f64>() {
                    _ if pulls.is_empty() => (spots[at].centre[0], at),
                    sum => (sum / pulls.len() as f64, at),
                }
            };
            let mut wishes: Vec<_> = layer.iter().map(wish).collect();
            wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
            *layer = wishes.iter().map(|wish| wish.1).collect();
            settle(spots, &wishes);
        }
    }
    let left = spots.iter().map(|spot| spot.centre[0] - spot.size[0] / 2.0);
    let left = left.fold(f64::MAX, f64::min) - 2.0;
    let mut top = 2.0;
    for (index, layer) in layers.iter().enumerate() {
        // Arrows need room to bend, and more of it where there are many.
        let bends = if index % 2 == 1 {
            BEND + 3.0 * layer.len().min(20) as f64
        } else {
            0.0
        };
        let height = bends
            + layer
                .iter()
                .map(|&at| spots[at].size[1])
                .fold(0.0, f64::max);
        for &at in layer {
            spots[at].centre = [spots[at].centre[0] - left, top + height / 2.0];
        }
        top += height;
    }
}

/// Puts each spot as near its wish as it can go without overlap. Spots that push against each
/// other move as one block, to their mean wish.
fn settle(spots: &mut [Spot], wishes: &[(f64, usize)]) {
    let mut packed = 0.0;
    let mut blocks: Vec<(f64, usize)> = Vec::new();
    for &(wish, at) in wishes {
        spots[at].centre[0] = packed + spots[at].size[0] / 2.0;
        packed += spots[at].size[0] + GAP;
        let (mut sum, mut count) = (wish - spots[at].centre[0], 1);
        while let Some(last) = blocks.pop_if(|it| it.0 / it.1 as f64 > sum / count as f64) {
            (sum, count) = (sum + last.0, count + last.1);
        }
        blocks.push((sum, count));
    }
    let shifts =
        (blocks.iter()).flat_map(|&(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    for (&(_, at), shift) in wishes.iter().zip(shifts) {
        spots[at].centre[0] += shift;
    }
}

fn draw_arrow(figure: &mut Figure, arrow: &Arrow, route: &[usize], spots: &[Spot]) {
    let mut points: Vec<_> = route.iter().map(|&at| spots[at].centre).collect();
    let last = route.len() - 1;
    let returns = route[0] == route[last];
    for (end, next, side) in [
        (0, 1, 1.0),
        (last, last - 1, if returns { 1.0 } else { -1.0 }),
    ] {
        // Ends lean towards where the arrow goes, so that several on one card stay apart.
        let [w, h] = spots[route[end]].size;
        let lean = points[next][0] - points[end][0];
        points[end][0] += (w / 2.0 - 6.0) * lean / (lean.abs() + 70.0);
        points[end][1] += side * h / 2.0;
    }
    if returns {
        points[last][0] += 12.0;
    }
    if route[0] != arrow.ends[0] {
        points.reverse();
    }
    let [tip_x, tip_y] = points[last];
    if arrow.headed {
        let back = 8.0 * (points[last - 1][1] - tip_y).signum();
        figure.area(
            &format!("M{tip_x:.1} {tip_y:.1}l-4.5 {back}h9z"),
            arrow.colour,
        );
        points[last][1] += back;
    }
    let mut path = format!("M{:.1} {:.1}", points[0][0], points[0][1]);
    for pair in points.windows(2) {
        let ([from_x, from_y], [x, y]) = (pair[0], pair[1]);
        let middle = (from_y + y) / 2.0;
        path += &format!("C{from_x:.1} {middle:.1} {x:.1} {middle:.1} {x:.1} {y:.1}");
    }
    figure.stroke(&path, arrow.colour, 1.5, arrow.dashed);
}
