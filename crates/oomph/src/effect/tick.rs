//! What every channel is given when it mixes a frame.

use crate::comfort::Comfort;
use crate::effect::about::Clock;
use crate::effect::grid::Grid;
use crate::effect::instance::{Instances, Stop};
use crate::effect::positions::Positions;
use crate::effect::span::{Clocks, Origin, Span, Tie};
use crate::frame::user::ArgumentLists;
use crate::library::Library;
use crate::parameter::store::Parameters;
use crate::space::{Camera, Id, Inset, Space};
use crate::style::Style;
use crate::surroundings::Surroundings;
use crate::value::number::Follower;

pub(crate) struct Tick<'a> {
    pub now: Clocks,
    pub paused: bool,
    pub library: Library<'a>,
    pub comfort: &'a Comfort,
    pub cameras: &'a [Camera],
    pub insets: &'a [Inset],
    pub parameters: &'a Parameters,
    pub lists: &'a mut ArgumentLists,
    pub instances: &'a mut Instances,
    pub positions: &'a mut Positions,
    pub surroundings: &'a mut dyn Surroundings,
    /// In 2D, the side of the pixels that the view and its targets move by, if they do.
    pub pixel: Option<f32>,
}

impl Tick<'_> {
    /// Stops an effect if its event was stopped or its target is gone, and says whether it still
    /// runs. If so, its event is not finished yet.
    #[inline]
    pub fn keep(&mut self, origin: &Origin, span: &mut Span, tie: Tie) -> bool {
        // Nearly every effect, in nearly every step.
        if let Some(instance) = self.instances.get_mut(origin.handle)
            && instance.stop.is_none()
            && !span.is_held()
            && !self.positions.has_losses()
        {
            let runs = !span.is_over(&self.now);
            instance.busy |= runs && tie != Tie::Loose;
            return runs;
        }
        self.keep_unless_stopped(origin, span, tie)
    }

    #[inline(never)]
    fn keep_unless_stopped(&mut self, origin: &Origin, span: &mut Span, tie: Tie) -> bool {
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
            let late_s = instance.as_ref().filter(|_| how == Stop::LetGo);
            span.stop(how, &self.now, late_s.map_or(0.0, |it| it.late_s.into()));
        }
        let runs = !span.is_over(&self.now);
        if let Some(instance) = instance {
            instance.busy |= runs && awaited;
        }
        runs
    }

    /// What a parameter makes of a level, so many seconds ago. `None` if a reload has taken it away.
    #[inline(never)]
    pub fn follow(&self, follower: &Follower, origin: Option<&Origin>, ago_s: f64) -> Option<f64> {
        let owners = origin.map_or([None; 2], |origin| {
            let fired_at = self.instances.event(origin.handle).and_then(|it| it.target);
            [origin.target, fired_at.map(|it| it.id)]
        });
        let time_s = self.now[Clock::Ui] - ago_s;
        let input = self.parameters.level(&follower.parameter, owners, time_s)?;
        Some(follower.at(input))
    }

    /// The pixel grid of a space, in the style `pixel`.
    pub fn grid(&self, space: Space) -> Option<Grid> {
        let settings = self.library.settings;
        let pixel = self.pixel.filter(|_| settings.style == Style::Pixel)?;
        Some(Grid::new(
            Camera::of(space, self.cameras),
            pixel,
            settings.pixel_size,
        ))
    }

    /// Whether the game has hidden or removed a target.
    pub fn is_leaving(&mut self, target: Id) -> bool {
        self.positions.is_gone(target)
            || self.positions.is_dying(target)
            || self.surroundings.is_leaving(target)
    }

    /// Whether reduced motion leaves out a deformation, as it does in menus.
    pub fn keeps_menus_still(&self, clock: Clock) -> bool {
        self.comfort.reduced_motion && clock == Clock::Ui
    }

    /// Whether an effect stands still because the game is paused. A frozen shake or flash would
    /// hang over the pause menu, so those are not shown meanwhile.
    pub fn is_suspended(&self, clock: Clock) -> bool {
        self.paused && clock != Clock::Ui
    }
}
