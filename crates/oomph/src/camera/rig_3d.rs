//! The 3D follow camera: its zones, the player's turning, and walls.

use glam::{DVec2, DVec3};

use crate::camera::follow_3d::{Follow3d, Viewpoint};
use crate::camera::interest::{self, Interest};
use crate::camera::orbit::{Orbit, Subject, axes};
use crate::camera::rig::FURTHEST;
use crate::camera::smoothed::{Smoothed, step_length};
use crate::camera::zones::{Blend, Zone};
use crate::math::within;
use crate::space::Id;

/// Follows targets by a [`Follow3d`]. Lengths are metres, and y points up.
///
/// Step it once for each frame drawn. Shake and the other camera effects go on top of its view.
///
/// ```
/// use oomph::camera::{Follow3d, FollowCamera3d, Shot3d};
///
/// let (tuning, mut camera) = (Follow3d::default(), FollowCamera3d::default());
/// camera.turn([90.0, 0.0]);
/// let view = camera.step(&tuning, 1.0 / 60.0, &Shot3d::new(&[[0.0; 3]]), |_, _, _| 1.0).unwrap();
/// assert!(view.position[0] < -4.0 && view.forward()[0] > 0.9);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FollowCamera3d {
    blend: Blend<Orbit, 3>,
    /// How far the player has turned it to the left, and down.
    turned: [f64; 2],
    /// The middle of the targets on the last frame, and their number.
    last: Option<(DVec3, usize)>,
    /// The share of its distance that walls leave it.
    clear: Option<Smoothed>,
    view: Option<View3d>,
}

/// What a 3D camera is to show on one frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shot3d<'a> {
    /// Where the targets' feet are drawn. Several are framed together.
    pub targets: &'a [[f64; 3]],
    /// Whether a single target stands on a floor, if it is the kind that can.
    pub on_floor: Option<bool>,
    /// The width and height of what the camera sees one metre ahead, at a zoom of 1.
    pub view_size: [f64; 2],
    /// Whether things are the same size however far away they are.
    pub is_orthogonal: bool,
    /// Every zone of the level, whether or not the target is in it.
    pub zones: &'a [Zone<'a, Follow3d, 3>],
    /// The points that draw the view.
    pub interests: &'a [Interest<3>],
    /// The way that the player aims, to the right and down the screen.
    pub aim: [f64; 2],
}

impl<'a> Shot3d<'a> {
    /// A shot through a usual lens, with no floor and no zones.
    pub fn new(targets: &'a [[f64; 3]]) -> Self {
        Self {
            targets,
            on_floor: None,
            view_size: [2.0, 1.125],
            is_orthogonal: false,
            zones: &[],
            interests: &[],
            aim: [0.0; 2],
        }
    }

    fn targets(&self) -> impl Iterator<Item = DVec3> + Clone {
        let all = self.targets.iter().copied().map(DVec3::from);
        all.filter(|at| at.is_finite() && at.abs().max_element() < FURTHEST)
    }

    /// The distance that shows every target. With no perspective, the one that would if there were.
    fn framing(
        &self,
        tuning: &Follow3d,
        middle: DVec3,
        [right, up, forward]: [DVec3; 3],
        zoom: f64,
    ) -> f64 {
        let half = DVec2::from(self.view_size) / 2.0 / zoom;
        let needed = self
            .targets()
            .map(|at| at - middle - DVec3::Y * tuning.height)
            .map(|away| {
                let seen = DVec2::new(away.dot(right), away.dot(up)).abs() + tuning.frame_margin;
                match self.is_orthogonal {
                    true => (seen / half).max_element() * tuning.distance,
                    false => (seen / half).max_element() - away.dot(forward),
                }
            });
        needed
            .fold(0.0, f64::max)
            .min(tuning.max_distance)
            .max(tuning.distance)
    }
}

/// Where a 3D camera is, and where it looks. It never rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct View3d {
    /// The eye.
    pub position: [f64; 3],
    /// How far it is turned to the left, from looking along −z.
    pub yaw_deg: f64,
    /// How far it then looks down.
    pub pitch_deg: f64,
    /// How much its lens should magnify.
    pub zoom: f64,
}

impl View3d {
    /// The direction in which it looks.
    pub fn forward(&self) -> [f64; 3] {
        axes(self.yaw_deg, self.pitch_deg)[2].into()
    }
}

impl FollowCamera3d {
    /// Makes the next step cut straight to its targets, as after a teleport. It keeps its direction.
    pub fn snap(&mut self) {
        (self.blend, self.last, self.clear) = (Blend::default(), None, None);
    }

    /// Turns the view to the right and up, by these degrees. A fixed view ignores it.
    pub fn turn(&mut self, degrees: [f64; 2]) {
        for (turned, by) in self.turned.iter_mut().zip(degrees) {
            *turned -= within(by, -1e4, 1e4, 0.0);
        }
    }

