//! Particles that share a preset, and so a draw call.

use std::collections::VecDeque;
use std::sync::Arc;

use oomph_format::Placed;

use crate::channel::particles::art::Art;
use crate::channel::particles::block::{Block, Motion};
use crate::channel::particles::debris::Debris;
use crate::channel::particles::styling::Styling;
use crate::effect::about::Clock;
use crate::effect::flight::Forces;
use crate::effect::tick::Tick;
use crate::frame::world::{Particle, ParticleBatch};
use crate::library::preset::{Pattern, Preset};
use crate::space::Space;

/// What particles must have in common to share a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BatchKey {
    pub space: Space,
    pub clock: Clock,
    pub priority: u32,
    pub pattern: Pattern,
    pub recolored: bool,
    pub z_index: Option<i32>,
    pub order: u8,
    pub unit: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub preset: Arc<Placed<Preset>>,
    pub key: BatchKey,
    pub motion: Motion,
    pub epoch: f64,
    /// Oldest first. It has these or debris, and never both.
    pub blocks: VecDeque<Block>,
    pub debris: VecDeque<Debris>,
}

impl Batch {
    pub fn settles(&self) -> bool {
        self.preset.settle && self.key.pattern != Pattern::Ring
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.debris.is_empty()
    }

    /// Fills its place in the frame. `spare` and `cells_left` are for its `Styling`.
    pub fn draw(
        &mut self,
        drawn: &mut ParticleBatch,
        tick: &mut Tick<'_>,
        spare: &mut Vec<Particle>,
        cells_left: &mut usize,
    ) {
        let (preset, key) = (&self.preset, self.key);
        drawn.turn_into(ParticleBatch {
            blend: preset.blend,
            aligned: preset.streak_s.is_some(),
            frames: preset.frames,
            z_index: key.z_index,
            order: key.order,
            nearer: ParticleBatch::NEARER * key.unit,
            keeps_shape: preset.aspect.is_none() && preset.texture.asset().is_some(),
            ..ParticleBatch::new(key.space, preset.texture.clone())
        });
        let mut art = Art {
            preset,
            is_recolored: key.recolored,
            shown_frames: &mut drawn.shown_frames,
        };
        let now = (tick.now[key.clock] - self.epoch) as f32;
        let blocks = self.blocks.iter().filter(|block| block.dies > now);
        // Two loops, so that the usual one is compiled with no art in it.
        if Art::is_needed(preset) {
            blocks.for_each(|block| {
                block.draw(now, &self.motion, Some(&mut art), &mut drawn.particles)
            });
        } else {
            blocks.for_each(|block| block.draw(now, &self.motion, None, &mut drawn.particles));
        }
        let forces = Forces {
            gravity: preset.gravity as f32 * key.unit,
            drag: preset.drag as f32,
            bounce: preset.bounce as f32,
        };
        self.debris.retain_mut(|it| {
            let shown = it.step(tick.now[key.clock], forces, &mut art, tick.surroundings);
            drawn.particles.extend(shown);
            shown.is_some()
        });
        drawn.count = drawn.particles.len();
        let (is_recolored, fills_view, unit) = (key.recolored, key.pattern.fills_view(), key.unit);
        Styling {
            preset,
            is_recolored,
            fills_view,
            unit,
            spare,
            cells_left,
        }
        .apply(drawn, tick);
    }
}
