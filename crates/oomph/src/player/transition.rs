//! The cover of a transition, and the glide after it.

use glam::DVec2;

use crate::space::Camera;

use crate::color::Color;
use crate::effect::positions::Spot;
use crate::effect::tick::Tick;
use crate::event::{Datum, Event, space_of};
use crate::frame::Frame;
use crate::frame::command::Command;
use crate::frame::screen::Screen;
use crate::frame::wipe::{Wipe, WipePattern, WipeShape};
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
    wipe: Option<WipePattern>,
    /// What an iris closes on.
    centre: Option<Spot>,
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
    pub fn begin(
        &mut self,
        handle: Handle,
        transition: &Transition,
        event: &Event,
        cameras: &[Camera],
    ) {
        let color = transition.cover();
        // There is one screen to cover. The newest takes over, so the older one's scene never loads.
        if color.is_some() {
            self.underway.retain(|older| older.color.is_none());
        }
        self.underway.push(RunningTransition {
            handle,
            color,
            wipe: transition.wipe.clone(),
            centre: centre_of(event, cameras),
            out_s: transition.out_s,
            hold_s: transition.hold_s,
            in_s: transition.in_s,
            glide_s: transition.glide_s,
            glide_from: transition.glide_from.into(),
            covered_already: self.cover,
            panned_already: self.pan * f64::from(color.is_some()),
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
                transition.show(color, cover, tick, &mut frame.screen);
            }
            let away = (away * tick.comfort.motion()).into();
            for (view, camera) in frame.views.iter_mut().zip(tick.cameras) {
                let from =
                    camera.space.orient(away) * tick.library.settings.view_unit(camera, None);
                view.pan = (glam::Vec3::from(view.pan) + from).into();
            }
            true
        });
    }
}

/// The payload's `target` or `position`, or else the event's own target.
fn centre_of(event: &Event, cameras: &[Camera]) -> Option<Spot> {
    let given = event
        .payload
        .get("target")
        .or(event.payload.get("position"));
    if let Some(point) = given.and_then(Datum::vector) {
        return Some(Spot {
            space: space_of(event, cameras),
            point,
            follows: None,
        });
    }
    let body = given.and_then(Datum::body).or(event.target)?;
    Some(Spot {
        space: body.space,
        point: body.position.into(),
        follows: Some((body.id, glam::Vec3::ZERO)),
    })
}

impl RunningTransition {
    fn show(&mut self, color: Color, cover: f64, tick: &mut Tick<'_>, screen: &mut Screen) {
        // What it closed on has most likely gone with the old scene.
        let has_gone = |it: &mut Spot| it.follows.is_none_or(|(id, _)| tick.positions.is_gone(id));
        self.centre.take_if(|it| self.swapped && has_gone(it));
        let centre = self
            .centre
            .as_mut()
            .map(|it| (it.space, it.follow(tick.positions).into()));
        let Some(pattern) = self
            .wipe
            .clone()
            .filter(|_| cover < 1.0 && !tick.comfort.reduced_motion)
        else {
            screen.fade.keep_stronger(color.faded(cover));
            return;
        };
        screen.cover = (cover > 0.0).then(|| Wipe {
            is_reversed: self.swapped && pattern != WipePattern::Shape(WipeShape::Iris),
            pattern,
            color,
            cover: cover as f32,
            centre,
        });
    }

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
