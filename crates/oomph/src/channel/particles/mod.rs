//! Particles, simulated here and drawn by adapters in batches.

mod art;
mod block;
pub(crate) mod emitter;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use oomph_format::Placed;

use crate::capacities::{Capacities, Capacity};
use crate::channel::particles::art::Art;
use crate::channel::particles::block::{Block, LANES, Motion};
use crate::channel::particles::emitter::Emitter;
use crate::comfort::Slider;
use crate::effect::about::Clock;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Tie};
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::world::ParticleBatch;
use crate::library::preset::{Pattern, Preset};
use crate::math::INSTANT;
use crate::space::{Camera, Space};

/// Times within a batch are `f32`, so its epoch moves up before they lose their precision.
const EPOCH_S: f64 = 64.0;

/// What particles must have in common to share a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
struct BatchKey {
    space: Space,
    clock: Clock,
    priority: u32,
    charging: bool,
    recolored: bool,
    z_index: Option<i32>,
    unit: f32,
}

#[derive(Clone, Debug)]
struct Batch {
    preset: Arc<Placed<Preset>>,
    key: BatchKey,
    motion: Motion,
    epoch: f64,
    /// Oldest first.
    blocks: VecDeque<Block>,
}

impl Batch {
    fn is_debris(&self) -> bool {
        self.preset.settle && !self.key.charging
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub emitters: Pool<Emitter>,
    batches: Vec<Batch>,
    /// Of particles in flight, and of debris.
    pub capacities: [Capacity; 2],
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            emitters: Pool::new(capacities.effects, Tie::Event),
            batches: Vec::new(),
            capacities: [capacities.particles, capacities.debris].map(Capacity::new),
        }
    }

    pub fn clear(&mut self) {
        self.batches
            .iter_mut()
            .for_each(|batch| batch.blocks.clear());
    }

    /// Gives back what a crowd of particles took. Else each batch would keep its largest for good.
    pub fn shrink(&mut self, frame: &mut Frame) {
        const KEPT: usize = 1024;
        for batch in &mut self.batches {
            batch.blocks.shrink_to(KEPT / LANES);
        }
        for drawn in &mut frame.particles {
            drawn.particles.clear();
            drawn.shown_frames = Vec::new();
            drawn.particles.shrink_to(KEPT);
        }
    }

    pub fn cancel(&mut self, is_cancelled: impl Fn(u32) -> bool) {
        for batch in &mut self.batches {
            batch.blocks.retain_mut(|block| block.cancel(&is_cancelled));
        }
    }

    pub fn is_idle(&self) -> bool {
        self.batches.iter().all(|batch| batch.blocks.is_empty())
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        for batch in &mut self.batches {
            let now = tick.now[batch.key.clock];
            let elapsed = (now - batch.epoch) as f32;
            // Taking one from the middle would move all the rest, so it waits for its turn.
            while (batch.blocks.pop_front_if(|block| block.dies <= elapsed)).is_some() {}
            if now - batch.epoch > EPOCH_S {
                batch
                    .blocks
                    .iter_mut()
                    .for_each(|block| block.shift(elapsed));
                batch.epoch += f64::from(elapsed);
            }
        }
        self.emitters.tend(tick);
        let mut emitters = std::mem::take(&mut *self.emitters);
        // Births in one step are bounded, however many emitters ask, so the highest priority goes first.
        let mut budget = 2 * (self.capacities[0].most + self.capacities[1].most);
        let mut turn = Some(u32::MAX);
        while let Some(priority) = turn.take() {
            for it in emitters
                .iter_mut()
                .filter(|it| it.what.born < it.what.total)
            {
                if it.origin.priority == priority {
                    self.give_birth(it, tick, &mut budget);
                } else if it.origin.priority < priority {
                    turn = turn.max(Some(it.origin.priority));
                }
            }
        }
        *self.emitters = emitters;

        for (index, batch) in self.batches.iter().enumerate() {
            draw(batch, index, tick, frame);
        }
    }

    fn give_birth(
        &mut self,
        running: &mut Running<Emitter>,
        tick: &mut Tick<'_>,
        budget: &mut usize,
    ) {
        let Running {
            origin,
            span,
            what: emitter,
        } = &mut *running;
        let (origin, start, now) = (*origin, span.start, tick.now[span.clock]);
        if let Some((rate, mut meter)) = emitter.live_rate.clone() {
            emitter.spot.follow(tick.positions);
            let (age_s, comfort) = (
                now.min(emitter.until) - start,
                tick.comfort.get(Slider::Particles),
            );
            let over_s = now - start - age_s;
            let rate_at = |ago_s: f64| rate.ago(ago_s + over_s, &origin, tick) * comfort;
            loop {
                let (piece, end_s, goes_on) = meter.next(age_s, rate_at);
                if piece.rate > 0.0 {
                    let born_by = |age_s: f64| piece.sum_at(age_s + INSTANT) as u64 + 1;
                    let time_of = |index| {
                        start + piece.start_s + (index as f64 - piece.sum).max(0.0) / piece.rate
                    };
                    let alive = born_by(now - start - running.what.preset.life_s.1) - 1;
                    self.bear(running, alive..born_by(end_s), time_of, tick, budget);
                }
                if !goes_on {
                    break;
                }
            }
            running.what.live_rate = Some((rate, meter));
            return;
        }
        let (mut wanted, every_s) = (0..emitter.total, emitter.every_s);
        if every_s > 0.0 {
            let born_by = |time: f64| ((time - start + INSTANT) / every_s).max(-1.0) + 1.0;
            wanted.end = wanted.end.min(born_by(now.min(emitter.until)) as u64);
            // After a long frame, those that would be dead already are never born.
            wanted.start = (born_by(now - emitter.preset.life_s.1) as u64).saturating_sub(1);
            emitter.spot.follow(tick.positions);
        }
        self.bear(
            running,
            wanted,
            |index| start + index as f64 * every_s,
            tick,
            budget,
        );
    }

    /// Adds those of an emitter's particles with these numbers that are not born yet.
    fn bear(
        &mut self,
        Running {
            origin,
            span,
            what: emitter,
        }: &mut Running<Emitter>,
        numbers: Range<u64>,
        time_of: impl Fn(u64) -> f64,
        tick: &Tick<'_>,
        budget: &mut usize,
    ) {
        let wanted = emitter.born.max(numbers.start)..numbers.end;
        emitter.born = wanted.start.max(wanted.end);
        if wanted.is_empty() {
            return;
        }
        let now = tick.now[span.clock];
        let space = emitter.spot.space;
        let camera = tick
            .cameras
            .iter()
            .find(|camera| camera.space == space)
            .copied();
        let camera = camera.unwrap_or(Camera::new(0, space, [0.0; 3]));
        let at = self.batch_for(emitter, span.clock, origin.priority, now);
        for index in wanted.take(*budget) {
            let full = self.batches[at]
                .blocks
                .back()
                .is_none_or(|block| block.len == LANES);
            if full && !self.add_block(at) {
                return;
            }
            let batch = &mut self.batches[at];
            let time = time_of(index);
            let born = (time - batch.epoch) as f32;
            let sizes =
                [&emitter.size, &emitter.speed].map(|it| it.ago(now - time, origin, tick) as f32);
            if let Some(block) = batch.blocks.back_mut() {
                let newborn = emitter.newborn(index, born, sizes, &batch.motion, &camera);
                block.push(&newborn, origin.handle.tag());
            }
            *budget -= 1;
        }
    }

    fn batch_for(&mut self, emitter: &Emitter, clock: Clock, priority: u32, now: f64) -> usize {
        let key = BatchKey {
            space: emitter.spot.space,
            clock,
            priority,
            charging: emitter.pattern == Pattern::Ring,
            recolored: emitter.is_recolored(),
            unit: emitter.unit,
            z_index: emitter.z_index,
        };
        let alike = |batch: &Batch| batch.key == key && Arc::ptr_eq(&batch.preset, &emitter.preset);
        if let Some(found) = self.batches.iter().position(alike) {
            return found;
        }
        let preset = Arc::clone(&emitter.preset);
        let mut batch = Batch {
            preset,
            key,
            motion: emitter.motion(),
            epoch: now,
            blocks: VecDeque::new(),
        };
        // Reloads and new scenes would leave batches behind without end, so past a few they are reused.
        const KEPT: usize = 32;
        let spare = self.batches.iter().position(|old| old.blocks.is_empty());
        if let Some(spare) = spare.filter(|_| self.batches.len() >= KEPT) {
            batch.blocks = std::mem::take(&mut self.batches[spare].blocks);
            self.batches[spare] = batch;
            return spare;
        }
        self.batches.push(batch);
        self.batches.len() - 1
    }

    /// Makes room if need be: the lowest priority, then the oldest, gives way.
    fn add_block(&mut self, at: usize) -> bool {
        let (is_debris, priority) = (self.batches[at].is_debris(), self.batches[at].key.priority);
        let alike = |batch: &Batch| batch.is_debris() == is_debris;
        let used: usize = self
            .batches
            .iter()
            .filter(|it| alike(it))
            .map(|it| it.blocks.len())
            .sum();
        if !self.capacities[usize::from(is_debris)].admits((used + 1) * LANES - 1) {
            // Debris stays for good, so by priority one kind of it would shut out the rest for good.
            let rank = |batch: &Batch| {
                if is_debris { 0 } else { batch.key.priority }
            };
            let born = |batch: &Batch| {
                batch
                    .blocks
                    .front()
                    .map(|block| batch.epoch + f64::from(block.born()))
            };
            let lesser = self
                .batches
                .iter_mut()
                .filter(|it| alike(it) && !it.blocks.is_empty() && rank(it) <= priority);
            let least = lesser.min_by(|a, b| {
                (rank(a), born(a))
                    .partial_cmp(&(rank(b), born(b)))
                    .unwrap_or(std::cmp::Ordering::Equal)
            });
            if least.and_then(|batch| batch.blocks.pop_front()).is_none() {
                return false;
            }
        }
        self.batches[at].blocks.push_back(Block::default());
        true
    }
}