    /// Turns the view at once to look this way along the ground, at the tuning's own pitch.
    pub fn face(&mut self, [x, _, z]: [f64; 3]) {
        if let Some(way) = DVec2::new(x, z).try_normalize() {
            self.turned = [
                nearest(libm::atan2(-way.x, -way.y).to_degrees(), self.turned[0]),
                0.0,
            ];
        }
    }

    /// The zone that counts now.
    pub fn zone(&self) -> Option<Id> {
        self.blend.zone()
    }

    /// Advances by `dt` seconds. With no target the view stays where it is.
    ///
    /// `free(from, to, radius)` gives the share of the way that a ball goes before it meets a wall.
    pub fn step(
        &mut self,
        tuning: &Follow3d,
        dt: f64,
        shot: &Shot3d,
        free: impl FnOnce([f64; 3], [f64; 3], f64) -> f64,
    ) -> Option<View3d> {
        let dt = step_length(dt);
        let Some(subject) = self.subject(tuning, shot) else {
            return self.view;
        };
        self.blend.step(shot.zones, dt);
        let current = self.blend.layers.last()?.tuning(tuning, shot.zones);
        let is_blending = self.blend.layers.len() > 1;
        if !is_blending {
            self.turned[1] = current.pitch(self.turned[1]).1;
        }
        if current.view == Viewpoint::ThirdPerson {
            let aside = subject.moved.dot(axes(self.turned[0], 0.0)[0]);
            self.turned[0] -=
                libm::atan2(aside * current.swing, current.distance.max(1.0)).to_degrees();
        }

        let (mut view, mut centre) = (View3d::default(), DVec3::ZERO);
        let (mut distance, mut height, mut minds_walls) = (0.0, 0.0, 0.0);
        for layer in &mut self.blend.layers {
            let (own, weight) = (layer.tuning(tuning, shot.zones), layer.weight);
            let yaw_deg = match own.view {
                Viewpoint::Fixed => nearest(own.yaw_deg, layer.rig.yaw_deg),
                _ => self.turned[0],
            };
            layer.rig.yaw_deg = yaw_deg;
            // So that the player goes on from there on leaving a fixed view.
            if !is_blending {
                self.turned[0] = yaw_deg;
            }
            let pitch_deg = own.pitch(self.turned[1]).0;
            let framing = match subject.is_alone {
                true => own.distance,
                false => shot.framing(own, subject.middle, axes(yaw_deg, pitch_deg), layer.zoom),
            };
            let (at, far) = layer.rig.step(own, &subject, framing, layer.limits, dt);
            let widened = if shot.is_orthogonal && far > 0.0 {
                own.distance.max(0.01) / far
            } else {
                1.0
            };
            centre += at * weight;
            distance += far * weight;
            height += own.height * weight;
            minds_walls += f64::from(own.view == Viewpoint::ThirdPerson) * weight;
            view.yaw_deg += yaw_deg * weight;
            view.pitch_deg += pitch_deg * weight;
            view.zoom += layer.zoom * widened * weight;
        }

        // Along the line from the head, so that the target keeps its place in the picture.
        let (head, eye) = (
            subject.middle + DVec3::Y * height,
            centre - DVec3::from(view.forward()) * distance,
        );
        let room = match minds_walls > 0.0 && subject.is_alone {
            true => within(
                free(head.into(), eye.into(), current.wall_margin),
                0.0,
                1.0,
                1.0,
            ),
            false => 1.0,
        };
        let clear = self.clear.get_or_insert(Smoothed::at(room));
        clear.value = clear.hold(room, current.wall_smoothing, dt).min(room);
        view.position = eye.lerp(head, (1.0 - clear.value) * minds_walls).into();
        self.view = Some(view);
        self.view
    }

    fn subject(&mut self, tuning: &Follow3d, shot: &Shot3d) -> Option<Subject> {
        let bounds = shot
            .targets()
            .map(|at| (at, at))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let (middle, count) = (bounds.0.midpoint(bounds.1), shot.targets().count());
        // A target that joins or leaves moves the middle, but nothing has gone anywhere.
        let mut moved = self
            .last
            .filter(|it| it.1 == count)
            .map_or(DVec3::ZERO, |it| middle - it.0);
        if moved.length() >= tuning.teleport_distance {
            self.snap();
            moved = DVec3::ZERO;
        }
        self.last = Some((middle, count));
        Some(Subject {
            middle,
            moved,
            is_alone: count == 1,
            on_floor: shot.on_floor.filter(|_| count == 1),
            pull: interest::pull(shot.interests, middle.into()).into(),
            aim: interest::aim(shot.aim),
        })
    }
}

/// The same angle, give or take whole turns, that is nearest to another.
fn nearest(degrees: f64, to: f64) -> f64 {
    degrees + ((to - degrees) / 360.0).round() * 360.0
}
