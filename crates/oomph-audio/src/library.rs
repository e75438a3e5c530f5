//! The samples of a set of rules.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use oomph::sound::{Bank, Clip, ClipSource};

use crate::backlog::{Backlog, Slot};
use crate::{Samples, synth};

/// Past this much audio (about 100 MB), recipes wait until they are first played.
const MOST_PREPARED_S: f64 = 300.0;

/// Renders each recipe once, and keeps it across reloads. Clones share their samples.
#[derive(Clone, Debug)]
pub struct Library {
    rate: u32,
    slots: HashMap<u64, Arc<Slot>>,
    workers: Arc<Mutex<Vec<JoinHandle<()>>>>,
}

impl Library {
    /// An empty library that renders at this many frames a second.
    pub fn new(rate: u32) -> Self {
        Self {
            rate: rate.clamp(8000, 192_000),
            slots: HashMap::new(),
            workers: Arc::default(),
        }
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Forgets what `bank` no longer has. Returns the clips that are worth rendering ahead of time.
    fn adopt<'a>(&mut self, bank: &'a Bank) -> Vec<(&'a Clip, Arc<Slot>)> {
        let mut earlier = std::mem::take(&mut self.slots);
        let (mut missing, mut total_s) = (Vec::new(), 0.0);
        let is_recipe = |clip: &&Arc<Clip>| matches!(clip.source(), ClipSource::Synth(_));
        for clip in bank.clips().filter(is_recipe) {
            let slot = (self.slots.entry(clip.key()))
                .or_insert_with(|| earlier.remove(&clip.key()).unwrap_or_default());
            total_s += clip.length_s();
            if slot.get().is_none() && total_s <= MOST_PREPARED_S {
                missing.push((&**clip, slot.clone()));
            }
        }
        missing
    }

    /// Does what [`prepare`](Self::prepare) does with no thread, and leaves the work to the caller.
    #[must_use]
    pub fn prepare_in_steps(&mut self, bank: &Bank) -> Backlog {
        let mut backlog = Backlog::default();
        for (clip, slot) in self.adopt(bank) {
            backlog.add(clip, &slot, self.rate, false);
        }
        backlog
    }

    /// Whether [`samples`](Self::samples) would return at once. If not, the clip goes to the front
    /// of `backlog`.
    pub fn request(&mut self, clip: &Clip, backlog: &mut Backlog) -> bool {
        let slot = self.slots.entry(clip.key()).or_default();
        let is_ready = slot.get().is_some() || matches!(clip.source(), ClipSource::File(_));
        if !is_ready {
            backlog.add(clip, slot, self.rate, true);
        }
        is_ready
    }

    /// Forgets what `bank` no longer has, and starts to render its recipes on another thread.
    pub fn prepare(&mut self, bank: &Bank) {
        let job = |(clip, slot): (&Clip, Arc<Slot>)| match clip.source() {
            ClipSource::Synth(recipe) => Some((Arc::downgrade(&slot), recipe.clone())),
            ClipSource::File(_) => None,
        };
        let jobs: Vec<_> = self.adopt(bank).into_iter().filter_map(job).collect();
        let rate = self.rate;
        let work = move || {
            for (slot, recipe) in jobs {
                if let Some(slot) = slot.upgrade() {
                    slot.get_or_init(|| Arc::new(synth::render(&recipe, rate)));
                }
            }
        };
        // Where there are no threads, each recipe is rendered when first played.
        let worker = std::thread::Builder::new().name("oomph-synth".into());
        if let (Ok(worker), Ok(mut workers)) = (worker.spawn(work), self.workers.lock()) {
            workers.retain(|earlier| !earlier.is_finished());
            workers.push(worker);
        }
    }

    /// Forgets every sample, and waits for the recipe that is being rendered. A plug-in calls this
    /// before it is unloaded, or the rendering thread would run on in code that is gone.
    pub fn close(&mut self) {
        self.slots.clear();
        if let Ok(mut workers) = self.workers.lock() {
            workers.drain(..).for_each(|worker| _ = worker.join());
        }
    }

    /// Does what [`prepare`](Self::prepare) does, and decodes the files, whose bytes `read` gives
    /// by path. Returns a warning for each that will be silent.
    #[cfg(feature = "files")]
    pub fn load(
        &mut self,
        bank: &Bank,
        mut read: impl FnMut(&oomph::sound::SoundFile) -> std::io::Result<Vec<u8>>,
    ) -> Vec<oomph_format::Diagnostic> {
        self.prepare(bank);
        let (mut decoded, mut warnings) = (HashMap::new(), Vec::new());
        for clip in bank.clips() {
            let ClipSource::File(file) = clip.source() else {
                continue;
            };
            let samples = decoded.entry(clip.key()).or_insert_with(|| {
                let bytes = read(file).map_err(|cause| cause.to_string())?;
                crate::decode::decode(bytes).map(Arc::new)
            });
            match samples {
                Ok(samples) => {
                    file.measured(samples.frames.len() as f64 / f64::from(samples.rate));
                    self.slots
                        .insert(clip.key(), Arc::new(samples.clone().into()));
                }
                Err(cause) => warnings.push(file.unreadable(cause)),
            }
        }
        warnings
    }

    /// Takes the samples of a file that an engine has decoded.
    #[doc(hidden)]
    pub fn insert(&mut self, clip: &Clip, samples: Samples) {
        self.slots
            .insert(clip.key(), Arc::new(Arc::new(samples).into()));
    }

    /// A clip's samples. A recipe that is not ready is rendered now; a file that was not loaded
    /// has none.
    pub fn samples(&mut self, clip: &Clip) -> Option<Arc<Samples>> {
        let slot = self.slots.entry(clip.key()).or_default();
        match clip.source() {
            ClipSource::File(_) => slot.get(),
            ClipSource::Synth(recipe) => {
                Some(slot.get_or_init(|| Arc::new(synth::render(recipe, self.rate))))
            }
        }
        .cloned()
    }
}
