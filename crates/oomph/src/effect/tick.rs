//! What every channel is given when it mixes a frame.

use crate::comfort::Comfort;
use crate::effect::about::Clock;
use crate::effect::instance::{Instances, Stop};
use crate::effect::positions::Positions;
use crate::effect::span::{Clocks, Origin, Span, Tie};
use crate::library::Library;
use crate::space::{Camera, Inset};

pub(crate) struct Tick<'a> {
    pub now: Clocks,
    pub paused: bool,
    pub library: Library<'a>,
    pub comfort: &'a Comfort,
    pub cameras: &'a [Camera],
    pub insets: &'a [Inset],
    pub instances: &'a mut Instances,
    pub positions: &'a mut Positions,
}

impl Tick<'_> {
    /// Stops an effect if its event was stopped or its target is gone, and says whether it still
    /// runs. If so, its event is not finished yet.
    pub fn keep(&mut self, origin: &Origin, span: &mut Span, tie: Tie) -> bool {
        let instance = self.instances.get_mut(origin.handle);
        let awaited = tie != Tie::Loose || span.is_held();
        let stop = match &instance {
            Some(instance) => instance.stop,
            None => awaited.then_some(Stop::Cut),
        };
        let orphaned = origin.target.is_some_and(|target| {
            if span.is_held() {
                self.positions.watch(target);
            }
            ((tie == Tie::Target || span.is_held()) && self.positions.is_gone(target))
                || (span.is_held() && self.positions.is_dying(target))
        });
        let lost = orphaned.then_some(if tie == Tie::Target {
            Stop::Cut
        } else {
            Stop::Release
        });
        if let Some(how) = stop.max(lost) {
            span.stop(how, &self.now);
        }
        let runs = !span.is_over(&self.now);
        if let Some(instance) = instance {
            instance.busy |= runs && awaited;
        }
        runs
    }

    /// Whether an effect stands still because the game is paused. A frozen shake or flash would
    /// hang over the pause menu, so those are not shown meanwhile.
    pub fn is_suspended(&self, clock: Clock) -> bool {
        self.paused && clock != Clock::Ui
    }
}
