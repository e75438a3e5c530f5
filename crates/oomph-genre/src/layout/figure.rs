//! One level with its room graph, and the next few seeds in small.

use super::{Cell, Layout, Tile};
use crate::draw::*;

const WIDTH: f64 = 900.0;
const THUMBNAILS: usize = 4;
const TILES: [(Tile, &str, &str); 4] = [
    (Tile::Wall, "#7d87ab", "wall"),
    (Tile::Floor, "#27504f", "floor"),
    (Tile::Corridor, "#6b5537", "corridor"),
    (Tile::Door, GOLD, "door"),
];

pub(super) fn draw(layout: &Layout, others: &[(u64, Layout)]) -> Figure {
    let mut figure = Figure::default();
    let longest = layout.size[0].max(layout.size[1]) as f64;
    let scale = (WIDTH / longest).floor().clamp(2.0, 24.0);
    figure.inset([0.0, 0.0], scale, &tiles(layout));
    let middle = |cell: Cell| cell.map(|at| (at as f64 + 0.5) * scale);
    for link in &layout.links {
        figure.line(
            link.map(|room| middle(layout.rooms[room].centre)),
            BLUE,
            1.5,
        );
    }
    for (index, room) in layout.rooms.iter().enumerate() {
        figure.dot(middle(room.centre), (scale * 0.7).min(9.0), BLUE);
        if scale >= 10.0 {
            figure.text(
                middle(room.centre),
                Align::Centre,
                PAPER,
                &index.to_string(),
            );
        }
    }
    for &(sign, cell) in &layout.markers {
        figure.dot(middle(cell), scale / 2.0, INK);
        figure.text(middle(cell), Align::Centre, PAPER, &sign.to_string());
    }
    let step = figure.size[0] / THUMBNAILS as f64;
    let top = figure.size[1] + LINE * 2.0;
    for (at, (seed, other)) in others.iter().take(THUMBNAILS).enumerate() {
        let x = step * at as f64;
        figure.text([x, top - 10.0], Align::Left, FAINT, &format!("seed {seed}"));
        figure.inset([x, top], step * 0.96 / other.size[0] as f64, &tiles(other));
    }
    let mut legend = TILES.map(|(_, colour, name)| (colour, name)).to_vec();
    legend.extend([(BLUE, "the room graph"), (INK, "marker")]);
    figure.legend(&legend);
    figure
}

/// The grid, one unit a cell.
fn tiles(layout: &Layout) -> Figure {
    let mut figure = Figure::default();
    let [width, height] = layout.size;
    figure.size = [width as f64, height as f64];
    figure.area(&format!("M0 0h{width}v{height}H0z"), PANEL);
    for (tile, colour, _) in TILES {
        let runs = runs(layout.size, |cell| layout.tile(cell) == tile);
        let path = runs.map(|([x, y], count)| format!("M{x} {y}h{count}v1H{x}z"));
        figure.area(&path.collect::<String>(), colour);
    }
    figure
}
