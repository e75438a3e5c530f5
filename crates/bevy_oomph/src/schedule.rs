//! The order of a frame.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

/// The schedule in which Oomph steps, just before `PostUpdate`. What is fired before it shows on
/// this frame, and what is fired after it on the next.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OomphUpdate;

/// The parts of [`OomphUpdate`], in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum OomphSystems {
    Prepare,
    Step,
    Show,
    /// Last, because the game's observers run here and may despawn anything.
    Tell,
}
