//! Giving a batch of particles the look of its style.

use glam::{Vec2, Vec3};

use crate::color::Color;
use crate::effect::grid::{Cells, Grid};
use crate::effect::tick::Tick;
use crate::frame::world::{Particle, ParticleBatch};
use crate::library::preset::{Blend, Preset};
use crate::math::turned;
use crate::style::Style;
use crate::value::mask::Mask;
use crate::value::texture::Texture;

/// How far an outline reaches, in the rule's pixels.
const SOFT_LINE: f32 = 0.8;
const TOON_LINE: f32 = 1.3;
/// How many cells of the pixel grid one frame may test. Past that, shapes are plain squares.
pub(super) const MOST_CELLS: usize = 400_000;

pub(super) struct Styling<'a> {
    pub preset: &'a Preset,
    pub is_recolored: bool,
    pub fills_view: bool,
    pub unit: f32,
    /// Memory to work in.
    pub spare: &'a mut Vec<Particle>,
    pub cells_left: &'a mut usize,
}

fn grown(particle: &Particle, by: f32, color: Color) -> Particle {
    Particle {
        length: particle.length + 2.0 * by,
        width: particle.width + 2.0 * by,
        color,
        ..*particle
    }
}

fn line_color(given: Option<Color>, own: Color) -> Color {
    // It shows through a particle that fades, and so fades sooner.
    given
        .unwrap_or(own.deepened())
        .faded((own.a * own.a).into())
}

/// What cannot fade shrinks. A ring would seem to run backwards, so it only ends early.
fn shrink(particle: &mut Particle, mask: Mask) {
    let alpha = std::mem::replace(&mut particle.color.a, 1.0).max(0.0);
    let share = if mask.is_ring() {
        f32::from(alpha > 0.3)
    } else {
        alpha.sqrt()
    };
    (particle.length, particle.width) = (particle.length * share, particle.width * share);
}

impl Styling<'_> {
    pub fn apply(&mut self, batch: &mut ParticleBatch, tick: &Tick<'_>) {
        let (style, grid) = (tick.library.settings.style, tick.grid(batch.space));
        let Texture::Mask(mut mask) = batch.texture else {
            return snap(&mut batch.particles, grid);
        };
        // A shape is no sheet.
        batch.frames = [1, 1];
        batch.shown_frames.clear();
        let is_3d = batch.space.is_3d();
        batch.is_solid = is_3d && self.preset.solid;
        if style != Style::Soft || batch.is_solid {
            batch.particles.iter_mut().for_each(|it| shrink(it, mask));
            (mask, batch.blend) = (mask.hardened(), Blend::Mix);
        } else if is_3d && mask == Mask::Puff {
            mask = Mask::Billow;
        }
        batch.texture = Texture::Mask(mask);
        batch.is_soft = is_3d && matches!(mask, Mask::Billow | Mask::Glow);
        if batch.is_solid {
            return batch
                .particles
                .iter_mut()
                .filter(|_| !batch.aligned)
                .for_each(tumble);
        }
        if matches!(mask, Mask::Billow | Mask::Cloud) && !batch.aligned {
            // Their light comes from above, so they only rock.
            for it in &mut batch.particles {
                it.axis = (Vec3::from(it.axis) + Vec3::X * 2.5).normalize().into();
            }
        }
        match grid {
            Some(grid) => self.rasterize(batch, mask, grid, &tick.library.settings.palette),
            None if style == Style::Toon && !self.fills_view => {
                self.outline(batch, mask, TOON_LINE, |_| Color::INK)
            }
            None if self.preset.outline.is_some() => {
                let given = self.given_line();
                self.outline(batch, mask, SOFT_LINE, move |it| line_color(given, it))
            }
            None => {}
        }
    }

    fn given_line(&self) -> Option<Color> {
        self.preset.outline.filter(|_| !self.is_recolored)
    }

    /// All outlines lie under all particles, so those that overlap make one shape.
    fn outline(
        &self,
        batch: &mut ParticleBatch,
        mask: Mask,
        reach: f32,
        color: impl Fn(Color) -> Color,
    ) {
        let reach = reach * self.unit;
        let line =
            |it: &Particle, side: f32| grown(it, side * reach.min(it.width / 2.0), color(it.color));
        let (all, outlines) = (batch.particles.iter(), &mut batch.outlines);
        if mask.is_ring() {
            let seen = all.filter(|it| it.width > 0.0);
            return outlines.extend(seen.flat_map(|it| [line(it, 1.0), line(it, -1.0)]));
        }
        // With the test apart, the loop has no branch.
        let mut are_all_seen = true;
        outlines.extend(all.map(|it| {
            are_all_seen &= it.width > 0.0;
            line(it, 1.0)
        }));
        if !are_all_seen {
            outlines.retain(|it| it.width > 0.0);
        }
    }

    fn rasterize(&mut self, batch: &mut ParticleBatch, mask: Mask, grid: Grid, palette: &[Color]) {
        self.spare.clear();
        self.spare.append(&mut batch.particles);
        let (sample, has_outline) = (mask.sampler(), self.preset.outline.is_some());
        for it in self.spare.iter() {
            let Some(cells) = grid
                .around(it.position.into())
                .filter(|cells| it.width > 0.35 * cells.side)
            else {
                continue;
            };
            let axis = match batch.aligned || !batch.space.is_3d() {
                true => cells.heading(it.axis.into()).normalize_or(Vec2::X),
                false => Vec2::new(it.axis[0], -it.axis[1]),
            };
            let first = batch.particles.len();
            let color = |brightness: f32| {
                it.color
                    .lerp(it.color.deepened(), (1.0 - brightness).into())
                    .lerp(Color::INK, (0.3 * (1.0 - brightness)).into())
                    .within(palette)
            };
            draw_runs(
                it,
                axis,
                &cells,
                self.cells_left,
                &sample,
                |at, size, brightness| batch.particles.push(cells.run(at, size, color(brightness))),
            );
            if has_outline {
                // A shadow, since a line all round would swallow what is two pixels wide.
                let (line, below) = (
                    line_color(self.given_line(), it.color).within(palette),
                    cells.point(Vec2::Y) - cells.point(Vec2::ZERO),
                );
                let shadow = |run: &Particle| Particle {
                    position: (Vec3::from(run.position) + below).into(),
                    color: line,
                    ..*run
                };
                batch
                    .outlines
                    .extend(batch.particles[first..].iter().map(shadow));
            }
        }
        (batch.texture, batch.aligned) = (Texture::Mask(Mask::Square), false);
    }
}

