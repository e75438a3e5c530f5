//! The follow camera's state, and its step.

use glam::DVec2;

use crate::camera::focus::Focus;
use crate::camera::follow::Follow;
use crate::camera::pixels::Rounded;

/// A position further out than this is a fault in the game, and is not followed.
const FURTHEST: f64 = 1e12;

/// Follows targets by a [`Follow`]. Lengths are pixels of the world, and y points down.
///
/// Step it once for each frame drawn. Shake and the other camera effects go on top of its view.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FollowCamera {
    state: Option<State>,
    view: Option<View>,
}

/// What a camera is to show on one frame.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Shot<'a> {
    /// Where the targets are drawn. Several are framed together.
    pub targets: &'a [[f64; 2]],
    /// Whether a single target stands on a floor, if it is the kind that can.
    pub on_floor: Option<bool>,
    /// The width and height of the world that the view covers at a zoom of 1.
    pub view_size: [f64; 2],
    /// The level's top left and bottom right corners, inside which the view stays.
    pub limits: Option<[[f64; 2]; 2]>,
}

impl<'a> Shot<'a> {
    /// A shot with no floor and no limits.
    pub fn new(targets: &'a [[f64; 2]], view_size: [f64; 2]) -> Self {
        Self {
            targets,
            on_floor: None,
            view_size,
            limits: None,
        }
    }
}

/// Where a camera looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The middle of the view.
    pub centre: [f64; 2],
    /// 1, or less when it has pulled back to frame several targets.
    pub zoom: f64,
}

#[derive(Clone, Debug, PartialEq)]
struct State {
    target: DVec2,
    target_count: usize,
    focus: Focus,
    lead: Smoothed,
    zoom: Smoothed,
    centre: [Smoothed; 2],
    rounded: Option<[Rounded; 2]>,
}

/// A value that closes a share of the gap to its goal in each sixtieth of a second.
#[derive(Clone, Debug, PartialEq)]
struct Smoothed {
    value: f64,
    goal: f64,
}

impl Smoothed {
    fn at(value: f64) -> Self {
        Self { value, goal: value }
    }

    /// Solves for a goal that moved steadily during the frame, so that the lag behind a running
    /// target is the same at any frame rate, and uneven frames do not show.
    fn follow(&mut self, goal: f64, smoothing: f64, dt: f64) -> f64 {
        if smoothing >= 1.0 {
            self.value = goal;
        } else if dt > 0.0 {
            let decay = -libm::log1p(-smoothing) * 60.0 * dt;
            let closed = -libm::expm1(-decay);
            let lag = (goal - self.goal) * closed / decay;
            self.value = goal - lag + (self.value - self.goal) * (1.0 - closed);
        }
        self.goal = goal;
        self.value
    }
}

impl Shot<'_> {
    /// The nearest centre from which the view shows nothing beyond the limits.
    fn confine(&self, axis: usize, centre: f64, zoom: f64) -> f64 {
        let Some([least, most]) = self.limits else {
            return centre;
        };
        let half = self.view_size[axis].max(0.0) / zoom / 2.0;
        let (least, most, middle) = (least[axis], most[axis], (least[axis] + most[axis]) / 2.0);
        let confined = match most - least < 2.0 * half {
            true => middle,
            false => centre.max(least + half).min(most - half),
        };
        if confined.abs() < 2.0 * FURTHEST {
            confined
        } else {
            centre
        }
    }

    /// The zoom that shows a box of this size, as far as the tuning and the level allow.
    fn zoom_for(&self, tuning: &Follow, size: DVec2) -> f64 {
        let view = DVec2::from(self.view_size);
        let wanted = (view / (size + 2.0 * tuning.frame_margin)).min_element();
        let level = self
            .limits
            .map(|[least, most]| DVec2::from(most) - DVec2::from(least));
        let fills_level = level.map_or(0.0, |level| (view / level).max_element());
        wanted.max(tuning.min_zoom).max(fills_level).min(1.0)
    }
}

impl FollowCamera {
    /// Makes the next step cut straight to its targets, as after a teleport. The first step does so too.
    pub fn snap(&mut self) {
        self.state = None;
    }

    /// Advances by `dt` seconds. With no target the view stays where it is, and there is none
    /// until there has been a target.
    pub fn step(&mut self, tuning: &Follow, dt: f64, shot: &Shot) -> Option<View> {
        let dt = if dt > 1e-12 { dt.min(1e6) } else { 0.0 };
        let targets = (shot.targets.iter().copied().map(DVec2::from))
            .filter(|at| at.is_finite() && at.abs().max_element() < FURTHEST);
        let count = targets.clone().count();
        let bounds = targets
            .map(|at| (at, at))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let Some((least, most)) = bounds else {
            return self.view;
        };
        let (target, alone) = (least.midpoint(most), count == 1);
        let zoom = if alone {
            1.0
        } else {
            shot.zoom_for(tuning, most - least)
        };

        // A target that joins or leaves moves the middle, but that is no teleport.
        self.state.take_if(|state| {
            state.target_count == count && tuning.is_teleport(state.target, target)
        });
        let state = self.state.get_or_insert_with(|| State {
            target,
            target_count: count,
            focus: Focus::on(target),
            lead: Smoothed::at(0.0),
            zoom: Smoothed::at(zoom),
            centre: [0, 1].map(|axis| {
                Smoothed::at(shot.confine(axis, target[axis] + tuning.offset[axis], zoom))
            }),
            rounded: None,
        });
        (state.target, state.target_count) = (target, count);
        state
            .focus
            .follow(tuning, target, shot.on_floor.filter(|_| alone));
        let lead = if alone {
            state.focus.side * tuning.look_ahead
        } else {
            0.0
        };
        let lead = state.lead.follow(lead, tuning.turn_smoothing, dt);
        let goal = state.focus.anchor + DVec2::from(tuning.offset) + DVec2::X * lead;
        let zoom = state.zoom.follow(zoom, tuning.smoothing, dt);

        // Confining the goal eases the view into a limit; confining the result holds it there.
        let mut centre = [0, 1].map(|axis| {
            let smoothed = &mut state.centre[axis];
            smoothed.follow(shot.confine(axis, goal[axis], zoom), tuning.smoothing, dt);
            smoothed.value = shot.confine(axis, smoothed.value, zoom);
            smoothed.value
        });
        if tuning.pixel_snap {
            let fresh = || [0, 1].map(|axis| Rounded::new(centre[axis], target[axis]));
            let rounded = state.rounded.get_or_insert_with(fresh);
            centre = [0, 1].map(|axis| {
                let shown = rounded[axis].follow(centre[axis], target[axis]);
                shot.confine(axis, shown, zoom).round()
            });
        } else {
            state.rounded = None;
        }
        self.view = Some(View { centre, zoom });
        self.view
    }
}
