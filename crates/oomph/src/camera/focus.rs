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
    platform: PlatformSnap,
}

/// Waiting for a landing before moving up or down.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PlatformSnap {
    /// The target has dropped out of reach, and is followed closely until it lands.
    plunging: bool,
    /// A body that has never stood on a floor may be in a top-down game, where none ever does.
    has_landed: bool,
}

impl PlatformSnap {
    /// How far above or below the anchor a target may be that is now `below` it. `None` leaves that
    /// to the window.
    pub fn slack(&mut self, reach: Option<f64>, on_floor: Option<bool>, below: f64) -> Option<f64> {
        self.has_landed |= on_floor == Some(true);
        let (reach, on_floor) = reach.zip(on_floor).filter(|_| self.has_landed)?;
        self.plunging = !on_floor && (self.plunging || below > reach);
        Some(if on_floor || self.plunging {
            0.0
        } else {
            reach
        })
    }
}

impl Focus {
    pub fn on(target: DVec2) -> Self {
        Self {
            anchor: target,
            side: 0.0,
            furthest: target.x,
            platform: PlatformSnap::default(),
        }
    }

    pub fn follow(&mut self, tuning: &Follow, target: DVec2, on_floor: Option<bool>) {
        let mut slack = DVec2::from(tuning.window) / 2.0;
        let reach = tuning.platform_snap.then_some(tuning.air_reach);
        slack.y = self
            .platform
            .slack(reach, on_floor, target.y - self.anchor.y)
            .unwrap_or(slack.y);
        self.anchor = self.anchor.max(target - slack).min(target + slack);

        let beyond = target.x - self.furthest;
        if beyond * self.side > 0.0 || beyond.abs() > tuning.turn_threshold {
            (self.side, self.furthest) = (beyond.signum(), target.x);
        }
    }
}