/// An image of the user's own keeps its shape, and moves by whole pixels.
pub(crate) fn snap(particles: &mut [Particle], grid: Option<Grid>) {
    for (it, grid) in particles.iter_mut().zip(grid.iter().cycle()) {
        let position = Vec3::from(it.position);
        it.position = grid
            .around(position)
            .map_or(position, |cells| cells.snap(position))
            .into();
    }
}

/// Turns a solid's spin out of the screen's plane. Where it is sets the angle, so each lies its own way.
fn tumble(it: &mut Particle) {
    let around = turned(4.0 * (it.position[0] + it.position[2]));
    it.axis = [it.axis[0] * around.x, it.axis[1], it.axis[0] * around.y];
}

/// Gives `draw` the first cell, the size and the brightness of each row of like cells that a particle covers.
fn draw_runs(
    it: &Particle,
    axis: Vec2,
    cells: &Cells,
    left: &mut usize,
    sample: impl Fn(Vec2) -> f32,
    mut draw: impl FnMut(Vec2, Vec2, f32),
) {
    let (size, middle) = (
        (Vec2::new(it.length, it.width) / cells.side)
            .round()
            .max(Vec2::ONE),
        cells.column_and_row(it.position.into()),
    );
    // A shape keeps its pixels as it moves, so it does not shimmer.
    let first = (middle - size.y / 2.0).round();
    let reach = ((axis.abs() * size.x + axis.perp().abs() * size.y - size.y) / 2.0)
        .ceil()
        .max(Vec2::ZERO);
    let whole = reach * 2.0 + size.y;
    match left.checked_sub(whole.element_product() as usize) {
        Some(rest) if size.max_element() > 2.0 => *left = rest,
        _ => return draw(first, Vec2::splat(size.y), 1.0),
    }
    for row in 0..whole.y as u32 {
        let (mut began, mut shade) = (0.0, 0.0);
        for column in 0..=whole.x as u32 {
            let at = Vec2::new(column as f32, row as f32);
            let out = at + 0.5 - whole / 2.0;
            let brightness = if at.x < whole.x {
                sample(Vec2::new(out.dot(axis), axis.perp_dot(out)) * 2.0 / size)
            } else {
                0.0
            };
            if brightness != shade {
                if shade > 0.0 {
                    draw(
                        first - reach + at.with_x(began),
                        Vec2::new(at.x - began, 1.0),
                        shade,
                    );
                }
                (began, shade) = (at.x, brightness);
            }
        }
    }
}
