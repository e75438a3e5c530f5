//! Popups in the style `pixel`: capitals of 5 by 7 pixels, drawn as runs of the grid.

use glam::{Vec2, Vec3};

use crate::color::Color;
use crate::effect::grid::Cells;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::world::{ParticleBatch, Popup};
use crate::space::Camera;
use crate::value::mask::Mask;
use crate::value::texture::Texture;

/// A line for each letter: itself, and then its rows.
const LETTERS: &str = include_str!("letters.txt");
/// From one letter to the next, and their height.
const CELL: Vec2 = Vec2::new(6.0, 7.0);
/// The height of a capital, in font sizes.
const CAPITAL: f32 = 0.66;
const MOST_LETTERS: usize = 64;
/// Where adapters draw popups.
const Z_INDEX: i32 = 4000;

fn rows(letter: char) -> Option<impl Iterator<Item = &'static str>> {
    let rows = LETTERS
        .lines()
        .find_map(|line| line.strip_prefix(letter.to_ascii_uppercase()))?;
    Some(rows.split_ascii_whitespace())
}

/// Puts a popup on the grid. If it has a font of its own, or a letter that is not here, the adapter writes it.
pub(super) fn write(popup: &mut Popup, tick: &Tick<'_>, frame: &mut Frame) {
    let Some(cells) = tick
        .grid(popup.space)
        .and_then(|it| it.around(popup.position.into()))
    else {
        return;
    };
    let palette = &tick.library.settings.palette;
    // It cannot fade or swell, so it flashes as it appears, and then it is gone.
    let (color, is_shown) = (
        if popup.scale > 1.3 {
            Color::WHITE
        } else {
            popup.color
        }
        .within(palette),
        popup.color.a > 0.3,
    );
    popup.position = cells.snap(popup.position.into()).into();
    (popup.color, popup.scale) = (color.faded(is_shown.into()), 1.0);
    popup.style.outline_color = popup.style.outline_color.within(palette);
    popup.is_drawn = popup.style.font.is_none()
        && popup.text.len() <= MOST_LETTERS
        && popup.text.chars().all(|it| rows(it).is_some());
    if !popup.is_drawn || !is_shown {
        return;
    }
    let dot = (popup.size * CAPITAL / CELL.y / cells.side - 0.1)
        .round()
        .max(1.0);
    let size = CELL * Vec2::new(popup.text.len() as f32, 1.0) * dot;
    let mut middle = cells.column_and_row(popup.position.into());
    if let Some(camera) = tick.cameras.iter().find(|it| it.space == popup.space) {
        middle = in_view(
            middle,
            size,
            cells.column_and_row(popup.origin.into()),
            camera,
            popup.position.into(),
            &cells,
        );
    }
    let like = ParticleBatch {
        z_index: popup.z_index.or(Some(Z_INDEX)),
        order: u8::MAX,
        ..ParticleBatch::new(popup.space, Texture::Mask(Mask::Square))
    };
    let (batch, first) = (frame.loose_batch(like), (middle - size / 2.0).round());
    for (column, letter) in popup.text.chars().enumerate() {
        for (row, line) in rows(letter).into_iter().flatten().enumerate() {
            let mut x = column as f32 * CELL.x;
            for run in line.split('.') {
                if !run.is_empty() {
                    let (at, size) = (
                        first + Vec2::new(x, row as f32) * dot,
                        Vec2::new(run.len() as f32, 1.0) * dot,
                    );
                    batch.particles.push(cells.run(at, size, color));
                    batch.outlines.extend(
                        (popup.style.outline > 0.0)
                            .then(|| cells.run(at - 1.0, size + 2.0, popup.style.outline_color)),
                    );
                }
                x += run.len() as f32 + 1.0;
            }
        }
    }
}

/// The nearest place at which a box is wholly in view, if it rose from a point that is.
fn in_view(
    middle: Vec2,
    size: Vec2,
    origin: Vec2,
    camera: &Camera,
    point: Vec3,
    cells: &Cells,
) -> Vec2 {
    let (centre, half) = (
        cells.column_and_row(camera.position.into()),
        camera.size_at(camera.depth_of(point)) / cells.side / 2.0,
    );
    let room = (half - size / 2.0 - 1.0).max(Vec2::ZERO);
    match (origin - centre).abs().cmple(half).all() {
        true => middle.max(centre - room).min(centre + room),
        false => middle,
    }
}
