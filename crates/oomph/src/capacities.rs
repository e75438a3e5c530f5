//! How much a player holds at once.

/// How much a [`Player`](crate::Player) holds at once. When one is full, the lowest priority and
/// then the oldest gives way. Memory is taken as it is first needed, and kept.
///
/// A rule file's `max_…` settings take the place of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capacities {
    /// Fired events that have not finished.
    pub rules: usize,
    /// Running effects of each kind not listed here, and effects waiting to start.
    pub effects: usize,
    /// Particles in flight. This is rounded down to a multiple of four.
    pub particles: usize,
    /// Particles that have settled, or will.
    pub debris: usize,
    /// Shards and corpses. One in 3D counts as six.
    pub shards: usize,
    /// Popups.
    pub popups: usize,
    /// Decals.
    pub decals: usize,
    /// Light flashes.
    pub lights: usize,
    /// Spawned scenes.
    pub scenes: usize,
    /// After-images. In a crowd, every trail leaves fewer.
    pub after_images: usize,
    /// Cues that sound at once.
    pub voices: usize,
}

impl Default for Capacities {
    fn default() -> Self {
        Self {
            rules: 16_384,
            effects: 32_768,
            particles: 131_072,
            debris: 256,
            shards: 768,
            popups: 64,
            decals: 128,
            lights: 8,
            scenes: 256,
            after_images: 1024,
            voices: 32,
        }
    }
}

/// How many of one kind there may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub most: usize,
    /// More were wanted in this step.
    pub was_hit: bool,
}

impl Capacity {
    pub fn new(most: usize) -> Self {
        Self {
            most,
            was_hit: false,
        }
    }

    /// Whether there is room for one more. If not, that is noted.
    pub fn admits(&mut self, count: usize) -> bool {
        self.was_hit |= count >= self.most;
        count < self.most
    }
}

/// How many give way at once. In a large pool, one at a time would cost a search for each arrival.
pub(crate) fn eviction_batch(capacity: usize) -> usize {
    capacity / 512 + 1
}
