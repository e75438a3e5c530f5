//! The follow camera's state, and its step.

use glam::DVec2;

use crate::camera::focus::Focus;
use crate::camera::follow::Follow;
use crate::camera::interest::{self, Interest};
use crate::camera::pixels::Rounded;
use crate::camera::smoothed::{Smoothed, step_length};
use crate::camera::zones::{Blend, Zone};
use crate::space::Id;

/// A position further out than this is a fault in the game, and is not followed.
pub(super) const FURTHEST: f64 = 1e12;
/// Points of interest and the aim move the view by no more than this share of it, so the target stays in sight.
const MOST_DRAWN: f64 = 0.35;

/// Follows targets by a [`Follow`]. Lengths are pixels of the world, and y points down.
///
/// Step it once for each frame drawn. Shake and the other camera effects go on top of its view.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FollowCamera {
    blend: Blend<Rig, 2>,
    view: Option<View>,
}

/// The camera as one zone has it.
#[derive(Clone, Debug, Default, PartialEq)]
struct Rig(Option<State>);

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
    /// Every zone of the level, whether or not the target is in it.
    pub zones: &'a [Zone<'a, Follow, 2>],
    /// The points that draw the view.
    pub interests: &'a [Interest<2>],
    /// The way that the player aims. At a length of 1, the view leads by the tuning's `aim_lead`.
    pub aim: [f64; 2],
}

impl<'a> Shot<'a> {
    /// A shot with no floor and no limits.
    pub fn new(targets: &'a [[f64; 2]], view_size: [f64; 2]) -> Self {
        Self {
            targets,
            view_size,
            ..Self::default()
        }
    }
}

/// Where a camera looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The middle of the view.
    pub centre: [f64; 2],
    /// 1, or less when it has pulled back to frame several targets; times a zone's.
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
        self.blend = Blend::default();
    }

    /// The zone that counts now.
    pub fn zone(&self) -> Option<Id> {
        self.blend.zone()
    }

    /// Advances by `dt` seconds. With no target the view stays where it is, and there is none
    /// until there has been a target.
    pub fn step(&mut self, tuning: &Follow, dt: f64, shot: &Shot) -> Option<View> {
        let dt = step_length(dt);
        let Some(targets) = Targets::of(shot.targets) else {
            return self.view;
        };
        // A target that joins or leaves moves the middle, but that is no teleport.
        let last = self.blend.layers.last().and_then(|it| it.rig.0.as_ref());
        if last.is_some_and(|it| {
            it.target_count == targets.count && tuning.is_teleport(it.target, targets.middle)
        }) {
            self.snap();
        }
        self.blend.step(shot.zones, dt);
        let (mut centre, mut width, mut last) = (DVec2::ZERO, 0.0, None);
        for layer in &mut self.blend.layers {
            let own = Shot {
                view_size: shot.view_size.map(|it| it / layer.zoom),
                limits: shot.limits.into_iter().chain(layer.limits).reduce(overlap),
                ..*shot
            };
            let tuning = layer.tuning(tuning, shot.zones);
            let mut view = layer.rig.step(tuning, dt, &own, &targets);
            view.zoom *= layer.zoom;
            // The edges of the view move in straight lines, and so stay within the two rooms.
            centre += DVec2::from(view.centre) * layer.weight;
            width += layer.weight / view.zoom;
            last = Some((view, tuning.pixel_snap));
        }
        self.view = last.map(|(view, pixel_snap)| match self.blend.layers.len() {
            1 => view,
            _ => View {
                centre: if pixel_snap { centre.round() } else { centre }.into(),
                zoom: 1.0 / width.max(1e-3),
            },
        });
        self.view
    }
}

fn overlap([a, b]: [[f64; 2]; 2], [c, d]: [[f64; 2]; 2]) -> [[f64; 2]; 2] {
    [
        DVec2::from(a).max(c.into()).into(),
        DVec2::from(b).min(d.into()).into(),
    ]
}

/// The box around the targets.
struct Targets {
    middle: DVec2,
    size: DVec2,
    count: usize,
}

impl Targets {
    fn of(all: &[[f64; 2]]) -> Option<Self> {
        let targets = (all.iter().copied().map(DVec2::from))
            .filter(|at| at.is_finite() && at.abs().max_element() < FURTHEST);
        let count = targets.clone().count();
        let (least, most) = targets
            .map(|at| (at, at))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Self {
            middle: least.midpoint(most),
            size: most - least,
            count,
        })
    }
}

impl Rig {
    fn step(&mut self, tuning: &Follow, dt: f64, shot: &Shot, targets: &Targets) -> View {
        let (target, count, alone) = (targets.middle, targets.count, targets.count == 1);
        let zoom = if alone {
            1.0
        } else {
            shot.zoom_for(tuning, targets.size)
        };
        let most = (DVec2::from(shot.view_size) * MOST_DRAWN).max(DVec2::ZERO);
        let drawn = DVec2::from(interest::pull(shot.interests, target.into()))
            + interest::aim(shot.aim) * tuning.aim_lead;
        let offset = DVec2::from(tuning.offset) + drawn.min(most).max(-most);
        let state = self.0.get_or_insert_with(|| State {
            target,
            target_count: count,
            focus: Focus::on(target),
            lead: Smoothed::at(0.0),
            zoom: Smoothed::at(zoom),
            centre: [0, 1]
                .map(|axis| Smoothed::at(shot.confine(axis, target[axis] + offset[axis], zoom))),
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
        let goal = state.focus.anchor + offset + DVec2::X * lead;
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
        View { centre, zoom }
    }
}
