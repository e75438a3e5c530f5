//! Applying the capacities, and warning when one is hit.

use crate::player::state::Player;
use crate::warning::Warning;

impl Player {
    /// Warns of the capacities that have been hit, and takes up those that the rules set.
    pub(super) fn tend_capacities(&mut self) {
        let (set, given) = (&self.rules.0.settings, &self.capacities);
        let (world, particles) = (&mut self.channels.world, &mut self.channels.particles);
        let [popups, decals, lights, spawns] = world.capacities();
        let [flying, debris] = &mut particles.capacities;
        let [after_images, shards] = self.channels.target.capacities();
        let voices = self.channels.sound.voice_capacity();
        for (name, setting, usual, capacity) in [
            ("particles", set.max_particles, given.particles, flying),
            ("debris", set.max_debris, given.debris, debris),
            ("shards", set.max_shards, given.shards, shards),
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
