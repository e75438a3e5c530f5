//! Recipes that are rendered a little at a time.

use std::collections::VecDeque;
use std::fmt;
use std::pin::Pin;
use std::sync::{Arc, OnceLock, Weak};

use oomph::sound::{Clip, ClipSource, Recipe};

use crate::{Samples, synth};

pub(crate) type Slot = OnceLock<Arc<Samples>>;

struct Job {
    key: u64,
    slot: Weak<Slot>,
    render: Pin<Box<dyn Future<Output = Samples> + Send>>,
}

/// The recipes that a [`Library`](crate::Library) has yet to render, where there is no thread to do
/// it, as on the web. Call [`step`](Self::step) in each frame for as long as that can spare.
#[derive(Default)]
pub struct Backlog(VecDeque<Job>);

impl Backlog {
    /// Puts a recipe last, or else first. One that is here already keeps what has been done of it.
    pub(crate) fn add(&mut self, clip: &Clip, slot: &Arc<Slot>, rate: u32, is_urgent: bool) {
        let ClipSource::Synth(recipe) = clip.source() else {
            return;
        };
        let known = self.0.iter().position(|job| job.key == clip.key());
        let job = known.and_then(|at| self.0.remove(at)).unwrap_or_else(|| {
            let recipe = Recipe::clone(recipe);
            Job {
                key: clip.key(),
                slot: Arc::downgrade(slot),
                render: Box::pin(async move { synth::render_in_steps(&recipe, rate).await }),
            }
        });
        match is_urgent {
            true => self.0.push_front(job),
            false => self.0.push_back(job),
        }
    }

    /// Renders some two thousand frames of one note, which takes a fraction of a millisecond.
    /// Returns whether there is more to do.
    pub fn step(&mut self) -> bool {
        let Some(job) = self.0.front_mut() else {
            return false;
        };
        // The library may have forgotten it, or have rendered it whole.
        if let Some(slot) = job.slot.upgrade().filter(|slot| slot.get().is_none()) {
            let Some(samples) = synth::step(job.render.as_mut()) else {
                return true;
            };
            _ = slot.set(Arc::new(samples));
        }
        self.0.pop_front();
        !self.0.is_empty()
    }
}

impl fmt::Debug for Backlog {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Backlog of {} recipes", self.0.len())
    }
}
