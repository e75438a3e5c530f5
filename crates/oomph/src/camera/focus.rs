//! The point that a camera wants to look at: window, platform snapping and forward focus.

use glam::DVec2;

use crate::camera::follow::Follow;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Focus {
    /// The window's centre.
    pub anchor: DVec2,
    /// The side on which the view leads: -1, 1, or 0 until the target has gone anywhere.
    pub side: f64,
    /// The furthest that the target has gone to that side.
    furthest: f64,
    /// The target has dropped out of reach, and is followed closely until it lands.
    plunging: bool,
    /// A body that has never stood on a floor may be in a top-down game, where none ever does.
    has_landed: bool,
}

impl Focus {
    pub fn on(target: DVec2) -> Self {
        Self {
            anchor: target,
            side: 0.0,
            furthest: target.x,
            plunging: false,
            has_landed: false,
        }
    }

    pub fn follow(&mut self, tuning: &Follow, target: DVec2, on_floor: Option<bool>) {
        let mut slack = DVec2::from(tuning.window) / 2.0;
        self.has_landed |= on_floor == Some(true);
        match on_floor.filter(|_| tuning.platform_snap && self.has_landed) {
            Some(true) => (slack.y, self.plunging) = (0.0, false),
            Some(false) => {
                self.plunging |= target.y > self.anchor.y + tuning.air_reach;
                slack.y = if self.plunging { 0.0 } else { tuning.air_reach };
            }
            None => {}
        }
        self.anchor = self.anchor.max(target - slack).min(target + slack);

        let beyond = target.x - self.furthest;
        if beyond * self.side > 0.0 || beyond.abs() > tuning.turn_threshold {
            (self.side, self.furthest) = (beyond.signum(), target.x);
        }
    }
}
