//! The cover of a transition, and the glide after it.

use glam::DVec2;

use crate::color::Color;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::command::Command;
use crate::handle::Handle;
use crate::math::INSTANT;
use crate::math::ease::Ease;
use crate::rules::transition::Transition;

/// Loading a scene makes a long frame, which must not swallow the way back in.
const LONGEST_STEP_AFTER_SWAP_S: f64 = 0.1;

#[derive(Clone, Debug)]
struct RunningTransition {
    handle: Handle,
    color: Option<Color>,
    out_s: f64,
    hold_s: f64,
    in_s: f64,
    glide_s: f64,
    glide_from: DVec2,
    /// The cover and the unfinished glide that it took over from an earlier transition.
    covered_already: f64,
    panned_already: DVec2,
    /// Since its start; after the swap, since that. `None` until its first frame.
    age: Option<f64>,
    swapped: bool,
}

/// The transitions under way.
#[derive(Clone, Debug, Default)]
pub(super) struct Transitions {
    underway: Vec<RunningTransition>,
    cover: f64,
    pan: DVec2,
    pub kept: bool,
}

impl Transitions {
    pub fn begin(&mut self, handle: Handle, transition: &Transition) {
        // There is one screen to cover. The newest takes over, so the older one's scene never loads.
        if transition.color.is_some() {
            self.underway.retain(|older| older.color.is_none());
        }
        self.underway.push(RunningTransition {
            handle,
            color: transition.color,
            out_s: transition.out_s,
            hold_s: transition.hold_s,
            in_s: transition.in_s,
            glide_s: transition.glide_s,
            glide_from: transition.glide_from.into(),
            covered_already: self.cover,
            panned_already: self.pan * f64::from(transition.color.is_some()),
            age: None,
            swapped: false,
        });
    }

    pub fn mix(&mut self, seconds: f64, tick: &mut Tick<'_>, frame: &mut Frame) {
        (self.cover, self.pan) = (0.0, DVec2::ZERO);
        self.underway.retain_mut(|transition| {
            let Some(instance) = tick
                .instances
                .get_mut(transition.handle)
                .filter(|it| it.stop.is_none())
            else {
                return false;
            };
            let Some((cover, away)) = transition.advance(seconds, self.kept, frame) else {
                return false;
            };
            instance.busy = true;
            if let Some(color) = transition.color {
                (self.cover, self.pan) = (cover, away);
                frame.screen.fade.keep_stronger(color.faded(cover));
            }
            let away = (away * tick.comfort.motion()).into();
            for (view, camera) in frame.views.iter_mut().zip(tick.cameras) {
                let from = camera.space.orient(away) * tick.library.settings.unit(camera.space);
                view.pan = (glam::Vec3::from(view.pan) + from).into();
            }
            true
        });
    }
}

impl RunningTransition {
    /// How much of the screen is covered, and where the glide has the view. `None` once it is over.
    fn advance(&mut self, seconds: f64, kept: bool, frame: &mut Frame) -> Option<(f64, DVec2)> {
        let seconds = match self.swapped {
            true if kept && self.age == Some(0.0) => 0.0,
            true => seconds.min(LONGEST_STEP_AFTER_SWAP_S),
            false => seconds,
        };
        let mut age = self.age.map_or(0.0, |age| age + seconds);
        if !self.swapped && age >= self.out_s - INSTANT {
            frame.commands.push(Command::SwapScene(self.handle));
            (self.swapped, age) = (true, 0.0);
        } else if self.swapped
            && age > 0.0
            && age >= self.hold_s + self.in_s + self.glide_s - INSTANT
        {
            return None;
        }
        self.age = Some(age);
        if !self.swapped {
            return Some((
                Ease::InOutSine
                    .at(age / self.out_s)
                    .max(self.covered_already),
                self.panned_already,
            ));
        }
        let left =
            |after: f64, length: f64| 1.0 - Ease::InOutSine.at((age - after) / length.max(INSTANT));
        let away = if self.glide_s > 0.0 {
            left(self.hold_s + self.in_s, self.glide_s)
        } else {
            0.0
        };
        Some((left(self.hold_s, self.in_s), self.glide_from * away))
    }
}
