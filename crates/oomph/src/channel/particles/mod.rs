//! Particles, simulated here and drawn by adapters in batches.

mod art;
mod batch;
mod block;
mod debris;
pub(crate) mod emitter;
pub(crate) mod styling;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crate::capacities::{Capacities, Capacity};
use crate::channel::particles::batch::{Batch, BatchKey};
use crate::channel::particles::block::{Block, LANES};
use crate::channel::particles::debris::Debris;
use crate::channel::particles::emitter::Emitter;
use crate::comfort::Slider;
use crate::effect::about::Clock;
use crate::effect::flight::Terrain;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Tie};
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::world::{Particle, ParticleBatch};
use crate::library::preset::Pattern;

use crate::math::INSTANT;
use crate::space::Camera;

/// Times within a batch are `f32`, so its epoch moves up before they lose their precision.
const EPOCH_S: f64 = 64.0;

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub emitters: Pool<Emitter>,
    batches: Vec<Batch>,
    spare: Vec<Particle>,
    /// Of particles in flight, and of debris.
    pub capacities: [Capacity; 2],
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            emitters: Pool::new(capacities.effects, Tie::Event),
            batches: Vec::new(),
            spare: Vec::new(),
            capacities: [capacities.particles, capacities.debris].map(Capacity::new),
        }
    }

    pub fn clear(&mut self) {
        for batch in &mut self.batches {
            batch.blocks.clear();
            batch.debris.clear();
        }
    }

    /// Gives back what a crowd of particles took. Else each batch would keep its largest for good.
    pub fn shrink(&mut self, frame: &mut Frame) {
        const KEPT: usize = 1024;
        for batch in &mut self.batches {
            batch.blocks.shrink_to(KEPT / LANES);
        }
        for drawn in &mut frame.particles {
            drawn.clear();
            (drawn.shown_frames, drawn.outlines) = (Vec::new(), Vec::new());
            drawn.particles.shrink_to(KEPT);
        }
    }

    pub fn cancel(&mut self, is_cancelled: impl Fn(u32) -> bool) {
        for batch in &mut self.batches {
            batch.blocks.retain_mut(|block| block.cancel(&is_cancelled));
            batch.debris.retain(|it| !is_cancelled(it.owner));
        }
    }

    pub fn is_idle(&self) -> bool {
        self.batches.iter().all(Batch::is_empty)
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

        let mut cells_left = styling::MOST_CELLS;
        for (index, batch) in self.batches.iter_mut().enumerate() {
            if index == frame.particles.len() {
                frame.particles.push(ParticleBatch::new(
                    batch.key.space,
                    batch.preset.texture.clone(),
                ));
            }
            if !batch.is_empty() {
                batch.draw(
                    &mut frame.particles[index],
                    tick,
                    &mut self.spare,
                    &mut cells_left,
                );
            }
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
        let (origin, start, now) = (
            *origin,
            span.start + emitter.preset.delay_s,
            tick.now[span.clock],
        );
        if now < start - INSTANT {
            return;
        }
        if let Some((rate, share, mut meter)) = emitter.live_rate.clone() {
            emitter.spot.follow(tick.positions);
            let (age_s, comfort) = (
                now.min(emitter.until) - start,
                tick.comfort.get(Slider::Particles) * share,
            );
            let over_s = now - start - age_s;
            loop {
                let rate_at = |ago_s: f64| rate.ago(ago_s + over_s, &origin, tick) * comfort;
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
            running.what.live_rate = Some((rate, share, meter));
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
        tick: &mut Tick<'_>,
        budget: &mut usize,
    ) {
        let wanted = emitter.born.max(numbers.start)..numbers.end;
        emitter.born = wanted.start.max(wanted.end);
        if wanted.is_empty() {
            return;
        }
        let now = tick.now[span.clock];
        let (space, owner) = (emitter.spot.space, origin.handle.tag());
        let camera = Camera::of(space, tick.cameras);
        let at = self.batch_for(emitter, span.clock, origin.priority, now);
        let survey = || {
            Terrain::around(
                space,
                emitter.spot.point,
                emitter.drop,
                emitter.unit,
                origin.target,
                tick,
            )
        };
        let terrain = self.batches[at].settles().then(survey);
        for index in wanted.take(*budget) {
            let has_room = match terrain {
                Some(_) => self.make_room_for_debris(),
                None => {
                    self.batches[at]
                        .blocks
                        .back()
                        .is_some_and(|block| block.len < LANES)
                        || self.add_block(at)
                }
            };
            if !has_room {
                return;
            }
            let batch = &mut self.batches[at];
            let time = time_of(index);
            let sizes =
                [&emitter.size, &emitter.speed].map(|it| it.ago(now - time, origin, tick) as f32);
            let newborn = emitter.newborn(index, (time - batch.epoch) as f32, sizes, &camera);
            if let Some(terrain) = terrain {
                batch
                    .debris
                    .push_back(Debris::new(&newborn, time, owner, space, terrain));
            } else if let Some(block) = batch.blocks.back_mut() {
                block.push(&newborn, owner);
            }
            *budget -= 1;
        }
    }

    /// The oldest gives way. Debris stays for good, so by priority one kind of it would shut out the rest for good.
    fn make_room_for_debris(&mut self) -> bool {
        if self.capacities[1].admits(self.batches.iter().map(|it| it.debris.len()).sum()) {
            return true;
        }
        let born = |batch: &Batch| batch.debris.front().map_or(f64::MAX, |it| it.born_s);
        let oldest = self
            .batches
            .iter_mut()
            .min_by(|a, b| born(a).total_cmp(&born(b)));
        oldest.and_then(|it| it.debris.pop_front()).is_some()
    }

    fn batch_for(&mut self, emitter: &Emitter, clock: Clock, priority: u32, now: f64) -> usize {
        let key = BatchKey {
            space: emitter.spot.space,
            clock,
            priority,
            // Bursts and cones differ only in how they are born.
            pattern: if emitter.pattern == Pattern::Cone {
                Pattern::Burst
            } else {
                emitter.pattern
            },
            order: emitter.order,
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
            debris: VecDeque::new(),
        };
        // Reloads and new scenes would leave batches behind without end, so past a few they are reused.
        const KEPT: usize = 32;
        let spare = self.batches.iter().position(Batch::is_empty);
        if let Some(spare) = spare.filter(|_| self.batches.len() >= KEPT) {
            batch.blocks = std::mem::take(&mut self.batches[spare].blocks);
            batch.debris = std::mem::take(&mut self.batches[spare].debris);
            self.batches[spare] = batch;
            return spare;
        }
        self.batches.push(batch);
        self.batches.len() - 1
    }

    /// Makes room if need be: the lowest priority, then the oldest, gives way.
    fn add_block(&mut self, at: usize) -> bool {
        let priority = self.batches[at].key.priority;
        let used: usize = self.batches.iter().map(|it| it.blocks.len()).sum();
        if !self.capacities[0].admits((used + 1) * LANES - 1) {
            let rank = |batch: &Batch| batch.key.priority;
            let born = |batch: &Batch| {
                batch
                    .blocks
                    .front()
                    .map(|block| batch.epoch + f64::from(block.born()))
            };
            let lesser = self
                .batches
                .iter_mut()
                .filter(|it| !it.blocks.is_empty() && rank(it) <= priority);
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
