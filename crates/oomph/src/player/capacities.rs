//! How much a player holds at once.

use super::Player;
use super::warning::Warning;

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

impl Player {
    /// Warns of the capacities that have been hit, and takes up those that the rules set.
    pub(super) fn tend_capacities(&mut self) {
        let (set, given) = (&self.rules.0.settings, &self.capacities);
        let (world, particles) = (&mut self.channels.world, &mut self.channels.particles);
        let [popups, decals, lights, spawns] = world.capacities();
        let [flying, debris] = &mut particles.capacities;
        let after_images = self.channels.target.after_image_capacity();
        let voices = self.channels.sound.voice_capacity();
        for (name, setting, usual, capacity) in [
            ("particles", set.max_particles, given.particles, flying),
            ("debris", set.max_debris, given.debris, debris),
            ("popups", set.max_popups, given.popups, popups),
            ("decals", set.max_decals, given.decals, decals),
            ("lights", set.max_lights, given.lights, lights),
            ("spawns", set.max_spawns, given.scenes, spawns),
            (
                "after_images",
                set.max_after_images,
                given.after_images,
                after_images,
            ),
            ("voices", set.max_voices, given.voices, voices),
        ] {
            capacity.most = setting.map_or(usual, |most| most as usize);
            // A game that has set the number knows of it.
            if std::mem::take(&mut capacity.was_hit) && setting.is_none() {
                self.warnings.once("capacity", &name.into(), || {
                    Warning(format!(
                        "more than {usual} {} were wanted at once, so some gave way. Set \"max_{name}\" in the \
                         rule file's settings: to more, or to {usual} to end this warning.",
                        name.replace('_', "-")
                    ))
                });
            }
        }
    }
}