fn draw(batch: &Batch, index: usize, tick: &Tick<'_>, frame: &mut Frame) {
    if batch.blocks.is_empty() && index < frame.particles.len() {
        return;
    }
    let old = frame.particles.get_mut(index);
    let (particles, shown_frames) = old
        .map(|old| {
            (
                std::mem::take(&mut old.particles),
                std::mem::take(&mut old.shown_frames),
            )
        })
        .unwrap_or_default();
    let mut drawn = ParticleBatch {
        space: batch.key.space,
        texture: batch.preset.texture.clone(),
        blend: batch.preset.blend,
        aligned: batch.preset.streak_s.is_some(),
        particles,
        shown_frames,
        frames: batch.preset.frames,
        z_index: batch.key.z_index,
        keeps_shape: batch.preset.aspect.is_none() && batch.preset.texture.asset().is_some(),
    };
    let now = (tick.now[batch.key.clock] - batch.epoch) as f32;
    let blocks = batch.blocks.iter().filter(|block| block.dies > now);
    // Two loops, so that the usual one is compiled with no art in it.
    if Art::is_needed(&batch.preset) {
        let mut art = Art {
            preset: &batch.preset,
            is_recolored: batch.key.recolored,
            shown_frames: &mut drawn.shown_frames,
        };
        blocks
            .for_each(|block| block.draw(now, &batch.motion, Some(&mut art), &mut drawn.particles));
    } else {
        blocks.for_each(|block| block.draw(now, &batch.motion, None, &mut drawn.particles));
    }
    match frame.particles.get_mut(index) {
        Some(slot) => *slot = drawn,
        None => frame.particles.push(drawn),
    }
}
