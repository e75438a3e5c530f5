//! What a preset may add to the plain formula: a colour ramp, a size curve and a sheet's frames.

use glam::Vec4;

use crate::library::preset::{FrameOrder, Preset};
use crate::math::reseed;

pub(super) struct Art<'a> {
    pub preset: &'a Preset,
    /// The effect has a colour of its own, so the ramp gives only the alpha.
    pub is_recolored: bool,
    pub shown_frames: &'a mut Vec<[u8; 2]>,
}

/// The two of these evenly spaced stops that a share of a life lies between, and how far between.
fn between<T: Copy>(stops: &[T], spent: f32) -> Option<(T, T, f32)> {
    let last = stops.len().checked_sub(1)?;
    let at = spent.min(1.0) * last as f32;
    Some((
        stops[at as usize],
        stops[(at as usize + 1).min(last)],
        at.fract(),
    ))
}

impl Art<'_> {
    pub fn is_needed(preset: &Preset) -> bool {
        preset.frames != [1, 1] || !preset.color_ramp.is_empty() || !preset.size_curve.is_empty()
    }

    pub fn size(&self, spent: Vec4) -> Option<Vec4> {
        let curve = &self.preset.size_curve;
        let at = |spent| {
            between(curve, spent).map_or(1.0, |(from, to, share)| {
                from as f32 + (to - from) as f32 * share
            })
        };
        (!curve.is_empty()).then(|| spent.map(at))
    }

    pub fn dye(&self, spent: Vec4, [r, g, b, a]: [&mut Vec4; 4]) {
        for lane in 0..4 {
            if let Some((from, to, share)) = between(&self.preset.color_ramp, spent[lane]) {
                let color = from.lerp(to, share.into());
                a[lane] *= color.a;
                if !self.is_recolored {
                    (r[lane], g[lane], b[lane]) = (color.r, color.g, color.b);
                }
            }
        }
    }

    /// `seed` is any number that differs from one particle to the next, and stays the same for each.
    pub fn add_frame(&mut self, spent: f32, seed: u32) {
        let [columns, rows] = self.preset.frames;
        let count = columns * rows;
        let frame = match self.preset.frame_order {
            FrameOrder::Life => ((spent * count as f32) as u32).min(count - 1),
            FrameOrder::Random => (reseed(0, seed.into()) >> 32) as u32 % count,
        };
        self.shown_frames
            .extend((count > 1).then_some([(frame % columns) as u8, (frame / columns) as u8]));
    }
}
