//! Firing and stopping, as commands.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;
use oomph::{Change, Trigger};

use crate::Oomph;
use crate::fire::{Fire, Playing};
use crate::scene::Scene;

/// Firing, as commands.
pub trait OomphCommands {
    /// Says that something happened: a [`Fire`], or just a signal's name.
    fn fire(&mut self, event: impl Into<Fire>) -> Playing;

    /// Starts the transition of this name. [`SwapScene`](crate::SwapScene) says when the screen is covered.
    fn transition(&mut self, event: impl Into<Fire>) -> Playing;

    /// Stops what one event started.
    fn stop_playing(&mut self, playing: Playing);

    /// Says that the game is about to simulate again from `tick` on. Each [stamped](Fire::stamped)
    /// event of those ticks that is not fired again on this frame is cancelled.
    fn roll_back_effects(&mut self, tick: u64);

    /// Reports a collision event of any physics crate. If either entity is an
    /// [`OomphArea`](crate::OomphArea), its overlap rules fire on the other.
    fn overlap(&mut self, one: Entity, other: Entity, change: Change);
}

impl OomphCommands for Commands<'_, '_> {
    fn fire(&mut self, event: impl Into<Fire>) -> Playing {
        // The core's own handle does not exist until the command is applied.
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let ticket = Playing(NEXT.fetch_add(1, Ordering::Relaxed));
        self.trigger(Fire {
            ticket: Some(ticket),
            ..event.into()
        });
        ticket
    }

    fn transition(&mut self, event: impl Into<Fire>) -> Playing {
        self.fire(Fire {
            is_transition: true,
            ..event.into()
        })
    }

    fn stop_playing(&mut self, playing: Playing) {
        self.queue(move |world: &mut World| world.resource_mut::<Oomph>().stop(playing));
    }

    fn roll_back_effects(&mut self, tick: u64) {
        self.queue(move |world: &mut World| {
            let mut oomph = world.resource_mut::<Oomph>();
            oomph
                .early
                .retain(|fire| fire.stamp.is_none_or(|[fired_on, _]| fired_on < tick));
            oomph.player.roll_back(tick);
        });
    }

    fn overlap(&mut self, one: Entity, other: Entity, change: Change) {
        self.run_system_cached_with(fire_overlap, (one, other, change));
    }
}

fn fire_overlap(
    In((one, other, change)): In<(Entity, Entity, Change)>,
    scene: Scene,
    mut commands: Commands,
) {
    for (area, body) in [(one, other), (other, one)] {
        if let Some(name) = scene.area(area) {
            let trigger = Trigger::Overlap(name.0.as_str().into(), change);
            commands.trigger(Fire::of(trigger).target(body).with("source", area));
        }
    }
}
