//! One zone's 3D camera: the point that it looks at, and from where.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::camera::focus::PlatformSnap;
use crate::camera::follow_3d::{Follow3d, Viewpoint};
use crate::camera::smoothed::Smoothed;

/// The most that the eyes lag behind stairs or a lift, in metres.
const MOST_SUNK: f64 = 0.5;
/// A body that is drawn between its ticks is still coming down for up to this long after it has landed.
const LANDING_S: f64 = 0.06;
/// The lead and what draws the view move it by no more than this share of the distance.
const MOST_DRAWN: f64 = 0.4;

/// Right, up and forward, of a camera that is turned to the left and down.
pub(super) fn axes(yaw_deg: f64, pitch_deg: f64) -> [DVec3; 3] {
    let [(sin, cos), (down, level)] = [yaw_deg, pitch_deg].map(|it| libm::sincos(it.to_radians()));
    let (right, forward) = (
        DVec3::new(cos, 0.0, -sin),
        DVec3::new(-sin * level, -down, -cos * level),
    );
    [right, right.cross(forward), forward]
}

/// What all of a camera's zones are told of a frame.
pub(super) struct Subject {
    pub middle: DVec3,
    /// How far that has moved since the last frame.
    pub moved: DVec3,
    pub is_alone: bool,
    pub on_floor: Option<bool>,
    /// How far points of interest draw the view.
    pub pull: DVec3,
    pub aim: DVec2,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Orbit {
    pub yaw_deg: f64,
    state: Option<State>,
}

#[derive(Clone, Debug, PartialEq)]
struct State {
    anchor: DVec3,
    platform: PlatformSnap,
    lead: [Smoothed; 2],
    centre: [Smoothed; 3],
    pulled_back: Smoothed,
    /// How far the target has climbed on foot, and the same smoothed.
    climbed: (f64, Smoothed),
    stood_s: f64,
}

impl Orbit {
    /// The point to look at, and the distance from which, where `distance` would frame the targets.
    pub fn step(
        &mut self,
        tuning: &Follow3d,
        subject: &Subject,
        distance: f64,
        limits: Option<[[f64; 3]; 2]>,
        dt: f64,
    ) -> (DVec3, f64) {
        let (target, up) = (subject.middle, DVec3::Y * tuning.height);
        let confine =
            |at: DVec3| limits.map_or(at, |[least, most]| at.max(least.into()).min(most.into()));
        let state = self.state.get_or_insert_with(|| State {
            anchor: target,
            platform: PlatformSnap::default(),
            lead: [0.0; 2].map(Smoothed::at),
            centre: confine(target + up).to_array().map(Smoothed::at),
            pulled_back: Smoothed::at(distance - tuning.distance),
            climbed: (0.0, Smoothed::at(0.0)),
            stood_s: LANDING_S,
        });
        state.stood_s = if subject.on_floor == Some(true) {
            state.stood_s + dt
        } else {
            0.0
        };
        let is_walking = state.stood_s >= LANDING_S;
        if tuning.view == Viewpoint::FirstPerson {
            let (climbed, shown) = &mut state.climbed;
            *climbed += if is_walking { subject.moved.y } else { 0.0 };
            let sunk = (*climbed - shown.follow(*climbed, tuning.smoothing, dt))
                .clamp(-MOST_SUNK, MOST_SUNK);
            (shown.value, state.anchor) = (*climbed - sunk, target);
            state.centre = (target + up).to_array().map(Smoothed::at);
            return (target + up - DVec3::Y * sunk, 0.0);
        }

        let reach = tuning.platform_snap.then_some(tuning.air_reach);
        let slack = state
            .platform
            .slack(reach, subject.on_floor, state.anchor.y - target.y);
        let (slack, away) = (slack.unwrap_or(tuning.dead_zone), state.anchor - target);
        let level = away.with_y(0.0).clamp_length_max(tuning.dead_zone);
        state.anchor = target + level.with_y(away.y.min(slack).max(-slack));

        if dt > 0.0 {
            let ahead = subject.moved.xz() / dt * tuning.look_ahead_s * f64::from(subject.is_alone);
            let ahead = ahead.clamp_length_max(tuning.distance.max(0.0));
            for (lead, goal) in state.lead.iter_mut().zip(ahead.to_array()) {
                lead.hold(goal, tuning.look_ahead_smoothing, dt);
            }
        }
        let [right, _, forward] = axes(self.yaw_deg, 0.0);
        let drawn = DVec3::new(state.lead[0].value, 0.0, state.lead[1].value)
            + subject.pull
            + (right * subject.aim.x - forward * subject.aim.y) * tuning.aim_lead;
        let goal = confine(
            state.anchor + up + drawn.clamp_length_max(MOST_DRAWN * tuning.distance.max(0.0)),
        );
        let centre =
            [0, 1, 2].map(|axis| state.centre[axis].follow(goal[axis], tuning.smoothing, dt));
        let pulled_back =
            state
                .pulled_back
                .follow(distance - tuning.distance, tuning.smoothing, dt);
        (
            confine(centre.into()) + right * tuning.shoulder,
            tuning.distance + pulled_back,
        )
    }
}
