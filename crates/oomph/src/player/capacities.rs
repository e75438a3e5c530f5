//! How much a player holds at once.

/// How much a [`Player`](crate::Player) holds at once. When one is full, the lowest priority and
/// then the oldest gives way. Memory is taken as it is first needed, and kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capacities {
    /// Fired events that have not finished.
    pub rules: usize,
    /// Running effects of each kind not listed here, and effects waiting to start.
    pub effects: usize,
    /// Particles in flight. This and `debris` are rounded down to a multiple of four.
    pub particles: usize,
    /// Particles that have settled, or will.
    pub debris: usize,
    /// Popups.
    pub popups: usize,
    /// Decals.
    pub decals: usize,
    /// Light flashes.
    pub lights: usize,
    /// Spawned scenes, and after-images.
    pub scenes: usize,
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
            popups: 64,
            decals: 128,
            lights: 8,
            scenes: 256,
            voices: 32,
        }
    }
}
