//! The band of light that a ribbon or a slash is, in each style.

use glam::{Vec2, Vec3};

use crate::color::Color;
use crate::effect::grid::Grid;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::world::{ParticleBatch, Triangle};
use crate::space::Space;
use crate::style::Style;
use crate::value::mask::Mask;
use crate::value::texture::Texture;

/// How far a toon outline reaches, in the rule's pixels.
const INK: f32 = 1.3;
/// A triangle that is taller on the pixel grid is not on any screen.
const MOST_ROWS: f32 = 1024.0;

/// A line across a stroke.
#[derive(Clone, Copy, Debug)]
pub(super) struct Section {
    pub inner: Vec3,
    pub outer: Vec3,
    /// From 0 to 1.
    pub strength: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub space: Space,
    pub color: Color,
    pub unit: f32,
    /// Whether it is brightest at its outer side, as behind a blade. Otherwise it is in its middle.
    pub has_edge: bool,
}

/// A stripe along a stroke: where its two sides are, from the inner one at 0, and the alpha of each.
type Stripe = ([f32; 2], [f32; 2], Color);

impl Stroke {
    fn stripes(&self, is_hard: bool) -> [Stripe; 5] {
        let (own, deep, light) = (
            self.color,
            self.color.deepened(),
            self.color.lerp(Color::WHITE, 0.85),
        );
        let (none, solid) = (([0.0; 2], [0.0; 2], own), [1.0; 2]);
        match (self.has_edge, is_hard) {
            (true, false) => [
                ([0.0, 0.55], [0.0, 0.8], own),
                ([0.55, 0.92], [0.8, 1.0], own),
                ([0.92, 1.06], [1.0, 0.0], deep),
                ([0.4, 0.72], [0.0, 1.0], light),
                ([0.72, 0.9], [1.0, 0.7], light),
            ],
            (false, false) => [
                ([-0.15, 0.15], [0.0, 1.0], deep),
                ([0.85, 1.15], [1.0, 0.0], deep),
                ([0.15, 0.85], solid, own),
                ([0.2, 0.5], [0.0, 1.0], light),
                ([0.5, 0.8], [1.0, 0.0], light),
            ],
            (true, true) => [
                ([0.0, 0.25], solid, deep),
                ([0.25, 1.0], solid, own),
                ([0.55, 0.88], solid, light),
                none,
                none,
            ],
            (false, true) => [
                ([0.0, 1.0], solid, own),
                ([0.33, 0.67], solid, light),
                none,
                none,
                none,
            ],
        }
    }

    pub fn draw(&self, sections: &mut [Section], tick: &Tick<'_>, frame: &mut Frame) {
        let (settings, first) = (tick.library.settings, frame.triangles.len());
        let is_hard = settings.style != Style::Soft;
        // What cannot fade grows thin.
        for it in sections.iter_mut().filter(|_| is_hard) {
            let kept = it
                .inner
                .lerp(it.outer, if self.has_edge { 1.0 } else { 0.5 });
            *it = Section {
                inner: kept.lerp(it.inner, it.strength),
                outer: kept.lerp(it.outer, it.strength),
                strength: 1.0,
            };
        }
        let ink = (settings.style == Style::Toon).then_some(([0.0, 1.0], [1.0; 2], Color::INK));
        let stripes = self
            .stripes(is_hard)
            .into_iter()
            .filter(|it| it.1 != [0.0; 2])
            .map(|it| (it, 0.0));
        for ((across, alphas, color), reach) in ink
            .map(|it| (it, INK * self.unit))
            .into_iter()
            .chain(stripes)
        {
            let corner = |it: &Section, side: usize| {
                let out = (it.outer - it.inner).clamp_length_max(reach) * (2.0 * side as f32 - 1.0);
                let alpha = if is_hard {
                    1.0
                } else {
                    alphas[side] * it.strength * self.color.a
                };
                (it.inner.lerp(it.outer, across[side]) + out, alpha)
            };
            for pair in sections.windows(2) {
                let [a, b, c, d] = [
                    corner(&pair[0], 0),
                    corner(&pair[0], 1),
                    corner(&pair[1], 1),
                    corner(&pair[1], 0),
                ];
                frame
                    .triangles
                    .extend([[a, b, c], [a, c, d]].map(|it| Triangle {
                        space: self.space,
                        corners: it.map(|it| it.0.into()),
                        color: Color { a: 1.0, ..color },
                        alphas: it.map(|it| it.1),
                    }));
            }
        }
        if let Some(grid) = tick.grid(self.space) {
            let mut triangles = std::mem::take(&mut frame.triangles);
            let batch =
                frame.loose_batch(ParticleBatch::new(self.space, Texture::Mask(Mask::Square)));
            for it in triangles.drain(first..) {
                rasterize(&it, &grid, it.color.within(&settings.palette), batch);
            }
            frame.triangles = triangles;
        }
    }
}

/// Adds a run for each row of the cells whose middles are in a triangle.
fn rasterize(
    triangle: &Triangle,
    grid: &Grid,
    color: Color,
    batch: &mut ParticleBatch,
) -> Option<()> {
    let place = |corner: [f32; 3]| Some(grid.around(corner.into())?.column_and_row(corner.into()));
    let ([a, b, c], cells) = (
        triangle.corners.map(place),
        grid.around(triangle.corners[0].into())?,
    );
    let (a, b, c) = (a?, b?, c?);
    let (top, bottom) = (a.y.min(b.y).min(c.y).round(), a.y.max(b.y).max(c.y).round());
    for row in (0..(bottom - top).min(MOST_ROWS) as u32).map(|it| top + it as f32) {
        let crossing = |[from, to]: [Vec2; 2]| {
            let y = row + 0.5;
            ((from.y <= y) != (to.y <= y))
                .then(|| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
        };
        let crossings = [[a, b], [b, c], [c, a]].into_iter().filter_map(crossing);
        let (left, right) = crossings.fold((f32::MAX, f32::MIN), |(left, right), x| {
            (left.min(x.round()), right.max(x.round()))
        });
        if left < right {
            batch.particles.push(cells.run(
                Vec2::new(left, row),
                Vec2::new(right - left, 1.0),
                color,
            ));
        }
    }
    Some(())
}
