//! Firing, stopping and setting, as commands.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;
use oomph::{Change, Trigger};

use crate::Oomph;
use crate::fire::{Fire, Playing};
use crate::parameter::SetParameter;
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
    /// event of those ticks that is not fired again on this frame is cancelled, and each
    /// [stamped](SetParameter::stamped) change of a parameter is undone.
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
            oomph
                .early_parameters
                .retain(|it| it.tick.is_none_or(|set_on| set_on < tick));
            oomph.player.roll_back(tick);
        });
    }

    fn overlap(&mut self, one: Entity, other: Entity, change: Change) {
        self.run_system_cached_with(fire_overlap, (one, other, change));
    }
}

/// Setting parameters, as commands.
pub trait ParameterCommands {
    /// Sets a parameter's global value.
    fn set_parameter(&mut self, name: impl Into<oomph::Name>, value: impl Into<f64>) {
        self.change_parameter(SetParameter::new(name, value));
    }

    /// As [`set_parameter`](Self::set_parameter), for one entity's own value too, or to clear one.
    fn change_parameter(&mut self, change: SetParameter);
}

impl ParameterCommands for Commands<'_, '_> {
    fn change_parameter(&mut self, change: SetParameter) {
        self.queue(move |world: &mut World| change.carry_out(world));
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
